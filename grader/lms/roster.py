"""A roster: an LMS's gradebook file, or any table of names and ids."""

from dataclasses import dataclass
from typing import Self

from grader.lms import PLAIN, SYSTEMS
from grader.lms.sheet import Sheet, parse
from grader.lms.system import Person, System


@dataclass(frozen=True)
class Roster:
    name: str
    content: bytes
    system: System
    sheet: Sheet
    people: list[Person]

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        """Read a roster, and recognise the LMS that it is from."""
        systems = [*SYSTEMS.values(), PLAIN]
        wanted = "an ID, Username, Email or Name column"
        sheet = parse(name, content, lambda s: any(x.is_roster(s) for x in systems), wanted)
        system = next(system for system in systems if system.is_roster(sheet))
        people = [p for p in system.people(sheet) if p.name or p.ids or p.download_id]
        return cls(name, content, system, sheet, people)
