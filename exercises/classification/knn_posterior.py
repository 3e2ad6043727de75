r"""Class probabilities from nearest neighbours.

K-nearest neighbours estimates the chance of class $c$ at a point $x_0$ by that class's share of
$N_0$, the $k$ training rows nearest to the point:

$$\Pr(Y = c \mid x_0) = \frac{1}{k} \sum_{i \in N_0} I(y_i = c)$$

Distance is Euclidean on the columns as given, and no tie in distance decides who is in $N_0$.
`X` is n×p, `y` has its n labels, which may be numbers or text, and `X_new` is m×p. Return an array
with m rows and a column for every class in `y`, in sorted label order. A class with no row among
the neighbours gets 0.
"""

from collections import Counter
from typing import Any

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.classification._neighbors import clear_of_distance_ties
from exercises.classification._posteriors import by_first_appearance, picture, sample
from grader.authoring import Array, Exercise, Rng
from grader.compare import Numbers
from reference import squared_distances

exercise = Exercise(
    reference.knn_posterior,
    __doc__,
    section="ISLR 2.2.3",
    order=9,
    answer=Numbers(),
    example=(np.array([[0], [1], [3], [7]]), np.array([8, 5, 8, 6]), np.array([[0], [6]]), 2),
    forbid=["sklearn.neighbors.KNeighborsClassifier", "sklearn.neighbors.KNeighborsRegressor"],
    hints=[
        "Find the neighbours as in `knn_classify`. Only the last step differs.",
        "Take the classes from the whole of `y`, with `np.unique`, and not from the neighbours.",
        "For each class, the mean of `labels == c` over the k neighbours is its share.",
    ],
)
exercise.require(clear_of_distance_ties)
exercise.picture(picture)


@exercise.case("two classes", labels=(0, 1), k=5, p=3)
@exercise.case("one neighbour", labels=(1, 2, 3), k=1)
@exercise.case("text labels", labels=("ash", "elm", "oak"), n=60, p=4, k=4)
@exercise.case("one rare class", labels=(-1, 1), p=1, k=9, shares=(1, 5))
@exercise.case("integer arrays", labels=(2, 5, 7, 10), p=3, k=6, integers=True)
def draw(rng: Rng, k: int, n: int = 40, p: int = 2, **quirks: Any) -> tuple[Any, ...]:
    return *sample(rng, n, p, **quirks), k


@exercise.require
def largest_cases_tell(X: Array, y: Array, X_new: Array, k: int) -> bool:
    return len(X) < 60 or shows_every_mistake(exercise, X, y, X_new, k)


def is_near(distances: Array, k: int) -> Array:
    return distances <= np.sort(distances)[:, [k - 1]]


@exercise.alternative
def counted_row_by_row(X: Array, y: Array, X_new: Array, k: int) -> list[list[float]]:
    nearest = (sorted(range(len(X)), key=lambda i: sum((X[i] - x) ** 2))[:k] for x in X_new)
    return [[Counter(y[rows])[label] / k for label in sorted(set(y))] for rows in nearest]


@exercise.alternative
def by_matrix_products(X: Array, y: Array, X_new: Array, k: int) -> Array:
    return is_near(np.sum(X**2, axis=1) - 2 * X_new @ X.T, k) / k @ (y[:, None] == np.unique(y))


@exercise.mistake
def root_before_sum(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your distance adds up the absolute differences, as it does when the root is taken before the
    sum. Euclidean distance sums the squares first."""
    nearest = np.argsort(np.abs(X_new[:, None] - X).sum(axis=2), kind="stable")[:, :k]
    return (y[:, None] == np.unique(y))[nearest].mean(axis=1)


@exercise.mistake(slip=True)
def counts_for_shares(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You return how many neighbours each class has. A row of shares must sum to 1, not to `k`."""
    return reference.knn_posterior(X, y, X_new, k) * k


@exercise.mistake
def weighted_votes(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your nearer neighbours count for more. Here each of the `k` has exactly one vote."""
    distances = np.sqrt(squared_distances(X_new, X))
    votes = is_near(distances, k) / (distances + 1e-12) @ (y[:, None] == np.unique(y))
    return votes / votes.sum(axis=1, keepdims=True)


@exercise.mistake
def absent_classes_skipped(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You list only the classes that are among the neighbours, so the later ones slide into the
    wrong columns. A class with no neighbours keeps its place, with a share of 0."""
    shares = reference.knn_posterior(X, y, X_new, k)
    return np.take_along_axis(shares, np.argsort(shares == 0, kind="stable"), axis=1)


@exercise.variant(absent_classes_skipped)
def rows_of_unequal_length(X: Array, y: Array, X_new: Array, k: int) -> list[Array]:
    return [row[row > 0] for row in reference.knn_posterior(X, y, X_new, k)]


@exercise.mistake(slip=True)
def labels_not_sorted(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your columns follow the order in which the labels first appear. They must be sorted."""
    return by_first_appearance(reference.knn_posterior(X, y, X_new, k), y)
