"""Finding students by any id, address or name that they have, or have had."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session, selectinload

from grader.errors import StatgradeError
from grader.gradebook.schema import Attempt, Identity, Student
from grader.people.names import is_same_name, same_id, spellings


def all_students(session: Session) -> list[Student]:
    """Return every record, oldest first. A session loads each once, since none is ever deleted."""
    loaded: list[Student] = session.info.setdefault("students", [])
    newer = sa.select(Student).where(Student.id > (loaded[-1].id if loaded else 0))
    loaded += session.scalars(newer.options(selectinload(Student.identities)).order_by(Student.id))
    return list(loaded)


class Directory:
    """An index of students. With an assignment, it also knows the names in its downloads."""

    def __init__(
        self,
        students: Iterable[Student],
        assignment_id: int | None = None,
        attempts: Iterable[Attempt] = (),
    ) -> None:
        self.students: list[Student] = []
        self.assignment_id = assignment_id
        self._identities: dict[str, list[Identity]] = defaultdict(list)
        self._keys: dict[str, list[Student]] = defaultdict(list)
        self._names: dict[str, list[Student]] = defaultdict(list)
        self._sender_ids: dict[str, list[Student]] = defaultdict(list)
        self._senders: set[Student] = set()
        for student in students:
            self.add(student)
        for attempt in attempts:
            self.add_key(attempt.student, attempt.sender_key)
            self._sender_ids[same_id(attempt.sender_id)].append(attempt.student)
            self._senders.add(attempt.student)

    @property
    def has_roster(self) -> bool:
        return any(student.status != "unlisted" for student in self.students)

    def add(self, student: Student) -> None:
        self.students.append(student)
        self.add_key(student, student.key)
        self._add_name(student, student.name)
        for identity in self.identities_of(student):
            if identity.kind == "name":
                self._add_name(student, identity.value)
            else:
                self._identities[same_id(identity.value)].append(identity)

    def add_key(self, student: Student, key: str) -> None:
        self._keys[same_id(key)].append(student)

    def identities_of(self, student: Student) -> list[Identity]:
        """Return a record's identities, without those that hold only in another assignment."""
        return [i for i in student.identities if i.assignment_id in (None, self.assignment_id)]

    def identities(self, kind: Literal["id", "account"], value: str) -> list[Identity]:
        return [i for i in self._identities.get(same_id(value), ()) if i.kind == kind]

    def with_id(self, text: str) -> list[Student]:
        """Return those whose id, address or key this is, or else was."""
        ids = self.identities("id", text)
        current = [i.student for i in ids if i.is_current] + self._keys.get(same_id(text), [])
        return self._distinct(current or [identity.student for identity in ids])

    def with_account(self, system: str, text: str) -> list[Student]:
        found = self.identities("account", text)
        return self._distinct(i.student for i in found if i.system == system and i.is_current)

    def with_name(self, text: str) -> list[Student]:
        return self._distinct(s for form in spellings(text) for s in self._names.get(form, ()))

    def lookup(self, text: str) -> list[Student]:
        """Return everyone whom some typed text could mean."""
        accounts = [identity.student for identity in self.identities("account", text)]
        found = (
            self.with_id(text)
            or self._distinct(accounts + self._sender_ids.get(same_id(text), []))
            or self.with_name(text)
        )
        # An accent tells apart two names that are otherwise the same.
        exact = [s for s in found if sorted(same_id(s.name)) == sorted(same_id(text))]
        if len(exact) == 1 and not text.isascii():
            return exact
        # A spreadsheet puts ' before what looks like a formula, and Brightspace # before ids.
        bare = text.strip().lstrip("'#")
        return found or (self.lookup(bare) if bare != text else [])

    def find(self, text: str) -> Student:
        """Return the one student that some typed text means, or raise an error."""
        found = self.lookup(text)
        if len(found) > 1:
            raise StatgradeError(f"{text!r} could be {' or '.join(s.key for s in found)}.")
        if not found:
            raise StatgradeError(f"There is no student {text!r}.{self._nearest(text)}")
        return found[0]

    def _nearest(self, text: str) -> str:
        known = {same_id(i.value): i.value for each in self._identities.values() for i in each}
        known |= {same_id(name): name for s in self.students for name in (s.key, s.name)}
        known |= {same_id(word): s.name for s in self.students for word in s.name.split()[:1]}
        nearest = difflib.get_close_matches(same_id(text), known, n=1)
        return f" Did you mean {known[nearest[0]]!r}?" if nearest else ""

    def _add_name(self, student: Student, name: str) -> None:
        for form in spellings(name):
            self._names[form].append(student)

    def _distinct(self, found: Iterable[Student]) -> list[Student]:
        """Keep one record for each person. One that is unlisted and has no work here gives way."""
        people: dict[Student, Student] = {}
        for student in found:
            if student.person not in people or student is student.person:
                people[student.person] = student
        known = [s for p, s in people.items() if p.status != "unlisted" or s in self._senders]
        return sorted(known or people.values(), key=lambda student: student.key)


def is_called(student: Student, name: str) -> bool:
    """Tell whether this is the student's name, a former name or one of their ids."""
    known = (student.name, student.number, *(identity.value for identity in student.identities))
    return any(is_same_name(name, own) for own in known)


def clear_names(students: list[Student]) -> dict[Student, str]:
    """Return each student's name, with their id if someone else has that name too."""
    uses = Counter(s.name for s in students if s.status != "unlisted" and not s.joined_to)
    return {s: f"{s.name} ({s.number})" if uses[s.name] > 1 else s.name for s in students}
