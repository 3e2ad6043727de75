"""The cells of an Excel workbook, as the text that Excel shows."""

import io
import re
import warnings
import zipfile
from datetime import datetime
from typing import Any

import openpyxl

from grader.errors import StatgradeError

MAX_UNPACKED_BYTES = 100 * 2**20
MAX_CELLS = 5_000_000


def workbook_rows(name: str, data: bytes) -> list[list[str]]:
    """Return the rows of the sheet that was open when the workbook was saved."""
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise StatgradeError(f"{name} unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
            sheet.reset_dimensions()  # other programs often state them wrongly
            rows: list[list[str]] = []
            cells = width = 0
            for row in sheet.iter_rows():
                width = max(width, len(row))  # a workbook leaves out a row's last empty cells
                if (cells := cells + (width if row else 0) + 1) > MAX_CELLS:
                    raise StatgradeError(f"{name} is over the limit of {MAX_CELLS:,} cells.")
                rows.append([*map(_shown, row), *[""] * (width - len(row))] if row else [])
            return rows
    except StatgradeError:
        raise
    except Exception:  # a damaged workbook raises errors of many kinds
        raise StatgradeError(f'{name} cannot be read as .xlsx. Save it as "CSV UTF-8".') from None


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime) and "h" not in cell.number_format.lower():
        return value.date().isoformat()
    if isinstance(value, int | float) and cell.number_format.endswith("%"):
        return f"{100 * value:g}%"  # a mark of 80% is not 0.8 points
    # An id keeps its leading zeros, and a maximum its decimals.
    if isinstance(value, int) and (form := re.fullmatch(r"(0+)(\.0+)?", cell.number_format)):
        return f"{value:0{len(form[1])}}{form[2] or ''}"
    return "" if value is None else str(value)
