"""What notebook code expects to find around it, and the state that is reset before each step."""

import builtins
import contextlib
import io
import os
import random
import sys
import warnings
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import Any

import numpy as np
import numpy.ma  # loaded once, in the fork server
import numpy.random.bit_generator

from grader.sandbox.inside.inert import Inert
from grader.sandbox.protocol import MAX_TEXT
from grader.submission.magics import SHELL

ROOT_PACKAGE = "submitted"
SEEDERS = (random.seed, np.random.seed)  # kept here, since `np.random.seed = 1` is a common slip


class Output(io.TextIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    text = ""
    encoding = "utf-8"
    buffer = Inert()

    def write(self, text: str) -> int:
        if len(self.text) < MAX_TEXT:
            self.text += text[: MAX_TEXT - len(self.text)].encode(errors="replace").decode()
        return len(text)

    def close(self) -> None:
        """Stays open for the statements that follow."""


def install(scratch: str, document: str, documents: list[str]) -> None:
    home = Path(scratch, document).parent
    with contextlib.suppress(OSError):
        os.chdir(home)
    sys.path.insert(0, str(home))
    sys.path += sorted({str(Path(scratch, name).parent) for name in documents} - {str(home)})
    packages = (Path(scratch, name).parent for name in documents if name.endswith("/__init__.py"))
    sys.path += sorted({str(package.parent) for package in packages} - set(sys.path))
    _allow_relative_imports(scratch, PurePosixPath(document).parent)
    sys.dont_write_bytecode = True
    shell = Inert()
    vars(builtins).update(
        display=lambda *values, **_: None, get_ipython=lambda: shell, breakpoint=lambda: None
    )
    setattr(builtins, SHELL, shell)
    reseed()


def _allow_relative_imports(scratch: str, folder: PurePosixPath) -> None:
    """The main module becomes part of a package that holds the whole submission."""
    # A folder with a dot in its name cannot be imported, so the package starts there.
    top = next((f for f in [folder, *folder.parents] if "." in f.name), PurePosixPath())
    sys.modules[ROOT_PACKAGE] = root = ModuleType(ROOT_PACKAGE)
    root.__path__ = [str(Path(scratch, top))]
    sys.modules["__main__"].__package__ = ".".join([ROOT_PACKAGE, *folder.relative_to(top).parts])


def reseed(seed: int = 0) -> None:
    """Unseeded code gives the same numbers in every run, so that a regrade repeats."""
    vars(numpy.random.bit_generator)["randbits"] = random.getrandbits  # for `default_rng()`
    for seeder in SEEDERS:
        seeder(seed)


def reset(output: Output, seed: int | None) -> None:
    output.text = ""
    sys.stdout = sys.stderr = output
    sys.stdin = io.StringIO()  # input() fails at once
    for seeder in SEEDERS if seed is not None else ():
        seeder(seed)
    np.seterr(all="ignore")
    warnings.resetwarnings()
    warnings.simplefilter("ignore")


def was_changed(given: Any, after: Any) -> bool:
    return isinstance(given, np.ndarray) and given.tobytes() != after.tobytes()
