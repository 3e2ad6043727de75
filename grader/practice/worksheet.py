"""Some exercises as a notebook and as a module, with statements, stubs and data."""

import json
import textwrap
from typing import Any

from grader.authoring import Exercise
from grader.authoring.cases import handed_out
from grader.engine.by_hand import answer_cell
from grader.report.statement import statement_markdown

Cells = list[tuple[str, str]]  # pairs of a cell type and its source

IMPORTS = "import numpy as np\n\nimport grader"
ADVICE = {
    "function": "Replace each `raise NotImplementedError` with your code, and keep the function's "
    "name and arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an "
    "array.",
    "lab": "In a lab, use any library, and replace each `...` with your answer.",
}


def cells(title: str, exercises: list[Exercise], *, check_each: bool = False) -> Cells:
    found = [("markdown", f"# {title}\n\n{_advice(exercises)}"), ("code", IMPORTS)]
    for exercise in exercises:
        heading = f"## {exercise.title}: `{exercise.name}`"
        found.append(("markdown", f"{heading}\n\n{statement_markdown(exercise)}"))
        found += [("code", block) for block in starter_blocks(exercise)]
        for name, question in exercise.by_hand.items():
            found += [("markdown", question.text), ("markdown", answer_cell(name))]
        if check_each:
            found.append(("code", f'grader.show(grader.check_notebook("{exercise.name}"))'))
    return found


def module(title: str, exercises: list[Exercise], check: str) -> str:
    opening = _docstring(f"{title}.\n\n{textwrap.fill(_advice(exercises), 96)}")
    blocks = [f"{opening}\n\n{IMPORTS}"]
    for exercise in exercises:
        if exercise.files:
            text = f"{exercise.title}.\n\n{statement_markdown(exercise)}"
            blocks.append(
                "\n\n".join([_comment(text), *starter_blocks(exercise), *_written_blocks(exercise)])
            )
        else:
            blocks.append(documented_stub(exercise))
    blocks.append(f'if __name__ == "__main__":\n    grader.show({check})\n')
    return "\n\n\n".join(blocks)


def pytest_ini(names: list[str], allow_shortcuts: list[str]) -> str:
    lines = [
        "# With this, `pytest` checks each exercise.",
        "[pytest]",
        f"statgrade_exercises = {' '.join(names)}",
    ]
    lines += [f"statgrade_allow_shortcuts = {' '.join(allow_shortcuts)}"] if allow_shortcuts else []
    return "\n".join([*lines, ""])


def data_files(exercises: list[Exercise]) -> dict[str, str]:
    labs = (exercise for exercise in exercises if exercise.files)
    return {
        name: table.text for lab in labs for name, table in zip(lab.files, handed_out(lab).args)
    }


def notebook_json(cells: Cells) -> str:
    def cell(index: int, kind: str, source: str) -> dict[str, Any]:
        outputs: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        lines = source.splitlines(keepends=True)
        return {"cell_type": kind, "id": f"c{index}", "metadata": {}, "source": lines, **outputs}

    notebook = {
        "cells": [cell(index, *pair) for index, pair in enumerate(cells)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n"


def _advice(exercises: list[Exercise]) -> str:
    return " ".join(text for kind, text in ADVICE.items() if any(e.kind == kind for e in exercises))


def documented_stub(exercise: Exercise) -> str:
    text = f"{exercise.title}.\n\n{statement_markdown(exercise)}"
    return stub(exercise, f"{text}\n\nData to play with:\n{_sample(exercise)}")


def stub(exercise: Exercise, docstring: str = "") -> str:
    body = [_docstring(docstring)] if docstring else []
    if not exercise.is_class:
        body.append("raise NotImplementedError")
        return f"def {exercise.signature}:\n" + textwrap.indent("\n".join(body), "    ")
    settings = ", ".join(["self", *exercise.parameters[3:]])
    methods = ["fit(self, X, y)", "predict(self, X_new)"]
    methods = [f"__init__({settings})", *methods] if exercise.parameters[3:] else methods
    body += [f"def {method}:\n    raise NotImplementedError" for method in methods]
    return f"class {exercise.name}:\n" + textwrap.indent("\n\n".join(body), "    ")


def starter_blocks(exercise: Exercise) -> list[str]:
    """Return the code to begin from: reading a lab's files, or a function's stub and its data."""
    if not exercise.files:
        return [stub(exercise), f"# Data to play with\n{_sample(exercise)}"]
    tables = zip(exercise.parameters, exercise.files)
    reading = (f'{name} = pd.read_csv("{file}")' for name, file in tables)
    variables = (f"{name} = ..." for name in exercise.names)
    return ["\n".join(["import pandas as pd\n", *reading]), "\n".join(variables)]


def _written_blocks(exercise: Exercise) -> list[str]:
    """Return a variable for each written answer, since a module has no text cells."""
    return [
        f'{_comment(f"{question.text} Answer in words, between the quotes.")}\n{name} = """\n"""'
        for name, question in exercise.by_hand.items()
    ]


def _docstring(text: str) -> str:
    return 'r"""{}\n"""'.format(text.replace('"""', "'''"))


def _comment(text: str) -> str:
    lines = (piece for line in text.split("\n") for piece in textwrap.wrap(line, 100) or [""])
    return "\n".join(f"# {line}".rstrip() for line in lines)


def _sample(exercise: Exercise) -> str:
    names = exercise.parameters
    targets = ", ".join(names) if len(names) > 1 else f"[{names[0]}]"
    return f'{targets} = grader.sample("{exercise.name}")'
