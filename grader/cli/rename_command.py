from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.teaching.course import Course
from grader.teaching.renaming import rename


@click.command("rename", epilog="Example: statgrade rename hw1.toml hw01.toml")
@click.argument("old", type=shared.PATH)
@click.argument("new", type=shared.PATH)
def command(old: Path, new: Path) -> None:
    """Carry an assignment's work and marks over to a new name for its file."""
    new = new if new.parent != Path() else old.with_name(new.name)
    with Course.existing(new.parent) as course, course.editing("rename") as edit:
        has_replaced = rename(edit.session, old.name.removesuffix(".toml"), new, edit.author)
        edit.assignment(course.files(new.stem))
    click.echo(f"The work and marks of {old.name} are now those of {new.name}.")
    if has_replaced:
        shared.warn(
            [f"What was graded as {new.name} is set aside. Grade any new work in it again."]
        )
    shared.show_changes(edit.changed_totals())
