r"""Cp, AIC, BIC and adjusted R².

RSS always favours the larger model, so these criteria charge for size. Fit least squares with an
intercept on $d$ columns, where $d$ does not count the intercept. Then

$$C_p = \mathrm{AIC} = \frac{\mathrm{RSS} + 2 d \hat\sigma^2}{n}$$

$$\mathrm{BIC} = \frac{\mathrm{RSS} + \ln(n) \, d \hat\sigma^2}{n}$$

$$\text{adjusted } R^2 = 1 - \frac{\mathrm{RSS} / (n - d - 1)}{\mathrm{TSS} / (n - 1)}$$

Here $\mathrm{TSS} = \sum_i (y_i - \bar y)^2$. The noise variance is the same for every subset:
$\hat\sigma^2 = \mathrm{RSS}_{\text{full}} / (n - p - 1)$, from the fit on all $p$ columns of `X`.
The book drops the constants that set AIC apart from $C_p$. Its first edition divides AIC, or both
AIC and BIC, by $\hat\sigma^2$ as well, and that passes too.

`X` is n×p with no intercept column, and `y` has n values. `subsets` is a list of non-empty lists of
column indices, which need not include the full model. Return
`{"cp": ..., "aic": ..., "bic": ..., "adj_r2": ...}`, each with a value for every subset, in order.
"""

import numpy as np

import reference
from exercises.selection._criteria import (
    Answer,
    criteria,
    hat_matrices_in_a_tuple,
    picture,
    rss_and_sizes,
)
from exercises.selection._subsets import Path
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers, Parts
from reference import residual_variance

exercise = Exercise(
    reference.selection_criteria,
    __doc__,
    section="ISLR 6.1.3",
    order=4,
    answer=Parts(cp=Numbers(), aic=Numbers(), bic=Numbers(), adj_r2=Numbers(atol=1e-8)),
    example=(
        np.array([[0.0, 0], [2, 0], [0, 2], [2, 2], [1, 1]]),
        np.array([1.0, 2, 5, 10, 6]),
        [[1], [0, 1]],
    ),
    hints=[
        "Each criterion needs only a subset's RSS and size, and numbers that all subsets share.",
        r"Find $\hat\sigma^2$ and TSS once, before the loop, from the whole of `X` and `y`.",
        "For each subset, fit on `X[:, subset]` with an intercept; d is `len(subset)`.",
    ],
)
exercise.picture(picture)
exercise.alternative(hat_matrices_in_a_tuple)


@exercise.case("one subset of each size", p=5, sizes=(1, 2, 3, 4, 5))
@exercise.case("the full model is not listed", n=55, p=6, sizes=(3, 1, 4))
@exercise.case("a single subset", n=30, p=4, sizes=(2,))
@exercise.case("few rows", n=12, p=3, sizes=(1, 3))
@exercise.case("integer arrays", n=35, p=4, sizes=(2, 2, 1, 3, 1, 4), integers=True)
def draw(
    rng: Rng, p: int, sizes: tuple[int, ...], n: int = 40, integers: bool = False
) -> tuple[Array, Array, Path]:
    X, y = data.linear(rng, n, min(p, n // 2), noise=6, integers=integers)
    return X, y, [rng.permutation(X.shape[1])[:size].tolist() for size in sizes]


@exercise.require
def noise_is_far_from_one(X: Array, y: Array, subsets: Path) -> bool:
    """At 1, a variance and a standard deviation are the same."""
    return residual_variance(X, y) > 2 and np.linalg.cond(reference.with_intercept(X)) < 1e3


@exercise.convention
def aic_in_units_of_noise(X: Array, y: Array, subsets: Path) -> Answer:
    answer = criteria(X, y, subsets)
    return answer | {"aic": answer["aic"] / residual_variance(X, y)}


@exercise.convention
def aic_and_bic_in_units_of_noise(X: Array, y: Array, subsets: Path) -> Answer:
    answer = aic_in_units_of_noise(X, y, subsets)
    return answer | {"bic": answer["bic"] / residual_variance(X, y)}


@exercise.mistake
def noise_from_each_subset(X: Array, y: Array, subsets: Path) -> Answer:
    """You estimate the noise variance from each subset's own fit. A poor subset mistakes the signal
    that it misses for noise, so use one estimate throughout, from the fit on all the columns."""
    return criteria(X, y, subsets, noise=np.array([residual_variance(X[:, s], y) for s in subsets]))


@exercise.mistake(slip=True)
def noise_degrees_of_freedom(X: Array, y: Array, subsets: Path) -> Answer:
    """Your noise variance has the wrong divisor. The full model fits p slopes and an intercept,
    which leaves n − p − 1 degrees of freedom."""
    return criteria(X, y, subsets, noise=reference.ols_rss(X, y) / len(y))


@exercise.variant(noise_degrees_of_freedom)
def noise_over_n_minus_p(X: Array, y: Array, subsets: Path) -> Answer:
    return criteria(X, y, subsets, noise=reference.ols_rss(X, y) / (len(y) - X.shape[1]))


@exercise.mistake(slip=True)
def intercept_counted(X: Array, y: Array, subsets: Path) -> Answer:
    """Your penalties count the intercept. Here d is the number of columns in the subset alone."""
    return criteria(X, y, subsets, extra=1)


@exercise.variant(intercept_counted)
def intercept_counted_in_penalties_only(X: Array, y: Array, subsets: Path) -> Answer:
    return intercept_counted(X, y, subsets) | {"adj_r2": criteria(X, y, subsets)["adj_r2"]}


@exercise.mistake(slip=True)
def common_logarithm(X: Array, y: Array, subsets: Path) -> Answer:
    """Your BIC takes the logarithm of n to base 10. It needs the natural logarithm."""
    return criteria(X, y, subsets, log=np.log10)


@exercise.mistake(slip=True)
def likelihood_scale(X: Array, y: Array, subsets: Path) -> Answer:
    """Your AIC and BIC are built on the log-likelihood, as most software reports them. This
    exercise uses the book's forms, which add a penalty to the RSS itself."""
    (rss, d), n = rss_and_sizes(X, y, subsets), len(y)
    deviance = n * np.log(2 * np.pi * rss / n) + n
    scores = {"aic": deviance + 2 * (d + 1), "bic": deviance + np.log(n) * (d + 1)}
    return criteria(X, y, subsets) | scores
