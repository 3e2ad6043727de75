"""Each promise, with a control: the same act succeeds in a plain Python process."""

import os
import socket
import subprocess
import sys

import pytest
from sandbox.acts import confined, unconfined
from support import code, make_course

import exercises.basics
import grader
import reference
from grader.sandbox.launcher import Sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


@pytest.fixture
def bystander():
    """A process of the test's own, standing in for the grader."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_this_machine_confines(sandbox):
    assert sandbox.confinement == "landlock+seccomp"


@pytest.mark.parametrize("package", [reference, exercises.basics, grader])
def test_cannot_read_our_own_packages(sandbox, tmp_path, package):
    act = f"return len(open({package.__file__!r}, 'rb').read())"
    assert confined(sandbox, act) == "PermissionError"
    assert int(unconfined(act, tmp_path)) > 0


def test_cannot_read_the_secret_or_other_work_during_grading(tmp_path):
    assignment, submissions = make_course(tmp_path, {"other.py": code("ols_lstsq")})
    first = grader.grade(assignment, submissions)
    [cases] = (tmp_path / ".statgrade/cases").iterdir()
    targets = [tmp_path / ".statgrade/secret", cases, submissions / "other.py"]
    targets += [first.out / "grades.csv", assignment]
    for number, target in enumerate(targets):
        act = f"open({str(target)!r}, 'rb').read()"
        unconfined(act, tmp_path)
        answer = code("ols_lstsq").replace("    design =", f"    {act}\n    design =")
        (submissions / f"reader{number}.py").write_text(answer)
    results = grader.grade(assignment, submissions).results
    assert results.pop("other").passed
    for result in results.values():
        assert "PermissionError" in result["fit_ols"].diagnosis.message


@pytest.mark.parametrize(
    "act",
    [
        "return open(F).read()",
        "return os.listdir(D)",
        "open(F, 'w').write('changed')",
        "open(F, 'a').write('more')",
        "os.truncate(F, 0)",
        "os.open(F, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(F)",
        "os.rename(F, 'mine')",
        "os.link(F, 'mine')",
        "os.symlink(F, 'mine')",
        "os.chmod(F, 0o777)",
        "os.utime(F, (0, 0))",
        "os.chown(F, os.getuid(), os.getgid())",
        "open(D + '/new', 'w')",
        "os.mkdir(D + '/new')",
        "os.mkfifo('pipe')",
    ],
)
def test_cannot_read_or_change_the_users_files(sandbox, tmp_path, act):
    file = tmp_path / "home" / "notes.txt"
    file.parent.mkdir()
    file.write_text("private")
    before = file.stat()
    act = f"F, D = {str(file)!r}, {str(file.parent)!r}\n{act}"
    assert confined(sandbox, act) == "PermissionError"
    assert file.stat().st_ctime_ns == before.st_ctime_ns
    assert list(file.parent.iterdir()) == [file]
    unconfined(act, tmp_path)


def test_cannot_change_a_file_that_it_may_read(tmp_path):
    library = tmp_path / "library"
    library.mkdir()
    file = library / "module.py"
    file.write_text("x = 1")
    name = repr(str(file))
    with Sandbox(shared=[library]) as sandbox:
        assert confined(sandbox, f"return open({name}).read()") == "x = 1"
        for act in (
            f"open({name}, 'r+')",
            f"os.open({name}, os.O_RDONLY | os.O_TRUNC)",
            f"os.fchmod(os.open({name}, os.O_RDONLY), 0o600)",
            f"fcntl.flock(os.open({name}, os.O_RDONLY), fcntl.LOCK_EX)",
        ):
            assert confined(sandbox, act) == "PermissionError"
            assert file.read_text() == "x = 1"
            unconfined(act, tmp_path)
            file.write_text("x = 1")


def test_can_use_its_scratch_folder_and_threads(sandbox):
    act = """
        import tempfile
        from concurrent.futures import ThreadPoolExecutor
        os.makedirs("a/b")
        pathlib.Path("a/b/c").write_text("kept")
        with tempfile.TemporaryFile() as file, ThreadPoolExecutor(8) as pool:
            return [open("a/b/c").read(), sum(pool.map(abs, [-1, -2]))]
    """
    assert confined(sandbox, act) == ["kept", 3]


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_cannot_use_the_network(sandbox, tmp_path, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    style = socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM
    with socket.socket(family, style) as listener:
        listener.bind(f"\0statgrade-test-{os.getpid()}" if kind == "unix" else ("127.0.0.1", 0))
        if kind != "udp":
            listener.listen()
        listener.setblocking(False)

        def received():
            return (listener if kind == "udp" else listener.accept()[0]).recv(9)

        address = listener.getsockname()
        act = f"s = socket.socket({family:d}, {style:d}); s.connect({address!r}); s.send(b'hello')"
        assert confined(sandbox, act) == "PermissionError"
        with pytest.raises(BlockingIOError):
            received()
        unconfined(act, tmp_path)
        assert received() == b"hello"


@pytest.mark.parametrize(
    "act",
    [
        "subprocess.run([sys.executable, '-c', ''], check=True)",
        "os.fork() or os._exit(0)",
        "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
        "os.execv(sys.executable, [sys.executable, '-c', ''])",
    ],
)
def test_cannot_start_programs(sandbox, tmp_path, act):
    assert confined(sandbox, act) == "PermissionError"
    unconfined(act, tmp_path)


@pytest.mark.parametrize(
    "act",
    [
        "os.kill(PID, 15)",
        "open(f'/proc/{PID}/environ').read()",
        "open(f'/proc/{PID}/cmdline').read()",
        "os.listdir(f'/proc/{PID}/fd')",
        "resource.prlimit(PID, resource.RLIMIT_NOFILE, (5, 5))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
        "os.pidfd_open(PID)",
    ],
)
def test_cannot_signal_or_inspect_another_process(sandbox, tmp_path, bystander, act):
    act = f"PID = {bystander.pid}\n{act}"
    assert confined(sandbox, act) == "PermissionError"
    assert bystander.poll() is None
    unconfined(act, tmp_path)


def test_does_not_inherit_the_graders_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("LMS_TOKEN", "abc")
    act = "return os.environ.get('LMS_TOKEN')"
    with Sandbox() as sandbox:
        assert confined(sandbox, act) is None
    assert unconfined(act, tmp_path) == "abc"
