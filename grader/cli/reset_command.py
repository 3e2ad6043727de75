import click

from grader.cli import study_options as shared
from grader.practice.folder import Folder
from grader.practice.progress import Progress
from grader.practice.reset import reset


@click.command("reset", epilog="Example: statgrade reset fit_ols")
@click.argument("name", shell_complete=shared.complete_name)
def command(name: str) -> None:
    """Start an exercise again. A copy of your work is kept."""
    folder = Folder.here()
    with Progress.changing(folder.path) as progress:
        copies = reset(folder, exercise := folder.exercise(name))
        for part in [name, *exercise.names] if exercise.kind == "homework" else [name]:
            progress.passed.pop(part, None)
        progress.hints.pop(name, None)
        progress.current = name
    for file, copy in copies.items():
        click.echo(f"Reset {name} in {file}; reload it if it is open. Your version is in {copy}.")
    if not copies:
        click.echo(f"There is no work on {name} to reset.")
