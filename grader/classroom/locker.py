"""One student's uploads to one assignment, and whether another is taken."""

import threading
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import PurePosixPath, PureWindowsPath

from grader.classroom.classroom import is_on
from grader.course.collect import MAX_NAME_BYTES, attempt_digest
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
    refusal: str
    shows_results: bool


class Locker:
    def __init__(self, current: Standing, link: Link) -> None:
        self._current, self._link = current, link

    def uploads(self) -> list[Handin]:
        return self._current.book.handins(self._link.person)

    def faulted(self, uploads: list[Handin]) -> set[str]:
        """The digests of those that use no attempt."""
        book, digests = self._current.book, [handin.digest for handin in uploads]
        return book.checks.faulted(digests) | book.results.faulted(digests)

    def checks(self, uploads: list[Handin]) -> list[Result]:
        stored = self._current.book.checks.newest([handin.digest for handin in uploads])
        return [replace(self._current.result(handin, stored), hidden=False) for handin in uploads]

    def grade(self) -> Result | None:
        return next((grade.result for grade in self._current.grades(self._link.tag)[0]), None)

    def window(self, now: datetime) -> Window:
        assignment, policy = self._current.assignment, self._current.assignment.policy
        now, own_due = now.replace(second=0, microsecond=0), self._own_due()
        closes, uploads = policy.closes(own_due), self.uploads()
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
            refusal = f"You have used all {assignment.max_attempts} of your attempts."
        lateness = policy.lateness(now, None, own_due)
        return Window(
            own_due or policy.due, bool(own_due), closes, lateness, left, refusal, shows_results
        )

    def hand_in(self, files: list[tuple[str, bytes]], now: datetime) -> Handin:
        """It is on the disk when this returns. The last upload, sent again, is not a new one."""
        named = _gradable(files)
        listed = sorted((name, len(data), digest_of(data), name) for name, data in named.items())
        link, digest = self._link, attempt_digest(listed)
        with _admitting:
            uploads = self.uploads()
            if uploads and uploads[-1].digest == digest:
                return uploads[-1]
            if refusal := self.window(now).refusal:
                raise Refused(refusal)
            time = now.astimezone(UTC).isoformat(timespec="seconds")
            serial, key = (
                1 + max((h.serial for h in uploads), default=0),
                key_of(link.name, link.person),
            )
            handin = Handin(WEB, link.person, link.name, key, time, None, serial, digest, listed)
            self._current.book.add_handins([(handin, {f[2]: named[f[0]] for f in listed})])
        return handin

    def _own_due(self) -> datetime | None:
        current = self._current
        if not current.assignment.extensions and not current.book.roster():
            return None
        extensions = current.extensions(current.people(with_work=False))[0]
        return next((due for s, due in extensions.items() if self._link.tag in s.tags), None)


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
