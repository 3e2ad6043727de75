"""The people of a class, and the ways in which each can be named."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.course.collect import file_safe
from grader.errors import StatgradeError, did_you_mean
from grader.gradebook.records import Handin, Link
from grader.lms import PLAIN, SYSTEMS
from grader.lms.sheet import Sheet, folded, parse
from grader.lms.system import Person, System


@dataclass(frozen=True)
class Roster:
    system: System
    sheet: Sheet
    people: list[Person]

    @classmethod
    def of(cls, name: str, content: bytes) -> "Roster":
        systems = [*SYSTEMS.values(), PLAIN]
        wanted = "an ID, Username, Email or Name column"
        sheet = parse(name, content, lambda s: any(x.is_roster(s) for x in systems), wanted)
        system = next(system for system in systems if system.is_roster(sheet))
        return cls(system, sheet, system.people(sheet))

    @classmethod
    def of_links(cls, links: list[Link]) -> "Roster":
        enrolled = (link for link in links if link.is_enrolled)
        people = [Person(row, link.name, tuple(link.ids)) for row, link in enumerate(enrolled)]
        return cls(PLAIN, Sheet("the links", [], [], [], ""), people)


@dataclass(eq=False)
class Student:
    """`key` names their files and their row. Their marks may be under any of `tags`.

    A tag is an id with the kind of id in front, since the numbers of two kinds can coincide.
    """

    key: str
    name: str
    ids: list[str]
    tags: list[str]
    person: Person | None = None
    handins: list[Handin] = field(default_factory=list)
    team: str = ""  # those who have the same one share their work and their deadline

    def is_called(self, name: str) -> bool:
        return any(_spellings(name) & _spellings(own) for own in [self.name, *self.ids])


class ClassList:
    def __init__(self, roster: Roster | None) -> None:
        self.roster = roster
        self.students: list[Student] = []
        self.departed: list[Link] = []
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[str, list[Student]] = defaultdict(list)
        for person in roster.people if roster else ():
            ids = list(filter(None, [person.download_id, *person.ids])) or [person.name]
            if roster and ids[0]:
                key = key_of(person.name, ids[0])
                kind = roster.system.name if person.download_id else "roster"
                self.add(Student(key, person.name or ids[0], ids, [f"{kind}:{ids[0]}"], person))

    def add(self, student: Student) -> None:
        self.students.append(student)
        self.also_call(student, student.key, *student.ids)
        for name in _spellings(student.name):
            self._by_name[name].append(student)

    def also_call(self, student: Student, *ids: str) -> None:
        for text in {text.casefold() for text in ids}:
            if student not in self._by_id[text]:
                self._by_id[text].append(student)

    def with_id(self, text: str) -> list[Student]:
        return self._by_id.get(text.strip().casefold(), [])

    def with_name(self, text: str) -> list[Student]:
        found = (student for name in _spellings(text) for student in self._by_name.get(name, ()))
        return list(dict.fromkeys(found))

    def lookup(self, text: str) -> list[Student]:
        """Everyone whom an id, an address, a key or a name could mean."""
        return self.with_id(text) or self.with_name(text)

    def holder(self, name: str, ids: Sequence[str]) -> Student | None:
        """Who has most of these ids. A number may be another list's, so needs a name to agree."""
        shared = Counter(
            student
            for text in ids
            for student in self.with_id(text)
            if not text.isdigit() or may_agree(name, student.name)
        ).most_common(2)
        return shared[0][0] if shared and shared[0][1] > sum(n for _, n in shared[1:]) else None

    def has_left(self, text: str) -> bool:
        """Files that still name someone who has left the class are not at fault."""
        names = (own for link in self.departed for own in (link.name, *link.ids))
        return not self.lookup(text) and any(_spellings(text) & _spellings(own) for own in names)

    def find(self, text: str) -> Student:
        found = self.lookup(text) or self.lookup(text.strip().lstrip("'#"))
        if len(found) > 1:
            raise StatgradeError(f"{text!r} could be {' or '.join(s.key for s in found)}.")
        if not found:
            hint = did_you_mean(text, [student.key for student in self.students])
            raise StatgradeError(f"There is no student {text!r}.{hint}")
        return found[0]


def most_telling(handins: list[Handin]) -> Handin:
    """The attempt that says most about whose they are."""
    return max(
        reversed(handins), key=lambda h: (h.system != PLAIN.name, not h.key.startswith("anon_"))
    )


def key_of(name: str, known_by: str) -> str:
    return file_safe("_".join(dict.fromkeys(filter(None, [name, known_by]))))


def may_agree(one: str, other: str) -> bool:
    """Someone with no name is called by their number."""
    return one.isdigit() or other.isdigit() or not set(_words(one)).isdisjoint(_words(other))


def _words(name: str) -> list[str]:
    return [word for word in map(folded, re.split(r"[\s,_.]+", name)) if word]


def _spellings(name: str) -> set[str]:
    """The same for "Quill, Fenna", "fenna_quill" and "quillfenna"."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}
