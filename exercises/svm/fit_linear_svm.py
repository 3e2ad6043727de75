r"""The support vector classifier.

A linear classifier predicts the sign of $f(x) = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$. The
support vector classifier wants a wide margin, which means small slopes, and pays a hinge loss for
each row that is inside the margin or beyond it on the wrong side. It minimises

$$\frac{1}{2} \sum_{j=1}^{p} \beta_j^2 + \text{cost} \sum_{i=1}^{n} \max(0, 1 - y_i f(x_i))$$

The intercept is not penalised. A larger `cost` tolerates less, so it runs the other way from the
budget C in ISLR. `X` is n×p with no intercept column, `y` holds n values of −1 and 1, and `cost` is
a positive number. Return the p + 1 coefficients, intercept first.

Any coefficients pass whose objective is within 2% of the minimum. Subgradient descent from zeros
gets there in 5,000 steps of size 0.001 on the objective as written. So does
`scipy.optimize.minimize` from zeros, by its default method. Avoid its Nelder–Mead and Powell
methods, which stall at kinks.
"""

from typing import Any

import numpy as np
import scipy

import reference
from exercises.svm import _margins as margins
from exercises.svm._margins import EXCESS, excess, objective
from grader.authoring import Array, Exercise, Mismatch, Rng

exercise = Exercise(
    reference.fit_linear_svm,
    __doc__,
    section="ISLR 9.2.2",
    order=1,
    answer=margins.Hyperplane(),
    example=(np.array([[0], [1], [5], [7]]), np.array([-1, -1, 1, 1]), 1),
    forbid=margins.LIBRARIES,
    hints=[
        "Write the objective as a function first, so that you can watch it fall.",
        r"Only rows with $y_i f(x_i) < 1$ have a loss. Find them afresh at every step.",
        r"The slopes' subgradient is $\beta - \text{cost} \sum y_i x_i$ over those rows, and the "
        r"intercept's is $-\text{cost} \sum y_i$.",
    ],
)
exercise.minimises(objective)
exercise.picture(margins.boundary)
SMALL_COST, UNEVEN_COST = 0.04, 0.25


@exercise.case("overlapping classes", cost=1, gap=0.9)
@exercise.case("a small cost", cost=SMALL_COST, gap=1.3, shift=0.3)
@exercise.case("few 1s, away from the origin", cost=UNEVEN_COST, n=32, share=0.32, shift=1.3)
@exercise.case("one predictor, a large cost", cost=1.5, p=1, gap=0.9)
@exercise.case("integer arrays", cost=0.15, n=36, p=3, share=0.6, integers=True)
def draw(
    rng: Rng, cost: float, n: int = 30, p: int = 2, integers: bool = False, **shape: Any
) -> tuple[Array, Array, float]:
    X, y = margins.two_clouds(rng, n, p, **shape)
    return X.round().astype(int) if integers else X, y, cost


@exercise.require
def within_reach_of_descent(X: Array, y: Array, cost: float) -> bool:
    """The minimum is not far from zero, nor so low that a fixed step's jitter is 2% of it."""
    beta = margins.optimum(X, y, cost)
    is_near = np.abs(beta).max() < 2.5 and np.abs(beta[1:]).max() > 0.2
    return bool(is_near and objective(beta, X, y, cost) > cost * len(y) / 6)


@exercise.require
def mistakes_cost_enough(X: Array, y: Array, cost: float) -> bool:
    shown_by = {
        SMALL_COST: [mean_hinge, half_left_out, cost_inverted],
        UNEVEN_COST: [no_intercept, intercept_penalised, intercept_negated, squared_hinge],
    }
    answers = (mistake(X, y, cost) for mistake in shown_by.get(cost, []))
    return all(excess(beta, X, y, cost) > 2 * EXCESS for beta in answers)


@exercise.require
def within_reach_of_bfgs(X: Array, y: Array, cost: float) -> bool:
    """scipy's default method stalls at a kink, short of 2%, on about one dataset in 400."""
    return excess(general_optimiser(X, y, cost), X, y, cost) < EXCESS / 4


@exercise.judge()
def near_the_minimum(got: Array, expected: Array, X: Array, y: Array, cost: float) -> None:
    mine, least = objective(got, X, y, cost), objective(expected, X, y, cost)
    if not mine <= (1 + EXCESS) * least:
        allowed = f"the minimum is {least:.5g}, and up to {(1 + EXCESS) * least:.5g} passes"
        raise Mismatch(f"Your coefficients give an objective of {mine:.5g}, but {allowed}.")


@exercise.alternative
def subgradient_descent(X: Array, y: Array, cost: float) -> tuple[float, Array]:
    beta = margins.descend(X, y, cost)
    return beta[0], beta[1:]


@exercise.alternative
def general_optimiser(X: Array, y: Array, cost: float) -> Array:
    return scipy.optimize.minimize(objective, np.zeros(X.shape[1] + 1), (X, y, cost)).x


@exercise.mistake(slip=True)
def mean_hinge(X: Array, y: Array, cost: float) -> Array:
    """Your hinge loss is averaged over the rows, or your penalty is counted once for every row.
    Either way the penalty weighs n times too much: it is set once against the summed loss."""
    return reference.fit_linear_svm(X, y, cost / len(y))


@exercise.variant(mean_hinge)
def mean_hinge_by_descent(X: Array, y: Array, cost: float) -> Array:
    # The intercept's steps are n times smaller too, so it ends far from its own optimum.
    return margins.descend(X, y, cost / len(y))


@exercise.mistake(slip=True)
def half_left_out(X: Array, y: Array, cost: float) -> Array:
    """Your penalty weighs twice what it should. It is half the sum of the squared slopes, so its
    gradient is the slopes themselves, with no factor of 2."""
    return reference.fit_linear_svm(X, y, cost / 2)


@exercise.mistake
def cost_inverted(X: Array, y: Array, cost: float) -> Array:
    """Your `cost` works in reverse, as if it weighed the penalty. It multiplies the hinge loss."""
    return reference.fit_linear_svm(X, y, 1 / cost)


@exercise.mistake
def no_intercept(X: Array, y: Array, cost: float) -> Array:
    """Your intercept is never updated, so your boundary is forced through the origin."""
    return np.r_[0, margins.through_the_origin(X, y, cost)]


@exercise.mistake
def intercept_penalised(X: Array, y: Array, cost: float) -> Array:
    """You penalise the intercept along with the slopes, which pulls the boundary towards the
    origin. The width of the margin depends on the slopes alone."""
    return margins.through_the_origin(reference.with_intercept(X), y, cost)


@exercise.mistake(slip=True)
def intercept_negated(X: Array, y: Array, cost: float) -> Array:
    """Your intercept has the wrong sign, as it does for a boundary written w·x − b. Here the
    intercept is added."""
    beta = margins.optimum(X, y, cost)
    return np.r_[-beta[0], beta[1:]]


@exercise.mistake
def intercept_climbs(X: Array, y: Array, cost: float) -> Array:
    """Your intercept runs away, because its subgradient has the wrong sign. Like the slopes', it
    subtracts `cost` times a sum over the rows that have a loss."""
    return margins.descend(X, y, cost, intercept_sign=-1)


@exercise.mistake
def squared_hinge(X: Array, y: Array, cost: float) -> Array:
    """You minimise the square of the hinge loss. The loss itself grows only in proportion to how
    far a row is past its margin."""
    return margins.least_squared_hinge(X, y, cost)
