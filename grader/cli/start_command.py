import shlex
from pathlib import Path

import click

from grader.practice.folder import DEFAULT
from grader.practice.template import start
from grader.report.words import count


@click.command("start", epilog="Example: statgrade start my-practice")
@click.argument("folder", default=DEFAULT, type=click.Path(path_type=Path), metavar="[DIR]")
def command(folder: Path) -> None:
    """Copy the student template. Files that exist are never overwritten."""
    written, kept = start(folder)
    left = f", and left {len(kept)} that were there already" if kept else ""
    click.echo(f"Wrote {count(len(written), 'file')} to {folder}{left}.")
    click.echo("\nIn Jupyter or VS Code, open basics.ipynb there. Or edit basics.py, and run:")
    click.echo(f"  cd {shlex.quote(str(folder))}\n  statgrade check --watch basics.py")
