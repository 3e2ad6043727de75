from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.teaching.course import Course
from grader.teaching.people import join


@click.command("join", epilog="Example: statgrade join 'Fenna Quill_101' 'Fenna Quill_110'")
@click.argument("record")
@click.argument("student")
@shared.course
def command(record: str, student: str, folder: Path) -> None:
    """Make two records one student, with the work and marks of both. `separate` undoes it."""
    with Course.existing(folder) as course:
        done = join(course, record, student)
    shared.say(done.sentences)
    shared.show_changes(done.changed_totals)
