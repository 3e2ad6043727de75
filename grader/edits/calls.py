"""Slips in calls: the wrong function, a forgotten option, or steps in the wrong order."""

import ast
import copy
from collections.abc import Iterator

from grader.edits.edit import NUMPY, Change, Rank, atom, quoted, source
from grader.edits.observation import Observation
from grader.edits.operators import SYMBOLS

# Each group's members are taken for one another.
CONFUSED = """
    min max; argmin argmax; minimum maximum; argmin min; argmax max; sort argsort; any all;
    sum mean; mean median; std var; floor ceil round int; log log2 log10; log exp; abs square;
    sqrt square; zeros ones; zeros_like ones_like; ones eye; cdf sf pdf ppf; pdf logpdf;
    sum prod; sum cumsum; sum trace; det trace; append extend; dot outer; cov corrcoef;
    percentile quantile; hstack vstack column_stack; tile repeat; argmax idxmax
"""
REDUCTIONS = "sum mean std var min max argmin argmax median norm sort argsort cumsum prod any all"
OPTIONS = [
    (
        f"{REDUCTIONS} delete concatenate append stack percentile quantile diff",
        "axis",
        {
            "0": "should work down the rows, along axis 0",
            "1": "should work across the columns, along axis 1",
            "-1": "should work along the last axis",
            "None": "should work on all the entries at once, not along one axis",
        },
    ),
    (REDUCTIONS, "keepdims", {"True": "loses an axis, so its result lines up with the wrong one"}),
    ("std var cov", "ddof", {"0": "should divide by n", "1": "should divide by n − 1, not by n"}),
    ("cov corrcoef", "rowvar", {"False": "takes the rows as the variables, not the columns"}),
    ("searchsorted", "side", dict.fromkeys(["'left'", "'right'"], "sends equal values astray")),
    ("digitize", "right", {"True": "sends equal values astray"}),
    ("choice", "replace", {"False": "draws with replacement, and so can repeat itself"}),
    ("sorted sort", "reverse", {"True": "sorts in the wrong direction"}),
    ("vander", "increasing", {"True": "puts the highest power first"}),
    ("bincount", "minlength", {"10": "is too short when the last values do not occur"}),
]
GROUPS = [group.split() for group in CONFUSED.split(";")]
SILENT = {"print", "display"}


def changes(node: ast.expr, seen: Observation) -> Iterator[Change]:
    match node:
        case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])]):
            fault = f"{quoted(node)} gives the positions in {quoted(items)}, not its values"
            yield Rank.COMMON, source(items), fault
        case ast.Call(ast.Name("range"), [stop]):
            fault = f"{quoted(node)} should start at 1, not at 0"
            yield Rank.COMMON, f"range(1, {source(stop)})", fault
            yield Rank.COMMON, f"range(1, {atom(stop)} + 1)", fault
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name not in SILENT:
            yield from _other_functions(node, name)
            yield from _options(node, name)
            yield from _arguments(node, name, seen)
        case ast.BinOp(ast.Call() as call, operator, right) if type(operator) in SYMBOLS:
            if (subject := _subject(call, seen)) and "column" not in seen.tags(call):
                inside = f"{atom(subject)} {SYMBOLS[type(operator)]} {atom(right)}"
                step = f"`{SYMBOLS[type(operator)]} {source(right)}`"
                fault = f"{step} comes after {quoted(call)}, but belongs inside it"
                yield Rank.COMMON, _with(call, subject, inside), fault


def _other_functions(node: ast.Call, name: str) -> Iterator[Change]:
    rest = source(node).removeprefix(source(node.func))
    for other in dict.fromkeys(o for group in GROUPS if name in group for o in group if o != name):
        new = source(node.func).removesuffix(name) + other + rest
        if isinstance(node.func, ast.Name) and other not in ("min", "max", "any", "all", "round"):
            new = f"{NUMPY}.{new}"
        new = f"int({new})" if name in ("int", "round") and other != "round" else new
        # Another starting point may only hide the fault of an iteration.
        rank = Rank.LAST if name.startswith(("zeros", "ones")) else Rank.COMMON
        if {name, other} in ({"min", "max"}, {"any", "all"}):  # before a sign that would cancel it
            rank = Rank.TELLING
        yield rank, new, f"{quoted(node)} uses `{name}` where `{other}` belongs"


def _options(node: ast.Call, name: str) -> Iterator[Change]:
    for functions, option, faults in OPTIONS:
        for value, fault in faults.items() if name in functions.split() else ():
            twin = ast.Call(node.func, node.args, [k for k in node.keywords if k.arg != option])
            twin.keywords.append(ast.keyword(option, ast.Name(value)))
            if (new := ast.unparse(twin)) != source(node):
                yield Rank.TELLING, new, f"{quoted(node)} {fault}"
    for keyword in node.keywords:
        twin = ast.Call(node.func, node.args, [k for k in node.keywords if k is not keyword])
        yield Rank.PLAUSIBLE, ast.unparse(twin), f"{quoted(keyword)} does not belong in this call"


def _arguments(node: ast.Call, name: str, seen: Observation) -> Iterator[Change]:
    for first in range(len(node.args) - 1):
        args = list(node.args)
        args[first : first + 2] = args[first + 1], args[first]
        fault = f"{quoted(args[first + 1])} and {quoted(args[first])} are swapped in this call"
        yield Rank.COMMON, ast.unparse(ast.Call(node.func, args, node.keywords)), fault
    if not (subject := _subject(node, seen)):
        return
    yield Rank.COMMON, source(subject), f"`{name}` should not be applied to {quoted(subject)}"
    match subject:
        case ast.BinOp(left, operator, right) if symbol := SYMBOLS.get(type(operator)):
            fault = f"`{symbol} {source(right)}` belongs outside `{name}`, not inside it"
            yield Rank.COMMON, f"{_with(node, subject, source(left))} {symbol} {atom(right)}", fault
            fault = f"{quoted(left)} belongs outside `{name}`, not inside it"
            yield Rank.COMMON, f"{atom(left)} {symbol} {_with(node, subject, source(right))}", fault
        case ast.Call() if core := _subject(subject, seen):
            new = _with(subject, core, _with(node, subject, source(core)))
            yield Rank.COMMON, new, f"the two steps of {quoted(node)} are in the wrong order"


def _subject(call: ast.Call, seen: Observation) -> ast.expr | None:
    """What a call works on: `x` in both `x.sum()` and `np.sum(x)`."""
    if isinstance(call.func, ast.Attribute) and "array" in seen.tags(call.func.value):
        return call.func.value
    return call.args[0] if call.args else None


def _with(call: ast.Call, subject: ast.expr, new: str) -> str:
    """The source of a call, with another subject."""
    twin, stand_in = copy.copy(call), ast.Name(f"({new})")
    if isinstance(call.func, ast.Attribute) and call.func.value is subject:
        twin.func = ast.Attribute(stand_in, call.func.attr)
    else:
        twin.args = [stand_in, *call.args[1:]]
    return ast.unparse(twin)
