"""A master notebook as it is written: its cells, answers and questions. Nothing here runs it."""

import ast
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from grader.authoring.homework import Homework, MarkedAnswer
from grader.authoring.lab import Question
from grader.errors import StatgradeError
from grader.masters.cells import CodeCell, TextCell, read_code, read_text
from grader.masters.implied import implied_options
from grader.masters.sources import find_source
from grader.submission.documents import cell_source, file_text, read_notebook, saved_pictures
from grader.submission.entries import MB

MAX_BYTES = 50 * MB
MAX_ANSWERS = 300
RESERVED = ("student", "status", "total", "max", "late")  # the other columns of grades.csv
IMAGE = re.compile(r"""!\[[^\]]*\]\(\s*<?([^)\s>]+)|<img[^>]+src=["']([^"']+)""")


@dataclass(frozen=True)
class MasterCell:
    """A cell, with its number from 1 and its JSON as the notebook has it."""

    number: int
    content: CodeCell | TextCell
    saved: dict[str, Any]


class Master:
    """One notebook, or several one after another. Its data is sought beside the first."""

    def __init__(self, *notebooks: tuple[Path, bytes]) -> None:
        self.file, self.cells = notebooks[0][0], list[MasterCell]()
        for file, data in notebooks:
            language, cells = read_notebook(file.name, file_text(data))
            if language and "python" not in language.lower():
                raise StatgradeError(f"{file.name} is in {language}. Only Python can be graded.")
            before = self.cells[-1].number if self.cells else 0
            for number, cell in cells:
                read = read_code if cell.get("cell_type", "code") == "code" else read_text
                try:
                    self.cells.append(MasterCell(before + number, read(cell_source(cell)), cell))
                except StatgradeError as error:
                    raise StatgradeError(f"{file.name}, cell {number}, {error}") from None
        self._check_names()

    @cached_property
    def code(self) -> dict[int, CodeCell]:
        return {c.number: c.content for c in self.cells if isinstance(c.content, CodeCell)}

    @cached_property
    def answers(self) -> list[MarkedAnswer]:
        return [
            MarkedAnswer(
                marked.name,
                number,
                marked.mark.points,
                implied_options(marked, cell, self.code.values()) | marked.mark.options,
                marked.is_function,
                self._narrative_above(number),
                cell.hints,
                any(marked.name in c.variables for n, c in self.code.items() if n > number),
            )
            for number, cell in self.code.items()
            for marked in cell.answers
        ]

    @cached_property
    def questions(self) -> dict[str, Question]:
        return {name: question for name, _, question in self._questions()}

    @cached_property
    def digest(self) -> str:
        """Return a hash of all that bears on a score. Text, comments and points do not."""
        code = [ast.dump(node) for cell in self.code.values() for node in cell.statements]
        places = {
            number: place
            for place, number in enumerate(n for n, c in self.code.items() if c.answers)
        }
        marks = [
            (marked.name, places[number], sorted(marked.mark.options.items()))
            for number, cell in self.code.items()
            for marked in cell.answers
        ]
        figures = [name for name, question in self.questions.items() if question.is_figure]
        return hashlib.sha256(repr((code, marks, figures)).encode()).hexdigest()[:16]

    def homework(self, name: str) -> Homework:
        """Return the homework as far as it is known without running anything."""
        texts = [c.content.text for c in self.cells if isinstance(c.content, TextCell)]
        solution = {number: cell.source for number, cell in self.code.items()}
        return Homework(name, self.answers, self.questions, texts, solution=solution)

    def images(self) -> dict[str, Path]:
        """Return the files of the pictures that the narrative shows, by their paths in it."""
        texts = (c.content.text for c in self.cells if isinstance(c.content, TextCell))
        paths = (unquote("".join(found)) for text in texts for found in IMAGE.findall(text))
        sources = (find_source(self.file.parent, path) for path in paths if ":" not in path)
        return {s.name: self.file.parent / s.path for s in sources if s and s.path}

    def saved_figure(self, name: str) -> list[str]:
        """Return the pictures that the notebook has saved for one of its figures."""
        [number] = [number for own, number, _ in self._questions() if own == name]
        [cell] = [cell for cell in self.cells if cell.number == number]
        return [url for output in cell.saved.get("outputs") or () for url in saved_pictures(output)]

    def error(self, cell: int, problem: str) -> StatgradeError:
        return StatgradeError(f"{self.file.name}, cell {cell}: {problem}")

    def _questions(self) -> Iterator[tuple[str, int, Question]]:
        for cell in self.cells:
            above = self._narrative_above(cell.number)
            if isinstance(content := cell.content, CodeCell):
                for mark in content.figures:
                    yield mark.name, cell.number, Question(above, "", True, mark.points)
            elif content.mark:
                asked = Question(content.text or above, content.model, False, content.mark.points)
                yield content.mark.name, cell.number, asked

    def _narrative_above(self, number: int) -> str:
        above = (c.content for c in reversed(self.cells) if c.number < number)
        return next((c.text for c in above if isinstance(c, TextCell) and c.text), "")

    def _check_names(self) -> None:
        if not self.answers:
            is_theirs = any(
                "nbgrader" in str(c.saved.get("metadata"))
                or "BEGIN QUESTION" in cell_source(c.saved)
                for c in self.cells
            )
            advice = "Put `# ANSWER` at the end of each assignment whose variable is to be graded"
            advice = f"Run `statgrade convert {self.file.name}` first" if is_theirs else advice
            raise StatgradeError(f"{self.file.name} marks no answer in its code. {advice}.")
        if len(self.answers) > MAX_ANSWERS:
            raise StatgradeError(f"{self.file.name} is over the limit of {MAX_ANSWERS} answers.")
        places = [(a.name, a.cell) for a in self.answers]
        seen: dict[str, int] = {}
        for name, cell in sorted(
            [*places, *(q[:2] for q in self._questions())], key=lambda p: p[1]
        ):
            if name in seen:
                advice = "Rename one, since each answer is known by its name"
                raise self.error(cell, f"`{name}` is marked in cell {seen[name]} too. {advice}.")
            if name in RESERVED:
                raise self.error(cell, f"`{name}` is a column of grades.csv already. Rename it.")
            seen[name] = cell


def read_master(*files: Path) -> Master:
    """Read master notebooks. A mistake raises an error that names its cell and the way out."""
    notebooks = []
    for file in files:
        try:
            if file.stat().st_size > MAX_BYTES:
                limit = f"the limit of {MAX_BYTES // MB} MB"
                raise StatgradeError(f"{file.name} is over {limit}. Clear its outputs.")
            notebooks.append((file, file.read_bytes()))
        except OSError as error:
            raise StatgradeError(f"Cannot read the notebook {file}: {error.strerror}.") from None
    return _read(*notebooks)


_read = lru_cache(8)(Master)  # a served course reads its files for every page
