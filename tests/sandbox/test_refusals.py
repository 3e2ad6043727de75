"""A call that is refused to a library is not the student's fault. One that they ask for is."""

import socket
import sys
from importlib.util import find_spec

import pytest
from sandbox.acts import start

from grader.sandbox import wire
from grader.sandbox.launcher import Sandbox
from grader.sandbox.protocol import Call, Failure
from grader.sandbox.watchdog import Stopped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

LIBRARY = """
import os, subprocess, sys, threading

def compile_model():
    subprocess.run([sys.executable, "-c", ""])

def settings():
    return open(SETTINGS).read()

def wrapped():
    try:
        settings()
    except OSError as error:
        raise RuntimeError("could not start") from error

def abort():
    try:
        os.nice(1)
    except OSError as error:
        os.write(2, f"terminate called: {error.strerror}".encode())
        os.abort()

def abort_in_thread():
    threading.Thread(target=abort).start()
    threading.Event().wait()

def crash():
    os.abort()

def load(path):
    return open(path).read()

def apply(function):
    return function()
"""
CALL = "The library `fancy` needed to start a program or make a system call"
FILE = "The library `fancy` needed a file outside its own folder"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for name in ("secret", "fancyrc"):
        (home / name).write_text("private")
    return home


@pytest.fixture(scope="module")
def failure_of(home):
    """Run an act in a sandbox where the library `fancy` is installed."""
    folder = home / "site-packages"
    folder.mkdir()
    (folder / "fancy.py").write_text(f"SETTINGS = {str(home / 'fancyrc')!r}\n{LIBRARY}")

    def run(act):
        with start(sandbox, f"import fancy\n{act}", {"pandas"}) as process:
            try:
                return process.ask(Call("act", []), 20, wire.encode([]))[0].failure
            except Stopped as stop:
                return stop.failure

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        with Sandbox() as sandbox:
            yield run


@pytest.mark.parametrize(
    ("function", "need"),
    [
        ("compile_model", CALL),
        ("settings", FILE),
        ("wrapped", FILE),
        ("abort", CALL),
        ("abort_in_thread", CALL),
    ],
)
def test_a_librarys_own_need_is_refused(failure_of, function, need):
    message = f"{need}, which the sandbox does not allow."
    assert failure_of(f"fancy.{function}()") == Failure("Refused", message, name="fancy")


@pytest.mark.parametrize(
    ("act", "kind"),
    [
        ("open(SECRET)", "PermissionError"),
        ("socket.socket()", "PermissionError"),
        ("subprocess.run([sys.executable, '-c', ''])", "PermissionError"),
        ("import psutil; psutil.Popen([sys.executable, '-c', ''])", "PermissionError"),
        ("fancy.load(SECRET)", "PermissionError"),
        ("import pandas; pandas.read_csv(pathlib.Path(SECRET))", "PermissionError"),
        ("fancy.apply(lambda: socket.socket())", "PermissionError"),
        ("try: open(SECRET)\nexcept OSError: fancy.load('absent')", "FileNotFoundError"),
        ("try: fancy.settings()\nexcept OSError: 1 / 0", "ZeroDivisionError"),
        ("raise PermissionError(1, os.strerror(1))", "PermissionError"),
        ("import pandas; pandas.to_numeric('Permission denied')", "ValueError"),
        ("class Refused(Exception): pass\nraise Refused('by fancy')", "Exception"),
        ("os.write(2, b'Operation not permitted'); os.abort()", "crashed"),
        ("fancy.crash()", "crashed"),
    ],
)
def test_the_students_own_act_is_their_error(failure_of, home, act, kind):
    assert failure_of(f"SECRET = {str(home)!r} + '/sec' + 'ret'\n{act}").kind == kind


def test_a_path_that_polars_opens_later_is_still_the_students(failure_of, home):
    if not find_spec("polars"):
        pytest.skip("polars is not installed")
    act = f"import polars; polars.scan_csv({str(home / 'secret')!r}).collect()"
    assert failure_of(act).kind == "PermissionError"


def test_a_download_is_the_students_error(failure_of):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        assert failure_of(f"import pandas; pandas.read_csv({url!r})").kind == "URLError"


def test_a_refusal_cannot_carry_other_words_out(failure_of):
    act = "exec(compile('os.nice(1)', '/site-packages/hidden_3_14/a.py', 'exec'))"
    assert failure_of(act).kind == "Exception"
