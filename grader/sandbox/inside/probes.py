"""Probes: what a function or a fitted model is tried on, taken from what the master does with it.

A probe is made in the master's process and used in a student's. The grader only passes it on.
"""

import ast
import contextlib
import functools
import inspect
import reprlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.authoring import models
from grader.authoring.plain import ANY_TYPE, TAG
from grader.authoring.values import is_pandas
from grader.sandbox import wire
from grader.sandbox.inside import surroundings
from grader.sandbox.protocol import MAX_VALUE_BYTES
from grader.submission.parsing import Statement

MAX_CALLS = 24
MAX_ROWS = 300
COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
Namespace = dict[str, Any]


class Recorder:
    """Notes the arguments with which the master calls its own functions."""

    def __init__(self, names: list[str], namespace: Namespace) -> None:
        self._namespace, self._running = namespace, set[str]()
        self._calls: dict[str, dict[bytes, Any]] = {name: {} for name in names}
        self._tries = dict.fromkeys(names, 0)

    def watch(self) -> None:
        """Wrap each of the functions that has been defined since the last time."""
        for name in self._calls:
            function = self._namespace.get(name)
            if callable(function) and getattr(function, "recorder", None) is not self:
                self._namespace[name] = self._wrapped(name, function)

    def probe(self, name: str) -> bytes:
        calls = list(self._calls[name].values())
        return wire.encode(calls, arguments=True) if calls else b""

    def _wrapped(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def recorded(*args: Any, **options: Any) -> Any:
            if name in self._running or self._tries[name] > 4 * MAX_CALLS:
                return function(*args, **options)
            self._tries[name] += 1
            call = self._described(function, args, options)
            self._running.add(name)
            try:
                result = function(*args, **options)
            finally:
                self._running.remove(name)
            calls = self._calls[name]
            if call and len(calls) < MAX_CALLS and sum(map(len, [*calls, call])) < MAX_VALUE_BYTES:
                calls[call] = wire.decode(call, arguments=True)
            return result

        vars(recorded)["recorder"] = self
        return recorded

    def _described(self, function: Callable[..., Any], args: Any, options: Any) -> bytes:
        """Encode a call by position, since students may give the parameters other names."""
        try:
            bound = inspect.signature(function).bind(*args, **options)
            call = [_packed(part, self._namespace) for part in (bound.args, bound.kwargs)]
            return wire.encode(call, arguments=True)
        except (TypeError, ValueError):
            return b""


def results_of(function: Callable[..., Any], name: str, probe: bytes, namespace: Namespace) -> Any:
    """Call a function as the master did. One that returns nothing is known by what it changed."""
    calls, results = [], []
    for call in wire.decode(probe, arguments=True):
        args, options = (_unpacked(part, namespace) for part in call)
        shown = [*map(_shown, args), *(f"{key}={_shown(v)}" for key, v in options.items())]
        calls.append(f"{name}({', '.join(shown)})")
        before = _snapshot(args)
        surroundings.reseed()
        result = function(*args, **options)
        is_in_place = result is None and _snapshot(args) != before
        results.append(_with_models(args[0] if is_in_place else result))
    return {TAG: "calls", "calls": calls, "results": results}


def rows_for(model: Any, statements: list[Statement], namespace: Namespace) -> bytes:
    """Return rows that a model can predict from: those of the last `fit` that suit it.

    A model that was fitted inside a function gets those of any table that suits it.
    """
    if not models.is_model(model):
        return b""
    tables = [name for name, value in namespace.items() if len(_shape(value)) == 2]
    for expression in [*reversed(list(_fitted_to(statements))), *tables]:
        with contextlib.suppress(Exception):
            table = eval(expression, namespace)
            if expression in tables and is_pandas(table) and hasattr(model, "feature_names_in_"):
                table = table[list(model.feature_names_in_)]
            table = table.toarray() if hasattr(table, "toarray") else table
            rows = table[:: -(-len(table) // MAX_ROWS)]
            rows = _mixed(rows) if models.remembers_rows(model) else rows
            if models.outputs(model, rows):
                return wire.encode(rows if is_pandas(rows) else np.asarray(rows), arguments=True)
    return b""


def assign(namespace: Namespace, name: str, value: Any) -> None:
    """Put a student's value in place of the master's, under each name that this one has."""
    original = namespace[name]
    is_shared = not isinstance(original, int | str | None)  # equal small numbers are one object
    names = [n for n, known in namespace.items() if known is original] if is_shared else [name]
    namespace.update(dict.fromkeys(names, _like(value, original)))


def _like(value: Any, original: Any) -> Any:
    """Give a student's plain value the type of the master's own, whose place it takes."""
    if is_pandas(original):
        import pandas as pd

        columns = [pd.Series(column) for column in value["data"]]
        table = (
            columns[0].rename(original.name) if original.ndim == 1 else pd.concat(columns, axis=1)
        )
        if table.ndim == 2:
            table.columns = value["columns"] or original.columns
            for column in original.select_dtypes(["datetime", "category"]).columns:
                with contextlib.suppress(KeyError, TypeError, ValueError):  # it came as text
                    table[column] = table[column].astype(str(original[column].dtype))
        if value["index"]:
            return (
                table.set_index(value["index"])
                if table.ndim == 2
                else table.set_axis(value["index"][0])
            )
        return table.set_axis(original.index) if len(table) == len(original) else table
    if isinstance(original, np.ndarray) or hasattr(original, "get_loc"):
        array = np.asarray(value)
        return array.reshape(original.shape) if array.size == original.size else array
    if collection := COLLECTIONS.get(type(original).__name__):
        return collection(np.asarray(value).tolist())
    return np.asarray(value).item()


def _mixed(rows: Any) -> Any:
    """Return new rows, each with its columns from different rows of these."""
    if is_pandas(rows):
        return rows.apply(lambda c: np.roll(c, rows.columns.get_loc(c.name))).astype(rows.dtypes)
    return np.column_stack([np.roll(column, n) for n, column in enumerate(np.asarray(rows).T)])


def _shape(value: Any) -> tuple[int, ...]:
    return value.shape if isinstance(value, np.ndarray) or is_pandas(value) else ()


def _fitted_to(statements: list[Statement]) -> Iterator[str]:
    for statement in statements:
        for node in ast.walk(statement.node) if isinstance(statement.node, ast.stmt) else ():
            match node:
                case ast.Call(ast.Attribute(attr="fit" | "fit_transform"), args, keywords):
                    given = [*args[:1], *(k.value for k in keywords if k.arg == "X")]
                    yield from map(ast.unparse, given)


def _packed(value: Any, namespace: Namespace) -> Any:
    """Describe an argument. What is not data goes by its name, so that no code is sent."""
    if value is None or isinstance(value, int | float | str | np.ndarray) or is_pandas(value):
        return ["data", value]
    if isinstance(value, np.generic):
        return ["data", value.item()]
    if isinstance(value, range):
        return ["range", value.start, value.stop, value.step]
    if type(value).__name__ in COLLECTIONS:
        return [type(value).__name__, *(_packed(item, namespace) for item in value)]
    if isinstance(value, dict):
        return ["dict", *(_packed(pair, namespace) for pair in value.items())]
    if isinstance(value, np.random.Generator):
        return ["generator"]
    if getattr(np, own_name := getattr(value, "__name__", ""), None) is value:
        return ["numpy", own_name]
    for name, known in namespace.items():
        if known is value and not name.startswith("_"):
            return ["name", name]
    raise TypeError("it is neither data nor a variable")


def _unpacked(described: list[Any], namespace: Namespace) -> Any:
    match described:
        case ["data", value]:
            return value
        case ["range", *bounds]:
            return range(*bounds)
        case ["generator"]:
            return np.random.default_rng(0)
        case ["numpy", name]:
            return getattr(np, name)
        case ["name", name]:
            return eval(name, namespace)
    items = (_unpacked(item, namespace) for item in described[1:])
    return (COLLECTIONS | {"dict": dict})[described[0]](items)


def _with_models(result: Any) -> Any:
    if isinstance(result, tuple) and any(map(models.is_model, result)):
        return list(map(_with_models, result))
    return models.read(result, ANY_TYPE)


def _snapshot(args: Any) -> bytes:
    try:
        return wire.encode(args[:1], arguments=True)
    except Exception:
        return b""


def _shown(value: Any) -> str:
    shape = getattr(value, "shape", ())
    if np.prod(shape) > 6 or is_pandas(value):
        return f"<{type(value).__name__} {'×'.join(map(str, shape))}>"
    return getattr(value, "__name__", None) or reprlib.repr(value.tolist() if shape else value)
