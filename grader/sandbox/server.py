"""The fork server: a process with the libraries loaded, which forks once for each run.

It never holds a secret, an expected value or a submission. Those go straight to the child.
"""

import faulthandler
import gc
import importlib
import itertools
import json
import os
import signal
import socket
import sys
import warnings
from typing import Any, NoReturn

from grader.sandbox.inside.imports import note_loaded_modules
from grader.sandbox.inside.libraries import load_in_fork_server
from grader.sandbox.inside.worker import Worker
from grader.sandbox.rehearsal import rehearse
from grader.sandbox.scratch import remove_folder

# Only for `verify`, which runs no student's code.
SOLUTIONS_NEED = (
    "reference",
    "grader.compare",
    *(f"grader.authoring.{name}" for name in ("data", "drawing", "imports")),
)
REHEARSE_AT = 20  # requests, so that a single check does not wait for it


def main(settings: dict[str, Any]) -> None:
    for module in SOLUTIONS_NEED if settings["shared"] else ():
        importlib.import_module(module)
    # From here on, only libraries can be found.
    sys.path[:] = settings["libraries"]
    warnings.simplefilter("ignore")
    if "control" in settings:
        _serve_forks(settings)
    else:
        _serve_once(settings)


def _serve_once(settings: dict[str, Any]) -> None:
    """Where there is no fork, this process is itself the run, and is not confined."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    note_loaded_modules()
    Worker(settings["scratch"], lambda scratch: None, settings["shared"]).serve(requests, replies)


def _serve_forks(settings: dict[str, Any]) -> None:
    from grader.sandbox.confinement import Confinement

    control = socket.socket(fileno=settings["control"])
    confinement = Confinement(settings["private"], settings["shared"], settings["scratch"])
    if not settings["confine"]:
        confinement.name = "none"
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps the children
    _settle()
    control.send(json.dumps([confinement.name, confinement.obstacle]).encode())
    for count in itertools.count():
        message, descriptors, _, _ = socket.recv_fds(control, 2**16, 2)
        if not message:  # the grader was killed, and the children die with this process
            remove_folder(settings["scratch"])
            os._exit(0)
        request, pid = json.loads(message), 0
        if count == REHEARSE_AT:
            rehearse()
            _settle()
        if descriptors:
            pid = os.fork()
            if pid == 0:
                control.close()
                _child(Worker(request, confinement.apply, settings["shared"]), *descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
        else:
            load_in_fork_server(request)
            _settle()
        control.send(json.dumps(pid).encode())


def _settle() -> None:
    note_loaded_modules()
    gc.freeze()  # or the child's collector would copy every page


def _child(worker: Worker, channel: int, errors: int) -> NoReturn:
    try:
        os.dup2(errors, 2)  # in place of the server's log
        os.close(errors)
        faulthandler.enable(2)  # so that a crash shows which library was running
        worker.serve(open(channel, "rb"), open(channel, "wb", closefd=False))  # noqa: SIM115
    finally:
        os._exit(0)
