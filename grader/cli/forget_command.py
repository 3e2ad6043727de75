from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.course.output import Output
from grader.course.standing import standing
from grader.gradebook.records import Change
from grader.report.words import printable


@click.command("forget", epilog="Example: statgrade forget hw1.toml notes")
@shared.assignment
@click.argument("student")
@shared.out
def command(assignment: Path, student: str, out: Path | None) -> None:
    """Leave a student's work out of an assignment, until it is among the submissions again."""
    with standing(assignment) as current:
        found = (people := current.people()).find(student)
        sharing = [s.key for s in people.students if s.handins is found.handins]
        current.book.forget(found.handins, Change(found.tags[0], "forget"))
        Output(current, out).write(current.summary())
    click.echo(f"The work of {printable(', '.join(sharing))} no longer counts.")
