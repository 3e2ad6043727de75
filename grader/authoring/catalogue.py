"""Finding exercises: a folder a chapter, a file an exercise, imported only when asked for."""

import hashlib
import importlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from traceback import extract_tb
from typing import Any

from grader.authoring.exercise import Exercise
from grader.errors import StatgradeError, did_you_mean

PACKAGE = OWN_FOLDER = "exercises"


@dataclass(frozen=True, order=True)
class Chapter:
    number: int
    name: str
    title: str


def own_files(course: Path | None) -> dict[str, Path]:
    """An instructor's exercises. Being code, they are never sought beside a student's file."""
    return {p.stem: p for p in sorted(course.glob(f"{OWN_FOLDER}/[!_.]*.py"))} if course else {}


@cache
def files() -> dict[str, Path]:
    """Each exercise's file, by name. Files that start with an underscore are shared helpers."""
    root = Path(str(importlib.import_module(PACKAGE).__file__)).parent
    return {path.stem: path for path in sorted(root.glob("[!_]*/[!_]*.py"))}


def load(name: str, course: Path | None = None) -> Exercise:
    if name in (own := own_files(course)):
        return load_own(own[name])
    if name not in files():
        hint = did_you_mean(name, files() | own) or " `statgrade list` shows them all."
        raise StatgradeError(f"There is no exercise called {name!r}.{hint}")
    path = files()[name]
    exercise: Exercise = importlib.import_module(f"{PACKAGE}.{path.parent.name}.{name}").exercise
    exercise.chapter, exercise.file = path.parent.name, path
    return exercise


def load_own(file: Path) -> Exercise:
    return _load_own(file.resolve(), _version(file))


@cache
def _load_own(file: Path, version: str) -> Exercise:
    """A server outlives edits, so what it keeps is kept by version."""
    namespace: dict[str, Any] = {"__name__": file.stem, "__file__": str(file)}
    try:
        exec(compile(file.read_bytes(), file, "exec"), namespace)
    except Exception as error:
        lines = [
            frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(file)
        ]
        at = f", line {lines[-1]}" if lines else ""
        raise StatgradeError(f"{file}{at}: {type(error).__name__}: {error}") from None
    exercise = namespace.get("exercise")
    if not isinstance(exercise, Exercise):
        raise StatgradeError(f"{file} must set `exercise` to an Exercise or a Lab.")
    if exercise.name != file.stem:
        raise StatgradeError(f"{file} must be named after its solution: {exercise.name}.py.")
    if not exercise.cases:
        raise StatgradeError(f"{file} has no cases. Mark a generator with `@exercise.case(...)`.")
    exercise.file, exercise.is_own = file, True
    return exercise


def chapter(name: str) -> Chapter:
    if not name:
        return Chapter(0, name, "The course's own")
    module = importlib.import_module(f"{PACKAGE}.{name}")
    return Chapter(module.NUMBER, name, str(module.__doc__).strip().rstrip("."))


def in_order(exercises: list[Exercise]) -> list[Exercise]:
    return sorted(exercises, key=lambda e: (chapter(e.chapter), e.order, e.name))


def everything() -> list[Exercise]:
    return in_order([load(name) for name in files()])


def version(exercise: Exercise) -> str:
    """Changes whenever the code or the table that draws the exercise's cases does."""
    return _version(exercise.file)


def _version(file: Path) -> str:
    here, code = Path(__file__).parent, file.read_text("utf-8", "replace")
    sources = [file, *sorted(file.parent.glob("_*.py"))]
    sources += [p for p in sorted(file.parent.iterdir()) if p.name in code and p.is_file()]
    content = b"".join(path.read_bytes() for path in [*sources, here / "data.py"])
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
