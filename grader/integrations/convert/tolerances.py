"""The error that a test allowed in an answer."""

import ast
import math
from dataclasses import dataclass

from grader.compare import ByType
from grader.integrations.convert.variables import root_of

# What libraries call a relative and an absolute tolerance.
RELATIVE, ABSOLUTE = ("rtol", "rel_tol", "rel"), ("atol", "abs_tol", "abs", "delta")
CLOSE = ("isclose", "allclose", "assert_allclose", "assert_frame_equal", "assert_series_equal")
ALMOST_EQUAL = ("assert_almost_equal", "assert_array_almost_equal", "assertAlmostEqual")
WRAPPERS = ("float", "array", "asarray", "list", "tolist", "to_numpy", "item")


@dataclass(frozen=True)
class Allowance:
    """What one comparison allowed. `size` is that of the expected value, or 1 if it is unknown."""

    subject: ast.expr
    relative: float = 0
    absolute: float = 0
    size: float = 1

    @property
    def width(self) -> float:
        return self.absolute + self.relative * self.size


def options_for(name: str, statements: list[ast.stmt]) -> str:
    """Return the options of a mark that allow what the strictest test did, if that is more."""
    results = {name} | {
        root_of(node.targets[0])
        for node in statements
        if isinstance(node, ast.Assign) and _is_value_of(node.value, {name})
    }
    nodes = (node for statement in statements for node in ast.walk(statement))
    own = [a for node in nodes for a in _allowances(node) if _is_value_of(a.subject, results)]
    if not own or any(each.width <= ByType.rtol * each.size for each in own if each.size):
        return ""
    strictest = min(own, key=lambda each: each.width)
    if strictest.relative <= ByType.rtol and strictest.absolute <= ByType.atol:
        return ""
    within = f" within={strictest.absolute:g}" if strictest.absolute else ""
    return f" tolerance={max(strictest.relative, ByType.rtol):g}{within}"


def _allowances(node: ast.AST) -> list[Allowance]:
    match node:
        case ast.Call(args=[one, other, *rest]) if _called(node) in CLOSE:
            relative, absolute = (
                _option(node, RELATIVE, rest[:1]),
                _option(node, ABSOLUTE, rest[1:]),
            )
            return _either_way(one, other, relative or 0, absolute or 0)
        case ast.Call(args=[one, other, *rest]) if _called(node) in ALMOST_EQUAL:
            if (absolute := _option(node, ABSOLUTE, [])) is None:
                is_numpy = _called(node).islower() and _option(node, ("places",), []) is None
                places = _option(node, ("decimal", "places"), rest)
                absolute = (1.5 if is_numpy else 0.5) * _unit(7 if places is None else places)
            return _either_way(one, other, 0, absolute)
        case ast.Compare(
            ast.Call(args=[ast.BinOp(one, ast.Sub(), other)]) as call,
            [ast.Lt() | ast.LtE()],
            [most],
        ) if _called(call) in ("abs", "fabs"):
            return _either_way(one, other, 0, _number(most) or 0)
        case ast.Compare(one, [ast.Eq() | ast.NotEq()], [other]):
            return [*_equal(one, other), *_equal(other, one)]
    return []


def _equal(subject: ast.expr, expected: ast.expr) -> list[Allowance]:
    if isinstance(expected, ast.Call) and _called(expected) == "approx" and expected.args:
        relative = _option(expected, RELATIVE, expected.args[1:])
        absolute = _option(expected, ABSOLUTE, expected.args[2:])
        return _either_way(subject, expected.args[0], relative or 0, absolute or 0)
    return _either_way(subject, expected, 0, 0)[:1] if _number(expected) is not None else []


def _either_way(
    one: ast.expr, other: ast.expr, relative: float, absolute: float
) -> list[Allowance]:
    found = []
    for subject, expected in ((one, other), (other, one)):
        subject, rounding = _unrounded(subject)
        size = 1 if (number := _number(expected)) is None else abs(number)
        found.append(Allowance(subject, relative, absolute + rounding, size))
    return found


def _unrounded(node: ast.expr) -> tuple[ast.expr, float]:
    """Return what is rounded, and how far the rounding can move it."""
    if not (isinstance(node, ast.Call) and _called(node) in ("round", "around")):
        return node, 0
    arguments = [*node.args]
    if isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) not in ("np", "numpy"):
        arguments.insert(0, node.func.value)
    places = _option(node, ("decimals", "ndigits"), arguments[1:]) or 0
    return (arguments[0], 0.5 * _unit(places)) if arguments else (node, 0)


def _unit(places: float) -> float:
    return 10 ** -min(max(places, -15), 15)


def _is_value_of(node: ast.expr, names: set[str]) -> bool:
    """Tell whether an expression is an answer or an entry of it, and not its sum or its length."""
    match node:
        case ast.Name(name) | ast.Call(ast.Name(name)) if name in names:
            return True
        case ast.Subscript(value) | ast.Attribute(value, "loc" | "iloc" | "values" | "coef_"):
            return _is_value_of(value, names)
        case ast.Call(args=[value]) | ast.Call(ast.Attribute(value), []):
            return _called(node) in WRAPPERS and _is_value_of(value, names)
    return False


def _called(node: ast.expr) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _option(call: ast.Call, names: tuple[str, ...], by_position: list[ast.expr]) -> float | None:
    given = [*(keyword.value for keyword in call.keywords if keyword.arg in names), *by_position]
    return _number(given[0]) if given else None


def _number(node: ast.expr) -> float | None:
    try:
        number = float(ast.literal_eval(node))
    except (ValueError, TypeError, OverflowError):
        return None
    return number if math.isfinite(number) else None
