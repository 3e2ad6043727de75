"""Grading a whole class, on all cores. Only what the gradebook lacks is graded."""

import contextlib
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.authoring import catalogue
from grader.course.collect import collect, strays, submission
from grader.course.course import FINGERPRINT
from grader.course.download import open_download
from grader.course.output import Output
from grader.course.standing import Standing, standing
from grader.engine.cores import available_cores
from grader.engine.grading import grade_submission
from grader.errors import StatgradeError
from grader.gradebook.stored import Stored, Work
from grader.lms.sheet import read_file
from grader.report.summary import ClassSummary
from grader.report.words import some
from grader.sandbox.launcher import Sandbox, require_confinement

SAVE_SECONDS = 0.5


@dataclass(frozen=True)
class Options:
    out: Path | None = None
    jobs: int | None = None
    trusted: bool = False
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
        if roster:
            current.take_roster(str(roster), read_file(roster))
        current.book.add_handins(collect(download))
        current.keep_reported_times()
        notices = (
            [f"Passed over, as nobody's or as no file: {some(found)}."]
            if (found := strays(download))
            else []
        )
        return _run(current, options, [submissions], notices)


def regrade_class(file: Path, never_lower: bool, options: Options) -> GradedClass:
    with standing(file) as current:
        current.order_regrade(never_lower)
        return _run(current, options, [], [], everything=True)


def _run(
    current: Standing,
    options: Options,
    private: list[Path],
    notices: list[str],
    everything: bool = False,
) -> GradedClass:
    output, before = Output(current, options.out), current.book.results.newest()
    current.people()  # a fault in the roster or the groups is told before the long part

    settled = {} if everything else current.settled()
    wanted = {
        handin.digest: names
        for handin in current.book.handins()
        if (
            names := [
                n for n, v in current.versions.items() if settled.get((handin.digest, n)) != v
            ]
        )
    }
    after = _grade(current, wanted, options, [*private, output.folder]) if wanted else {}
    found, more = current.grades()
    differences = [
        Difference(grade.student.key, item.name, old, new, item.score != new)
        for grade in found
        for item in grade.result.exercises
        if grade.handin and (work := (grade.handin.digest, item.name)) in before and work in after
        for old, new in [(_points(rows[work], item.max_score) for rows in (before, after))]
        if old != new
    ]
    results = {grade.student.key: grade.result for grade in found}
    graded = GradedClass(results, notices + more, output.folder, len(wanted), differences)
    output.write(graded)
    return graded


def _points(row: Stored, maximum: float) -> float | None:
    return None if row.share is None else round(row.share * maximum, 2)


def _grade(
    current: Standing, wanted: dict[str, list[str]], options: Options, private: Sequence[Path]
) -> dict[Work, Stored]:
    """Results are saved as they come, so that a run which is killed loses under a second."""
    book, course = current.book, current.course
    own = [exercise.file for exercise in current.exercises if exercise.is_own]
    handins = {handin.digest: handin for handin in book.handins()}
    with Sandbox(private=[course.private, *private, *own]) as sandbox:
        tasks = {exercise.name: current.task(exercise) for exercise in current.exercises}
        for name in set().union(*wanted.values()):
            # Done while the fork server starts. A key that fails is reported for each student.
            with contextlib.suppress(Exception):
                _ = tasks[name].cases
        require_confinement(sandbox, options.trusted)
        saved: dict[Work, Stored] = {}
        unsaved: dict[Work, Stored] = {}
        # One more than the cores, since each thread spends some time waiting on the others.
        pool, saved_at = ThreadPoolExecutor(options.jobs or available_cores() + 1), time.monotonic()
        try:
            futures = {
                pool.submit(
                    grade_submission,
                    sandbox,
                    [tasks[n] for n in names],
                    partial(submission, book, handins[digest]),
                ): digest
                for digest, names in wanted.items()
            }
            # Only this thread writes, so an interrupted run stores no false grader errors.
            for done, future in enumerate(as_completed(futures), 1):
                unsaved |= Stored.each(future.result(), futures[future], current.versions)
                if done == len(futures) or time.monotonic() > saved_at + SAVE_SECONDS:
                    book.results.add(unsaved)
                    saved.update(unsaved)
                    unsaved, saved_at = {}, time.monotonic()
                if options.progress:
                    options.progress(done, len(futures))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    return saved
