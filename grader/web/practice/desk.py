"""One learner's drafts and progress, which several requests may want at once."""

import contextlib
import hashlib
import threading
from collections.abc import Iterator
from pathlib import Path

from grader.authoring import Exercise
from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.practice import worksheet
from grader.practice.checker import Checker
from grader.practice.folder import DRAFTS, Folder
from grader.practice.progress import Progress
from grader.storage import write_file
from grader.submission.reading import Submission, read_path, with_neighbours


class Desk:
    def __init__(self, folder: Folder, checker: Checker) -> None:
        self.folder, self._checker = folder, checker
        self.exercises = {exercise.name: exercise for exercise in folder.exercises()}
        # Two locks, so that a draft is saved at once while an endless loop is being checked.
        self._progress_lock, self._draft_lock = threading.Lock(), threading.Lock()

    def progress(self) -> Progress:
        return Progress.read(self.folder.path)

    @contextlib.contextmanager
    def changing_progress(self) -> Iterator[Progress]:
        with self._progress_lock, Progress.changing(self.folder.path) as progress:
            yield progress

    def draft(self, exercise: Exercise) -> str:
        if (file := self._file(f"{exercise.name}.py")).exists():
            return file.read_text("utf-8-sig", "replace")
        return f"import numpy as np\n\n\n{worksheet.stub(exercise)}\n"

    def save_draft(self, exercise: Exercise, code: str, based_on: str) -> str | None:
        """If another tab or editor has saved since version `based_on`, the file that keeps that."""
        with self._draft_lock:
            file, old, kept = self._file(f"{exercise.name}.py"), self.draft(exercise), None
            if file.exists() and old != code and version(old) != based_on:
                write_file(kept := file.with_suffix(f".{version(old)}.bak"), file.read_bytes())
            write_file(file, code.encode())
        return str(kept) if kept else None

    def check_draft(self, exercise: Exercise) -> Result:
        return self._check(read_path(self._file(f"{exercise.name}.py")), exercise)

    def check_upload(self, exercise: Exercise, name: str, content: bytes) -> Result:
        if (suffix := Path(name).suffix.lower()) not in (".ipynb", ".py"):
            raise StatgradeError("Choose a notebook (.ipynb) or a module (.py).")
        write_file(file := self._file(f"{exercise.name}{suffix}"), content)
        # Its helpers are where the lab was handed out, as for `statgrade check`.
        work = with_neighbours(read_path(file).documents[0], self.folder.path)
        return self._check(work, exercise)

    def _check(self, work: Submission, exercise: Exercise) -> Result:
        with self._progress_lock:
            return self._checker.check_work(work, self.folder.path, [exercise.name])

    def _file(self, name: str) -> Path:
        (self.folder.path / DRAFTS).mkdir(exist_ok=True)
        return self.folder.path / DRAFTS / name


def version(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()[:12]
