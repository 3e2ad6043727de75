r"""Bootstrap standard errors.

A standard error says how much an estimate would vary over new datasets. The bootstrap imitates
those by drawing n rows from the data with replacement, B times over. Fit least squares with an
intercept to each resample, and take each coefficient's standard deviation over the B fits:

$$\mathrm{SE}_j = \sqrt{\frac{1}{B-1} \sum_{b=1}^{B} (\hat\beta_j^{(b)} - \bar\beta_j)^2}$$

Here $\bar\beta_j$ is the mean of the B estimates. `X` is n×p with no intercept column, and `y` has
n values. The drawing has been done for you: `resamples` is a B×n array of integers, and each of its
rows lists the row numbers of one resample, repeats included. Every resample has a unique fit.
Return the p + 1 standard errors, intercept first.
"""

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import fit_ols, with_intercept

exercise = Exercise(
    reference.bootstrap_se,
    __doc__,
    section="ISLR 5.2",
    order=9,
    answer=Numbers(rtol=1e-3),
    example=(
        np.array([[0.0], [1], [2]]),
        np.array([0.0, 1, 4]),
        np.array([[0, 1, 1], [0, 0, 2], [2, 1, 2]]),
    ),
    forbid=["scipy.stats.bootstrap"],
    hints=[
        "Collect the coefficients of every resample in a table with B rows and p + 1 columns.",
        "For each `rows` in `resamples`, the data is `X[rows]` and `y[rows]`.",
        "Take the standard deviation down each column of the table, with `ddof=1`.",
    ],
)


@exercise.case("one predictor", n=25, p=1, B=40)
@exercise.case("three predictors", p=3)
@exercise.case("only five resamples", B=5)
@exercise.case("integer arrays", n=30, B=12, integers=True)
@exercise.case("an outlier", n=45, p=4, B=25, outlier=True)
def draw(rng: Rng, n: int = 40, p: int = 2, B: int = 20, **quirks: bool) -> tuple[Array, ...]:
    X, y = data.linear(rng, n, p, mild=True, **quirks)
    return X, y, rng.integers(n, size=(min(B, n * n // 8 + 1), n))


@exercise.require
def every_fit_is_stable(X: Array, y: Array, resamples: Array) -> bool:
    is_stable = len(X) > X.shape[1] and np.linalg.cond(with_intercept(X)[resamples]).max() < 15
    return bool(is_stable and reference.bootstrap_se(X, y, resamples).min() > 1e-3)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, *args: Array) -> None:
    drawing.bars(ax, [f"SE(β{j})" for j in range(len(value))], value, other)


@exercise.alternative
def counts_as_weights(X: Array, y: Array, resamples: Array) -> Array:
    D, fits = with_intercept(X), []
    for rows in resamples:
        weighted = D.T * np.bincount(rows, minlength=len(y))
        fits.append(np.linalg.inv(weighted @ D) @ weighted @ y)
    return np.sqrt(np.diag(np.cov(fits, rowvar=False)))[:, None]


@exercise.alternative
def all_fits_at_once(X: Array, y: Array, resamples: Array) -> list[float]:
    fits = np.einsum("bji,bi->jb", np.linalg.pinv(with_intercept(X)[resamples]), y[resamples])
    return [(sum((row - row.mean()) ** 2) / (len(row) - 1)) ** 0.5 for row in fits]


@exercise.mistake
def divided_by_root_b(X: Array, y: Array, resamples: Array) -> Array:
    """You divide by √B, so your answer would shrink to nothing with more resamples. The standard
    deviation of the B estimates is already the standard error."""
    return reference.bootstrap_se(X, y, resamples) / np.sqrt(len(resamples))


@exercise.variant(divided_by_root_b)
def over_b_and_divided_by_root_b(X: Array, y: Array, resamples: Array) -> Array:
    return variance_over_b(X, y, resamples) / np.sqrt(len(resamples))


@exercise.mistake(slip=True)
def variance_over_b(X: Array, y: Array, resamples: Array) -> Array:
    """Your variance divides by B, as `np.std` does by default. It should divide by B − 1."""
    return np.std([fit_ols(X[rows], y[rows]) for rows in resamples], axis=0)


@exercise.mistake
def repeats_dropped(X: Array, y: Array, resamples: Array) -> Array:
    """You use each row of a resample only once, as a mask or a set does. Resamples are drawn with
    replacement: a row that is listed three times counts three times."""
    return np.std([fit_ols(X[rows], y[rows]) for rows in map(np.unique, resamples)], 0, ddof=1)


@exercise.mistake
def response_not_resampled(X: Array, y: Array, resamples: Array) -> Array:
    """You resample `X` but not `y`, which parts each row from its response. Index both alike."""
    return np.std([fit_ols(X[rows], y) for rows in resamples], axis=0, ddof=1)


@exercise.mistake
def textbook_formula(X: Array, y: Array, resamples: Array) -> Array:
    """You return the usual standard errors of one fit, which assume noise of constant variance.
    The bootstrap measures instead how the coefficients vary over the resamples."""
    return reference.ols_inference(X, y, 0.95)["se"]
