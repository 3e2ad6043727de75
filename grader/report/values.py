"""Values as Python source: exact for code to paste, and shortened for reading."""

import ast
import math
import re
import textwrap
from typing import Any

import numpy as np

from grader.authoring import Exercise
from grader.authoring.plain import readable, tag_of
from grader.authoring.values import Args, Labelled, Opaque, Seed, Source, Table, is_pandas, labelled

WIDTH = 76
MAX_SHOWN_ITEMS = 40
MAX_SHOWN_LINES = 40


def call_source(exercise: Exercise, args: Args) -> str:
    """A call that sets no variable: the student's own `X` could otherwise hide their mistake."""
    if instructions := exercise.how_to_try(args):
        return instructions
    functions = [_unannotated(arg) for arg in args if isinstance(arg, Source)]
    written = []
    for name, arg in zip(exercise.parameters, args):
        first, *rest = f"{_source(arg, exact=True)},".split("\n")
        written.append(textwrap.indent("\n".join([f"{first}  # {name}", *rest]), "    "))
    if exercise.is_class:
        X, y, X_new, *settings = written
        made = "\n".join([f"model = {exercise.name}(", *settings, ")"]).replace("(\n)", "()")
        return f"{made}\nmodel.fit(\n{X}\n{y}\n)\nmodel.predict(\n{X_new}\n)"
    return "\n\n".join([*functions, "\n".join([f"{exercise.name}(", *written, ")"])])


def fingerprint(value: Any) -> str:
    """The same for values that differ only by rounding error."""
    return re.sub(r"\d+\.\d+|\s", _four_digits, _source(value, exact=True))


def shown(value: Any) -> str:
    lines = _source(value, exact=False).split("\n")
    return "\n".join(lines[:MAX_SHOWN_LINES] + ["..."] * (len(lines) > MAX_SHOWN_LINES))


def _four_digits(found: re.Match[str]) -> str:
    return f"{float(found[0]):.4g}" if found[0].strip() else ""


def _source(value: Any, *, exact: bool, depth: int = 0) -> str:
    def inner(item: Any) -> str:
        return _source(item, exact=exact, depth=depth + 1)

    match value:
        case Seed(seed):
            return f"np.random.default_rng({seed})"
        case Source(name):
            return name
        case Table(text):
            return f"pd.read_csv(io.StringIO({text!r}))"
        case Opaque(type_name):
            return f"<{type_name}>"
        case Labelled(by_name):
            return inner(by_name)
        case dict() if tag_of(value):
            return inner(readable(value))
        case _ if is_pandas(value):
            return _pandas_source(value) if exact else inner(labelled(value))
        case np.ndarray() if exact:
            kind = ", dtype=object" if value.dtype.kind == "O" else ""
            return f"np.array({inner(value.tolist())}{kind})"
        case np.ndarray() if value.ndim:
            return inner(list(value[: MAX_SHOWN_ITEMS + 1]))
        case np.ndarray() | np.generic():
            return inner(value.item())
        case float() if not math.isfinite(value):
            return str(value).replace("nan", "np.nan").replace("inf", "np.inf")
        case float() if not exact:
            return repr(float(f"{round(value, 12):.6g}") + 0.0)
        case list() | tuple() | dict() if depth > 12:
            return "..."
        case list() | tuple():
            kept = value if exact else value[:MAX_SHOWN_ITEMS]
            return _bracketed("[]", [*map(inner, kept), *["..."] * (len(kept) < len(value))])
        case dict():
            pairs = list(value.items())[: None if exact else MAX_SHOWN_ITEMS]
            return _bracketed("{}", [f"{inner(key)}: {inner(item)}" for key, item in pairs])
    return repr(value)


def _pandas_source(table: Any) -> str:
    if table.ndim == 1:
        made = f"{_column_source(table)}.rename({table.name!r})"
    else:
        columns = _bracketed("[]", [_column_source(column) for _, column in table.items()])
        made = f"pd.concat({columns}, axis=1).set_axis({_axis_source(table.columns)}, axis=1)"
    return f"{made}.set_axis({_axis_source(table.index)})"


def _axis_source(axis: Any) -> str:
    if type(axis).__name__ == "RangeIndex":
        return f"pd.{axis!r}"
    levels = [_column_source(axis.get_level_values(level)) for level in range(axis.nlevels)]
    if len(levels) == 1:
        return f"pd.Index({levels[0]}, name={axis.name!r})"
    return f"pd.MultiIndex.from_arrays({_bracketed('[]', levels)}, names={list(axis.names)})"


def _column_source(column: Any) -> str:
    def item(value: Any) -> str:
        if hasattr(value, "closed"):
            return f"pd.Interval({value.left}, {value.right}, {value.closed!r})"
        return _source(value if isinstance(value, int | float) else str(value), exact=True)

    dtype = repr(str(column.dtype))
    if column.dtype.name == "category":
        dtype = f"pd.CategoricalDtype({_column_source(column.dtype.categories)}, "
        dtype += f"{column.dtype.ordered})"
    values = zip(column.tolist(), column.isna())
    items = ["None" if is_missing else item(value) for value, is_missing in values]
    return f"pd.Series({_bracketed('[]', items)}, dtype={dtype})"


def _bracketed(brackets: str, items: list[str]) -> str:
    line = ", ".join(items)
    if len(line) <= WIDTH - 14 and "\n" not in line:
        return brackets[0] + line + brackets[1]
    rows = [""]
    for item in items:
        if rows[-1] and (brackets == "{}" or "\n" in item or len(rows[-1] + item) > WIDTH - 10):
            rows.append("")
        rows[-1] += f"{item}, "
    body = textwrap.indent("\n".join(row.rstrip() for row in rows), "  ")
    return f"{brackets[0]}\n{body}\n{brackets[1]}"


def _unannotated(function: Source) -> str:
    """Its annotations name types that the student has not imported."""
    tree = ast.parse(function.text)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree)
