from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.assignment_edit import editing
from grader.report.words import printable
from grader.teaching.actions import forget


@click.command("forget", epilog="Example: statgrade forget hw1.toml notes")
@shared.assignment
@click.argument("student")
@shared.out
def command(assignment: Path, student: str, out: Path | None) -> None:
    """Leave a student's work out of an assignment, until it is among the submissions again."""
    with editing(assignment, "forget", out) as change:
        keys = forget(change.records, change.records.directory.find(student), change.author)
        change.sentences.append(f"The work of {printable(', '.join(keys))} no longer counts.")
