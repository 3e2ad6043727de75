"""A course folder: its secret, the hidden cases drawn from it, and its gradebook."""

import contextlib
import hashlib
import hmac
import logging
import secrets
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from grader.authoring import Exercise, catalogue
from grader.authoring.cases import Case, draw_cases, solve
from grader.course.layout import FINGERPRINT, PRIVATE
from grader.errors import StatgradeError
from grader.gradebook.book import Book, assignments
from grader.gradebook.database import Database
from grader.gradebook.links import Links
from grader.sandbox import wire
from grader.storage import private_folder, write_file

GRADEBOOK, LOCK, SERVER_LOCK = "gradebook.sqlite", "lock", "server-lock"
SECRET_BYTES = 32


class Course:
    """Made on first use. The fingerprint goes in git, and stops a clone using other data.

    Within `with`, the gradebook is open, and any other command on this course waits. A server
    stays for weeks, and so `is_shared`: it neither waits nor keeps a command waiting.
    """

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / PRIVATE / "secret").exists()

    @classmethod
    def existing(cls, folder: Path) -> Self:
        if not cls.exists(folder):
            raise StatgradeError(f"Nothing has been graded in {folder.resolve()}.")
        return cls(folder)

    def __init__(self, folder: Path, *, is_shared: bool = False) -> None:
        self.private, self._is_shared = folder / PRIVATE, is_shared
        self.secret_file, tracked = self.private / "secret", folder / FINGERPRINT
        remedy = (
            f"Copy {self.private} from the machine that graded first, "
            f"or delete {tracked} to grade on new hidden data."
        )
        if tracked.exists() and not self.secret_file.exists():
            raise StatgradeError(f"This course has a secret, but it is not here. {remedy}")
        private_folder(self.private)
        write_file(self.secret_file, f"{secrets.token_hex(SECRET_BYTES)}\n".encode(), replace=False)
        self._secret = self.secret_file.read_bytes().strip()
        if len(self._secret) != 2 * SECRET_BYTES:
            raise StatgradeError(f"{self.secret_file} is damaged. Restore it from a backup.")
        self.fingerprint = hashlib.sha256(b"fingerprint " + self._secret).hexdigest()
        write_file(tracked, f"{self.fingerprint}\n".encode(), replace=False)
        if self.fingerprint.encode() not in tracked.read_bytes():
            raise StatgradeError(f"The secret here is not the one that this course uses. {remedy}")

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            lock = FileLock(self.private / (SERVER_LOCK if self._is_shared else LOCK))
            try:
                stack.enter_context(lock.acquire(timeout=1))
            except Timeout:
                if self._is_shared:
                    raise StatgradeError("This course is being served already.") from None
                logging.getLogger("statgrade").warning("Waiting for another run on this course.")
                stack.enter_context(lock)
            self.database = Database(self.private / GRADEBOOK)
            stack.callback(self.database.close)
            self.links = Links(self.database)
            self._open = stack.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._open.__exit__(*error)

    def book(self, assignment: str) -> Book:
        return Book(self.database, assignment)

    def assignments(self) -> list[str]:
        return assignments(self.database)

    def key(self, purpose: str) -> str:
        """A secret for another use, which tells nothing of the course's own."""
        return hmac.new(self._secret, f"key for {purpose}".encode(), "sha256").hexdigest()

    def cases_file(self, exercise: Exercise) -> Path:
        name = f"{exercise.name}-{catalogue.version(exercise)}-{self.fingerprint[:8]}"
        return self.private / "cases" / name

    def hidden_inputs(self, exercise: Exercise) -> bytes:
        """They are stored, because numpy's random streams change between its versions."""
        path = self.cases_file(exercise)
        if not path.exists():
            drawn = [[case.kind, case.args] for case in draw_cases(exercise, self._secret)]
            path.parent.mkdir(mode=0o700, exist_ok=True)
            write_file(path, wire.encode(drawn, arguments=True), replace=False)
        return path.read_bytes()

    def hidden_cases(self, exercise: Exercise) -> list[Case]:
        try:
            return solved(exercise, self.hidden_inputs(exercise))
        except wire.WireError:
            path = self.cases_file(exercise)
            raise StatgradeError(f"{path} is damaged. Delete it, and it is drawn again.") from None


def solved(exercise: Exercise, inputs: bytes) -> list[Case]:
    return [
        solve(exercise, kind, tuple(args)) for kind, args in wire.decode(inputs, arguments=True)
    ]
