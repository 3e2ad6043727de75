"""An instructor's CSV file, read as people save them."""

import csv
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from grader.authoring.values import Frame
from grader.errors import StatgradeError

MAX_BYTES = 10 * 2**20
SEPARATORS = ",;\t|"
MISSING = {"", "na", "n/a", "nan", "null", "?", "#n/a", "-"}
NUMBER = re.compile(r"[-+]?(\d[\d.,' ]*|[.,]\d+)(e[-+]?\d+)?", re.I)
# A number as each convention writes it: the decimal mark, and a pattern with optional grouping.
CONVENTIONS = {
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}([{group}' ]\d{{3}})+|\d*)([{mark}]\d*)?(e[-+]?\d+)?", re.I
    )
    for mark, group in (".,", ",.")
}
Row = tuple[int, list[str]]


def read_table(path: Path, decimal: str | None = None) -> Frame:
    """Any usual separator, with titles and empty rows passed over. `decimal` is "." or ","."""
    try:
        return _table(path, decimal, path.stat().st_mtime_ns).copy()
    except OSError as error:
        raise StatgradeError(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise StatgradeError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    except (ValueError, csv.Error) as error:
        raise StatgradeError(f"{path}: {error}.") from None


@cache
def _table(path: Path, decimal: str | None, changed_at: int) -> Frame:
    import pandas as pd

    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"this is over the limit of {MAX_BYTES // 2**20} MB for a table")
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = file.readlines()
    separator = max(SEPARATORS, key=lambda separator: _regularity(_rows(lines[:200], separator)))
    header, rows = _header_and_rows(_rows(lines, separator))
    cells = {name: [(line, row[j]) for line, row in rows] for j, name in header.items()}
    numeric = [name for name in cells if _is_numeric(name, cells[name])]
    numbers = [cell for name in numeric for cell in cells[name] if cell[1].lower() not in MISSING]
    mark = decimal or _decimal_mark(numbers, separator)
    return pd.DataFrame(
        {
            n: [_value(c, mark if n in numeric else None) for c in column]
            for n, column in cells.items()
        }
    )


def _rows(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = ((reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader)
    return [(line, row) for line, row in rows if any(row) and not row[0].startswith("#")]


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows have the commonest width above one, and that width."""
    widths = Counter(len(row) for _, row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 1))


def _header_and_rows(rows: list[Row]) -> tuple[dict[int, str], list[Row]]:
    """Names by position. A column without one, such as a saved index, is left out."""
    filled = Counter(sum(map(bool, row)) for _, row in rows)
    usual = max(filled, key=filled.__getitem__, default=0)
    start = next(
        (i for i, (_, row) in enumerate(rows) if sum(map(bool, row)) >= max(usual - 1, 2)), None
    )
    if start is None or start == len(rows) - 1:
        raise ValueError("this holds no table with a header, two columns and a row")
    (line, names), body = rows[start], rows[start + 1 :]
    header = {place: name for place, name in enumerate(names) if name}
    if all(map(NUMBER.fullmatch, header.values())):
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


def _is_numeric(name: str, cells: list[tuple[int, str]]) -> bool:
    present = [
        (line, text.replace("−", "-")) for line, text in cells if text.lower() not in MISSING
    ]
    odd = [(line, text) for line, text in present if not NUMBER.fullmatch(text)]
    with_units = [cell for cell in odd if NUMBER.fullmatch(cell[1].strip("$€£%() "))]
    if with_units or (odd and 2 * len(odd) < len(present)):
        line, text = (with_units or odd)[0]
        raise ValueError(f"line {line} has {text!r} in {name!r}, where a plain number belongs")
    return not odd


def _decimal_mark(numbers: list[tuple[int, str]], separator: str) -> str:
    texts = [(line, text.replace("−", "-")) for line, text in numbers]
    fitting = [m for m, form in CONVENTIONS.items() if all(form.fullmatch(t) for _, t in texts)]
    marked = [
        (line, text) for line, text in texts if "," in text or (separator == ";" and "." in text)
    ]
    if len(fitting) == 2 and marked:
        line, text = marked[0]
        fix = 'pass `decimal="."` or `decimal=","` to `read_table`'
        raise ValueError(f"{text!r} on line {line} could be a fraction or thousands; {fix}")
    return fitting[0] if fitting else "."


def _value(cell: tuple[int, str], mark: str | None) -> Any:
    line, text = cell
    if text.lower() in MISSING:
        return float("nan")
    if mark is None:
        return text
    text = text.replace("−", "-")
    if not CONVENTIONS[mark].fullmatch(text):
        raise ValueError(
            f"{text!r} on line {line} is not a number with {mark!r} as its decimal mark"
        )
    plain = re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")
    return int(plain) if plain.lstrip("+-").isdigit() else float(plain)
