from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.assignment_edit import editing
from grader.report.words import count
from grader.teaching.actions import bring_back, forget, forget_download


@click.command("forget", epilog="Example: statgrade forget hw1.toml notes")
@shared.assignment
@click.argument("student", required=False)
@click.option("--undo", is_flag=True, help="Bring the student's work back.")
@click.option("--download", type=shared.PATH, help="All the work in this folder or zip.")
@shared.out
def command(
    assignment: Path, student: str | None, undo: bool, download: Path | None, out: Path | None
) -> None:
    """Leave a student's work, or a whole download, out of an assignment."""
    if bool(student) == bool(download) or (undo and download):
        raise click.UsageError("Give either STUDENT or --download. To undo --download, grade it.")
    with editing(assignment, "forget", out) as change:
        records, author = change.records, change.author
        if download:
            told = f"Left out {count(forget_download(records, download, author), 'attempt')}."
        elif undo:
            returned = bring_back(records, records.directory.find(str(student)), author)
            told = f"Brought back {count(returned, 'attempt')}."
        else:
            keys = ", ".join(forget(records, records.directory.find(str(student)), author))
            told = f"The work of {keys} no longer counts. --undo brings it back."
        change.sentences.append(told)
