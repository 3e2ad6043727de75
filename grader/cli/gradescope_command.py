from pathlib import Path

import click

from grader.assignments.layout import PRIVATE
from grader.cli import class_options as shared
from grader.integrations.gradescope.package import autograder_zip
from grader.storage import write_file


@click.command("gradescope", epilog="Example: statgrade gradescope hw1.toml --with xgboost")
@shared.assignment
@click.option("--with", "extra", multiple=True, help="Also install this package; repeatable.")
@click.option("--out", type=shared.PATH, help="The zip.  [default: .statgrade/hw1-gradescope.zip]")
def command(assignment: Path, extra: tuple[str, ...], out: Path | None) -> None:
    """Build the zip to upload as a Gradescope autograder."""
    if out and out.suffix != ".zip":
        raise click.UsageError("--out must end in .zip.")
    content = autograder_zip(assignment, extra)
    out = out or assignment.parent / PRIVATE / f"{assignment.stem}-gradescope.zip"
    write_file(out, content)
    click.echo(f"Wrote {out}. It holds the course's secret, so keep it private.")
