r"""Confidence and prediction intervals.

A confidence interval says where the mean response at a point lies. A prediction interval says where
one new response will fall, so it allows for that response's own noise as well.

Let $D$ be `X` with a column of ones before it, and $a$ a row of `X_new` with a 1 before it. Least
squares gives the fit $\hat y = a^\top \hat\beta$, and $\hat\sigma^2 = \mathrm{RSS}/(n - p - 1)$
from its residuals. With $h = a^\top (D^\top D)^{-1} a$, the intervals are

$$\text{confidence: } \hat y \pm c \hat\sigma \sqrt{h}$$

$$\text{prediction: } \hat y \pm c \hat\sigma \sqrt{1 + h}$$

where the t distribution on n − p − 1 degrees of freedom has the probability `level` between −c and
c. You may use `scipy.stats.t`.

`X` is n×p and `X_new` is m×p, with no intercept column. `y` has n values, and `level` is a number
such as 0.95. Return `{"fit": ..., "confidence": ..., "prediction": ...}`. `fit` has m values. Each
interval is m×2, a row (low, high) for each point; a pair (all lows, all highs) passes too.
"""

from typing import Any

import numpy as np

import reference
from exercises.regression import _fitting, _pictures
from exercises.regression._fitting import CLOSE, by_descent, by_inverse
from exercises.regression._forms import Intervals
from exercises.regression._inference import Answer, intervals, t_multiplier
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Parts

ENDS = Intervals(rtol=CLOSE.rtol, floor=CLOSE.floor)

exercise = Exercise(
    reference.ols_intervals,
    __doc__,
    section="ISLR 3.2.2",
    order=7,
    answer=Parts(fit=CLOSE, confidence=ENDS, prediction=ENDS),
    example=(np.array([[-1.0], [-1], [1], [1]]), np.array([0.0, 2, 4, 6]), np.array([[1.0]]), 0.9),
    forbid=_fitting.LIBRARIES,
    hints=[
        r"$\hat\sigma$, c and $(D^\top D)^{-1}$ come from the training data. Only h changes.",
        "Put ones before `X_new` too. For each of its rows `a`, h is `a @ inverse @ a`.",
        "c is `scipy.stats.t.ppf((1 + level) / 2, df)`. `np.column_stack` joins lows and highs.",
    ],
)
exercise.require(_fitting.within_reach_of_descent)
exercise.picture(_pictures.bands)


@exercise.case("one predictor", n=15, p=1, level=0.9)
@exercise.case("three predictors", level=0.95)
@exercise.case("a single new row", n=12, p=2, level=0.99, m=1)
@exercise.case("few rows, and new ones far away", n=10, level=0.95, reach=3)
@exercise.case("integer arrays", n=18, p=4, level=0.8, integers=True)
def draw(
    rng: Rng,
    level: float,
    n: int = 20,
    p: int = 3,
    reach: int = 1,
    m: int = 7,
    **quirks: bool,
) -> tuple[Array, Array, Array, float]:
    X, y = data.linear(rng, n, p, noise=4, mild=True, **quirks)
    return X, y, reach * data.near(rng, X, m if n > 5 else 1), level


@exercise.require
def clear_of_zero(X: Array, y: Array, X_new: Array, level: float) -> bool:
    """The tolerance is relative to the largest fit, which may be the only one."""
    return bool(np.abs(reference.ols_predict(X, y, X_new)).max() > 3)


@exercise.alternative
def lows_then_highs(X: Array, y: Array, X_new: Array, level: float) -> list[Any]:
    fit, confidence, prediction = intervals(by_inverse(X, y), X_new, level).values()
    return [fit, tuple(confidence.T), tuple(prediction.T)]


@exercise.alternative
def gradient_descent(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    return intervals(by_descent(X, y), X_new, level)


@exercise.mistake(slip=True)
def n_minus_two(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """You use n − 2 degrees of freedom, which is right only for one predictor. Every coefficient
    that is fitted takes one away."""
    return intervals(by_inverse(X, y, df=len(y) - 2), X_new, level)


@exercise.mistake(slip=True)
def intercept_not_counted(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """You use n − p degrees of freedom. The intercept is fitted too, and takes away one more."""
    return intervals(by_inverse(X, y, df=len(y) - X.shape[1]), X_new, level)


@exercise.mistake
def normal_for_t(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """Your multiplier comes from the normal distribution. The noise variance is only estimated,
    so it must come from the t, which gives wider intervals."""
    return intervals(by_inverse(X, y), X_new, level, normal=True)


@exercise.mistake
def one_sided_quantile(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """Your intervals are too narrow: they leave all of 1 − `level` in each tail. The two tails
    must share it."""
    return intervals(by_inverse(X, y), X_new, 2 * level - 1)


@exercise.mistake(slip=True)
def intervals_swapped(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """Your two intervals are swapped. The prediction interval is the wider one."""
    answer = intervals(by_inverse(X, y), X_new, level)
    return answer | {"confidence": answer["prediction"], "prediction": answer["confidence"]}


@exercise.mistake
def noise_alone(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """Your prediction interval has the same width everywhere, since it allows only for the noise.
    The fit is uncertain too, and more so far from the data."""
    answer = intervals(fit := by_inverse(X, y), X_new, level)
    margin = t_multiplier(level, fit.df) * fit.variance**0.5
    return answer | {"prediction": answer["fit"][:, None] + [-margin, margin]}


@exercise.mistake
def deviations_added(X: Array, y: Array, X_new: Array, level: float) -> Answer:
    """Your prediction interval is too wide: you add the standard deviations of the fit and of the
    noise. It is their variances that add, so the 1 goes under the square root."""
    answer = intervals(fit := by_inverse(X, y), X_new, level)
    margin = t_multiplier(level, fit.df) * fit.variance**0.5
    return answer | {"prediction": answer["confidence"] + np.array([-margin, margin])}
