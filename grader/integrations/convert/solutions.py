"""Splitting a cell into what students get and what is a solution."""

import re

from grader.errors import StatgradeError
from grader.integrations.convert.outline import Part, SavedCell

BOUNDARY = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
# To otter, a BEGIN that follows some code on its line is only a remark.
OTTER_BOUNDARY = re.compile(rf"(?:^[\s#]*|(?=END)){BOUNDARY.pattern}")
ONE_LINE = re.compile(r"\s*# ?SOLUTION\b( NO PROMPT)?")
PROMPT = re.compile(r"# ?(BEGIN|END) PROMPT\s*$")
SEED = re.compile(r"\s*# ?SEED\s*$")
TARGET = r"[\w.]+(?:\[[^=]*\])*"
ASSIGNMENT = re.compile(rf"\s*{TARGET}(?:\s*,\s*{TARGET})*\s*=(?!=)")


def split_regions(cell: SavedCell, boundary: re.Pattern[str] = BOUNDARY) -> list[Part]:
    """Split a cell at the lines that begin and end a solution, hidden tests or a mark scheme."""
    parts = [Part([])]
    for line in cell.source.split("\n"):
        if not (found := boundary.search(line)):
            parts[-1].lines.append(line)
            continue
        code = line[: found.start()].rpartition("#")[0].rstrip("# \t") * (cell.kind == "code")
        if (found[1] == "BEGIN") == parts[-1].is_solution:
            problem = "comes inside another such part" if found[1] == "BEGIN" else "has no BEGIN"
            raise StatgradeError(f"cell {cell.number}: `{found[1]} {found[2]}` {problem}.")
        if found[1] == "BEGIN":
            has_stub = found[2] == "SOLUTION" and "NO PROMPT" not in line
            parts.append(Part([code] if code else [], True, None if has_stub else []))
        else:
            parts[-1].lines += [code] if code else []
            parts.append(Part([]))
    if parts[-1].is_solution:
        raise StatgradeError(f"cell {cell.number}: A part to be hidden has a BEGIN and no END.")
    return [part for part in parts if part.lines or part.is_solution]


def all_hidden(cell: SavedCell) -> list[Part]:
    """Return the parts of a cell that is a solution from top to bottom."""
    lines = [line for line in cell.source.split("\n") if not BOUNDARY.search(line)]
    magic = [Part([lines.pop(0)])] if cell.source.startswith("%%") else []
    return [*magic, Part(lines, True)]


def split_otter_code(cell: SavedCell) -> list[Part]:
    """Split a code cell by all of otter's marks. Students get its seeds, to get the same draws."""
    parts: list[Part] = []
    prompt: list[str] | None = None
    for region in split_regions(cell, OTTER_BOUNDARY):
        if region.is_solution:
            seeds = [SEED.sub("", line) for line in region.lines if SEED.search(line)]
            lines = [ONE_LINE.split(line)[0] for line in region.lines if not SEED.search(line)]
            parts += [Part(seeds), Part(lines, True, region.starter)]
            continue
        for line in region.lines:
            if found := PROMPT.search(line):
                prompt = _starter_of_last_solution(parts) if found[1] == "BEGIN" else None
            elif prompt is not None:
                prompt.append(line)
            elif found := ONE_LINE.search(line):
                _add_solution_line(parts, line[: found.start()], has_stub=not found[1])
            else:
                parts.append(Part([SEED.sub("", line)]))
    return parts


def _starter_of_last_solution(parts: list[Part]) -> list[str]:
    """Return the list to which a prompt's lines are added."""
    if not (parts and parts[-1].is_solution and parts[-1].starter is not None):
        parts.append(Part([], True, []))
    assert parts[-1].starter is not None
    return parts[-1].starter


def _add_solution_line(parts: list[Part], line: str, *, has_stub: bool) -> None:
    lines = [line]
    # No comment can come between a backslash and the line that carries it on.
    while parts and not parts[-1].is_solution and "".join(parts[-1].lines).endswith("\\"):
        lines = parts.pop().lines + lines
    target = ASSIGNMENT.match(lines[0])
    stub = f"{target[0]} ..." if target else f"{indent_of(lines)}..."
    if not (parts and parts[-1].is_solution and parts[-1].starter is not None):
        parts.append(Part([], True, []))
    parts[-1].lines += lines
    _starter_of_last_solution(parts).extend([stub] if has_stub else [])


def indent_of(lines: list[str]) -> str:
    """Return the indent of the first line of code."""
    code = (line for line in lines if line.strip()[:1] not in ("", "#"))
    first = next(code, next(filter(str.strip, lines), ""))
    return first.removesuffix(first.lstrip())
