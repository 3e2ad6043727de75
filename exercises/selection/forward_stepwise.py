r"""Forward stepwise selection.

Start with no columns. At each step, try adding each unused column to those chosen so far, refit
least squares with an intercept, and keep the addition with the least residual sum of squares:

$$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

`X` is an n×p array with no intercept column, and `y` has n values. Return a list of p lists: all
the columns chosen after one step, after two steps, and so on until none is left. Column indices
count from 0. Every fit is unique, and no two candidates tie.
"""

import numpy as np

import reference
from exercises.selection import _subsets as search
from exercises.selection._mistakes import tells_mistakes_apart
from exercises.selection._subsets import Path, least_rss
from grader.authoring import Array, Exercise, Rng
from grader.compare import Subsets

exercise = Exercise(
    reference.forward_stepwise,
    __doc__,
    section="ISLR 6.1.2",
    order=2,
    answer=Subsets(),
    example=(np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([1.0, 2, 5, 8])),
    forbid=search.LIBRARIES,
    hints=[
        "First write a helper that gives the RSS of least squares on a list of columns.",
        "Keep a list `chosen`. The candidates of a step are `chosen + [j]` for each unused j.",
        "Repeat p times: replace `chosen` by the candidate with the least RSS, and record a copy.",
    ],
)
exercise.require(search.clear_of_ties)
exercise.picture(search.picture)


@exercise.case("four predictors", n=25, p=4)
@exercise.case("seven correlated predictors", n=50, p=search.TELLING_SIZE)
@exercise.case("columns on very different scales", scales=True, sign=-1)
@exercise.case("few rows", n=12, p=6, sign=0)
@exercise.case("integer arrays", n=30, integers=True, sign=0)
def draw(rng: Rng, n: int = 40, p: int = 5, sign: int = 1, **quirks: bool) -> tuple[Array, Array]:
    return search.overlapping(rng, n, p, sign, **quirks)


@exercise.require
def exposes_the_mistakes(X: Array, y: Array) -> bool:
    path = by_the_normal_equations(X, y)
    if len(path) >= search.TELLING_SIZE:
        return tells_mistakes_apart(exercise, path, X, y)
    return len(path) < 4 or path != ranked_one_at_a_time(X, y)


@exercise.alternative
def by_the_normal_equations(X: Array, y: Array) -> Path:
    return search.forward(X.shape[1], least_rss(X, y))


@exercise.alternative
def gram_schmidt(X: Array, y: Array) -> list[Array]:
    Z, unused, order = X - X.mean(axis=0), list(range(X.shape[1])), []
    while unused:
        j = max(unused, key=lambda j: (Z[:, j] @ y) ** 2 / (Z[:, j] @ Z[:, j]))
        Z = Z - np.outer(Z[:, j], Z[:, j] @ Z) / (Z[:, j] @ Z[:, j])
        unused.remove(j)
        order.append(j)
    return [np.array(order[: size + 1]) for size in range(len(order))]


@exercise.mistake
def running_best_not_updated(X: Array, y: Array) -> Path:
    """Each step adds the last unused column, whatever its RSS. That happens when the least RSS so
    far is not updated within a step, so that every candidate seems to beat it."""
    return search.forward(X.shape[1], lambda subsets: subsets[-1])


@exercise.mistake
def ranked_one_at_a_time(X: Array, y: Array) -> Path:
    """You rank the columns by how well each fits alone. What a column adds depends on those
    already chosen, so each candidate must be fitted together with them."""
    return search.ranked_singly(X, y)


@exercise.mistake
def fitted_to_the_residuals(X: Array, y: Array) -> Path:
    """You add the column that is most correlated with the current residuals. That undervalues a
    column which overlaps with the chosen ones: refit all the coefficients for each candidate."""

    def choose(subsets: Path) -> list[int]:
        chosen = X[:, subsets[0][:-1]]
        residuals = y - reference.ols_predict(chosen, y, chosen)
        return subsets[search.rss(X, residuals, [subset[-1:] for subset in subsets]).argmin()]

    return search.forward(X.shape[1], choose)


@exercise.mistake
def no_intercept(X: Array, y: Array) -> Path:
    """You compare fits that have no intercept. Every model has one, besides its columns."""
    return search.forward(X.shape[1], least_rss(X, y, intercept=False))


@exercise.mistake
def one_list_shared(X: Array, y: Array) -> Path:
    """Every entry of yours holds all the columns. That happens when each step records the same
    list, which then goes on growing. Record a copy of it."""
    return [list(range(X.shape[1]))] * X.shape[1]


@exercise.mistake(slip=True)
def only_the_added_column(X: Array, y: Array) -> list[int]:
    """Your order is right, but each entry holds only the column added at that step. It should
    list all the columns chosen so far."""
    return [subset[-1] for subset in by_the_normal_equations(X, y)]
