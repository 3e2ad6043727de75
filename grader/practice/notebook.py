"""Checking from within a notebook: the cells that its kernel has run, replayed in the sandbox."""

import atexit
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.practice.checker import Checker
from grader.practice.folder import Folder
from grader.practice.progress import Progress
from grader.submission.documents import Cell, Document
from grader.submission.reading import with_neighbours

CHECK = re.compile(r"\s*grader\.(show|check_notebook|assert_passes|hint)\(.*\)\s*")


def check(names: Sequence[str], allow_shortcuts: Sequence[str]) -> Result:
    shell: Any = get_ipython()
    if not shell:
        raise StatgradeError("This is not a notebook. Use `grader.check` with a file's path.")
    # A cell is known by its number in the margin. Checks themselves are no part of the work.
    history = enumerate(shell.history_manager.input_hist_raw)
    cells = [Cell(number, text) for number, text in history if text and not CHECK.fullmatch(text)]
    work = with_neighbours(Document("this notebook", cells, is_notebook=True), Path())
    result = _checker(tuple(allow_shortcuts)).check_work(work, Path(), names)
    for item in result.exercises:  # every edit of a cell defines its function again
        item.notes = [note for note in item.notes if " is defined " not in note]
        item.written = {}  # a kernel sees no text cell and no picture
    return result


def display(result: Result) -> None:
    """The verdict at once, and then the same with its pictures, which take longer."""
    from IPython.display import HTML, display

    from grader.report.pages import inline_page

    shown = display(HTML(inline_page(result, with_pictures=False)), display_id=True)
    if any(item.illustration for item in result.exercises):
        shown.update(HTML(inline_page(result, with_pictures=True)))


def hint(name: str) -> None:
    from IPython.display import Markdown, display

    folder = Folder.around(Path())
    exercise = folder.exercise(name)
    with Progress.changing(folder.path) as progress:
        hints, count = enumerate(progress.next_hint(exercise), 1), len(exercise.hints)
        display(Markdown("\n\n".join(f"**Hint {n} of {count}.** {text}" for n, text in hints)))


@cache
def _checker(allow_shortcuts: tuple[str, ...]) -> Checker:
    checker = Checker(allow_shortcuts)
    atexit.register(checker.close)
    return checker
