"""What a test examines, and the code that calls a function or uses an object as the test did."""

import ast
import builtins
import copy
import re
from collections.abc import Callable, Iterator

from grader.integrations.convert.outline import Test, statements_of
from grader.integrations.convert.variables import (
    Comprehension,
    alters,
    binds,
    reads,
    root_of,
)

EXPECTS_ERROR = re.compile(r"raises", re.I)
ASSERTING_CALL = re.compile(r"assert|^(ok|eq)_$|^print$|^display$")


class _FromEnvironment(ast.NodeTransformer):
    """Writes otter's `env["name"]` as `name`."""

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        match node:
            case ast.Subscript(ast.Name("env"), ast.Constant(str(name))):
                return ast.copy_location(ast.Name(name, node.ctx), node)
        return self.generic_visit(node)


def statements_in(test: Test) -> list[ast.stmt]:
    """Return a test's statements. Those of an otter test function are taken out of it."""
    match statements := statements_of(test.source):
        case [ast.FunctionDef(name, body=body), *rest] if len(rest) <= 1 and all(
            _only_passes_variables(node, name, statements[0]) for node in rest
        ):
            return [_FromEnvironment().visit(node) for node in body]
    return statements


def _only_passes_variables(node: ast.stmt, name: str, definition: ast.stmt) -> bool:
    parameters = [part.arg for part in ast.walk(definition) if isinstance(part, ast.arg)]
    match node:
        case ast.Expr(ast.Call(ast.Name(called), arguments)) if called == name:
            return all(ast.unparse(each) in [*parameters, "globals()"] for each in arguments)
    return False


def names_read(statements: list[ast.stmt]) -> list[str]:
    """Return the names that a test takes from the notebook, in the order of their first use."""
    found: list[str] = []
    own: set[str] = set()
    for node in statements:
        loops = (part.target for part in ast.walk(node) if isinstance(part, ast.For))
        own.update(*map(binds, loops))
        found += sorted(reads(node) - own)
        own |= binds(node)
    return list(dict.fromkeys(found))


def is_only_type_checked(name: str, statements: list[ast.stmt]) -> bool:
    """Tell whether tests ask no more of a variable than its type, or that it has been set."""
    uses = type_checks = 0
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.Name(used):
                uses += used == name
            case ast.Call(ast.Name("type" | "isinstance"), [ast.Name(used), *_]):
                type_checks += used == name
            case ast.Compare(ast.Name(used), [ast.IsNot() | ast.NotEq()], [ast.Constant(value)]):
                type_checks += used == name and value in (None, ...)
    return uses == type_checks


def expects_error(node: ast.AST) -> bool:
    match node:
        case ast.Try(handlers=[_, *_]):
            return True
        case ast.With([ast.withitem(ast.Call(called)), *_]) | ast.Call(called):
            return bool(EXPECTS_ERROR.search(ast.unparse(called)))
    return False


def calls_of(function: str, statements: list[ast.stmt], earlier: list[ast.stmt]) -> list[ast.stmt]:
    """Return a test's calls of a function with what they need, and with nothing asserted.

    An assertion would fail on hidden data. `earlier` are the statements of the tests above.
    """
    callers = {function}
    for node in [*earlier, *statements]:
        if isinstance(node, ast.FunctionDef) and reads(node) & callers:
            callers.add(node.name)
    before, own = (_without_checks(block, callers) for block in (earlier, statements))
    calls = [n for n in own if reads(n) & callers and not isinstance(n, ast.FunctionDef)]
    return needed_for(calls, [*before, *own])


def needed_for(wanted: list[ast.stmt], statements: list[ast.stmt]) -> list[ast.stmt]:
    """Return the wanted statements, after those that set up what they read."""
    kept: list[ast.stmt] = []
    names: set[str] = set()
    for node in reversed(statements):
        is_seed = bool(kept) and bool(re.match(r"[\w.]*\bseed\(", ast.unparse(node)))
        if node in wanted or is_seed or (binds(node) | alters(node)) & names:
            kept.insert(0, node)
            names = names - binds(node) | reads(node)
    return kept


def uses_of(
    name: str, statements: list[ast.stmt], *, is_function: bool
) -> Iterator[list[ast.stmt]]:
    """Yield each use of an object that a test examines, such as `model.slope`, after its set-up."""
    names, set_up = {name}, list[ast.stmt]()

    def is_use(node: ast.AST) -> bool:
        match node:
            case ast.Name(other) | ast.Call(ast.Name(other)):
                return is_function and other in names
        return root_of(node) in names

    for node in statements:
        if isinstance(node, ast.Assign | ast.Import | ast.ImportFrom) or alters(node):
            names |= binds(node) if reads(node) & names else set()
            set_up += _without_checks([node], set())
        elif isinstance(node, ast.Assert | ast.Expr | ast.If) and not expects_error(node):
            examined = node.value if isinstance(node, ast.Expr) else node.test
            for use in _outermost(examined, is_use):
                last = ast.copy_location(ast.Expr(use), node)
                yield needed_for([last], [*set_up, last])


def renamed(statements: list[ast.stmt], taken: set[str]) -> list[ast.stmt]:
    """Rename a test's own variables where they would replace some of the notebook's."""
    own = {name for node in statements for name in binds(node)} - set(names_read(statements))
    imported = (node for node in statements if isinstance(node, ast.Import | ast.ImportFrom))
    clashing = (own & taken).difference(*map(binds, imported))
    statements = copy.deepcopy(statements)
    for node in (node for statement in statements for node in ast.walk(statement)):
        for attribute in {ast.Name: ["id"], ast.arg: ["arg"]}.get(type(node), ["name"]):
            if getattr(node, attribute, None) in clashing:
                setattr(node, attribute, f"{getattr(node, attribute)}_in_test")
    return statements


def _without_checks(block: list[ast.stmt], callers: set[str]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for node in block:
        if expects_error(node) or isinstance(node, ast.Raise):
            continue
        if isinstance(node, ast.Assert):
            kept += _calls_in(node.test, callers)
        elif isinstance(node, ast.Expr) and not (alters(node) or "seed(" in ast.unparse(node)):
            kept += _calls_in(node.value, callers)
        elif isinstance(node, ast.For | ast.While | ast.With | ast.If | ast.FunctionDef):
            inner = copy.copy(node)
            inner.body = _without_checks(node.body, callers)
            if isinstance(inner, ast.If):
                inner.orelse = _without_checks(inner.orelse, callers)
                if not inner.body and not inner.orelse:
                    kept += _calls_in(inner.test, callers)
                    continue
            inner.body = inner.body or [ast.Pass()]
            kept.append(inner)
        else:
            kept.append(node)
    return kept


def _calls_in(expression: ast.expr, callers: set[str]) -> list[ast.stmt]:
    def is_call(node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            called = ast.unparse(node.func)
            is_passed = any(isinstance(a, ast.Name) and a.id in callers for a in node.args)
            return called in callers or (is_passed and not _only_looks(called))
        return isinstance(node, Comprehension) and bool(reads(node) & callers)

    calls = _outermost(expression, is_call)
    return [
        ast.Expr(ast.ListComp(c.elt, c.generators) if isinstance(c, ast.GeneratorExp) else c)
        for c in calls
    ]


def _only_looks(called: str) -> bool:
    """Tell whether a function that is passed another one leaves it uncalled."""
    return hasattr(builtins, called) or "inspect." in called or bool(ASSERTING_CALL.search(called))


def _outermost(node: ast.AST, is_wanted: Callable[[ast.AST], bool]) -> Iterator[ast.expr]:
    if isinstance(node, ast.expr) and is_wanted(node) and not expects_error(node):
        yield node
    elif not (expects_error(node) or isinstance(node, ast.Lambda | Comprehension)):
        for child in ast.iter_child_nodes(node):
            yield from _outermost(child, is_wanted)
