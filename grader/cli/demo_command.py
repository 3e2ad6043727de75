from functools import partial
from pathlib import Path

import click

from grader.assignments.demo import ASSIGNMENT, SUBMISSIONS, write_demo
from grader.cli.class_run import run_and_show
from grader.teaching.run import Options, grade_class


@click.command("demo", epilog="Example: statgrade demo")
@click.argument(
    "folder", default="statgrade-demo", type=click.Path(path_type=Path), metavar="[DIR]"
)
def command(folder: Path) -> None:
    """Write a sample assignment and a made-up class, and grade it."""
    is_ours = write_demo(folder)
    assignment, submissions = folder / ASSIGNMENT, folder / SUBMISSIONS
    click.echo(f"The sample course is in {folder}. This is the same as running:")
    click.echo(f"  statgrade grade {assignment} {submissions}\n")
    run_and_show(partial(grade_class, assignment, submissions, None), Options(trusted=is_ours))
