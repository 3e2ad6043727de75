"""What staff do to an assignment besides grading and marking it."""

from pathlib import Path
from typing import Literal

from grader.gradebook.schema import Student
from grader.grades import log
from grader.intake.attempts import attempts_from
from grader.intake.download import open_download
from grader.intake.records import AssignmentRecords
from grader.intake.uploads import saw_results

Switch = Literal["open", "release"]  # the assignment to students; its hidden results to them


def turn(records: AssignmentRecords, switch: Switch, on: bool, author: str) -> None:
    """Open or hide an assignment, or release or take back its results."""
    if switch == "open":
        records.assignment.is_open = on
    else:
        records.assignment.is_released = on
    log.add_entry(records, switch, author, reason="" if on else "taken back")


def reopen(records: AssignmentRecords, student: Student, author: str) -> None:
    """Let a team with an extension hand in again, although it has seen its hidden results."""
    for row in saw_results(records, student):
        row.has_seen_results = False
        log.add_entry(records, "reopen", author, row.student.person)


def forget(records: AssignmentRecords, student: Student, author: str) -> list[str]:
    """Leave out a student's work, or their team's, and return the keys of those whom that affects.

    Its files and results stay, and count again if it is among the submissions again. Someone who
    has left a team only gives up their own part in its work.
    """
    student, team = student.person, records.teams.of(student)
    shares_work = team in records.owned
    keys = [
        records.key(s) for s in (records.teams.teammates(student) if shares_work else [student])
    ]
    log.add_entry(records, "forget", author, student)
    for owner in filter(None, [team, student]):
        for attempt in records.owned.get(owner, ()):
            attempt.is_forgotten = True
    for place in records.teams.left_by(student):
        place.kept_attempts = []
    return keys


def forget_download(records: AssignmentRecords, source: Path, author: str) -> int:
    """Leave out every attempt of a download that was graded by mistake, and return how many."""
    attempts = attempts_from(records, open_download(source, set()))
    for attempt in attempts:
        attempt.is_forgotten = True
    if attempts:
        log.add_entry(records, "forget", author, reason=f"all of {source.name}")
    return len(attempts)


def bring_back(records: AssignmentRecords, student: Student, author: str) -> int:
    """Undo `forget` for a student's work and their team's, and return how many attempts return."""
    student, team = student.person, records.teams.of(student)
    forgotten = [attempt for attempt in records.all_attempts if attempt.is_forgotten]
    own = [a for a in forgotten if (a.team is team if a.team else a.student.person is student)]
    for attempt in own:
        attempt.is_forgotten = False
    if own:
        log.add_entry(records, "forget", author, student, reason="taken back")
    return len(own)
