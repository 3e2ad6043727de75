"""Matrices that are defined only up to an order of rows, or a sign and scale of columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.values import Args
from grader.compare.numbers import Numbers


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


@dataclass(frozen=True, kw_only=True)
class Directions(Numbers):
    """Columns up to sign. With `any_length`, they are read as unit vectors."""

    floor: float = 1
    any_length: bool = False

    def read(self, value: Any, expected: Any) -> Array:
        columns = super().read(value, expected)
        if not self.any_length:
            return columns
        lengths = np.linalg.norm(columns, axis=0)
        if not np.all((lengths > 0) & np.isfinite(lengths)):
            raise Mismatch("A direction has no usable length.")
        return columns / lengths

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        signs = np.where(np.sum(got * expected, axis=0) < 0, -1, 1)
        try:
            super().compare(got * signs, expected)
        except Mismatch as mismatch:
            allowed = "sign and length" if self.any_length else "sign"
            raise Mismatch(f"After matching each column's {allowed}: {mismatch}") from None

    @property
    def leeway(self) -> str:
        length = " and any length" if self.any_length else ""
        return f"Each direction may have either sign{length}. {super().leeway}"
