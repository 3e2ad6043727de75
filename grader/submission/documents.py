"""The bytes of a notebook or a module, as cells of source text."""

import json
import re
from typing import Any

import msgspec

from grader.submission.chunks import PYTHON_LINE, python_chunks
from grader.submission.entries import MB, Empty, TooLarge, Unreadable, plain
from grader.submission.marimo import marimo_cells
from grader.submission.names import MARKDOWN, MODULE, NOTEBOOK
from grader.text import decode

MAX_JSON_CONTAINERS = 5_000_000
MAX_CODE_BYTES = 10 * MB
MAX_MARKDOWN_LINES = 100_000
SNIFFED_BYTES = 200_000
MAX_ANSWER_LENGTH = 20_000
MAX_ANSWER_CELLS = 500

JSON_OBJECT = re.compile(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"\s*:')
PRINTED_PAGE = re.compile(r"\s*(%PDF-|\{\\rtf|<!doctype|<html|<\?xml)", re.I)
CODING_COMMENT = re.compile(rb"\A(?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
ANSWER_HEADING = re.compile(r"^[#>*_ \t]{0,12}answer\b", re.I | re.M)
ANSWER_ID = re.compile(r"\bwritten-(\w+)")
PACKED_FILES = re.compile(r"""(grader\.unpack\(\s*["'])[\w+/=]+""")
PYTHON_FENCE = re.compile(r"^ {0,8}(?:```|~~~)[`~{. ]{0,9}(?:i?py|code-cell)", re.I | re.M)


class Cell(msgspec.Struct, frozen=True):
    """`number` counts every cell of a notebook from 1. A module is one cell, numbered 0."""

    number: int
    text: str


class Document(msgspec.Struct, frozen=True):
    """`prose` keeps the Markdown and raw cells that seem to hold code, to point at them.

    `answers` has the text that may hold written answers, and `pictures` what each cell that is
    marked as a figure has saved, as data URLs.
    """

    name: str
    cells: list[Cell]
    prose: list[Cell] = []
    is_notebook: bool = False
    answers: list[Cell] = []
    pictures: dict[int, list[str]] = {}

    @property
    def only_code(self) -> "Document":
        return Document(self.name, self.cells, is_notebook=self.is_notebook)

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
    """Read a file of code. Its content decides its format: each turns up under another's name."""
    text = file_text(data)
    if not text.strip() and not name.endswith("__init__.py"):
        raise Empty(f"{name} is empty.")
    if is_jupyter(name, text):
        return _jupyter(name, text)
    if "\0" in text or PRINTED_PAGE.match(text):
        raise Unreadable(f"{name} is not Python code or a notebook, whatever its name says.")
    if len(text) > MAX_CODE_BYTES:
        raise TooLarge(f"The code is over the limit of {MAX_CODE_BYTES // MB} MB in {name}.")
    text = _clean(text)
    if is_markdown(name, text):
        return _markdown(name, text)
    if cells := marimo_cells(text):
        return Document(name, [Cell(*cell) for cell in cells], is_notebook=True)
    return Document(name, [Cell(0, text)])


def file_text(data: bytes) -> str:
    """Decode a file, in the encoding that its `coding` comment declares if it has one."""
    return decode(data, *(name.decode() for name in CODING_COMMENT.findall(data[:500])))


def seems_to_be_code(data: bytes) -> bool:
    """Tell from its start whether a file with an ordinary name, such as `hw1.txt`, is work."""
    start = _clean(file_text(data[:SNIFFED_BYTES]))
    if JSON_OBJECT.match(start):
        return '"cell_type"' in start
    if "\0" in start or PRINTED_PAGE.match(start):
        return False
    chunks = python_chunks(start) if PYTHON_FENCE.search(start) else []
    return any(map(PYTHON_LINE.search, [start, *(chunk.text for chunk in chunks)]))


def is_jupyter(name: str, text: str) -> bool:
    return bool(JSON_OBJECT.match(text) or (NOTEBOOK.search(name) and not PYTHON_LINE.search(text)))


def is_markdown(name: str, text: str) -> bool:
    fence = None if MODULE.search(name) else PYTHON_FENCE.search(text)
    # Below some code, a fence is an example in a docstring.
    return bool(MARKDOWN.search(name) or (fence and not PYTHON_LINE.search(text, 0, fence.start())))


def _markdown(name: str, text: str) -> Document:
    """Read the Python chunks as cells. If some are run on rendering, the others are only prose.

    But a chunk of functions that are defined nowhere else is work, even if it is switched off.
    """
    if text.count("\n") > MAX_MARKDOWN_LINES:
        raise TooLarge(f"{name} is over the limit of {MAX_MARKDOWN_LINES:,} lines.")
    if not (chunks := python_chunks(text)):
        raise Unreadable(f"{name} has no chunk of Python code.")
    run = [chunk for chunk in chunks if chunk.is_run]
    defined = {name for chunk in run for name in chunk.functions}
    code: list[Cell] = []
    prose: list[Cell] = []
    for number, chunk in enumerate(chunks, 1):
        is_new = chunk.functions and chunk.functions.isdisjoint(defined)
        (code if chunk.is_run or is_new or not run else prose).append(Cell(number, chunk.code))
    lines, ends = text.split("\n"), [0, *(n for c in chunks for n in (c.lines.start, c.lines.stop))]
    between = ("\n".join(lines[a:b]) for a, b in zip(ends[::2], [*ends[1::2], len(lines)]))
    texts = [Cell(2 * number, part) for number, part in enumerate(between)]
    return Document(name, code, prose, is_notebook=True, answers=_answer_cells(texts))


def _answer_cells(texts: list[Cell]) -> list[Cell]:
    """Keep the text cells that head an answer, and those that follow one at once."""
    heads = {cell.number for cell in texts if ANSWER_HEADING.search(cell.text)}
    kept = (cell for cell in texts if heads & {cell.number, cell.number - 1})
    return [Cell(cell.number, cell.text[:MAX_ANSWER_LENGTH]) for cell in kept][:MAX_ANSWER_CELLS]


def saved_pictures(output: object) -> list[str]:
    """Return the picture in one of a cell's saved outputs as a data URL, if it has one."""
    data = output.get("data") if isinstance(output, dict) else None
    forms = (
        form for form in ("image/png", "image/jpeg") if isinstance(data, dict) and data.get(form)
    )
    return [f"data:{f};base64,{''.join(joined(data[f]).split())}" for f in forms][:1]  # type: ignore[index]


def _jupyter(name: str, text: str) -> Document:
    language, cells = read_notebook(name, text)
    code, prose, texts, pictures = [], [], [], {}
    for number, cell in cells:
        source = cell_source(cell)
        if cell.get("cell_type", "code") == "code":
            code.append(Cell(number, source))
            if "FIGURE" in source and isinstance(outputs := cell.get("outputs"), list):
                pictures[number] = [url for output in outputs for url in saved_pictures(output)]
            continue
        if "def " in source:
            prose.append(Cell(number, source[:100_000]))
        # A student who types over the heading leaves the id that the handout gave the cell.
        ids = f"{cell.get('id')} {str(cell.get('metadata'))[:300]}"
        if (asked := ANSWER_ID.search(ids)) and not re.search(
            rf"(?i)answer\W+{asked[1]}\b", source
        ):
            source = f"ANSWER {asked[1]}\n{source}"
        texts.append(Cell(number, source))
    document = Document(name, code, prose, True, _answer_cells(texts), pictures)
    # The kernel's name alone is not enough: it may be left over from a template.
    if language and "python" not in language.lower() and not PYTHON_LINE.search(document.text):
        raise Unreadable(f"{name} is a notebook in {language}, and only Python can be graded.")
    return document


def read_notebook(name: str, text: str) -> tuple[str, list[tuple[int, dict[str, Any]]]]:
    """Return the language that a Jupyter notebook states, if any, and its numbered cells."""
    # nbformat takes seconds to import, and refuses notebooks that Jupyter and Colab run happily.
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise TooLarge(f"{name} holds too many saved outputs. Clear them and save it again.")
    try:
        notebook = json.loads(text, strict=False)
        sheets = notebook.get("worksheets") or [notebook]  # nbformat 3 has worksheets
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
    except json.JSONDecodeError as error:
        problem = f"its JSON breaks off at line {error.lineno}"
    except RecursionError:
        raise TooLarge(f"{name} is not a readable notebook: it is nested too deeply.") from None
    except (AttributeError, KeyError, TypeError, ValueError):
        problem = "it has no list of cells"
    else:
        numbered = [(n, cell) for n, cell in enumerate(cells, 1) if isinstance(cell, dict)]
        return _language(notebook.get("metadata")), numbered
    raise Unreadable(f"{name} is not a readable notebook: {problem}. Save or download it again.")


def _language(metadata: object) -> str:
    match metadata:
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return plain(name[:30])
    return ""


def cell_source(cell: dict[str, Any]) -> str:
    """Return a cell's text, without the data files that a handout packs into its set-up cell."""
    return PACKED_FILES.sub(r"\1", joined(cell.get("source") or cell.get("input")))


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
