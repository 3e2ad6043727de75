"""One cell of a master: what it marks, and what of it students get."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from grader.errors import StatgradeError
from grader.masters.marks import Mark, mark_in_comment, mark_in_text
from grader.submission.documents import Cell, Document
from grader.submission.outline import outline
from grader.submission.parsing import first_line, parse

REGION = re.compile(
    r"^([ \t]*)(?:#+|<!--|=+|\*+)?[ \t]*(BEGIN|END) (?:SOLUTION|HIDDEN TESTS?|MARK SCHEME)\b(.*)$"
)
LOOSE_REGION = re.compile(r"^[ \t]*#+[ \t]*(BEGIN|START|END)[ _-]*(OF )?SOL[A-Z]*\W*$", re.I)
ONE_LINE_SOLUTION = re.compile(r"#+ *SOLUTION( NO PROMPT)? *$")
STARTER = re.compile(r"[ \t]*# STARTER(?: |$)(.*)")
YOUR_CODE = "# Your code here"

Replacement = Callable[[str | None, list[str], str], str | None]


@dataclass(frozen=True)
class Region:
    """The lines from `first` to `last`, counted from 1, that students do not get."""

    first: int
    last: int
    indent: str = ""
    has_prompt: bool = True

    def __contains__(self, line: int) -> bool:
        return self.first <= line <= self.last


@dataclass(frozen=True)
class Marked:
    """A variable or a function that is an answer, with the statement that its mark is on."""

    name: str
    mark: Mark
    node: ast.stmt
    is_function: bool


@dataclass
class CodeCell:
    """A cell of code. `comments` has the line and column at which each mark begins."""

    source: str
    statements: list[ast.stmt]
    regions: list[Region]
    answers: list[Marked] = field(default_factory=list)
    figures: list[Mark] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    comments: dict[int, int] = field(default_factory=dict)

    @property
    def hidden(self) -> list[Region]:
        """Return the solution: what is between the lines that say so, or else the whole cell."""
        is_whole = (self.answers or self.figures) and not self.regions
        return [Region(1, self.source.count("\n") + 1)] if is_whole else self.regions

    @cached_property
    def variables(self) -> set[str]:
        """Return the names that the cell sets."""
        parsed = parse(Document("", [Cell(0, self.source)]))
        return {name for statement in parsed for name in outline(statement).binds}

    def is_hidden(self, line: int) -> bool:
        return any(line in region for region in self.hidden)

    def solution(self) -> str:
        lines = enumerate(self.source.split("\n"), 1)
        return "\n".join(text for n, text in lines if self.is_hidden(n) and not STARTER.match(text))

    def starter(self) -> str:
        """Return the code that students get in place of a solution."""
        return "\n".join(found[1] for found in map(STARTER.match, self.source.split("\n")) if found)

    def for_students(self, replace: Replacement = lambda stub, lines, indent: stub) -> str:
        """Return the cell without its marks, and with stubs in place of its solution.

        `replace` gets the stubs, the lines and the indent of each solution, and says what stays.
        """
        lines: list[str | None] = [*self.source.split("\n")]
        for line, column in self.comments.items():
            lines[line - 1] = str(lines[line - 1])[:column].rstrip() or None
        for region in self.hidden:
            span = slice(region.first - 1, region.last)
            own = [line for line in lines[span] if line is not None and not REGION.match(line)]
            own = [line for line in own if not STARTER.match(line)]
            lines[span] = [None] * (region.last - region.first + 1)
            lines[span.start] = replace(self._stub(region), own, region.indent)
        heads = [f"# FIGURE {figure.name}" for figure in self.figures]
        return "\n".join([*heads, *(line for line in lines if line is not None)]).strip("\n")

    def _stub(self, region: Region) -> str | None:
        """Return the code of a solution's `# STARTER` lines, or else a stub for each answer."""
        lines = self.source.split("\n")[region.first - 1 : region.last]
        if starter := [found[1] for found in map(STARTER.match, lines) if found]:
            return "\n".join(line and region.indent + line for line in starter)
        inside = [marked for marked in self.answers if first_line(marked.node) in region]
        stubs = [_stub_of(marked) for marked in inside]
        if not stubs and not region.has_prompt:
            return None
        joint = "\n\n\n" if any(marked.is_function for marked in inside) else "\n"
        text = joint.join(stubs) or f"...  {YOUR_CODE}"
        return "\n".join(line and region.indent + line for line in text.split("\n"))


@dataclass(frozen=True)
class TextCell:
    """A cell of Markdown. Students get `text`, and `model` is what follows a `mark`."""

    text: str
    mark: Mark | None = None
    model: str = ""


def read_code(source: str) -> CodeCell:
    """Read a code cell's marks. A mistake raises an error that starts with its line."""
    statements = []
    for statement in parse(Document("", [Cell(0, source)])):
        if isinstance(error := statement.node, SyntaxError):
            raise StatgradeError(f"line {error.lineno}: This is not valid Python: {error.msg}.")
        statements.append(error)
    cell = CodeCell(source, statements, _regions(source))
    for line, column, comment, is_alone in _comments(source):
        try:
            if mark := mark_in_comment(comment):
                _add(cell, mark, line, is_alone)
                cell.comments[line] = column
            elif ONE_LINE_SOLUTION.search(comment) and not (is_alone or cell.is_hidden(line)):
                raise StatgradeError("`# SOLUTION` is otter's mark. Run `statgrade convert` first.")
        except StatgradeError as error:
            raise StatgradeError(f"line {line}: {error}") from None
    return cell


def read_text(source: str) -> TextCell:
    lines, regions = source.split("\n"), _regions(source)
    kept = [(n, text) for n, text in enumerate(lines, 1) if not any(n in r for r in regions)]
    marks, is_in_code = {}, False
    for number, text in kept:
        is_in_code ^= text.lstrip().startswith("```")
        try:
            if not is_in_code and (mark := mark_in_text(text)):
                marks[number] = mark
        except StatgradeError as error:
            raise StatgradeError(f"line {number}: {error}") from None
    if len(marks) > 1:
        raise StatgradeError(f"line {max(marks)}: Give each written answer a cell of its own.")
    start = min(marks, default=len(lines) + 1)
    model = (text for text in lines[start:] if not REGION.match(text))
    given = "\n".join(text for number, text in kept if number < start)
    return TextCell(given.strip(), marks.get(start), "\n".join(model).strip())


def _regions(source: str) -> list[Region]:
    found: list[Region] = []
    begun: Region | None = None
    for number, line in enumerate(source.split("\n"), 1):
        if not (
            match := REGION.match(line)
            or REGION.match(line.upper() * bool(LOOSE_REGION.match(line)))
        ):
            if LOOSE_REGION.match(line):
                advice = "Write `# BEGIN SOLUTION` or `# END SOLUTION`"
                raise StatgradeError(
                    f"line {number}: `{line.strip()}` looks like a mark. {advice}."
                )
        elif (match[2] == "BEGIN") == bool(begun):
            problem = "begins inside another" if begun else "ends, but none has begun"
            raise StatgradeError(f"line {number}: A solution {problem}.")
        elif begun:
            found.append(Region(begun.first, number, begun.indent, begun.has_prompt))
            begun = None
        else:
            has_prompt = "SOLUTION" in match[0] and "NO PROMPT" not in match[3]
            begun = Region(number, number, match[1], has_prompt)
    if begun:
        raise StatgradeError(
            f"line {begun.first}: This solution has no `END SOLUTION` in its cell."
        )
    return found


def _comments(source: str) -> Iterator[tuple[int, int, str, bool]]:
    """Yield each comment's line, column and text, and whether it is alone on its line."""
    # Line by line Python, since magics and shell commands do not tokenize.
    python = re.sub(
        r"(?m)^([ \t]*)[%!][^#\n]*", lambda m: m[1] + "0".ljust(len(m[0]) - len(m[1])), source
    )
    try:
        for token in tokenize.generate_tokens(io.StringIO(python).readline):
            if token.type == tokenize.COMMENT:
                yield *token.start, token.string, not token.line[: token.start[1]].strip()
    except (tokenize.TokenError, SyntaxError) as error:
        if re.search(r"#\s*(ANSWER|FIGURE)", source):
            raise StatgradeError(f"line 1: The marks here cannot be read: {error}.") from None


def _add(cell: CodeCell, mark: Mark, line: int, is_alone: bool) -> None:
    if mark.word == "HINT":
        cell.hints.append(mark.text)
    elif mark.word == "FIGURE":
        cell.figures.append(mark)
    else:
        node = _statement_at(cell.statements, line, is_alone)
        if is_typed_list_of_names(node) and not mark.options.keys() & {"ordered", "any_order"}:
            advice = "Add `ordered` to the mark if it does, and otherwise `any_order`"
            raise StatgradeError(f"Does the order of this list count? {advice}.")
        is_function = isinstance(node, ast.FunctionDef) or (
            isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        )
        cell.answers += [Marked(name, mark, node, is_function) for name in _names(node)]


def is_typed_list_of_names(node: ast.stmt) -> bool:
    """Tell whether a statement types in some different words, which may be a ranking or a set."""
    match node:
        case ast.Assign([ast.Name()], ast.List(items) | ast.Tuple(items)):
            words = {i.value for i in items if isinstance(i, ast.Constant) and type(i.value) is str}
            return len(words) == len(items) > 1
    return False


def _statement_at(block: list[ast.stmt], line: int, is_alone: bool) -> ast.stmt:
    """Return the statement that a mark is on, or else the one below a mark on its own line."""
    around = [node for node in block if first_line(node) <= line <= (node.end_lineno or 0)]
    below = [node for node in block if is_alone and first_line(node) > line]
    if not (node := next(iter(around[-1:] + below), None)):
        raise StatgradeError("`# ANSWER` belongs at the end of an assignment, or of a `def` line.")
    if isinstance(node, ast.FunctionDef):
        if around and line > node.body[0].lineno - 1 and line > node.lineno:
            raise StatgradeError(f"A variable inside `{node.name}` cannot be read. Mark its `def`.")
        return node
    blocks = (getattr(node, name, []) for name in ("body", "orelse", "finalbody"))
    inner = [part for each in blocks for part in each if isinstance(each, list)]
    is_inside = inner and around and not isinstance(node, ast.ClassDef) and line >= inner[0].lineno
    return _statement_at(inner, line, is_alone) if is_inside else node


def _names(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef(name) | ast.Expr(ast.Name(name)):
            return [name]
        case ast.Assign([target, *_]) | ast.AnnAssign(target) | ast.AugAssign(target):
            targets = target.elts if isinstance(target, ast.Tuple | ast.List) else [target]
            if names := [t.id for t in targets if isinstance(t, ast.Name) and t.id != "_"]:
                return names
        case ast.ClassDef(name):
            advice = f"Mark a variable that holds what `{name}` gives, such as its predictions"
            raise StatgradeError(f"A class cannot be an answer. {advice}.")
    advice = "Put it on `name = ...`, on a `def`, or on a line that holds only the variable's name"
    raise StatgradeError(f"`# ANSWER` is on a statement that sets no variable. {advice}.")


def _stub_of(marked: Marked) -> str:
    """Return a function's signature and docstring, or an assignment with nothing in it."""
    node = marked.node
    if not isinstance(node, ast.FunctionDef):
        return f"{marked.name} = ..."
    documented = node.body[:1] if ast.get_docstring(node) else []
    body = [*documented, *ast.parse("raise NotImplementedError").body]
    stub = ast.FunctionDef(**{**vars(node), "body": body, "decorator_list": []})
    return ast.unparse(stub)
