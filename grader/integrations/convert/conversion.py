"""Converting one notebook: from its file to a master and an assignment beside it."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from grader.errors import StatgradeError
from grader.integrations.convert import checks, from_nbgrader, from_otter
from grader.integrations.convert.answers import choose_answers
from grader.integrations.convert.marking import Marker
from grader.integrations.convert.outline import Cell, Outline, Part, SavedCell, statements_of
from grader.integrations.convert.points import written
from grader.integrations.convert.variables import binds, reads
from grader.integrations.convert.writing import written_cells
from grader.masters.cells import read_code
from grader.masters.master import MAX_BYTES
from grader.masters.notebooks import Json, notebook_text
from grader.masters.solving import CLOCK
from grader.storage import write_file
from grader.submission.documents import file_text, read_notebook
from grader.submission.entries import MB


@dataclass(frozen=True)
class Conversion:
    """What was written. Each of the `notes` has the number of a cell of the original."""

    tool: str
    master: Path
    assignment: Path
    answers: int
    automatic_points: float
    manual_points: float
    notes: list[tuple[int, str]]


def convert(file: Path, name: str | None = None) -> Conversion:
    """Write NAME-master.ipynb and NAME.toml beside a notebook, without running any of its code."""
    cells = _read(file)
    name = name or re.sub(r"[^\w-]+", "-", file.stem).strip("-")
    if not re.fullmatch(r"\w[\w-]*", name):
        raise StatgradeError(f"{name!r} cannot name an assignment. Try one such as `--name hw2`.")
    master, assignment = file.with_name(f"{name}-master.ipynb"), file.with_name(f"{name}.toml")
    for taken in (path for path in (master, assignment) if path.exists() or path.is_symlink()):
        raise StatgradeError(f"{taken} exists already. Move it, or choose another `--name`.")
    outline = _outline(file, cells)
    answers = choose_answers(outline)
    if not answers:
        problem = "has no test of a variable or a function that a solution sets"
        raise StatgradeError(f"{file.name} {problem}, so nothing in it could be graded by running.")
    _keep_set_up_of_tests(outline)
    for cell in (cell for cell in outline.cells if cell.is_code and CLOCK.search(cell.source)):
        note = "This reads today's date, but the key is worked out once. Give it a fixed date."
        outline.notes.append((cell.saved.number, note))
    marker = Marker(outline)
    marker.mark_answers(answers)
    for question in outline.manual:
        marker.mark_manual(question)
    settings = f'notebook = "{master.name}"\n'
    if marker.by_hand:
        items = (f"{item} = {written(points)}\n" for item, points in marker.by_hand.items())
        settings += f"\n[by_hand]\n{''.join(items)}"
    write_file(master, notebook_text(_master_cells(outline)).encode(), replace=False)
    write_file(assignment, settings.encode(), replace=False)
    return Conversion(
        outline.tool,
        master,
        assignment,
        len(answers),
        sum(answer.points for answer in answers),
        sum(question.points for question in outline.manual),
        sorted(dict.fromkeys(outline.notes), key=lambda note: note[0]),
    )


def _read(file: Path) -> list[SavedCell]:
    if file.suffix.lower() != ".ipynb" or file.is_dir():
        raise StatgradeError(f"{file} is not a notebook. Name one .ipynb file.")
    if file.stat().st_size > MAX_BYTES:
        limit = f"the limit of {MAX_BYTES // MB} MB"
        raise StatgradeError(f"{file.name} is over {limit}. Clear its outputs.")
    language, cells = read_notebook(file.name, file_text(file.read_bytes()))
    if language and "python" not in language.lower():
        raise StatgradeError(f"{file.name} is in {language}. Only Python can be graded.")
    return [SavedCell.of(number, cell) for number, cell in cells]


def _outline(file: Path, cells: list[SavedCell]) -> Outline:
    is_nbgrader = from_nbgrader.is_nbgrader(cells)
    if from_otter.is_otter(cells):
        read = from_otter.read_otter
    elif is_nbgrader and not from_nbgrader.is_released(cells):
        read = from_nbgrader.read_nbgrader
    elif is_nbgrader or from_otter.is_released(cells):
        original = "the one in nbgrader's source/" if is_nbgrader else "the one it was made from"
        raise StatgradeError(f"{file.name} is a released notebook. Convert {original}.")
    else:
        raise StatgradeError(
            f"{file.name} has neither otter's BEGIN QUESTION nor nbgrader's graded cells. "
            "To make a master of it, put `# ANSWER` after each assignment that is to be graded."
        )
    try:
        outline = read(cells)
    except StatgradeError as error:
        raise StatgradeError(f"{file.name}, {error}") from None
    solutions = (cell.solution for cell in outline.cells if cell.is_code)
    if outline.tested and not any(re.search(r"(?m)^\s*[^#\s]", code) for code in solutions):
        raise StatgradeError(f"{file.name} holds no solutions. Convert the version that has them.")
    return outline


def _keep_set_up_of_tests(outline: Outline) -> None:
    """Put back those statements of tests, such as imports, that later cells rely on."""
    cells = [node for cell in outline.cells if cell.is_code for node in statements_of(cell.source)]
    lacking = set[str]().union(*map(reads, cells)).difference(*map(binds, cells))
    tests = [(q, t, checks.statements_in(t)) for q in outline.tested for t in q.tests]
    code = [node for _, _, statements in tests for node in statements]
    kept = checks.needed_for([node for node in code if binds(node) & lacking], code)
    for question, test, statements in reversed(tests):
        parts = [
            Part(ast.unparse(node).split("\n"), node.lineno in test.hidden_lines, [])
            for node in statements
            if node in kept
        ]
        if parts:
            cell = Cell(SavedCell(test.number, "code", ""), parts)
            outline.steps.insert(outline.steps.index(question) + 1, cell)
            outline.notes.append((test.number, "Some of this test stays, as other cells use it."))


def _master_cells(outline: Outline) -> list[Json]:
    """Return the master's cells, and note each one of code that a master may not have."""
    found: list[Json] = []
    for cell in outline.cells:
        for made in written_cells(cell):
            try:
                if cell.is_code:
                    read_code(made["source"])
            except StatgradeError as error:
                note = f"Repair this in cell {len(found) + 1} of the master, {error}"
                outline.notes.append((cell.saved.number, note))
            found += [made] if made["source"].strip() else []
    return found
