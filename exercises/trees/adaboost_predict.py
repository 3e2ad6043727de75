r"""AdaBoost.

AdaBoost.M1 fits stumps one after another, and makes each attend to the rows that the last one got
wrong. Start with equal weights $w_i$. Then, `n_trees` times, find the stump $G$ with the least
weighted error $e$, and give it the vote $\alpha$:

$$e = \frac{\sum_i w_i I(y_i \ne G(x_i))}{\sum_i w_i} \qquad \alpha = \log \frac{1 - e}{e}$$

Then multiply the weight of each row that it got wrong by $\exp(\alpha)$. A new row's label is the
sign of the sum of $\alpha G(x)$ over the stumps.

A stump compares one column with a threshold, and predicts 1 on one side and −1 on the other, either
way round. **Put each threshold midway** between two neighbouring values of its column. Splitting
for the least weighted Gini index, as libraries do, with the weighted majority on each side, passes
too.

`X` is n×p, `y` holds n values of −1 and 1, and `X_new` is m×p. Return the m labels. Every stump's
error is above 0, and there are no ties: between the best stumps, with a threshold, or in the vote.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Labels

exercise = Exercise(
    reference.adaboost_predict,
    __doc__,
    section="ESL 10.1",
    order=12,
    answer=Labels(),
    example=(
        np.array([[1.0], [2], [3], [4], [5], [6]]),
        np.array([-1, -1, 1, 1, -1, 1]),
        np.array([[0.0], [3], [5], [7]]),
        3,
    ),
    forbid=["sklearn.ensemble"],
    hints=[
        "Write the search for one stump first: every column, every midpoint, and both ways round.",
        "With weights that sum to 1, a stump's error is `w[predicted != y].sum()`.",
        "Each round, add `alpha` times the stump's labels for `X_new` to a total, then reweight.",
    ],
)


class Stump(NamedTuple):
    """A split, the labels of its sides, and how much worse the next best split is."""

    feature: int
    threshold: float
    left: float
    right: float
    lead: float

    def predict(self, X: Array) -> Array:
        return np.where(X[:, self.feature] < self.threshold, self.left, self.right)


@exercise.case("three predictors", n_trees=10, n=40, p=3)
@exercise.case("one predictor", n_trees=5, p=1)
@exercise.case("two predictors", n_trees=14)
@exercise.case("a single stump", n_trees=1, p=4)
@exercise.case("integer arrays", n_trees=7, integers=True)
def draw(
    rng: Rng, n_trees: int, n: int = 30, p: int = 2, integers: bool = False
) -> tuple[Array, Array, Array, int]:
    X, response = data.curved(rng, n, p)
    y = np.where(response + rng.normal(0, 1.5, n) > np.quantile(response, 0.55), 1, -1)
    X_new = data.near(rng, X, max(2, n * n // 12))
    if integers:
        # Midpoints of multiples of 4 are even, so no odd value lies on a threshold.
        X, X_new = 4 * (2 * X).round().astype(int), 2 * (4 * X_new).round().astype(int) + 1
    return X, y, X_new, min(n_trees, n // 2)


@exercise.require
def no_ties(X: Array, y: Array, X_new: Array, n_trees: int) -> bool:
    for criterion in ("error", "gini"):
        votes = np.zeros(len(X_new))
        for stump, alpha in _rounds(X, y, n_trees, criterion):
            is_clear = np.abs(X_new[:, stump.feature] - stump.threshold).min() > 1e-4
            if not (is_clear and stump.lead > 1e-7 and 1e-3 < alpha < 10):
                return False
            votes += alpha * stump.predict(X_new)
        if np.abs(votes).min() < 1e-4 or len(set(votes > 0)) < 2:
            return False
    return len(X) != 40 or shows_every_mistake(exercise, X, y, X_new, n_trees)


@exercise.picture
def picture(
    ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array, X_new: Array, n_trees: int
) -> Any:
    mine, theirs = np.asarray(value, dtype=float), np.asarray(other, dtype=float)
    if X.shape[1] == 1:
        return drawing.curve(ax, X_new[:, 0], mine, theirs, X[:, 0], y)
    if X.shape[1] == 2:
        return drawing.decisions(ax, X, y, X_new, mine, theirs)
    return False


def _best_stump(X: Array, y: Array, weights: Array, criterion: str) -> Stump:
    """Find the best stump by "error" or "gini", from running totals of weights that sum to 1."""
    order, values = np.argsort(X, axis=0), np.sort(X, axis=0)
    # On each side, the margin is the weight of the 1s less that of the −1s.
    weight, left = (np.cumsum(w[order], axis=0)[:-1] for w in (weights, weights * y))
    right = weights @ y - left
    if criterion == "gini":
        gains = left**2 / np.maximum(weight, 1e-12) + right**2 / np.maximum(1 - weight, 1e-12)
    else:
        gains = abs(left - right)
    gains[values[1:] == values[:-1]] = -1
    i, j = np.unravel_index(gains.argmax(), gains.shape)
    second, best = np.sort(np.r_[-1, gains.ravel()])[-2:]
    if criterion == "gini":
        sides, lead = (left[i, j], right[i, j]), min(abs(left[i, j]), abs(right[i, j]))
    else:
        # A stump with the same label on both sides must not do as well, so allowing it is harmless.
        sides, lead = (left[i, j] - right[i, j], right[i, j] - left[i, j]), best - abs(weights @ y)
    lead = float(np.minimum(lead, best - second))
    labels = np.where(np.array(sides) > 0, 1, -1)
    return Stump(int(j), values[i : i + 2, j].mean(), labels[0], labels[1], lead)


def _rounds(
    X: Array,
    y: Array,
    n_trees: int,
    criterion: str = "error",
    reweight: Callable[[Array, float, Array], Array] = lambda w, a, wrong: w * np.exp(a * wrong),
    weighted_error: bool = True,
) -> Iterator[tuple[Stump, float]]:
    """Yield each round's stump and vote."""
    weights = np.full(len(y), 1 / len(y))
    for _ in range(n_trees):
        stump = _best_stump(X, y, weights, criterion)
        is_wrong = stump.predict(X) != y
        error = np.clip(weights @ is_wrong if weighted_error else is_wrong.mean(), 1e-10, 1 - 1e-10)
        alpha = np.log((1 - error) / error)
        yield stump, alpha
        weights = reweight(weights, alpha, is_wrong)
        weights = weights / weights.sum()


def _vote(rounds: Iterator[tuple[Stump, float]], X_new: Array) -> Array:
    return np.where(np.sum([alpha * stump.predict(X_new) for stump, alpha in rounds], 0) > 0, 1, -1)


@exercise.convention
def gini_stumps(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    return _vote(_rounds(X, y, n_trees, "gini"), X_new)


@exercise.alternative
def library_stumps(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    from sklearn.tree import DecisionTreeClassifier

    weights, votes = np.ones(len(y)), np.zeros(len(X_new))
    for _ in range(n_trees):
        stump = DecisionTreeClassifier(max_depth=1).fit(X, y, sample_weight=weights)
        is_wrong = stump.predict(X) != y
        odds = weights[~is_wrong].sum() / weights[is_wrong].sum()
        votes += np.log(odds) * stump.predict(X_new)
        weights[is_wrong] *= odds
    return np.sign(votes)


@exercise.alternative
def half_votes_both_ways(X: Array, y: Array, X_new: Array, n_trees: int) -> list[int]:
    rounds = _rounds(X, y, n_trees, reweight=lambda w, a, wrong: w * np.exp(a * (wrong - 0.5)))
    return _vote(((stump, alpha / 2) for stump, alpha in rounds), X_new).tolist()


@exercise.mistake
def first_stump_alone(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    """Your labels are those of the first stump alone. That happens if the weights never change or
    are reset each round, if the search ignores them, or if they grow for the wrong set of rows."""
    return _vote(_rounds(X, y, 1), X_new)


@exercise.mistake
def last_stump_alone(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    """Your labels are those of the last stump alone. Every stump votes, so add to the total in
    each round."""
    return list(_rounds(X, y, n_trees))[-1][0].predict(X_new)


@exercise.mistake
def equal_votes(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    """You give every stump the same vote. Multiply its labels by its own α, so that a more accurate
    stump counts for more."""
    return _vote(((stump, 1) for stump, _ in _rounds(X, y, n_trees)), X_new)


@exercise.mistake
def error_not_weighted(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    """You work out α from the plain share of rows that the stump gets wrong. Use their share of the
    weight."""
    return _vote(_rounds(X, y, n_trees, weighted_error=False), X_new)


@exercise.mistake(slip=True)
def two_versions_mixed(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    """You mix two ways of writing AdaBoost. Either multiply only the wrong rows by exp(α), or halve
    α and multiply every row by exp(−α·y·G(x))."""
    rounds = _rounds(X, y, n_trees, reweight=lambda w, a, wrong: w * np.exp(a / 2 * wrong))
    return _vote(rounds, X_new)


@exercise.variant(two_versions_mixed)
def whole_votes_both_ways(X: Array, y: Array, X_new: Array, n_trees: int) -> Array:
    rounds = _rounds(X, y, n_trees, reweight=lambda w, a, wrong: w * np.exp(a * (2 * wrong - 1)))
    return _vote(rounds, X_new)
