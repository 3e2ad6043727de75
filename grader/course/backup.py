"""A whole course as one file, with its secret."""

import contextlib
import os
import tempfile
import zipfile
from pathlib import Path

from grader.authoring import catalogue
from grader.course.assignment import read_assignment
from grader.course.course import GRADEBOOK, LOCK, SERVER_LOCK, Course
from grader.course.layout import FINGERPRINT, PRIVATE
from grader.errors import StatgradeError
from grader.storage import private_folder
from grader.submission.entries import ZIP_ERRORS

SECRET = f"{PRIVATE}/secret"


def backup(folder: Path, file: Path) -> int:
    """How many files it holds. Reports are left out, since the gradebook can write them again."""
    if file.exists():
        raise StatgradeError(f"{file} exists already. Give the backup a new name.")
    with Course.existing(folder) as course:
        paths = {*course.private.rglob("*"), *folder.glob(f"{catalogue.OWN_FOLDER}/**/*")}
        paths |= {folder / FINGERPRINT, *folder.glob("*.toml"), *folder.glob("*.csv")}
        for stem in course.assignments():
            with contextlib.suppress(StatgradeError):
                assignment = read_assignment(folder / f"{stem}.toml")
                paths |= {folder / name for name in (assignment.times, assignment.groups)}
        paths = {p for p in paths if p.is_file() and p.resolve().is_relative_to(folder.resolve())}
        unwanted = (LOCK, SERVER_LOCK, f"{GRADEBOOK}-journal")
        paths = {path for path in paths if path.name not in unwanted and path.suffix != ".pyc"}
        descriptor, draft = tempfile.mkstemp(dir=file.parent, prefix=".draft-")  # private
        try:
            with (
                open(descriptor, "wb") as stream,
                zipfile.ZipFile(
                    stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
                ) as archive,
                tempfile.TemporaryDirectory() as scratch,
            ):
                course.database.copy_to(copy := Path(scratch, GRADEBOOK))
                for path in sorted(paths):
                    source = copy if path == course.private / GRADEBOOK else path
                    archive.write(source, path.resolve().relative_to(folder.resolve()))
            os.replace(draft, file)
        finally:
            Path(draft).unlink(missing_ok=True)
    return len(paths)


def restore(file: Path, folder: Path) -> None:
    """It overwrites nothing. A file that is there already must be the same, as in a git clone."""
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
