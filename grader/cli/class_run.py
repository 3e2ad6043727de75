"""Showing a class being graded, and what came of it."""

import contextlib
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import click

from grader.cli.class_options import say, show_changes, warn
from grader.report import words
from grader.teaching.outcome import GradedClass
from grader.teaching.run import Options


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows progress. A run with nothing to grade never loads the bar."""

    @cache
    def started() -> Callable[..., None]:
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
        return partial(bar.update, bar.add_task("Grading"))

    def show(done: int, total: int) -> None:
        if sys.stderr.isatty():
            started()(completed=done, total=total)

    with contextlib.ExitStack() as stack:
        yield show


def run_and_show(run: Callable[[Options], GradedClass], options: Options) -> GradedClass:
    started = time.perf_counter()
    with progress_bar() as progress:
        graded = run(replace(options, progress=progress))
    results = graded.results.values()
    students, seconds = words.count(len(results), "student"), time.perf_counter() - started
    click.secho(
        f"Graded {students} in {seconds:.1f} s (confinement: {graded.confinement}).", bold=True
    )
    if graded.newly_graded < len(results):
        click.echo(f"Run now: {graded.newly_graded}. The gradebook had the rest.")
    statuses = Counter(result.status for result in results)
    for status, label in words.LABELS.items():
        if statuses[status]:
            click.echo(f"{statuses[status]:>5}  {label}")
    say(graded.roster_changes)
    _show_differences(graded)
    show_changes(graded.changed_totals)
    warn(graded.unsettled)
    click.echo(f"Grades    {graded.out / 'grades.csv'}")
    if any(item.written for result in results for item in result.exercises):
        pages = "".join(f", {page.name}" for page in sorted(graded.out.glob("mark-*.html")))
        click.echo(f"To mark   {graded.out / 'written.csv'}{pages}")
    click.echo(f"Class     {graded.out / 'class.html'}")
    click.echo(f"Feedback  {graded.out / 'feedback'}")
    return graded


def _show_differences(graded: GradedClass) -> None:
    rows = [
        (
            words.printable(d.student),
            d.exercise,
            words.points(d.before) or "-",
            words.points(d.after) or "-",
            "(does not count)" * d.kept,
        )
        for d in graded.differences
    ]
    table = [("Student", "Exercise", "Before", "After", ""), *rows] if rows else []
    widths = [max(map(len, column)) for column in zip(*table)]
    for row in table:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    if any(not d.kept and (d.after or 0) < (d.before or 0) for d in graded.differences):
        warn(["Some scores went down. To keep the higher ones, regrade with --never-lower."])
