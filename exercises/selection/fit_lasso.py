r"""The lasso.

The lasso penalises the slopes' absolute values, which sets some of them to exactly zero. With
$\hat y_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$, it minimises

$$\frac{1}{2n} \sum_{i=1}^{n} (y_i - \hat y_i)^2 + \lambda \sum_{j=1}^{p} \lvert \beta_j \rvert$$

Note the $1/(2n)$. The intercept is not penalised, and the columns are used as given: do not
standardise them. There is no closed form, but with centred data and the other slopes held fixed,
the best $\beta_j$ is

$$\beta_j = \frac{\mathrm{sign}(\rho_j) \max(\lvert \rho_j \rvert - \lambda, 0)}{x_j^\top x_j / n}$$

where $\rho_j = x_j^\top r_j / n$, and $r_j$ holds the residuals of the fit without column $x_j$.
Coordinate descent cycles through the slopes, until none moves by more than 1e-6 in a whole cycle.
Other methods pass if they reach the minimum. Plain gradient descent and general optimisers, such as
`scipy.optimize.minimize` on this objective, do not: they stall at the kinks, where a slope is zero.

`X` is n×p with no intercept column, `y` has n values, and `lam` is the number $\lambda > 0$.
Return the p + 1 coefficients, intercept first. The minimum is unique.
"""

import numpy as np

import reference
from exercises.selection import _lasso as lasso
from exercises.selection._lasso import coordinate_descent, through_the_means
from exercises.selection._mistakes import tells_mistakes_apart
from exercises.selection._shrinkage import coefficient_path, on_standardised_columns
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import centered, fit_lasso, with_intercept

exercise = Exercise(
    fit_lasso,
    __doc__,
    section="ISLR 6.2.2",
    order=7,
    answer=Numbers(rtol=1e-3, floor=1),
    example=(np.array([[0.0, 0], [2, 0], [0, 2], [2, 2]]), np.array([1.0, 2, 7, 8]), 1.0),
    forbid=["sklearn.linear_model", "statsmodels.base.elastic_net"],
    hints=[
        "Centre `X` and `y`, find the slopes, and then put the fit through the original means.",
        r"The residuals without column j are the current residuals plus $x_j \beta_j$.",
        "From zeros, update each slope in turn. Repeat until none moves by more than 1e-6.",
    ],
)
exercise.alternative(lasso.intercept_as_a_coordinate)
exercise.alternative(lasso.proximal_gradient_descent)


@exercise.case("a light penalty", lam=0.3)
@exercise.case("one predictor", n=20, p=1, lam=0.7)
@exercise.case("eight predictors, some of them useless", n=70, p=8, lam=0.5)
@exercise.case("a heavy penalty", n=50, p=5, lam=2.0)
@exercise.case("integer arrays", n=30, p=4, lam=1.2, integers=True)
def draw(
    rng: Rng, lam: float, n: int = 40, p: int = 3, integers: bool = False
) -> tuple[Array, Array, float]:
    p = min(p, n // 2)
    X = data.columns(rng, n, p, integers=integers, mild=True)
    slopes = data.coefficients(rng, p) * (rng.permutation(p) >= p // 3)
    y = data.coefficients(rng, 1, 2, 5) + X @ slopes + rng.normal(size=n)
    return X, y.round().astype(int) if integers else y, round(lam * rng.uniform(0.8, 1.3), 1)


@exercise.require
def fair_to_descent_and_telling(X: Array, y: Array, lam: float) -> bool:
    if np.linalg.cond(with_intercept(X)) > 8:
        return False
    beta, p = fit_lasso(X, y, lam), X.shape[1]
    # The tolerance is a share of the largest coefficient, and a solver's error is not.
    if np.abs(beta).max() < 1:
        return False
    if not min(p, 2) <= np.count_nonzero(beta[1:]) <= p - (p > 3):
        return False
    return p < 8 or tells_mistakes_apart(exercise, beta, X, y, lam)


@exercise.minimises
def penalised_loss(beta: Array, X: Array, y: Array, lam: float) -> float:
    return np.mean((y - with_intercept(X) @ beta) ** 2) / 2 + lam * np.sum(np.abs(beta[1:]))


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array, lam: float) -> None:
    coefficient_path(ax, fit_lasso, value, other, X, y, lam)


@exercise.mistake
def intercept_penalised(X: Array, y: Array, lam: float) -> Array:
    """You shrink the intercept along with the slopes. The penalty covers the p slopes only."""
    return coordinate_descent(with_intercept(X), y, np.full(X.shape[1] + 1, lam))


@exercise.mistake(slip=True)
def penalty_beside_a_sum(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is far too weak: you set `lam` against sums over the rows. The objective divides
    the RSS by 2n, so it is set against means."""
    return fit_lasso(X, y, lam / len(y))


@exercise.variant(penalty_beside_a_sum)
def penalty_beside_the_rss(X: Array, y: Array, lam: float) -> Array:
    return fit_lasso(X, y, lam / (2 * len(y)))


@exercise.mistake(slip=True)
def penalty_halved(X: Array, y: Array, lam: float) -> Array:
    """Your penalty is half of what it should be, as if the RSS were divided by n and not by 2n."""
    return fit_lasso(X, y, lam / 2)


@exercise.mistake
def one_sweep(X: Array, y: Array, lam: float) -> Array:
    """You update each slope only once. Each update changes what is best for the others, so repeat.
    If you do loop, check that the old and new slopes you compare are not the same array."""
    slopes = coordinate_descent(centered(X), centered(y), np.full(X.shape[1], lam), sweeps=1)
    return through_the_means(X, y, slopes)


@exercise.mistake
def divided_before_thresholding(X: Array, y: Array, lam: float) -> Array:
    """You divide by the column's mean square and then take off `lam`, which is right only for
    columns of variance 1. The threshold comes first, and the division after it."""
    return through_the_means(X, y, coordinate_descent(centered(X), y, lam * X.var(axis=0)))


@exercise.mistake
def sign_dropped(X: Array, y: Array, lam: float) -> Array:
    """Your soft threshold drops the sign, so no slope can be negative. It takes `lam` off the size
    of ρ, and then gives the result the sign of ρ."""
    return lasso.thresholded_by(lambda rho: max(abs(rho) - lam, 0), X, y)


@exercise.variant(sign_dropped)
def negative_side_forgotten(X: Array, y: Array, lam: float) -> Array:
    return lasso.thresholded_by(lambda rho: max(rho - lam, 0), X, y)


@exercise.mistake
def columns_standardised(X: Array, y: Array, lam: float) -> Array:
    """You standardise the columns, which changes how hard each slope is penalised. That is often
    wise, but here the penalty is on the slopes of the columns as given."""
    return on_standardised_columns(fit_lasso, X, y, lam)


@exercise.variant(columns_standardised)
def left_on_the_standard_scale(X: Array, y: Array, lam: float) -> Array:
    return fit_lasso(reference.standardize(X, X), y, lam)


@exercise.mistake
def intercept_is_mean(X: Array, y: Array, lam: float) -> Array:
    """Your slopes are right, but your intercept is the mean of `y`. That is the intercept for
    centred predictors; here it must also allow for the means of the columns."""
    return np.r_[y.mean(), fit_lasso(X, y, lam)[1:]]
