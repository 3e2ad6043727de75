"""An instructor's table of data, as a DataFrame."""

import re
from collections import Counter
from collections.abc import Collection
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.authoring.values import Frame
from grader.errors import StatgradeError
from grader.tables.grid import Row, read_grid
from grader.tables.numbers import readings

MAX_BYTES = 10 * 2**20
MISSING = {"", "na", "n/a", "nan", "null", "?", "#n/a", "-"}
UNITS = "$€£%() "
STRAY_WORDS = 2  # a column of numbers with no more distinct words than this has a mistake in it
STRAY_SHARE = 0.05  # and so has one with a smaller share of words than this

Rows = list[tuple[int, Row]]


class Cell(NamedTuple):
    """`numbers` has what the text means with each decimal mark, and is empty for a word."""

    line: int
    text: str
    numbers: dict[str, Decimal]

    @property
    def is_missing(self) -> bool:
        return self.text.lower() in MISSING


def read_table(
    path: Path, decimal: str | None = None, text: Collection[str] = (), *, min_columns: int = 2
) -> Frame:
    """Read a CSV or .xlsx file, passing over titles and empty rows.

    `decimal` is "." or ",". `text` names columns that stay text, however they look. One column
    is refused unless `min_columns` is 1, since it is more often a table with an unknown separator.
    """
    try:
        names = frozenset([text] if isinstance(text, str) else text)
        return _table(path, decimal, names, min_columns, path.stat().st_mtime_ns).copy()
    except OSError as error:
        raise StatgradeError(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise StatgradeError(f"{path}: {error}.") from None


@cache
def _table(
    path: Path, decimal: str | None, as_text: frozenset[str], min_columns: int, changed_at: int
) -> Frame:
    import pandas as pd

    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"this is over the limit of {MAX_BYTES // 2**20} MB for a table")
    grid, read = read_grid(str(path), path.read_bytes()), cache(readings)
    tidy = [(line, [" ".join(cell.split()) for cell in row]) for line, row in grid.rows]
    if (start := _header_place(tidy, min_columns)) is None:
        raise ValueError(f"this holds no table with a header, two columns and a row{grid.hint}")
    header, rows = _header_and_rows(tidy[start:])
    columns = {
        name: [Cell(line, row[place], read(row[place])) for line, row in rows]
        for place, name in header.items()
    }
    _refuse_units([cells for name, cells in columns.items() if name not in as_text])
    numeric = [n for n, cells in columns.items() if n not in as_text and _is_numeric(n, cells)]
    numbers = [cell for name in numeric for cell in columns[name] if cell.numbers]
    mark = decimal or _decimal_mark(numbers, grid.separator)
    return pd.DataFrame(
        {
            name: [_value(cell, mark if name in numeric else None) for cell in cells]
            for name, cells in columns.items()
        }
    )


def _header_and_rows(rows: Rows) -> tuple[dict[int, str], Rows]:
    """Return the names by position, and the rows below. A column with no name is left out."""
    (line, names), *body = rows
    header = {place: name for place, name in enumerate(names) if name}
    if all(map(readings, header.values())):
        raise ValueError(f"line {line} holds numbers, where the names of the columns belong")
    for name, count in Counter(header.values()).items():
        if count > 1:
            raise ValueError(f"{count} columns are called {name!r}")
    for line, row in body:
        if len(row) <= max(header) or any(row[len(names) :]):
            raise ValueError(f"line {line} has {len(row)} cells, but the header has {len(names)}")
        if re.fullmatch(r"(grand )?totals?:?", row[0], re.I) and line == body[-1][0]:
            raise ValueError(f"line {line} looks like a row of totals; remove it")
    return header, [(line, row) for line, row in body if row != names]


def _header_place(rows: Rows, min_columns: int) -> int | None:
    """Find the first row that is about as full as most. Those above it are titles or comments."""
    filled = [sum(map(bool, row)) for _, row in rows]
    [(usual, _)] = Counter(filled or [0]).most_common(1)
    for place, (_, row) in enumerate(rows[:-1]):
        is_comment = row[0].startswith("#") and len(row) != len(rows[-1][1])
        if filled[place] >= max(usual - 1, min(usual, 2), min_columns) and not is_comment:
            return place
    return None


def _refuse_units(columns: list[list[Cell]]) -> None:
    """Refuse a first row that has words or dashes, and no number, above the columns of numbers."""
    tops = [
        first
        for first, *rest in filter(None, columns)
        if any(c.numbers for c in rest) and all(c.numbers or c.is_missing for c in rest)
    ]
    has_words = any(not top.is_missing for top in tops)
    has_dashes = len(tops) > 1 and any(top.text == "-" for top in tops)
    if (has_words or has_dashes) and not any(readings(top.text.strip(UNITS)) for top in tops):
        shown = ", ".join(repr(top.text) for top in tops[:3])
        raise ValueError(
            f"line {tops[0].line} has {shown} where numbers belong; remove it if it gives units"
        )


def _is_numeric(name: str, cells: list[Cell]) -> bool:
    """Tell numbers from text, and refuse numbers with units or with a few stray words."""
    present = [cell for cell in cells if not cell.is_missing]
    if not (words := [cell for cell in present if not cell.numbers]):
        return True
    share, distinct = len(words) / len(present), {cell.text for cell in words}
    are_strays = share < STRAY_SHARE or (share < 0.5 and len(distinct) <= STRAY_WORDS)
    with_units = [cell for cell in words if readings(cell.text.strip(UNITS))]
    if are_strays or 2 * len(with_units) > len(words):
        line, text, _ = (with_units or words)[0]
        raise ValueError(
            f"line {line} has {text!r} in {name!r}, where a plain number belongs. "
            f"If the column is text, pass `text=[{name!r}]` to `read_table`"
        )
    return False


def _decimal_mark(cells: list[Cell], separator: str) -> str:
    fitting = [mark for mark in ".," if all(mark in cell.numbers for cell in cells)]
    unclear = (c for c in cells if "," in c.text or (separator == ";" and "." in c.text))
    if len(fitting) == 2 and (cell := next(unclear, None)):
        fix = 'pass `decimal="."` or `decimal=","` to `read_table`'
        raise ValueError(
            f"{cell.text!r} on line {cell.line} could be a fraction or thousands; {fix}"
        )
    return fitting[0] if fitting else "."


def _value(cell: Cell, mark: str | None) -> str | float:
    if cell.is_missing:
        return float("nan")
    if mark is None:
        return cell.text
    if mark not in cell.numbers:
        raise ValueError(
            f"{cell.text!r} on line {cell.line} is not a number with {mark!r} as its decimal mark"
        )
    is_whole = mark not in cell.text and "e" not in cell.text.lower()
    return int(cell.numbers[mark]) if is_whole else float(cell.numbers[mark])
