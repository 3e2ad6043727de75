r"""Standard errors, tests and confidence intervals.

Other data would give other coefficients. A standard error says by how much, and so whether a
coefficient could really be zero. Let $D$ be `X` with a column of ones before it, $\hat\beta$ the
least squares coefficients, and RSS the sum of the squared residuals. Then

$$\hat\sigma^2 = \frac{\mathrm{RSS}}{n - p - 1}$$

$$\mathrm{SE}_j = \hat\sigma \sqrt{[(D^\top D)^{-1}]_{jj}}$$

The t statistic is $\hat\beta_j / \mathrm{SE}_j$, with its sign. Its p-value is two-sided: the
chance of a value at least that far from zero, in the t distribution on n − p − 1 degrees of
freedom. The confidence interval is $\hat\beta_j \pm c \cdot \mathrm{SE}_j$, where that same
distribution has the probability `level` between −c and c. You may use `scipy.stats.t`.

`X` is n×p with no intercept column, `y` has n values, and `level` is a number such as 0.95. Return
`{"se": ..., "t": ..., "p": ..., "low": ..., "high": ...}`, each with p + 1 values, intercept first.
`low` and `high` are the ends of the intervals.
"""

from typing import Any

import numpy as np

import reference
from exercises.regression import _fitting, _pictures
from exercises.regression._fitting import CLOSE, by_descent, by_inverse
from exercises.regression._inference import Answer, coefficient_table
from grader.authoring import Array, Exercise, Rng
from grader.compare import Parts

exercise = Exercise(
    reference.ols_inference,
    __doc__,
    section="ISLR 3.1.2",
    order=3,
    answer=Parts(se=CLOSE, t=CLOSE, p=CLOSE, low=CLOSE, high=CLOSE),
    example=(np.array([[-1.0], [-1], [1], [1]]), np.array([0.0, 2, 4, 6]), 0.9),
    forbid=_fitting.LIBRARIES,
    hints=[
        "Everything follows from the coefficients, their standard errors and n − p − 1.",
        r"The squared standard errors are the diagonal of $\hat\sigma^2 (D^\top D)^{-1}$.",
        "In `scipy.stats.t`, `sf(abs(t), df)` is one tail, and c is `ppf((1 + level) / 2, df)`.",
    ],
)
exercise.require(_fitting.within_reach_of_descent)
exercise.picture(_pictures.coefficient_intervals)


@exercise.case("three predictors", level=0.95)
@exercise.case("one predictor", n=15, p=1, level=0.9)
@exercise.case("six predictors", n=35, p=6, level=0.99)
@exercise.case("few degrees of freedom", n=10, level=0.95)
@exercise.case("integer arrays", n=20, p=2, level=0.8, integers=True)
def draw(rng: Rng, level: float, n: int = 25, p: int = 3, **quirks: bool) -> tuple[Any, ...]:
    return *_fitting.with_weak_columns(rng, n, p, list(range(0, p, 2)), **quirks), level


@exercise.require
def a_p_value_in_doubt(X: Array, y: Array, level: float) -> bool:
    """Only there do the tails and the degrees of freedom show."""
    p = reference.ols_inference(X, y, level)["p"]
    return bool(np.any((p > 0.03) & (p < 0.3)))


@exercise.alternative
def inverse_as_columns(X: Array, y: Array, level: float) -> tuple[Array, ...]:
    return tuple(part[:, None] for part in coefficient_table(by_inverse(X, y), level).values())


@exercise.alternative
def gradient_descent(X: Array, y: Array, level: float) -> Answer:
    return coefficient_table(by_descent(X, y), level)


@exercise.mistake(slip=True)
def n_minus_two(X: Array, y: Array, level: float) -> Answer:
    """You use n − 2 degrees of freedom, which is right only for one predictor. Every coefficient
    that is fitted takes one away."""
    return coefficient_table(by_inverse(X, y, df=len(y) - 2), level)


@exercise.mistake(slip=True)
def intercept_not_counted(X: Array, y: Array, level: float) -> Answer:
    """You use n − p degrees of freedom. The intercept is fitted too, and takes away one more."""
    return coefficient_table(by_inverse(X, y, df=len(y) - X.shape[1]), level)


@exercise.mistake
def normal_for_t(X: Array, y: Array, level: float) -> Answer:
    """You use the normal distribution where the t belongs. The noise variance is only estimated,
    so the tails are heavier: p-values are larger, and intervals wider."""
    return coefficient_table(by_inverse(X, y), level, normal=True)


@exercise.variant(normal_for_t)
def normal_p_values(X: Array, y: Array, level: float) -> Answer:
    return coefficient_table(by_inverse(X, y), level) | {"p": normal_for_t(X, y, level)["p"]}


@exercise.variant(normal_for_t)
def normal_intervals(X: Array, y: Array, level: float) -> Answer:
    return normal_for_t(X, y, level) | {"p": coefficient_table(by_inverse(X, y), level)["p"]}


@exercise.mistake
def one_sided_p(X: Array, y: Array, level: float) -> Answer:
    """Your p-values count one tail, so they are half what they should be. A coefficient can be
    far from zero in either direction."""
    table = coefficient_table(by_inverse(X, y), level)
    return table | {"p": table["p"] / 2}


@exercise.mistake
def one_sided_quantile(X: Array, y: Array, level: float) -> Answer:
    """Your intervals are too narrow: they leave all of 1 − `level` in each tail. The two tails
    must share it."""
    return coefficient_table(by_inverse(X, y), 2 * level - 1)


@exercise.mistake
def level_fixed(X: Array, y: Array, level: float) -> Answer:
    """Your intervals are always at 95%. Their width must follow `level`."""
    return coefficient_table(by_inverse(X, y), 0.95)
