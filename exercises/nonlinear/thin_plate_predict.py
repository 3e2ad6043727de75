r"""Thin-plate splines.

A thin-plate spline is a smoothing spline over two predictors. With $f_{11}$, $f_{12}$ and $f_{22}$
for second derivatives, it is the surface that minimises

$$\sum_{i=1}^{n} (y_i - f(x_i))^2 + \lambda \iint (f_{11}^2 + 2 f_{12}^2 + f_{22}^2)$$

The solution is a plane, plus a radial term for each training row:

$$f(x) = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \sum_{j=1}^{n} \alpha_j \, \eta(r_j)$$

Here $r_j$ is the Euclidean distance from $x$ to row $j$, and $\eta(r) = r^2 \ln(r) / (8\pi)$, with
$\eta(0) = 0$. Let $E$ be the n×n matrix of $\eta$ between training rows, and $T$ be `X` after a
column of ones. The coefficients solve

$$(E + \lambda I) \alpha + T \beta = y, \qquad T^\top \alpha = 0$$

`X` is n×2, with distinct rows that are not all on one line; use its columns as given. `y` has n
values, `X_new` is m×2, and `lam` is the number $\lambda > 0$. Return $f$ at the m new rows.
"""

import numpy as np

import reference
from exercises.nonlinear._surfaces import eta, picture, surface
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers
from reference import squared_distances, with_intercept

exercise = Exercise(
    reference.thin_plate_predict,
    __doc__,
    section="ESL 5.7",
    order=6,
    answer=Numbers(rtol=1e-4, floor=0.1),
    example=(
        np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]),
        np.array([0.0, 0, 0, 4]),
        np.array([[0.5, 0.5], [1, 1]]),
        0.1,
    ),
    forbid=["scipy.interpolate.RBFInterpolator", "scipy.interpolate.Rbf"],
    hints=[
        "Write η for a whole table of distances first. At r = 0 it must give 0, not NaN.",
        "The two equations are one linear system in n + 3 unknowns: α, and then β.",
        "Its matrix is `np.block([[E + lam * I, T], [T.T, zeros]])`; `y` and three zeros go on the "
        "right. To predict, use η between the new rows and the training rows.",
    ],
)
exercise.picture(picture)


@exercise.case("a light penalty", lam=0.05)
@exercise.case("a heavy penalty", n=40, lam=5.0)
@exercise.case("few rows", n=8, lam=0.2)
@exercise.case("new rows that are training rows", n=25, lam=1.0, repeat=True)
@exercise.case("integer arrays", n=20, lam=0.5, integers=True)
def draw(
    rng: Rng, lam: float, n: int = 30, integers: bool = False, repeat: bool = False
) -> tuple[Array, Array, Array, float]:
    X, y = data.curved(rng, n, 2, integers=integers)
    X_new = data.near(rng, X, n // 3 + 1)
    if repeat:
        X_new[::2] = X[: len(X_new[::2])]
    return X, y, X_new, lam * 2 ** int(rng.integers(3))


@exercise.require
def distinct_rows_off_a_line(X: Array, y: Array, X_new: Array, lam: float) -> bool:
    is_spread = np.linalg.cond(reference.centered(X)) < 10
    return bool(is_spread and len(np.unique(X, axis=0)) == len(X) > 3)


@exercise.alternative
def one_block_inverse(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    return surface(X, y, X_new, lam)[:, None]


@exercise.alternative
def generalised_least_squares(X: Array, y: Array, X_new: Array, lam: float) -> list[float]:
    T, M = with_intercept(X), eta(squared_distances(X, X)) + lam * np.eye(len(X))
    beta = np.linalg.solve(T.T @ np.linalg.solve(M, T), T.T @ np.linalg.solve(M, y))
    alpha = np.linalg.solve(M, y - T @ beta)
    return list(with_intercept(X_new) @ beta + eta(squared_distances(X_new, X)) @ alpha)


@exercise.mistake(slip=True)
def constant_left_out(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    """Your penalty is 8π times too weak, as it is when η lacks its divisor. Some software leaves
    that out, but then `lam` no longer multiplies the integral in the statement."""
    return surface(X, y, X_new, lam / (8 * np.pi))


@exercise.mistake(slip=True)
def log_of_the_square(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    """Your penalty is half of what it should be, as it is when η takes the logarithm of the squared
    distance. That is twice the logarithm of the distance."""
    return surface(X, y, X_new, lam / 2)


@exercise.mistake
def squared_distance_for_distance(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    """You give η the squared distance, which it then squares again. It takes the distance."""
    return surface(X, y, X_new, lam, lambda r2: eta(r2**2))


@exercise.mistake
def no_plane(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    """Your surface has only the radial terms. It also needs the plane, which costs no penalty, and
    the three conditions on α that come with it."""
    alpha = np.linalg.solve(eta(squared_distances(X, X)) + lam * np.eye(len(X)), y)
    return eta(squared_distances(X_new, X)) @ alpha


@exercise.mistake
def penalty_unused(X: Array, y: Array, X_new: Array, lam: float) -> Array:
    """Your surface passes through every training point: `lam` has no effect on it."""
    return reference.thin_plate_predict(X, y, X_new, 0)
