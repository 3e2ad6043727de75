"""What the grader needs to know of a system. This plain one is a folder, and a roster by hand."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from grader.lms.sheet import Row, Sheet, maximum

IDENTITIES = ("ID", "Student ID", "Student number", "Username", "Login", "Email", "Email address")
NAMES = ("Student", "Name", "Full name", "Student name")


@dataclass(frozen=True)
class Origin:
    """What the name of a file or folder in a download tells.

    Files with the same `id` and `time` are one attempt. `file` is the student's own name for it,
    and is empty for a file that the system added. `is_late` is None where the system does not say.
    """

    id: str
    name: str
    key: str
    file: str
    time: str = ""  # ISO with no zone, or as written if it cannot be read
    is_late: bool | None = None
    serial: int = 0  # larger for a later upload


@dataclass(frozen=True)
class Person:
    """A row of a roster. `ids` stay the same all term, and `download_id` is in a download's names.

    `alias` is what a download calls them under anonymous marking.
    """

    row: int
    name: str
    ids: tuple[str, ...]
    download_id: str = ""
    group: str = ""
    time: str = ""
    is_draft: bool = False
    due: str = ""
    alias: str = ""
    extension: str = ""  # which takes the place of `due`


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    maximum: float | None


@dataclass(frozen=True)
class Entry:
    """What goes in one row of an upload."""

    score: float
    comment: str


@dataclass(frozen=True)
class Feedback:
    """One student's report. `source` is the name in the download of the file that was graded."""

    source: str
    html: Callable[[], str]
    text: Callable[[], str]


@dataclass(frozen=True)
class Upload:
    """A file of grades. `left_out` counts the entries that the LMS's own file keeps out of it."""

    text: str
    notes: list[str] = field(default_factory=list)
    left_out: int = 0


class System:
    name = "plain"
    # Whether a roster has the ids that are in a download's names. If not, people go by name.
    shares_ids = False
    ids_change = False  # from one assignment to the next
    group_ids = False  # whether a group has an id of its own there

    def origins(self, files: Mapping[str, Callable[[], bytes]]) -> dict[str, Origin]:
        """Of the names at the top of a download that have this system's form."""
        return {}

    def is_roster(self, sheet: Sheet) -> bool:
        return sheet.column(*IDENTITIES, *NAMES, "Last name") is not None and (
            len(sheet.header) > 1 or not any(re.search("[;\t|]", row[0]) for row in sheet.rows)
        )

    def people(self, sheet: Sheet) -> list[Person]:
        return [
            Person(
                index,
                full_name(sheet, row),
                cells(sheet, row, *IDENTITIES),
                group=sheet.cell(row, "Group"),
            )
            for index, row in enumerate(sheet.rows)
        ]

    def cautions(self, sheet: Sheet) -> list[str]:
        return []

    def columns(self, sheet: Sheet) -> list[Column]:
        """Those that can take a grade."""
        return []

    def upload(self, sheet: Sheet, column: Column, entries: dict[int, Entry]) -> Upload:
        """The sheet with only the rows in `entries`: a blank cell can erase a grade."""
        raise NotImplementedError

    def feedback(self, report: Feedback) -> dict[str, bytes]:
        """One student's files in the zip that the system takes back."""
        return {}


def full_name(sheet: Sheet, row: Row) -> str:
    return sheet.cell(row, *NAMES) or " ".join(cells(sheet, row, "First name", "Last name"))


def cells(sheet: Sheet, row: Row, *headers: str) -> tuple[str, ...]:
    return tuple(filter(None, (sheet.cell(row, header) for header in headers)))


def columns_like(sheet: Sheet, pattern: re.Pattern[str]) -> list[Column]:
    """The pattern's first group is the title, and its third the maximum."""
    found = (pattern.fullmatch(header.strip()) for header in sheet.header)
    return [Column(place, m[1], maximum(m[3] or "")) for place, m in enumerate(found) if m]


def decimal(score: float, mark: str = ".") -> str:
    return f"{score:.2f}".replace(".", mark)
