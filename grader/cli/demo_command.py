from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

from grader.assignments.contents import Contents
from grader.assignments.demo import ASSIGNMENTS, HOMEWORK, write_demo
from grader.assignments.secret import CourseSecret
from grader.cli.class_run import run_and_show
from grader.teaching.run import Options, grade_class


@click.command("demo", epilog="Example: statgrade demo")
@click.argument(
    "folder", default="statgrade-demo", type=click.Path(path_type=Path), metavar="[DIR]"
)
def command(folder: Path) -> None:
    """Write a sample course with a made-up class, and grade its two assignments."""
    options = Options(trusted=write_demo(folder))
    click.echo(f"The sample course is in {folder}. hw1 sets five built-in functions.")
    click.echo("hw2 is made from a solved notebook, hw2-master.ipynb, and has no tests.")
    with ThreadPoolExecutor(1) as meanwhile:  # hw1 mostly waits for an endless loop
        meanwhile.submit(Contents(folder / HOMEWORK).homework, CourseSecret(folder))
        for assignment, submissions in ((folder / a, folder / s) for a, s in ASSIGNMENTS.items()):
            click.secho(f"\n$ statgrade grade {assignment} {submissions}", bold=True)
            run_and_show(partial(grade_class, assignment, submissions, None), options)
