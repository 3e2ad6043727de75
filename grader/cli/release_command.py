from pathlib import Path

import click

from grader.assignments.handout import release
from grader.cli.class_options import PATH
from grader.integrations.nbgrader.exercises import write_source


@click.command("release", epilog="Example: statgrade release hw1.toml")
@click.argument("assignment", type=PATH)
@click.option("--out", type=PATH, help="Where it goes.  [default: hw1-handout for hw1.toml]")
@click.option("--nbgrader", is_flag=True, help="Write an nbgrader source notebook instead.")
def command(assignment: Path, out: Path | None, nbgrader: bool) -> None:
    """Write the handout: a notebook, a module and public data, with no solution."""
    if nbgrader and out:
        raise click.UsageError("--nbgrader writes to source/, so it takes no --out.")
    if nbgrader:
        file = write_source(assignment)
        click.echo(f"Wrote {file}. Next: nbgrader generate_assignment {file.stem}")
        return
    handout = release(assignment, out)
    click.echo(f"Wrote to {handout.folder}: {', '.join(handout.files)}")
    for name, fresh in handout.edited.items():
        beside = f" The new version is {fresh}: hand out only one." if fresh != name else ""
        click.secho(f"{name} has been edited, so it was kept.{beside}", fg="yellow")
    install = f"On Colab the notebook installs {handout.requirement}"
    click.echo(f"{install}. If students get statgrade elsewhere, set `install` in {assignment}.")
    for name in handout.unchecked:
        reason = "its judge or comparison is code of yours, which stays private"
        click.secho(f"Students get no instant feedback on {name}: {reason}.", fg="yellow")
