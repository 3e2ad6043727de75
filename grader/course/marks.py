"""Marks by hand and overrides. The log of them is their only record."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.course import facts
from grader.course.grades import TOTAL
from grader.course.roster import Student
from grader.course.standing import Standing
from grader.errors import StatgradeError, did_you_mean
from grader.gradebook.records import Change
from grader.lms.sheet import number
from grader.report.words import points

CLEAR = "none"
ITEM = ("item", "question", "exercise")
POINTS = ("points", "mark", "score")


def maxima(current: Standing) -> dict[str, float]:
    """Of everything that can be marked or overridden."""
    assignment = current.assignment
    found = {e.name: assignment.terms(e).points for e in current.exercises} | assignment.by_hand
    return found | {TOTAL: sum(found.values())}


def checked_mark(current: Standing, student: Student, item: str, value: str, reason: str) -> Change:
    most, is_by_hand = maxima(current), item in current.assignment.by_hand
    if item not in most:
        hint = did_you_mean(item, most) or " Give it points under `[by_hand]`."
        raise StatgradeError(f"{item!r} is not an exercise, an item to mark, or `{TOTAL}`.{hint}")
    given = number(value)
    if value.casefold() != CLEAR and (given is None or not 0 <= given <= most[item]):
        raise StatgradeError(
            f"{value!r} is not a number from 0 to {points(most[item])}, or `{CLEAR}`."
        )
    if not is_by_hand and not reason.strip():
        raise StatgradeError(f"An override of {item} needs a reason.")
    return Change(student.tags[0], "mark" if is_by_hand else "override", item, given, reason)


class Marker:
    """For the command line, where students and items are named as people type them."""

    def __init__(self, current: Standing) -> None:
        self._current, self._people = current, current.people()
        self._digests = {g.student.key: g.handin.digest for g in current.grades()[0] if g.handin}

    def change(self, who: str, item: str, value: str, reason: str) -> Change:
        student = self._people.find(who)
        item = {name.casefold(): name for name in maxima(self._current)}.get(item.casefold(), item)
        change = checked_mark(self._current, student, item, value, reason)
        return replace(change, digest=self._digests.get(student.key, ""))

    def from_file(self, path: Path) -> Iterator[Change]:
        """Rows with no points are passed over."""
        sheet = facts.read_about_students(path, ITEM, POINTS)
        seen: dict[tuple[str, str], float | None] = {}
        for index, row in enumerate(sheet.rows):
            try:
                if value := sheet.cell(row, *POINTS):
                    reason = sheet.cell(row, "reason", "comment")
                    change = self.change(
                        facts.who(sheet, row), sheet.cell(row, *ITEM), value, reason
                    )
                    if seen.setdefault((change.student, change.item), change.value) != change.value:
                        raise StatgradeError(f"an earlier row gives {change.item} another mark.")
                    yield change
            except StatgradeError as error:
                raise sheet.error(index, str(error)) from None

    def save(self, changes: list[Change]) -> int:
        """How many were new. One that only repeats what stands is not logged again."""
        standing = {(c.student, c.item): c for c in self._current.book.changes("mark", "override")}
        new = [
            change
            for change in changes
            if not (old := standing.get((change.student, change.item)))
            or (old.value, old.digest) != (change.value, change.digest)
            or change.reason not in ("", old.reason)
        ]
        self._current.book.log(new)
        return len(new)
