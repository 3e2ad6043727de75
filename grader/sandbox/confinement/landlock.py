"""Landlock: the child reads libraries, and reads and writes its own scratch folder."""

import contextlib
import mimetypes
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope
from py_landlock.prctl import set_no_new_privs

from grader.sandbox.protocol import OUR_PACKAGES

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE_FILE = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
# No links, pipes or devices: whatever the child leaves behind is safe to measure and remove.
SCRATCH = READ | WRITE_FILE | AccessFs.MAKE_REG | AccessFs.MAKE_DIR
SCRATCH |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR

SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
SYSTEM_DATA = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    *mimetypes.knownfiles,  # which openpyxl reads as it loads
    "/sys/devices/system/cpu",
    "/usr/share/zoneinfo",
)
# scikit-learn finds its thread pools through the process's own memory map.
PROC_FILES = ("/proc/self/maps", "/proc/self/status", "/proc/cpuinfo", "/proc/meminfo")
SITE_FOLDERS = ("site-packages", "dist-packages")

Rule = tuple[Path, AccessFs]
Grant = tuple[str, AccessFs]  # a rule as the kernel takes it, so that a child has little to do


def available() -> bool:
    try:
        return landlock.get_abi_version() >= 1
    except (landlock.LandlockError, OSError):
        return False


class FileRules:
    """Two layers, of which a path needs both.

    The first lists the libraries one by one, to leave out statgrade's own packages. It takes
    hundreds of rules, so it is built once. The second picks out what is this child's own.
    """

    def __init__(self, private: list[str], shared: list[str], scratch_root: str) -> None:
        abi = landlock.get_abi_version()
        self._handled = get_supported_fs(abi)
        self._kinds = landlock.RulesetAttr(
            self._handled, get_supported_net(abi), get_supported_scope(abi)
        )
        folders = [Path(entry).resolve() for entry in sys.path if os.path.exists(entry)]
        native = [
            Path(folder).resolve() for folder in (*SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib")
        ]
        # In a virtual environment, only packages put files in `share`.
        packaged = [f"{sys.prefix}/share"] if sys.prefix != sys.base_prefix else []
        data = [Path(path).resolve() for path in (*SYSTEM_DATA, *packaged, *shared)]
        hidden = {Path(path).resolve() for path in private}
        hidden |= {folder / name for folder in folders for name in (*OUR_PACKAGES, *SITE_FOLDERS)}
        hidden = {path for path in hidden if path.exists()}

        detailed: list[Rule] = [(path, READ) for path in [*data, *_shared_objects(set(native))]]
        for folder in folders:
            detailed += [(folder, AccessFs.READ_DIR), *((p, READ) for p in _except(folder, hidden))]
        broad: list[Rule] = [(path, READ) for path in {*folders, *native, *data}]
        # Importing a shared package lists the folder that it is in.
        parents: list[Rule] = [(Path(path).parent, AccessFs.READ_DIR) for path in shared]
        broad += parents
        detailed += parents
        broad.append((Path(os.devnull), WRITE_FILE))
        detailed += [broad[-1], (Path(scratch_root), SCRATCH), (Path("/proc"), READ)]
        self._libraries = self._ruleset(self._grants(detailed))
        self._broad = self._grants([*broad, *((Path(path), READ) for path in PROC_FILES)])
        self._in_scratch = SCRATCH & self._handled

    def apply(self, scratch: str) -> None:
        set_no_new_privs()
        for path in PROC_FILES:
            # Left open: the kernel forgets an unused file of /proc, and its rule with it.
            with contextlib.suppress(OSError):
                os.open(path, os.O_PATH)
        own = self._ruleset([*self._broad, (scratch, self._in_scratch)])
        for ruleset in (self._libraries, own):
            landlock.restrict_self(ruleset, None)
            os.close(ruleset)

    def _grants(self, rules: Iterable[Rule]) -> list[Grant]:
        fitting = (
            (str(p), access if os.path.isdir(p) else access & WRITE_FILE) for p, access in rules
        )
        return [
            (path, access & self._handled) for path, access in fitting if access & self._handled
        ]

    def _ruleset(self, grants: list[Grant]) -> landlock.RulesetFd:
        ruleset = landlock.create_ruleset(self._kinds)
        for path, allowed in grants:
            with contextlib.suppress(FileNotFoundError, PermissionError):
                descriptor = os.open(path, os.O_PATH | os.O_CLOEXEC)
                landlock.add_rule(ruleset, landlock.PathBeneathAttr(allowed, descriptor))
                os.close(descriptor)
        return ruleset


def _except(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """The fewest paths that cover everything beneath `path` but the hidden ones."""
    path = path.resolve() if path.is_symlink() else path
    if path in hidden:
        return
    if any(str(other).startswith(f"{path}/") for other in hidden):
        for child in path.iterdir():
            yield from _except(child, hidden)
    else:
        yield path


def _shared_objects(folders: set[Path]) -> Iterator[Path]:
    """Not the folders whole: they also hold other Python installations, perhaps with statgrade."""
    for folder in folders:
        yield folder / (sysconfig.get_config_var("MULTIARCH") or "no-multiarch")
        yield from (path for path in folder.glob("*.so*") if not path.is_symlink())
