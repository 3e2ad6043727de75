r"""Backward stepwise selection.

Start with all the columns. At each step, try leaving out each column that remains, refit least
squares with an intercept, and keep the smaller model with the least residual sum of squares:

$$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

`X` is an n×p array with no intercept column, and `y` has n values. Return a list of p lists,
**smallest first**: the one column that remains at the end, the two that remained before that, and
so on up to all p. Indices are those of `X`, from 0. Every fit is unique, and no two candidates tie.
"""

import numpy as np

import reference
from exercises.selection import _subsets as search
from exercises.selection._mistakes import tells_mistakes_apart
from exercises.selection._subsets import Path, least_rss
from grader.authoring import Array, Exercise, Rng
from grader.compare import Subsets

exercise = Exercise(
    reference.backward_stepwise,
    __doc__,
    section="ISLR 6.1.2",
    order=3,
    answer=Subsets(),
    example=(np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([1.0, 2, 5, 8])),
    forbid=search.LIBRARIES,
    hints=[
        "First write a helper that gives the RSS of least squares on a list of columns.",
        "Keep a list of the columns that remain. Each candidate is that list less one of them.",
        "Record the list, move to the candidate with the least RSS, repeat. Reverse at the end.",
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
    return len(path) < 5 or path != [sorted(subset) for subset in ranked_once(X, y)]


@exercise.alternative
def by_the_normal_equations(X: Array, y: Array) -> Path:
    return search.backward(X.shape[1], least_rss(X, y))


@exercise.alternative
def least_t_statistic_in_a_dict(X: Array, y: Array) -> dict[int, Array]:
    path = {X.shape[1]: np.arange(X.shape[1])}
    for size in range(X.shape[1], 1, -1):
        D = reference.with_intercept(X[:, path[size]])
        inverse = np.linalg.inv(D.T @ D)
        t_squared = (inverse @ D.T @ y) ** 2 / np.diag(inverse)
        path[size - 1] = np.delete(path[size], t_squared[1:].argmin())
    return path


@exercise.mistake
def running_best_not_updated(X: Array, y: Array) -> Path:
    """Each step drops the last column, whatever the RSS. That happens when the least RSS so far is
    not updated within a step, so that every candidate seems to beat it."""
    return search.backward(X.shape[1], lambda subsets: subsets[-1])


@exercise.mistake
def ranked_once(X: Array, y: Array) -> Path:
    """You rank the columns once, in the full model. Dropping one changes how much the others are
    needed, so every step must refit and compare afresh."""
    p = X.shape[1]
    return search.ranked(-search.rss(X, y, search.subsets_of_size(p, p - 1))[::-1])


@exercise.mistake
def ranked_one_at_a_time(X: Array, y: Array) -> Path:
    """You drop the column that fits worst alone. What counts is the RSS of the columns that
    remain, fitted together."""
    return search.ranked_singly(X, y)


@exercise.mistake
def most_useful_dropped(X: Array, y: Array) -> Path:
    """You drop the column whose loss raises the RSS most. Drop the one that is missed least."""
    return search.backward(X.shape[1], search.greatest_rss(X, y))


@exercise.mistake
def no_intercept(X: Array, y: Array) -> Path:
    """You compare fits that have no intercept. Every model has one, and it is never dropped."""
    return search.backward(X.shape[1], least_rss(X, y, intercept=False))


@exercise.mistake(slip=True)
def largest_first(X: Array, y: Array) -> Path:
    """Your subsets are right, but the largest comes first. List them from size 1 up to size p."""
    return by_the_normal_equations(X, y)[::-1]
