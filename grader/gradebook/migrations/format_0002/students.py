"""One record for each person, from the students that each assignment had by itself."""

from collections import defaultdict
from dataclasses import dataclass, field

from grader.gradebook.migrations.format_0002.assignment import OldAssignment
from grader.gradebook.migrations.format_0002.class_list import OldStudent, Row, key_of, spellings
from grader.lms import PLAIN, SYSTEMS


@dataclass(eq=False)
class Record:
    """A row of `students`. Each of its `identities` is a kind, a system, a value and a scope."""

    id: int
    name: str
    number: str
    key: str
    status: str
    identities: dict[tuple[str, str, str, int | None], None] = field(default_factory=dict)

    def learn(self, kind: str, system: str, value: str, assignment_id: int | None = None) -> None:
        self.identities[kind, system, value, assignment_id] = None


class Records:
    def __init__(self, links: list[Row]) -> None:
        self.all: list[Record] = []
        self.of_link: dict[str, Record] = {}
        self._known: dict[str, list[Record]] = defaultdict(list)
        for link in links:
            status = "enrolled" if link.is_enrolled else "left"
            record = self._new(link.name, link.person, key_of(link.name, link.person), status)
            self.of_link[link.person] = record
            for text in dict.fromkeys(text.casefold() for text in link.ids):
                record.learn("id", PLAIN.name, text)
            self._index(record, [f"web:{link.person}", *_signs(link.name, link.ids, True)])

    def add_class(self, assignment: OldAssignment, assignment_id: int) -> dict[OldStudent, Record]:
        """Return each student's record. Two students of one assignment never share one."""
        found: dict[OldStudent, Record] = {}
        taken: set[Record] = set()
        signs = {student: _signs_of(student) for student in assignment.people.students}
        # Links come first, since uploads are stored under them.
        for is_link in (True, False):
            for student in (student for student in signs if student not in found):
                wanted = [sign for sign in signs[student] if sign.startswith("web:") == is_link]
                if record := self._match(student, wanted, taken):
                    found[student] = record
                    taken.add(record)
        for student in signs:
            number = next(iter(student.row.ids if student.row else student.ids), "")
            if student not in found:
                found[student] = self._new(student.name, number, student.key, "unlisted")
            _describe(found[student], student, assignment, assignment_id, number)
            self._index(found[student], [s for s in signs[student] if not s.startswith("web:")])
        return found

    def of_forgotten(self, handin: Row, tag: str) -> Record:
        """Return a record for the sender of work that no longer counted for anybody."""
        if not self._known[tag]:
            self._index(
                self._new(handin.name, handin.student, handin.key, "unlisted"),
                [tag, *_signs(handin.name, [handin.student], False)],
            )
        return self._known[tag][0]

    def _match(self, student: OldStudent, signs: list[str], taken: set[Record]) -> Record | None:
        for sign in signs:
            found = self._known[sign]
            if sign.startswith(("name:", "plain:")):  # which two people can share
                found = [record for record in found if not _contradicts(record, student)]
            if len(found) == 1 and found[0] not in taken:
                return found[0]
        return None

    def _new(self, name: str, number: str, key: str, status: str) -> Record:
        self.all.append(Record(len(self.all) + 1, name, number, key, status))
        return self.all[-1]

    def _index(self, record: Record, signs: list[str]) -> None:
        for sign in signs:
            if record not in self._known[sign]:
                self._known[sign].append(record)


def _signs_of(student: OldStudent) -> list[str]:
    """Return what a student can be recognised by in another assignment, the surest first."""
    own = [] if student.team else student.tags  # a team's members have its stand-in's tags too
    own = [*student.tags[: 2 if student.tags[0].startswith("web:") else 1], *own]
    lasting = [tag for tag in own if not tag.startswith(("Moodle:", "plain:", "roster:"))]
    ids = list(student.row.ids) if student.row else student.ids[: student.tags[0][:7] != "Moodle:"]
    by_file = [tag for tag in own if tag.startswith("plain:")]
    return [
        *lasting,
        *_signs(student.name, ids, bool(student.row) or " " in student.name),
        *by_file,
    ]


def _signs(name: str, ids: list[str], has_full_name: bool) -> list[str]:
    """Return signs from ids and a name. A number may be another list's, so it needs the name."""
    spelt = min(spellings(name), default="")
    signs = [f"id:{text.casefold()}" for text in ids if not text.isdigit()]
    signs += [f"number:{text} {spelt}" for text in ids if text.isdigit()]
    return signs + ([f"name:{spelt}"] if has_full_name else [])


def _contradicts(record: Record, student: OldStudent) -> bool:
    """Tell whether both are on rosters, with different ids of one form."""
    ours = [value for kind, _, value, _ in record.identities if kind == "id"]
    theirs = student.row.ids if student.row else ()
    return any(("@" in a, a.isdigit()) == ("@" in b, b.isdigit()) for a in ours for b in theirs)


def _describe(
    record: Record, student: OldStudent, assignment: OldAssignment, assignment_id: int, number: str
) -> None:
    """Add what one assignment knew of a student to their record."""
    for handin in student.sent:
        system = SYSTEMS.get(handin.system)
        if system and not system.ids_change and handin.name != "anon":
            record.learn("account", system.name, handin.student)
    if not (row := student.row) or not assignment.roster:
        return
    system = assignment.roster.system
    scope = assignment_id if system.ids_change else None
    for text in row.ids:
        record.learn("id", system.name, text)
    if row.download_id:
        record.learn("account", system.name, row.download_id, scope)
    if row.alias:
        record.learn("name", system.name, row.alias, scope)
    if record.status == "unlisted":
        record.name, record.number = row.name or number or row.alias, number
        record.key = key_of(row.name, row.download_id or number)
        record.status = "enrolled" if row.name or row.ids else "unlisted"
