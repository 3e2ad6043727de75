from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.grades import log
from grader.teaching.course import Course, opened


@click.command("log", epilog="Example: statgrade log hw1.toml")
@click.argument("assignment", type=shared.PATH, default=".", metavar="[ASSIGNMENT]")
def command(assignment: Path) -> None:
    """Show every mark, override and regrade, with who made it and the totals that it changed.

    With no ASSIGNMENT, or with a course's folder, it shows the rosters and joins.
    """
    if assignment.is_dir():
        with Course.existing(assignment) as course, course.database.reading() as session:
            shared.say(log.lines(log.entries(session, None)))
    else:
        with opened(assignment) as (course, files), course.reading(files) as records:
            shared.say(log.lines(log.entries(records.session, records.assignment.id)))
