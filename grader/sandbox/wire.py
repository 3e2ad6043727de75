"""Values as JSON plus raw numeric buffers. Decoding builds plain data, and never runs code."""

import dataclasses
import itertools
import json
import math
import numbers
import struct
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from grader.authoring.values import (
    Labelled,
    Opaque,
    Seed,
    Source,
    Table,
    is_pandas,
    labelled,
    plain_label,
)
from grader.sandbox import pandas_text
from grader.sandbox.protocol import MAX_VALUE_BYTES

MAX_ITEMS = 200_000
MAX_DEPTH = 100
MAX_AXES = 8
LENGTH = struct.Struct("!I")
DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}
MALFORMED = (ValueError, TypeError, KeyError, OverflowError, RecursionError, struct.error)


class WireError(ValueError):
    """A value is over a limit, or its bytes are malformed."""


def encode(value: Any, *, arguments: bool = False) -> bytes:
    """`arguments` are the grader's own, and may hold a table of any size."""
    encoder = _Encoder(arguments)
    text = json.dumps(encoder.encode(value, 0), separators=(",", ":")).encode()
    data = b"".join([LENGTH.pack(len(text)), text, *encoder.buffers])
    if len(data) > MAX_VALUE_BYTES and not arguments:
        raise WireError(f"the value is over the limit of {MAX_VALUE_BYTES // 2**20} MB")
    return data


def decode(data: bytes, *, arguments: bool = False) -> Any:
    """`arguments` admits what only the grader may send: seeds, source, pandas, arrays of text."""
    try:
        if len(data) > MAX_VALUE_BYTES and not arguments:
            raise ValueError("too large")
        end = LENGTH.size + LENGTH.unpack_from(data)[0]
        tree = json.loads(data[LENGTH.size : end].decode())
        return _Decoder(memoryview(data)[end:], arguments).decode(tree, 0)
    except MALFORMED as error:
        raise WireError(f"malformed value: {error}") from None


class _Counter:
    items = 0

    def count(self, depth: int) -> None:
        self.items += 1
        if self.items > MAX_ITEMS:
            raise WireError(f"the value is over the limit of {MAX_ITEMS:,} items")
        if depth > MAX_DEPTH:
            raise WireError(f"the value is nested more than {MAX_DEPTH} deep")


class _Encoder(_Counter):
    """Scalars stand for themselves. Anything else is a list that starts with its tag."""

    def __init__(self, arguments: bool) -> None:
        self.arguments = arguments
        self.buffers: list[bytes] = []

    def encode(self, value: Any, depth: int) -> Any:
        self.count(depth)
        if isinstance(value, np.generic):
            value = float(value) if isinstance(value, np.floating) else value.item()
        if value is None or isinstance(value, bool | float | str):
            return value
        if isinstance(value, numbers.Integral):
            return int(value) if abs(int(value)) < 2**63 else math.inf
        if isinstance(value, numbers.Number):
            return _real(np.array(complex(value))).item()  # type: ignore[call-overload]
        if isinstance(value, np.ndarray):
            return self._array(value, depth)
        if isinstance(value, Seed | Source | Table):
            return [type(value).__name__.lower(), *dataclasses.astuple(value)]
        if self.arguments and is_pandas(value):
            return ["pandas", pandas_text.to_text(value)]
        if isinstance(value := labelled(value), Labelled):
            return self._tagged("labelled", [value.by_name, value.by_position, *value.axes], depth)
        if isinstance(value, Opaque):
            return ["opaque", value.type_name]
        if isinstance(value, Mapping):
            pairs = itertools.chain.from_iterable((plain_label(k), v) for k, v in value.items())
            return self._tagged("dict", pairs, depth)
        return self._object(value, depth)

    def _object(self, value: Any, depth: int) -> Any:
        if hasattr(value, "toarray"):  # a sparse matrix
            return self.encode(value.toarray(), depth + 1)
        if hasattr(value, "__array__") and not isinstance(value, type):
            return self.encode(np.asarray(value), depth + 1)
        if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
            items = sorted(value, key=repr) if isinstance(value, Set) else value
            return self._tagged("list", items, depth)
        # Dataclasses and hand-made node classes are read by their fields.
        names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
        if callable(value) or not names or type(value).__name__ == "module":
            return ["opaque", type(value).__name__]
        named = {n: getattr(value, n, None) for n in names if n[0] != "_" and n != "parent"}
        return self.encode(named, depth)

    def _array(self, array: np.ndarray[Any, Any], depth: int) -> Any:
        if array.size * 8 > MAX_VALUE_BYTES:
            raise WireError(f"the value is over the limit of {MAX_VALUE_BYTES // 2**20} MB")
        if np.ma.is_masked(array):
            array = np.ma.filled(array.astype(float), np.nan)
        if array.dtype.kind == "c":
            array = _real(array)
        if array.dtype.kind not in DTYPES or array.ndim > MAX_AXES:
            return self._tagged(
                "texts" if array.dtype.kind == "U" else "objects", [array.tolist()], depth
            )
        dtype = DTYPES[array.dtype.kind]
        self.buffers.append(np.asarray(array, dtype=dtype).tobytes())
        return ["array", dtype, *array.shape]

    def _tagged(self, tag: str, items: Iterable[Any], depth: int) -> list[Any]:
        return [tag, *(self.encode(item, depth + 1) for item in items)]


class _Decoder(_Counter):
    def __init__(self, buffers: memoryview, arguments: bool) -> None:
        self.buffers = buffers
        self.arguments = arguments

    def decode(self, tree: Any, depth: int) -> Any:
        self.count(depth)
        match tree:
            case None | bool() | float():
                return tree
            case int() if abs(tree) < 2**63:
                return tree
            case str():
                # numpy pads every string of an array to the longest, so one long one is a bomb.
                return tree if self.arguments else tree[:100].encode(errors="replace").decode()
            case ["array", dtype, *shape] if dtype in DTYPES.values() and len(shape) <= MAX_AXES:
                return self._array(np.dtype(dtype), shape)
            case ["list", *items]:
                return [self.decode(item, depth + 1) for item in items]
            case ["dict", *items]:
                flat = [self.decode(item, depth + 1) for item in items]
                return dict(zip(flat[::2], flat[1::2], strict=True))
            case ["labelled", ["dict", *_] as by_name, by_position, *axes] if len(axes) <= 2:
                return Labelled(
                    self.decode(by_name, depth + 1),
                    self.decode(by_position, depth + 1),
                    [self._axis(axis, depth + 1) for axis in axes],
                )
            case ["texts" | "objects" as tag, nested]:
                items = self.decode(nested, depth + 1)
                return (
                    np.array(items, str if tag == "texts" else object) if self.arguments else items
                )
            case ["opaque", str() as name]:
                return Opaque(self.decode(name, depth))
            case ["seed", int(value)] if self.arguments:
                return Seed(value)
            case ["source", str(name), str(text)] if self.arguments:
                return Source(name, text)
            case ["table", str(text)] if self.arguments:
                return Table(text)
            case ["pandas", str(text)] if self.arguments:
                return pandas_text.from_text(text)
        raise ValueError("unknown tag")

    def _axis(self, tree: Any, depth: int) -> list[Any] | None:
        labels = self.decode(tree, depth)
        is_plain = isinstance(labels, list) and all(
            isinstance(label, str | int | float) for label in labels
        )
        if labels is not None and not is_plain:
            raise ValueError("bad labels")
        return labels

    def _array(self, dtype: np.dtype[Any], shape: list[Any]) -> Any:
        if not all(type(length) is int and 0 <= length <= MAX_VALUE_BYTES for length in shape):
            raise ValueError("bad shape")
        if math.prod(length or 1 for length in shape) > MAX_VALUE_BYTES:
            raise ValueError("bad shape")
        size = math.prod(shape) * dtype.itemsize
        raw, self.buffers = self.buffers[:size], self.buffers[size:]
        if dtype.kind == "b":
            return (np.frombuffer(raw, np.uint8) != 0).reshape(shape)
        return np.frombuffer(raw, dtype).reshape(shape).copy()


def _real(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """General eigenvalue solvers return complex numbers whose imaginary part is rounding error."""
    negligible = np.abs(array.imag) <= 1e-9 * np.max(np.abs(array), initial=0)
    return np.where(negligible, array.real, np.nan)
