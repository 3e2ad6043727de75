"""An otter or nbgrader notebook, in terms that are the same for both."""

import ast
from dataclasses import dataclass, field
from typing import Any

from grader.submission.documents import Cell as DocumentCell
from grader.submission.documents import Document, cell_source
from grader.submission.parsing import parse


@dataclass(frozen=True)
class SavedCell:
    """A cell of the original notebook, with its number from 1."""

    number: int
    kind: str
    source: str
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, number: int, cell: dict[str, Any]) -> "SavedCell":
        kind = cell.get("cell_type", "code")
        kind = kind if kind in ("code", "raw") else "markdown"
        tables = (cell.get(key) for key in ("metadata", "attachments"))
        return cls(number, kind, cell_source(cell), *(t if type(t) is dict else {} for t in tables))


@dataclass
class Part:
    """Some lines of a cell. In place of a solution, students get its `starter`, or else a stub."""

    lines: list[str]
    is_solution: bool = False
    starter: list[str] | None = None


@dataclass(eq=False)
class Cell:
    """A cell of the new master.

    `heading` is the mark of a figure or a written answer. `marks` has the name and the comment
    of each answer by its line, and `ending` has the lines that are added for other answers.
    """

    saved: SavedCell
    parts: list[Part]
    heading: str = ""
    marks: dict[int, tuple[str, str]] = field(default_factory=dict)
    ending: list[str] = field(default_factory=list)

    @property
    def is_code(self) -> bool:
        return self.saved.kind == "code"

    @property
    def source(self) -> str:
        return "\n".join(line for part in self.parts for line in part.lines)

    @property
    def solution(self) -> str:
        return "\n".join(line for part in self.parts if part.is_solution for line in part.lines)

    @property
    def has_solution(self) -> bool:
        return any(part.is_solution for part in self.parts)

    def solution_lines(self) -> set[int]:
        flags = (part.is_solution for part in self.parts for _ in part.lines)
        return {number for number, is_solution in enumerate(flags, 1) if is_solution}


@dataclass(frozen=True)
class Test:
    """A test's code. `hidden_lines`, counted from 1, are those that students did not get."""

    number: int
    source: str
    points: float
    hidden_lines: range | set[int]


@dataclass
class TestedQuestion:
    """The tests of one question, at the place in the notebook where they ran.

    `first_cell` is the number of the cell at which it begins, if the notebook says so.
    """

    name: str
    tests: list[Test]
    first_cell: int = 0

    @property
    def points(self) -> float:
        return sum(test.points for test in self.tests)


@dataclass
class ManualQuestion:
    """A question that a person marks. Its `cells` are among the outline's steps too."""

    name: str
    number: int
    points: float
    cells: list[Cell]
    is_figure: bool = False


@dataclass
class Outline:
    """A notebook's cells and tests in order. Each of the `notes` has the number of its cell."""

    tool: str
    steps: list[Cell | TestedQuestion] = field(default_factory=list)
    manual: list[ManualQuestion] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)

    @property
    def cells(self) -> list[Cell]:
        return [step for step in self.steps if isinstance(step, Cell)]

    @property
    def tested(self) -> list[TestedQuestion]:
        return [step for step in self.steps if isinstance(step, TestedQuestion)]


def statements_of(source: str) -> list[ast.stmt]:
    """Return those statements of a cell that are valid Python."""
    parsed = parse(Document("", [DocumentCell(0, source)]))
    return [each.node for each in parsed if isinstance(each.node, ast.stmt)]
