"""What an instructor should know before trusting a set of grades."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from grader.gradebook.schema import WEB, Attempt
from grader.grades.grade import NO_WORK, UNKNOWN_ORDER, UNKNOWN_TIME, Grade, Grades
from grader.intake.records import AssignmentRecords
from grader.intake.uploads import held_extensions
from grader.lms import SYSTEMS
from grader.people.directory import clear_names, is_called
from grader.people.names import same_id
from grader.report.summary import ClassSummary
from grader.report.words import listing, no_total_yet, some

CHOOSE = "Choose the one that counts on the student's page, or with `statgrade attempts`"
WAITING_FOR = {
    UNKNOWN_TIME: "the late policy needs to know when they handed in. Give the assignment a "
    "`times` file with a row for each attempt, and grade every attempt that it lists",
    UNKNOWN_ORDER: f"it is not clear which of their attempts is the later one. {CHOOSE}",
    NO_WORK: f"the attempt that would count holds no work to grade, and another does. {CHOOSE}",
}


def summary_of(grades: Grades, *more: str) -> ClassSummary:
    """Return the class's results by student, with all the notices."""
    records = grades.records
    notices = [
        *more,
        *records.assignment.problems,
        *_about_people(grades),
        *_about_teams(grades),
        *_about_worksheet(grades),
        *_about_marks(grades),
        *_about_waiting(grades),
        *_about_unanswered(grades),
        *_about_versions(grades),
        *about_extensions(records),
    ]
    return ClassSummary({grade.key: grade.result for grade in grades.all}, notices)


def about_extensions(records: AssignmentRecords) -> Iterator[str]:
    if held := [student.name for student in held_extensions(records, datetime.now(UTC))]:
        yield (
            f"Saw their results on hidden data, and now have an extension: {listing(held)}. It "
            "counts against lateness, but uploads stay closed until you reopen them on the "
            "assignment's page."
        )


def doubtful_namesakes(grades: Grades) -> list[Grade]:
    """Return the grades for work that was matched by a name which another sender has too."""
    aliases, senders = set(map(same_id, grades.records.settings.students)), defaultdict(set)
    by_name = [a for a in grades.records.attempts if a.system in SYSTEMS]
    by_name = [a for a in by_name if not SYSTEMS[a.system].shares_ids]
    for attempt in by_name:
        senders[attempt.sender_name].add(attempt.sender_id)
    unsure = {a for a in by_name if len(senders[a.sender_name]) > 1}
    unsure -= {attempt for attempt in unsure if same_id(attempt.sender_key) in aliases}
    return [g for g in grades.all if g.student.status != "unlisted" and unsure & {*g.attempts}]


def _about_people(grades: Grades) -> Iterator[str]:
    records = grades.records
    people = [student for student in records.students if not student.joined_to]
    names = clear_names(people)
    if absent := [
        names[s] for s in people if s.status == "enrolled" and not records.attempts_of(s)
    ]:
        yield f"Submitted nothing: {'; '.join(absent)}."
    if left := [grade.key for grade in grades.all if grade.student.status == "left"]:
        yield f"No longer in the class: {listing(left)}."
    if doubtful := [grade.key for grade in doubtful_namesakes(grades)]:
        cure = "It is not exported until you name each under `[students]`"
        doubt = "Two senders have one name, so this may be the other's work"
        yield f"{doubt}: {listing(doubtful)}. {cure}."
    strangers = [
        grade.key
        for grade in grades.all
        if grade.student.status == "unlisted"
        # An anonymous worksheet lists them, though by number alone.
        if not any(i.assignment_id == records.assignment.id for i in grade.student.identities)
    ]
    if strangers and any(student.status != "unlisted" for student in people):
        cure = "To export them, give a newer roster or `groups`, or name each under `[students]`."
        yield f"Matched no one on the roster: {'; '.join(strangers)}. {cure}"


def _about_unanswered(grades: Grades) -> Iterator[str]:
    """Name a notebook's answers that nobody has, as after one is renamed in the master."""
    results = [grade.result for grade in grades.all if grade.attempt]
    answered = {item.name for r in results for item in r.exercises if item.status != "missing"}
    lacking = [name for name in grades.records.settings.answers if name not in answered]
    if lacking and answered and len(results) > 1:
        advice = "If it was renamed or added after the handout went out, undo that"
        yield f"No student has set {listing(lacking)}. {advice}."


def _about_teams(grades: Grades) -> Iterator[str]:
    teams, aliases = grades.records.teams, set(map(str.casefold, grades.records.settings.students))
    for grade in grades.all:
        if not (attempt := grade.attempt):
            continue
        if attempt.team and attempt.team is not teams.of(grade.student):
            yield f"{grade.key} has left {attempt.team.name}, and is graded on its work up to then."
        elif _may_be_teamwork(grade, attempt) and attempt.sender_key.casefold() not in aliases:
            alone = f"{attempt.sender_key} went to {grade.student.name} alone"
            yield f"{alone}. If it is a group's, set `groups`."


def _may_be_teamwork(grade: Grade, attempt: Attempt) -> bool:
    """Tell whether an LMS gave one student's id to work that has another name."""
    student = grade.student
    is_named = student.status != "unlisted" and student.name != student.number
    if attempt.team or attempt.system not in SYSTEMS or not is_named:
        return False
    return attempt.sender_name != "anon" and not any(
        is_called(student, name) for name in (attempt.sender_name, attempt.sender_key)
    )


def _about_worksheet(grades: Grades) -> Iterator[str]:
    for row in grades.records.participants:
        if not (grade := grades.of(row.student)) or not grade.attempts:
            continue
        if row.is_draft:
            yield f"{grade.key}'s work is a draft that was never submitted."
        last = grade.attempts[-1]
        is_from_worksheet = last.system != WEB and not last.listed_times
        if is_from_worksheet and row.roster_time not in ("", last.roster_time):
            mismatch = f"{grade.key}'s time in the worksheet is not that of their last files"
            yield f"{mismatch}. Download both again, or give the right time in a `times` file."


def _about_marks(grades: Grades) -> Iterator[str]:
    maxima, by_hand, gone = grades.records.settings.maxima, grades.records.settings.by_hand, set()
    for grade in grades.all:
        last = {m.item: m for m in grades.decisions.all_marks(grade.student, grade.attempts)}
        given = [item for item, mark in last.items() if mark.points is not None]
        overridden = grades.decisions.overrides(grade.student)
        gone |= {*given, *overridden} - maxima.keys()
        for item in given:
            if item in by_hand and item not in grade.marks and item not in grade.overrides:
                yield f"{grade.key}'s mark for {item} was given to other work than now counts."
        for item in grade.overrides.keys() & grade.marks.keys():
            if grade.marks[item].at > grade.overrides[item].at:
                yield f"{grade.key}'s override of {item} counts in place of their newer mark."
        for item, override in grade.overrides.items():
            if grade.attempt and override.digest != grade.attempt.digest:
                yield f"{grade.key}'s override of {item} was given to other work, and still counts."
    if gone:
        yield f"The assignment no longer has {some(sorted(gone))}, so those marks do not count."


def _about_waiting(grades: Grades) -> Iterator[str]:
    waiting = defaultdict(list)
    for grade in (grade for grade in grades.all if grade.result.total is None):
        for adjustment in grade.result.adjustments:
            if adjustment.points is None:
                by_hand = f"`{adjustment.name}` is still to be marked by hand"
                waiting[WAITING_FOR.get(adjustment.why, by_hand)].append(grade.key)
    return (f"{no_total_yet(keys)}: {cause}." for cause, keys in waiting.items())


def _about_versions(grades: Grades) -> Iterator[str]:
    versions = grades.records.files.versions
    counting = {grade.attempt.digest for grade in grades.all if grade.attempt}
    stale = {
        name
        for (digest, name), row in grades.stored.items()
        if digest in counting and row.version != versions.get(name, row.version)
    }
    if stale:
        yield f"Not graded as it now stands: {some(sorted(stale))}. Run `statgrade regrade`."
