"""Arrays, Series and DataFrames as one kind of thing, and the ways to line one up with a key."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.plain import kind_of, tag_of
from grader.compare.terms import in_wanted_order, label, matched

MAX_NAMED = 6
ESTIMATES = re.compile(r"coef(f|ficient)?s?|estimates?|betas?(hat)?|params?")


@dataclass(frozen=True)
class Grid:
    """Columns of equal length. `index` has the levels of the rows' labels, if they have any."""

    columns: list[Array]
    labels: list[Any] | None = None
    index: tuple[Array, ...] = ()

    @classmethod
    def of(cls, value: Any) -> "Grid":
        """Read plain data as a grid. Raises Mismatch if it is not rectangular."""
        if tag_of(value) == "table":
            columns, index = map(_column, value["data"]), map(_column, value["index"])
            grid = cls(list(columns), value["columns"], tuple(index))
        elif isinstance(value, dict) and not tag_of(value):
            if all(map(_is_scalar, value.values())):
                return cls([_column(list(value.values()))], None, (_column(list(value)),))
            parts = [cls.of(part) for part in value.values()]
            grid = cls([part.columns[0] for part in parts], list(value), parts[0].index)
        elif isinstance(value, np.ndarray):
            array = np.atleast_1d(value.squeeze())
            grid = cls(list(array.reshape(len(array), array[:1].size or 1).T))
        elif isinstance(value, list) and not all(map(_is_scalar, value)):
            grid = cls([_column(list(cells)) for cells in zip(*map(_row, value), strict=True)])
        else:
            grid = cls([_column(value if isinstance(value, list) else [value])])
        if len({len(column) for column in [*grid.columns, *grid.index]}) > 1:
            raise Mismatch("Got columns of different lengths.", "shape")
        return grid

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0]) if self.columns else 0, len(self.columns)

    @property
    def row_labels(self) -> list[Any] | None:
        levels = [level.tolist() for level in self.index]
        return levels[0] if len(levels) == 1 else list(map(str, zip(*levels))) if levels else None

    @property
    def has_named_rows(self) -> bool:
        """Tell whether the rows are labelled with text, which says which row is which."""
        return bool(self.index) and all(level.dtype == object for level in self.index)

    def describe(self) -> str:
        rows, columns = self.shape
        values = "1 value" if rows == 1 else f"{rows} values"
        return values if columns == 1 else f"{rows} rows and {columns} columns"

    def lacks(self, key: "Grid") -> str:
        """Return a sentence that names the key's rows or columns which are not here, or ""."""
        for wanted, given in ((key.labels, self.labels), (key.row_labels, self.row_labels)):
            if wanted and given and all(isinstance(name, str) for name in [*wanted, *given]):
                found = matched(wanted, given)
                lacking = [name for place, name in enumerate(wanted) if place not in found]
                if found and 0 < len(lacking) <= MAX_NAMED:
                    return f" It lacks {', '.join(lacking)}."
        return ""

    def place(self, row: int, column: int) -> str:
        """Name a cell as a message begins."""
        own = self.row_labels[row] if self.row_labels else row
        if len(self.columns) > 1:
            return f"Row {own}, column {self.labels[column] if self.labels else column}"
        return "The value" if self.shape[0] == 1 and not self.index else f"Entry {own}"

    def transposed(self) -> "Grid":
        rows = [_column(list(cells)) for cells in zip(*(c.tolist() for c in self.columns))]
        return Grid(rows, self.row_labels, (_column(self.labels),) if self.labels else ())

    def without_empty_classes(self) -> "Grid":
        """Drop rows and columns of zeros, which `crosstab` leaves out of a table of counts."""
        if not self.columns or any(column.dtype.kind not in "iu" for column in self.columns):
            return self
        kept = [place for place, column in enumerate(self.columns) if column.any()]
        labels = self.labels and [self.labels[place] for place in kept]
        narrower = Grid([self.columns[place] for place in kept], labels, self.index)
        return narrower.taking(np.any(self.columns, axis=0))

    def without_numbering(self, *, of_columns: bool) -> "Grid":
        """Sort the rows by their values, and the columns too if those are clusters as well."""
        if not self.columns or any(column.dtype == object for column in self.columns):
            return self
        cells = np.array(self.columns)
        rows = np.lexsort(np.sort(cells, axis=0))
        if not of_columns:
            return Grid(list(cells[:, rows]), self.labels)
        # Rows that hold the same counts cannot be put in order, so each side is sorted by itself.
        columns = np.sort(cells, axis=1)
        both = [np.sort(cells, axis=0)[:, rows].ravel(), columns[np.lexsort(columns.T)].ravel()]
        return Grid([np.concatenate([cells.shape, *both])])

    def taking(self, rows: Any) -> "Grid":
        columns, index = ([each[rows] for each in part] for part in (self.columns, self.index))
        return Grid(columns, self.labels, tuple(index))


def alignments(got: Grid, key: Grid, *, is_ordered: bool) -> Iterator[tuple[Grid, Grid]]:
    """Yield each fair way to lay an answer over the key, with the most natural first."""
    for layout in _layouts(got, key):
        if layout.shape != key.shape:
            continue
        order = _order(key.labels, layout.labels) or range(len(key.columns))
        layout = replace(layout, columns=[layout.columns[place] for place in order])
        rows = None if is_ordered else _order(key.row_labels, layout.row_labels)
        yield layout.taking(rows) if rows else layout, key
        if not is_ordered and not (key.index and layout.index):
            # Rows that are only numbered may have been numbered before or after a sort.
            numbers = list(range(key.shape[0]))
            if rows := _order(key.row_labels or numbers, layout.row_labels or numbers):
                yield layout.taking(rows), key
            if key.labels and len(key.columns) > 1:
                yield _sorted(layout), _sorted(key)


def _layouts(got: Grid, key: Grid) -> Iterator[Grid]:
    """Yield the answer as it is, and with its labels moved between its index and its columns."""
    is_turned = got.labels and key.index and _are_same(key.row_labels, got.labels)
    is_turned = is_turned or (got.index and _are_same(key.labels, got.row_labels))
    if is_turned and not _are_same(key.labels, got.labels):
        yield got.transposed()
    yield got
    if got.shape == key.shape[::-1] and 1 in got.shape and got.shape[1] < 1000:
        yield got.transposed()
    if (extra := len(got.columns) - len(key.columns)) > 0 and extra == len(key.index):
        yield Grid(got.columns[extra:], got.labels and got.labels[extra:], (*got.columns[:extra],))
    if got.index and extra == -len(got.index):
        yield Grid([*got.index, *got.columns], got.labels and [*[""] * -extra, *got.labels])
    if len(key.columns) == 1 and got.labels and extra > 0:  # such as a model's summary
        for name, column in zip(got.labels, got.columns):
            if ESTIMATES.fullmatch(label(name)):
                yield Grid([column], None, got.index)


def _are_same(wanted: list[Any] | None, given: list[Any] | None) -> bool:
    if not wanted or not given or len(wanted) != len(given):
        return False
    is_text = all(isinstance(name, str) for name in [*wanted, *given])
    return len(matched(wanted, given)) == len(wanted) if is_text else set(wanted) == set(given)


def _order(wanted: list[Any] | None, given: list[Any] | None) -> list[int] | None:
    """Return where each wanted label is among those given, or None to go by position."""
    if not wanted or not given or wanted == given:
        return None
    places = {name: place for place, name in enumerate(given)}
    if len(places) == len(given) and places.keys() == set(wanted):
        return [places[name] for name in wanted]
    if all(isinstance(name, str) for name in [*wanted, *given]):
        return in_wanted_order(wanted, given)
    return None


def _sorted(grid: Grid) -> Grid:
    """Sort the rows by their text first, since rounding may change the order of numbers."""
    texts = [np.char.lower(c.astype(str)) for c in grid.columns if c.dtype == object]
    numbers = [column for column in grid.columns if column.dtype != object]
    return grid.taking(np.lexsort([*texts, *numbers][::-1]))


def _is_scalar(value: Any) -> bool:
    return value is None or isinstance(value, str | int | float)


def _row(value: Any) -> list[Any]:
    return [cell for column in Grid.of(value).columns for cell in column.tolist()]


def _column(values: Any) -> Array:
    """Return an array of numbers, or else one of objects that are text or None."""
    if isinstance(values, np.ndarray) and values.ndim == 1:
        return values
    for value in (value for value in values if not _is_scalar(value)):
        raise Mismatch(f"Got {kind_of(value)} where a value belongs.", "form")
    if not any(isinstance(value, str) for value in values):
        with contextlib.suppress(OverflowError):
            return np.array(values, float if None in values else None)
    return np.array(values, object)
