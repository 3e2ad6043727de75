"""What students get of a master: its narrative, its starter code, stubs, checks and data."""

import json
import re
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

from grader.authoring.homework import Answer, Homework, Solved
from grader.authoring.lab import Question
from grader.engine.by_hand import answer_cell
from grader.errors import StatgradeError
from grader.masters.answers import exercises_of, public_key
from grader.masters.cells import CodeCell
from grader.masters.key import Key, decode, encode
from grader.masters.master import Master, MasterCell
from grader.masters.notebooks import Json
from grader.masters.sources import Source
from grader.report.words import points
from grader.sandbox import wire

SUFFIX = ".homework"
FORMAT = 1


def for_students(homework: Homework) -> Homework:
    """Return a homework with no solution, model answer, hidden data or key of a stable answer."""

    def masked(solved: Solved, place: int) -> Solved:
        keys = {}
        for marked in homework.answers:
            if (kind := homework.kinds[marked.name]) == "computed" or not place:
                key = public_key(marked, kind, wire.decode(solved.keys[marked.name]))
                keys[marked.name] = wire.encode(key)
        return Solved(solved.dataset, keys)

    return Homework(
        homework.name,
        homework.answers,
        {n: Question(q.text, "", q.is_figure, q.points) for n, q in homework.questions.items()},
        homework.narrative,
        homework.kinds,
        [masked(solved, place) for place, solved in enumerate(homework.public)],
    )


def handout_data(key: Key, name: str) -> dict[str, bytes]:
    """Return the master's files, the narrative's images, and what `check` needs."""
    homework = key.homework(name)
    images = {path: file.read_bytes() for path, file in key.master.images().items()}
    checks = {f"{name}{SUFFIX}": encode([FORMAT, for_students(homework)])}
    return homework.public[0].dataset.files | images | checks


def read_handout(file: Path) -> list[Answer]:
    """Return the answers that a handout's file can check."""
    try:
        version, homework = decode(file.read_bytes(), tuple[int, Homework])
        if version == FORMAT:
            return exercises_of(homework)
    except ValueError:
        pass
    problem = "is damaged, or is from another version of statgrade"
    raise StatgradeError(f"{file} {problem}. Get it from the handout again.")


def handout_cells(
    master: Master, sources: list[Source], name: str, maxima: dict[str, float]
) -> Iterator[Json]:
    """Yield the cells that students get, as a notebook has them. None keeps an output."""
    for cell in master.cells:
        if isinstance(content := cell.content, CodeCell):
            if (source := with_own_paths(content.for_students(), sources)).strip():
                yield {"cell_type": "code", "source": source}
            if content.answers:
                yield {"cell_type": "code", "source": check_source(name, content)}
            continue
        if content.text:
            yield text_cell(cell, content.text)
        if content.mark:
            asked, worth = content.mark.name, maxima[content.mark.name]
            source = answer_cell(asked, f"({points(worth)} point{'' if worth == 1 else 's'})")
            yield {"cell_type": "markdown", "source": source, "id": f"written-{asked}"}


def with_own_paths(source: str, sources: list[Source]) -> str:
    """Return code in which each path leads to the handout's own file."""
    for file in sources:
        if file.asked:
            name = re.escape(file.name)
            spellings = "|".join(map(re.escape, {file.asked, repr(file.asked)[1:-1]}))
            # A whole path, and not one that is added to a folder's name.
            quoted = rf"""(?<!\+ )(?<![+\w])r?(["'])(?:{spellings}|[^"'\s]*[/\\]{name})\1"""
            source = re.sub(quoted, json.dumps(file.name, ensure_ascii=False), source)
    return source


def check_source(name: str, cell: CodeCell) -> str:
    names = [f"{name}.{marked.name}" for marked in cell.answers]
    asked = json.dumps(names if len(names) > 1 else names[0], ensure_ascii=False)
    return f"grader.show(grader.check_notebook({asked}))"


def text_cell(cell: MasterCell, text: str) -> Json:
    """Keep a cell's pasted images, but not those that only its model answer shows."""
    pasted = cell.saved.get("attachments") or {}
    used = {
        n: image for n, image in pasted.items() if f"attachment:{n}" in urllib.parse.unquote(text)
    }
    kind = "raw" if cell.saved.get("cell_type") == "raw" else "markdown"
    return {"cell_type": kind, "source": text} | ({"attachments": used} if used else {})
