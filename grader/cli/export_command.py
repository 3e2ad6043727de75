from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.grades.export import export
from grader.grades.grade import Grades
from grader.lms.roster import Roster
from grader.lms.sheet import read_file
from grader.report.words import count
from grader.teaching.course import opened
from grader.teaching.reporting import unrecorded_changes


@click.command("export", epilog="Example: statgrade export hw1.toml canvas-gradebook.csv")
@shared.assignment
@click.argument("gradebook", type=shared.PATH, required=False)
@click.option("--column", default="", help="The column to fill.  [default: the assignment's title]")
@shared.out
def command(assignment: Path, gradebook: Path | None, column: str, out: Path | None) -> None:
    """Write the grades and feedback to upload to Canvas, Moodle, Blackboard or Brightspace.

    GRADEBOOK is the file that the LMS exports. The default is the one given as --roster.
    """
    with opened(assignment) as (course, files), course.reading(files) as records:
        roster = Roster.of(str(gradebook), read_file(gradebook)) if gradebook else None
        done = export(grades := Grades(records), roster, column, out)
        changed_totals = unrecorded_changes(grades)
    click.secho(f"Ready for {done.system}: {count(done.size, 'grade')}.", bold=True)
    shared.show_changes(changed_totals, shared.SINCE_LAST_RUN)
    shared.warn(done.notices)
    click.echo(f"Grades    {done.grades}")
    if done.feedback:
        click.echo(f"Feedback  {done.feedback}")
