import shlex
from pathlib import Path

import click

from grader.integrations.convert.conversion import convert
from grader.report.words import points


@click.command("convert", epilog="Example: statgrade convert source/hw2/hw2.ipynb")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--name", help="The assignment's name.  [default: the notebook's]")
def command(file: Path, name: str | None) -> None:
    """Turn an otter master or an nbgrader source notebook into a homework.

    The new master and its assignment are written beside FILE. No code is run.
    """
    done = convert(file, name)
    total = done.automatic_points + done.manual_points
    click.echo(f"Wrote {done.master} and {done.assignment}.")
    click.echo(
        f"Answers in place of {done.tool}'s tests: {done.answers}. Points: {points(total)}, "
        f"of which {points(done.manual_points)} are marked by hand."
    )
    if done.notes:
        click.echo(f"\nTo look at, by the cells of {file.name}:")
    for number, note in done.notes:
        click.secho(f"  Cell {number}: {note}", fg="yellow")
    click.echo(f"\nNow run:\n  statgrade verify {shlex.quote(str(done.assignment))}")
