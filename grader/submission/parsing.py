"""A cell as top-level statements, keeping every one that parses."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.submission.documents import Document, Location
from grader.submission.magics import is_foreign, without_cell_magics, without_line_magics

CLAUSE = re.compile(r"(?:else|elif|except|finally)\b")
UNINDENTED = re.compile(r"[^\s#]")
UNFINISHED = re.compile(r"never closed|unterminated triple|unexpected EOF")
PASTED_SPACES = str.maketrans({"\xa0": " ", "\u200b": None, "\f": None})
MAX_JOINED_BLOCKS = 300


@dataclass(frozen=True)
class Statement:
    """`node` is the syntax error, where the text does not parse.

    A statement that is `main_only` does not run when its file is imported.
    """

    location: Location
    text: str
    node: ast.stmt | SyntaxError
    main_only: bool = False


def parse(document: Document) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):
        return [
            part
            for cell in document.cells
            for line, text, node in _cell(cell.text, 0)
            for part in _parts(Statement(Location(document.name, cell.number, line), text, node))
        ]


Parsed = Iterator[tuple[int, str, ast.stmt | SyntaxError]]


def _cell(text: str, offset: int) -> Parsed:
    text = without_cell_magics(text)
    try:
        source, tree = _python(text)
    except SyntaxError:
        yield from _salvage(_dedented(text.translate(PASTED_SPACES).split("\n")), offset)
    else:
        yield from _statements(source, tree, offset)


def _python(text: str) -> tuple[str, ast.Module]:
    try:
        try:
            return text, ast.parse(text)
        except SyntaxError:
            text = text.translate(PASTED_SPACES)
            text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), text)
            text = without_line_magics(text)
            return text, ast.parse(text)
    except (RecursionError, MemoryError, ValueError) as error:
        raise SyntaxError(f"Python cannot parse this: {error or 'too deeply nested'}") from None


def _dedented(lines: list[str]) -> list[str]:
    """Without the first statement's indent, which IPython ignores too."""
    first = next((line for line in lines if line.strip()[:1] not in ("", "#")), "")
    indent = first.removesuffix(first.lstrip())
    return [line.removeprefix(indent) for line in lines]


def _block_starts(lines: list[str]) -> Iterator[int]:
    """The lines with no indent, but for those that carry on the statement above."""
    yield 0
    head, depth = "", 0
    for number, line in enumerate(lines):
        if UNINDENTED.match(line):
            closes = line[0] in ")]}" and depth > 0
            is_clause = CLAUSE.match(line) and not head.startswith(("def ", "class "))
            if not (closes or is_clause):
                if number and not head.startswith("@"):
                    yield number
                head, depth = line, 0
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))


def _salvage(lines: list[str], offset: int) -> Parsed:
    """Parse block by block, where a block starts at a line with no indent."""
    starts = [*_block_starts(lines), len(lines)]
    block = 0
    while block < len(starts) - 1:
        start, errors = starts[block], []
        # A string or a bracket may run on through lines that look like the start of a block.
        for joined, end in enumerate(starts[block + 1 : block + MAX_JOINED_BLOCKS], 1):
            try:
                source, tree = _python("\n".join(lines[start:end]))
            except SyntaxError as error:
                errors.append(error)
                if UNFINISHED.search(error.msg):
                    continue
                if "unicodeescape" in error.msg and "triple" in errors[0].msg:
                    # LaTeX in a string. Going on from inside it would turn code into string.
                    errors, block = [error], block + joined - 1
            else:
                yield from _statements(source, tree, offset + start)
                block, errors = block + joined, []
            break
        if errors:
            errors[0].lineno = offset + start + (errors[0].lineno or 1)
            yield offset + start + 1, "\n".join(lines[start : starts[block + 1]]), errors[0]
            block += 1


def _statements(source: str, tree: ast.Module, offset: int) -> Parsed:
    lines = source.split("\n")
    for node, following in zip(tree.body, [*tree.body[1:], None]):
        first = first_line(node)
        shares_line = node.col_offset or (following and following.lineno == node.end_lineno)
        text = _text(node) if shares_line else "\n".join(lines[first - 1 : node.end_lineno])
        if offset:
            ast.increment_lineno(node, offset)
        match node:
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic"),
                    [ast.Constant(str(magic)), _, ast.Constant(str(body))],
                )
            ) if not is_foreign(magic):  # how nbconvert exports a %%time cell
                yield from _cell(body, node.lineno - 1)
            case _:
                yield first + offset, text, node


def _parts(whole: Statement) -> Iterator[Statement]:
    """Split what only groups other statements, so that one failure does not take the rest."""
    nodes: list[ast.stmt]
    match node := whole.node:
        case ast.Import() | ast.ImportFrom() if len(node.names) > 1:
            nodes = one_import_each([node])
        case ast.If(test, nodes, []) if "__main__" in whole.text and _is_main_guard(test):
            whole = replace(whole, main_only=True)
        case ast.Try(nodes, handlers, [], []) if _only_silences_imports(nodes, handlers):
            pass
        case _:
            yield whole
            return
    for part in nodes:
        where = Location(whole.location.file, whole.location.cell, first_line(part))
        yield from _parts(Statement(where, _text(part), part, whole.main_only))


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False


def _only_silences_imports(body: list[ast.stmt], handlers: list[ast.ExceptHandler]) -> bool:
    return all(isinstance(node, ast.Import | ast.ImportFrom) for node in body) and all(
        isinstance(node, ast.Expr | ast.Pass | ast.Raise) for h in handlers for node in h.body
    )


def _text(node: ast.stmt) -> str:
    try:
        return ast.unparse(node)
    except (RecursionError, ValueError):
        return ""


def one_import_each(block: list[ast.stmt]) -> list[ast.stmt]:
    split: list[ast.stmt] = []
    for node in block:
        if isinstance(node, ast.Import | ast.ImportFrom):
            split += (type(node)(**{**vars(node), "names": [alias]}) for alias in node.names)
        else:
            split.append(node)
    return split


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
