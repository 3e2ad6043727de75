import importlib.util
import time

import click

from grader.cli import class_options as shared
from grader.cli.class_run import progress_bar
from grader.errors import StatgradeError
from grader.report.words import count


@click.group("nbgrader", epilog="Example: statgrade nbgrader autograde ps1")
def command() -> None:
    """Work in an nbgrader course's folder."""


@command.command(epilog="Example: statgrade nbgrader autograde ps1 --force")
@click.argument("assignment")
@click.option("--student", default="*", help="Grade only this student.")
@click.option("-f", "--force", is_flag=True, help="Grade again what has been graded.")
@click.option("--anyway", is_flag=True, help="Grade although the source notebook fails its tests.")
@shared.jobs
@shared.trusted
def autograde(
    assignment: str, student: str, force: bool, anyway: bool, jobs: int | None, trusted: bool
) -> None:
    """Stand in for `nbgrader autograde`: confined, and on all cores."""
    started = time.perf_counter()
    if not importlib.util.find_spec("nbgrader"):
        raise StatgradeError("This needs nbgrader. Run `pip install nbgrader`.")
    from grader.integrations.nbgrader.autograde import autograde

    with progress_bar() as progress:
        report = autograde(
            assignment.rstrip("/"),
            student,
            force=force,
            trusted=trusted,
            anyway=anyway,
            jobs=jobs,
            progress=progress,
        )
    click.secho(
        f"Graded {count(report.graded, 'submission')} in {time.perf_counter() - started:.1f} s.",
        bold=True,
    )
    if report.skipped:
        click.echo(f"{report.skipped} had been graded before. --force grades them again.")
    shared.warn(report.notices)
    raise SystemExit(bool(report.unsettled))
