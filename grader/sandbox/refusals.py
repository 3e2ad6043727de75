"""Telling a call that the sandbox refused to a library from one that the student asked for.

The first is not the student's fault. Its failure is made of fixed words and a library's name, so
that it cannot carry hidden data out.
"""

import inspect
import os
import re
import sysconfig
import traceback
from collections.abc import Iterable
from importlib.machinery import PathFinder
from types import FrameType

from grader.sandbox.protocol import OUR_PACKAGES, REFUSED, Failure

# What a library needed, by the system's words for the refusal.
NEEDS = {
    "Operation not permitted": "to start a program or make a system call",
    "Permission denied": "a file outside its own folder",
    "failed to map segment": "more memory than the limit",
}
DENIAL = re.compile("|".join(NEEDS))
PATH = re.compile(r"(?<![\w/])/[^\s'\":]+")
PACKAGE = re.compile(r".*/(?:site|dist)-packages/(\w+)")
# Like the standard library, these reach for programs or the network only when they are told to.
TOOLS = ("psutil", "pexpect", "ptyprocess", "pip", "IPython", "requests", "urllib3", *OUR_PACKAGES)
STANDARD = ("<frozen ", sysconfig.get_path("stdlib"), os.path.dirname(os.path.dirname(__file__)))
DUMPED_FILE = re.compile(r'^  File "(.*)", line ', re.M)


def of_error(error: BaseException, source: str) -> Failure | None:
    """Return the refusal behind an exception, if a library met one. `source` is the student's."""
    frames = _frames(error)
    entry = _library_entry([frame.f_code.co_filename for frame in frames])
    if entry is None:
        return None
    causes = _causes(error)
    if any(f.f_code.co_name == "create_connection" for cause in causes for f in _frames(cause)):
        return None  # a download, and graded code is known to have no network
    for cause in causes:
        denial = DENIAL.search(text := str(cause))
        if not denial or (denial[0] in source and not isinstance(cause, OSError)):
            continue  # an error may merely quote the student's words
        if not _names_path(text, frames[entry], source):
            return _refusal(_library(frames[entry].f_code.co_filename), denial[0])
    return None


def of_crash(last_words: str) -> Failure | None:
    """Return the refusal behind an abort, from what the library and `faulthandler` printed."""
    complaint, _, dump = last_words.rpartition("Fatal Python error")
    # The main thread is listed last, and stands in for a thread that has no Python frames.
    stacks = [stack for stack in dump.split("\n\n") if DUMPED_FILE.search(stack)]
    stack = next((s for s in stacks if s.startswith("Current")), "".join(stacks[-1:]))
    files = DUMPED_FILE.findall(stack)[::-1]
    entry, denial = _library_entry(files), DENIAL.search(complaint)
    return _refusal(_library(files[entry]), denial[0]) if denial and entry is not None else None


def is_genuine(failure: Failure, folders: list[str]) -> bool:
    """Tell whether a refusal has only the fixed words, and names a library in those folders."""
    library = failure.name
    is_fixed = any(failure == _refusal(library, denial) for denial in NEEDS)
    return is_fixed and library.isidentifier() and bool(PathFinder.find_spec(library, folders))


def _refusal(library: str, denial: str) -> Failure:
    message = f"The library `{library}` needed {NEEDS[denial]}, which the sandbox does not allow."
    return Failure(REFUSED, message, name=library)


def _library(file: str) -> str:
    match = PACKAGE.match(file)
    return match[1] if match and match[1] not in TOOLS else ""


def _is_students(file: str) -> bool:
    return not PACKAGE.match(file) and not file.startswith(STANDARD)


def _library_entry(files: list[str]) -> int | None:
    """Find the frame where the student's code last called a library, and was not called back."""
    start = max((index + 1 for index, file in enumerate(files) if _is_students(file)), default=0)
    return next((index for index in range(start, len(files)) if _library(files[index])), None)


def _frames(error: BaseException) -> list[FrameType]:
    return [frame for frame, _ in traceback.walk_tb(error.__traceback__)]


def _causes(error: BaseException) -> list[BaseException]:
    """List an error and those behind it, up to one that passed through the student's code."""
    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        if any(_is_students(frame.f_code.co_filename) for frame in _frames(cause)):
            break
        causes.append(cause)
    return causes


def _names_path(text: str, entry: FrameType, source: str) -> bool:
    """Tell whether the student chose a path in this error, in quotes or as an argument."""
    names, rest, options, values = inspect.getargvalues(entry)
    given: Iterable[object] = [
        *map(values.get, names),
        *values.get(rest or "", ()),
        *values.get(options or "", {}).values(),
    ]
    passed = {os.path.basename(path) for path in given if isinstance(path, str | os.PathLike)}
    refused = {os.path.basename(path) for path in PATH.findall(text)} - {""}
    return any(
        name in passed or re.search(rf"""["'/]{re.escape(name)}["']""", source) for name in refused
    )
