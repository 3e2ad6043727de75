"""A master notebook as the cells of an nbgrader source notebook, and its hidden tests."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.authoring import models
from grader.authoring.homework import Answer
from grader.engine.scoring import difference
from grader.masters.answers import comparison_for
from grader.masters.cells import YOUR_CODE, CodeCell
from grader.masters.handout import text_cell, with_own_paths
from grader.masters.key import Key, decode, encode
from grader.masters.notebooks import Json
from grader.practice.folder import Folder
from grader.sandbox import wire

PLAIN = {"schema_version": 3, "grade": False, "solution": False, "locked": False}


def cell_with(kind: str, source: str, **marks: object) -> Json:
    """Return a cell with nbgrader's metadata, if there are any `marks`."""
    return {
        "cell_type": kind,
        "source": source,
        "metadata": {"nbgrader": PLAIN | marks} if marks else {},
    }


def homework_cells(key: Key, name: str, maxima: dict[str, float]) -> Iterator[Json]:
    homework = key.homework(name)
    for cell in key.master.cells:
        if not isinstance(content := cell.content, CodeCell):
            yield from [text_cell(cell, content.text)] if content.text else []
            if content.mark:
                asked = content.mark.name
                by_hand = {"grade_id": asked, "grade": True, "points": maxima[asked]}
                yield cell_with(
                    "markdown", content.model or "An answer in words.", solution=True, **by_hand
                )
            continue
        marks: dict[str, Any] = {}
        if content.hidden:
            first = content.answers[0].name if content.answers else f"cell-{cell.number}"
            marks = {"grade_id": f"{first}-answer", "solution": True}
        if content.figures:
            points = sum(maxima[figure.name] for figure in content.figures)
            marks |= {"grade_id": content.figures[0].name, "grade": True, "points": points}
        yield cell_with("code", with_own_paths(_with_regions(content), key.public.sources), **marks)
        for marked in content.answers:
            test = f'grader.assert_passes("{name}.{marked.name}")'
            if homework.kinds[marked.name] != "computed":  # a check knows only its form
                packed = base64.b64encode(encode(homework.public[0].keys[marked.name])).decode()
                test += (
                    f'\n### BEGIN HIDDEN TESTS\n{test[:-1]}, key="{packed}")\n### END HIDDEN TESTS'
                )
            points = maxima[marked.name]
            yield cell_with(
                "code", test, grade_id=marked.name, grade=True, locked=True, points=points
            )


def assert_equals_key(name: str, packed: str, namespace: dict[str, Any]) -> None:
    """Raise unless an answer in a kernel's namespace equals the key of a hidden test."""
    from grader.sandbox.inside import probes

    answer = Folder.at(Path()).exercise(name)
    assert isinstance(answer, Answer)
    key, own = wire.decode(decode(base64.b64decode(packed), bytes)), answer.name
    probe, value = answer.homework.public[0].dataset.probes.get(own, b""), namespace[own]
    comparison = comparison_for(answer.marked, key)
    if answer.marked.is_function:
        value = probes.results_of(value, own, probe, namespace)
    else:
        value = models.read(
            value, comparison.facet, wire.decode(probe, arguments=True) if probe else None
        )
    if difference(comparison, "", wire.decode(wire.encode(value)), key, ()):
        raise AssertionError(f"`{own}` is not right.")


def _with_regions(cell: CodeCell) -> str:
    """Return a cell with each solution between nbgrader's lines, below the stubs of its answers."""

    def region(stub: str | None, lines: list[str], indent: str) -> str:
        solution = [f"{indent}### BEGIN SOLUTION", *lines, f"{indent}### END SOLUTION"]
        return "\n".join([stub, *solution] if stub and YOUR_CODE not in stub else solution)

    return cell.for_students(region)
