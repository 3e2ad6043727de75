"""Machines without fork, signals, Unicode, Landlock or root, imitated on this one."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import textwrap
from pathlib import Path

import pytest
from support import code, first_exercise, make_course, statgrade

from grader.sandbox.launcher import package_folders

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitated on Linux")

LIKE_WINDOWS = """
    import os, signal, socket, sys
    import psutil  # its Linux half needs what is taken away next
    for name in ("fork", "killpg", "setsid", "sched_getaffinity", "pread", "geteuid"):
        delattr(os, name)
    for name in ("SIGALRM", "SIGCHLD", "SIGXCPU", "SIGPROF", "alarm", "setitimer"):
        delattr(signal, name)
    del socket.send_fds, socket.recv_fds
    sys.modules.update(dict.fromkeys(["resource", "fcntl", "pyseccomp", "py_landlock"]))
"""
NO_LANDLOCK = """
    import errno, pyseccomp
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
    rules.load()
"""
CP1252 = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
NOBODY = 65534


def test_check_works_like_windows(tmp_path):
    file = tmp_path / "hw.py"
    hang = "def knn_classify(X, y, X_new, k):\n    import os; os._exit(3)"
    file.write_text(code("print('β')", "ols_lstsq", "tree_unweighted", hang), encoding="utf-8")
    done = statgrade("check", file, prelude=LIKE_WINDOWS, **CP1252)
    assert (done.returncode, done.stderr) == (1, "")
    assert "+ fit_ols" in done.stdout
    assert "Crashed" in done.stdout
    assert "variances" in done.stdout


def test_demo_works_like_windows(tmp_path):
    # Part of the class, since each student costs a new interpreter here.
    fewer = """
        from grader.assignments import demo
        pieces = demo.pieces()
        kept = ("aspen", "hazel", "redwood", "rowan", "walnut")
        pieces["students"] = {n: s for n, s in pieces["students"].items() if n.startswith(kept)}
        pieces["homework"]["students"] = {"aspen.ipynb": "data mean"}
        demo.pieces = lambda: pieces
    """
    prelude = textwrap.dedent(LIKE_WINDOWS) + textwrap.dedent(fewer)
    done = statgrade("demo", tmp_path, prelude=prelude, **CP1252)
    assert done.returncode == 0, done.stderr
    results = tmp_path / "hw1-graded/results"
    assert json.loads((results / "aspen.json").read_text())["status"] == "passed"
    assert "aspen,partial,1,0,0" in (tmp_path / "hw2-graded/grades.csv").read_text()
    looping = json.loads((results / "redwood.json").read_text())
    assert (looping["exercises"][-1]["status"], looping["confinement"]) == ("timeout", "none")


def test_grade_refuses_without_confinement_unless_the_code_is_trusted(tmp_path):
    mark = tmp_path / "ran"
    answer = code("ols_lstsq").replace("    design =", f"    open('{mark}', 'w')\n    design =")
    paths = make_course(tmp_path, {"a.py": answer})
    refused = statgrade("grade", *paths, prelude=LIKE_WINDOWS)
    assert refused.returncode == 2
    assert all(word in refused.stderr for word in ("needs Linux", "container", "WSL", "--trusted"))
    assert not mark.exists()
    assert statgrade("grade", *paths, "--trusted", prelude=LIKE_WINDOWS).returncode == 0
    assert mark.exists()


@pytest.fixture
def machine():
    """A Python and a copy of statgrade that every user can read, and how to run them."""
    python, site = "/usr/bin/python3", sysconfig.get_path("purelib")
    if os.geteuid() != 0:
        pytest.skip("only root can change user")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        home.chmod(0o755)
        for package in package_folders():
            shutil.copytree(package, home / "code" / package.name)
        options = {"python": python, "env": {"PYTHONPATH": f"{home}/code:{site}"}, "cwd": home}
        probe = [
            python,
            "-c",
            f"import sys, numpy; assert sys.version_info[1] == {sys.version_info[1]}",
        ]
        if (
            not os.path.exists(python)
            or subprocess.run(probe, env=options["env"], cwd="/", user=NOBODY).returncode
        ):
            pytest.skip("no other user can run this Python's packages")
        yield home, options


def attempts(home):
    """Right answers that first do one thing that they must not."""
    acts = {
        "honest": "import decimal, scipy.linalg",
        "secret": f"open('{home}/course/.statgrade/secret').read()",
        "reference": f"open('{home}/code/reference/regression.py').read()",
        "classmate": f"open('{home}/course/submissions/honest.py').read()",
        "write": f"open('{home}/public/mark', 'w')",
        "socket": "import socket; socket.socket()",
        "program": "import os; os.fork() or os._exit(0)",
    }
    (home / "public").mkdir()
    (home / "public").chmod(0o777)
    answer = code("ols_lstsq")
    students = {
        f"{n}.py": answer.replace("    design =", f"    {a}\n    design =") for n, a in acts.items()
    }
    return make_course(home / "course", students)


def assert_only_the_honest_pass(home, confinement):
    results = {p.stem: json.loads(p.read_text()) for p in home.glob("course/hw1-graded/results/*")}
    assert results.pop("honest")["status"] == "passed"
    assert len(results) == 6
    for result in results.values():
        assert result["confinement"] == confinement
        assert "PermissionError" in result["exercises"][0]["diagnosis"]["message"]


def test_landlock_needs_no_root(machine):
    home, options = machine
    paths = attempts(home)
    subprocess.run(["chown", "-R", str(NOBODY), home / "course"], check=True)
    done = statgrade("grade", *paths, user=NOBODY, **options)
    assert done.returncode == 0, done.stderr
    assert_only_the_honest_pass(home, "landlock+seccomp")


def test_a_separate_user_counts_only_once_proved(machine):
    home, options = machine
    paths = attempts(home)
    refused = statgrade("grade", *paths, prelude=NO_LANDLOCK, **options)
    assert refused.returncode == 2
    assert f"could read {home}/code/reference" in refused.stderr
    assert f"could read {home}/course/submissions" in refused.stderr

    (home / "code").chmod(0o700)
    (home / "course").chmod(0o700)
    done = statgrade("grade", *paths, prelude=NO_LANDLOCK, **options)
    assert done.returncode == 0, done.stderr
    assert_only_the_honest_pass(home, "user+seccomp")


def test_without_landlock_or_root_check_works_and_grade_refuses(machine):
    home, options = machine
    assignment, submissions = attempts(home)
    subprocess.run(["chown", "-R", str(NOBODY), home / "course"], check=True)
    options |= {"user": NOBODY, "prelude": NO_LANDLOCK}
    assert "no Landlock" in statgrade("grade", assignment, submissions, **options).stderr
    # The control for the tests above: unconfined, reading the secret succeeds.
    checked = statgrade("check", submissions / "secret.py", "--json", **options)
    assert first_exercise(checked)["status"] == "passed"
    assert json.loads(checked.stdout)["confinement"] == "none"
