r"""K-nearest neighbours regression.

To predict at a point $x_0$, find the $k$ training rows nearest to it, $N_0$, and take the plain
mean of their responses. A small $k$ follows the data closely, and a large one smooths it.

$$\hat f(x_0) = \frac{1}{k} \sum_{i \in N_0} y_i$$

Distance is Euclidean, $\sqrt{\sum_j (x_{0j} - x_{ij})^2}$, on the columns as given. A training row
at distance zero is a neighbour like any other.

`X` is n×p, `y` has its n responses, `X_new` is m×p, and `k` is an integer from 1 to n. The arrays
may hold integers. Return m predictions. No tie in distance decides who is a neighbour.
"""

from typing import Any

import numpy as np

import reference
from exercises.basics._evidence import tells_mistakes_apart
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers
from reference import squared_distances

MANY = 70

exercise = Exercise(
    reference.knn_regress,
    __doc__,
    section="ISLR 3.5",
    order=8,
    answer=Numbers(),
    example=(np.array([[0], [1], [3], [7]]), np.array([2, 4, 9, 5]), np.array([[0], [6]]), 2),
    forbid=["sklearn.neighbors.KNeighborsRegressor"],
    hints=[
        "Deal with one new row at a time: distances, then the nearest k, then their responses.",
        "`np.argsort` gives row numbers from the smallest distance to the largest.",
        "Index `y` with the first k of those row numbers, and take the mean.",
    ],
)


@exercise.case("one column", p=1, k=4)
@exercise.case("one neighbour", k=1)
@exercise.case("four columns", n=MANY, p=4, k=5)
@exercise.case("new rows that are training rows", k=3, seen=True)
@exercise.case("integer arrays", p=3, k=7, integers=True)
def draw(
    rng: Rng, k: int, n: int = 45, p: int = 2, seen: bool = False, integers: bool = False
) -> tuple[Array, Array, Array, int]:
    X, y = data.curved(rng, n, p)
    if integers:  # spread out, so that few distances tie
        X, y = (4 * X).round().astype(int), y.round().astype(int)
    return X, y, X[::3].copy() if seen else data.near(rng, X, n // 3), k


@exercise.require
def clear_and_telling(X: Array, y: Array, X_new: Array, k: int) -> bool:
    distances = np.sort(squared_distances(X_new, X))
    if k >= len(X) or not data.apart(distances[:, k - 1 : k + 1], 1e-5):
        return False
    return len(X) < MANY or tells_mistakes_apart(exercise, X, y, X_new, k)


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array, *rest: Any) -> None:
    if X.shape[1] == 1:
        return drawing.curve(ax, rest[0][:, 0], value, other, X[:, 0], y)
    return drawing.series(ax, range(len(value)), value, other, "row of X_new", "prediction")


@exercise.alternative
def sorted_pairs(X: Array, y: Array, X_new: Array, k: int) -> list[float]:
    ranked = (sorted(zip(np.linalg.norm(X - x, axis=1), y)) for x in X_new)
    return [sum(response for _, response in pairs[:k]) / k for pairs in ranked]


@exercise.alternative
def expanded_squares(X: Array, y: Array, X_new: Array, k: int) -> Array:
    nearest = np.argpartition(np.sum(X**2, axis=1) - 2 * X_new @ X.T, k - 1)[:, :k]
    return y[nearest].mean(axis=1, keepdims=True)


@exercise.mistake
def root_before_sum(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your distance adds up the absolute differences, as it does when the root is taken before the
    sum. Euclidean distance sums the squares first."""
    return y[np.argsort(np.abs(X_new[:, None] - X).sum(axis=2), kind="stable")[:, :k]].mean(axis=1)


@exercise.mistake
def nearest_only(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You return the response of the single nearest row. All `k` nearest should be averaged."""
    return reference.knn_regress(X, y, X_new, 1)


@exercise.mistake
def nearest_skipped(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You pass over the nearest row and use the next `k`. The nearest is a neighbour too, even at
    distance zero."""
    return y[np.argsort(squared_distances(X_new, X), kind="stable")[:, 1 : k + 1]].mean(axis=1)


@exercise.mistake
def weighted_mean(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your nearer neighbours count for more. Here each of the `k` has the same weight."""
    distances = np.sqrt(squared_distances(X_new, X))
    weights = (distances <= np.sort(distances)[:, [k - 1]]) / (distances + 1e-12)
    return weights @ y / weights.sum(axis=1)


@exercise.mistake(slip=True)
def columns_rescaled(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You standardise the columns first. That is often wise, but it changes who is nearest, and
    here distance is on the columns as given."""
    return reference.knn_regress(X / X.std(axis=0), y, X_new / X.std(axis=0), k)
