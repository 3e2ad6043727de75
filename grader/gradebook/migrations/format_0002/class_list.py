"""One assignment's students, and the ways in which format 0002 let each be named."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.lms.roster import Roster
from grader.lms.sheet import folded
from grader.lms.system import Person
from grader.submission.entries import plain

Row = Any  # of one of the old tables


@dataclass(eq=False)
class OldStudent:
    """A student of one assignment. Their marks are under any of `tags`, such as "Canvas:4711".

    `sent` is what they handed in themselves, and `handins` all that counted for them.
    """

    key: str
    name: str
    ids: list[str]
    tags: list[str]
    row: Person | None = None
    sent: list[Row] = field(default_factory=list)
    handins: list[Row] = field(default_factory=list)
    team: str = ""
    works_alone: bool = False  # listed in a group whose work did not count for them
    is_stand_in: bool = False  # only the name under which a group handed in

    def is_called(self, name: str) -> bool:
        return any(spellings(name) & spellings(own) for own in [self.name, *self.ids])


class ClassList:
    def __init__(self, roster: Roster | None, links: list[Row]) -> None:
        """List a roster's students. Without a roster, those with a link are the class."""
        self.roster, self.has_roster = roster, bool(roster or links)
        self.students: list[OldStudent] = []
        self._by_id: dict[str, list[OldStudent]] = defaultdict(list)
        self._by_name: dict[str, list[OldStudent]] = defaultdict(list)
        linked = [Person(0, link.name, tuple(link.ids)) for link in links if link.is_enrolled]
        for row in roster.people if roster else linked:
            ids = list(filter(None, [row.download_id, *row.ids])) or [row.name]
            kind = roster.system.name if roster and row.download_id else "roster"
            name, tags = row.name or ids[0], [f"{kind}:{ids[0]}"]
            self.add(OldStudent(key_of(row.name, ids[0]), name, ids, tags, row))

    def add(self, student: OldStudent) -> OldStudent:
        self.students.append(student)
        self.also_call(student, student.key, *student.ids)
        for name in spellings(student.name):
            self._by_name[name].append(student)
        return student

    def also_call(self, student: OldStudent, *ids: str) -> None:
        for text in {text.casefold() for text in ids}:
            if student not in self._by_id[text]:
                self._by_id[text].append(student)

    def with_id(self, text: str) -> list[OldStudent]:
        return self._by_id.get(text.strip().casefold(), [])

    def with_name(self, text: str) -> list[OldStudent]:
        found = (student for name in spellings(text) for student in self._by_name.get(name, ()))
        return list(dict.fromkeys(found))

    def lookup(self, text: str) -> list[OldStudent]:
        return self.with_id(text) or self.with_name(text)

    def find(self, text: str) -> OldStudent | None:
        found = self.lookup(text) or self.lookup(text.strip().lstrip("'#"))
        return found[0] if len(found) == 1 else None

    def holder(self, name: str, ids: Sequence[str]) -> OldStudent | None:
        """Return who has most of these ids. A number needs a word of the name to agree."""
        shared = Counter(
            student
            for text in ids
            for student in self.with_id(text)
            if not text.isdigit() or may_agree(name, student.name)
        ).most_common(2)
        return shared[0][0] if shared and shared[0][1] > sum(n for _, n in shared[1:]) else None


def key_of(name: str, known_by: str) -> str:
    key = "_".join(dict.fromkeys(filter(None, [name, known_by])))
    safe = plain(key).replace("/", " ").replace("\\", " ").lstrip(".")
    safe = safe.encode()[:200].decode(errors="ignore")
    digest = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()[:6]
    return key if safe == key else f"{safe}-{digest}"


def may_agree(one: str, other: str) -> bool:
    return one.isdigit() or other.isdigit() or not set(_words(one)).isdisjoint(_words(other))


def spellings(name: str) -> set[str]:
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _words(name: str) -> list[str]:
    return [word for word in map(folded, re.split(r"[\s,_.]+", name)) if word]
