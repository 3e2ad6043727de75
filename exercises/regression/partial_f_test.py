r"""Testing a group of predictors.

Dropping predictors can only raise the residual sum of squares. The partial F test asks whether it
rises by more than chance would explain if their slopes were all zero. Fit least squares twice, each
time with an intercept: on all p columns for RSS, and without the q dropped ones for
$\mathrm{RSS}_0$.

$$F = \frac{(\mathrm{RSS}_0 - \mathrm{RSS}) / q}{\mathrm{RSS} / (n - p - 1)}$$

The p-value is the chance of a value above F, in the F distribution with q and n − p − 1 degrees of
freedom, in that order. You may use `scipy.stats.f`.

`X` is n×p with no intercept column, and `y` has n values. `drop` is a list of q different column
numbers of `X`, counted from 0, in any order. It may name every column, which leaves only the
intercept. Return two numbers: `{"f": ..., "p": ...}`.
"""

from typing import Any

import numpy as np
import scipy

import reference
from exercises.regression import _fitting
from exercises.regression._fitting import CLOSE, by_descent, by_inverse
from grader.authoring import Array, Exercise, Rng
from grader.compare import Parts

Answer = dict[str, float]

exercise = Exercise(
    reference.partial_f_test,
    __doc__,
    section="ISLR 3.2.2",
    order=5,
    answer=Parts(f=CLOSE, p=CLOSE),
    example=(np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([0.0, 2, 4, 10]), [1]),
    forbid=_fitting.LIBRARIES,
    hints=[
        "Write a helper that gives the RSS of a fit with an intercept, and call it twice.",
        "`np.delete(X, drop, axis=1)` removes the columns. Add the ones only after that.",
        "The denominator is all from the full model. `scipy.stats.f.sf` gives the upper tail.",
    ],
)
exercise.require(_fitting.within_reach_of_descent)


@exercise.case("two of five columns", p=5, drop=(1, 3))
@exercise.case("the first column alone", n=14, p=2, drop=(0,))
@exercise.case("columns out of order", n=35, p=6, drop=(2, 5, 0))
@exercise.case("every column", n=18, p=2, drop=(0, 1))
@exercise.case("integer arrays", n=22, p=3, drop=(1, 2), integers=True)
def draw(rng: Rng, p: int, drop: tuple[int, ...], n: int = 28, **quirks: bool) -> tuple[Any, ...]:
    return *_fitting.with_weak_columns(rng, n, p, list(drop), **quirks), list(drop)


@exercise.require
def in_doubt(X: Array, y: Array, drop: list[int]) -> bool:
    """Where the p-value is neither tiny nor large, every slip in it shows."""
    return 0.001 < reference.partial_f_test(X, y, drop)["p"] < 0.25


@exercise.alternative
def wald_statistic(X: Array, y: Array, drop: list[int]) -> list[float]:
    fit, at = by_inverse(X, y), np.array(drop) + 1
    gain = fit.beta[at] @ np.linalg.solve(fit.inverse[np.ix_(at, at)], fit.beta[at])
    return list(_test(gain / len(drop) / fit.variance, len(drop), fit.df).values())


@exercise.alternative
def gradient_descent(X: Array, y: Array, drop: list[int]) -> Answer:
    full, reduced = by_descent(X, y), by_descent(np.delete(X, drop, axis=1), y)
    return _test((reduced.rss - full.rss) / len(drop) / full.variance, len(drop), full.df)


@exercise.mistake
def not_divided_by_q(X: Array, y: Array, drop: list[int]) -> Answer:
    """Your numerator is the whole rise in RSS. It should be the rise for each dropped column."""
    f = reference.partial_f_test(X, y, drop)["f"]
    return _test(f * len(drop), len(drop), reference.residual_df(X))


@exercise.mistake(slip=True)
def intercept_not_counted(X: Array, y: Array, drop: list[int]) -> Answer:
    """You give the full model n − p degrees of freedom. Its intercept takes away one more."""
    f, df = reference.partial_f_test(X, y, drop)["f"], reference.residual_df(X)
    return _test(f * (df + 1) / df, len(drop), df + 1)


@exercise.mistake
def reduced_rss_below(X: Array, y: Array, drop: list[int]) -> Answer:
    """Your denominator has the RSS of the smaller model. The noise is estimated from the full
    model, which holds whether or not the dropped columns matter."""
    full, reduced = by_inverse(X, y), by_inverse(np.delete(X, drop, axis=1), y)
    return _test((1 - full.rss / reduced.rss) * full.df / len(drop), len(drop), full.df)


@exercise.mistake(slip=True)
def columns_shifted(X: Array, y: Array, drop: list[int]) -> Answer:
    """You drop the column before each one that is named, as happens when the ones are added first.
    `drop` counts the columns of `X` itself, and the intercept always stays."""
    full, kept = by_inverse(X, y), np.delete(reference.with_intercept(X), drop, axis=1)
    gain = by_inverse(kept, y, intercept=False).rss - full.rss
    return _test(gain / len(drop) / full.variance, len(drop), full.df)


@exercise.mistake
def lower_tail(X: Array, y: Array, drop: list[int]) -> Answer:
    """Your p-value is the chance of a smaller F. It is a large F that speaks against the
    hypothesis, so the upper tail counts."""
    answer = reference.partial_f_test(X, y, drop)
    return answer | {"p": 1 - answer["p"]}


@exercise.mistake
def two_tails(X: Array, y: Array, drop: list[int]) -> Answer:
    """Your p-value is doubled. Slopes of either sign make F large, so one tail covers both."""
    answer = reference.partial_f_test(X, y, drop)
    return answer | {"p": 2 * answer["p"]}


@exercise.mistake(slip=True)
def degrees_swapped(X: Array, y: Array, drop: list[int]) -> Answer:
    """Your p-value has the two degrees of freedom swapped. That of the numerator comes first."""
    return _test(reference.partial_f_test(X, y, drop)["f"], reference.residual_df(X), len(drop))


def _test(f: float, above: int, below: int) -> Answer:
    return {"f": f, "p": 1 - scipy.special.fdtr(above, below, f)}
