"""Importing a roster: who is new, who has changed, and who has left."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.errors import StatgradeError
from grader.gradebook.contents import digest_of
from grader.gradebook.schema import Attempt, Identity, Participant, RosterFile, Student
from grader.lms.roster import Roster
from grader.lms.system import Person
from grader.people import links
from grader.people.directory import Directory, all_students, clear_names
from grader.people.joins import join
from grader.people.names import is_same_name, key_of, same_id
from grader.people.roster_matching import (
    RosterMatch,
    identities_in,
    kind_of_id,
    match_roster,
    new_student,
)
from grader.report.words import count, listing


class PassedOnId(StatgradeError):
    """A roster gives the ids of some students to other names."""

    def __init__(self, roster: Roster, conflicts: dict[Person, tuple[Student, str]]) -> None:
        self.conflicts = {
            text: f"{roster.name} gives the id {text} of {student.name} to {row.name}."
            for row, (student, text) in conflicts.items()
        }
        options = " ".join(f"--renamed {text}" for text in list(self.conflicts)[:3])
        super().__init__(
            f"{' '.join(list(self.conflicts.values())[:3])} An id must stay with its student. "
            f"For the same person under a new name, run `statgrade roster FILE {options}`."
        )


@dataclass
class RosterChanges:
    """What an import changes. `missing` are students in the class whom the roster lacks."""

    size: int = 0
    was_imported: bool = False
    added: list[str] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)
    corrected: list[str] = field(default_factory=list)
    moved_ids: list[str] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        return any(
            [self.added, self.returned, self.corrected, self.moved_ids, self.joined, self.removed]
        )

    def sentences(self) -> list[str]:
        is_first = len(self.added) == self.size
        lists = {
            "New": [] if is_first else self.added,
            "Back in the class": self.returned,
            "Changed": self.corrected,
            "Ids that pass to another student (is a column out of order?)": self.moved_ids,
            "Earlier work that now has its student": self.joined,
            "New, with the name of someone who is missing (`statgrade join` makes them one)": (
                self.namesakes
            ),
            "Not in this roster, but still in the class (`statgrade roster` removes them)": (
                self.missing
            ),
        }
        found = [f"The class has {count(self.size, 'student')}, {len(self.added)} of them new."]
        found += [f"{title}: {listing(names)}." for title, names in lists.items() if names]
        if self.removed:  # all of them, since someone must confirm this
            found.append(f"No longer in the class: {'; '.join(self.removed)}.")
        return found


def was_imported(session: Session, roster: Roster, assignment_id: int | None = None) -> bool:
    """Tell whether this very file has been imported: at all, or with this assignment."""
    query = sa.select(RosterFile.id).where(RosterFile.digest == digest_of(roster.content))
    if assignment_id:
        query = query.where(RosterFile.assignment_id == assignment_id)
    return session.scalar(query.limit(1)) is not None


def import_roster(
    session: Session,
    roster: Roster,
    assignment_id: int | None = None,
    *,
    replaces_class: bool = False,
    renamed: Collection[str] = (),
) -> RosterChanges:
    """Import a roster. Refuses one that would give a student's id to someone else.

    Only with `replaces_class` does anyone leave, and only then does a file that was imported
    before change who is who. With an assignment, the rows' groups and times are stored for it.
    """
    roster = replace(roster, people=_distinct_rows(roster, assignment_id))
    directory = Directory(all_students(session), assignment_id)
    changes = RosterChanges(was_imported=was_imported(session, roster))
    match = match_roster(roster, directory, list(session.scalars(sa.select(Attempt))), renamed)
    if replaces_class or not changes.was_imported:
        _update_class(session, roster, directory, match, changes)
        _note_missing(directory, match, changes, replaces_class)
    if assignment_id:
        _store_rows(
            session, match.listed, assignment_id, was_imported(session, roster, assignment_id)
        )
    _remember(session, roster, assignment_id)
    links.add_missing(session)
    enrolled = sa.select(sa.func.count(Student.id)).filter_by(status="enrolled", joined_to_id=None)
    changes.size = session.scalar(enrolled) or 0
    return changes


def _remember(session: Session, roster: Roster, assignment_id: int | None) -> None:
    """Store the file as the newest, which is the one that `export` fills in."""
    name, digest = Path(roster.name).name, digest_of(roster.content)
    earlier = sa.select(RosterFile.digest).filter_by(assignment_id=assignment_id)
    if session.scalar(earlier.order_by(RosterFile.id.desc()).limit(1)) != digest:
        session.add(
            RosterFile(
                assignment_id=assignment_id, name=name, digest=digest, content=roster.content
            )
        )


def _distinct_rows(roster: Roster, assignment_id: int | None) -> list[Person]:
    """Return each student's row once, as a student in two sections is listed twice."""
    rows = list(
        {(r.name, r.ids, r.download_id or r.ids or r.row): r for r in roster.people}.values()
    )
    if not rows:
        raise StatgradeError(f"{roster.name} lists no student.")
    has_accounts = assignment_id or not roster.system.ids_change
    firsts = [(has_accounts and r.download_id) or next(iter(r.ids), r.name) for r in rows]
    if not all(firsts):
        raise StatgradeError(f"{roster.name} names nobody, as marking is anonymous. Give another.")
    if twice := [text for text, times in Counter(map(same_id, firsts)).items() if times > 1]:
        advice = "Give each student an id of their own"
        raise StatgradeError(f"{roster.name} has {listing(twice)} twice. {advice}.")
    return rows


def _update_class(
    session: Session,
    roster: Roster,
    directory: Directory,
    match: RosterMatch,
    changes: RosterChanges,
) -> None:
    if match.conflicts:
        raise PassedOnId(roster, match.conflicts)
    held = {i for s in directory.students for i in s.identities if i.is_current}
    for row in roster.people:
        if student := match.listed.get(row):
            _update_student(student, row, roster, directory, changes)
        else:
            student = match.listed[row] = new_student(row, roster, directory.assignment_id)
            session.add(student)
            if student.status == "enrolled":
                changes.added.append(student.name)
    for row, student in match.listed.items():
        for identity in (found for text in row.ids for found in directory.identities("id", text)):
            holder = identity.student.person
            if holder is not student and identity.system == roster.system.name:
                identity.is_current = False
                if identity in held:
                    changes.moved_ids.append(
                        f"{identity.value} from {holder.name} to {student.name}"
                    )
    session.flush()
    join(session, {student: match.listed[row] for student, row in match.unlisted.items()})
    changes.joined = [f"{s.key} is {s.person.name}" for s in match.unlisted]


def _update_student(
    student: Student, row: Person, roster: Roster, directory: Directory, changes: RosterChanges
) -> None:
    if student.status == "left":
        student.status = "enrolled"
        changes.returned.append(student.name)
    given = {
        (i.kind, same_id(i.value)): i for i in identities_in(row, roster, directory.assignment_id)
    }
    replacements = {(i.kind, kind_of_id(i.value)): i.value for i in reversed(given.values())}
    name, number = student.name, student.number or next(iter(row.ids), "")
    for old in directory.identities_of(student):
        if old.system != roster.system.name or (old.kind == "name" and not old.assignment_id):
            continue
        if given.pop((old.kind, same_id(old.value)), None):
            old.is_current = True
        elif old.is_current and (new := replacements.get((old.kind, kind_of_id(old.value)))):
            old.is_current = False
            number = new if old.value == number else number
            if old.kind == "id":
                changes.corrected.append(f"{name} no longer has the id {old.value}")
    student.identities.extend(given.values())
    if row.name and not is_same_name(row.name, name):
        changes.corrected.append(f"{name} is now called {row.name}")
        student.identities.append(Identity(kind="name", system="", value=name, is_current=False))
        name = row.name
    if (name, number) != (student.name, student.number):
        student.name, student.number, student.key = name, number, key_of(name, number)


def _note_missing(
    directory: Directory, match: RosterMatch, changes: RosterChanges, removes: bool
) -> None:
    present = set(match.listed.values())
    if not any(student.status == "enrolled" for student in present):
        return  # an anonymous worksheet says nothing of who is in the class
    missing = [
        student
        for student in directory.students
        if student.status == "enrolled" and not student.joined_to and student not in present
    ]
    changes.namesakes = [n for n in changes.added if set(directory.with_name(n)) & set(missing)]
    names = clear_names(directory.students)
    for student in missing:
        (changes.removed if removes else changes.missing).append(names[student])
        if removes:
            student.status = "left"


def _store_rows(
    session: Session, students: dict[Person, Student], assignment_id: int, is_repeat: bool
) -> None:
    """Store what the rows say of an assignment. An old file again undoes no time or extension."""
    query = sa.select(Participant).filter_by(assignment_id=assignment_id)
    known = {participant.student.person: participant for participant in session.scalars(query)}
    for row, student in students.items():
        key = key_of(row.name, row.download_id or next(iter(row.ids), ""))
        key = key if key != student.key else ""
        if student not in known and (
            key or row.group or row.time or row.due or row.extension or row.is_draft
        ):
            known[student] = Participant(assignment_id=assignment_id, student=student)
            session.add(known[student])
        if (own := known.get(student)) and is_repeat:
            own.roster_group = row.group
        elif own:
            own.roster_key, own.roster_group, own.roster_time = key, row.group, row.time
            own.roster_due, own.is_draft = row.extension or row.due, row.is_draft
            own.draft_time = row.time if row.is_draft else own.draft_time
