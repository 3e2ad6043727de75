"""What an assignment sets: its listed exercises, and the answers of its master notebook."""

import contextlib
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grader.assignments.layout import PRIVATE, assignment_names
from grader.assignments.secret import CourseSecret
from grader.assignments.settings import master_of, read_settings
from grader.authoring import Exercise, catalogue
from grader.authoring.homework import Answer, Homework
from grader.engine.task import DEFAULT_SECONDS, Task
from grader.errors import StatgradeError
from grader.masters.answers import exercises_of

if TYPE_CHECKING:
    from grader.masters.key import Key


class Contents:
    """Reads an assignment file. Its master is run only when something asks for the key."""

    def __init__(self, file: Path) -> None:
        self.file, self.name, self.settings = file, file.stem, read_settings(file)
        self.master = master_of(self.settings, file.parent)
        self.listed = [catalogue.load(name, file.parent) for name in self.settings.listed]

    @cached_property
    def exercises(self) -> list[Exercise]:
        """Return every exercise as a report needs it. An answer has no data here."""
        answers = exercises_of(self.master.homework(self.name)) if self.master else []
        return [*answers, *self.listed]

    @cached_property
    def key(self) -> "Key | None":
        if not self.master:
            return None
        from grader.masters.key import Key

        folder, supplied = self.file.parent, self.settings.hidden_data
        seconds = self.settings.time_limit
        return Key(self.master, folder / PRIVATE, seconds, folder / supplied if supplied else None)

    def homework(self, secret: CourseSecret | None = None) -> Homework | None:
        """Return the master's homework with its public data and, given the secret, its hidden."""
        if not self.key:
            return None
        return self.key.homework(self.name, secret.key("homework").encode() if secret else None)

    def tasks(self, secret: CourseSecret | None) -> list[Task]:
        """Return a task for each exercise: on hidden data, or without the secret on public data."""
        homework, terms = self.homework(secret), self.settings.terms
        answers = exercises_of(homework) if homework else []
        if not secret:
            return [Task(each, terms(each)) for each in [*answers, *self.listed]]
        return [
            *(Task(answer, terms(answer), Answer.hidden_cases) for answer in answers),
            *(Task(each, terms(each), secret.hidden_cases) for each in self.listed),
        ]

    def master_files(self, secret: CourseSecret) -> list[Path]:
        """Return the files by which another machine grades the master without running it again."""
        if not self.key:
            return []
        self.homework(secret)
        hidden = self.key.hidden_file(secret.key("homework").encode())
        notebook = [self.file.parent / self.settings.notebook] if self.settings.notebook else []
        return [*notebook, self.key.public_file, hidden]


def key_of_master(file: Path) -> "Key":
    """Return a master's key: that of an assignment beside it which sets it, if there is one."""
    from grader.masters.key import Key
    from grader.masters.master import read_master

    for folder in (file.parent, Path()):
        for name in sorted(assignment_names(folder)):
            with contextlib.suppress(StatgradeError):
                key = Contents(folder / f"{name}.toml").key
                if key and key.master.file.resolve() == file.resolve():
                    return key
    return Key(read_master(file), file.parent / PRIVATE, DEFAULT_SECONDS)
