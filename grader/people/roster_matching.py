"""Which student each row of a roster is. Importing and exporting both ask, and nothing is saved."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from grader.gradebook.schema import WEB, Attempt, Identity, Student
from grader.lms.roster import Roster
from grader.lms.system import Person
from grader.people.directory import Directory
from grader.people.names import could_be_one_person, key_of, same_id, words_of
from grader.people.senders import Sender, match_senders


@dataclass
class RosterMatch:
    """The students of a roster's rows.

    `listed` are known from an earlier roster, and `unlisted` only from their work. `conflicts` are
    rows that have one student's id under another name, each with that student and that id.
    """

    listed: dict[Person, Student] = field(default_factory=dict)
    unlisted: dict[Student, Person] = field(default_factory=dict)
    conflicts: dict[Person, tuple[Student, str]] = field(default_factory=dict)


def match_roster(
    roster: Roster, directory: Directory, attempts: list[Attempt], renamed: Collection[str] = ()
) -> RosterMatch:
    """Match rows by their ids, and then by names that are one person's alone.

    `attempts` are the whole course's. `renamed` has the ids of students who have a new name.
    """
    match = RosterMatch()
    _match_ids(match, roster, directory, {same_id(text) for text in renamed})
    _match_names(match, roster, directory)
    _match_unlisted(match, roster, directory, attempts)
    return match


def is_anonymous(row: Person) -> bool:
    return not row.name and not row.ids


def kind_of_id(text: str) -> str:
    return "address" if "@" in text else "number" if text.isdigit() else "login"


def identities_in(row: Person, roster: Roster, assignment_id: int | None) -> list[Identity]:
    """Return the identities that a row gives. Moodle's own hold only within an assignment."""
    system = roster.system
    scope = assignment_id if system.ids_change else None
    found: list[tuple[str, str, int | None]] = [
        ("id", text, None) for text in dict.fromkeys(row.ids)
    ]
    if row.download_id and (scope or not system.ids_change):
        found.append(("account", row.download_id, scope))
    if row.alias and scope:
        found.append(("name", row.alias, scope))
    return [
        Identity(kind=kind, system=system.name, value=value, assignment_id=within, is_current=True)
        for kind, value, within in found
    ]


def new_student(row: Person, roster: Roster, assignment_id: int | None) -> Student:
    number = next(iter(row.ids), "")
    return Student(
        name=row.name or number or row.alias,
        number=number,
        key=key_of(row.name, row.download_id or number),
        status="unlisted" if is_anonymous(row) else "enrolled",
        identities=identities_in(row, roster, assignment_id),
    )


def _match_ids(match: RosterMatch, roster: Roster, directory: Directory, renamed: set[str]) -> None:
    rows_with = Counter(text for row in roster.people for text in {*map(same_id, row.ids)})
    claims = []
    for row in roster.people:
        found = [
            i for t in row.ids if rows_with[same_id(t)] == 1 for i in directory.identities("id", t)
        ]
        accounts = directory.identities("account", row.download_id)
        found += [identity for identity in accounts if identity.system == roster.system.name]
        shared: dict[Student, list[Identity]] = defaultdict(list)
        for identity in found:
            if identity.student.person.status != "unlisted" or is_anonymous(row):
                shared[identity.student.person].append(identity)
        for student, identities in shared.items():
            is_renamed = any(same_id(identity.value) in renamed for identity in identities)
            has_name = is_renamed or _has_name(student, row)
            weight = _weight(student, row, identities, roster)
            # A new name is never one that another student has: rather, a column is out of order.
            namesakes = (other.person.status for other in directory.with_name(row.name))
            if not has_name and any(status != "unlisted" for status in namesakes):
                weight = min(weight, 1)
            claims.append((has_name, weight, row, student, identities))
    taken = set()
    for has_name, weight, row, student, identities in sorted(claims, key=lambda c: c[:2])[::-1]:
        if row in match.listed or student in taken:
            continue
        if has_name or weight > 1:
            match.listed[row] = student
            taken.add(student)
        elif passed_on := _id_passed_on(student, row, identities, roster):
            match.conflicts[row] = student, passed_on


def _has_name(student: Student, row: Person) -> bool:
    """Tell whether the names agree. They do where either side has only an id."""
    names = [student.name, *(i.value for i in student.identities if i.kind == "name")]
    is_nameless = not row.name or student.name == student.number
    return is_nameless or any(could_be_one_person(row.name, name) for name in names)


def _weight(student: Student, row: Person, shared: list[Identity], roster: Roster) -> int:
    """Count the ids that they share, less those that the row replaces. An address counts twice."""
    given = {same_id(text) for text in row.ids}
    kinds = set(map(kind_of_id, given))
    replaced = {
        same_id(i.value)
        for i in student.identities
        if i.kind == "id" and i.is_current and kind_of_id(i.value) in kinds
        if same_id(i.value) not in given and (i.system == roster.system.name or "@" in i.value)
    }
    same = {same_id(identity.value) for identity in shared if identity.is_current}
    same_weight, against = (len(ids) + sum("@" in text for text in ids) for ids in (same, replaced))
    return max(same_weight - against, min(same_weight, 1))


def _id_passed_on(student: Student, row: Person, shared: list[Identity], roster: Roster) -> str:
    """Return the id that the row takes from this student. Two systems' numbers may coincide."""
    has_common_word = not set(words_of(student.name)).isdisjoint(words_of(row.name))
    for identity in shared:
        is_same_kind = identity.system == roster.system.name or not identity.value.isdigit()
        if identity.is_current and (is_same_kind or has_common_word):
            return identity.value
    return ""


def _match_names(match: RosterMatch, roster: Roster, directory: Directory) -> None:
    taken = set(match.listed.values())
    claims: dict[Student, list[Person]] = defaultdict(list)
    for row in roster.people:
        if row not in match.listed and row not in match.conflicts:
            namesakes = [
                student
                for student in (found.person for found in directory.with_name(row.name))
                if student.status != "unlisted" and student not in taken
                if not _has_other_id(student, row, roster, directory)
            ]
            if len(namesakes) == 1:
                claims[namesakes[0]].append(row)
    match.listed |= {rows[0]: student for student, rows in claims.items() if len(rows) == 1}


def _has_other_id(student: Student, row: Person, roster: Roster, directory: Directory) -> bool:
    """Tell whether the student has an id of a kind that the row has too, and so a different one."""
    kinds = {("id", kind_of_id(text)) for text in row.ids}
    kinds |= {("account", kind_of_id(row.download_id))} if row.download_id else set()
    return any(
        (identity.kind, kind_of_id(identity.value)) in kinds
        for identity in directory.identities_of(student)
        if identity.system == roster.system.name or "@" in identity.value
    )


def _match_unlisted(
    match: RosterMatch, roster: Roster, directory: Directory, attempts: list[Attempt]
) -> None:
    """Match them as their downloads would have been matched, had this roster come first."""
    unlisted = {
        student
        for student in directory.students
        if student.status == "unlisted" and not student.joined_to and not student.is_kept_apart
    } - set(match.listed.values())
    if not unlisted:
        return
    rows = [row for row in roster.people if row not in match.conflicts]
    stand_ins = {new_student(row, roster, directory.assignment_id): row for row in rows}
    stand_in_of = {match.listed.get(row): student for student, row in stand_ins.items()}
    # Listed students who are not on this roster can still be the namesake that a name means.
    others = [s for s in directory.students if s.status != "unlisted" and s not in stand_in_of]
    found: dict[Student, set[Student]] = defaultdict(set)
    candidates = [*stand_ins, *(student for student in others if not student.joined_to)]
    directories = {scope: Directory(candidates, scope) for scope in {None, directory.assignment_id}}
    for assignment_id, senders in _senders(unlisted, directory, attempts).items():
        matched = [(s, stand_in_of[who]) for s, who in senders.items() if who in stand_in_of]
        unmatched = [sender for sender, student in senders.items() if student in unlisted]
        scope = directories.get(assignment_id, directories[None])
        for sender, stand_in in match_senders(scope, unmatched, matched).items():
            found[senders[sender]].add(stand_in)
    for student, (stand_in, *more) in found.items():
        if not more and stand_in in stand_ins:
            match.unlisted[student] = stand_ins[stand_in]


def _senders(
    unlisted: set[Student], directory: Directory, attempts: Iterable[Attempt]
) -> dict[int | None, dict[Sender, Student]]:
    """Return each assignment's senders. A record with no work stands as a sender of its name."""
    senders: dict[int | None, dict[Sender, Student]] = defaultdict(dict)
    for attempt in (attempt for attempt in attempts if attempt.system != WEB):
        senders[attempt.assignment_id][Sender.of(attempt)] = attempt.student.person
    idle = unlisted - {student for each in senders.values() for student in each.values()}
    for student in idle:
        if accounts := [i for i in directory.identities_of(student) if i.kind == "account"]:
            system, value, name = accounts[0].system, accounts[0].value, student.name
            senders[directory.assignment_id][Sender(system, value, value, name, name)] = student
        else:
            senders[None][Sender.named(student.name)] = student
    return senders
