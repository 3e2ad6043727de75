"""Grading a whole class. Only what the gradebook lacks is graded."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.authoring import catalogue
from grader.course.backlog import order_regrade, ungraded
from grader.course.collect import collect, strays
from grader.course.course import FINGERPRINT
from grader.course.download import open_download
from grader.course.extensions import extensions
from grader.course.output import Output
from grader.course.pool import Graded, on_this_machine
from grader.course.standing import Standing, standing
from grader.errors import StatgradeError
from grader.lms.sheet import read_file
from grader.report.summary import ClassSummary
from grader.report.words import some

SAVE_SECONDS = 0.5


@dataclass(frozen=True)
class Options:
    out: Path | None = None
    jobs: int | None = None
    trusted: bool = False
    scheduler: str | None = None
    progress: Callable[[int, int], None] | None = None


@dataclass(frozen=True)
class Difference:
    """A score that changed although the work did not. `kept` if the higher one still counts."""

    student: str
    exercise: str
    before: float | None
    after: float | None
    kept: bool


@dataclass(frozen=True)
class GradedClass(ClassSummary):
    """`results` by student. `newly_graded` counts the submissions that this run had to grade."""

    out: Path
    newly_graded: int
    differences: list[Difference]


def grade_class(
    file: Path, submissions: Path, roster: Path | None, options: Options
) -> GradedClass:
    out = Output.folder_for(file, options.out)
    if out.resolve() == submissions.resolve():
        raise StatgradeError("The output folder cannot be the folder of submissions.")
    ours = [
        file.parent / name for name in (FINGERPRINT, catalogue.OWN_FOLDER, f"{file.stem}-handout")
    ]
    with standing(file, graded=False) as current:
        tables = [
            file.parent / name for name in (current.assignment.times, current.assignment.groups)
        ]
        ignored = {path.resolve() for path in (file, out, *ours, *tables, roster or file)}
        download = open_download(submissions, ignored)
        current.book.add_handins(collect(download))
        if roster:
            current.take_roster(str(roster), read_file(roster))
        current.keep_reported_times()
        notices = (
            [f"Passed over, as nobody's or as no file: {some(found)}."]
            if (found := strays(download))
            else []
        )
        return _run(current, options, [submissions], notices)


def regrade_class(file: Path, never_lower: bool, everything: bool, options: Options) -> GradedClass:
    with standing(file) as current:
        order_regrade(current, never_lower=never_lower, everything=everything)
        return _run(current, options, [], [])


def _run(
    current: Standing, options: Options, private: list[Path], notices: list[str]
) -> GradedClass:
    output, book = Output(current, options.out), current.book
    extensions(current.assignment, current.people())  # a wrong name is told before the long part
    before, wanted = book.results.shares(), ungraded(current, book.handins(), book.results)
    if wanted:
        _grade(current, wanted, options, [*private, output.folder])
    after, (found, more) = book.results.shares(), current.grades()
    differences = [
        Difference(grade.student.key, item.name, old, new, item.score != new)
        for grade in found
        for item in grade.result.exercises
        if grade.handin and (work := (grade.handin.digest, item.name)) in before
        for old, new in [(_points(shares[work], item.max_score) for shares in (before, after))]
        if old != new
    ]
    results = {grade.student.key: grade.result for grade in found}
    graded = GradedClass(results, notices + more, output.folder, len(wanted), differences)
    output.write(graded)
    return graded


def _points(share: float | None, maximum: float) -> float | None:
    return None if share is None else round(share * maximum, 2)


def _grade(
    current: Standing, wanted: dict[str, list[str]], options: Options, private: list[Path]
) -> None:
    """Results are saved as they come, so that a run which is killed loses only the last few."""
    handins = {handin.digest: handin for handin in current.book.handins()}
    waiting = ((handins[digest], names) for digest, names in wanted.items())
    if options.scheduler:
        from grader.course.cluster import on_cluster

        workers = on_cluster(current, options.scheduler, options.jobs, options.trusted)
    else:
        workers = on_this_machine(current, private, options.jobs, options.trusted)
    unsaved: Graded = {}
    with workers as pool:
        saved_at = time.monotonic()
        try:
            # Only this thread writes, so an interrupted run stores no false grader errors.
            for done, results in enumerate(pool.grade(waiting), 1):
                unsaved |= results
                if time.monotonic() > saved_at + SAVE_SECONDS:
                    current.book.results.add(unsaved)
                    unsaved, saved_at = {}, time.monotonic()
                if options.progress:
                    options.progress(done, len(wanted))
        finally:
            current.book.results.add(unsaved)
