"""Matching the names in a download to students. It never guesses between two people."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from grader.gradebook.schema import Attempt, Student
from grader.lms import PLAIN, SYSTEMS
from grader.lms.system import System
from grader.people.directory import Directory, is_called
from grader.people.names import NAMELESS, same_id, words_of


@dataclass(frozen=True)
class Sender:
    """Who handed something in, as a download names them. Equal senders are one person."""

    system_name: str
    account: str
    id: str = field(compare=False)
    name: str = field(compare=False)
    key: str = field(compare=False)
    other_id: str = field(compare=False, default="")  # if the file's name can be read two ways

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        # In Moodle a group's number may also be a student's, so the name is part of the account.
        has_group_ids = SYSTEMS.get(attempt.system, PLAIN).group_ids
        account = attempt.sender_key if has_group_ids else attempt.sender_id
        # In Canvas's team_101_4712_880005_hw.py, the user may be 101 or 4712.
        could_shift = any(re.match(r"\d{4,}_", file[0]) for file in attempt.files)
        return cls(
            attempt.system,
            account if attempt.sender_name == "anon" else same_id(account),
            attempt.sender_id,
            attempt.sender_name,
            attempt.sender_key,
            str(attempt.serial) if could_shift else "",
        )

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(PLAIN.name, same_id(name), name, name, name)

    @property
    def system(self) -> System:
        return SYSTEMS.get(self.system_name, PLAIN)

    @property
    def is_anonymous(self) -> bool:
        return self.system is not PLAIN and self.name.casefold() in NAMELESS

    @property
    def has_lasting_account(self) -> bool:
        """Tell whether the id is the same in every download of the term."""
        return self.system is not PLAIN and not self.system.ids_change and not self.is_anonymous


def match_senders(
    directory: Directory, senders: Iterable[Sender], matched: Iterable[tuple[Sender, Student]]
) -> dict[Sender, Student]:
    """Return the student of each sender that is certainly one student.

    `matched` has the assignment's earlier senders. Two senders of one system are two people, so a
    name alone gives neither of them to a student.
    """
    found, by_name = {}, {}
    for sender in senders:
        if len(students := _by_id(directory, sender)) == 1:
            found[sender] = students[0]
        elif not students and len(students := _by_name(directory, sender)) == 1:
            by_name[sender] = students[0]
    claims: dict[tuple[Student, str], list[Sender]] = defaultdict(list)
    for sender, student in [*matched, *found.items(), *by_name.items()]:
        claims[student.person, sender.system_name].append(sender)
    return found | {
        sender: student
        for sender, student in by_name.items()
        if all(_is_one(sender, other) for other in claims[student.person, sender.system_name])
    }


def _is_one(sender: Sender, other: Sender) -> bool:
    """Tell whether two senders are the same. fenna_quill.py and "Fenna Quill.py" are."""
    is_respelt = sender.system is PLAIN and words_of(sender.name) == words_of(other.name)
    return sender == other or is_respelt


def _by_id(directory: Directory, sender: Sender) -> list[Student]:
    system = sender.system
    if system is PLAIN:
        return directory.with_id(sender.id)
    found = directory.with_account(system.name, sender.id)
    if found and not (is_called(found[0], sender.name) or is_called(found[0], sender.key)):
        # It is a group's work, or the student has a new name.
        return (
            [] if system.group_ids else found + directory.with_account(system.name, sender.other_id)
        )
    if found or not (system.shares_ids and sender.has_lasting_account):
        return found
    # A roster from elsewhere may list this system's ids, or other numbers that coincide with them.
    listed = _without_account(directory, directory.with_id(sender.id), sender)
    namesakes = directory.with_name(sender.name)
    return [student for student in listed if student in namesakes or not namesakes]


def _by_name(directory: Directory, sender: Sender) -> list[Student]:
    if sender.is_anonymous:
        return []
    namesakes = directory.with_name(sender.name)
    found = _without_account(directory, namesakes, sender)
    listed = [student for student in namesakes if student.person.status != "unlisted"]
    if len(listed) > 1 and not sender.system.shares_ids:
        return listed  # their accounts too were matched by name, so they rule nobody out
    if listed := [student for student in listed if student in found]:
        return listed
    # With no roster to say that there is only one of them, Wei Li is not taken for Li Wei.
    words = words_of(sender.name)
    is_run_together = sender.system is not PLAIN and len(words) == 1
    return [student for student in found if is_run_together or words_of(student.name) == words]


def _without_account(directory: Directory, found: list[Student], sender: Sender) -> list[Student]:
    """Leave out those who are known to have another account in the sender's system."""

    def has_account(student: Student) -> bool:
        identities = directory.identities_of(student) + directory.identities_of(student.person)
        return any(i.kind == "account" and i.system == sender.system_name for i in identities)

    return [student for student in found if not has_account(student)]
