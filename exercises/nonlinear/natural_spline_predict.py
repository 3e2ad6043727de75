r"""Natural cubic splines.

A cubic spline can swing wildly at the edges of the data. A natural spline is a cubic spline that is
a straight line below its first knot and above its last. With knots $\xi_1 < \dots < \xi_K$, which
include those two boundary knots, it has $K$ coefficients:

$$f(x) = \beta_0 + \beta_1 x + \sum_{k=1}^{K-2} \theta_k \left( d_k(x) - d_{K-1}(x) \right)$$

$$d_k(x) = \frac{(x - \xi_k)_+^3 - (x - \xi_K)_+^3}{\xi_K - \xi_k}$$

where $(u)_+ = \max(u, 0)$. `x` and `y` are vectors of n values, and `knots` is an increasing array
of $K \ge 3$ points. Add no knots of your own: both the data and the new values may reach past the
boundary knots. Fit $f$ by least squares, and return it at each value of the vector `x_new`, in its
order. Neither `x` nor `x_new` is sorted. The fit is unique, and any basis for the same curves
passes.
"""

import numpy as np

import reference
from exercises.nonlinear import _curves as curves
from exercises.nonlinear._curves import Basis, powers, predict, truncated
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.natural_spline_predict,
    __doc__,
    section="ISLR 7.4.3",
    order=4,
    answer=curves.PREDICTIONS,
    example=(np.arange(4.0), np.array([1.0, 1, 5, 10]), np.array([-1.0, 4]), np.arange(3.0)),
    exact=["knots"],
    hints=[
        "This is least squares on K columns. Build them by one function, for `x` and for `x_new`.",
        r"Counting from 0, $\xi_K$ is `knots[-1]`, and $d_{K-1}$ belongs to `knots[-2]`.",
        "The columns are 1, `x`, and `d(knot) - d(knots[-2])` for each knot in `knots[:-2]`.",
    ],
)
exercise.picture(curves.picture)


@exercise.case("three knots", n=25, count=3)
@exercise.case("six knots", n=70, count=6, outlier=True)
@exercise.case("boundary knots at the ends of the data", count=5, at_ends=True, beyond=True)
@exercise.case("new values beyond the data", n=40, count=4, beyond=True)
@exercise.case("integer arrays", n=45, count=4, integers=True)
def draw(
    rng: Rng, count: int, n: int = 50, at_ends: bool = False, **quirks: bool
) -> tuple[Array, Array, Array, Array]:
    x, y, x_new = curves.sample(rng, n, **quirks)
    knots = curves.inner_points(rng, x, count)
    if at_ends:
        x = x.round(1)
        knots[[0, -1]] = x.min(), x.max()
    return x, y, x_new, knots


@exercise.require
def basis_is_safe(x: Array, y: Array, x_new: Array, knots: Array) -> bool:
    return bool(np.all(np.diff(knots) > 0)) and curves.safe_to_invert(_basis(knots)(x))


@exercise.alternative
def textbook_basis_by_the_inverse(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    return curves.predict_by_the_inverse(_basis(knots), x, y[:, None], x_new)


@exercise.alternative
def constrained_truncated_powers(x: Array, y: Array, x_new: Array, knots: Array) -> list[float]:
    # The squares and cubes cancel above the last knot when Σθ = 0 and Σθξ = 0.
    allowed = np.linalg.svd(powers(knots, 1))[0][:, 2:]
    return list(predict(lambda u: np.c_[powers(u, 1), truncated(u, knots) @ allowed], x, y, x_new))


@exercise.mistake
def ordinary_cubic_spline(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    """You fit an ordinary cubic spline, which goes on bending beyond the outer knots. A natural
    spline is straight there, and has only K coefficients."""
    return predict(lambda u: np.c_[powers(u, 3), truncated(u, knots)], x, y, x_new)


@exercise.variant(ordinary_cubic_spline)
def cubic_on_the_inner_knots(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    return ordinary_cubic_spline(x, y, x_new, knots[1:-1])


@exercise.mistake(slip=True)
def boundary_knots_added(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    """You add knots at the smallest and largest `x`, as R's `ns` does. Here the first and last of
    `knots` are the boundary knots already."""
    return predict(_basis(np.unique(np.r_[x.min(), knots, x.max()])), x, y, x_new)


@exercise.mistake
def straight_on_the_left_only(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    """Your curve is straight below the first knot, but still bends above the last. Only in the
    differences between two of the d functions do the cubes and squares cancel there."""
    return predict(lambda u: np.c_[powers(u, 1), truncated(u, knots)], x, y, x_new)


@exercise.variant(straight_on_the_left_only)
def nothing_subtracted(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    return predict(lambda u: np.c_[powers(u, 1), _d(u, knots)[:, :-1]], x, y, x_new)


@exercise.mistake
def not_divided(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    """Your d functions are not divided by their knot's distance from the last knot. Without that,
    the squares do not cancel, and the curve bends above the last knot."""

    def basis(u: Array) -> Array:
        cubes = truncated(u, knots[:-1])
        return np.c_[powers(u, 1), cubes[:, :-1] - cubes[:, -1:]]

    return predict(basis, x, y, x_new)


@exercise.mistake
def one_column_short(x: Array, y: Array, x_new: Array, knots: Array) -> Array:
    """Your basis passes over the first knot. The formula counts knots from 1, and Python from 0."""
    return predict(_basis(knots[1:]), x, y, x_new)


def _d(x: Array, knots: Array) -> Array:
    return (truncated(x, knots[:-1]) - truncated(x, knots[-1:])) / (knots[-1] - knots[:-1])


def _basis(knots: Array) -> Basis:
    return lambda u: np.c_[powers(u, 1), _d(u, knots)[:, :-1] - _d(u, knots)[:, -1:]]
