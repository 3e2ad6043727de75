"""D2L Brightspace: its download, its grade import, and Add Feedback Files."""

import contextlib
import re
from collections.abc import Callable, Mapping
from datetime import datetime

from grader.lms.sheet import Sheet, to_csv
from grader.lms.system import (
    Column,
    Entry,
    Feedback,
    Origin,
    Person,
    System,
    Upload,
    cells,
    columns_like,
    decimal,
    full_name,
)

NAME = re.compile(
    r"(?P<folder>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4} \d{3,4}( ?[AaPp][Mm])?))"
    r"( - (?P<file>.+))?"
)
DATES = ("%b %d, %Y", "%B %d, %Y", "%d %b %Y", "%d %B %Y", "%d %B, %Y", "%d %b, %Y")
GRADE = re.compile(r"(.*) Points Grade *(<.*?(?:MaxPoints:([\d.,]+).*)?>)?", re.I)
IDENTITY = ("OrgDefinedId", "Username")
END = "End-of-Line Indicator"


class Brightspace(System):
    name = "Brightspace"

    def origins(self, files: Mapping[str, Callable[[], bytes]]) -> dict[str, Origin]:
        found = {
            name: Origin(
                m["id"],
                _repaired(m["name"]),
                f"{_repaired(m['name'])}_{m['id']}",
                m["file"] or name,
                _time(m["time"]),
            )
            for name in files
            if (m := NAME.fullmatch(name))
        }
        comments = {"index.html": Origin("", "", "", "")} if "index.html" in files else {}
        return found and found | comments

    def is_roster(self, sheet: Sheet) -> bool:
        return sheet.column(END) is not None and sheet.column(*IDENTITY) is not None

    def people(self, sheet: Sheet) -> list[Person]:
        return [
            Person(
                index,
                full_name(sheet, row),
                tuple(cell.lstrip("#") for cell in cells(sheet, row, *IDENTITY, "Email")),
            )
            for index, row in enumerate(sheet.rows)
        ]

    def columns(self, sheet: Sheet) -> list[Column]:
        return columns_like(sheet, GRADE)

    def upload(self, sheet: Sheet, column: Column, entries: dict[int, Entry]) -> Upload:
        identity = [name for name in IDENTITY if sheet.column(name) is not None]
        rows = [[*identity, sheet.header[column.place].strip(), END]]
        for index, entry in entries.items():
            rows.append(
                [
                    *(sheet.cell(sheet.rows[index], name) for name in identity),
                    decimal(entry.score),
                    "#",
                ]
            )
        return Upload(
            to_csv(rows), ["Brightspace publishes these grades as soon as they are imported."]
        )

    def feedback(self, report: Feedback) -> dict[str, bytes]:
        m = NAME.fullmatch(report.source)
        return {f"{_repaired(m['folder'])}/feedback.html": report.html().encode()} if m else {}


def _time(text: str) -> str:
    """Of "Mar 3, 2026 412 PM". In another language it stays as it is, and so is no known time."""
    date, clock, half = re.findall(r"(.*) (\d{3,4}) ?([AaPp][Mm])?$", " ".join(text.split()))[0]
    for form in DATES:
        with contextlib.suppress(ValueError):
            time = "%I%M%p" if half else "%H%M"
            return datetime.strptime(f"{date} {clock:0>4}{half}", f"{form} {time}").isoformat()
    return text


def _repaired(name: str) -> str:
    """Its zips can hold UTF-8 names without saying so, which are then read as code page 437."""
    with contextlib.suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name
