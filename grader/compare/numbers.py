"""Numbers and arrays of numbers, within a relative tolerance."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.authoring import Array, Comparison, Mismatch
from grader.authoring.values import Args
from grader.compare.forms import aligned, as_array, as_numbers, position
from grader.compare.rounding import before_rounding


@dataclass(frozen=True, kw_only=True)
class Numbers(Comparison):
    """Each entry may be off by `atol` plus `rtol` times its size.

    An entry's size is taken as at least `floor` times the largest entry's, so that values near
    zero are not held to a precision that no solver has. Iterative solvers want `floor=1`.
    """

    rtol: float = 1e-5
    floor: float = 0.01
    atol: float = 1e-10

    def read(self, value: Any, expected: Any) -> Array:
        return as_numbers(aligned(value, expected), as_array(expected).shape)

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        wrong = np.argwhere(np.abs(got - expected) > self.allowance(expected))
        if len(wrong):
            index = tuple(wrong[0])
            mine, key = distinguishable(got[index], expected[index])
            count = f" {len(wrong)} of the {got.size} entries differ." if got.size > 1 else ""
            raise Mismatch(f"{position(index)} is {mine}, expected {key}.{count}")

    def before_rounding(self, got: Array, expected: Array, args: Args = ()) -> Array:
        return before_rounding(got, expected)

    def allowance(self, expected: Array) -> Array:
        sizes = np.abs(expected)
        return self.atol + self.rtol * np.maximum(sizes, self.floor * np.max(sizes, initial=0))

    @property
    def leeway(self) -> str:
        scale = "the largest value" if self.floor == 1 else "their size"
        rounding = "If you round, keep at least three significant digits."
        return f"Numbers must be right to within {100 * self.rtol:g}% of {scale}. {rounding}"


def distinguishable(a: float, b: float) -> tuple[str, str]:
    """Two numbers written with enough digits to tell them apart."""
    digits = next((d for d in range(4, 17) if f"{a:.{d - 1}g}" != f"{b:.{d - 1}g}"), 17)
    return f"{a:.{digits}g}", f"{b:.{digits}g}"
