"""Following a notebook's variables from cell to cell, to tell which of them are students' work."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.integrations.convert.outline import Cell, statements_of
from grader.submission.parsing import first_line

CHANGING_METHOD = re.compile(
    r"fit|partial_fit|append|extend|insert|add|update|pop|remove|sort|reverse|clear|fill|set_\w+"
)
DRAWING = re.compile(
    r"\b(plt|sns|alt|px)\.(?!imread|load_dataset)\w|\.(plot|hist|scatter|barh?|boxplot|imshow)\b"
)
Scope = ast.FunctionDef | ast.ClassDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(frozen=True, eq=False)
class Change:
    """A statement that sets or alters a variable."""

    cell: Cell
    node: ast.stmt


class Variables:
    """Knows the variables of the cells that it has been shown so far.

    `solved` are those that depend on a solution, and `recent` on one of the current question.
    """

    def __init__(self) -> None:
        self.changes: dict[str, Change] = {}
        self.definitions: dict[str, ast.stmt] = {}
        self.solved: set[str] = set()
        self.recent: set[str] = set()
        self._is_question_over = False

    def follow(self, cell: Cell) -> None:
        hidden = cell.solution_lines()
        if hidden and self._is_question_over:
            self.recent, self._is_question_over = set(), False
        for node in statements_of(cell.source):
            if isinstance(node, ast.Import | ast.ImportFrom):
                continue
            is_solution = not hidden.isdisjoint(range(first_line(node), (node.end_lineno or 0) + 1))
            bound, changed, read = binds(node), binds(node) | alters(node), reads(node)
            for names in (self.solved, self.recent):
                if is_solution or read & names:
                    names |= changed
                elif isinstance(node, ast.Assign | ast.FunctionDef):
                    names -= bound
            self.changes |= dict.fromkeys(changed, Change(cell, node))
            self.definitions |= dict.fromkeys(bound, node)

    def end_question(self) -> None:
        self._is_question_over = True

    def is_function(self, name: str) -> bool:
        match self.definitions.get(name):
            case ast.FunctionDef() | ast.Assign(value=ast.Lambda()):
                return True
        return False

    def is_object(self, name: str) -> bool:
        """Tell whether a name is plainly one of something that cannot be compared as a whole."""
        match self.definitions.get(name):
            case ast.ClassDef():
                return True
            case ast.Assign(value=ast.Call(ast.Attribute(attr="groupby"))):
                return True
            case ast.Assign(value=value):
                maker = self.definitions.get(root_of(value))
                return isinstance(maker, ast.ClassDef) and _is_instance(value)
        return False

    def is_figure(self, name: str) -> bool:
        """Tell whether a name is that of a figure, or of a function that only makes one."""
        match self.definitions.get(name):
            case ast.FunctionDef() as function:
                nodes = list(ast.walk(function))
                drawn = {
                    n
                    for a in nodes
                    if isinstance(a, ast.Assign) and _draws(a.value)
                    for n in binds(a)
                }
                results = [
                    node.value for node in nodes if isinstance(node, ast.Return) and node.value
                ]
                is_drawn = (_draws(each) or set() < reads(each) <= drawn for each in results)
                return any(map(_draws, nodes)) and all(is_drawn)
            case ast.Assign(value=ast.Call(ast.Name(maker))):
                return isinstance(self.definitions.get(maker), ast.FunctionDef) and self.is_figure(
                    maker
                )
            case ast.Assign(value=value):
                return _draws(value)
        return False


def _draws(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and bool(DRAWING.search(ast.unparse(node.func)))


def _is_instance(value: ast.expr) -> bool:
    """Tell `Model()` and `Model().fit(X)` from `Model().predict(X)`."""
    match value:
        case ast.Call(ast.Name() | ast.Attribute(attr="fit")):
            return True
    return False


def root_of(node: ast.AST) -> str:
    """Return the name at the start of an expression such as `table["x"].mean()`, or ""."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def binds(node: ast.AST) -> set[str]:
    """Return the names that a statement sets in its own scope."""
    found = set()
    for part in _in_scope(node):
        match part:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                found.add(name)
            case ast.alias(name, other):
                found.add(other or name.partition(".")[0])
    return found


def alters(node: ast.AST) -> set[str]:
    """Return the variables that a statement changes in place."""
    found = set()
    for part in _in_scope(node):
        match part:
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                found.add(root_of(part))
            case ast.Expr(ast.Call(ast.Attribute(owner, method), keywords=keywords)):
                if CHANGING_METHOD.fullmatch(method) or any(k.arg == "inplace" for k in keywords):
                    found.add(root_of(owner))
    return found - {""}


def reads(node: ast.AST) -> set[str]:
    """Return the names that some code takes from outside itself."""
    match node:
        case ast.Name(name, ast.Load()):
            return {name}
        case ast.AugAssign(ast.Name(name), value=value):
            return {name} | reads(value)
    found = {name for child in ast.iter_child_nodes(node) for name in reads(child)}
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        found -= {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    if isinstance(node, Scope | Comprehension):
        found -= {name for child in ast.iter_child_nodes(node) for name in binds(child)}
    return found


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, Scope | Comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _in_scope(child)
