"""Reading the many forms of one answer: a list for an array, a column for a vector."""

from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.values import Labelled, Opaque

INTERCEPT_NAMES = {"intercept", "const", "constant", "bias", "b0", "beta0", "beta_0"}


def describe(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name}"
    if isinstance(value, Labelled):
        return describe(value.by_position)
    if isinstance(value, np.ndarray):
        return describe_shape(value.shape)
    if isinstance(value, list | tuple):
        return f"a sequence of {len(value)} items"
    if isinstance(value, dict):
        return "a dict"
    return "text" if isinstance(value, str) else "a single value"


def describe_shape(shape: tuple[int, ...]) -> str:
    if np.prod(shape) == 1:
        return "a single value"
    return f"{shape[0]} values" if len(shape) == 1 else f"an array of shape {shape}"


def as_array(value: Any, shape: tuple[int, ...] | None = None) -> Array:
    """`value` as an array of that shape. Axes of length one are ignored; nothing is broadcast."""
    array = _stack(value)
    if shape is None:
        return array
    if array.squeeze().shape != tuple(length for length in shape if length != 1):
        got, wanted = describe_shape(array.shape), describe_shape(shape)
        raise Mismatch(f"Got {got}, expected {wanted}.", "shape")
    return array.reshape(shape)


def as_numbers(value: Any, shape: tuple[int, ...] | None = None) -> Array:
    array = as_array(value, shape)
    if array.dtype.kind not in "biuf":
        raise Mismatch("Got text, expected numbers.", "form")
    array = array.astype(float)
    if not np.all(np.isfinite(array)):
        raise Mismatch("Got NaN or infinity, expected finite numbers.", "not_finite")
    return array


def fields(value: Any) -> dict[str, Any] | None:
    """The named fields of a dict-like answer, in lower case, or None if it has none."""
    named = by_name(value)
    if not isinstance(named, dict):
        return None
    # An exact spelling wins over one that differs only in case.
    return {str(key).lower(): item for key, item in named.items()} | {
        key: item for key, item in named.items() if isinstance(key, str) and key.islower()
    }


def aligned(value: Any, expected: Any) -> Any:
    """Where the key has labels and the answer has the same ones, the answer in the key's order."""
    named = by_name(value)
    if isinstance(named, dict) and isinstance(expected, dict) and named.keys() == expected.keys():
        return {label: named[label] for label in expected}
    return value


def by_row_number(value: Any) -> Any:
    """A mapping from 0..n−1 in some other order, sorted by key. Otherwise, `value` itself."""
    named = by_name(value)
    if not isinstance(named, dict):
        return value
    rows = list(range(len(named)))
    if named.keys() == set(rows):
        return value if list(named) == rows else [named[row] for row in rows]
    parts = {key: by_row_number(item) for key, item in named.items()}
    return value if all(parts[key] is named[key] for key in named) else parts


def position(index: tuple[int, ...]) -> str:
    if len(index) == 2:
        return f"Row {index[0]}, column {index[1]}"
    return f"Entry {', '.join(map(str, index))}" if index else "The value"


def _stack(value: Any) -> Array:
    if isinstance(value, Labelled):
        return _stack(value.by_position)
    if isinstance(value, dict) and value:
        in_order = sorted(value, key=lambda key: str(key).lower() not in INTERCEPT_NAMES)
        return _stack([value[key] for key in in_order])
    if isinstance(value, list | tuple):
        pieces = [_stack(item) for item in value]
        if len({piece.shape for piece in pieces}) <= 1:
            return np.array(pieces)
        if all(piece.squeeze().ndim <= 1 for piece in pieces):
            # Such as (intercept, slopes).
            return np.concatenate([piece.ravel() for piece in pieces])
        raise Mismatch("Got arrays of different shapes, expected one array.", "shape")
    array = np.asarray(value)
    if array.dtype.kind not in "biufU":
        raise Mismatch(f"Got {describe(value)} where a value belongs.", "form")
    return array


def by_name(value: Any) -> Any:
    return value.by_name if isinstance(value, Labelled) else value
