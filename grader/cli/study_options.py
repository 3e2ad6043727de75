"""What the commands for studying have in common."""

from typing import TYPE_CHECKING

import click

from grader.errors import StatgradeError

if TYPE_CHECKING:
    from grader.authoring import Exercise
    from grader.practice.folder import Folder


def complete_name(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from grader.authoring import catalogue

    return [name for name in catalogue.files() | catalogue.homeworks() if name.startswith(typed)]


name = click.argument("name", required=False, shell_complete=complete_name)


def chosen(name: str | None) -> tuple["Folder", "Exercise"]:
    """The exercise of that name, or else the one that is being worked on."""
    from grader.practice.folder import Folder
    from grader.practice.progress import Progress

    folder = Folder.here(needed=not name)
    exercise = (
        folder.exercise(name) if name else Progress.read(folder.path).next_of(folder.exercises())
    )
    if not exercise:
        raise StatgradeError("You have passed every exercise here, so say which one you mean.")
    return folder, exercise
