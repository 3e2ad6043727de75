"""The command line. Each command parses, calls and shows, and imports only what it needs."""

import atexit
import gc
import importlib
import io
import logging
import os
import sys
import warnings
from typing import Any

import click

from grader.errors import StatgradeError

GROUPS = {
    "Studying": "start list show next check hint solution reset progress quiz serve",
    "Teaching": "demo new convert verify release grade review mark regrade similarity export "
    "term log",
    "Putting things right": "roster join separate attempts forget rename",
    "Moving a course, and other tools": "backup restore nbgrader gradescope",
}
COMMANDS = " ".join(GROUPS.values()).split()
COULD_NOT_RUN = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"grader.cli.{cmd_name}_command").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in GROUPS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names.split()))
            with formatter.section(title):
                formatter.write_dl([(c.name or "", c.get_short_help_str(120)) for c in commands])

    def invoke(self, ctx: click.Context) -> Any:
        # A fifth of a cold check went on idle BLAS threads and on collecting imported modules.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except StatgradeError as error:
            message = str(error)
        except BrokenPipeError:
            raise
        except OSError as error:
            message = f"{error.strerror or error}{f': {error.filename}' if error.filename else '.'}"
        click.echo(f"Error: {message}", err=True)
        raise SystemExit(COULD_NOT_RUN)


@click.group(
    cls=Commands,
    epilog="Example: statgrade start",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="statgrade")
@click.option("--debug", is_flag=True, help="Show the traceback of any fault in the grader.")
def main(debug: bool) -> None:
    """Grade and practise statistical learning."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console lacks most of Unicode
    logging.basicConfig(format="%(message)s")
    logging.getLogger("statgrade").setLevel(logging.DEBUG if debug else logging.WARNING)
    warnings.simplefilter("ignore", RuntimeWarning)  # from wrong solutions, run for diagnosis
