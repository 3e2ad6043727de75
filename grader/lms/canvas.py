"""Canvas: Download Submissions, the gradebook's CSV, and Re-Upload Submissions."""

import json
import re
import textwrap
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from grader.lms.sheet import Sheet, folded, maximum, to_csv
from grader.lms.system import (
    Column,
    Entry,
    Feedback,
    Origin,
    Person,
    System,
    Upload,
    cells,
    decimal,
    full_name,
)
from grader.storage import zipped

NAMED = re.compile(
    r"(?P<name>.+?)_(?P<late>(LATE|late)_)?(?P<id>\d{3,})_"
    r"((?P<serial>\d{4,})_(?P<file>.+)|(text|link)\.html)"
)
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>\w{5})_(?P<serial>\d+)_(?P<file>.+)")
# A name that was used before gets a number or a UUID, and `import helpers` must still work.
CLASH = re.compile(r"-(\d+|[0-9a-f-]{36})(?=\.py$)")
COURSE_CODE = re.compile(r".*\d.*_\d+|.*_(\d{3}|20\d\d)")  # stat101_2027, stat_201, stat_2027
MAX_FILES_OF_ONE = 6
IDENTITY = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
DROPPED = re.compile(r"(Current|Final) (Score|Points|Grade)")


class Canvas(System):
    name = "Canvas"
    shares_ids = True

    def origins(self, files: Mapping[str, Callable[[], bytes]]) -> dict[str, Origin]:
        found = {
            name: Origin(
                parts["id"],
                parts["name"],
                f"{parts['name']}_{parts['id']}",
                CLASH.sub("", parts["file"] or ""),
                is_late=bool(parts["late"]),
                serial=int(parts["serial"] or 0),
            )
            for name in files
            if (parts := _parts(name))
        }
        # A course code and student numbers can look like one user with many files.
        keys = {origin.key.casefold() for origin in found.values()}
        is_many = len(found) > MAX_FILES_OF_ONE or any(map(COURSE_CODE.fullmatch, keys))
        return {} if len(keys) == 1 < len(found) and is_many else found

    def is_roster(self, sheet: Sheet) -> bool:
        return sheet.column("ID") in (1, 2) and sheet.column("Section") is not None

    def people(self, sheet: Sheet) -> list[Person]:
        return [
            Person(index, name, cells(sheet, row, *IDENTITY[:3]), sheet.cell(row, "ID"))
            for index, row in enumerate(sheet.rows)
            if sheet.cell(row, "ID") and folded(name := full_name(sheet, row)) != "studenttest"
        ]

    def columns(self, sheet: Sheet) -> list[Column]:
        points = _points_row(sheet)
        return [
            Column(place, found[1], maximum(points[place]) if points else None)
            for place, header in enumerate(sheet.header)
            if (found := ASSIGNMENT.fullmatch(header.strip()))
        ]

    def upload(self, sheet: Sheet, column: Column, entries: dict[int, Entry]) -> Upload:
        identity = [name for name in IDENTITY if sheet.column(name) is not None]
        rows = [["Student", *identity, sheet.header[column.place].strip()]]
        for index, entry in entries.items():
            row = sheet.rows[index]
            if row[column.place].strip().upper() not in ("EX", "N/A"):
                kept = [sheet.cell(row, name) for name in identity]
                rows.append([full_name(sheet, row), *kept, decimal(entry.score)])
        notes = []
        if excused := len(entries) + 1 - len(rows):
            notes.append(f"Left as they are in Canvas: {excused} marked EX or N/A.")
        if DROPPED.search(column.title):
            notes.append(f"Canvas ignores a column called {column.title!r}. Rename the assignment.")
        return Upload(to_csv(rows), notes, excused)

    def feedback(self, report: Feedback) -> dict[str, bytes]:
        """It arrives under the name of the student's own file, so it must be of the same type."""
        parts = _parts(report.source)
        if not parts or not parts["file"]:
            return {}
        suffix = PurePosixPath(parts["file"]).suffix.lower()
        name = f"{PurePosixPath(report.source).stem}_feedback{suffix}"
        if suffix == ".zip":
            return {name: zipped({"feedback.html": report.html().encode(errors="replace")})}
        if suffix == ".ipynb":
            cell = {
                "cell_type": "markdown",
                "metadata": {},
                "source": textwrap.indent(report.text(), "    "),
            }
            notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 0}
            return {name: json.dumps(notebook).encode()}
        return (
            {name: textwrap.indent(report.text(), "# ").encode()}
            if suffix in (".py", ".txt")
            else {}
        )


def _parts(name: str) -> re.Match[str] | None:
    return ANONYMOUS.fullmatch(name) or NAMED.fullmatch(name)


def _points_row(sheet: Sheet) -> list[str] | None:
    """It has no fixed place and may be translated, but it has a name and no id."""
    return next((row for row in sheet.rows if row[0].strip() and not sheet.cell(row, "ID")), None)
