"""Small wrong edits of a data analysis: the slips that students make with the libraries."""

import ast
import re
from collections.abc import Iterator

# Each name, with the one that it is taken for.
MIX_UPS = {
    "mean": "median",
    "sum": "mean",
    "std": "var",
    "var": "std",
    "min": "max",
    "max": "min",
    "argmin": "argmax",
    "argmax": "argmin",
    "idxmin": "idxmax",
    "idxmax": "idxmin",
    "rsquared": "rsquared_adj",
    "rsquared_adj": "rsquared",
    "log": "log10",
    "mean_squared_error": "mean_absolute_error",
}
OPERATORS = {ast.Add: "-", ast.Sub: "+", ast.Mult: "/", ast.Div: "*"}
COMPARISONS = {ast.Lt: ">", ast.LtE: ">", ast.Gt: "<", ast.GtE: "<", ast.Eq: "!=", ast.NotEq: "=="}
SPEED_ONLY = ("max_iter", "n_jobs", "verbose", "disp")


def wrong_edits(cell: str, statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Yield a description of each edit of one statement, and the whole cell with that edit."""
    lines = [line.encode() for line in cell.split("\n")]  # the tree counts columns in bytes
    idle = {
        id(part)
        for node in ast.walk(statement)
        if isinstance(node, ast.keyword) and node.arg in SPEED_ONLY
        for part in ast.walk(node)
    }
    for node in ast.walk(statement):
        for new in _changes(node) if isinstance(node, ast.expr) and id(node) not in idle else ():
            assert isinstance(node, ast.expr) and node.end_lineno
            before = b"\n".join(
                [*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]
            )
            after = b"\n".join(
                [lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]]
            )
            old = ast.unparse(node)
            yield (
                f"`{_short(new)}` in place of `{_short(old)}`",
                f"{before.decode()}({new}){after.decode()}",
            )


def _changes(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value)):
            yield str(value + 1)
        case ast.Constant(float(value)):
            yield str(2 * value)
        case ast.Constant(str(formula)) if "~" in formula and "+" in formula:
            yield repr(formula.rpartition("+")[0].strip())
        case ast.Name(name, ast.Load()) if re.search("test|train", name):
            yield re.sub(
                "test|train", lambda found: "train" if found[0] == "test" else "test", name
            )
        case ast.Attribute(owner, name, ast.Load()) if name in MIX_UPS:
            yield f"{ast.unparse(owner)}.{MIX_UPS[name]}"
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            yield f"({ast.unparse(left)}) {OPERATORS[type(operator)]} ({ast.unparse(right)})"
        case ast.Compare(left, [operator], [right]) if type(operator) in COMPARISONS:
            yield f"({ast.unparse(left)}) {COMPARISONS[type(operator)]} ({ast.unparse(right)})"
        case ast.Call(ast.Attribute(attr="std" | "var") as method, args, []):
            for ddof in (0, 1):  # pandas and numpy differ in which is the default
                yield f"{ast.unparse(method)}({', '.join([*map(ast.unparse, args), f'{ddof=}'])})"


def _short(code: str) -> str:
    return code if len(code) <= 60 else f"…{code[-59:]}"
