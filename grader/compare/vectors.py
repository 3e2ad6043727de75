"""Matrices that are defined only up to an order of rows, or a sign and scale of columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.values import Args
from grader.compare.numbers import Numbers

LENGTH_ESTIMATES = 10


class Rows(Numbers):
    """Rows in any order, such as cluster centres."""

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        unused = list(got)
        for row, allowance in zip(expected, self.allowance(expected)):
            close = [i for i, mine in enumerate(unused) if np.all(np.abs(mine - row) <= allowance)]
            if not close:
                shown = ", ".join(f"{number:.5g}" for number in np.atleast_1d(row))
                raise Mismatch(f"No row equals the expected ({shown}).")
            del unused[close[0]]

    def before_rounding(self, got: Array, expected: Array, args: Args = ()) -> Array:
        unused, partners = list(np.atleast_1d(expected)), []
        for row in np.atleast_1d(got):
            partners.append(unused.pop(np.argmin([np.sum((row - key) ** 2) for key in unused])))
        return super().before_rounding(got, np.reshape(partners, expected.shape))


@dataclass(frozen=True, kw_only=True)
class Directions(Numbers):
    """Columns up to sign. With `any_length`, they are compared as unit vectors."""

    floor: float = 1
    any_length: bool = False

    def read(self, value: Any, expected: Any) -> Array:
        columns = super().read(value, expected)
        lengths = self._lengths(columns)
        if not np.all((lengths > 0) & np.isfinite(lengths)):
            raise Mismatch("A direction has no usable length.")
        return columns

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        got, expected = got / self._lengths(got), expected / self._lengths(expected)
        try:
            super().compare(got * _signs(got, expected), expected)
        except Mismatch as mismatch:
            allowed = "sign and length" if self.any_length else "sign"
            raise Mismatch(f"After matching each column's {allowed}: {mismatch}") from None

    def before_rounding(self, got: Array, expected: Array, args: Args = ()) -> Array:
        found, key = got, expected * _signs(got, expected) / self._lengths(expected)
        # Rounding changes the lengths too, so those are estimated again from each result.
        for _ in range(LENGTH_ESTIMATES if self.any_length else 1):
            if (found := super().before_rounding(got, key * self._lengths(found))) is got:
                break
        return found

    def _lengths(self, columns: Array) -> Array:
        return np.linalg.norm(columns, axis=0) if self.any_length else np.ones(())

    @property
    def leeway(self) -> str:
        length = " and any length" if self.any_length else ""
        return f"Each direction may have either sign{length}. {super().leeway}"


def _signs(got: Array, expected: Array) -> Array:
    return np.where(np.sum(got * expected, axis=0) < 0, -1, 1)
