"""A student's uploads to a served course, and whether another is taken."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import PurePosixPath, PureWindowsPath

from grader.assignments.late_policy import Lateness
from grader.errors import StatgradeError
from grader.gradebook.contents import digest_of, store_contents
from grader.gradebook.schema import WEB, Attempt, Participant, Student
from grader.intake.attempts import next_batch
from grader.intake.collect import attempt_digest
from grader.intake.records import AssignmentRecords
from grader.people.names import MAX_NAME_BYTES
from grader.submission.entries import Entry, Unreadable, plain
from grader.submission.reading import read_entries

MAX_FILES = 20


class Refused(StatgradeError):
    """An upload that was not taken. Unlike other errors, its message is for the student."""


@dataclass(frozen=True)
class UploadWindow:
    """What a student can do at one moment. `refusal` says why no upload is taken."""

    due: datetime | None
    is_extended: bool
    closes: datetime | None
    lateness: Lateness
    attempts_left: int
    last_upload: Attempt | None  # which may be a partner's
    refusal: str
    shows_results: bool


def own_uploads(records: AssignmentRecords, student: Student) -> list[Attempt]:
    return [a for a in records.attempts if a.system == WEB and a.student.person is student.person]


def upload_window(records: AssignmentRecords, student: Student, now: datetime) -> UploadWindow:
    """Work out a student's deadline and attempts, which they share with their team.

    An extension does not reopen uploads for a team that has seen hidden results, until staff agree.
    """
    settings, policy = records.settings, records.settings.policy
    now, team = now.replace(second=0, microsecond=0), records.teams.of(student)
    extension = None if saw_results(records, student) else records.teams.extension(student)
    owned = records.owned.get(team, []) if team else records.attempts_of(student)
    uploads = [attempt for attempt in owned if attempt.system == WEB]
    used = len(uploads) - len(records.with_grader_errors(uploads))
    closes, left = policy.closes(extension), max(settings.max_attempts - used, 0)
    shows_results = records.assignment.is_released and not is_running(records, extension, now)
    refusal = ""
    if shows_results:
        refusal = "The results have been released, so no more work is taken."
    elif closes and now > closes:
        refusal = "The deadline has passed, so no more work is taken."
    elif not left:
        refusal = f"All {settings.max_attempts} of your attempts are used."
    return UploadWindow(
        due=extension or policy.due,
        is_extended=bool(extension),
        closes=closes,
        lateness=policy.lateness(now, None, records.teams.extension(student)),
        attempts_left=left,
        last_upload=uploads[-1] if uploads else None,
        refusal=refusal,
        shows_results=shows_results,
    )


def is_running(records: AssignmentRecords, extension: datetime | None, now: datetime) -> bool:
    return bool(extension and now <= extension + records.settings.policy.grace)


def saw_results(records: AssignmentRecords, student: Student) -> list[Participant]:
    """Return the rows of those in a student's team who have seen their hidden results."""
    team = records.teams.teammates(student)
    return [p for p in records.participants if p.has_seen_results and p.student.person in team]


def held_extensions(records: AssignmentRecords, now: datetime) -> list[Student]:
    """Return those who have seen hidden results, and whose extension would let them hand in."""
    seen = {row.student.person for row in records.participants if row.has_seen_results}
    held = (s for s in seen if is_running(records, records.teams.extension(s), now))
    return sorted(held, key=lambda student: student.key)


def gradable_files(files: list[tuple[str, bytes]]) -> dict[str, bytes]:
    """Check an upload's files. A wrong file is refused, since it would replace the work before."""
    named = {plain(PureWindowsPath(name).name).strip(): data for name, data in files}
    if not 0 < len(files) <= MAX_FILES:
        raise Refused(f"Choose from 1 to {MAX_FILES} files.")
    if len(named) < len(files) or not all(0 < len(n.encode()) <= MAX_NAME_BYTES for n in named):
        raise Refused(f"Give each file a name of its own, of at most {MAX_NAME_BYTES} letters.")
    try:
        entries = (Entry(PurePosixPath(n), len(data), data.__bytes__) for n, data in named.items())
        read_entries(entries)
    except Unreadable as problem:
        raise Refused(str(problem)) from None
    return named


def add_upload(
    records: AssignmentRecords, student: Student, files: dict[str, bytes], now: datetime
) -> Attempt:
    """Store an upload as an attempt. The last upload, sent again, is not a new one."""
    listed = sorted((name, len(data), digest_of(data), name) for name, data in files.items())
    uploads, window = own_uploads(records, student), upload_window(records, student, now)
    digest, last = attempt_digest(listed), window.last_upload
    if last in uploads and last and last.digest == digest:
        return last
    if window.refusal:
        raise Refused(window.refusal)
    store_contents(records.session, {file[2]: files[file[0]] for file in listed})
    earlier = (a for a in records.all_attempts if a.student.person is student.person)
    attempt = Attempt(
        assignment_id=records.assignment.id,
        student=student,
        team=records.teams.of(student),
        batch=next_batch(records),
        system=WEB,
        sender_id=student.person.number,
        sender_name=student.person.name,
        sender_key=student.person.key,
        time=now.astimezone(UTC).isoformat(timespec="seconds"),
        serial=1 + max((a.serial for a in earlier if a.system == WEB), default=0),
        digest=digest,
        files=listed,
    )
    records.session.add(attempt)
    records.reload()
    return attempt
