"""Reading an otter master, in the format with raw cells or in the older one, called v0."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from grader.errors import StatgradeError
from grader.integrations.convert.outline import (
    Cell,
    ManualQuestion,
    Outline,
    SavedCell,
    Test,
    TestedQuestion,
)
from grader.integrations.convert.points import checked_points
from grader.integrations.convert.solutions import (
    ONE_LINE,
    SEED,
    all_hidden,
    split_otter_code,
    split_regions,
)

BLOCK = re.compile(r"\s*#\s+(BEGIN|END)\s+(QUESTION|PROMPT|SOLUTION|TESTS)", re.I)
CONFIG = re.compile(r"\s*#\s+ASSIGNMENT\s+CONFIG", re.I)
FENCED = re.compile(r"(?ms)^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$")
V0_BLOCK = re.compile(r"(?ms)^[ \t]*```\s*BEGIN (QUESTION|ASSIGNMENT)[ \t]*\n(.*?)^[ \t]*```")
V0_TEST = re.compile(r"""\s*(##?\s*(hidden\s*)?test|["']{3}\s*#\s*BEGIN\s*TEST\s*CONFIG)""", re.I)
TEST_CONFIG = re.compile(
    r"(?is)\s*.{3}\s*#\s*BEGIN\s*TEST\s*CONFIG(.*?\n)[^\n]*END\s*TEST\s*CONFIG"
)
WRITTEN_SOLUTION = re.compile(r"(?im)^(<strong>|\*\*)solution:?(</strong>|\*\*)")
PLACEHOLDER = re.compile(r"\W*(type|write) your answer here, replacing this text\W*", re.I)
IGNORED_CELL = re.compile(r"##?\s*ignore", re.I)
IGNORED_LINES = re.compile(
    r"(?m)^[ \t]*#\s*(?i:BEGIN\s*IGNORE)(?s:.*?)# END IGNORE.*\n?|^.*# IGNORE *$\n?"
)
SEEDING = re.compile(r"(?m)^(?:np\.|numpy\.)?random\.seed\(\d+\)")
OWN_CODE = re.compile(
    r"(?m)^(?:import otter|from otter\S* import .*|[!%]pip install (?:-\S+ )*otter\S*(?: -\S+)*|"
    r"(?:\w+ *= *otter\.Notebook|(?:\w+ *= *)?grader\.(?:check|check_all|export|to_pdf))"
    r"\([^()]*\);?)[ \t]*(?:#.*)?$\n?"
)
RELEASED = re.compile(r"otter\.Notebook\(|grader\.check\(|<!--\s*BEGIN QUESTION")


@dataclass
class _Question:
    """A question while it is being read. `block` is the block within it that is open."""

    number: int
    settings: dict[str, Any]
    block: str = ""
    answers: list[Cell] = field(default_factory=list)
    tests: list[SavedCell] = field(default_factory=list)


def is_otter(cells: list[SavedCell]) -> bool:
    return _has_raw_blocks(cells) or any(
        cell.kind == "markdown" and V0_BLOCK.search(cell.source) for cell in cells
    )


def is_released(cells: list[SavedCell]) -> bool:
    """Tell whether a notebook that is not a master is one that otter made from a master."""
    return any(RELEASED.search(cell.source) for cell in cells)


def read_otter(cells: list[SavedCell]) -> Outline:
    reader = _Reader()
    read = reader.read if _has_raw_blocks(cells) else reader.read_v0
    for cell in _unfenced(cells):
        if IGNORED_CELL.match(cell.source):
            reader.ignore(cell)
        else:
            read(cell)
    if reader.question and _has_raw_blocks(cells):
        raise StatgradeError(f"cell {reader.question.number}: This question has no END QUESTION.")
    reader.end_question()
    return reader.outline


class _Reader:
    def __init__(self) -> None:
        self.outline = Outline("otter")
        self.question: _Question | None = None

    def read(self, cell: SavedCell) -> None:
        block = self.question.block if self.question else ""
        if cell.kind == "raw" and CONFIG.match(cell.source):
            self._note_seeds(cell.number, _settings(cell.source, cell.number))
        elif cell.kind == "raw" and (found := BLOCK.match(cell.source)):
            self._cross_boundary(cell, found[1].upper(), found[2].upper())
        elif self.question and block == "TESTS":
            self.question.tests += [cell] if cell.kind == "code" else []
        elif not (block == "PROMPT" and PLACEHOLDER.fullmatch(cell.source)):
            self._add(cell, is_answer=block == "SOLUTION")

    def read_v0(self, cell: SavedCell) -> None:
        """Read a cell of the format in which a question ends with its last test."""
        question = self.question
        if cell.kind == "markdown" and (found := V0_BLOCK.search(cell.source)):
            self.end_question()
            self._add(replace(cell, source=V0_BLOCK.sub("", cell.source)), is_answer=False)
            if found[1] == "QUESTION":
                self.question = _Question(cell.number, _settings(found[2], cell.number))
            else:
                self._note_seeds(cell.number, _settings(found[2], cell.number))
        elif cell.kind == "code" and V0_TEST.match(cell.source):
            if not question:
                raise StatgradeError(f"cell {cell.number}: This test follows no question.")
            question.tests.append(cell)
        elif not PLACEHOLDER.fullmatch(cell.source):
            is_written = bool(WRITTEN_SOLUTION.search(cell.source))
            if question and (question.tests or question.answers) and not is_written:
                self.end_question()
            self._add(cell, is_answer=bool(self.question) and (cell.kind == "code" or is_written))

    def ignore(self, cell: SavedCell) -> None:
        """Leave a cell out, but for a seed: students need that to get the master's draws."""
        if cell.kind == "code" and (seeds := SEEDING.findall(cell.source)):
            self._add(replace(cell, source="\n".join(seeds)), is_answer=False)
            self.outline.notes.append(
                (cell.number, "otter ignored this seed. Students now get it.")
            )

    def end_question(self) -> None:
        question, self.question = self.question, None
        if not question:
            return
        name = str(question.settings.get("name") or f"cell_{question.number}")
        total, is_manual = question.settings.get("points"), question.settings.get("manual")
        if question.tests:
            self.outline.steps.append(TestedQuestion(name, _tests(question), question.number))
        if is_manual or not question.tests:
            points = 0 if question.tests else 1 if total is None else total
            self.outline.manual.append(
                ManualQuestion(
                    name, question.number, checked_points(points, question.number), question.answers
                )
            )

    def _cross_boundary(self, cell: SavedCell, edge: str, block: str) -> None:
        question = self.question
        is_between_blocks = question and not question.block
        if (edge, block) == ("BEGIN", "QUESTION") and not question:
            self.question = _Question(cell.number, _settings(cell.source, cell.number))
        elif (edge, block) == ("END", "QUESTION") and is_between_blocks:
            self.end_question()
        elif question and is_between_blocks and edge == "BEGIN" and block != "QUESTION":
            question.block = block
        elif question and edge == "END" and block == question.block:
            question.block = ""
        else:
            problem = "is out of place. Look for a BEGIN or an END that is missing above it"
            raise StatgradeError(f"cell {cell.number}: `# {edge} {block}` {problem}.")

    def _add(self, saved: SavedCell, *, is_answer: bool) -> None:
        if saved.kind == "code":
            cell = self._code(saved)
        else:
            is_included = "otter_include" in str(saved.metadata.get("tags"))
            is_hidden = (is_answer and not is_included) or WRITTEN_SOLUTION.search(saved.source)
            cell = Cell(saved, all_hidden(saved) if is_hidden else split_regions(saved))
        if cell.source.strip() or cell.has_solution:
            self.outline.steps.append(cell)
        if is_answer and self.question:
            self.question.answers.append(cell)

    def _code(self, saved: SavedCell) -> Cell:
        source = IGNORED_LINES.sub(lambda lines: _seeds_in(lines[0]), saved.source)
        source, own = OWN_CODE.subn("", source)
        lines = source.rstrip().split("\n")
        if own and all(line.strip()[:1] in ("", "#") for line in lines):
            return Cell(saved, [])
        if any(map(SEED.search, lines)):
            self.outline.notes.append((saved.number, "otter hid this seed. Students now get it."))
        saved = replace(saved, source="\n".join(lines))
        if any(map(ONE_LINE.fullmatch, lines)) and "BEGIN SOLUTION" not in source:
            self.outline.notes.append(
                (saved.number, "`# SOLUTION` is on a line of its own, so the whole cell is hidden.")
            )
            return Cell(saved, all_hidden(saved))
        return Cell(saved, split_otter_code(saved))

    def _note_seeds(self, number: int, settings: dict[str, Any]) -> None:
        match settings:
            case {"seed": {"variable": name}}:
                note = f"Students now get the master's own value of `{name}`."
            case {"generate": {"seed": int(seed)}} | {"seed": int(seed)}:
                note = f"otter set the seed {seed} before every cell. Seed each cell that draws."
            case _:
                return
        self.outline.notes.append((number, note))


def _seeds_in(code: str) -> str:
    return "".join(f"{seed}\n" for seed in SEEDING.findall(code))


def _has_raw_blocks(cells: list[SavedCell]) -> bool:
    return any(cell.kind == "raw" and BLOCK.match(cell.source) for cell in _unfenced(cells))


def _unfenced(cells: list[SavedCell]) -> Iterator[SavedCell]:
    """Yield the cells, with each fenced `otter` block of Markdown as a raw cell."""
    for cell in cells:
        pieces = FENCED.split(cell.source) if cell.kind == "markdown" else [cell.source]
        for place, piece in enumerate(pieces):
            if piece.strip():
                yield replace(
                    cell, kind="raw" if place % 2 else cell.kind, source=piece.strip("\n")
                )


def _settings(text: str, number: int) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(text) or {}
    except (yaml.YAMLError, ValueError):
        settings = None
    if not isinstance(settings, dict):
        raise StatgradeError(f"cell {number}: Its settings are not YAML of the form `name: q1`.")
    return settings


def _tests(question: _Question) -> list[Test]:
    tests, stated = [], []
    for cell in question.tests:
        found = TEST_CONFIG.match(cell.source)
        settings = _settings(found[1], cell.number) if found else {}
        source = cell.source[found.end() :] if found else cell.source
        is_hidden = settings.get("hidden", re.match(r"\s*#.*\bhidden\b", cell.source, re.I))
        hidden_lines = range(source.count("\n") + 2 if is_hidden else 0)
        tests.append(Test(cell.number, source, 0, hidden_lines))
        stated.append(settings.get("points"))
    points = _points_of_tests(question.settings.get("points"), stated, question.number)
    return [replace(test, points=own) for test, own in zip(tests, points)]


def _points_of_tests(total: Any, stated: list[Any], number: int) -> list[float]:
    """Share a question's points among its tests as otter does. None stands for "not stated"."""
    if isinstance(total, dict):
        total = [total.get("each", 1)] * len(stated)
    if isinstance(total, list):
        if len(total) != len(stated):
            raise StatgradeError(f"cell {number}: `points` needs a number for each test.")
        total, stated = None, total
    known = [checked_points(points, number) for points in stated if points is not None]
    left = checked_points((sum(known) or 1) if total is None else total, number) - sum(known)
    if left < -1e-9:
        raise StatgradeError(f"cell {number}: The tests have more points than their question.")
    share = max(left, 0) / max(len(stated) - len(known), 1)
    return [share if points is None else float(points) for points in stated]
