"""Doing one act in the sandbox, and the same in a plain Python process."""

import os
import subprocess
import sys
import textwrap

from grader.sandbox import wire
from grader.sandbox.protocol import Call, Open, Prepare, Run
from grader.submission.documents import Cell, Document

PRELUDE = "import ctypes, fcntl, os, pathlib, resource, socket, subprocess, sys, threading, time"


def function(body):
    return f"def act():\n{textwrap.indent(f'{PRELUDE}{os.linesep}{textwrap.dedent(body)}', ' ')}"


def start(sandbox, body, libraries=()):
    request = Open([Document("a.py", [Cell(0, function(body))])], {})
    process = sandbox.open(request, set(libraries))
    process.ask(Prepare("a.py", ["act"], [], lean=True), 10)
    assert process.ask(Run(0), 10)[0].failure is None
    return process


def call(process, seconds=10):
    """What the act returned, or the name of what it raised."""
    reply, value = process.ask(Call("act", []), seconds, wire.encode([]))
    return reply.failure.kind if reply.failure else wire.decode(value)


def confined(sandbox, body, seconds=10):
    with start(sandbox, body) as process:
        return call(process, seconds)


def unconfined(body, cwd):
    script = f"{function(body)}\nprint(act())"
    done = subprocess.run([sys.executable, "-c", script], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
