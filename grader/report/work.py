"""A submission's files, for staff to read. No HTML, SVG or script that was saved in one is kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from markdown_it import MarkdownIt
from markupsafe import Markup

from grader.report.pages import highlighted
from grader.report.words import printable
from grader.submission.archives import unpack
from grader.submission.chunks import python_chunks
from grader.submission.documents import (
    cell_source,
    file_text,
    is_jupyter,
    is_markdown,
    joined,
    read_document,
    read_notebook,
    saved_pictures,
)
from grader.submission.entries import Entry, Unreadable
from grader.submission.reading import code_entries

MAX_BLOCKS = 1_000
MAX_TEXT = 200_000
MAX_OUTPUT = 4_000
MAX_PICTURES = 5 * 2**20
CUT_SHORT = "The rest is too long to show here."
COLOURS = re.compile(r"\x1b\[[\d;]*m")
# Without formulas, whose converter passes markup through.
MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink"])

Kind = Literal["file", "code", "prose", "output", "picture", "note"]


@dataclass(frozen=True)
class Block:
    kind: Kind
    content: str


def blocks(entries: Iterator[Entry]) -> Iterator[Block]:
    room, picture_room = MAX_TEXT, MAX_PICTURES
    try:
        for number, (kind, text) in enumerate(_parts(entries)):
            if room <= 0 or number == MAX_BLOCKS:
                yield Block("note", CUT_SHORT)
                return
            if kind != "picture":
                text, room = text[:room], room - len(text)
            elif (picture_room := picture_room - len(text)) < 0:
                kind, text = "note", "There is no room for this picture."
            yield Block(kind, _rendered(kind, text))
    except Unreadable as problem:
        yield Block("note", str(problem))
    if room < 0:
        yield Block("note", CUT_SHORT)


def _rendered(kind: Kind, text: str) -> str:
    if kind == "code":
        return highlighted(text)
    return Markup(MARKDOWN.render(text)) if kind == "prose" else text


def _parts(entries: Iterator[Entry]) -> Iterator[tuple[Kind, str]]:
    left_out: list[Unreadable] = []
    for entry in code_entries(unpack(entries, left_out)):
        yield "file", (name := str(entry.path))
        try:
            read_document(name, data := entry.read())
        except Unreadable as problem:
            yield "note", f"This file cannot be read. {problem}"
            continue
        if is_jupyter(name, text := file_text(data)):
            yield from _jupyter(name, text)
        elif is_markdown(name, text := joined(text)):
            yield from ((kind, part) for kind, part in _markdown(text) if part.strip())
        else:
            yield "code", text
    for archive in left_out:
        yield "note", str(archive)


def _jupyter(name: str, text: str) -> Iterator[tuple[Kind, str]]:
    for _, cell in read_notebook(name, text)[1]:
        if source := cell_source(cell).strip("\n"):
            yield "code" if cell.get("cell_type", "code") == "code" else "prose", source
        outputs = cell.get("outputs")
        for output in outputs if isinstance(outputs, list) else ():
            yield from _output(output) if isinstance(output, dict) else ()


def _markdown(text: str) -> Iterator[tuple[Kind, str]]:
    lines, start = text.split("\n"), 0
    for chunk in python_chunks(text):
        yield "prose", "\n".join(lines[start : chunk.lines.start])
        yield "code", chunk.text.strip("\n")
        start = chunk.lines.stop
    yield "prose", "\n".join(lines[start:])


def _output(output: dict[str, Any]) -> Iterator[tuple[Kind, str]]:
    forms = data if isinstance(data := output.get("data"), dict) else {}
    for url in saved_pictures(output):
        yield "picture", url
        return
    text = joined(output.get("text") or forms.get("text/plain") or output.get("traceback"))
    if text.strip():
        yield "output", printable(COLOURS.sub("", text[:MAX_OUTPUT]))
    elif forms:
        yield "note", "An output that is neither plain text nor a picture is left out."
