"""Running whole commands, and what they cost."""

import compileall
import os
import subprocess
import sysconfig
import tempfile
import time
from dataclasses import dataclass

import psutil

from grader.sandbox.launcher import package_folders

PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


@dataclass
class Cost:
    """`cpu` is the whole machine's, which must be idle. `megabytes` is of the largest process."""

    seconds: float
    cpu: float
    megabytes: float


def compile_bytecode():
    for folder in [sysconfig.get_path("purelib"), *package_folders()]:
        compileall.compile_dir(folder, quiet=2, workers=0)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def cost(folder, *commands):
    started, busy, peak = time.perf_counter(), _busy(), 0
    for command in commands:
        with tempfile.TemporaryFile() as said:
            options = {"env": os.environ | {"PATH": PATH}, "stdout": said, "stderr": said}
            with subprocess.Popen(command.split(), cwd=folder, **options) as process:
                _, status, usage = os.wait4(process.pid, 0)
            said.seek(0)
            assert not status, said.read().decode()
        peak = max(peak, usage.ru_maxrss / 1024)
    return Cost(time.perf_counter() - started, _busy() - busy, peak)


def timed(folder, *commands):
    return cost(folder, *commands).seconds


def _busy():
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.softirq
