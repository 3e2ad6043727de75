"""A folder from `start` or `release`. Its pytest.ini says what it is for."""

import configparser
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from grader.authoring import Exercise, catalogue
from grader.errors import StatgradeError
from grader.practice import released

DEFAULT = Path("statgrade-practice")
HOMEWORKS = "[!.]*.homework"
HOMEWORK_FOLDER = "homework"  # apart, since the book's Default.csv is not a lab's default.csv
DRAFTS = "drafts"  # what was written in the web app


@dataclass(frozen=True)
class Folder:
    """`assigned` has a handout's exercises, and is empty elsewhere."""

    path: Path
    is_ours: bool = False
    assigned: tuple[str, ...] = ()
    lifted: tuple[str, ...] = ()

    @classmethod
    def at(cls, path: Path) -> "Folder":
        settings = configparser.ConfigParser(interpolation=None)
        try:
            settings.read(path / "pytest.ini", "utf-8-sig")
            names = settings["pytest"]["statgrade_exercises"].split()
        except (KeyError, UnicodeError, configparser.Error):
            return cls(path)
        lifted = settings["pytest"].get("statgrade_allow_shortcuts", "").split()
        return cls(path, True, () if names == ["all"] else tuple(names), tuple(lifted))

    @classmethod
    def around(cls, path: Path) -> "Folder":
        """Return the folder at a path, or the practice folder whose homework is there."""
        if path.resolve().name == HOMEWORK_FOLDER and not cls.at(path).is_ours:
            return above if (above := cls.at(path.resolve().parent)).is_ours else cls(path)
        return cls.at(path)

    @classmethod
    def here(cls, *, needed: bool = True) -> "Folder":
        places = (Path(), DEFAULT, *Path.cwd().parents)
        found = next((f for f in map(cls.at, places) if f.is_ours), cls(Path()))
        if needed and not found.is_ours:
            raise StatgradeError(
                "This is not a practice folder. Go to yours, or run `statgrade start`."
            )
        return found

    def released(self) -> dict[str, Exercise]:
        """Return what was released to this folder. An answer is also there as `hw2.name`."""
        found: dict[str, Exercise] = {}
        for file in sorted([*released.beside(self.path).values(), *self.path.glob(HOMEWORKS)]):
            for exercise in _read(file.resolve(), file.stat().st_mtime_ns):
                found |= {exercise.name: exercise, f"{exercise.run_name}.{exercise.name}": exercise}
        return found

    def find(self, name: str) -> list[Exercise]:
        """Return an exercise that was released here, all of a homework, or else the catalogue's."""
        own = self.released()
        if name in own:
            return [own[name]]
        if homework := [e for e in dict.fromkeys(own.values()) if e.run_name == name]:
            return homework
        if name not in catalogue.files():
            from grader.practice.homework import answers_called

            if found := answers_called(name):
                return found
        if "." in name or (
            name not in catalogue.files() and "ipykernel" in sys.modules and not own
        ):
            raise StatgradeError(
                f"There is nothing called {name!r} to check here. If it is from a handout, run "
                "that notebook's set-up cell, or put the handout's other files beside it."
            )
        return [catalogue.load(name)]

    def exercise(self, name: str) -> Exercise:
        """Return one exercise. A homework of the catalogue is one too, and is not run for this."""
        if name in catalogue.homeworks():
            from grader.practice.homework import load_homework

            return load_homework(name)
        return self.find(name)[0]

    def exercises(self) -> list[Exercise]:
        from grader.practice.homework import syllabus

        return list(map(self.exercise, self.assigned)) or syllabus()

    def files_of(self, exercise: Exercise) -> list[Path]:
        """The notebook and the module that it came in."""
        stem = exercise.run_name or exercise.chapter
        if exercise.kind == "homework":
            return list(self.path.glob(f"{HOMEWORK_FOLDER}/{stem}.ipynb"))
        notebooks = sorted(self.path.glob(f"{'*' if self.assigned else stem}.ipynb"))
        if self.assigned:  # a handout's files come in pairs, and the student's own seldom do
            pairs = [(file, file.with_suffix(".py")) for file in notebooks]
            return [file for pair in pairs if pair[1].exists() for file in pair] or notebooks
        return [*notebooks, *self.path.glob(f"{stem}.py")]


@lru_cache(64)
def _read(file: Path, changed_at: int) -> list[Exercise]:
    if file.suffix == released.SUFFIX:
        return [released.load(file)]
    from grader.masters.handout import read_handout  # a check without one need not wait for it

    return list(read_handout(file))
