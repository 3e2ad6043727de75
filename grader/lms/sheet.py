"""A CSV file of people, as a system exports it or as someone saves it. Every cell stays text."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import StatgradeError

MAX_BYTES = 20 * 2**20
MAX_TITLE_ROWS = 10
SEPARATORS = ",;\t|"
NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
WITH_POINT = re.compile(r"^(\d+)\.0$")  # as pandas saves an id, in a column that has a gap

Row = list[str]


def folded(text: str) -> str:
    """A header or a name without its case, spaces and punctuation."""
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
        """The place of the first of these headers that is there."""
        headers = list(map(folded, self.header))
        return next((headers.index(name) for name in map(folded, names) if name in headers), None)

    def cell(self, row: Row, *names: str) -> str:
        place = self.column(*names)
        return "" if place is None else WITH_POINT.sub(r"\1", row[place].strip())

    def error(self, index: int, problem: str) -> StatgradeError:
        return StatgradeError(f"{self.name}, line {self.lines[index]}: {problem}")


def read_file(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise StatgradeError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB.")
    return path.read_bytes()


def parse(name: str, data: bytes, is_wanted: Callable[[Sheet], bool], wanted: str) -> Sheet:
    """The header is the first row, under any separator, that `is_wanted` accepts."""
    try:
        text = data.decode(json.detect_encoding(data))
        tables = {separator: _rows(text, separator) for separator in SEPARATORS}
    except (UnicodeError, csv.Error):
        raise StatgradeError(
            f'{name} is not CSV text in Unicode. Save it as "CSV UTF-8".'
        ) from None
    for start in range(MAX_TITLE_ROWS):
        below = [(rows[start:], separator) for separator, rows in tables.items() if rows[start:]]
        for ((_, header), *rest), separator in sorted(below, key=lambda t: -len(t[0][0][1])):
            body = [(line, row) for line, row in rest if row != header]
            rows = [(row + [""] * len(header))[: len(header)] for _, row in body]
            sheet = Sheet(name, header, rows, [line for line, _ in body], separator)
            if is_wanted(sheet):
                for index, (_, row) in enumerate(body):
                    if any(row[len(header) :]):
                        raise sheet.error(index, "there are more cells than the header has.")
                return sheet
    raise StatgradeError(f"{name} has no header row with {wanted}.")


def _rows(text: str, separator: str) -> list[tuple[int, Row]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    return [(reader.line_num, row) for row in reader if any(map(str.isalnum, "".join(row)))]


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
    return starts_so and not NUMBER.fullmatch(cell)


def number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text := text.strip()) else None
