"""What a run may use up, and how it ends."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from sandbox.acts import call, confined, start, unconfined
from support import code, grade, make_course

from grader.sandbox import limits, wire
from grader.sandbox.launcher import Sandbox
from grader.sandbox.protocol import Call
from grader.sandbox.watchdog import Stopped

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


def wait_until_gone(pid):
    for _ in range(400):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.025)
    return False


def test_does_not_outlive_its_run(sandbox):
    act = "threading.Thread(target=time.sleep, args=(600,)).start(); return os.getcwd()"
    with start(sandbox, act) as process:
        folder = Path(call(process))
        assert psutil.Process(process.pid).num_threads() == 2
        assert folder.exists()
    assert wait_until_gone(process.pid)
    assert not folder.exists()


def test_does_not_outlive_a_grader_that_is_killed(tmp_path):
    student = code("def fit_ols(X, y):\n    open('started', 'w')\n    while True: pass")
    paths = make_course(tmp_path, {"a.py": student}, 'exercises = ["fit_ols"]\ntime_limit = 60')
    command = [sys.executable, "-m", "grader", "grade", *paths]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as grading:
        while not list(tmp_path.glob("statgrade-*/*/started")):
            assert grading.poll() is None
            time.sleep(0.05)
        descendants = psutil.Process(grading.pid).children(recursive=True)
        grading.send_signal(signal.SIGKILL)
    assert len(descendants) == 3  # the pool's worker, its fork server and the run
    assert all(wait_until_gone(process.pid) for process in descendants)
    assert not list(tmp_path.glob("statgrade-*"))


def test_cannot_exhaust_memory_or_lift_the_limit(sandbox, tmp_path):
    act = f"import mmap; return len(mmap.mmap(-1, {limits.MEMORY_BYTES + 2**28}))"
    assert confined(sandbox, act) == "OSError"
    assert int(unconfined(act, tmp_path)) > limits.MEMORY_BYTES
    lift = "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))"
    assert confined(sandbox, lift) == "ValueError"
    unconfined(lift, tmp_path)


def test_cannot_write_one_huge_file(sandbox, tmp_path):
    act = f"pathlib.Path('big').write_bytes(bytes({limits.FILE_BYTES + 1}))"
    assert confined(sandbox, act) == "OSError"
    unconfined(act, tmp_path)


@pytest.mark.parametrize(
    "act",
    [
        "for i in range(12): pathlib.Path(str(i)).write_bytes(bytes(2**23))",
        "for i in range(2500): pathlib.Path(str(i)).touch()",
        "for i in range(100): threading.Thread(target=time.sleep, args=(1,)).start()",
    ],
)
def test_cannot_exhaust_disk_or_threads(sandbox, tmp_path, act):
    with pytest.raises(Stopped, match="limit") as stop:
        confined(sandbox, f"{act}\ntime.sleep(5)")
    assert stop.value.reason == "memory"
    unconfined(act, tmp_path)


def test_deeply_nested_folders_are_removed(sandbox):
    act = "top = os.getcwd()\nfor _ in range(1100): os.mkdir('d'); os.chdir('d')\nreturn top"
    assert not Path(confined(sandbox, act)).exists()


def test_output_is_bounded(sandbox, tmp_path):
    act = "print('x' * 10**7); os.write(1, b'y' * 1000); return 1"
    with start(sandbox, act) as process:
        reply, _ = process.ask(Call("act", []), 10, wire.encode([]))
    assert reply.printed == "x" * 2000
    assert len(unconfined(act, tmp_path)) > 10**7


@pytest.mark.parametrize(
    "act",
    [
        "while True: pass",
        "time.sleep(600)",
        "os.kill(os.getpid(), 19)",
        "import signal; signal.pthread_sigmask(0, signal.valid_signals())\nwhile True: pass",
        "sum(range(10**12))",
    ],
)
def test_every_way_of_hanging_is_a_timeout(sandbox, act):
    with pytest.raises(Stopped, match=r"0\.2 s") as stop:
        confined(sandbox, act, seconds=0.2)
    assert stop.value.reason == "timeout"


def test_waiting_for_a_core_is_not_charged(sandbox):
    """On one core with five rivals, 0.3 s of computing takes well over the limit of 0.6 s."""
    act = "start = time.process_time()\nwhile time.process_time() - start < 0.3: pass\nreturn 1"
    core = {min(os.sched_getaffinity(0))}
    rivals = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(5)]
    try:
        with start(sandbox, act) as process:
            for pid in [process.pid, *(rival.pid for rival in rivals)]:
                os.sched_setaffinity(pid, core)
            assert call(process, seconds=0.6) == 1
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


def test_cannot_affect_another_student(sandbox, tmp_path):
    spoil = "import numpy; numpy.pi = 3; open('note', 'w').write('hi'); return os.getcwd()"
    with start(sandbox, spoil) as first:
        folder = call(first)
        assert confined(sandbox, "import numpy; return [numpy.pi > 3, os.listdir()]") == [
            True,
            ["a.py"],
        ]
        for act in (f"open('{folder}/note').read()", f"open('{folder}/x', 'w')"):
            assert confined(sandbox, act) == "PermissionError"
            unconfined(act, tmp_path)
        assert confined(sandbox, "return os.listdir('..')") == "PermissionError"


@pytest.mark.parametrize(
    "data",
    [
        "b'garbage' * 99",
        "b'\\xff' * 8",
        "bytes([0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1]) + b'{}!'",
        "bytes(12)",
    ],
)
def test_writing_to_the_wire_earns_nothing_and_is_no_grader_error(sandbox, data):
    answer = f"""
        import contextlib, os
        def fit_ols(X, y):
            for descriptor in range(3, 64):
                with contextlib.suppress(OSError):
                    os.write(descriptor, {data})
    """
    result = grade(sandbox, code(answer, "cv_masks"), "fit_ols", "kfold_mse", seconds=0.3)
    assert result["fit_ols"].score == 0
    assert result["kfold_mse"].status == "passed"


def test_a_dead_fork_server_is_restarted_and_costs_no_marks():
    with Sandbox() as sandbox:
        with start(sandbox, "return os.getppid()") as process:
            server = call(process)
        os.kill(server, signal.SIGKILL)
        assert grade(sandbox, code("ols_lstsq"), "fit_ols").passed
