"""Reading the many forms of one answer: a list for an array, a column for a vector."""

from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.values import Labelled, Opaque, is_pandas, labelled, plain_label

INTERCEPT_NAMES = {"intercept", "const", "constant", "bias", "b0", "beta0", "beta_0"}

Axis = list[Any] | None  # its labels, if it has any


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
    try:
        array = np.vectorize(from_text, [float])(array) if array.dtype.kind == "U" else array
        array = array.astype(float)
    except (TypeError, ValueError):
        raise Mismatch("Got text, expected numbers.", "form") from None
    if not np.all(np.isfinite(array)):
        raise Mismatch("Got NaN or infinity, expected finite numbers.", "not_finite")
    return array


def from_text(text: str) -> float:
    """Read a number that was formatted, such as "0.925" or "92.5%"."""
    return float(text.strip()[:-1]) / 100 if text.strip().endswith("%") else float(text)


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
    """Return the answer in the key's order, along each axis on which both have the same labels.

    Any other axis goes by position: it has no labels, or the student's own.
    """
    named = by_name(value)
    if isinstance(named, dict) and isinstance(expected, dict) and named.keys() == expected.keys():
        return {label: aligned(named[label], expected[label]) for label in expected}
    if not isinstance(named, dict) or not any(wanted := _axes(expected)):
        return value
    array, shape = _stack(value), _stack(expected).shape
    given, wanted = _long_axes(_axes(value), array.shape), _long_axes(wanted, shape)
    if len(given) != len(wanted):
        return value
    array = array.squeeze()
    orders, turned = (list(map(_order, axes, wanted)) for axes in (given, given[::-1]))
    if any(turned) and not any(orders):  # such as a dict of columns, for a DataFrame
        array, orders = array.T, turned
    for axis, order in enumerate(orders):
        array = array.take(order, axis) if order else array
    return array if any(orders) else value


def _axes(value: Any) -> list[Axis]:
    """Return the labels of the first axes of `value` as an array."""
    if isinstance(value := labelled(value), Labelled):
        return value.axes or [list(value.by_name)]
    if not isinstance(value, dict) or not value:
        return []
    first, *others = map(_axes, value.values())
    inner = first if all(axes == first for axes in others) else []
    return [list(map(plain_label, _intercept_first(value))), *inner]


def _long_axes(axes: list[Axis], shape: tuple[int, ...]) -> list[Axis]:
    """Return the labels of each axis that is longer than one, where each place has a label."""
    padded = zip([*axes, *[None] * len(shape)], shape)
    return [axis if axis and len(axis) == n else None for axis, n in padded if n != 1]


def _order(given: Axis, wanted: Axis) -> list[int] | None:
    """Return where each wanted label is among those given, if they pair off one to one."""
    if not given or not wanted or len(given) != len(wanted):
        return None
    for spelling in (plain_label, _loosely):
        places = {spelling(label): place for place, label in enumerate(given)}
        if len(places) == len(given) and places.keys() == set(map(spelling, wanted)):
            return [places[spelling(label)] for label in wanted]
    return None


def _loosely(label: Any) -> str:
    return "intercept" if (text := str(label).lower()) in INTERCEPT_NAMES else text


def _intercept_first(named: dict[Any, Any]) -> list[Any]:
    return sorted(named, key=lambda key: str(key).lower() not in INTERCEPT_NAMES)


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
    if type(value) is np.ndarray and value.dtype.kind in "biufU":
        return value
    if isinstance(value, np.ndarray) and value.dtype.kind == "O" and value.ndim:
        return _stack(value.tolist())
    if isinstance(value, Labelled):
        return _stack(value.by_position)
    if is_pandas(value):
        return _stack(value.to_numpy())
    if isinstance(value, dict) and value:
        return _stack([value[key] for key in _intercept_first(value)])
    if isinstance(value, list | tuple):
        if set(map(type, value)) in ({float}, {str}):  # far quicker than item by item
            return np.array(value)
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
    return value.by_name if isinstance(value := labelled(value), Labelled) else value
