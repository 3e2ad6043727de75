from pathlib import Path

import click

from grader.cli import class_options as shared
from grader.practice.folder import DEFAULT, Folder
from grader.practice.template import start


@click.command("serve", epilog="Example: statgrade serve stats101 --roster gradebook.csv")
@click.argument("course", type=shared.PATH, required=False, metavar="[COURSE_DIR]")
@click.option(
    "--port", default=8347, show_default=True, type=click.IntRange(0, 65535), help="0 takes any."
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option("--roster", type=shared.PATH, help="For a course: who is in the class.")
@click.option("--url", default="", help="For a course: its address behind a proxy, for TLS.")
@click.option("--host", help="For a course: the address to listen on.  [default: 127.0.0.1]")
def command(
    course: Path | None,
    port: int,
    no_browser: bool,
    roster: Path | None,
    url: str,
    host: str | None,
) -> None:
    """Practise in a browser; or serve a course, for handing in and marking."""
    from grader.web.server import LOOPBACK, open_privately

    if course:
        from grader.web.course import site as course_site

        serving = course_site.serving(course, host or LOOPBACK, port, url, roster)
    elif roster or url or host:
        raise click.UsageError("--roster, --url and --host need COURSE_DIR.")
    else:
        from grader.web.practice import site as practice_site

        if not Folder.here(needed=False).is_ours:
            start(DEFAULT)
        serving = practice_site.serving(Folder.here(), port)
    with serving as served, open_privately(served.link, not no_browser):
        shared.warn(served.warnings)
        click.echo("\n".join([*served.notes, served.link]))
        served.run()
