r"""Step functions.

Cut points $c_1 < \dots < c_K$ part the line into $K + 1$ intervals:

$$x < c_1, \qquad c_1 \le x < c_2, \qquad \dots, \qquad c_K \le x$$

A value exactly on a cut belongs to the interval on its right. Least squares on the intervals'
indicators fits a constant in each: the mean of `y` over the training rows that fall in it.

`x` and `y` are vectors of n values, and `cuts` is an increasing array. Return the prediction for
each value of the vector `x_new`, in its order. Neither `x` nor `x_new` is sorted, and new values
may lie beyond the data. Every interval holds at least one training row.
"""

import numpy as np

from exercises.nonlinear import _curves as curves
from grader.authoring import Array, Exercise, Rng, drawing
from grader.compare import Numbers
from reference import step_predict, with_intercept

exercise = Exercise(
    step_predict,
    __doc__,
    section="ISLR 7.2",
    order=2,
    answer=Numbers(),
    example=(np.array([1.0, 2, 3, 4]), np.array([2.0, 4, 7, 9]), np.array([0.0, 3]), np.array([3])),
    forbid=["scipy.stats.binned_statistic"],
    exact=["cuts"],
    hints=[
        "First give every value of `x` and of `x_new` the number of its interval, from 0 to K.",
        "That number is how many cuts lie at or below the value.",
        "Take the mean of `y` for each number, then look up each new value's mean.",
    ],
)


@exercise.case("one cut", n=20, count=1)
@exercise.case("five cuts", n=60, count=5)
@exercise.case("new values beyond the data", count=2, beyond=True, outlier=True)
@exercise.case("values exactly on a cut", count=3, on_cut=True)
@exercise.case("integer arrays", n=30, count=4, on_cut=True, integers=True)
def draw(
    rng: Rng, count: int, n: int = 40, on_cut: bool = False, **quirks: bool
) -> tuple[Array, Array, Array, Array]:
    x, y, x_new = curves.sample(rng, n, **quirks)
    cuts = curves.inner_points(rng, x, min(count, n // 3))
    if on_cut:
        x[: len(cuts)], x_new[: len(cuts)] = cuts[::-1], cuts
    return x, y, x_new, cuts


@exercise.require
def distinct_steps_all_in_use(x: Array, y: Array, x_new: Array, cuts: Array) -> bool:
    """Then a value in the wrong interval always gets a wrong prediction."""
    intervals = np.digitize(x, np.sort(cuts))
    if len(set(intervals[~np.isin(x, cuts)])) <= len(cuts):
        return False
    means = np.bincount(intervals, y) / np.bincount(intervals)
    reaches_both_ends = x_new.min() < cuts[0] and x_new.max() >= cuts[-1]
    return bool(reaches_both_ends and np.diff(np.sort(np.r_[0, means])).min() > 0.05)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, *args: Array) -> None:
    curves.picture(ax, value, other, *args)
    # Joining the predictions would put the jumps where there is no cut.
    ax.lines[0].set(linestyle="none", marker="x")
    ax.lines[1].set(linestyle="none", marker="s", markersize=4)


@exercise.alternative
def regression_on_indicators(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    return curves.predict_by_the_inverse(lambda u: with_intercept(u[:, None] >= cuts), x, y, x_new)


@exercise.alternative
def masks_in_a_loop(x: Array, y: Array, x_new: Array, cuts: Array) -> list[float]:
    edges = [-np.inf, *cuts, np.inf]
    bounds = [(max(e for e in edges if e <= u), min(e for e in edges if e > u)) for u in x_new]
    return [y[(low <= x) & (x < high)].mean() for low, high in bounds]


@exercise.mistake(slip=True)
def cut_goes_left(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    """You put a value that is exactly on a cut in the interval to its left, as `pd.cut` and
    `np.searchsorted` do by default. Here it belongs to the right."""
    return step_predict(-x, y, -x_new, -cuts)


@exercise.mistake
def rows_on_a_cut_dropped(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    """Training rows that lie exactly on a cut count in none of your intervals. Each interval
    includes its left end."""
    kept = ~np.isin(x, cuts)
    return step_predict(x[kept], y[kept], x_new, cuts)


@exercise.variant(rows_on_a_cut_dropped)
def zero_on_a_cut(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    return rows_on_a_cut_dropped(x, y, x_new, cuts) * ~np.isin(x_new, cuts)


@exercise.mistake
def first_interval_missing(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    """You predict 0 below the first cut. That interval has a mean too: in a regression on K
    indicators, it is the intercept."""
    return step_predict(x, y, x_new, cuts) * (x_new >= cuts[0])


@exercise.mistake
def last_interval_missing(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    """You predict 0 from the last cut onwards. K cuts make K + 1 intervals."""
    return step_predict(x, y, x_new, cuts) * (x_new < cuts[-1])


@exercise.mistake
def equal_widths(x: Array, y: Array, x_new: Array, cuts: Array) -> Array:
    """You part the range of `x` into intervals of equal width. Their ends are given, in `cuts`."""
    even = np.linspace(x.min(), x.max(), len(cuts) + 2)[1:-1]
    return step_predict(x, y, x_new, even)
