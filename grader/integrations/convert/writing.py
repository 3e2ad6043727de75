"""Writing an outline's cells in the syntax of a master."""

import ast
import re
from collections.abc import Callable, Iterator

from grader.errors import StatgradeError
from grader.integrations.convert.outline import Cell, Part, statements_of
from grader.integrations.convert.solutions import ONE_LINE, indent_of
from grader.masters.cells import LOOSE_REGION, YOUR_CODE
from grader.masters.marks import Mark, mark_in_comment, mark_in_text
from grader.masters.notebooks import Json

# A cell with a mark and no solution would be hidden as a whole.
NOTHING_HIDDEN = Part(["# Students get the rest of this cell."], True, [])
MARK_WORD = re.compile(r"[A-Za-z]+")


def written_cells(cell: Cell) -> Iterator[Json]:
    """Yield what a cell becomes in the master. A written answer is parted from its question."""
    if cell.is_code:
        yield {"cell_type": "code", "source": "\n".join(_code_lines(cell))}
        return
    if cell.heading:
        asked = [line for part in cell.parts if not part.is_solution for line in _text(part)]
        model = [line for part in cell.parts if part.is_solution for line in _text(part)]
        texts = [asked, [cell.heading, "", *model]]
    else:
        texts = [[line for part in cell.parts for line in _hidden_text(part)]]
    pasted = {"attachments": cell.saved.attachments} if cell.saved.attachments else {}
    for text in filter(str.strip, map("\n".join, texts)):
        kind = "markdown" if cell.heading else cell.saved.kind
        yield {"cell_type": kind, "source": text.strip("\n")} | pasted


def _code_lines(cell: Cell) -> list[str]:
    lines: list[str] = []
    count = 0
    is_marked = cell.marks or cell.ending
    for part in [NOTHING_HIDDEN] * bool(is_marked and not cell.has_solution) + cell.parts:
        numbers = range(count + 1, count + 1 + len(part.lines) * (part is not NOTHING_HIDDEN))
        count += len(numbers)
        own = [_without_mark_in_comment(line) for line in part.lines]
        for number in filter(cell.marks.__contains__, numbers):
            own[number - numbers.start] += cell.marks[number][1]
        lines += _region(cell, part, own, numbers) if part.is_solution else own
    while lines and not lines[-1].strip():
        lines.pop()
    if cell.heading:
        lines.insert(cell.source.startswith("%%"), cell.heading)
    return [*lines, *cell.ending]


def _region(cell: Cell, part: Part, lines: list[str], numbers: range) -> list[str]:
    indent, starter = indent_of(part.starter or part.lines), part.starter
    names = [name for number, (name, _) in sorted(cell.marks.items()) if number in numbers]
    if starter and starter == [f"{name} = ..." for name in names]:
        starter = None  # the marks make the same stubs
    elif not starter and any(
        isinstance(node, ast.FunctionDef) and node.name in names and ast.get_docstring(node)
        for node in statements_of(cell.source)
        if node.lineno in numbers
    ):
        starter = [f"...  {YOUR_CODE}"]  # a stub would show the docstring, which was hidden
    given = (_without_mark_in_comment(line).removeprefix(indent) for line in starter or ())
    return [
        f"{indent}# BEGIN SOLUTION{' NO PROMPT' if starter == [] else ''}",
        *(f"{indent}# STARTER {line}".rstrip() for line in given),
        *lines,
        f"{indent}# END SOLUTION",
    ]


def _hidden_text(part: Part) -> list[str]:
    if not part.is_solution:
        return _text(part)
    return ["<!-- BEGIN SOLUTION -->", *_text(part), "<!-- END SOLUTION -->"]


def _text(part: Part) -> list[str]:
    return [
        _in_brackets(line) if _looks_like_mark(mark_in_text, line) else line for line in part.lines
    ]


def _without_mark_in_comment(line: str) -> str:
    """Reword a remark such as `# ANSWER HERE`, which would now be taken for a mark."""
    code, *remarks = re.split(r"(?<!\S)(?=#)", line)
    for remark in remarks:
        is_mark = _looks_like_mark(mark_in_comment, remark) or ONE_LINE.match(remark)
        is_mark = is_mark or re.match(r"# STARTER\b", remark)
        code += _in_brackets(remark) if is_mark or LOOSE_REGION.match(remark) else remark
    return code


def _looks_like_mark(read: Callable[[str], Mark | None], text: str) -> bool:
    try:
        return bool(read(text) or LOOSE_REGION.match(text))
    except StatgradeError:
        return True


def _in_brackets(text: str) -> str:
    return MARK_WORD.sub(r"(\g<0>)", text, count=1)
