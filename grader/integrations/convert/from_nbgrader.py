"""Reading an nbgrader source notebook, in which each cell's metadata says what it is."""

import re
from dataclasses import replace
from typing import Any

from grader.integrations.convert.outline import (
    Cell,
    ManualQuestion,
    Outline,
    SavedCell,
    Test,
    TestedQuestion,
)
from grader.integrations.convert.points import checked_points
from grader.integrations.convert.solutions import all_hidden, split_regions

AUTOTEST = re.compile(r"(?m)^([ \t]*)#+ *(?:HASHED +)?AUTOTEST +")
RELEASED_STUB = re.compile(r"# YOUR CODE HERE\s+raise NotImplementedError(\(\))?")


def is_nbgrader(cells: list[SavedCell]) -> bool:
    return any(_settings(cell).get(key) for cell in cells for key in ("grade", "solution", "task"))


def is_released(cells: list[SavedCell]) -> bool:
    """Tell whether nbgrader has put its stubs in place of all the solutions."""
    answers = [c.source for c in cells if c.kind == "code" and _settings(c).get("solution")]
    is_stub = (RELEASED_STUB.search(code) and "BEGIN SOLUTION" not in code for code in answers)
    return bool(answers) and all(is_stub)


def read_nbgrader(cells: list[SavedCell]) -> Outline:
    outline = Outline("nbgrader")
    for saved in cells:
        settings = _settings(saved)
        name = str(settings.get("grade_id") or f"cell_{saved.number}")
        is_graded = settings.get("grade") or settings.get("task")
        points = checked_points(settings.get("points") or 0, saved.number) if is_graded else 0
        is_answer = settings.get("solution")
        if settings.get("grade") and saved.kind == "code" and not is_answer:
            saved = replace(saved, source=AUTOTEST.sub(r"\1", saved.source))
            cell = Cell(saved, split_regions(saved))
            test = Test(saved.number, cell.source, points, cell.solution_lines())
            outline.steps.append(TestedQuestion(name, [test]))
            continue
        cell = Cell(saved, split_regions(saved))
        if is_answer and "BEGIN SOLUTION" not in saved.source:
            cell.parts = all_hidden(saved)
        outline.steps.append(cell)
        if is_graded:
            outline.manual.append(
                ManualQuestion(name, saved.number, points, [cell] if is_answer else [])
            )
    return outline


def _settings(cell: SavedCell) -> dict[str, Any]:
    settings = cell.metadata.get("nbgrader")
    return settings if isinstance(settings, dict) else {}
