"""The one reader of CSV and .xlsx files. Every cell stays text."""

import csv
import io
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.errors import StatgradeError
from grader.text import decode

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = [",", ";", "\t", "|"]
SAMPLE_LENGTH = 20_000

Row = list[str]
_detecting = threading.Lock()  # CleverCSV changes a global limit while it works


@dataclass(frozen=True)
class Grid:
    """A file's rows that are not blank, each with the number of its line.

    `hint` ends a message which says that no table was found.
    """

    rows: list[tuple[int, Row]]
    separator: str
    hint: str


def read_grid(name: str, data: bytes) -> Grid:
    """Read a workbook, or text with any usual separator. The content decides which it is."""
    if data.startswith(b"PK\x03\x04"):
        from grader.tables.workbook import workbook_rows  # slow to import

        rows, separator = list(enumerate(workbook_rows(name, data), 1)), ","
        hint = " on the sheet that was open when it was saved"
    else:
        rows, separator = _csv_rows(name, decode(data))
        hint = ""
    return Grid([(line, row) for line, row in rows if "".join(row).strip()], separator, hint)


def _csv_rows(name: str, text: str) -> tuple[list[tuple[int, Row]], str]:
    if "\0" in text:
        raise StatgradeError(f'{name} is neither CSV text nor .xlsx. Save it as "CSV UTF-8".')
    separator = _separator(text[:SAMPLE_LENGTH])
    reader = _reader(text, separator)
    try:
        return [(reader.line_num, row) for row in reader], separator
    except csv.Error as error:
        raise StatgradeError(f"{name} cannot be read as CSV: {error}.") from None


@lru_cache(64)
def _separator(sample: str) -> str:
    """Let CleverCSV choose among the separators that leave the fewest rows in one piece.

    Offered all of them, it prefers the commas in names and dates to a header's semicolon.
    """
    whole = {s: sum(len(row) == 1 for row in _reader(sample, s)) for s in SEPARATORS if s in sample}
    likely = [separator for separator in whole if whole[separator] == min(whole.values())] or [","]
    if len(likely) == 1:
        return likely[0]
    from clevercsv import Detector  # slow to import

    with _detecting:
        dialect = Detector().detect(sample, likely)
    return (dialect and dialect.delimiter) or likely[0]


def _reader(text: str, separator: str) -> "Reader":
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
