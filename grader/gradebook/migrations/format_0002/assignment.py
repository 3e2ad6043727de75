"""One assignment of a format 0002 gradebook, together with what its files say."""

import contextlib
import tomllib
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from grader.errors import StatgradeError
from grader.gradebook.migrations.format_0002.class_list import OldStudent, Row
from grader.gradebook.migrations.format_0002.matching import class_list
from grader.lms.dates import is_day_first, known_time, moment
from grader.lms.roster import Roster
from grader.lms.student_sheet import GROUP, TIME, read_student_sheet, who

# A file that is gone or has a mistake is matched later, once it can be read.
UNREADABLE = (OSError, ValueError, TypeError, KeyError, StatgradeError)


class OldAssignment:
    """`names` has the student that each name in its files meant."""

    def __init__(self, folder: Path, name: str, rows: dict[str, list[Row]], links: list[Row]):
        self.name, self._folder = name, folder
        self.log, self.rubrics, self.rosters = rows["log"], rows["rubrics"], rows["rosters"]
        self.handins = sorted(rows["handins"], key=lambda handin: (handin.seen, handin.id))
        self.settings: dict[str, Any] = {}
        self.roster = self._zone = None
        with contextlib.suppress(*UNREADABLE):
            self.settings = tomllib.loads((folder / f"{name}.toml").read_text("utf-8-sig"))
            self._zone = ZoneInfo(self.settings["zone"].strip().replace(" ", "_"))
        for stored in self.rosters:
            self.roster = Roster.of(stored.name, stored.content)
        groups, self._times = self._table("groups", GROUP), self._table("times", TIME)
        was_open = any(line.kind == "open" for line in self.log)
        counted = [handin for handin in self.handins if handin.seen]
        aliases = {key: str(text) for key, text in self._setting("students").items()}
        self.people = class_list(counted, self.roster, aliases, groups, links if was_open else [])
        named = [
            *self._setting("extensions"),
            *aliases.values(),
            *(t for t, _ in groups + self._times),
        ]
        self.names = {text: student for text in named if (student := self.people.find(text))}

    def is_on(self, switch: str) -> bool:
        return any(line.value for line in [e for e in self.log if e.kind == switch][-1:])

    def listed_times(self) -> dict[int, list[str]]:
        """Return each attempt's rows of the `times` file. They went to the last attempts."""
        given: dict[object, tuple[OldStudent, set[datetime]]] = {}
        order = is_day_first(text for _, text in self._times)
        for name, text in self._times:
            with contextlib.suppress(ValueError):
                if (student := self.names.get(name)) and student.handins:
                    time = moment(text, self._zone, day_first=order, needs_time=True)
                    given.setdefault(student.team or student, (student, set()))[1].add(time)
        found: dict[int, list[str]] = defaultdict(list)
        for student, times in given.values():
            attempts, ordered = self._in_order(student.handins), sorted(times)
            for handin, time in zip(reversed(attempts), reversed(ordered)):
                found[handin.id].append(time.isoformat())
            if "cutoff" in self.settings:  # an earlier attempt, never downloaded, could count
                found[attempts[0].id][:0] = [t.isoformat() for t in ordered[: -len(attempts)]]
        return found

    def _in_order(self, handins: list[Row]) -> list[Row]:
        times = {h.id: known_time(h.time or h.reported, self._zone) for h in handins}
        if all(times.values()):
            return sorted(handins, key=lambda handin: times[handin.id] or datetime.min)
        has_serials = all(h.serial for h in handins) and len({h.system for h in handins}) == 1
        return sorted(handins, key=lambda handin: handin.serial) if has_serials else handins

    def _setting(self, key: str) -> dict[str, Any]:
        return found if isinstance(found := self.settings.get(key), dict) else {}

    def _table(self, key: str, column: tuple[str, ...]) -> list[tuple[str, str]]:
        with contextlib.suppress(*UNREADABLE):
            content = (self._folder / self.settings[key]).read_bytes()
            sheet = read_student_sheet(key, content, column)
            return [(who(sheet, r), text) for r in sheet.rows if (text := sheet.cell(r, *column))]
        return []
