"""What a student has done. It is a file in their folder, and so moves with it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from grader.authoring import Exercise
from grader.authoring.homework import Answer
from grader.engine.result import UNSETTLED, Result
from grader.errors import StatgradeError
from grader.storage import write_file

FILE = "progress.json"
FORMAT = 1


class Progress(msgspec.Struct):
    """`passed` has the file in which each exercise passed, and `cards` the quiz's schedule."""

    format: int = FORMAT
    passed: dict[str, str] = {}
    hints: dict[str, int] = {}
    cards: dict[str, Any] = {}
    current: str = ""

    @classmethod
    def read(cls, folder: Path) -> "Progress":
        if not (file := folder / FILE).exists():
            return cls()
        try:
            progress = msgspec.json.decode(file.read_bytes(), type=cls)
        except msgspec.DecodeError:
            raise StatgradeError(
                f"{file} is damaged. Delete it; `check` then finds what you passed."
            ) from None
        if progress.format > FORMAT:
            raise StatgradeError(f"{file} is from a newer statgrade. Upgrade this one.")
        return progress

    @classmethod
    @contextlib.contextmanager
    def changing(cls, folder: Path) -> Iterator["Progress"]:
        """Read afresh, since another command may have saved it meanwhile."""
        progress = cls.read(folder)
        yield progress
        progress.save(folder)

    def save(self, folder: Path) -> None:
        write_file(folder / FILE, msgspec.json.format(msgspec.json.encode(self)))

    def record(self, result: Result, whole_file: str | None) -> bool:
        """Whether anything changed. A pass in the notebook is not undone by the module's stub."""
        before = msgspec.json.encode(self)
        found = {item.name for item in result.exercises if item.status != "missing"}
        self.passed = {n: f for n, f in self.passed.items() if f != whole_file or n in found}
        for item in result.exercises:
            if item.status == "passed":
                self.passed[item.name] = item.file or ""
            elif item.status not in UNSETTLED and self.passed.get(item.name) == item.file:
                self.passed.pop(item.name, None)
        if (step := result.next_step) and step.status != "missing":
            self.current = step.name
        elif self.current in self.passed or not self.current:
            self.current = next(
                (item.name for item in reversed(result.exercises) if item.file), self.current
            )
        for answer in (item.exercise for item in result.exercises):
            if isinstance(answer, Answer) and answer.chapter:
                self._record_homework(answer)
        return before != msgspec.json.encode(self)

    def _record_homework(self, answer: Answer) -> None:
        """Count a homework of the catalogue as passed once all its answers are."""
        self.current = answer.run_name
        if self.passed.keys() >= answer.variables.keys():
            self.passed[answer.run_name] = self.passed[answer.name]
        else:
            self.passed.pop(answer.run_name, None)

    def next_of(self, exercises: list[Exercise]) -> Exercise | None:
        """The one being worked on, or else the first after it that has not passed."""
        names = [exercise.name for exercise in exercises]
        start = names.index(self.current) if self.current in names else 0
        return next(
            (e for e in exercises[start:] + exercises[:start] if e.name not in self.passed), None
        )

    def next_hint(self, exercise: Exercise) -> list[str]:
        """Those given before, and one more."""
        self.hints[exercise.name] = min(self.hints.get(exercise.name, 0) + 1, len(exercise.hints))
        return list(exercise.hints[: self.hints[exercise.name]])
