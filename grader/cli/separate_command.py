from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.teaching.course import Course
from grader.teaching.people import separate


@click.command("separate", epilog="Example: statgrade separate 'Fenna Quill_101'")
@click.argument("record")
@shared.course
def command(record: str, folder: Path) -> None:
    """Undo a join, whether you made it or a roster did."""
    with Course.existing(folder) as course:
        done = separate(course, record)
    shared.say(done.sentences)
    shared.show_changes(done.changed_totals)
