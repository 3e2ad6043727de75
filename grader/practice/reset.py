"""Putting an exercise's stub back, after keeping a copy of the file."""

import ast
import json
import os
import re
import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from grader.authoring import Exercise, catalogue
from grader.errors import StatgradeError
from grader.practice import worksheet
from grader.practice.folder import DRAFTS, Folder
from grader.practice.homework import CatalogueHomework
from grader.practice.template import worksheets
from grader.storage import write_file
from grader.submission.parsing import first_line

BACKUPS = ".backups"


def reset(folder: Folder, exercise: Exercise) -> dict[Path, Path]:
    """Each file that changed, and its copy."""
    if exercise.run_name and folder.assigned:
        raise StatgradeError(
            "A lab or a homework in a handout cannot be reset. Get the handout again."
        )
    copies = {}
    for file in [*folder.files_of(exercise), *folder.path.glob(f"{DRAFTS}/{exercise.name}.py")]:
        try:
            old = file.read_text("utf-8")
            new = _without_work(file, old, exercise)
        except (ValueError, KeyError, TypeError):
            raise StatgradeError(
                f"{file} cannot be read. Rename it, and run `statgrade start`."
            ) from None
        if new != old:
            (folder.path / BACKUPS).mkdir(exist_ok=True)
            kept = tempfile.mkdtemp(
                prefix=f"{datetime.now():%Y-%m-%d-%H%M}-", dir=folder.path / BACKUPS
            )
            copies[file] = Path(shutil.copy2(file, Path(os.path.relpath(kept))))
            write_file(file, new.encode())
    return copies


def _without_work(file: Path, text: str, exercise: Exercise) -> str:
    if isinstance(exercise, CatalogueHomework):
        return exercise.notebook()
    if exercise.kind == "lab":
        return worksheets(exercise.name, catalogue.chapter(exercise.chapter), [exercise])[file.name]
    if file.suffix == ".py":
        return _replaced(text, exercise.name, worksheet.documented_stub(exercise))
    notebook, is_changed = json.loads(text), False
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        old = "".join(cell["source"])
        if (new := _replaced(old, exercise.name, worksheet.stub(exercise))) != old:
            cell["source"], is_changed = new.splitlines(keepends=True), True
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n" if is_changed else text


def _replaced(text: str, name: str, stub: str) -> str:
    try:
        statements = ast.parse(text).body
    except SyntaxError:  # then from the definition to the last indented line after it
        definition = rf"^(?:def|class) {name}\b.*(?:(?:\n(?:#.*)?)*\n[ \t)\]}}].*)*"
        return re.sub(definition, lambda _: stub, text, flags=re.M)
    lines = text.split("\n")
    for node in reversed(statements):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            lines[first_line(node) - 1 : node.end_lineno] = [stub]
    return "\n".join(lines)
