"""The log of changes, looked up by student."""

from collections import defaultdict
from collections.abc import Iterable

from grader.course.roster import Student
from grader.gradebook.records import Change


class Log:
    def __init__(self, changes: list[Change]) -> None:
        self.changes = changes
        self._marks: dict[str, list[int]] = defaultdict(list)
        self._floors: dict[str, list[Change]] = defaultdict(list)
        for place, change in enumerate(changes):
            if change.kind in ("mark", "override"):
                self._marks[change.student].append(place)
            elif change.kind == "floor":
                self._floors[change.digest].append(change)

    def marks(self, students: Iterable[Student]) -> list[Change]:
        """And overrides, from first to last, under any of their tags."""
        places = {
            p for student in students for tag in student.tags for p in self._marks.get(tag, ())
        }
        return [self.changes[place] for place in sorted(places)]

    def floors(self, student: Student) -> list[Change]:
        return [
            floor for handin in student.handins for floor in self._floors.get(handin.digest, ())
        ]
