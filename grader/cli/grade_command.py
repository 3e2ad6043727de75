from functools import partial
from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.cli.class_run import run_and_show
from grader.teaching.run import Options, grade_class


@click.command("grade", epilog="Example: statgrade grade hw1.toml submissions/")
@shared.assignment
@click.argument("submissions", type=shared.PATH)
@click.option("--roster", type=shared.PATH, help="The LMS's gradebook file, or a list of students.")
@click.option("--new", "is_new", is_flag=True, help="This is not an earlier assignment, renamed.")
@shared.out
@shared.jobs
@shared.trusted
@shared.scheduler
def command(
    assignment: Path,
    submissions: Path,
    roster: Path | None,
    is_new: bool,
    out: Path | None,
    jobs: int | None,
    trusted: bool,
    scheduler: str | None,
) -> None:
    """Grade a class on hidden data, adding to what the gradebook holds.

    SUBMISSIONS is an LMS's download, or a folder or zip with a file or folder for each student.
    """
    graded = run_and_show(
        partial(grade_class, assignment, submissions, roster),
        Options(out, jobs, trusted, scheduler, is_new=is_new),
    )
    if len(graded.results) == 1 and (only := submissions / next(iter(graded.results))).is_dir():
        shared.warn(
            [f"All of {only} was taken as one student's. If it is the class, grade that folder."]
        )
