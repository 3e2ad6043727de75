"""statgrade's Python API. See docs/python-api.md.

Each function imports what it needs, since the sandbox and the command line also load this package.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.errors import StatgradeError

if TYPE_CHECKING:
    from grader.engine.result import Result
    from grader.teaching.outcome import GradedClass

__all__ = [
    "StatgradeError",
    "assert_passes",
    "check",
    "check_notebook",
    "grade",
    "hint",
    "sample",
    "show",
    "unpack",
]

AnyPath = str | os.PathLike[str]


def check(
    path: AnyPath, exercises: str | Sequence[str] = (), *, allow_shortcuts: Sequence[str] = ()
) -> Result:
    """Check a notebook, module, folder or zip on public data: by default, all that it attempts."""
    from grader.practice.checker import Checker

    with Checker(allow_shortcuts) as checker:
        return checker.check(Path(path), [exercises] if isinstance(exercises, str) else exercises)


def check_notebook(
    exercises: str | Sequence[str] = (), *, allow_shortcuts: Sequence[str] = ()
) -> Result:
    """Check the cells that this kernel has run, in that order. It needs no saved file."""
    from grader.practice import notebook

    return notebook.check([exercises] if isinstance(exercises, str) else exercises, allow_shortcuts)


def assert_passes(name: str, *, allow_shortcuts: bool = False, key: str = "") -> None:
    """For a test cell: raise, with the diagnosis, unless the cells run so far pass an exercise.

    `release --nbgrader` gives a hidden test the `key` of a conclusion, which a check lacks.
    """
    from grader.integrations.nbgrader.exercises import checked_in_source
    from grader.integrations.nbgrader.homework import assert_equals_key
    from grader.report.plain_text import explanation

    if key:
        return assert_equals_key(name, key, sys._getframe(1).f_globals)
    lifted = [name] if allow_shortcuts else []
    item = checked_in_source(name) or check_notebook([name], allow_shortcuts=lifted).exercises[0]
    if item.status != "passed":
        raise AssertionError(explanation(item))
    return None


def hint(name: str) -> None:
    """In a notebook, show one more hint."""
    from grader.practice import notebook

    notebook.hint(name)


def unpack(packed: str) -> None:
    """Write the data files that a handout's notebook carries. No data file is overwritten."""
    from grader.practice import bundle

    bundle.unpack(packed, Path())


def grade(
    assignment: AnyPath,
    submissions: AnyPath,
    out: AnyPath | None = None,
    *,
    roster: AnyPath | None = None,
    jobs: int | None = None,
    trusted: bool = False,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> GradedClass:
    """Grade a class on hidden data and write its reports. `progress` gets (done, total)."""
    from grader.teaching.run import Options, grade_class

    options = Options(None if out is None else Path(out), jobs, trusted, scheduler, progress)
    listed = None if roster is None else Path(roster)
    return grade_class(Path(assignment), Path(submissions), listed, options)


def show(result: Result) -> None:
    """Show a result: in a notebook as a page with pictures, and elsewhere as `check` does."""
    if "ipykernel" in sys.modules:
        from grader.practice.notebook import display
    else:
        from grader.report.terminal import show as display
    display(result)


def sample(name: str, number: int = 0) -> tuple[Any, ...]:
    """The arguments of a public case of an exercise, or the tables of a lab."""
    from grader.authoring import cases, values
    from grader.practice.folder import Folder

    exercise = Folder.here(needed=False).exercise(name)
    public = cases.draw_cases(exercise, cases.PUBLIC_SECRET)
    if number not in range(-len(public), len(public)):
        raise StatgradeError(f"{name} has samples 0 to {len(public) - 1}.")
    return values.fresh(public[number].args[: len(exercise.parameters)])
