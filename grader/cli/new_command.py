from pathlib import Path

import click

from grader.assignments.scaffolds import scaffold


@click.command("new", epilog="Example: statgrade new orchard_lab --data trees.csv")
@click.argument("name")
@click.option("--data", type=click.Path(path_type=Path), help="A CSV file for a lab to draw from.")
def command(name: str, data: Path | None) -> None:
    """Start an exercise of your own, in this course's exercises/ folder.

    A NAME that ends in _lab makes a lab, and one with a capital first letter a class.
    """
    file = scaffold(name, Path(), data)
    click.echo(f"Wrote {file}. Edit it, and then run:\n  statgrade verify {file}")
