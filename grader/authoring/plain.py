"""Turning an answer of any type into plain data that still says what type it had.

A table, a set, a model and a function's results become dicts with a `TAG`. Lists of numbers become
arrays. Everything else is as it would be in JSON.
"""

import contextlib
import datetime
import hashlib
import numbers
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from grader.authoring.values import Labelled, Opaque, is_pandas, plain_label

TAG = "@"
ANY_TYPE = "any"  # the facet of a variable that is read in this way
# A model is compared by the first of these that it has, or else by what it predicts.
COMPARED_PARTS = ("search", "labels", "heights", "components", "coefficients", "settings")
MAX_TEXT = 100  # the wire cuts longer text, so that is known by its start and its hash


def tag_of(value: Any) -> str:
    """Return "table", "set", "model", "calls", "object" or "form"; or "" for untagged data."""
    tag = value.get(TAG) if isinstance(value, dict) else None
    return tag if isinstance(tag, str) else ""


def plain(value: Any) -> Any:
    """Return a value as plain data. Plain data stays as it is."""
    if isinstance(value, str):
        return _text(value)
    if value is None or isinstance(value, bool | np.bool_):
        return value if value is None else bool(value)
    if isinstance(value, datetime.date | datetime.timedelta | np.datetime64 | np.timedelta64):
        return None if value != value else _time(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Number):
        return value if isinstance(value, complex) else float(value)  # type: ignore[arg-type]
    if tag_of(value):
        return value
    if isinstance(value, tuple) and type(value).__module__.startswith("ISLP."):
        return str(getattr(value, "name", value))  # a term of a model, as stepwise selection gives
    if isinstance(value, Labelled):
        return plain(value.by_position)
    if is_pandas(value) or hasattr(type(value), "get_columns"):
        return _table(value)
    if isinstance(value, Mapping):
        return {plain_label(key): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return {TAG: "set", "items": sorted(map(plain, value), key=repr)}
    return _object(value)


def form_of(key: Any) -> dict[str, str]:
    """Return what stands in for a key that students are not given: only its kind."""
    return {TAG: "form", "is": kind_of(plain(key))}


def kind_of(value: Any) -> str:
    """Say what kind of thing some plain data is, in words that follow "expected"."""
    if tag := tag_of(value):
        kinds = {"model": "a fitted model", "calls": "a function", "table": "a table"}
        return f"an object of type {value.get('type')}" if tag == "object" else kinds.get(tag, LIST)
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, numbers.Number):
        return "a number"
    return {type(None): "None", str: "text", dict: "a dict"}.get(type(value), LIST)


LIST = "a collection of values"


def readable(value: Any) -> Any:
    """Return tagged data as the lists, dicts and words in which a report shows it."""
    match tag_of(value), value:
        case "table", {"index": index, "columns": labels, "data": columns}:
            with contextlib.suppress(TypeError, IndexError):  # a student can send any dict
                rows = index[0] if len(index) == 1 else list(map(str, zip(*index)))
                listed = [dict(zip(rows, column)) if index else column for column in columns]
                return listed[0] if labels is None else dict(zip(labels, listed))
        case ("set", {"items": items}) | ("calls", {"results": items}):
            return items
        case "model", _:
            for part in (part for part in COMPARED_PARTS if part in value):
                return value[part]
    return Opaque(str(value.get("is") or value.get("type")))


def _text(text: str) -> str:
    if len(text) <= MAX_TEXT:
        return str(text)
    text = text.strip()
    digest = hashlib.sha256(text.casefold().encode(errors="replace")).hexdigest()
    return text if len(text) <= MAX_TEXT else f"{text[:80]}… {digest[:16]}"


def _time(value: Any) -> str:
    """Write a date alike whichever library it comes from."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        value = value.astype(f"{value.dtype.char}8[us]").item()
    return str(value).removesuffix(" 00:00:00")


def _table(table: Any) -> dict[str, Any]:
    """Describe a Series or a DataFrame. Rows that are only numbered have no `index`."""
    if not is_pandas(table):  # polars
        named = {column.name: _column(column.to_numpy()) for column in table.get_columns()}
        return {TAG: "table", "index": [], "columns": list(named), "data": list(named.values())}
    rows = table.index
    is_numbered = type(rows).__name__ == "RangeIndex" and rows.step == 1 and rows.name is None
    levels = [] if is_numbered else [rows.get_level_values(n) for n in range(rows.nlevels)]
    columns = [table] if table.ndim == 1 else [column for _, column in table.items()]
    return {
        TAG: "table",
        "index": [_column(level.to_numpy()) for level in levels],
        "columns": None if table.ndim == 1 else list(map(plain_label, table.columns)),
        "data": [_column(column.to_numpy()) for column in columns],
    }


def _column(values: Any) -> Any:
    """Return an array of numbers, or else a list of text with None for what is missing."""
    if values.dtype.kind in "biuf":
        return values
    items = [None if type(v).__name__ == "NAType" or v != v else v for v in map(_cell, values)]
    if all(item is None or isinstance(item, int | float) for item in items):
        return np.array(items, float if None in items else None)
    return [item if item is None else str(item) for item in items]


def _cell(value: Any) -> Any:
    is_scalar = isinstance(value, str | numbers.Number | np.generic | datetime.date | type(None))
    return plain(value) if is_scalar else None if str(value) == "<NA>" else _text(str(value))


def _object(value: Any) -> Any:
    if hasattr(value, "toarray"):  # a sparse matrix
        return value.toarray()
    if hasattr(value, "__array__") and not isinstance(value, type):
        array = np.asarray(value)
        if array.dtype.kind in "biufc" and array.ndim:
            return array
        return plain(list(array) if array.ndim else array[()])
    if isinstance(value, Iterable) and not isinstance(value, bytes | type):
        items = [plain(item) for item in value]
        shapes = {np.shape(i) if isinstance(i, int | float | np.ndarray) else None for i in items}
        return np.array(items) if len(shapes) == 1 and None not in shapes else items
    name = value.type_name if isinstance(value, Opaque) else type(value).__name__
    return {TAG: "object", "type": name}
