"""Putting the marks of answers, figures and written answers into an outline's cells."""

import ast
import keyword
import re
from collections import Counter

from grader.integrations.convert.answers import Answer
from grader.integrations.convert.outline import (
    Cell,
    ManualQuestion,
    Outline,
    Part,
    SavedCell,
    statements_of,
)
from grader.integrations.convert.points import rounded, written
from grader.integrations.convert.tolerances import options_for
from grader.integrations.convert.variables import DRAWING, binds
from grader.masters.cells import is_typed_list_of_names
from grader.masters.master import RESERVED


class Marker:
    """Marks one outline. `by_hand` has the points that no mark in the notebook can carry."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self.by_hand: dict[str, float] = {}
        code = (node for c in outline.cells if c.is_code for node in statements_of(c.source))
        self._taken = {*RESERVED, *(name for node in code for name in binds(node))}

    def mark_answers(self, answers: list[Answer]) -> None:
        counts = Counter(answer.name for answer in answers if not answer.use)
        for answer in answers:
            options = options_for(answer.name, answer.checks) if not answer.use else ""
            if not answer.use and is_typed_list_of_names(answer.change.node):
                tests = " ".join(test.source for test in answer.question.tests)
                options += " any_order" if re.search(r"\b(set|sorted)\(", tests) else " ordered"
            points = "" if answer.points == 1 else f" {written(answer.points)}"
            comment = f"  # ANSWER{points}{options}"
            if answer.use:
                *set_up, use = map(ast.unparse, answer.use)
                name = self._new_name("_".join(re.findall(r"[A-Za-z]\w*", use)[:3]).lower())
                self._cell_at_tests(answer).ending += [*set_up, f"{name} = {use}{comment}"]
            elif not answer.is_function and (counts[answer.name] > 1 or answer.name in RESERVED):
                name = self._new_name(answer.name)
                self._end_cell(answer, f"{name} = {answer.name}{comment}")
                note = f"`{answer.name}` is graded as `{name}`: each answer needs its own name."
                self._outline.notes.append((answer.change.cell.saved.number, note))
            elif line := _line_for_mark(answer):
                answer.change.cell.marks[line] = answer.name, comment
            else:
                self._end_cell(answer, f"{answer.name}{comment}")
            if answer.calls:
                lines = "\n".join(map(ast.unparse, answer.calls)).split("\n")
                self._cell_at_tests(answer).parts.append(Part(lines, True, []))

    def mark_manual(self, question: ManualQuestion) -> None:
        cells = [cell for cell in question.cells if cell.has_solution and not cell.heading]
        code = [cell for cell in cells if cell.is_code]
        figures = [cell for cell in code if question.is_figure or DRAWING.search(cell.source)]
        marked = [*figures[-1:], *[cell for cell in cells if not cell.is_code][:1]]
        name = _as_name(question.name, question.number)
        if not marked:
            if question.points:
                self.by_hand[name := self._new_name(name)] = round(question.points, 6)
                note = f"This is marked by hand, as `{name}` under `by_hand` in the assignment."
                self._outline.notes.append((question.number, note))
            return
        for cell, points in zip(marked, rounded([question.points / len(marked)] * len(marked))):
            own = self._new_name(f"{name}_figure" if cell.is_code and len(marked) > 1 else name)
            cell.heading = f"{'# FIGURE' if cell.is_code else 'ANSWER'} {own} {written(points)}"

    def _new_name(self, wanted: str) -> str:
        name, count = wanted, 0
        while name in self._taken or keyword.iskeyword(name):
            name = f"{wanted}_{(count := count + 1)}"
        self._taken.add(name)
        return name

    def _end_cell(self, answer: Answer, line: str) -> None:
        """Add a line to the cell that last changed an answer, or below it if that is given code."""
        cell = answer.change.cell
        (cell if cell.has_solution else self._cell_at_tests(answer)).ending.append(line)

    def _cell_at_tests(self, answer: Answer) -> Cell:
        """Return a new cell in the place of an answer's tests, the same one each time."""
        steps, number = self._outline.steps, answer.question.tests[0].number
        place = steps.index(answer.question)
        above = steps[place - 1]
        if isinstance(above, Cell) and above.saved.number == number:
            return above
        steps.insert(place, cell := Cell(SavedCell(number, "code", ""), []))
        return cell


def _line_for_mark(answer: Answer) -> int | None:
    """Return the line of the `def`, or of the solution's assignment, that can carry the mark."""
    cell, node = answer.change.cell, answer.change.node
    match node:
        case ast.FunctionDef():
            is_carried_on = cell.source.split("\n")[node.lineno - 1].endswith("\\")
            return node.body[0].lineno - 1 if is_carried_on else node.lineno
        case ast.Assign([ast.Name()]) if node.col_offset == 0:
            is_alone = sum(n.end_lineno == node.end_lineno for n in statements_of(cell.source)) == 1
            if answer.is_function or (is_alone and node.lineno in cell.solution_lines()):
                return node.end_lineno
    return None


def _as_name(text: str, number: int) -> str:
    """Make a name of a question's id. One that nbgrader made up says less than a cell's number."""
    if re.fullmatch(r"cell-\w{12,}", text):
        return f"question_{number}"
    name = re.sub(r"[^A-Za-z0-9]+", "_", text).strip("_")
    return name if name[:1].isalpha() else f"q{name}"
