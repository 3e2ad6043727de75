import click
from rich.console import Console
from rich.syntax import Syntax

from grader.authoring.exercise import Exercise, Function
from grader.authoring.solution import functions_of, standalone
from grader.cli import study_options as shared
from grader.errors import StatgradeError
from grader.practice.homework import CatalogueHomework
from grader.practice.progress import Progress


@click.command("solution", epilog="Example: statgrade solution fit_ols")
@click.argument("name", shell_complete=shared.complete_name)
@click.option("-y", "--yes", is_flag=True, help="Show it without asking, even before you pass.")
def command(name: str, yes: bool) -> None:
    """Show the reference solution, with the helpers that it needs."""
    folder, exercise = shared.chosen(name)
    if exercise.stored or not {name, *exercise.names}.isdisjoint(folder.assigned):
        raise StatgradeError(f"{name} is part of this assignment, so its solution is turned off.")
    for other in map(folder.exercise, folder.assigned) if exercise.kind != "homework" else ():
        if not other.stored and _definitions(other) & _definitions(exercise):
            raise StatgradeError(
                f"This shares code with {other.name} in your assignment, so it is turned off."
            )
    if not yes and name not in Progress.read(folder.path).passed:
        click.confirm(f"You have not passed {name} yet. Show its solution?", abort=True, err=True)
    if isinstance(exercise, CatalogueHomework):
        code = exercise.solution()
    else:
        code = standalone(_solution(exercise))
    console = Console()
    if console.is_terminal:
        console.print(Syntax(code, "python", theme="ansi_dark", word_wrap=True))
    else:
        click.echo(code, nl=False)


def _solution(exercise: Exercise) -> Function:
    """A lab is about using the libraries, as its first alternative does."""
    return exercise.alternatives[0] if exercise.kind == "lab" else exercise.reference


def _definitions(exercise: Exercise) -> set[str]:
    return set(functions_of(_solution(exercise)))
