"""Adding a download to the gradebook. Each sender is matched to a student here, and only here."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import sqlalchemy as sa

from grader.gradebook.contents import store_contents
from grader.gradebook.schema import WEB, Attempt, Identity, Student
from grader.intake.collect import collect
from grader.intake.download import Download
from grader.intake.records import AssignmentRecords
from grader.lms import PLAIN
from grader.people.joins import join
from grader.people.names import same_id
from grader.people.senders import Sender, match_senders


@dataclass(frozen=True)
class Imported:
    """`new` attempts still need their team. `repeated` ones were there already, and came again."""

    new: list[Attempt]
    repeated: list[Attempt]
    ambiguous: list[str]  # names that were left out, since two students now have them


def import_download(records: AssignmentRecords, download: Download) -> Imported:
    """Store the attempts of a download. Work that was seen before is not a new attempt."""
    session, collected = records.session, []
    for attempt, contents in collect(download):
        store_contents(session, contents)
        collected.append(attempt)
    students, imported = _students(records, collected), Imported([], [], [])
    earlier = defaultdict(list)
    for attempt in records.all_attempts:
        earlier[attempt.student.person].append(attempt)
    batch = next_batch(records)
    for attempt in collected:
        student = students[Sender.of(attempt)]
        known = [*records.attempts_of(student), *earlier[student.person]]
        same = next((other for other in known if _is_same(attempt, other)), None)
        if not same and _has_become_ambiguous(records, attempt, student):
            imported.ambiguous.append(attempt.sender_key)
            continue
        if not same:
            attempt.assignment_id, attempt.batch = records.assignment.id, batch
            attempt.student = student
            session.add(attempt)
            imported.new.append(attempt)
            continue
        # An extension in Canvas lifts the late flag, and an old download must not set it again.
        if same.is_late and attempt.is_late is False:
            same.is_late, same.files = False, attempt.files
        if same.is_forgotten:
            same.is_forgotten, same.batch, same.student, same.team = False, batch, student, None
            imported.new.append(same)
        else:
            imported.repeated.append(same)
    records.reload()
    return imported


def attempts_from(records: AssignmentRecords, download: Download) -> list[Attempt]:
    """Return the stored attempts that a download holds."""
    held = {(Sender.of(a), a.time, a.serial, a.digest) for a, _ in collect(download)}
    return [a for a in records.attempts if (Sender.of(a), a.time, a.serial, a.digest) in held]


def next_batch(records: AssignmentRecords) -> int:
    """Return a number that is above the batch of every attempt so far."""
    last = sa.select(sa.func.max(Attempt.batch)).filter_by(assignment_id=records.assignment.id)
    return 1 + (records.session.scalar(last) or 0)


def _has_become_ambiguous(records: AssignmentRecords, attempt: Attempt, student: Student) -> bool:
    """Tell whether a file's name, which was one student's when it first came, is now two's."""
    if attempt.system != PLAIN.name or student.person.status == "unlisted":
        return False
    aliases = map(same_id, records.settings.students)
    if (
        records.directory.identities("id", attempt.sender_id)
        or same_id(attempt.sender_key) in aliases
    ):
        return False
    namesakes = records.directory.with_name(attempt.sender_name)
    return sum(other.person.status != "unlisted" for other in namesakes) > 1


def _is_same(attempt: Attempt, other: Attempt) -> bool:
    """Tell whether a collected attempt is one that the gradebook has."""
    if attempt.time or attempt.serial:  # the LMS itself tells its attempts apart
        same_upload = (attempt.time, attempt.serial) == (other.time, other.serial)
        return same_upload and (attempt.system, attempt.digest) == (other.system, other.digest)
    return content_of(attempt) == content_of(other)


def content_of(attempt: Attempt) -> object:
    """Return what is equal for two copies of some work. A lone file may have any name."""
    if len(attempt.files) == 1:
        path, size, digest, _ = attempt.files[0]
        return path.rpartition(".")[2].lower(), size, digest
    files = sorted((unicodedata.normalize("NFC", f[0]), f[1], f[2]) for f in attempt.files)
    return attempt.problem, files


def _students(records: AssignmentRecords, collected: list[Attempt]) -> dict[Sender, Student]:
    """Find each sender's student, and add a record for any who matches nobody."""
    stored = [attempt for attempt in records.all_attempts if attempt.system != WEB]
    students = {Sender.of(attempt): attempt.student for attempt in stored}
    unknown = {sender: a for a in collected if (sender := Sender.of(a)) not in students}
    if not unknown:
        return students
    students |= match_senders(records.directory, unknown, students.items())
    # Canvas numbers each uploaded file, which ties an anonymous download to one with names.
    uploads = {(a.system, a.serial, a.digest): a for a in stored if a.serial}
    once_anonymous = {}
    for sender, attempt in unknown.items():
        twin = uploads.get((attempt.system, attempt.serial, attempt.digest))
        if twin and sender.is_anonymous:
            students[sender] = twin.student
        elif sender not in students:
            students[sender] = Student(
                name=sender.name, number=sender.id, key=sender.key, status="unlisted", identities=[]
            )
            records.session.add(students[sender])
        if twin and Sender.of(twin).is_anonymous and twin.student.person.status == "unlisted":
            once_anonymous[twin.student.person] = students[sender].person
        system = sender.system_name
        if sender.has_lasting_account and not records.directory.with_account(system, sender.id):
            account = Identity(kind="account", system=system, value=sender.id, is_current=True)
            students[sender].identities.append(account)
    join(records.session, {old: new for old, new in once_anonymous.items() if old is not new})
    records.reload()
    return students
