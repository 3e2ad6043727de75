from functools import partial
from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.class_run import run_and_show
from grader.teaching.run import Options, regrade_class


@click.command("regrade", epilog="Example: statgrade regrade hw1.toml --never-lower")
@shared.assignment
@click.option(
    "--never-lower",
    is_flag=True,
    help="Keep each score that was ever higher. A regrade without this undoes it.",
)
@click.option("--all", "everything", is_flag=True, help="Also where nothing has changed.")
@shared.out
@shared.jobs
@shared.trusted
@shared.scheduler
def command(
    assignment: Path,
    never_lower: bool,
    everything: bool,
    out: Path | None,
    jobs: int | None,
    trusted: bool,
    scheduler: str | None,
) -> None:
    """Grade again whatever could now come out differently, and show which scores change."""
    graded = run_and_show(
        partial(regrade_class, assignment, never_lower, everything),
        Options(out, jobs, trusted, scheduler),
    )
    if not graded.differences and not graded.changed_totals:
        click.echo("No score changed.")
