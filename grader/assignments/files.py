"""An assignment as its files stand now: the settings, the exercises, and its two tables."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from grader.assignments.contents import Contents
from grader.assignments.layout import table_file
from grader.assignments.secret import CourseSecret
from grader.authoring import Exercise, catalogue
from grader.engine.task import DEFAULT_SLIP_CREDIT
from grader.errors import StatgradeError
from grader.lms.dates import is_day_first, moment
from grader.lms.sheet import read_file
from grader.lms.student_sheet import GROUP, TIME, read_student_sheet, who

T = TypeVar("T")


@dataclass(frozen=True)
class Listed(Generic[T]):
    """What a line of the instructor's files says of a student. `place` is its file and line."""

    who: str
    value: T
    place: str


class AssignmentFiles(Contents):
    """Reads an assignment's files. `digest` changes whenever one of them does."""

    def __init__(self, file: Path, secret: CourseSecret) -> None:
        self.secret = secret
        # Read first, so that an edit made meanwhile is noticed the next time.
        self._content = file.read_bytes() if file.is_file() else b""
        super().__init__(file)
        self.faults: list[str] = []  # why a table cannot be used
        self._tables = {n: self._read(n) for n in (self.settings.groups, self.settings.times) if n}
        contents = [self._content, *(table or b"" for table in self._tables.values())]
        contents += [repr(self.settings.maxima).encode()] if self.master else []
        self.digest = hashlib.sha256(b"\0".join(contents)).hexdigest()

    @cached_property
    def versions(self) -> dict[str, str]:
        """Return each exercise's version, which changes with its code, the secret and its terms."""
        return {exercise.name: self._version(exercise) for exercise in self.exercises}

    @cached_property
    def groups(self) -> list[Listed[str]] | None:
        """Return the rows of the `groups` file, or None if it cannot be read."""
        return self._rows(self.settings.groups, self._groups)

    @cached_property
    def times(self) -> list[Listed[datetime]] | None:
        """Return the rows of the `times` file, or None if it cannot be read."""
        return self._rows(self.settings.times, self._times)

    @property
    def extensions(self) -> list[Listed[float | str]]:
        """Return each extension: a number of days, or a time in ISO form."""
        found: list[Listed[float | str]] = []
        for name, given in self.settings.extensions.items():
            time = self.settings.policy.extended(name, given).isoformat()
            value = given if isinstance(given, int | float) else time
            found.append(Listed(name, value, self.place("extensions", name)))
        return found

    def place(self, table: str, name: str) -> str:
        """Return the file and line on which a table of the assignment file has this name."""
        text = self._content.decode(errors="replace")
        if (offset := text.find(name, max(text.find(table), 0))) < 0:
            return f"{self.file.name}, under [{table}]"
        line = text.count("\n", 0, offset) + 1
        return f"{self.file.name}, line {line}"

    def require_tables(self) -> None:
        """Raise the reason why the `groups` or `times` file cannot be read, if there is one."""
        if self.groups is None or self.times is None:
            raise StatgradeError(self.faults[0])

    def _read(self, name: str) -> bytes | None:
        try:
            return read_file(table_file(self.file.parent, name))
        except (OSError, StatgradeError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            self.faults.append(f"{self.file.name} names {name}, which cannot be read: {cause}")
            return None

    def _rows(
        self, name: str, parse: Callable[[str, bytes], Iterator[Listed[T]]]
    ) -> list[Listed[T]] | None:
        if not name:
            return []
        try:
            return None if (content := self._tables[name]) is None else list(parse(name, content))
        except StatgradeError as error:
            self.faults.append(str(error))
            return None

    def _groups(self, name: str, content: bytes) -> Iterator[Listed[str]]:
        sheet = read_student_sheet(name, content, GROUP)
        for row, line in zip(sheet.rows, sheet.lines):
            if group := sheet.cell(row, *GROUP):
                yield Listed(who(sheet, row), group, f"{name}, line {line}")

    def _times(self, name: str, content: bytes) -> Iterator[Listed[datetime]]:
        sheet = read_student_sheet(name, content, TIME)
        texts = [sheet.cell(row, *TIME) for row in sheet.rows]
        order, zone = is_day_first(texts), self.settings.policy.zone
        for index, (row, text) in enumerate(zip(sheet.rows, texts)):
            try:
                time = moment(text, zone, day_first=order, needs_time=True) if text else None
            except ValueError as error:
                raise sheet.error(index, f"{error}.") from None
            if time:
                yield Listed(who(sheet, row), time, f"{name}, line {sheet.lines[index]}")

    def _version(self, exercise: Exercise) -> str:
        terms = self.settings.terms(exercise)
        bearing = [terms.seconds, terms.shortcuts_allowed, terms.part_credit, terms.unsupported]
        if terms.slip_credit != DEFAULT_SLIP_CREDIT:
            bearing.append(f"slips {terms.slip_credit}")
        if not terms.points:  # a score out of 0 shows no share, so it is graded again later
            bearing.append(0)
        is_answer = self.key and exercise.name in self.settings.answers
        bearing += [list(exercise.by_hand)] if is_answer else []
        code = self.key.version if self.key and is_answer else catalogue.version(exercise)
        digest = hashlib.sha256(f"{tuple(bearing)}{self.secret.fingerprint}".encode()).hexdigest()
        return f"{code}-{digest[:8]}"
