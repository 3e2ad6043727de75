r"""A support vector machine with a radial kernel.

A kernel lets the boundary curve. With $K(x, x') = \exp(-\gamma \lVert x - x' \rVert^2)$, the
decision value at $x$ is $f(x) = \beta_0 + \sum_i \alpha_i y_i K(x, x_i)$. The $\alpha_i$ maximise

$$\sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K(x_i, x_j)$$

subject to $0 \le \alpha_i \le \text{cost}$ and $\sum_i \alpha_i y_i = 0$. A row whose $\alpha_i$ is
strictly between those bounds lies on its margin, where $f(x_i) = y_i$, and that fixes $\beta_0$.
There are always at least two such rows. Allow for rounding when you look for them: count an
$\alpha_i$ within $10^{-4}$ of a bound as on it.

`X` is n×p with n at most 40, `y` holds n values of −1 and 1, `X_new` is m×p, and `cost` and `gamma`
are positive numbers. Use the columns as given. Return the m decision values, not their signs. You
may solve for $\alpha$ with a general optimiser, such as `scipy.optimize.minimize`. Sequential
minimal optimisation passes too, if it goes on until no row breaks its condition by more than 0.001.
"""

from typing import Any

import numpy as np

import reference
from exercises.svm._margins import LIBRARIES, dual_by_pairs, dual_by_slsqp, radial, two_clouds
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import fit_kernel_machine

TOLERANCE = Numbers(rtol=0.02, floor=1)

exercise = Exercise(
    reference.kernel_svm_decision,
    __doc__,
    section="ISLR 9.3.2",
    order=2,
    answer=TOLERANCE,
    example=(np.array([[0], [1]]), np.array([-1, 1]), np.array([[0], [2]]), 5, 1),
    forbid=LIBRARIES,
    hints=[
        "Three steps: the n×n kernel matrix, the α that solve the problem, then the intercept.",
        "Minimise the negative by `method='SLSQP'`, with `bounds` and one equality constraint.",
        r"Average $y_i - \sum_j \alpha_j y_j K(x_i, x_j)$ over rows with "
        r"$10^{-4} < \alpha_i < \text{cost} - 10^{-4}$ to get $\beta_0$.",
    ],
)


@exercise.case("one class inside the other", cost=2, gamma=0.3, n=32, ring=True)
@exercise.case("a small cost", cost=0.5, gamma=1)
@exercise.case("a large cost, a narrow kernel", cost=5, gamma=2, n=20)
@exercise.case("few 1s, and four predictors", cost=1.5, gamma=0.2, p=4, share=0.3)
@exercise.case("integer arrays", cost=1, gamma=0.05, p=3, integers=True)
def draw(
    rng: Rng, cost: float, gamma: float, n: int = 24, p: int = 2, share: float = 0.5, **form: bool
) -> tuple[Array, Array, Array, float, float]:
    X, y = two_clouds(rng, n, p, share, gap=0.8, shift=3)
    if form.get("ring"):
        radii = np.linalg.norm(X - X.mean(axis=0), axis=1) + rng.normal(0, 0.3, n)
        y = np.where(radii < np.quantile(radii, 0.4), 1, -1)
    if form.get("integers"):
        X = (3 * X).round().astype(int)
    return X, y, data.near(rng, X, n // 2), cost, gamma


@exercise.require
def clear_margins(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> bool:
    """No α is so near a bound that thresholds would disagree, and the values are not all small."""
    intercept, weights = fit_kernel_machine(radial(X, X, gamma), y, cost)
    room = np.minimum(np.abs(weights), cost - np.abs(weights))
    largest = np.abs(intercept + radial(X_new, X, gamma) @ weights).max()
    is_clear = np.all((room < 1e-8) | (room > 0.005)) and len(np.unique(X, axis=0)) == len(X)
    return bool(is_clear and np.sum(room > 0.005) >= 2 and largest > 0.9)


@exercise.require
def largest_cases_tell(X: Array, *rest: Any) -> bool:
    if len(X) < 32:
        return True
    solutions = [exercise.reference, *(m.implementations[0] for m in exercise.mistakes.values())]
    answers = np.array([solution(X, *rest) for solution in solutions])
    gaps = np.abs(answers[:, None] - answers).max(axis=2) / np.abs(answers).max(axis=1)
    return bool(np.all(gaps + np.eye(len(gaps)) > 1.5 * TOLERANCE.rtol))


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, *args: Any) -> None:
    drawing.bars(ax, [str(row) for row in range(len(value))], value, other)
    ax.set(xlabel="row of X_new", ylabel="decision value")


@exercise.alternative
def general_optimiser(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> Array:
    alpha = dual_by_slsqp(kernel := radial(X, X, gamma), y, cost)
    on_margin = (alpha > 1e-5) & (alpha < cost - 1e-5)
    return np.mean((y - kernel @ (alpha * y))[on_margin]) + radial(X_new, X, gamma) @ (alpha * y)


@exercise.alternative
def two_at_a_time(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> list[float]:
    intercept, weights = dual_by_pairs(radial(X, X, gamma), y, cost)
    return [intercept + similarities @ weights for similarities in radial(X_new, X, gamma)]


@exercise.mistake
def intercept_left_out(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> Array:
    """Your decision values lack the intercept. It is not among the α: it must be found afterwards,
    from the rows that lie on the margin."""
    return radial(X_new, X, gamma) @ fit_kernel_machine(radial(X, X, gamma), y, cost)[1]


@exercise.mistake
def all_support_vectors(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> Array:
    """Your intercept is averaged over every support vector. Those whose α has reached `cost` are
    past the margin, not on it, so f(x) = y does not hold for them."""
    weights = fit_kernel_machine(kernel := radial(X, X, gamma), y, cost)[1]
    intercept = np.mean((y - kernel @ weights)[np.abs(weights) > 1e-5])
    return intercept + radial(X_new, X, gamma) @ weights


@exercise.mistake(slip=True)
def gamma_as_a_width(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> Array:
    """You treat `gamma` as the width σ in exp(−d²/2σ²). It multiplies the squared distance, so a
    larger `gamma` makes the kernel narrower."""
    return reference.kernel_svm_decision(X, y, X_new, cost, 1 / (2 * gamma**2))


@exercise.mistake
def distance_not_squared(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> Array:
    """Your kernel uses the distance between two rows. The radial kernel uses its square."""
    old, new = (np.exp(-gamma * np.sqrt(reference.squared_distances(A, X))) for A in (X, X_new))
    intercept, weights = fit_kernel_machine(old, y, cost)
    return intercept + new @ weights


@exercise.mistake
def signs_only(X: Array, y: Array, X_new: Array, cost: float, gamma: float) -> Array:
    """You return the predicted classes. Return the decision values whose signs they are."""
    return np.sign(reference.kernel_svm_decision(X, y, X_new, cost, gamma))
