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

MAX_BYTES = 20 * 2**20
MAX_TITLE_ROWS = 10
SEPARATORS = ",;\t|"
NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
WITH_POINT = re.compile(r"^(\d+)\.0$")  # as pandas saves an id, in a column that has a gap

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
        return "" if place is None else WITH_POINT.sub(r"\1", row[place].strip())

    def error(self, index: int, problem: str) -> StatgradeError:
        return StatgradeError(f"{self.name}, line {self.lines[index]}: {problem}")


def read_file(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise StatgradeError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB.")
    return path.read_bytes()


def parse(name: str, data: bytes, is_wanted: Callable[[Sheet], bool], wanted: str) -> Sheet:
    """Read a CSV or .xlsx file. The header is the first row that `is_wanted` accepts."""
    tables = _workbook_rows(name, data) if data.startswith(b"PK\x03\x04") else _csv_rows(name, data)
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


def _csv_rows(name: str, data: bytes) -> dict[str, list[tuple[int, Row]]]:
    """Split the text by each possible separator. Windows' Excel saves it in cp1252."""
    from bs4.dammit import UnicodeDammit  # slow to import, and many commands read no sheet

    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise StatgradeError(f'{name} is neither CSV text nor .xlsx. Save it as "CSV UTF-8".')
    readers = {s: csv.reader(io.StringIO(text, newline=""), delimiter=s) for s in SEPARATORS}
    try:
        return {s: _filled((rows.line_num, row) for row in rows) for s, rows in readers.items()}
    except csv.Error as error:
        raise StatgradeError(f"{name} cannot be read as CSV: {error}.") from None


def _workbook_rows(name: str, data: bytes) -> dict[str, list[tuple[int, Row]]]:
    from grader.lms.workbook import workbook_rows

    return {",": _filled(enumerate(workbook_rows(name, data), 1))}


def _filled(rows: Iterable[tuple[int, Row]]) -> list[tuple[int, Row]]:
    return [(line, row) for line, row in rows if any(map(str.isalnum, "".join(row)))]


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


def maximum(text: str) -> float | None:
    """Read a column's maximum, such as "1,000.00". "1,000" could be 1 or 1000, and gives None."""
    text = re.sub(r"[\s'’]", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        return None
    return number(re.sub(r"[.,](?=\d{3}[.,])", "", text))


def number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text := text.strip()) else None
