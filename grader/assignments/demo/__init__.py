"""A sample assignment and a made-up class, put together from the pieces in class.toml."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any

from grader.errors import StatgradeError
from grader.practice.worksheet import notebook_json

ASSIGNMENT, SUBMISSIONS = "hw1.toml", "submissions"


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
    return files


def write_demo(folder: Path) -> bool:
    """Write the sample course, overwriting nothing. Tell whether all submissions are ours."""
    files = {folder / name: text.encode() for name, text in demo_files().items()}
    assignment = folder / ASSIGNMENT
    if assignment.exists():
        is_taken = not assignment.read_bytes().startswith(files[assignment].splitlines()[0])
    else:
        is_taken = (folder / SUBMISSIONS).exists()
    if is_taken:
        raise StatgradeError(f"{folder} holds a course already. Give the demo another folder.")
    for path, data in files.items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    present = (path for path in (folder / SUBMISSIONS).rglob("*") if path.is_file())
    return all(p.read_bytes() == files.get(p) for p in present if p.name != ".DS_Store")
