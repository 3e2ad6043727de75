"""One run over a class: collect, grade and report. Only what the gradebook lacks is graded."""

import time
from pathlib import Path

from grader.authoring import catalogue
from grader.course.backlog import order_regrade, ungraded
from grader.course.collect import collect, strays
from grader.course.download import open_download
from grader.course.extensions import extensions
from grader.course.layout import FINGERPRINT, handout_folder, output_folder
from grader.course.outcome import Difference, GradedClass, Options
from grader.course.output import Output
from grader.course.pool import Graded, on_this_machine
from grader.course.standing import Standing, standing, summary_of
from grader.errors import StatgradeError
from grader.lms.sheet import read_file
from grader.report.summary import ClassSummary
from grader.report.words import some
from grader.sandbox.launcher import Sandbox

SAVE_SECONDS = 0.5


def grade_download(
    file: Path, submissions: Path, roster: Path | None, options: Options, sandbox: Sandbox | None
) -> GradedClass:
    out = output_folder(file, options.out)
    if out.resolve() == submissions.resolve():
        raise StatgradeError("The output folder cannot be the folder of submissions.")
    ours = [file.parent / FINGERPRINT, file.parent / catalogue.OWN_FOLDER, handout_folder(file)]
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
        return _run(current, options, sandbox, notices)


def regrade(
    file: Path, never_lower: bool, everything: bool, options: Options, sandbox: Sandbox | None
) -> GradedClass:
    with standing(file) as current:
        before = _scores(current.summary())
        order_regrade(current, never_lower=never_lower, everything=everything)
        graded = _run(current, options, sandbox, [])
    # `never_lower` can bring back a score that an earlier regrade took away.
    told = {(difference.student, difference.exercise) for difference in graded.differences}
    graded.differences.extend(
        Difference(*whose, before.get(whose), score, False)
        for whose, score in _scores(graded).items()
        if whose not in told and score != before.get(whose)
    )
    return graded


def _scores(summary: ClassSummary) -> dict[tuple[str, str], float | None]:
    return {(s, e.name): e.score for s, result in summary.results.items() for e in result.exercises}


def _run(
    current: Standing, options: Options, sandbox: Sandbox | None, notices: list[str]
) -> GradedClass:
    output, book = Output(current, options.out), current.book
    extensions(current.assignment, current.people())  # a wrong name is told before the long part
    before, wanted = book.results.shares(), ungraded(current, book.handins(), book.results)
    if wanted:
        _grade(current, wanted, options, sandbox)
    after, (found, more) = book.results.shares(), current.grades()
    differences = [
        Difference(grade.student.key, item.name, old, new, item.score != new)
        for grade in found
        for item in grade.result.exercises
        if grade.handin and (work := (grade.handin.digest, item.name)) in before
        for old, new in [(_points(shares[work], item.max_score) for shares in (before, after))]
        if old != new
    ]
    summary = summary_of(found, notices + more)
    graded = GradedClass(summary.results, summary.notices, output.folder, len(wanted), differences)
    output.write(graded)
    return graded


def _points(share: float | None, maximum: float) -> float | None:
    return None if share is None else round(share * maximum, 2)


def _grade(
    current: Standing, wanted: dict[str, list[str]], options: Options, sandbox: Sandbox | None
) -> None:
    """Results are saved as they come, so that a run which is killed loses only the last few."""
    handins = {handin.digest: handin for handin in current.book.handins()}
    waiting = ((handins[digest], names) for digest, names in wanted.items())
    if sandbox:
        workers = on_this_machine(current, sandbox, options.jobs, options.trusted)
    else:
        from grader.course.cluster import on_cluster

        workers = on_cluster(current, str(options.scheduler), options.jobs, options.trusted)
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
