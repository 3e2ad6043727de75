"""A Series or DataFrame as JSON, with its labels and types. Only the grader's own are rebuilt."""

import json
from typing import Any

import numpy as np

from grader.authoring.values import Frame


def to_text(table: Frame) -> str:
    described = {"index": _axis(table.index)}
    if table.ndim == 1:
        described |= {"name": table.name, "values": _column(table)}
    else:
        described |= {
            "columns": _axis(table.columns),
            "values": [_column(column) for _, column in table.items()],
        }
    return json.dumps(described, default=_scalar)


def from_text(text: str) -> Frame:
    import pandas as pd

    described = json.loads(text)
    index = _rebuilt_axis(described["index"])
    if "columns" not in described:
        name = tuple(name) if isinstance(name := described["name"], list) else name
        return _rebuilt_column(described["values"]).set_axis(index).rename(name)
    columns = dict(enumerate(map(_rebuilt_column, described["values"])))
    table = pd.DataFrame(columns, index=range(len(index)))
    return table.set_axis(index).set_axis(_rebuilt_axis(described["columns"]), axis=1)


def _scalar(value: Any) -> Any:
    """Dates and periods are written as text, which their column's type reads back."""
    return value.item() if isinstance(value, np.number | np.bool_) else str(value)


def _axis(index: Any) -> list[Any]:
    if type(index).__name__ == "RangeIndex":
        return ["range", index.name, index.start, index.stop, index.step]
    levels = [_column(index.get_level_values(level)) for level in range(index.nlevels)]
    return ["levels", list(index.names), levels, getattr(index, "freqstr", None)]


def _rebuilt_axis(described: list[Any]) -> Any:
    import pandas as pd

    match described:
        case ["range", name, start, stop, step]:
            return pd.RangeIndex(start, stop, step, name=name)
        case ["levels", [name], [level], frequency]:
            column = _rebuilt_column(level)
            index = pd.Index(column, dtype=column.dtype, name=name)
            return type(index)(index, freq=frequency) if frequency else index
        case ["levels", names, levels, _]:
            return pd.MultiIndex.from_arrays(list(map(_rebuilt_column, levels)), names=names)
    raise ValueError("unknown axis")


def _column(column: Any) -> list[Any]:
    array, dtype = column.array, column.dtype
    if dtype.name == "category":
        return ["category", _column(dtype.categories), array.codes.tolist(), dtype.ordered]
    if dtype.name == "interval":
        return ["interval", _column(array.left), _column(array.right), array.closed]
    values = zip(column.tolist(), array.isna())
    return [str(dtype), [None if is_missing else value for value, is_missing in values]]


def _rebuilt_column(described: list[Any]) -> Any:
    import pandas as pd

    match described:
        case ["category", categories, codes, ordered]:
            return pd.Series(pd.Categorical.from_codes(codes, _rebuilt_column(categories), ordered))
        case ["interval", left, right, closed]:
            ends = map(_rebuilt_column, (left, right))
            return pd.Series(pd.arrays.IntervalArray.from_arrays(*ends, closed=closed))
        case [dtype, values]:
            return pd.Series(values, dtype=dtype)
    raise ValueError("unknown column")
