"""A sample course and its made-up class, put together from the pieces in class.toml."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

from grader.assignments.scaffolds.master import master_files
from grader.errors import StatgradeError
from grader.practice.worksheet import notebook_json

ASSIGNMENT, HOMEWORK, SUBMISSIONS = "hw1.toml", "hw2.toml", "submissions"
ASSIGNMENTS = {ASSIGNMENT: SUBMISSIONS, HOMEWORK: "hw2-submissions"}  # with their submissions


def pieces() -> dict[str, Any]:
    return tomllib.loads(resources.files(__name__).joinpath("class.toml").read_text("utf-8"))


def demo_files() -> dict[str, str]:
    demo = pieces()
    files = {ASSIGNMENT: demo["assignment"]}
    for name, chosen in demo["students"].items():
        cells = [demo["cells"][piece].strip() for piece in chosen.split()]
        if name.endswith(".ipynb") and "cut_off" not in chosen:
            heading = ("markdown", "# Homework 1")
            text = notebook_json([heading, *(("code", cell) for cell in cells)])
        else:
            text = "\n\n\n".join(cells) + "\n"
        files[f"{SUBMISSIONS}/{name}"] = text
    return files | _homework_files(demo["homework"])


def _homework_files(homework: dict[str, Any]) -> dict[str, str]:
    """Return the master that `new --notebook` writes, and some students' work on it."""
    files = {name: data.decode() for name, data in master_files("hw2", Path(), None).items()}
    for name, chosen in homework["students"].items():
        cells = [homework["cells"][piece].strip() for piece in chosen.split()]
        kinds = ["markdown" if cell.startswith("**Answer") else "code" for cell in cells]
        files[f"{ASSIGNMENTS[HOMEWORK]}/{name}"] = notebook_json(list(zip(kinds, cells)))
    return files


def write_demo(folder: Path) -> bool:
    """Write the sample course, overwriting nothing. Tell whether all submissions are ours."""
    files = {folder / name: text.encode() for name, text in demo_files().items()}
    assignment = folder / ASSIGNMENT
    if assignment.exists():
        is_taken = not assignment.read_bytes().startswith(files[assignment].splitlines()[0])
    else:
        is_taken = any((folder / name).exists() for name in [*ASSIGNMENTS, *ASSIGNMENTS.values()])
    if is_taken:
        raise StatgradeError(f"{folder} holds a course already. Give the demo another folder.")
    for path, data in files.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    handed_in = (path for name in ASSIGNMENTS.values() for path in (folder / name).rglob("*"))
    present = (path for path in handed_in if path.is_file())
    return all(p.read_bytes() == files.get(p) for p in present if p.name != ".DS_Store")
