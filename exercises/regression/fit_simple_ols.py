r"""Simple linear regression.

The least squares line $\hat y = \beta_0 + \beta_1 x$ makes the sum of the squared vertical
distances to the points as small as it can be. With $\bar x$ and $\bar y$ for the means:

$$\beta_1 = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sum_i (x_i - \bar x)^2}$$

$$\beta_0 = \bar y - \beta_1 \bar x$$

`x` and `y` are one-dimensional arrays of n floats or integers, and `x` is not constant. Return two
numbers: the intercept, then the slope.

Any method passes. For gradient descent, a step of 0.02 on the mean squared error is stable here. Go
on until both entries of that gradient are within 1e-6 of zero: a small change in the loss is not
enough.
"""

from typing import Any

import numpy as np

import reference
from exercises.regression._fitting import LIBRARIES, by_descent, within_reach_of_descent
from exercises.regression._forms import Line
from grader.authoring import Array, Exercise, Rng, data, drawing

exercise = Exercise(
    reference.fit_simple_ols,
    __doc__,
    section="ISLR 3.1.1",
    order=1,
    answer=Line(rtol=1e-3, floor=1),
    example=(np.array([0.0, 1, 2, 3]), np.array([2.0, 1, 6, 7])),
    forbid=[*LIBRARIES, "sklearn.linear_model", "scipy.stats.linregress"],
    hints=[
        "Find the slope first. The line then passes through the point of the two means.",
        "Subtract its mean from `x`, and its mean from `y`. The slope needs only those two arrays.",
        "With those as `dx` and `dy`, the slope is the sum of `dx * dy` over that of `dx * dx`.",
    ],
)


@exercise.case("a clear trend")
@exercise.case("a noisy trend", n=50, noise=6)
@exercise.case("six points", n=6)
@exercise.case("integer arrays", n=20, integers=True)
@exercise.case("an outlier", n=35, outlier=True)
def draw(rng: Rng, n: int = 30, **quirks: Any) -> tuple[Array, Array]:
    X, y = data.linear(rng, n, 1, mild=True, **quirks)
    return X[:, 0], y


@exercise.require
def sloping_and_off_centre(x: Array, y: Array) -> bool:
    is_telling = abs(x.mean()) > 0.2 and np.abs(reference.fit_simple_ols(x, y)).min() > 0.5
    return bool(is_telling) and within_reach_of_descent(x[:, None], y)


@exercise.minimises
def rss(line: Array, x: Array, y: Array) -> float:
    return np.sum((y - line[0] - line[1] * x) ** 2)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, x: Array, y: Array) -> None:
    ends = np.array([x.min(), x.max()])
    drawing.curve(ax, ends, value[0] + value[1] * ends, other[0] + other[1] * ends, x, y)


@exercise.alternative
def named_from_raw_sums(x: Array, y: Array) -> dict[str, float]:
    n = len(x)
    slope = (n * sum(x * y) - sum(x) * sum(y)) / (n * sum(x * x) - sum(x) ** 2)
    return {"slope": slope, "intercept": (sum(y) - slope * sum(x)) / n}


@exercise.alternative
def gradient_descent(x: Array, y: Array) -> tuple[float, ...]:
    return tuple(by_descent(x[:, None], y).beta)


@exercise.mistake(slip=True)
def slope_first(x: Array, y: Array) -> Array:
    """Your two numbers are right, but the slope comes first. The intercept belongs first."""
    return reference.fit_simple_ols(x, y)[::-1]


@exercise.mistake
def not_centred(x: Array, y: Array) -> Array:
    """Your slope is that of a line through the origin. Its sums must be of deviations from the
    means, and not of `x` and `y` themselves."""
    return _through_the_means(x, y, x @ y / (x @ x))


@exercise.variant(not_centred)
def intercept_fixed_at_zero(x: Array, y: Array) -> Array:
    return np.array([0, x @ y / (x @ x)])


@exercise.mistake(slip=True)
def divisors_differ(x: Array, y: Array) -> Array:
    """Your slope is too steep by the factor n/(n − 1). By default `np.cov` divides by n − 1 and
    `np.var` by n; the divisors cancel only if they are the same."""
    return _through_the_means(x, y, np.cov(x, y)[0, 1] / np.var(x))


@exercise.mistake
def roles_swapped(x: Array, y: Array) -> Array:
    """Your slope is that for predicting `x` from `y`. Its denominator must be the spread of `x`."""
    return reference.fit_simple_ols(y, x)


@exercise.variant(roles_swapped)
def divided_by_the_spread_of_y(x: Array, y: Array) -> Array:
    return _through_the_means(x, y, reference.fit_simple_ols(y, x)[1])


@exercise.mistake
def intercept_added(x: Array, y: Array) -> Array:
    """Your slope is right, but your intercept adds slope times the mean of `x` where it should
    subtract it, so the line misses the point of the two means."""
    return _through_the_means(-x, y, reference.fit_simple_ols(x, y)[1])


def _through_the_means(x: Array, y: Array, slope: float) -> Array:
    return np.array([y.mean() - slope * x.mean(), slope])
