"""Which attempts are still to be graded, and the jobs that grade them."""

from collections.abc import Collection

from sqlalchemy.orm import Session

from grader.assignments.files import AssignmentFiles
from grader.gradebook.contents import packed_content
from grader.gradebook.results import Results
from grader.gradebook.schema import Attempt
from grader.jobs.job import ExerciseSetup, GradingJob, Setup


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
        try:
            given.hidden_inputs = files.secret.hidden_inputs(exercise) if is_hidden else b""
        except Exception as error:  # that exercise alone is then a grader error
            given.fault = f"{type(error).__name__}: {error}"
        exercises[exercise.name] = given
    return Setup(str(files.file.parent.resolve()), exercises, is_hidden)


def job_for(session: Session, attempt: Attempt, exercises: list[str]) -> GradingJob:
    files = [
        (path, size, packed_content(session, digest)) for path, size, digest, _ in attempt.files
    ]
    return GradingJob(attempt.digest, exercises, files, attempt.problem, attempt.is_our_fault)
