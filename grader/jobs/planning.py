"""Which attempts are still to be graded, and the jobs that grade them."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.gradebook.contents import packed_content, stored_entries
from grader.gradebook.results import Results
from grader.gradebook.schema import Attempt
from grader.jobs.job import ExerciseSetup, GradingJob, Setup
from grader.submission.entries import Unreadable
from grader.submission.names import CODE_FILE

LAST_JOBS = 100  # about as many as are graded while one endless loop is waited out


def ungraded(
    attempts: Collection[Attempt],
    files: AssignmentFiles,
    results: Results,
    *,
    keeps_scores: bool = False,
) -> dict[Attempt, list[str]]:
    """Return the exercises that each distinct piece of work has no current result for.

    With `keeps_scores`, a result stays current although its exercise has changed.
    """
    distinct = {attempt.digest: attempt for attempt in attempts}
    settled, found = results.settled(distinct), {}
    for digest, attempt in distinct.items():
        if names := [
            name
            for name, version in files.versions.items()
            if (digest, name) not in settled
            or (settled[digest, name] != version and not keeps_scores)
        ]:
            found[attempt] = names
    return found


def setup_for(files: AssignmentFiles, *, is_hidden: bool = True) -> Setup:
    exercises = {}
    for exercise in files.exercises:
        given = ExerciseSetup(files.versions[exercise.name], files.settings.terms(exercise))
        is_drawn = is_hidden and exercise in files.listed
        try:
            given.hidden_inputs = files.secret.hidden_inputs(exercise) if is_drawn else b""
        except Exception as error:  # that exercise alone is then a grader error
            given.fault = f"{type(error).__name__}: {error}"
        exercises[exercise.name] = given
    homework = files.homework(files.secret if is_hidden else None)
    return Setup(str(files.file.parent.resolve()), exercises, is_hidden, homework)


def loops_first(session: Session, attempts: list[Attempt]) -> list[Attempt]:
    """Order the last attempts so that an endless loop is waited out while others are graded."""

    def has_no_loop(attempt: Attempt) -> bool:
        code = (e for e in stored_entries(session, attempt) if CODE_FILE.search(e.path.name))
        try:
            return not any(b"while " in entry.read() for entry in code)
        except Unreadable:
            return True

    return [*attempts[:-LAST_JOBS], *sorted(attempts[-LAST_JOBS:], key=has_no_loop)]


def job_for(session: Session, attempt: Attempt, exercises: list[str]) -> GradingJob:
    files = [
        (path, size, packed_content(session, digest)) for path, size, digest, _ in attempt.files
    ]
    return GradingJob(attempt.digest, exercises, files, attempt.problem, attempt.is_our_fault)
