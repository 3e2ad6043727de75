from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.course.export import export
from grader.course.standing import standing
from grader.lms.sheet import read_file


@click.command("export", epilog="Example: statgrade export hw1.toml canvas-gradebook.csv")
@shared.assignment
@click.argument("gradebook", type=shared.PATH, required=False)
@click.option("--column", default="", help="The column to fill.  [default: the assignment's title]")
@shared.out
def command(assignment: Path, gradebook: Path | None, column: str, out: Path | None) -> None:
    """Write the grades and feedback to upload to Canvas, Moodle, Blackboard or Brightspace.

    GRADEBOOK is the file that the LMS exports. The default is the one given as --roster.
    """
    with standing(assignment) as current:
        given = (str(gradebook), read_file(gradebook)) if gradebook else None
        done = export(current, given, column, out)
    click.secho(f"Ready for {done.system}.", bold=True)
    shared.warn(done.notices)
    click.echo(f"Grades    {done.grades}")
    if done.feedback:
        click.echo(f"Feedback  {done.feedback}")
