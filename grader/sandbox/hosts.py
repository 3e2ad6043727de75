"""Two ways to get a fresh process: from the fork server, or by starting Python ahead of time."""

import contextlib
import importlib.util
import json
import os
import site
import socket
import subprocess
import sys
import sysconfig
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.errors import StatgradeError
from grader.sandbox import limits

BOOTSTRAP = (
    "import json, sys; settings = json.loads(sys.argv.pop()); sys.path[:] = settings['path']; "
    "from grader.sandbox.server import main; main(settings)"
)
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LC_ALL": "C.UTF-8",
    "MPLBACKEND": "agg",  # which needs no screen, and can measure text, as `plot_tree` does
    "JOBLIB_MULTIPROCESSING": "0",  # so that n_jobs=-1 starts no process
    "MALLOC_ARENA_MAX": "1",  # or each thread would take 64 MB of the memory limit
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # or pyarrow, under pandas, would reserve all of it
    "JE_ARROW_MALLOC_CONF": "background_thread:false",  # the fork server must have no thread
    "LOKY_MAX_CPU_COUNT": "1",
    "OMP_NUM_THREADS": "1",
    "OMP_THREAD_LIMIT": "1",  # which holds even against the n_jobs of xgboost and lightgbm
    "POLARS_MAX_THREADS": "1",
    "NUMBA_NUM_THREADS": "2",  # as on Colab: asking numba for more than this is an error
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
# What Python and its libraries may need in order to start at all.
INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class SandboxError(StatgradeError):
    """The sandbox itself failed. This is never the student's fault."""


class ForkServer:
    def __init__(self, root: str, settings: dict[str, Any]) -> None:
        self._root, self._lock = root, threading.Lock()
        self.loaded: frozenset[str] = frozenset()
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        with theirs:
            self._process = _start_python(
                settings | {"control": theirs.fileno(), "scratch": root},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl+C is for the grader, and no terminal is in reach
            )

    def wait_until_ready(self) -> tuple[str, str]:
        """The confinement on offer, and the obstacle if there is none."""
        name, obstacle = self._ask(lambda: None)
        return name, obstacle

    def load(self, modules: set[str]) -> None:
        """With no modules, this checks that the server is still there."""
        self._ask(lambda: self._control.send(json.dumps(sorted(modules)).encode()))
        self.loaded |= modules

    def start(self, errors: int) -> tuple[int, socket.socket, str]:
        """Start a process whose stderr is `errors`. Returns its id, channel and scratch folder."""
        scratch = tempfile.mkdtemp(dir=self._root)
        ours, theirs = socket.socketpair()
        with theirs:
            request, descriptors = [json.dumps(scratch).encode()], [theirs.fileno(), errors]
            pid = self._ask(lambda: socket.send_fds(self._control, request, descriptors))
        return pid, ours, scratch

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._control.close()
        self._log.close()

    def _ask(self, send: Callable[[], object]) -> Any:
        with self._lock:
            with contextlib.suppress(OSError):
                send()
                if reply := self._control.recv(2**16):
                    return json.loads(reply)
            self._process.wait()
            log = b"" if self._log.closed else os.pread(self._log.fileno(), 2**16, 0)
            reason = log.decode(errors="replace").strip().rpartition("\n")[2]
            raise SandboxError(f"The fork server stopped. {reason}".strip())


class SpareProcesses:
    """Keeps one interpreter started ahead of time. It speaks the same protocol, unconfined."""

    loaded: frozenset[str] = frozenset()

    def __init__(self, root: str, settings: dict[str, Any]) -> None:
        self._root, self._settings, self._lock = root, settings, threading.Lock()
        self._spare = self._spawn()

    def wait_until_ready(self) -> tuple[str, str]:
        return "none", "it needs Linux, with fork"

    def load(self, modules: set[str]) -> None:
        """Each process imports what it needs."""

    def start(self, errors: int) -> tuple[int, socket.socket, str]:
        """Hand over the spare. Nothing is refused to it, so its errors are not kept."""
        with self._lock:
            (process, scratch), self._spare = self._spare, self._spawn()
        # Windows cannot wait on a pipe with a time limit, so threads bridge the pipes to a socket.
        ours, bridge = socket.socketpair()
        for pump in (_pump_requests, _pump_replies):
            threading.Thread(target=pump, args=(process, bridge), daemon=True).start()
        return process.pid, ours, scratch

    def is_alive(self) -> bool:
        return True

    def close(self) -> None:
        self._spare[0].kill()
        self._spare[0].communicate()

    def _spawn(self) -> tuple[subprocess.Popen[bytes], str]:
        scratch = tempfile.mkdtemp(dir=self._root)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return _start_python(self._settings | {"scratch": scratch}, **pipes), scratch


def library_path() -> list[str]:
    """The standard library and installed packages, but no checkout or working folder."""
    numpy = importlib.util.find_spec("numpy")
    homes = {Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")}
    homes |= {*map(Path, site.getsitepackages()), Path(str(numpy and numpy.origin)).parents[1]}
    names = ("site-packages", "dist-packages", "lib-dynload", "DLLs")
    return [entry for entry in sys.path if Path(entry) in homes or Path(entry).name in names]


def _start_python(settings: dict[str, Any], **options: Any) -> subprocess.Popen[bytes]:
    libraries = library_path()
    settings = settings | {
        "libraries": libraries,
        "path": [*libraries, str(Path(__file__).parents[2])],
    }
    environment = {name: os.environ[name] for name in INHERITED if name in os.environ}
    environment["STATGRADE_MEMORY_MB"] = str(limits.MEMORY_BYTES // limits.MB)
    environment |= ENVIRONMENT | dict.fromkeys(("HOME", "USERPROFILE"), settings["scratch"])
    command = [sys.executable, "-P", "-c", BOOTSTRAP, json.dumps(settings)]
    return subprocess.Popen(command, env=environment, cwd=settings["scratch"], **options)


def _pump_requests(process: subprocess.Popen[bytes], bridge: socket.socket) -> None:
    assert process.stdin
    with contextlib.suppress(OSError), process.stdin:
        while data := bridge.recv(2**16):
            process.stdin.write(data)
            process.stdin.flush()


def _pump_replies(process: subprocess.Popen[bytes], bridge: socket.socket) -> None:
    assert process.stdout
    with contextlib.suppress(OSError), process.stdout, bridge:
        while data := os.read(process.stdout.fileno(), 2**16):
            bridge.sendall(data)
        bridge.shutdown(socket.SHUT_RDWR)
    process.wait()
