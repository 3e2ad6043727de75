"""The assignments of a course that is being served. Their files may be edited at any time."""

import contextlib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from grader.authoring import catalogue
from grader.classroom.graders import Graders
from grader.classroom.marking import Claims
from grader.course.course import Course
from grader.course.handout import handout_files
from grader.course.standing import Standing
from grader.errors import StatgradeError
from grader.gradebook.book import Book
from grader.gradebook.records import Change
from grader.sandbox.launcher import Sandbox

Switch = Literal["open", "release"]  # the assignment to students; its hidden results to them


class Classroom:
    """`faults` says what is wrong with each assignment that cannot be read as it now is."""

    def __init__(self, folder: Path, course: Course, sandbox: Sandbox) -> None:
        self.folder, self.course = folder, course
        self.graders = Graders(sandbox, self.assignment)
        self.claims = Claims()
        self.faults: dict[str, str] = {}
        self._sound: dict[str, Standing] = {}
        self._handouts: dict[str, tuple[object, dict[str, bytes]]] = {}

    def names(self) -> list[str]:
        return sorted({*_assignment_names(self.folder), *self._sound})

    def assignment(self, name: str) -> Standing:
        """The last sound version stands in, so that a slip in the file locks no student out."""
        before, file = self._sound.get(name), self.folder / f"{name}.toml"
        try:
            if not file.exists():
                raise StatgradeError(f"{file} is gone. Its work is kept under that name alone.")
            current = Standing(file, self.course)
            versions = current.versions
        except (StatgradeError, OSError) as error:
            self.faults[name] = str(error)
            if before:
                return before
            raise
        self.faults.pop(name, None)
        if not before or before.versions != versions:
            self.graders.resume(current)
        self._sound[name] = current
        return current

    def readable(self, names: list[str]) -> Iterator[Standing]:
        for name in names:
            with contextlib.suppress(StatgradeError, OSError):  # which are in `faults`
                yield self.assignment(name)

    def handout(self, current: Standing) -> dict[str, bytes]:
        version, known = (current.assignment, current.versions), self._handouts.get(current.name)
        if not known or known[0] != version:
            files = handout_files(current.name, current.assignment, current.exercises)
            known = self._handouts[current.name] = version, files
        return known[1]


def is_on(book: Book, switch: Switch) -> bool:
    return any(change.value for change in book.changes(switch)[-1:])


def turn(book: Book, switch: Switch, on: bool, author: str) -> None:
    book.log([Change("", switch, value=on or None, reason="taken back" * (not on), author=author)])


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[Classroom]:
    """Whatever was waiting when the last server stopped is graded now."""
    if not _assignment_names(folder):
        raise StatgradeError(f"There is no assignment file, such as hw1.toml, in {folder}.")
    with (
        Course(folder, is_shared=True) as course,
        Sandbox(private=[course.private, *catalogue.own_files(folder).values()]) as sandbox,
    ):
        classroom = Classroom(folder, course, sandbox)
        with contextlib.closing(classroom.graders):
            list(classroom.readable(classroom.names()))
            for fault in classroom.faults.values():
                logging.getLogger("statgrade").warning(fault)
            yield classroom


def _assignment_names(folder: Path) -> set[str]:
    return {path.stem for path in folder.glob("[!.]*.toml")} - {"pyproject", "ruff", "uv"}
