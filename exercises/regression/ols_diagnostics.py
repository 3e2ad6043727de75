r"""Leverage, outliers and collinearity.

Three checks on a least squares fit. Let $D$ be `X` with a column of ones before it.

The **leverage** $h_i$ says how unusual row i's predictors are. It is entry i on the diagonal of
$D (D^\top D)^{-1} D^\top$.

A **studentized residual** is the residual $e_i = y_i - \hat y_i$ over its standard error:

$$\frac{e_i}{\hat\sigma \sqrt{1 - h_i}}$$

Here $\hat\sigma^2 = \mathrm{RSS}/(n - p - 1)$, as in R's `rstandard`. Taking each row's
$\hat\sigma$ from the fit without that row, as `rstudent` does, passes too.

The **variance inflation factor** of column j is $1 / (1 - R_j^2)$, where $R_j^2$ is the $R^2$ of
least squares with an intercept that predicts that column from the other columns of `X`.

`X` is n×p with p ≥ 2 and no intercept column, and `y` has n values. Return
`{"leverage": ..., "studentized": ..., "vif": ...}`, with n, n and p values.
"""

import numpy as np

import reference
from exercises.regression import _fitting, _pictures
from exercises.regression._fitting import CLOSE, Fit, by_descent, by_inverse
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers, Parts

Answer = dict[str, Array]

exercise = Exercise(
    reference.ols_diagnostics,
    __doc__,
    section="ISLR 3.3.3",
    order=8,
    answer=Parts(leverage=CLOSE, studentized=Numbers(rtol=CLOSE.rtol, floor=1), vif=CLOSE),
    example=(np.array([[-1.0, -1], [-1, 0], [0, 0], [1, 0], [1, 1]]), np.array([1.0, 2, 7, 4, 6])),
    forbid=[*_fitting.LIBRARIES, "statsmodels.stats.outliers_influence"],
    hints=[
        "Only the studentized residuals use `y`. As a check, the leverages sum to p + 1.",
        "`np.diag` of the hat matrix gives the leverages, and that matrix times `y` gives the fit.",
        "For a VIF, fit `X[:, j]` on ones and `np.delete(X, j, axis=1)`. It is that fit's TSS/RSS.",
    ],
)
exercise.require(_fitting.within_reach_of_descent)
exercise.picture(_pictures.residuals_by_leverage)


@exercise.case("an outlier", outlier=True)
@exercise.case("a row of high leverage", n=20, p=2, stretch=3)
@exercise.case("collinear columns", n=30, p=4, overlap=0.7)
@exercise.case("few degrees of freedom", n=11)
@exercise.case("integer arrays", n=28, p=5, integers=True)
def draw(
    rng: Rng, n: int = 25, p: int = 3, stretch: int = 1, overlap: float = 0, **quirks: bool
) -> tuple[Array, Array]:
    X, y = data.linear(rng, n, p, mild=True, **quirks)
    X[np.abs(X[:, 0]).argmax()] *= stretch
    X[:, -1] = overlap * X[:, 0] + (1 - overlap) * X[:, -1]
    return X, y


@exercise.require
def no_row_decides_the_fit(X: Array, y: Array) -> bool:
    """Either kind of studentized residual would then divide by nearly zero."""
    answer, df = reference.ols_diagnostics(X, y), reference.residual_df(X)
    return bool(answer["leverage"].max() < 0.85 and np.max(answer["studentized"] ** 2) < 0.9 * df)


@exercise.convention
def each_row_left_out(X: Array, y: Array) -> Answer:
    answer, df = reference.ols_diagnostics(X, y), reference.residual_df(X)
    r = answer["studentized"]
    return answer | {"studentized": r * np.sqrt((df - 1) / (df - r**2))}


@exercise.alternative
def descent_and_correlations(X: Array, y: Array) -> tuple[Array, Array, Array]:
    h = _leverage(reference.with_intercept(X))
    return h, _studentized(by_descent(X, y), h), np.diag(np.linalg.inv(np.corrcoef(X.T)))


@exercise.mistake
def leverage_without_intercept(X: Array, y: Array) -> Answer:
    """Your hat matrix is built from `X` alone, so the leverages sum to p. It needs the column of
    ones as well."""
    h = _leverage(X)
    return _with(X, y, leverage=h, studentized=_studentized(by_inverse(X, y), h))


@exercise.variant(leverage_without_intercept)
def fit_without_intercept(X: Array, y: Array) -> Answer:
    h = _leverage(X)
    return _with(X, y, leverage=h, studentized=_studentized(by_inverse(X, y, intercept=False), h))


@exercise.mistake
def leverage_ignored(X: Array, y: Array) -> Answer:
    """You divide every residual by the same number. A row of high leverage pulls the fit towards
    itself, so its residual has a smaller standard error."""
    return _with(X, y, studentized=_studentized(by_inverse(X, y), np.zeros(len(y))))


@exercise.mistake
def no_root_of_leverage(X: Array, y: Array) -> Answer:
    """You divide by 1 − h itself. That scales the residual's variance, so its standard error has
    the square root."""
    h = reference.ols_leverage(X)
    return _with(X, y, studentized=_studentized(by_inverse(X, y), h) / np.sqrt(1 - h))


@exercise.mistake(slip=True)
def n_minus_two(X: Array, y: Array) -> Answer:
    """Your noise variance divides RSS by n − 2, which is right only for one predictor. Every
    coefficient that is fitted takes away a degree of freedom."""
    fit = by_inverse(X, y, df=len(y) - 2)
    return _with(X, y, studentized=_studentized(fit, reference.ols_leverage(X)))


@exercise.mistake
def vif_without_intercept(X: Array, y: Array) -> Answer:
    """The fits behind your VIFs have no intercept, so they change when a constant is added to a
    column. Each of them needs one."""
    return _with(X, y, vif=np.diag(np.linalg.inv(X.T @ X)) * np.sum(X**2, axis=0))


@exercise.variant(vif_without_intercept)
def vif_with_centred_tss(X: Array, y: Array) -> Answer:
    return _with(X, y, vif=np.diag(np.linalg.inv(X.T @ X)) * len(X) * X.var(axis=0))


def _leverage(design: Array) -> Array:
    return np.sum(np.linalg.qr(design)[0] ** 2, axis=1)


def _studentized(fit: Fit, leverage: Array) -> Array:
    return fit.residuals / np.sqrt(fit.variance * (1 - leverage))


def _with(X: Array, y: Array, **changed: Array) -> Answer:
    return reference.ols_diagnostics(X, y) | changed
