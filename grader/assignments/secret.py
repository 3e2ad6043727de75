"""A course's secret, and the hidden cases that are drawn from it."""

import hashlib
import hmac
import secrets
from pathlib import Path

from grader.assignments.layout import FINGERPRINT, PRIVATE
from grader.authoring import Exercise, catalogue
from grader.authoring.cases import Case, draw_cases
from grader.engine.task import solved_cases
from grader.errors import StatgradeError
from grader.sandbox import wire
from grader.storage import private_folder, write_file

SECRET_BYTES = 32


class CourseSecret:
    """Reads a course's secret, or makes it on first use.

    Its fingerprint goes in git, and stops a clone from grading on other data.
    """

    def __init__(self, folder: Path) -> None:
        self.private = folder / PRIVATE
        self.file, tracked = self.private / "secret", folder / FINGERPRINT
        remedy = (
            f"Copy {self.private} from the machine that graded first, "
            f"or delete {tracked} to grade on new hidden data."
        )
        if tracked.exists() and not self.file.exists():
            raise StatgradeError(f"This course has a secret, but it is not here. {remedy}")
        private_folder(self.private)
        write_file(self.file, f"{secrets.token_hex(SECRET_BYTES)}\n".encode(), replace=False)
        self._secret = self.file.read_bytes().strip()
        if len(self._secret) != 2 * SECRET_BYTES:
            raise StatgradeError(f"{self.file} is damaged. Restore it from a backup.")
        self.fingerprint = hashlib.sha256(b"fingerprint " + self._secret).hexdigest()
        write_file(tracked, f"{self.fingerprint}\n".encode(), replace=False)
        if self.fingerprint.encode() not in tracked.read_bytes():
            raise StatgradeError(f"The secret here is not the one that this course uses. {remedy}")

    def key(self, purpose: str) -> str:
        """Derive a secret for another use, which tells nothing of the course's own."""
        return hmac.new(self._secret, f"key for {purpose}".encode(), "sha256").hexdigest()

    def cases_file(self, exercise: Exercise) -> Path:
        name = f"{exercise.name}-{catalogue.version(exercise)}-{self.fingerprint[:8]}"
        return self.private / "cases" / name

    def hidden_inputs(self, exercise: Exercise) -> bytes:
        """Return the hidden inputs. They are stored, since numpy's random streams may change."""
        path = self.cases_file(exercise)
        if not path.exists():
            drawn = [[case.kind, case.args] for case in draw_cases(exercise, self._secret)]
            path.parent.mkdir(mode=0o700, exist_ok=True)
            write_file(path, wire.encode(drawn, arguments=True), replace=False)
        try:
            wire.decode(inputs := path.read_bytes(), arguments=True)
        except wire.WireError:
            raise StatgradeError(f"{path} is damaged. Delete it, and it is drawn again.") from None
        return inputs

    def hidden_cases(self, exercise: Exercise) -> list[Case]:
        return solved_cases(exercise, self.hidden_inputs(exercise))
