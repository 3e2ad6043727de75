"""The grader's handle on the sandbox: start it, prove it, and get processes from it."""

import contextlib
import os
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from grader.errors import StatgradeError
from grader.sandbox.hosts import ForkServer, SandboxError, SpareProcesses
from grader.sandbox.process import Process
from grader.sandbox.protocol import OUR_PACKAGES, Open, Prove
from grader.sandbox.scratch import remove_folder
from grader.sandbox.watchdog import Stopped

PROOF_SECONDS = 30


class Sandbox:
    """Starts in the background at once. `confinement` waits for it, and for its proof.

    `private` paths are proved unreadable. `shared` paths are readable: only `verify` uses that, to
    run the catalogue's own solutions.
    """

    def __init__(self, *, private: Sequence[Path] = (), shared: Sequence[Path] = ()) -> None:
        self._root = os.path.realpath(tempfile.mkdtemp(prefix="statgrade-"))
        os.chmod(self._root, 0o711)  # a separate user must reach its own folder, and list none
        self._private = [str(path.resolve()) for path in private]
        self._settings = {
            "private": self._private,
            "shared": [str(path.resolve()) for path in shared],
            "confine": True,
        }
        self._secrets = [*private, *(() if shared else package_folders())]
        self._lock = threading.Lock()
        self._host = self._start_host()
        self._confinement: str | None = None
        self._closed = False
        self.obstacle = ""

    @property
    def confinement(self) -> str:
        """What has been proved to be in force. If it is "none", `obstacle` says why."""
        self._ready_host()
        return str(self._confinement)

    def open(self, request: Open, libraries: set[str]) -> Process:
        """A confined process that holds the submission, with those libraries loaded."""
        host = self._ready_host()
        if not libraries <= host.loaded:
            host.load(libraries)
        return Process(host, request)

    def load_ahead(self, libraries: set[str]) -> None:
        """In the background. A fault is met again by whoever first needs the sandbox."""

        def load() -> None:
            with contextlib.suppress(SandboxError, OSError, ValueError):  # or it was closed
                self._ready_host().load(libraries)

        threading.Thread(target=load, daemon=True).start()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self._host.close()
                remove_folder(self._root)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start_host(self) -> ForkServer | SpareProcesses:
        return (ForkServer if has_fork_server() else SpareProcesses)(self._root, self._settings)

    def _ready_host(self) -> ForkServer | SpareProcesses:
        with self._lock:
            if self._closed:
                raise SandboxError("The sandbox has been closed.")
            if self._confinement is None:
                name, self.obstacle = self._host.wait_until_ready()
                if name != "none" and (breaches := self._breaches()):
                    self.obstacle = f"in a trial with {name}, a process {'; and '.join(breaches)}"
                    self._settings["confine"] = False
                    name = self._restart()
                self._confinement = name
            elif not self._host.is_alive() and self._restart() != self._confinement:
                self._host.close()
                raise SandboxError("The fork server stopped, and came back without confinement.")
            return self._host

    def _restart(self) -> str:
        self._host.close()
        self._host = self._start_host()
        return self._host.wait_until_ready()[0]

    def _breaches(self) -> list[str]:
        with tempfile.TemporaryDirectory(dir=self._root) as folder:
            canary = Path(folder, "canary")
            canary.write_text("private")
            unreadable = [canary, *(file for path in self._secrets for file in _sample(path))]
            proof = Prove([*(str(f.resolve()) for f in unreadable), *self._private], folder)
            try:
                with Process(self._host, Open([], {})) as process:
                    return process.ask(proof, PROOF_SECONDS)[0].breaches
            except (SandboxError, Stopped) as error:
                return [f"could not start ({error})"]


def has_fork_server() -> bool:
    """Tell whether runs are forked here. On macOS, system libraries are not safe after a fork."""
    return sys.platform == "linux" and hasattr(os, "fork")


def require_confinement(sandbox: Sandbox, trusted: bool) -> None:
    if sandbox.confinement == "none" and not trusted:
        raise StatgradeError(
            f"Student code cannot be confined here: {sandbox.obstacle}. Grade on Linux 5.13 or "
            "later, in a container or in WSL (see docs/confinement.md), or pass --trusted to "
            "run code that you trust with all of your own rights."
        )


def package_folders() -> list[Path]:
    """Return statgrade's own folders. A search by name could find a user's `reference.py`."""
    return [Path(__file__).parents[2] / name for name in OUR_PACKAGES]


def _sample(path: Path) -> list[Path]:
    """One file that stands for a path."""
    if path.is_file():
        return [path]
    return next(([Path(folder, names[0])] for folder, _, names in os.walk(path) if names), [])
