"""A table of people, as an LMS exports it or as someone saves it. Every cell stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from grader.errors import StatgradeError
from grader.tables.grid import read_grid
from grader.tables.numbers import readings

MAX_BYTES = 20 * 2**20
MAX_TITLE_ROWS = 10
WITH_POINT = re.compile(r"^(\d+)\.0$")  # as pandas saves an id, in a column that has a gap
SPACES = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")  # as text pasted from a page has them

Row = list[str]


@lru_cache(2**12)
def folded(text: str) -> str:
    """Return a header or a name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


@dataclass(frozen=True)
class Sheet:
    """`rows` are as wide as the header, and `lines` has the line of each."""

    name: str
    header: Row
    rows: list[Row]
    lines: list[int]
    separator: str

    def column(self, *names: str) -> int | None:
        """Return the place of the first of these headers that the sheet has."""
        return next((self._places[n] for n in map(folded, names) if n in self._places), None)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {folded(name): place for place, name in reversed(list(enumerate(self.header)))}

    def cell(self, row: Row, *names: str) -> str:
        place = self.column(*names)
        return "" if place is None else WITH_POINT.sub(r"\1", row[place].translate(SPACES).strip())

    def error(self, index: int, problem: str) -> StatgradeError:
        return StatgradeError(f"{self.name}, line {self.lines[index]}: {problem}")


def read_file(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise StatgradeError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB.")
    return path.read_bytes()


def parse(name: str, data: bytes, is_wanted: Callable[[Sheet], bool], wanted: str) -> Sheet:
    """Read a CSV or .xlsx file. The header is the first row that `is_wanted` accepts."""
    grid = read_grid(name, data)
    filled = [(line, row) for line, row in grid.rows if any(map(str.isalnum, "".join(row)))]
    for start, (_, header) in enumerate(filled[:MAX_TITLE_ROWS], 1):
        body = [(line, row) for line, row in filled[start:] if row != header]
        rows = [(row + [""] * len(header))[: len(header)] for _, row in body]
        sheet = Sheet(name, header, rows, [line for line, _ in body], grid.separator)
        if is_wanted(sheet):
            for index, (_, row) in enumerate(body):
                if any(row[len(header) :]):
                    raise sheet.error(index, "there are more cells than the header has.")
            return sheet
    raise StatgradeError(f"{name} has no header row with {wanted}{grid.hint}.")


def to_csv(rows: Iterable[Sequence[str]], separator: str = ",", *, quoted: bool = False) -> str:
    table = io.StringIO()
    writer = csv.writer(
        table, delimiter=separator, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    )
    writer.writerows(["'" * is_formula(cell) + cell for cell in row] for row in rows)
    return table.getvalue()


def is_formula(cell: str) -> bool:
    """Whether a spreadsheet would run it."""
    starts_so = cell.lstrip().startswith(("=", "+", "-", "@")) and len(cell.strip()) > 1
    return starts_so and not readings(cell)


def maximum(text: str) -> float | None:
    """Read a column's maximum, such as "1,000.00". "1,000" could be 1 or 1000, and gives None."""
    values = set(readings(text).values())
    return float(values.pop()) if len(values) == 1 else None


def number(text: str) -> float | None:
    """Read points that someone typed. They are seldom thousands, so "1,250" is 1.25."""
    return min(map(float, readings(text).values()), key=abs, default=None)
