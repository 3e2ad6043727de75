"""The bytes of a notebook or a module, as cells of source text."""

import json
import re
from importlib.util import decode_source
from typing import Any

import msgspec

from grader.submission.entries import TooLarge, Unreadable

MAX_JSON_CONTAINERS = 5_000_000
JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"\s*:')


class Cell(msgspec.Struct, frozen=True):
    """`number` counts every cell of a notebook from 1. A module is one cell, numbered 0."""

    number: int
    text: str


class Document(msgspec.Struct, frozen=True):
    """`prose` keeps the Markdown and raw cells that seem to hold code, to point at them."""

    name: str
    cells: list[Cell]
    prose: list[Cell] = []
    is_notebook: bool = False

    @property
    def text(self) -> str:
        return "\n".join(cell.text for cell in self.cells)


class Location(msgspec.Struct, frozen=True):
    file: str
    cell: int
    line: int

    def __str__(self) -> str:
        return f"cell {self.cell}, line {self.line}" if self.cell else f"line {self.line}"


def read_document(name: str, data: bytes) -> Document:
    """The content decides between notebook and module: each turns up under the other's name."""
    if not data.strip() and not name.endswith("__init__.py"):
        raise Unreadable(f"{name} is empty.")
    if JSON_OBJECT.match(data):
        return _notebook(name, data)
    if ".ipynb" in name.lower() and not re.search(rb"(?m)^(def|import|from) ", data):
        return _notebook(name, data)
    try:
        text = decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        raise Unreadable(f"{name} is not text that Python can read. Save it again as UTF-8.")
    return Document(name, [Cell(0, _clean(text))])


def _notebook(name: str, data: bytes) -> Document:
    code, prose = [], []
    for number, cell in notebook_cells(name, data):
        text = cell_source(cell)
        if cell.get("cell_type", "code") == "code":
            code.append(Cell(number, text))
        elif "def " in text:
            prose.append(Cell(number, text[:100_000]))
    return Document(name, code, prose, is_notebook=True)


def notebook_cells(name: str, data: bytes) -> list[tuple[int, dict[str, Any]]]:
    # nbformat takes seconds to import, and refuses notebooks that Jupyter and Colab run happily.
    if data.count(b"[") + data.count(b"{") > MAX_JSON_CONTAINERS:
        raise TooLarge(f"{name} holds too many saved outputs. Clear them and save it again.")
    try:
        notebook = json.loads(data, strict=False)
        sheets = notebook.get("worksheets") or [notebook]  # nbformat 3 has worksheets
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
    except json.JSONDecodeError as error:
        problem = f"its JSON breaks off at line {error.lineno}"
    except UnicodeError:
        problem = "it is not UTF-8 text"
    except RecursionError:
        problem = "it is nested too deeply"
    except (AttributeError, KeyError, TypeError, ValueError):
        problem = "it has no list of cells"
    else:
        return [(number, cell) for number, cell in enumerate(cells, 1) if isinstance(cell, dict)]
    raise Unreadable(f"{name} is not a readable notebook: {problem}. Save or download it again.")


def cell_source(cell: dict[str, Any]) -> str:
    return joined(cell.get("source") or cell.get("input"))


def joined(source: Any) -> str:
    """A notebook keeps text as one string or as a list of lines."""
    lines = [
        line for line in (source if isinstance(source, list) else [source]) if type(line) is str
    ]
    # Some tools write the lines without their ends.
    return _clean(("" if any("\n" in line for line in lines) else "\n").join(lines))


def _clean(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    return text.encode(errors="replace").decode()
