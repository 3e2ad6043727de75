"""Giving marks and overrides, and choosing attempts. The commands and the pages both use these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.assignments.settings import TOTAL, Settings
from grader.errors import StatgradeError, did_you_mean
from grader.gradebook.schema import Attempt, Choice, Mark, Override, RubricLine, Student
from grader.grades import log
from grader.grades.decisions import reason_of
from grader.grades.grade import Grades
from grader.intake.records import AssignmentRecords
from grader.lms.sheet import number
from grader.report.words import count, points

TAKE_BACK = "none"
MAX_COMMENT_LENGTH = 5_000


@dataclass(frozen=True)
class Draft:
    """A mark or an override that is still to be saved. `points` of None take the last one back.

    A `comment` of None was not asked for, so the same points leave an earlier reason as it is.
    """

    item: str
    points: float | None
    comment: str | None
    author: str
    lines: Sequence[RubricLine] = ()
    source: str = ""


def item_named(settings: Settings, typed: str) -> str:
    """Return the exercise, the item marked by hand or the total that someone has typed."""
    items = {name.casefold(): name for name in settings.maxima}
    if typed not in settings.maxima and typed.casefold() not in items:
        hint = did_you_mean(typed, settings.maxima) or " Give it points under `[by_hand]`."
        raise StatgradeError(f"{typed!r} is not an exercise, an item to mark, or `{TOTAL}`.{hint}")
    return typed if typed in settings.maxima else items[typed.casefold()]


def typed_points(text: str, maximum: float) -> float | None:
    """Read points such as 4, 3,5 or 4/5, or `none`, which gives None."""
    if text.strip().casefold() == TAKE_BACK:
        return None
    given, *out_of = map(number, re.split("/|out of", text))
    if given is None or not 0 <= given <= maximum or out_of not in ([], [maximum]):
        raise StatgradeError(
            f"{text!r} is not a number from 0 to {points(maximum)}, or `{TAKE_BACK}`."
        )
    return given


def give_mark(
    grades: Grades, student: Student, draft: Draft, attempt: Attempt | None = None
) -> bool:
    """Mark an attempt for all who share it: by default, the one that counts for this student.

    Returns whether anything was saved. A mark that only repeats what stands is not.
    """
    records, grade = grades.records, grades.of(student)
    counting = grade.attempt if grade else None
    attempt = attempt or counting
    team = grades.sharing[attempt] if attempt else records.teams.teammates(student)
    standing = [
        each.marks.get(draft.item) if each else None
        for each in map(grades.of, team)
        if not each or each.attempt is counting
    ]
    if attempt is counting and all(_repeats(records, draft, mark) for mark in standing):
        return False
    for owner in [None] if attempt else team:
        mark = Mark(attempt_id=attempt and attempt.id, student=owner, lines=list(draft.lines))
        _save(records, mark, draft)
    for member in team:
        reason = reason_of(mark, records.settings.maxima[draft.item])
        log.add_entry(
            records,
            "mark" if draft.item in records.settings.by_hand else "review",
            draft.author,
            member,
            item=draft.item,
            points=draft.points,
            reason=reason,
        )
    return True


def give_override(grades: Grades, student: Student, draft: Draft) -> bool:
    """Set one student's score for an item, or their total. Returns whether anything was saved."""
    records, student = grades.records, student.person
    if draft.points is not None and not (draft.comment or "").strip():
        raise StatgradeError(f"An override of {draft.item} needs a reason.")
    grade = grades.of(student)
    if student.status == "unlisted" and not grade and not records.teams.of(student):
        raise StatgradeError(f"{student.key} is on no roster, and has no work in {records.name}.")
    digest = grade.attempt.digest if grade and grade.attempt else ""
    standing = grades.decisions.overrides(student).get(draft.item)
    if _repeats(records, draft, standing) and (not standing or standing.digest == digest):
        return False
    _save(records, Override(student=student, digest=digest), draft)
    told = {"item": draft.item, "points": draft.points, "reason": draft.comment or ""}
    log.add_entry(records, "override", draft.author, student, **told)
    return True


def choose_attempt(grades: Grades, student: Student, place: int | None, author: str) -> None:
    """Make an attempt count for a student and their team. With None, the usual rule holds again."""
    records, grade = grades.records, grades.of(student)
    attempts = grade.attempts if grade else []
    if not attempts or (place is not None and not 0 < place <= len(attempts)):
        raise StatgradeError(f"{records.key(student)} has {count(len(attempts), 'attempt')}.")
    chosen, among = attempts[place - 1].id if place else None, [each.id for each in attempts]
    records.session.add(Choice(assignment_id=records.assignment.id, attempt_id=chosen, among=among))
    reason = f"attempt {place} of {len(attempts)}" if place else "taken back"
    log.add_entry(records, "choose", author, student.person, reason=reason)


def rubric(records: AssignmentRecords, item: str) -> list[RubricLine]:
    return records.rows(RubricLine, RubricLine.item == item, ~RubricLine.is_removed)


def add_rubric_line(records: AssignmentRecords, item: str, text: str, worth: str) -> RubricLine:
    """Add a line to an item's rubric, unless it has that line already, and return it."""
    text, most, given = " ".join(text.split()), records.settings.by_hand[item], number(worth)
    if not 0 < len(text) <= MAX_COMMENT_LENGTH:
        raise StatgradeError(f"A line of a rubric needs 1 to {MAX_COMMENT_LENGTH:,} characters.")
    if worth.strip() and (given is None or abs(given) > most):
        raise StatgradeError(f"{worth!r} is not a number from -{points(most)} to {points(most)}.")
    for line in rubric(records, item):
        if (line.text, line.worth(most)) == (text, given):
            return line
    line = RubricLine(item=item, text=text, points=given, out_of=most)
    line.assignment_id = records.assignment.id
    records.session.add(line)
    return line


def _repeats(records: AssignmentRecords, draft: Draft, standing: Mark | Override | None) -> bool:
    if not standing:
        return draft.points is None
    lines = standing.lines if isinstance(standing, Mark) else []
    has_same_reason = (draft.comment, set(draft.lines)) == (standing.comment, set(lines))
    worth = standing.worth(records.settings.maxima[draft.item])
    return draft.points == worth and (has_same_reason or draft.comment is None)


def _save(records: AssignmentRecords, given: Mark | Override, draft: Draft) -> None:
    if len(comment := draft.comment or "") > MAX_COMMENT_LENGTH:
        raise StatgradeError(f"A comment can have at most {MAX_COMMENT_LENGTH:,} characters.")
    given.assignment_id, given.item = records.assignment.id, draft.item
    given.points, given.out_of = draft.points, records.settings.maxima[draft.item]
    given.comment, given.author, given.source = comment, draft.author, draft.source
    records.session.add(given)
