r"""The curse of dimensionality.

Nearest-neighbour methods trust that neighbours are near. With many columns they are not: a ball
must reach across most of the data to hold even a small share of it. To measure this, find the
radius of the smallest ball about `x0` that holds at least `fraction` of the rows of `X`. A row on
its surface counts as inside.

That radius is the Euclidean distance from `x0` to its k-th nearest row, counting from 1, where

$$k = \lceil \mathrm{fraction} \cdot n \rceil$$

and the brackets round up. Do not interpolate between distances, or rescale the columns.

`X` is n×p, `x0` is an array of p values, and `fraction` is above 0 and at most 1. Return one
number. The product with n is either exactly whole or well clear of it, so rounding error is no
danger.
"""

import math
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers

exercise = Exercise(
    reference.neighbor_radius,
    __doc__,
    section="ISLR 3.5",
    order=9,
    answer=Numbers(),
    example=(np.array([[4.0, 5], [1, 2], [7, 9], [3, 1]]), np.array([1.0, 1]), 0.6),
    hints=[
        "Imagine the ball growing from `x0`. It takes in the rows in order of their distance.",
        "Sort the n distances. `math.ceil` tells how many rows the ball must hold.",
        "Positions count from 0, so the k-th smallest distance is at position k − 1.",
    ],
)


@exercise.case("a whole number of rows", fraction=0.25)
@exercise.case("just over a whole number of rows", n=42, p=1, fraction=0.1)
@exercise.case("thirty columns", n=55, p=30, fraction=0.05)
@exercise.case("all the rows", n=25, p=5, fraction=1.0)
@exercise.case("integer arrays", n=39, p=4, fraction=0.6, integers=True)
def draw(
    rng: Rng, fraction: float, n: int = 40, p: int = 2, integers: bool = False
) -> tuple[Array, Array, float]:
    X = data.columns(rng, n + 1, p, integers=integers)
    return X[1:], X[0], fraction


@exercise.require
def one_row_matters(X: Array, x0: Array, fraction: float) -> bool:
    product = fraction * len(X)
    k = math.ceil(product)
    is_clear = product == k or 0.01 < product % 1 < 0.99
    return is_clear and data.apart(_distances(X, x0)[max(k - 2, 0) : k + 1], 1e-3)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, *rest: Any) -> None:
    x0, fraction = rest
    shares = np.arange(1, len(X) + 1) / len(X)
    ax.step(_distances(X, x0), shares, ".-", where="post", color=drawing.FAINT)
    ax.axhline(fraction, color=drawing.FAINT, linewidth=1)
    ax.axvline(float(other), color=drawing.FAINT, linestyle="--", label="the other answer")
    ax.axvline(float(value), color=drawing.INK)
    ax.set(xlabel="radius", ylabel="share of the rows inside")


@exercise.alternative
def smallest_that_holds_enough(X: Array, x0: Array, fraction: float) -> float:
    distances = [math.dist(row, x0) for row in X]
    return min(r for r in distances if sum(d <= r for d in distances) / len(X) >= fraction)


@exercise.alternative
def quantile_without_interpolation(X: Array, x0: Array, fraction: float) -> Array:
    return np.quantile(_distances(X, x0), [fraction], method="inverted_cdf")


@exercise.mistake(slip=True)
def one_row_too_far(X: Array, x0: Array, fraction: float) -> float:
    """Your ball can hold one row more than it needs. Positions count from 0, so the k-th nearest
    row is not at position k."""
    return _distances(X, x0)[math.ceil(fraction * len(X))]


@exercise.variant(one_row_too_far)
def product_as_position(X: Array, x0: Array, fraction: float) -> float:
    return _distances(X, x0)[int(fraction * len(X))]


@exercise.mistake(slip=True)
def count_rounded_down(X: Array, x0: Array, fraction: float) -> float:
    """Your number of rows can be rounded down, and then the ball holds less than `fraction` of
    the data. It must always be rounded up."""
    return _distances(X, x0)[int(fraction * len(X)) - 1]


@exercise.variant(count_rounded_down)
def count_rounded_to_nearest(X: Array, x0: Array, fraction: float) -> float:
    return _distances(X, x0)[round(fraction * len(X)) - 1]


@exercise.mistake(slip=True)
def interpolated(X: Array, x0: Array, fraction: float) -> float:
    """Your radius lies between two distances, as a quantile does by default. The smallest ball
    ends exactly at one of the rows."""
    return float(np.quantile(_distances(X, x0), fraction))


@exercise.mistake
def root_before_sum(X: Array, x0: Array, fraction: float) -> float:
    """Your distance adds up the absolute differences, as it does when the root is taken before the
    sum. Euclidean distance sums the squares first."""
    return np.sort(np.abs(X - x0).sum(axis=1))[math.ceil(fraction * len(X)) - 1]


def _distances(X: Array, x0: Array) -> Array:
    return np.sort(np.linalg.norm(X - x0, axis=1))
