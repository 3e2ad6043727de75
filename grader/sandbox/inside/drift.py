"""Whether Colab's versions would have raised an error too, where its message cannot tell.

Only the failing process holds the values that decide it.
"""

import ast
import contextlib
import linecache
import re
import traceback
import warnings
from collections.abc import Iterator
from importlib import import_module
from types import FrameType
from typing import Any

import numpy as np

WORKS_ON_COLAB = "works on Colab with "  # and then the package
NOT_A_SCALAR = re.compile(r"only 0-dimensional arrays|setting an array element with a sequence\.$")
SERIES_AS_NUMBER = re.compile(r"(must be|real number).* not '?Series'?$")
ARRAY_AS_TABLE = re.compile(r"numpy\.ndarray|only integers, slices|supported for dataframes", re.I)
FIELD = r"\{((?:[^{}\n]|\{[^{}\n]*\})*)\}"
F_STRING = re.compile(rf"""\b(?:r?f|fr)(["'])(?:\{{\{{|{FIELD}|(?!\1)[^{{\n])*+\1""", re.I)
TYPE_PARAMETERS = re.compile(r"\b((?:def|class) +\w+)\[[^\n()]+\](?=[(:])")
TYPE_ALIAS = re.compile(r"^( *)type +(?=\w+(\[.*\])? *=)", re.M)


def drifted_package(error: BaseException) -> str | None:
    """Name the package whose version on Colab would not have raised this error."""
    frames = list(traceback.walk_tb(error.__traceback__))
    if WORKS_ON_COLAB + "python" in getattr(error, "__notes__", ()):
        return "python"
    with contextlib.suppress(Exception):
        message = str(error)
        if isinstance(error, TypeError | ValueError) and NOT_A_SCALAR.match(message):
            return "numpy" if _has_one_element(*frames[-1]) else None
        if isinstance(error, TypeError) and SERIES_AS_NUMBER.search(message):
            return "pandas" if _has_one_element(*frames[-1]) else None
        if _swapaxes.has_met_table and ARRAY_AS_TABLE.search(message):
            return "pandas"
        if isinstance(error, KeyError) and any(_is_position(frame) for frame, _ in frames):
            return "pandas"
        if isinstance(error, KeyError | AttributeError) and any(
            repr(column) in message for frame, _ in frames for column in _grouping_columns(frame)
        ):
            return "pandas"
    return None


class _WatchedSwapaxes:
    """`np.split` and its relatives cut a table into tables in pandas 2, and into arrays in 3."""

    has_met_table = False

    def __call__(self, array: Any, axis1: int, axis2: int) -> Any:
        self.has_met_table |= hasattr(array, "iloc")
        return np.swapaxes(array, axis1, axis2)


_swapaxes = _WatchedSwapaxes()


def watch_splits() -> None:
    """Start noting whether numpy splits a table, through the one function that all splits call."""
    _swapaxes.has_met_table = False
    vars(import_module("numpy._core.numeric"))["swapaxes"] = _swapaxes


def is_newer_syntax(text: str) -> bool:
    """Whether text that does not parse here does so without what Python 3.12 added."""
    older = F_STRING.sub(_without_fields, TYPE_ALIAS.sub(r"\1", TYPE_PARAMETERS.sub(r"\1", text)))
    return older != text and _parses(older, "exec")


def refuse_chained_assignment() -> None:
    """`frame["a"][0] = 1` changes the frame in pandas 2. In pandas 3, it only warns."""
    warnings.filterwarnings(
        "error", r"A value is .* set on a copy of a DataFrame or Series through"
    )


def _is_position(frame: FrameType) -> bool:
    """pandas 2 reads `series[0]` as a position when the labels are not numbers."""
    series = frame.f_locals.get("self")
    if frame.f_code.co_name != "__getitem__" or type(series).__name__ != "Series":
        return False
    assert series is not None
    is_named = series.index.inferred_type in ("string", "categorical", "datetime64")
    key = np.asarray(frame.f_locals["key"])
    is_inside = key.dtype.kind in "iu" and np.all((-len(series) <= key) & (key < len(series)))
    return bool(is_named and is_inside)


def _grouping_columns(frame: FrameType) -> Iterator[Any]:
    """List the columns that `groupby(...).apply` shows its function in pandas 2 alone."""
    grouped = frame.f_locals.get("self")
    if frame.f_code.co_name == "apply" and type(grouped).__name__ == "DataFrameGroupBy":
        yield from getattr(grouped, "exclusions", ())


def _has_one_element(frame: FrameType, line: int) -> bool:
    """Tell whether a line takes an array or Series of one element for a number, as Colab can."""
    try:
        return any(np.ndim(value) and np.size(value) == 1 for value in _operands(frame, line))
    except Exception:
        return True  # in doubt, the score is left open


def _operands(frame: FrameType, line: int) -> Iterator[Any]:
    """Work out the arrays and Series that a line may have converted."""
    text = linecache.getline(frame.f_code.co_filename, line).strip()
    tree = ast.parse(f"{text.removeprefix('el')} pass" if text.endswith(":") else text)
    operands = []
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Subscript()], value) | ast.AugAssign(ast.Subscript(), _, value):
                operands.append(value)
            case ast.Call(function, [value]) if not ast.unparse(function).startswith("np."):
                operands.append(value)
            case ast.BinOp(ast.Constant(str()), ast.Mod(), value):
                operands += getattr(value, "elts", [value])
    for operand in operands:
        try:
            value = eval(ast.unparse(operand), {**frame.f_globals, **frame.f_locals})
        except TypeError:  # it contains the conversion that failed
            continue
        if isinstance(value, np.ndarray) or type(value).__name__ == "Series":
            yield value


def _without_fields(string: re.Match[str]) -> str:
    for field in re.findall(FIELD, string[0].replace("{{", "")):
        ends = [mark.start() for mark in re.finditer(r"[:!=]|$", field)]
        if not any(field[:end].strip() and _parses(f"({field[:end]})", "eval") for end in ends):
            return string[0]
    return "''"


def _parses(text: str, mode: str) -> bool:
    try:
        ast.parse(text, mode=mode)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
