"""A data file with other measurements, and otherwise just as the instructor saved it."""

import gzip
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from grader.authoring import Array, Rng
from grader.masters.measurements import Measurements

SEPARATORS = (",", ";", "\t", r"\|", r"[ \t]+")
NUMBER = re.compile(r'([ "]*)([-+]?(?:0|[1-9]\d*)?(?:([.,])(\d*))?([eE][-+]?\d+)?)([ "]*)')
MAX_DECIMALS = 15
MAX_WORDS = 3  # a column with more distinct words than this, such as ticket numbers, is text
SNIFFED = 50_000
TOTAL = re.compile(r'[" ]*(grand )?(totals?|sum|mean|average)[": ]*', re.I)

Row = list[tuple[str, str]]  # each cell, with what ends it


@dataclass(frozen=True)
class DataFile:
    """A file's tables, and `write`, which makes the file again from new values for each."""

    content: bytes
    tables: list[Measurements]
    write: Callable[[list[Array], bool], bytes]

    @property
    def measured(self) -> list[str]:
        return [name for table in self.tables for name in table.names]

    def varied(self, rng: Rng, strength: float) -> bytes:
        tables = [table.varied(rng, strength) for table in self.tables]
        return self.write(tables, False) if self.measured else self.content

    def nudged(self, rng: Rng) -> bytes:
        tables = [table.nudged(rng) for table in self.tables]
        return self.write(tables, True) if self.measured else self.content


def read_data_file(name: str, content: bytes) -> DataFile:
    """Read text, gzipped text, a workbook or a numpy array. Any other file is never varied."""
    stem, _, suffix = name.lower().rpartition(".")
    if suffix == "gz":
        inner = read_data_file(stem, gzip.decompress(content))
        return DataFile(
            content, inner.tables, lambda *new: gzip.compress(inner.write(*new), mtime=0)
        )
    readers = {"xlsx": _workbook, "npy": _array} | dict.fromkeys(
        ("csv", "tsv", "txt", "dat", "data"), _text
    )
    return (
        readers[suffix](content) if suffix in readers else DataFile(content, [], lambda *_: content)
    )


def _text(content: bytes) -> DataFile:
    """Only the digits of measurements are replaced, so every reader parses the file as before."""
    text = content.decode("latin-1")  # which gives back the same bytes, whatever they mean
    separator = max(SEPARATORS, key=lambda each: _count_numbers(_rows(text[:SNIFFED], each)))
    rows = _rows(text, separator)
    names, body = _header_and_body(rows)
    numbers = [[_number(cell[0]) for cell in row] for row in body]
    values, decimals = np.full((len(body), len(names)), np.nan), []
    grouped: set[int] = set()
    for j, column in enumerate(zip(*numbers)):
        words = {row[j][0] for row, number in zip(body, column) if not number}
        if _has_thousands(column, separator):  # those cells are left as they are
            grouped.add(j)
            column = tuple(None if n and n[3] == "," else n for n in column)
            for row_numbers, number in zip(numbers, column):
                row_numbers[j] = number
        if len(words) <= MAX_WORDS:
            values[:, j] = [float(n[2].replace(",", ".")) if n else np.nan for n in column]
        decimals.append(max((_decimals(number) for number in column if number), default=0))
    table = Measurements([name.strip('" \xef\xbb\xbf') for name in names], values, decimals)

    def write(new: list[Array], is_exact: bool) -> bytes:
        cells = {id(row): [cell[0] for cell in row] for row in body}
        # A column with commas between thousands is read as text, which any nudge would change.
        for j in (j for j in table.columns if not (is_exact and j in grouped)):
            mark = next((row[j][3] for row in numbers if row[j] and row[j][3]), ".")  # type: ignore[index]
            for i in np.flatnonzero(
                np.isfinite(values[:, j]) & (new[0][:, j] != values[:, j])
            ).tolist():
                old, value = numbers[i][j], float(new[0][i, j])
                assert old
                digits = repr(value) if is_exact else f"{value:.{decimals[j]}f}"
                digits += ".0" if old[3] and "." not in digits and "e" not in digits else ""
                digits = digits.replace(".", mark)
                if separator in digits and '"' not in old[1]:  # it was a whole number
                    digits = f'"{digits}"'
                cells[id(body[i])][j] = f"{old[1]}{digits}{old[6]}"
        pieces = (
            new + end
            for row in rows
            for new, (_, end) in zip(cells.get(id(row)) or [cell[0] for cell in row], row)
        )
        return "".join(pieces).encode("latin-1")

    return DataFile(content, [table], write)


def _header_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Return the columns' names and the rows of data, without any title or row of totals."""
    [(width, _)] = Counter([len(row) for row in rows if len(row) > 1] or [1]).most_common(1)
    body = [row for row in rows if len(row) == width]
    if body and TOTAL.fullmatch(body[-1][0][0]):
        body.pop()
    if rows and len(rows[0]) == width - 1 > 1:  # R writes a header that is one name short
        return ["", *(cell for cell, _ in rows[0])], body
    names: list[str] = []
    for place, row in enumerate(body):
        cells = [cell for cell, _ in row]
        if names and any(map(_number, cells)):
            return names, body[place:]
        if sum(map(bool, cells)) > (width > 2):  # a title fills one cell
            names = cells
    return names, []


def _rows(text: str, separator: str) -> list[Row]:
    """Split text into rows of cells, each with what ends it, so that nothing is lost."""
    is_spaces = separator.endswith("+")
    spaces, unquoted = (" *", r"\S*") if is_spaces else ("", rf"[^{separator}\r\n]*")
    content = rf' *"(?:[^"]|"")*+"{unquoted}|{spaces}{unquoted}'
    cell = re.compile(rf"({content})({spaces}(?:\r\n|\n|\r|\Z)|{separator}|(?s:.))")
    rows: list[Row] = [[]]
    for found in cell.findall(text):
        rows[-1].append(found)
        if found[1].endswith(("\n", "\r")) or not found[1]:
            rows.append([])
    return [row for row in rows if any(map(any, row))]


def _count_numbers(rows: list[Row]) -> tuple[int, int]:
    """Count the rows that are split alike, and then the numbers in them."""
    numeric = [row for row in rows if any(_number(cell) for cell, _ in row)]
    [(width, _)] = Counter([len(row) for row in numeric] or [0]).most_common(1)
    alike = [row for row in rows if len(row) == width]
    return len(alike) * (width > 1), sum(bool(_number(cell)) for row in alike for cell, _ in row)


def _number(text: str) -> re.Match[str] | None:
    found = NUMBER.fullmatch(text)
    return found if found and re.match(r"[-+]?[.,]?\d", found[2]) else None


def _has_thousands(column: tuple[re.Match[str] | None, ...], separator: str) -> bool:
    """Tell whether a comma in a column's numbers is something other than their decimal mark."""
    with_comma = [number for number in column if number and number[3] == ","]
    others = [number for number in column if number and number[3] != ","]
    if not with_comma or any(number[3] for number in others):
        return bool(with_comma)
    is_in_threes = all(len(number[4]) == 3 for number in with_comma)
    return is_in_threes and (separator == "," or any(len(number[2]) > 3 for number in others))


def _decimals(number: re.Match[str]) -> int:
    return min(max(len(number[4] or "") - int((number[5] or "e0")[1:6]), 0), MAX_DECIMALS)


def _decimals_of(column: Array) -> int:
    present = column[np.isfinite(column)]
    return next(
        (d for d in range(MAX_DECIMALS) if np.all(present.round(d) == present)), MAX_DECIMALS
    )


def _table(names: list[str], values: Array) -> Measurements:
    return Measurements(names, values, list(map(_decimals_of, values.T)))


def _workbook(content: bytes) -> DataFile:
    import openpyxl

    def opened() -> "openpyxl.Workbook":
        return openpyxl.load_workbook(io.BytesIO(content), data_only=True)

    tables = []
    for sheet in opened():
        rows = list(sheet.values) or [()]
        heads = (takewhile(lambda c: type(c) not in (int, float), cells) for cells in zip(*rows))
        names = [[c for c in ["", *head] if isinstance(c, str)][-1] for head in heads]
        numbers = [[c if type(c) in (int, float) else np.nan for c in row] for row in rows[1:]]
        tables.append(_table(names, np.array(numbers, float).reshape(len(rows) - 1, len(names))))

    def write(new: list[Array], is_exact: bool) -> bytes:
        book = opened()
        for sheet, table, values in zip(book, tables, new):
            for j in table.columns:
                for i in np.flatnonzero(np.isfinite(values[:, j])).tolist():
                    sheet.cell(i + 2, j + 1).value = float(values[i, j])
        book.save(saved := io.BytesIO())
        return saved.getvalue()

    return DataFile(content, tables, write)


def _array(content: bytes) -> DataFile:
    try:
        array = np.load(io.BytesIO(content))
    except ValueError:  # it holds objects
        array = np.zeros(0)
    if array.dtype.kind not in "fiu" or array.ndim not in (1, 2) or not array.size:
        return DataFile(content, [], lambda *_: content)
    values = array.reshape(len(array), -1).astype(float)

    def write(new: list[Array], is_exact: bool) -> bytes:
        np.save(
            saved := io.BytesIO(),
            new[0].reshape(array.shape).astype(float if is_exact else array.dtype),
        )
        return saved.getvalue()

    return DataFile(
        content, [_table([f"column {j}" for j in range(values.shape[1])], values)], write
    )
