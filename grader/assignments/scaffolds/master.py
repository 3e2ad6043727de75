"""A new master notebook that already verifies, with its data and its assignment file."""

import json
import re
import tomllib
from importlib import resources
from pathlib import Path
from string import Template

import numpy as np

from grader.authoring import catalogue, read_table
from grader.errors import StatgradeError, did_you_mean
from grader.masters.book_data import book_file, book_files_named
from grader.masters.notebooks import notebook_text
from grader.practice.template import write_new

MADE_UP = "trees.csv"


def scaffold_master(name: str, course: Path, table: Path | None) -> list[Path]:
    """Write NAME-master.ipynb and NAME.toml. Without a `table`, it is about a made-up one."""
    return _write(name, course, master_files(name, course, table))


def master_files(name: str, course: Path, table: Path | None) -> dict[str, bytes]:
    """Return a new master, its assignment file and its data."""
    file, data = (f"{table.stem}.csv", _as_plain_csv(table)) if table else (MADE_UP, _made_up())
    if table and (course / file).exists() and (course / file).read_bytes() != data:
        file = f"{table.stem}-plain.csv"
    predictor, response = _two_columns(table) if table else ("height", "volume")
    quoted = [
        c if c.isidentifier() and c != "yield" else f"Q({c!r})" for c in (response, predictor)
    ]
    literals = {"file": file, "y": response, "formula": " ~ ".join(quoted)}
    settings = {key: json.dumps(text, ensure_ascii=False) for key, text in literals.items()}
    settings |= {"title": name, "response": response, "predictor": predictor}
    template = resources.files(__package__).joinpath("master.toml").read_text("utf-8")
    cells = [
        {"cell_type": kind, "source": Template(text).substitute(settings)}
        for cell in tomllib.loads(template)["cells"]
        for kind, text in cell.items()
    ]
    return _assignment(name, notebook_text(cells)) | {file: data}


def copy_homework(name: str, course: Path, homework: str) -> list[Path]:
    """Write NAME.toml, and a copy of one of the catalogue's masters with its data."""
    if not (file := catalogue.homeworks().get(homework)):
        hint = did_you_mean(homework, catalogue.homeworks()) or " `statgrade list` shows them."
        raise StatgradeError(f"There is no homework called {homework!r}.{hint}")
    text = file.read_text("utf-8")
    data = {table: book_file(table) or b"" for table in book_files_named(text)}
    for table in (
        t for t in data if (course / t).exists() and (course / t).read_bytes() != data[t]
    ):
        raise StatgradeError(f"{course / table} is not the book's file of that name. Rename it.")
    return _write(name, course, _assignment(name, text) | data)


def _assignment(name: str, master: str) -> dict[str, bytes]:
    notebook = f"{name}-master.ipynb"
    return {notebook: master.encode(), f"{name}.toml": f'notebook = "{notebook}"\n'.encode()}


def _write(name: str, course: Path, files: dict[str, bytes]) -> list[Path]:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise StatgradeError(f"{name!r} cannot name an assignment. Try one such as hw2.")
    for taken in (course / each for each in _assignment(name, "") if (course / each).exists()):
        raise StatgradeError(f"{taken} exists already.")
    return [course / each for each in write_new(course, files)[0]]


def _as_plain_csv(table: Path) -> bytes:
    """Return the file itself if pandas reads it as it is, and otherwise a tidy copy."""
    import pandas as pd

    tidy = read_table(table)
    try:
        is_plain = pd.read_csv(table).dtypes.reindex(tidy.columns).equals(tidy.dtypes)
    except ValueError:
        is_plain = False
    return table.read_bytes() if is_plain else tidy.to_csv(index=False).encode()


def _two_columns(table: Path) -> tuple[str, str]:
    """Return the two columns of numbers that are most closely related, short of a copy."""
    numbers = read_table(table).select_dtypes("number")
    strengths = numbers.loc[:, numbers.nunique() > 2].corr().abs().stack()
    if (strengths := strengths[strengths < 0.98]).empty:
        raise StatgradeError(f"{table} needs two columns of numbers that vary.")
    predictor, response = strengths.idxmax()
    return str(predictor), str(response)


def _made_up() -> bytes:
    rng = np.random.default_rng(1)
    height = rng.normal(23, 4, 80)
    rows = zip(height, 0.09 * height + rng.normal(0, 0.25, 80))
    return "".join(["height,volume\n", *(f"{h:.1f},{v:.2f}\n" for h, v in rows)]).encode()
