from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.teaching.backup import restore


@click.command("restore", epilog="Example: statgrade restore stat201-march.zip stat201")
@click.argument("file", type=shared.PATH)
@click.argument("course", default=".", type=shared.PATH)
def command(file: Path, course: Path) -> None:
    """Bring a course back from a backup. Nothing is overwritten."""
    restore(file, course)
    click.echo(f"Restored the course in {course.resolve()}.")
