"""A whole course as one file, with its secret."""

import contextlib
import os
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

from grader.assignments.contents import Contents
from grader.assignments.layout import (
    FINGERPRINT,
    PRIVATE,
    assignment_names,
    outside_copy,
    solution_files,
    table_file,
)
from grader.authoring import catalogue
from grader.errors import StatgradeError
from grader.gradebook.database import COPY_SUFFIX
from grader.storage import is_within, private_folder
from grader.submission.entries import ZIP_ERRORS
from grader.teaching.course import GRADEBOOK, LOCK, SERVER_LOCK, Course

SECRET = f"{PRIVATE}/secret"
SUFFIXES = (".toml", ".csv", ".xlsx")
LEFT_OUT = (LOCK, SERVER_LOCK, f"{GRADEBOOK}-journal")


def backup(folder: Path, file: Path) -> int:
    """Write a backup, and return how many files it holds. Reports can be written again."""
    if file.exists():
        raise StatgradeError(f"{file} exists already. Give the backup a new name.")
    with Course.existing(folder) as course:
        sources = {name: path for name, path in _course_files(folder) if path.is_file()}
        try:
            # Beside the backup, since the temporary folder may be neither private nor large.
            with tempfile.TemporaryDirectory(dir=file.parent, prefix=".draft-") as scratch:
                sources[Path(PRIVATE, GRADEBOOK)] = Path(scratch, GRADEBOOK)
                course.database.copy_to(Path(scratch, GRADEBOOK))
                _write_zip(Path(scratch, "backup"), sources)
                os.replace(Path(scratch, "backup"), file)
        except OSError as error:
            where = error.filename if error.filename in map(str, sources.values()) else file
            raise StatgradeError(f"No backup was written. {where}: {error.strerror}.") from None
    return len(sources)


def _course_files(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Yield each file's name in the backup, and where it is. Links are followed."""
    paths = [folder / FINGERPRINT, *(p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES)]
    for top in (PRIVATE, catalogue.OWN_FOLDER):
        for parent, _, names in os.walk(folder / top, followlinks=True):
            paths += (Path(parent, name) for name in names if name not in LEFT_OUT)
    for name in assignment_names(folder):
        paths += _master_files(folder / f"{name}.toml")
    for path in paths:
        if path.suffix not in (".pyc", COPY_SUFFIX):
            yield path.relative_to(folder), path
    for assignment in folder.glob("*.toml"):
        with contextlib.suppress(OSError, ValueError):  # a file with a mistake is still saved
            settings = tomllib.loads(assignment.read_text("utf-8-sig"))
            for name in (str(settings.get(key, "")) for key in ("times", "groups")):
                inside = Path(os.path.normpath(name))
                is_outside = inside.is_absolute() or ".." in inside.parts
                yield outside_copy(name) if is_outside else inside, table_file(folder, name)


def _master_files(assignment: Path) -> list[Path]:
    """Return a master and its files. Data from outside the course is in its stored key."""
    found = solution_files(folder := assignment.parent)
    with contextlib.suppress(StatgradeError):  # a master with a mistake is still saved
        found += key.own_files() if (key := Contents(assignment).key) else []
    paths = (Path(os.path.relpath(path, folder)) for path in found)
    return [folder / path for path in paths if is_within(str(path))]


def _write_zip(file: Path, sources: dict[Path, Path]) -> None:
    file.touch(mode=0o600)
    with (
        file.open("wb") as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name, path in sorted(sources.items()):
            archive.write(path, name)


def restore(file: Path, folder: Path) -> None:
    """Restore a backup. A file that is there already must be the same, as in a git clone."""
    if Course.exists(folder):
        raise StatgradeError(
            f"{folder.resolve()} holds a course already. Restore to another folder."
        )
    try:
        with zipfile.ZipFile(file) as archive:
            if SECRET not in archive.namelist() or archive.testzip():
                raise zipfile.BadZipFile
            for name in archive.namelist():
                if (folder / name).is_file() and (folder / name).read_bytes() != archive.read(name):
                    raise StatgradeError(
                        f"{folder / name} differs from the backup's. Move it away."
                    )
            private_folder(folder / PRIVATE)
            # The secret comes last, so that a restore which is cut short can be run again.
            archive.extractall(folder, sorted(archive.namelist(), key=SECRET.__eq__))
    except ZIP_ERRORS:
        raise StatgradeError(f"{file} is damaged, or is not a backup of a course.") from None
