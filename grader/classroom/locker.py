"""A student's uploads to an assignment, and whether another is taken. A group shares attempts."""

import threading
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import PurePosixPath, PureWindowsPath

from grader.classroom.classroom import is_on
from grader.course.collect import MAX_NAME_BYTES, attempt_digest
from grader.course.extensions import extensions
from grader.course.policy import Lateness
from grader.course.roster import key_of
from grader.course.standing import Standing
from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.gradebook.book import digest_of
from grader.gradebook.records import WEB, Handin, Link
from grader.submission.entries import Entry, Unreadable, plain
from grader.submission.reading import read_entries

MAX_FILES = 20
_admitting = threading.Lock()  # or two uploads could both take the last attempt


class Refused(StatgradeError):
    """An upload that was not taken. Unlike other errors, its message is for the student."""


@dataclass(frozen=True)
class Window:
    """`refusal` says why no upload is taken. Whoever sees hidden results can hand in no more."""

    due: datetime | None
    is_extended: bool
    closes: datetime | None
    lateness: Lateness
    attempts_left: int
    last_upload: Handin | None  # which may be a partner's
    refusal: str
    shows_results: bool


class Locker:
    def __init__(self, current: Standing, link: Link) -> None:
        self._current, self._link = current, link

    def uploads(self) -> list[Handin]:
        return self._current.book.handins([self._link.person])

    def faulted(self, uploads: list[Handin]) -> set[str]:
        """The digests of those that use no attempt."""
        return self._current.faulted([handin.digest for handin in uploads])

    def checks(self, uploads: list[Handin]) -> list[Result]:
        stored = self._current.book.checks.newest([handin.digest for handin in uploads])
        return [replace(self._current.result(handin, stored), hidden=False) for handin in uploads]

    def grade(self) -> Result | None:
        return next((grade.result for grade in self._current.grades(self._link.tag)[0]), None)

    def window(self, now: datetime) -> Window:
        assignment, policy = self._current.assignment, self._current.assignment.policy
        now, (team, own_due) = now.replace(second=0, microsecond=0), self._team_and_extension()
        closes, uploads = policy.closes(own_due), self._current.book.handins(team)
        faulted = self.faulted(uploads)
        left = max(assignment.max_attempts - sum(h.digest not in faulted for h in uploads), 0)
        is_running = bool(own_due and now <= own_due + policy.grace)
        shows_results = is_on(self._current.book, "release") and not is_running
        refusal = ""
        if shows_results:
            refusal = "The results have been released, so no more work is taken."
        elif closes and now > closes:
            refusal = "The deadline has passed, so no more work is taken."
        elif not left:
            refusal = f"All {assignment.max_attempts} of your attempts are used."
        lateness = policy.lateness(now, None, own_due)
        due, last = own_due or policy.due, uploads[-1] if uploads else None
        return Window(due, bool(own_due), closes, lateness, left, last, refusal, shows_results)

    def hand_in(self, files: list[tuple[str, bytes]], now: datetime) -> Handin:
        """It is on the disk when this returns. The last upload, sent again, is not a new one."""
        named = _gradable(files)
        listed = sorted((name, len(data), digest_of(data), name) for name, data in named.items())
        link, digest = self._link, attempt_digest(listed)
        with _admitting:
            uploads, window = self.uploads(), self.window(now)
            if uploads and uploads[-1] == window.last_upload and uploads[-1].digest == digest:
                return uploads[-1]
            if window.refusal:
                raise Refused(window.refusal)
            time = now.astimezone(UTC).isoformat(timespec="seconds")
            serial, key = (
                1 + max((h.serial for h in uploads), default=0),
                key_of(link.name, link.person),
            )
            handin = Handin(WEB, link.person, link.name, key, time, None, serial, digest, listed)
            self._current.book.add_handins([(handin, {f[2]: named[f[0]] for f in listed})])
        return handin

    def _team_and_extension(self) -> tuple[list[str], datetime | None]:
        """Who uploads for this student. A slip in the instructor's files must refuse no upload."""
        current, link = self._current, self._link
        if not (
            current.assignment.extensions or current.assignment.groups or current.book.roster()
        ):
            return [link.person], None
        try:
            people = current.people(with_work=False)
        except (StatgradeError, OSError):
            people = current.people(with_work=False, with_groups=False)
        own = next((student for student in people.students if link.tag in student.tags), None)
        if not own:
            return [link.person], None
        team = [s for s in people.students if s is own or (own.team and s.team == own.team)]
        uploaders = [t.removeprefix(f"{WEB}:") for s in team for t in s.tags if t.startswith(WEB)]
        return uploaders, extensions(current.assignment, people, is_lenient=True)[0].get(own)


def _gradable(files: list[tuple[str, bytes]]) -> dict[str, bytes]:
    """A wrong file is refused, since it would take an attempt and the place of the work before."""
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
