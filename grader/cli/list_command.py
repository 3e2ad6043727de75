import itertools
import json

import click

from grader.authoring import catalogue
from grader.practice.homework import syllabus


@click.command("list", epilog="Example: statgrade list --json")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects.")
def command(as_json: bool) -> None:
    """Show the catalogue of exercises."""
    exercises = syllabus()
    if as_json:
        fields = ("name", "chapter", "kind", "title")
        click.echo(json.dumps([{f: getattr(e, f) for f in fields} for e in exercises], indent=2))
        return
    width = max(len(exercise.name) for exercise in exercises)
    for name, members in itertools.groupby(exercises, key=lambda exercise: exercise.chapter):
        click.secho(f"{name}: {catalogue.chapter(name).title}", bold=True)
        for exercise in members:
            click.echo(f"  {exercise.name:<{width}}  {exercise.kind:<8}  {exercise.title}")
