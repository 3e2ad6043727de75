"""What the gradebook holds."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["mark", "override", "floor", "forget", "regrade", "open", "release"]
Role = Literal["student", "staff", "instructor"]
WEB = "web"  # the system of work that was uploaded to statgrade itself


@dataclass(frozen=True)
class Handin:
    """One attempt. `files` has the path, size, hash and name in the download of each file.

    `problem` says why the files could not be listed, and `is_our_fault` whose doing that is.
    """

    system: str
    student: str
    name: str
    key: str
    time: str
    is_late: bool | None
    serial: int
    digest: str
    files: list[tuple[str, int, str, str]]
    problem: str = ""
    is_our_fault: bool = False
    reported: str = ""  # its time according to a roster


@dataclass(frozen=True)
class Change:
    """A line of the log, and the only record of a mark. `digest` is of the attempt that counted.

    A `value` of None takes back the one before. A floor's value is a share of the points.
    """

    student: str
    kind: Kind
    item: str = ""
    value: float | None = None
    reason: str = ""
    digest: str = ""
    at: str = ""
    author: str = ""


@dataclass(frozen=True)
class Link:
    """Someone's way into the course on the web. `token` is None once it is revoked.

    `person` is the id that a student had when the link was made. Their uploads stay under it.
    """

    role: Role
    person: str
    name: str
    ids: list[str]
    token: str | None
    is_enrolled: bool = True
    id: int = 0

    @property
    def tag(self) -> str:
        return f"{WEB}:{self.person}"


@dataclass(frozen=True)
class Criterion:
    """A line of the rubric for an item. One without points is a comment to use again."""

    item: str
    text: str
    points: float | None
    id: int = 0
