from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.assignment_edit import editing
from grader.report.words import count
from grader.teaching.actions import bring_back, forget


@click.command("forget", epilog="Example: statgrade forget hw1.toml notes")
@shared.assignment
@click.argument("student")
@click.option("--undo", is_flag=True, help="Bring the work back.")
@shared.out
def command(assignment: Path, student: str, undo: bool, out: Path | None) -> None:
    """Leave a student's work out of an assignment, until it is graded again or you undo this."""
    with editing(assignment, "forget", out) as change:
        found = change.records.directory.find(student)
        if undo:
            returned = bring_back(change.records, found, change.author)
            change.sentences.append(f"Brought back {count(returned, 'attempt')}.")
        else:
            keys = ", ".join(forget(change.records, found, change.author))
            change.sentences.append(f"The work of {keys} no longer counts. --undo brings it back.")
