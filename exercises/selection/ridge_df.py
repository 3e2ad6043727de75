r"""The degrees of freedom of ridge regression.

Ridge regression keeps all $p$ slopes, but the penalty leaves them less free. Its effective degrees
of freedom are the trace of the matrix that takes the centred response to the centred fit:

$$\mathrm{df}(\lambda) = \mathrm{tr} \left[ X_c (X_c^\top X_c + \lambda I)^{-1} X_c^\top \right]$$

$X_c$ is `X` less its column means; the columns are not scaled. The intercept is not counted, so
for independent columns the value falls from $p$ towards 0 as $\lambda$ grows.

`X` is n×p with no intercept column. p may exceed n, and columns may repeat. `lam` is the number
$\lambda > 0$. Return one number.
"""

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import centered

exercise = Exercise(
    reference.ridge_df,
    __doc__,
    section="ESL 3.4.1",
    order=6,
    answer=Numbers(),
    example=(np.array([[0.0, 0], [1, 0], [0, 2], [1, 2]]), 4.0),
    hints=[
        "Centre the columns first. The response plays no part.",
        "You can build the n×n matrix just as it is written, and sum its diagonal.",
        r"Or add up $d_j^2 / (d_j^2 + \lambda)$ over the singular values $d_j$ of $X_c$.",
    ],
)


@exercise.case("three predictors", lam=60.0)
@exercise.case("one predictor", n=15, p=1, lam=25.0)
@exercise.case("more columns than rows", n=6, p=9, lam=10.0)
@exercise.case("a repeated column", p=4, lam=400.0, repeat=True)
@exercise.case("integer arrays", n=20, p=5, lam=37.5, integers=True)
def draw(
    rng: Rng, lam: float, n: int = 30, p: int = 3, integers: bool = False, repeat: bool = False
) -> tuple[Array, float]:
    X = data.columns(rng, n, min(p, n + 3), integers=integers)
    if repeat:
        X[:, -1] = X[:, 0]
    return X, lam * int(rng.integers(1, 4))


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, lam: float) -> None:
    lams = lam * np.geomspace(0.001, 1000, 61)
    ax.plot(lams, [singular_values(X, penalty) for penalty in lams], color=drawing.FAINT)
    drawing.series(ax, [lam], value[None], other[None], "λ (line: the reference's curve)", "df")
    ax.set_xscale("log")


@exercise.alternative
def singular_values(X: Array, lam: float) -> float:
    return _shares(np.linalg.svd(centered(X), compute_uv=False) ** 2, lam)


@exercise.alternative
def whole_hat_matrix_less_the_intercept(X: Array, lam: float) -> list[float]:
    D, penalty = reference.with_intercept(X), np.diag([0] + [lam] * X.shape[1])
    return [np.trace(D @ np.linalg.inv(D.T @ D + penalty) @ D.T) - 1]


@exercise.mistake
def not_centred(X: Array, lam: float) -> float:
    """You use `X` without centring it. The intercept takes care of the columns' means, so only
    their variation about those means counts."""
    return _shares(np.linalg.svd(X, compute_uv=False) ** 2, lam)


@exercise.mistake(slip=True)
def intercept_counted(X: Array, lam: float) -> float:
    """Your value is too large by one: it counts the intercept. Here only the slopes count."""
    return singular_values(X, lam) + 1


@exercise.mistake
def singular_values_not_squared(X: Array, lam: float) -> float:
    """You set `lam` against the singular values of the centred `X`. It is added to XᵀX, whose
    eigenvalues are their squares."""
    return _shares(np.linalg.svd(centered(X), compute_uv=False), lam)


@exercise.mistake
def covariance_matrix(X: Array, lam: float) -> float:
    """You add `lam` to the covariance matrix, which makes the penalty about n times too strong.
    It is added to the sums of squares and products, undivided."""
    return singular_values(X, lam * (len(X) - 1))


@exercise.variant(covariance_matrix)
def covariance_over_n(X: Array, lam: float) -> float:
    return singular_values(X, lam * len(X))


@exercise.mistake
def columns_standardised(X: Array, lam: float) -> float:
    """You scale the columns as well as centring them. Here they keep their own units."""
    return singular_values(X / X.std(axis=0), lam)


def _shares(eigenvalues: Array, lam: float) -> float:
    return float(np.sum(eigenvalues / (eigenvalues + lam)))
