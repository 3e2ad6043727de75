"""A new exercise that already verifies, for its author to change."""

import json
import keyword
from importlib import resources
from pathlib import Path
from string import Template

from grader.authoring import catalogue, read_table
from grader.authoring.lab import SUFFIX
from grader.errors import StatgradeError
from grader.practice.template import write_new

TAKEN = {"data", "np", "exercise", "draw", "example", "Exercise", "Lab", "Numbers", "Parts"}
STATEMENT = """A first look at the data.

Read `{file}`, and leave these variables for the column `{column}`:

- `mean`: its mean;
- `spread`: its sample standard deviation.
"""
SAMPLING = """\
    # Students can see nearly every row. What is hidden is which rows they are graded on.
    # To ask for predictions, use `train_and_test`, which keeps the rows to predict from them.
"""


def scaffold(name: str, course: Path, table: Path | None) -> Path:
    """Write a new exercise. A name that ends in _lab makes a lab, and a capitalised one a class."""
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name) or name[0] == "_":
        raise StatgradeError(f"{name!r} cannot be a name in Python. Try one such as column_means.")
    if name in TAKEN or name in catalogue.files():
        raise StatgradeError(f"The name {name!r} is taken. Choose another.")
    if table and not name.endswith(SUFFIX):
        raise StatgradeError(
            f"Only a lab reads a file, and its name ends in {SUFFIX}: {name}{SUFFIX}."
        )
    kind = "lab" if name.endswith(SUFFIX) else "class" if name[0].isupper() else "function"
    folder = course / catalogue.OWN_FOLDER
    settings = _lab_settings(name, table) if kind == "lab" else {}
    text = resources.files(__name__).joinpath(f"{kind}.txt").read_text("utf-8")
    files = {f"{name}.py": Template(text).substitute(settings, name=name).encode()}
    files |= {table.name: table.read_bytes()} if table else {}
    for file, content in files.items():
        if (folder / file).exists() and (
            file.endswith(".py") or (folder / file).read_bytes() != content
        ):
            raise StatgradeError(f"{folder / file} exists already.")
    write_new(folder, files)
    return folder / f"{name}.py"


def _lab_settings(name: str, table: Path | None) -> dict[str, str]:
    file, column = f"{name.removesuffix(SUFFIX)}.csv", "height"
    drawn = "data.frame(height=rng.normal(170, 9, 100).round(1))"
    if table:
        numbers = read_table(table).select_dtypes("number")
        if numbers.nunique().max() < 2 or not len(numbers.columns):
            raise StatgradeError(f"{table} has no column of numbers that vary.")
        file, column = f"{table.stem}.csv", str(numbers.nunique().idxmax())
        drawn = f"data.rows_of(rng, read_table(Path(__file__).with_name({_literal(table.name)})))"
    statement = STATEMENT.format(file=file, column=column).replace("\\", "\\\\").replace('"', '\\"')
    return {
        "docstring": f'"""{statement}"""',
        "imports": "from pathlib import Path\n\n" if table else "",
        "read_table": ", read_table" if table else "",
        "file": _literal(file),
        "column": _literal(column),
        "note": SAMPLING if table else "",
        "table": drawn,
    }


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
