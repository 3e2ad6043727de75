from functools import partial
from pathlib import Path

import click

from grader.assignments.layout import assignment_names
from grader.cli import class_options as shared
from grader.errors import StatgradeError
from grader.lms.roster import Roster
from grader.lms.sheet import read_file
from grader.teaching.course import Course
from grader.teaching.people import take_roster


@click.command("roster", epilog="Example: statgrade roster gradebook.csv")
@click.argument("file", type=shared.PATH)
@click.option("--renamed", multiple=True, metavar="ID", help="This student has a new name.")
@click.option("-y", "--yes", is_flag=True, help="Remove those who are missing without asking.")
@shared.course
def command(file: Path, renamed: tuple[str, ...], yes: bool, folder: Path) -> None:
    """Make a roster the class. It asks before anyone is removed, and their work always stays."""
    roster = Roster.of(str(file), read_file(file))
    if not Course.exists(folder) and not assignment_names(folder):
        raise StatgradeError(f"There is no course in {folder.resolve()}. Name it with --course.")
    with Course(folder) as course:
        take = partial(take_roster, course, roster, replaces_class=True, renamed=renamed)
        if not yes and (planned := take(is_trial=True)).needs_consent:
            shared.warn(["This would be the result:", *planned.sentences])
            shared.show_changes(planned.changed_totals, "Grades that would change:")
            if not click.confirm("Import it?"):
                raise StatgradeError("Nothing was changed.")
        done = take()
    shared.say(done.sentences)
    shared.show_changes(done.changed_totals)
