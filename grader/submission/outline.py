"""What each statement binds and reads, which is all that planning a run needs to know."""

import ast
import re
import symtable
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal

import msgspec

from grader.submission.documents import Location
from grader.submission.parsing import Statement

ANYTHING = "*"  # bound by a star import, or by code that writes to its own namespace
BINDS_ANYTHING = {"exec", "globals"}
SEEMS_TO_BIND = re.compile(r"^(?:(?:def|class)\s+(\w+)|(\w+) *=)", re.M)

Role = Literal["import", "function", "stub", "broken", "expression", "other"]


class Outline(msgspec.Struct, frozen=True, array_like=True):
    """One statement. It `touches` the objects whose items or attributes it may change.

    A function `sets` the names that it declares global and assigns. A statement `assigns_into` the
    objects whose items or attributes it assigns, at any depth. It `has_state` if what it binds
    can be changed afterwards, as a list can, or a function with a list as a default. It
    `is_one_call` if it is a call whose arguments call and assign nothing.
    """

    location: Location
    length: int
    role: Role
    binds: frozenset[str]
    reads: frozenset[str] = frozenset()
    touches: frozenset[str] = frozenset()
    parameters: tuple[str, ...] = ()
    unused_parameters: tuple[str, ...] = ()
    sets: frozenset[str] = frozenset()
    assigns_into: frozenset[str] = frozenset()
    has_state: bool = False
    is_one_call: bool = False


def outline(statement: Statement) -> Outline:
    node, where, length = statement.node, statement.location, statement.text.count("\n") + 1
    try:
        if isinstance(node, SyntaxError):
            raise SyntaxError
        table = symtable.symtable(
            f"from __future__ import annotations\n{statement.text}", "", "exec"
        )
    except (SyntaxError, RecursionError, MemoryError):
        guessed = frozenset("".join(names) for names in SEEMS_TO_BIND.findall(statement.text))
        return Outline(where, length, "broken", guessed)

    length = (node.end_lineno or where.line) - where.line + 1
    symbols = [symbol for symbol in table.get_symbols() if symbol.get_name() != "annotations"]
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    inner = list(_inner_symbols(table))
    reads |= {s.get_name() for s in inner if s.is_global()}
    if reads & BINDS_ANYTHING or re.search(r"\bimport *\*", statement.text):
        binds.add(ANYTHING)
    sets = frozenset(s.get_name() for s in inner if s.is_declared_global() and s.is_assigned())
    described = Outline(
        where,
        length,
        _role(node),
        frozenset(binds),
        frozenset(reads),
        sets=sets,
        assigns_into=frozenset(reads.intersection(_assigned_into(node))),
        has_state=_has_state(node),
        is_one_call=_is_one_call(node),
    )
    if not isinstance(node, ast.FunctionDef):
        return msgspec.structs.replace(described, touches=frozenset(_touched(node)))
    parameters = tuple(arg.arg for arg in [*node.args.posonlyargs, *node.args.args])
    used = {s.get_name() for s in inner if s.is_referenced()}
    unused = tuple(name for name in parameters if name not in used)
    return msgspec.structs.replace(described, parameters=parameters, unused_parameters=unused)


def needed(statements: Sequence[Outline], names: Iterable[str]) -> set[int]:
    """Return the statements that bind or visibly change what the values of `names` depend on."""
    modules = {name for s in statements if s.role == "import" for name in s.binds}
    setters = {name: s.sets for s in statements if s.sets for name in s.binds}
    affecting: dict[str, list[int]] = {}
    for index, statement in enumerate(statements):
        called = () if statement.role == "function" else statement.reads & setters.keys()
        changed = statement.binds.union(statement.touches - modules, *(setters[f] for f in called))
        for name in changed:
            affecting.setdefault(name, []).append(index)
    found: set[int] = set()
    waiting = [*names, ANYTHING]
    while waiting:
        for index in affecting.pop(waiting.pop(), []):
            found.add(index)
            waiting += statements[index].reads
    return found


def could_change(
    statements: Sequence[Outline], names: Iterable[str], own_modules: Collection[str] = ()
) -> set[int]:
    """Return every statement that could change the values of `names`, even through an alias.

    Whatever can reach a changeable object that they use is taken to change it. `own_modules` are
    the names imported from the student's other files, which may hold such objects too.
    """
    stateful = {name for s in statements if s.has_state for name in s.binds}.union(own_modules)
    stateful.update(name for s in statements for name in s.sets | s.assigns_into)
    users: dict[str, list[int]] = {}
    for index, statement in enumerate(statements):
        for name in statement.reads | statement.sets:
            users.setdefault(name, []).append(index)
    wanted, found = set(names), set[int]()
    while True:
        found |= needed(statements, wanted)
        used = wanted.union(*(statements[index].reads for index in found))
        if not used.isdisjoint(own_modules):  # any of those may reach what another holds
            used.update(own_modules)
        if not (more := _reaching(statements, users, used & stateful) - found):
            return found
        found |= more
        wanted.update(name for i in more for name in statements[i].binds | statements[i].reads)


def _reaching(
    statements: Sequence[Outline], users: dict[str, list[int]], names: set[str]
) -> set[int]:
    """Return the statements that use these names when they run, or call a function that does."""
    found, seen, waiting = set(), set(names), list(names)
    while waiting:
        for index in users.get(waiting.pop(), ()):
            statement = statements[index]
            if statement.role not in ("function", "stub") or statement.has_state:
                found.add(index)
            waiting += statement.binds - seen
            seen |= statement.binds
    return found


def _has_state(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(args=arguments, decorator_list=decorators):
            defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
            return bool(decorators) or not all(map(_is_constant, defaults))
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return not _is_constant(value)
    return not isinstance(node, ast.Import | ast.ImportFrom)


def _is_one_call(node: ast.stmt) -> bool:
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    return sum(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node)) == 1


def _is_constant(node: ast.expr) -> bool:
    """Tell whether an expression is made of literal numbers, strings and tuples alone."""
    plain = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.BinOp, ast.unaryop, ast.operator, ast.Load)
    return all(isinstance(part, plain) for part in ast.walk(node))


def _assigned_into(node: ast.AST) -> Iterator[str]:
    """Yield the names at the root of `x[i] = ...`, `setattr(x, ...)` and `alias = x`."""
    for part in ast.walk(node):
        match part:
            case (
                ast.Attribute(value=root, ctx=ast.Store() | ast.Del())
                | ast.Subscript(value=root, ctx=ast.Store() | ast.Del())
                | ast.Call(ast.Name("setattr" | "delattr" | "vars"), [root, *_])
                | ast.Assign(value=ast.Name() as root)
            ):
                while isinstance(root, ast.Attribute | ast.Subscript):
                    root = root.value
                if isinstance(root, ast.Name):
                    yield root.id


def _inner_symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from child.get_symbols()
        yield from _inner_symbols(child)


def _role(node: ast.stmt) -> Role:
    if isinstance(node, ast.FunctionDef):
        return "stub" if all(map(_is_placeholder, node.body)) else "function"
    if isinstance(node, ast.If) and {_role(n) for n in node.body + node.orelse} == {"function"}:
        return "function"
    if isinstance(node, ast.Import | ast.ImportFrom):
        return "import"
    match node:
        case ast.Assign([ast.Name()], ast.Constant(value)) if value is ...:
            return "stub"
        case ast.ClassDef(body=body) if any(isinstance(part, ast.FunctionDef) for part in body):
            if all(_is_placeholder(part) or _role(part) == "stub" for part in body):
                return "stub"
    return "expression" if isinstance(node, ast.Expr) else "other"


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False


def _touched(node: ast.AST) -> Iterator[str]:
    """Names at the root of `x[i] = ...`, `x.a = ...` and `x.method(...)` statements."""
    targets: list[ast.expr] = []
    match node:
        case ast.Assign(assigned):
            targets = assigned
        case ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute() as target)):
            targets = [target]
        case ast.ClassDef() | ast.FunctionDef():
            return
    for root in targets:
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        if isinstance(root, ast.Name):
            yield root.id
    for block in ("body", "orelse", "finalbody"):
        for child in getattr(node, block, []):
            yield from _touched(child)
