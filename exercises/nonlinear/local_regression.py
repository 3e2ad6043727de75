r"""Local regression.

To predict at $x_0$, fit a straight line to the rows near it, with the nearest counting most. Let
$k = \text{span} \cdot n$, and let $r$ be the distance from $x_0$ to its $k$-th nearest row. A row
at distance $d_i = \lvert x_i - x_0 \rvert$ below $r$ has the tricube weight

$$w_i = \left( 1 - (d_i / r)^3 \right)^3$$

and every other row, including the $k$-th, has weight 0. A row at $x_0$ itself counts as the
nearest. The prediction is $\beta_0 + \beta_1 x_0$, for the line that minimises

$$\sum_{i=1}^{n} w_i (y_i - \beta_0 - \beta_1 x_i)^2$$

`x` and `y` are vectors of n values, and `span` is above 0 and at most 1. Return a prediction for
each value of the vector `x_new`, in its order. Neither `x` nor `x_new` is sorted, and values may
repeat. Take k as `round(span * n)`; the product is always a whole number. Every line is unique, and
there is no robustness step.
"""

import numpy as np

import reference
from exercises.nonlinear import _curves as curves
from exercises.nonlinear._local import local_fit, reach, tricube
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.local_regression,
    __doc__,
    section="ISLR 7.6",
    order=7,
    answer=curves.PREDICTIONS,
    example=(np.array([0.0, 1, 2, 4, 7]), np.array([1.0, 3, 9, 4, 6]), np.array([1.0, 3.5]), 0.8),
    forbid=["statsmodels.nonparametric.smoothers_lowess"],
    hints=[
        "Every new value gets its own weights and its own line, so deal with one at a time.",
        "With `k = round(span * n)`, r is `np.sort(distances)[k - 1]`. Farther rows get weight 0.",
        r"With $D = [1, x]$ and the weights on the diagonal of $W$, solve "
        r"$D^\top W D \beta = D^\top W y$.",
    ],
)
exercise.picture(curves.picture)


@exercise.case("a narrow span", n=50, span=0.2)
@exercise.case("half of the rows, with an outlier", span=0.5, outlier=True)
@exercise.case("a span of 1", n=21, span=1.0)
@exercise.case("new values beyond the data", n=32, span=0.75, beyond=True)
@exercise.case("repeated integer values", n=35, span=0.4, integers=True)
def draw(rng: Rng, span: float, n: int = 40, **quirks: bool) -> tuple[Array, Array, Array, float]:
    return *curves.sample(rng, n, **quirks), span


@exercise.require
def whole_k_and_firm_lines(x: Array, y: Array, x_new: Array, span: float) -> bool:
    """With a whole k, rounding it down, up or to the nearest all agree."""
    if span * len(x) % 1:
        return False
    return all(len(set(x[reach(x, x0, span) < 0.95])) > 2 for x0 in x_new)


@exercise.alternative
def normal_equations_by_the_inverse(x: Array, y: Array, x_new: Array, span: float) -> list[Array]:
    D = reference.with_intercept(x)
    weights = (np.diag(tricube(reach(x, x0, span))) for x0 in x_new)
    lines = (np.linalg.inv(D.T @ W @ D) @ D.T @ W @ y[:, None] for W in weights)
    return [line[0] + line[1] * x0 for line, x0 in zip(lines, x_new)]


@exercise.alternative
def weighted_moments(x: Array, y: Array, x_new: Array, span: float) -> Array:
    W = np.array([tricube(reach(x, x0, span)) for x0 in x_new])
    W /= W.sum(axis=1, keepdims=True)
    offsets = x - (W @ x)[:, None]
    return W @ y + (x_new - W @ x) * ((W * offsets) @ y) / np.sum(W * offsets**2, axis=1)


@exercise.mistake
def weighted_mean(x: Array, y: Array, x_new: Array, span: float) -> Array:
    """You return the neighbours' weighted mean, which is biased wherever they lie more to one
    side. Fit a line with those weights."""
    return local_fit(x, y, x_new, span, tricube, degree=0)


@exercise.mistake
def weights_squared(x: Array, y: Array, x_new: Array, span: float) -> Array:
    """Your weights are in effect squared. Multiplying the rows by them, as `np.polyfit` does with
    `w`, weights each residual before it is squared, so that method needs their square roots."""
    return local_fit(x, y, x_new, span, lambda u: tricube(u) ** 2)


@exercise.mistake(slip=True)
def radius_one_row_too_far(x: Array, y: Array, x_new: Array, span: float) -> Array:
    """Your radius reaches one row too far. Counting from 0, the k-th nearest is at k − 1."""
    return local_fit(x, y, x_new, min(span + 1 / len(x), 1), tricube)


@exercise.mistake
def far_rows_not_cut_off(x: Array, y: Array, x_new: Array, span: float) -> Array:
    """You apply the tricube formula to every row, which gives those beyond the radius large
    negative weights. Their weight is 0."""
    return local_fit(x, y, x_new, span, lambda u: (1 - u**3) ** 3)


@exercise.mistake
def outer_cube_missing(x: Array, y: Array, x_new: Array, span: float) -> Array:
    """Your weights lack their outer cube: 1 − (d/r)³ is itself cubed."""
    return local_fit(x, y, x_new, span, lambda u: np.maximum(1 - u**3, 0))
