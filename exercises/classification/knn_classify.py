r"""K-nearest neighbours classification.

To classify a point $x_0$, find the $k$ training rows nearest to it and take the label that most of
them have. Every neighbour has one vote, and distance is Euclidean on the columns as given:

$$d(x_0, x_i) = \sqrt{\sum_{j=1}^{p} (x_{0j} - x_{ij})^2}$$

`X` is n×p, `y` has its n labels, which may be numbers or text, and `X_new` is m×p. Return m labels.
Where the vote is tied, any of the tied labels passes. No tie in distance decides who votes.
"""

from collections import Counter
from typing import Any

import numpy as np

import reference
from exercises.classification._neighbors import clear_of_distance_ties, vote
from grader.authoring import Array, Exercise, Mismatch, Rng, data, drawing
from grader.compare import Labels

exercise = Exercise(
    reference.knn_classify,
    __doc__,
    section="ISLR 2.2.3",
    order=8,
    answer=Labels(),
    example=(np.array([[0], [1], [3], [7]]), np.array([5, 8, 8, 5]), np.array([[0]]), 3),
    forbid=["sklearn.neighbors.KNeighborsClassifier"],
    hints=[
        "Deal with one new row at a time: distances, then the nearest k, then their labels.",
        "`np.argsort` gives row numbers from the smallest distance to the largest.",
        "`np.unique(labels, return_counts=True)` gives each label and its number of votes.",
    ],
)
exercise.require(clear_of_distance_ties)


@exercise.case("two classes", labels=(0, 1), k=5)
@exercise.case("one neighbour", labels=(1, 2, 3), k=1)
@exercise.case("text labels", labels=("ash", "elm", "oak"), p=4, k=3)
@exercise.case("an even k, with tied votes", labels=(-1, 1), p=3, k=4)
@exercise.case("integer arrays", labels=(2, 5, 7, 9), p=3, k=7, integers=True)
def draw(
    rng: Rng, labels: tuple[Any, ...], k: int, n: int = 50, p: int = 2, integers: bool = False
) -> tuple[Array, Array, Array, int]:
    X, y = data.classes(rng, n, p, labels, spread=0.6, integers=integers)
    return X, y, data.near(rng, X, n * n // 100 + 1), k


@exercise.judge()
def any_tied_label(got: Array, expected: Array, X: Array, y: Array, X_new: Array, k: int) -> None:
    for row, distances in enumerate(reference.squared_distances(X_new, X)):
        votes = Counter(y[np.argsort(distances)[:k]].tolist())
        if votes[label := got[row].item()] < max(votes.values()):
            raise Mismatch(f"Row {row} got {label!r}, but its neighbours vote {dict(votes)}.")


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, y: Array, *rest: Any) -> None:
    drawing.decisions(ax, X, y, rest[0], value, other)


@exercise.alternative
def nearest_wins_a_tie(X: Array, y: Array, X_new: Array, k: int) -> list[Any]:
    nearest = (sorted(range(len(X)), key=lambda i: sum((X[i] - x) ** 2))[:k] for x in X_new)
    return [Counter(y[rows]).most_common(1)[0][0] for rows in nearest]


@exercise.alternative
def last_label_wins_a_tie(X: Array, y: Array, X_new: Array, k: int) -> Array:
    return np.unique(y)[::-1][reference.knn_posterior(X, y, X_new, k)[:, ::-1].argmax(1), None]


@exercise.mistake
def root_before_sum(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your distance adds up the absolute differences, as it does when the root is taken before the
    sum. Euclidean distance sums the squares first."""
    return vote(np.abs(X_new[:, None] - X).sum(axis=2), y, k)


@exercise.mistake(slip=True)
def class_index(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You return the winning class's position in the list of classes, and not its label."""
    return reference.knn_posterior(X, y, X_new, k).argmax(axis=1)


@exercise.mistake
def nearest_only(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """You return the label of the single nearest row. All `k` nearest rows should vote."""
    return reference.knn_classify(X, y, X_new, 1)


@exercise.mistake
def weighted_votes(X: Array, y: Array, X_new: Array, k: int) -> Array:
    """Your nearer neighbours count for more. Here each of the `k` has exactly one vote."""
    return vote(np.sqrt(reference.squared_distances(X_new, X)), y, k, weighted=True)
