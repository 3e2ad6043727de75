"""Answers of a lab, each of which may be a plain value, a pandas object or a fitted model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from grader.authoring import Array, Comparison, Mismatch
from grader.authoring.values import Args, Labelled, labelled
from grader.compare.forms import as_array, as_numbers, by_name, describe
from grader.compare.grids import ESTIMATES
from grader.compare.labels import Labels, Partition
from grader.compare.numbers import Numbers, distinguishable
from grader.compare.rounding import before_rounding
from grader.compare.terms import in_wanted_order, label

LOSSES: dict[str, tuple[str, Callable[[Array, Array], Any]]] = {
    "mse": ("mean squared error", lambda got, truth: np.mean((got - truth) ** 2)),
    "error": ("error rate", lambda got, truth: np.mean(got.astype(object) != truth.astype(object))),
}


@dataclass(frozen=True, kw_only=True)
class Named(Numbers):
    """Numbers matched by label, or else by position. The key is a dict from label to number."""

    def read(self, value: Any, expected: Any) -> Any:
        value = self._values(value)
        wanted, named = [str(name) for name in by_name(expected)], _by_name(value)
        if not named:
            return dict(zip(wanted, as_numbers(value, (len(wanted),)).tolist()))
        if len(named) != len(wanted):
            labels = ", ".join(named)[:200]
            raise Mismatch(f"Got values for {labels}, expected {', '.join(wanted)}.", "shape")
        values, order = list(named.values()), in_wanted_order(wanted, list(named))
        return {name: float(as_numbers(values[place], ())) for name, place in zip(wanted, order)}

    def compare(self, got: Any, expected: Any, args: Args = ()) -> None:
        allowances = self.allowance(np.array(list(expected.values())))
        wrong = [n for n, most in zip(expected, allowances) if abs(got[n] - expected[n]) > most]
        if wrong:
            mine, key = distinguishable(got[wrong[0]], expected[wrong[0]])
            count = f"{len(wrong)} of the {len(expected)} values differ"
            raise Mismatch(f"That of {wrong[0]} is {mine}, expected {key}. {count}.")

    def before_rounding(self, got: Any, expected: Any, args: Args = ()) -> Any:
        mine, key = (np.array([side[name] for name in expected]) for side in (got, expected))
        found = before_rounding(mine, key)
        return got if found is mine else dict(zip(expected, found.tolist()))

    def _values(self, value: Any) -> Any:
        """Return a table's column of values, under the labels in its column of text, if any."""
        table = labelled(value)
        if not isinstance(table, Labelled) or len(table.axes) != 2:
            return value
        columns = {name: np.ravel(as_array(column)) for name, column in table.by_name.items()}
        texts = [name for name, column in columns.items() if column.dtype.kind == "U"]
        numbers = [name for name in columns if name not in texts]
        if len(table.by_position) == 1 and not texts and len(numbers) > 1:
            return value  # one row, with a column for each label
        chosen = numbers if len(numbers) == 1 else list(filter(self._holds_values, numbers))
        if len(chosen) != 1:
            got = f"a table with the columns {', '.join(map(str, columns))[:200]}"
            raise Mismatch(f"Got {got}. Give only the column that is asked for.", "shape")
        if texts and not _by_name(table.by_name[chosen[0]]):
            return dict(zip(columns[texts[0]].tolist(), columns[chosen[0]]))
        return table.by_name[chosen[0]]

    def _holds_values(self, column: object) -> bool:
        """Tell whether this is the column to read, in a table with several of numbers."""
        return False


@dataclass(frozen=True, kw_only=True)
class Coefficients(Named):
    """Or a fitted linear model, or its summary table. The first label is usually "intercept"."""

    rtol: float = 1e-4
    facet = "coefficients"

    def _holds_values(self, column: object) -> bool:
        return bool(ESTIMATES.fullmatch(label(column)))

    @property
    def leeway(self) -> str:
        return f"A fitted model, a Series or a list in that order will do. {super().leeway}"


@dataclass(frozen=True, kw_only=True)
class CvErrors(Numbers):
    """An error for each setting, or a fitted `GridSearchCV`, whose negated scores are read."""

    rtol: float = 1e-4
    facet = "cv_errors"


class Choice(Labels):
    """A chosen setting, or a fitted search over one parameter."""

    facet = "choice"

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        is_numeric = got.dtype.kind == expected.dtype.kind == "f"
        if not (is_numeric and np.allclose(got, expected, rtol=1e-6, atol=0)):
            super().compare(got, expected, args)


class Clusters(Partition):
    """Cluster labels under any renaming, or a fitted clustering."""

    facet = "labels"


class Names(Comparison):
    """A set of column names, in any order."""

    def read(self, value: Any, expected: Any) -> list[str]:
        names = np.ravel(as_array(value))
        if names.size and names.dtype.kind != "U":
            raise Mismatch(f"Got {describe(value)}, expected the names of columns.", "form")
        spelling = {label(name): str(name) for name in expected}
        return sorted({spelling.get(label(name), str(name)) for name in names})

    def compare(self, got: list[str], expected: list[str], args: Args = ()) -> None:
        if got != expected:
            raise Mismatch(f"Got {', '.join(got)[:200]}, expected {', '.join(expected)}.")


@dataclass(frozen=True, kw_only=True)
class Predictions(Comparison):
    """Good enough on rows whose truth is withheld. The key is `{"truth": ..., "limit": ...}`."""

    loss: Literal["mse", "error"] = "mse"

    def read(self, value: Any, expected: Any) -> Any:
        if value is expected and _is_target(expected):
            return expected
        truth = expected["truth"] if _is_target(expected) else expected
        value = value["truth"] if _is_target(value) else value
        return (Numbers if self.loss == "mse" else Labels)().read(value, truth)

    def compare(self, got: Any, expected: Any, args: Args = ()) -> None:
        if not _is_target(expected):  # a known mistake's predictions
            return (Numbers if self.loss == "mse" else Labels)().compare(got, expected)
        name, loss = LOSSES[self.loss]
        truth = self.read(expected["truth"], expected)
        if not (found := loss(truth if _is_target(got) else got, truth)) <= expected["limit"]:
            mine, limit = distinguishable(found, expected["limit"])
            raise Mismatch(f"Your {name} on the withheld rows is {mine}; up to {limit} passes.")
        return None


def _is_target(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() >= {"truth", "limit"}


def _by_name(value: Any) -> dict[Any, Any]:
    """Text labels only: a Series' default index says nothing."""
    named = by_name(value)
    if not isinstance(named, dict):
        return {}
    return named if all(isinstance(name, str) for name in named) else {}
