from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.teaching.course import Course
from grader.teaching.reporting import write_term


@click.command("term", epilog="Example: statgrade term")
@click.argument("course", default=".", type=shared.PATH)
def command(course: Path) -> None:
    """Write one table of every assignment's totals."""
    with Course.existing(course) as found:
        file, notices, changed_totals = write_term(found)
    shared.show_changes(changed_totals, shared.SINCE_LAST_RUN)
    shared.warn(notices)
    click.echo(f"Wrote {file}.")
