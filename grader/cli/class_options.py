"""What the commands about a class have in common."""

from collections.abc import Iterable
from pathlib import Path

import click

from grader.report import words

SINCE_LAST_RUN = "Grades that changed since the last whole run, as by an edit of the assignment:"
PATH = click.Path(path_type=Path)
assignment = click.argument("assignment", type=PATH)
out = click.option("--out", type=PATH, help="Where reports go.  [default: hw1-graded for hw1.toml]")
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Submissions at a time.  [default: by the cores]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
trusted = click.option(
    "--trusted", is_flag=True, help="Run the code even where it cannot be confined."
)


course = click.option(
    "--course", "folder", default=".", type=PATH, help="The course's folder.  [default: this one]"
)


def say(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        click.echo(words.printable(sentence))


def show_changes(changed_totals: list[str], heading: str = "Grades that changed:") -> None:
    """Say whose totals changed, from what and to what."""
    if changed_totals:
        click.secho(heading, fg="yellow", bold=True)
        warn(f"  {line}" for line in changed_totals)


def warn(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        click.secho(words.printable(sentence), fg="yellow")
