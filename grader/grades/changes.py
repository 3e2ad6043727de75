"""Noticing which grades have changed, by comparing them with those that were last recorded."""

from collections.abc import Collection

from grader.gradebook.schema import Change, RecordedGrade, Student
from grader.grades.grade import Grade, Grades


def record_changes(grades: Grades, being_graded: Collection[str] = ()) -> list[Change]:
    """Record each grade as it stands, and return the changes to those that existed.

    A first total is no change. A grade is passed over while its work waits for the grader, as does
    the work whose digests are `being_graded`.
    """
    records, changes = grades.records, []
    recorded: dict[Student, RecordedGrade] = {}
    rows = records.rows(RecordedGrade, records.concerns(RecordedGrade.student_id))
    for row in sorted(rows, key=lambda row: (row.out_of is None, bool(row.student.joined_to))):
        if row.student.person not in recorded:
            row.student = row.student.person
            recorded[row.student] = row
        else:  # two records with a grade each were joined
            changes.append(_update(row, row.student.key, grades.of(row.student)))
            records.session.delete(row)
    for grade in grades.all:
        is_waiting = grade.result.total is None and any(
            e.is_waiting for e in grade.result.exercises
        )
        if is_waiting or any(attempt.digest in being_graded for attempt in grade.attempts):
            recorded.pop(grade.student, None)
        elif grade.student not in recorded:
            row = RecordedGrade(assignment_id=records.assignment.id, student=grade.student)
            row.has_had_total, row.digest, row.scores = False, "", {}
            records.session.add(row)
            _update(row, grade.key, grade)
    changes += [_update(row, records.key(s), grades.of(s)) for s, row in recorded.items()]
    return sorted(filter(None, changes), key=lambda change: change.student_key.casefold())


def _update(row: RecordedGrade, key: str, grade: Grade | None) -> Change | None:
    """Bring one recorded grade up to date, and return the change if there is one to tell."""
    total, out_of = (grade.result.total, grade.result.max_total) if grade else (None, None)
    digest = grade.attempt.digest if grade and grade.attempt else ""
    items = grade.result.exercises if grade else []
    scores = {item.name: item.score for item in items}
    changed = {
        item.name: [old, item.score]
        for item in items
        if (digest, out_of) == (row.digest, row.out_of) and item.name in row.scores
        if (old := row.scores[item.name]) != item.score
    }
    is_still_waiting = total is row.total is None and (out_of is None) == (row.out_of is None)
    has_moved = (total, out_of) != (row.total, row.out_of) and not is_still_waiting
    change = None
    if (has_moved and row.has_had_total) or any(old is not None for old, _ in changed.values()):
        change = Change(
            student_id=row.student.id,
            student_key=key,
            before=row.total,
            before_out_of=row.out_of,
            after=total,
            after_out_of=out_of,
            scores=changed,
        )
    if (total, out_of, digest, scores) != (row.total, row.out_of, row.digest, row.scores):
        row.total, row.out_of, row.digest, row.scores = total, out_of, digest, scores
        row.has_had_total = row.has_had_total or total is not None
    return change
