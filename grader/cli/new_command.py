from pathlib import Path

import click

from grader.assignments.scaffolds import scaffold
from grader.assignments.scaffolds.master import copy_homework, scaffold_master


@click.command("new", epilog="Example: statgrade new hw2 --notebook")
@click.argument("name")
@click.option("--notebook", is_flag=True, help="Write a master notebook and its assignment.")
@click.option("--data", type=click.Path(path_type=Path), help="A table for a notebook or a lab.")
@click.option("--from", "homework", help="Copy this homework of the catalogue, to change it.")
def command(name: str, notebook: bool, data: Path | None, homework: str | None) -> None:
    """Start a homework as a notebook, or an exercise in this course's exercises/ folder.

    Without --notebook, a NAME that ends in _lab makes a lab, and a capitalised one a class.
    """
    if homework and data:
        raise click.UsageError("A homework comes with its data, so --from takes no --data.")
    if homework:
        files = copy_homework(name, Path(), homework)
    else:
        files = scaffold_master(name, Path(), data) if notebook else [scaffold(name, Path(), data)]
    edited = "it" if len(files) == 1 else "the notebook"
    written = ", ".join(map(str, files))
    click.echo(f"Wrote {written}. Edit {edited}, and then run:\n  statgrade verify {files[0]}")
