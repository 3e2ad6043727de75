"""What a download does not say: who is in which group, and when each attempt came in."""

from collections import defaultdict
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any

from grader.course.dates import is_day_first, moment
from grader.course.policy import Lateness, Policy
from grader.course.roster import ClassList, Student
from grader.errors import StatgradeError
from grader.gradebook.records import Handin
from grader.lms.sheet import Row, Sheet, parse, read_file

# The surest way of naming a student comes first.
WHO = ("canvas_user_id", "user_id", "ID", "Username", "login_id", "Email", "Student", "Name")
GROUP = ("group", "group_name", "team")
TIME = ("submitted", "submitted_at", "time", "submission time", "date")


def read_about_students(path: Path, *needed: tuple[str, ...]) -> Sheet:
    """A sheet with a column that names students, and one of each of the `needed` headers."""

    def is_wanted(sheet: Sheet) -> bool:
        return all(sheet.column(*names) is not None for names in (WHO, *needed))

    wanted = " and ".join(f"`{name}`" for name in ["student", *(names[0] for names in needed)])
    return parse(str(path), read_file(path), is_wanted, wanted)


def who(sheet: Sheet, row: Row) -> str:
    return next(filter(None, (sheet.cell(row, name) for name in WHO)), "")


def read_groups(path: Path) -> list[tuple[str, str]]:
    sheet = read_about_students(path, GROUP)
    return [(who(sheet, row), group) for row in sheet.rows if (group := sheet.cell(row, *GROUP))]


class Times:
    """From a file of times if there is one, else from a download's names or a Moodle worksheet."""

    def __init__(self, path: Path | None, people: ClassList, zone: tzinfo | None) -> None:
        self._zone = zone
        self._given: dict[int, list[datetime]] = defaultdict(list)
        if not path:
            return
        sheet = read_about_students(path, TIME)
        texts = [sheet.cell(row, *TIME) for row in sheet.rows]
        order = is_day_first(texts)
        for index, (row, text) in enumerate(zip(sheet.rows, texts)):
            try:
                if text and not people.has_left(who(sheet, row)):
                    time = moment(text, zone, day_first=order, needs_time=True)
                    # The members of a group share one list of attempts, and so its times.
                    self._given[id(people.find(who(sheet, row)).handins)].append(time)
            except (ValueError, StatgradeError) as error:
                raise sheet.error(index, f"{str(error).rstrip('.')}.") from None

    def of(
        self, student: Student, policy: Policy, due: datetime | None
    ) -> list[tuple[Handin, Lateness]]:
        """Their attempts from first to last. Given times go to the last of them."""
        if not (handins := student.handins):
            return []
        times = [self.read(handin.time or handin.reported) for handin in handins]
        # An older download that is graded again must not come out as the latest.
        keys: list[Any] = times if all(times) else [handin.serial for handin in handins]
        order = list(range(len(handins)))
        if all(times) or (all(keys) and len({handin.system for handin in handins}) == 1):
            order.sort(key=keys.__getitem__)
        handins, times = [handins[place] for place in order], [times[place] for place in order]
        given = sorted(set(self._given.get(id(student.handins), ())))
        unseen, given = given[: -len(handins)], given[-len(handins) :]
        found = []
        for handin, time in zip(handins, [*times[: len(times) - len(given)], *given]):
            # The flag belongs to the very files, whereas a time may be another attempt's.
            is_early = time and policy.due and time <= policy.due
            contradicts = handin.is_late is False or (handin.is_late and is_early)
            found.append(
                (handin, policy.lateness(None if contradicts else time, handin.is_late, due))
            )
        # An attempt that was never downloaded would count in place of these.
        if all(late.is_cut_off for _, late in found) and any(
            not policy.lateness(t, None, due).is_cut_off for t in unseen
        ):
            return [(handin, Lateness(None)) for handin in handins]
        return found

    def are_in_order(self, handins: list[Handin]) -> bool:
        """Not so where a download has several, with dates that cannot be read."""
        return len(handins) < 2 or all(self.read(h.time) for h in handins if h.time)

    def read(self, text: str) -> datetime | None:
        try:
            return moment(text, self._zone or UTC, needs_time=True) if text else None
        except ValueError:  # in another language, and so not known
            return None
