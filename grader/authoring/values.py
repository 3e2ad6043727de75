"""The plain values that pass between an exercise and a student's code."""

import copy
import inspect
import io
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = "np.random.Generator"  # quoted, so that numpy.random loads only when used
Frame: TypeAlias = Any  # a pandas DataFrame; pandas loads only when one is made
Args: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True)
class Seed:
    """An argument that arrives as a new random generator."""

    value: int


@dataclass(frozen=True)
class Source:
    """An argument that arrives as a function. Its text may use `np`, and nothing else outside."""

    name: str
    text: str


@dataclass(frozen=True)
class Table:
    """A lab's file, which its key is given as a DataFrame. `text` is CSV."""

    text: str


@dataclass(frozen=True)
class Labelled:
    """A returned named tuple, Series or DataFrame, which can be read by name or by position.

    A DataFrame's names are those of its columns. `axes` has the labels of a table's rows, and then
    of its columns, with None for the default numbering, which says nothing.
    """

    by_name: dict[Any, Any]
    by_position: Any
    axes: list[list[Any] | None] = field(default_factory=list)


@dataclass(frozen=True)
class Opaque:
    """A returned object that is not data, such as a function."""

    type_name: str


def is_pandas(value: Any) -> bool:
    """Tell whether a value is a Series or a DataFrame, without loading pandas."""
    return all(hasattr(type(value), name) for name in ("to_numpy", "items", "axes"))


def labelled(value: Any) -> Any:
    """Return a named tuple or a table as a `Labelled`, and anything else as it is."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return Labelled(dict(zip(value._fields, value)), list(value))
    if is_pandas(value):
        named = {plain_label(name): labelled(item) for name, item in value.items()}
        return Labelled(named, value.to_numpy(), list(map(_axis_labels, value.axes)))
    if hasattr(type(value), "get_columns"):  # a DataFrame of polars, whose rows have no labels
        named = {column.name: column.to_numpy() for column in value.get_columns()}
        return Labelled(named, value.to_numpy(), [None, list(named)])
    return value


def plain_label(label: Any) -> Any:
    """Return a label as text or a number."""
    if isinstance(label, tuple):
        return repr(tuple(map(plain_label, label)))
    label = label.item() if isinstance(label, np.generic) else label
    return label if isinstance(label, str | int | float) else repr(label)


def _axis_labels(axis: Any) -> list[Any] | None:
    is_numbering = type(axis).__name__ == "RangeIndex" and axis.name is None
    return None if is_numbering and axis.step == 1 else list(map(plain_label, axis))


def portable(value: Any, *, is_file: bool = True) -> Any:
    """Return an argument in a form that can be stored, shown and sent to another process.

    A DataFrame that `is_file`, as in a lab, keeps only what a CSV file does.
    """
    if isinstance(value, np.random.Generator):
        return Seed(int(value.integers(10**9)))
    if inspect.isfunction(value):
        return Source(value.__name__, textwrap.dedent(inspect.getsource(value)))
    if is_file and is_pandas(value) and value.ndim == 2:
        return Table(value.to_csv(index=False, lineterminator="\n"))
    return value


def invoke(solution: Callable[..., Any], args: Args) -> Any:
    """A class is made from the arguments after `X, y, X_new`, fitted, and asked to predict."""
    if not inspect.isclass(solution) or not hasattr(solution, "fit"):
        return solution(*args)
    X, y, X_new, *settings = args
    model: Any = solution(*settings)
    model.fit(X, y)
    return model.predict(X_new)


def fresh(args: Args) -> Args:
    """Arguments ready for a call, sharing nothing with those of any other call."""
    return tuple(_fresh(value) for value in args)


def _fresh(value: Any) -> Any:
    if isinstance(value, Seed):
        return np.random.default_rng(value.value)
    if isinstance(value, Source):
        namespace: dict[str, Any] = {"np": np}
        exec(f"from __future__ import annotations\n{value.text}", namespace)
        return namespace[value.name]
    if isinstance(value, Table):
        return _parsed(value.text).copy()
    return copy.deepcopy(value)


@lru_cache(maxsize=8)
def _parsed(text: str) -> Frame:
    import pandas as pd

    return pd.read_csv(io.StringIO(text))
