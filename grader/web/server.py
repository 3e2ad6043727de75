"""Listening on a port, and opening a browser."""

import contextlib
import logging
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waitress.server import create_server

from grader.errors import StatgradeError

LOOPBACK = "127.0.0.1"
THREADS = 16  # checks wait for each other, and a save must not wait for them
CONNECTIONS = 700  # within the usual limit of 1,024 open files
IDLE_SECONDS = 30


@dataclass(frozen=True)
class Served:
    """`run` serves until Ctrl+C. `notes` and `warnings` are for whoever started it."""

    link: str
    run: Callable[[], None]
    notes: list[str]
    warnings: list[str]


@contextlib.contextmanager
def listening(app: Any, host: str, port: int, max_megabytes: int, **more: Any) -> Iterator[Any]:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a line for each busy moment
    try:
        server: Any = create_server(
            app,
            host=host,
            port=port,
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            asyncore_use_poll=True,
            # Up to here, the app itself explains the limit.
            max_request_body_size=2 * max_megabytes * 2**20,
            **more,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "there is no such address"
        advice = "Give another with --port or --host."
        raise StatgradeError(f"Port {port} of {host} cannot be used: {cause}. {advice}") from None
    with contextlib.closing(server):
        yield server


@contextlib.contextmanager
def open_privately(link: str, is_wanted: bool) -> Iterator[None]:
    """By way of a private file, since other users can read a browser's command line."""
    with tempfile.TemporaryDirectory(prefix="statgrade-") as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={link}">', "utf-8")
        if is_wanted:
            threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
