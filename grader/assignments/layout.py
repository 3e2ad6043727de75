"""Where things are in a course's folder."""

import contextlib
import hashlib
import tomllib
from pathlib import Path

PRIVATE = ".statgrade"
OWN_EXERCISES = "exercises"  # the catalogue's own name for it would import numpy first
FINGERPRINT = "statgrade.fingerprint"


def table_file(folder: Path, name: str) -> Path:
    """Find the `groups` or `times` file that an assignment names.

    A restore writes nothing outside the course, so its copy of an outside file stands in.
    """
    copy = folder / outside_copy(name)
    return copy if not (folder / name).exists() and copy.exists() else folder / name


def outside_copy(name: str) -> Path:
    """Return where a backup keeps a file that lies outside the course's folder."""
    return Path(PRIVATE, "outside", hashlib.sha256(name.encode()).hexdigest()[:8], Path(name).name)


def assignment_names(folder: Path) -> set[str]:
    return {path.stem for path in folder.glob("[!.]*.toml")} - {"pyproject", "ruff", "uv"}


def solution_files(folder: Path) -> list[Path]:
    """Return the instructor's own exercises and master notebooks, which no student may read."""
    found = sorted(folder.glob(f"{OWN_EXERCISES}/[!_.]*.py"))
    for name in sorted(assignment_names(folder)):
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):  # it is told elsewhere
            settings = tomllib.loads((folder / f"{name}.toml").read_text("utf-8-sig"))
            found += filter(Path.is_file, [folder / settings["notebook"]])
    return found


def output_folder(assignment_file: Path, given: Path | None = None) -> Path:
    return given or assignment_file.with_name(f"{assignment_file.stem}-graded")


def handout_folder(assignment_file: Path, given: Path | None = None) -> Path:
    return given or assignment_file.with_name(f"{assignment_file.stem}-handout")
