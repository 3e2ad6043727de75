from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.report.words import count
from grader.teaching.backup import backup


@click.command("backup", epilog="Example: statgrade backup ~/stat201-march.zip")
@click.argument("file", type=shared.PATH)
@click.argument("course", default=".", type=shared.PATH)
def command(file: Path, course: Path) -> None:
    """Put a whole course in one file."""
    held = count(backup(course, file), "file")
    click.echo(f"Wrote {held} to {file}. It holds the secret and the grades, so keep it private.")
