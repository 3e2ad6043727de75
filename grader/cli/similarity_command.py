from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.report.words import count
from grader.teaching.course import opened
from grader.teaching.similar import find_similar


@click.command("similarity", epilog="Example: statgrade similarity hw1.toml")
@shared.assignment
@click.option("--starter", type=shared.PATH, help="Code that you gave out besides the handout.")
@shared.out
def command(assignment: Path, starter: Path | None, out: Path | None) -> None:
    """Show work that is alike, and copies of the solutions, for you to judge. No grade changes."""
    with opened(assignment) as (course, files), course.reading(files) as records:
        found = find_similar(records, starter, out)
    copiers = count(len({copy.one for copy in found.copies}), "submission")
    click.echo(f"Alike: {count(len(found.pairs), 'pair')}. Like a solution: {copiers}.")
    click.echo(f"Side by side in {found.page}")
