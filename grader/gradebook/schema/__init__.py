"""The gradebook's tables. A change to them needs a migration."""

from grader.gradebook.schema.base import Base, now
from grader.gradebook.schema.grades import (
    Change,
    Choice,
    KeptScore,
    LogEntry,
    Mark,
    Override,
    Points,
    RecordedGrade,
    RubricLine,
    checks,
    results,
)
from grader.gradebook.schema.people import Identity, Link, Role, RosterFile, Student
from grader.gradebook.schema.work import (
    WEB,
    Assignment,
    Attempt,
    Extensions,
    Membership,
    Participant,
    StoredFile,
    Team,
    files,
)

__all__ = [
    "WEB",
    "Assignment",
    "Attempt",
    "Base",
    "Change",
    "Choice",
    "Extensions",
    "Identity",
    "KeptScore",
    "Link",
    "LogEntry",
    "Mark",
    "Membership",
    "Override",
    "Participant",
    "Points",
    "RecordedGrade",
    "Role",
    "RosterFile",
    "RubricLine",
    "StoredFile",
    "Student",
    "Team",
    "checks",
    "files",
    "now",
    "results",
]
