"""Finding exercises: a folder a chapter, a file an exercise, imported only when asked for."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from traceback import extract_tb

from grader.authoring.exercise import Exercise
from grader.authoring.imports import ROOT, run_own, shipped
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
    return {path.stem: path for path in sorted((ROOT / PACKAGE).glob("[!_]*/[!_]*.py"))}


@cache
def homeworks() -> dict[str, Path]:
    """Return each homework's master notebook, by name."""
    return {path.stem: path for path in sorted((ROOT / PACKAGE).glob("[!_]*/[!_.]*.ipynb"))}


def load(name: str, course: Path | None = None) -> Exercise:
    if name in (own := own_files(course)):
        return load_own(own[name])
    if name not in files():
        hint = (
            did_you_mean(name, files() | homeworks() | own) or " `statgrade list` shows them all."
        )
        raise StatgradeError(f"There is no exercise called {name!r}.{hint}")
    path = files()[name]
    exercise: Exercise = shipped(f"{PACKAGE}.{path.parent.name}.{name}").exercise
    exercise.chapter, exercise.file = path.parent.name, path
    return exercise


def load_own(file: Path) -> Exercise:
    return _load_own(file.resolve(), _version(file))


@cache
def _load_own(file: Path, version: str) -> Exercise:
    """A server outlives edits, so what it keeps is kept by version."""
    try:
        exercise = run_own(file, version).get("exercise")
    except Exception as error:
        raise StatgradeError(failure(file, error)) from None
    if not isinstance(exercise, Exercise):
        raise StatgradeError(f"{file} must set `exercise` to an Exercise or a Lab.")
    if exercise.name != file.stem:
        raise StatgradeError(f"{file} must be named after its solution: {exercise.name}.py.")
    if not exercise.cases:
        raise StatgradeError(f"{file} has no cases. Mark a generator with `@exercise.case(...)`.")
    exercise.file, exercise.is_own = file, True
    return exercise


def failure(file: Path, error: Exception) -> str:
    """Say in one line what went wrong in an exercise's code, and where: in it, or beside it."""
    frames = [f for f in extract_tb(error.__traceback__) if Path(f.filename).parent == file.parent]
    where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else file
    return f"{where}: {type(error).__name__}: {' '.join(str(error).split())}"


def chapter(name: str) -> Chapter:
    if not name:
        return Chapter(0, name, "The course's own")
    module = shipped(f"{PACKAGE}.{name}")
    return Chapter(module.NUMBER, name, str(module.__doc__).strip().rstrip("."))


def in_order(exercises: list[Exercise]) -> list[Exercise]:
    return sorted(exercises, key=lambda e: (chapter(e.chapter), e.order, e.name))


def everything() -> list[Exercise]:
    return in_order([load(name) for name in files()])


def version(exercise: Exercise) -> str:
    """Changes whenever the code or the table that draws the exercise's cases does."""
    return _version(exercise.file)


def _version(file: Path) -> str:
    here, sources = Path(__file__).parent, [file, *sorted(file.parent.glob("_*.py"))]
    code = "".join(source.read_text("utf-8", "replace") for source in sources)
    sources += [p for p in sorted(file.parent.iterdir()) if p.name in code and p.is_file()]
    content = b"".join(path.read_bytes() for path in [*sources, here / "data.py"])
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
