r"""K-means by Lloyd's algorithm.

K-means looks for k centres $\mu_1, \dots, \mu_k$ and a cluster $c(i)$ for each row that make

$$\sum_{i=1}^{n} \lVert x_i - \mu_{c(i)} \rVert^2$$

small. Lloyd's algorithm repeats two steps: give each row to its nearest centre, then move each
centre to the mean of its rows. Start from `centers`, a k×p array, and go on until no row changes
cluster, which can take dozens of passes. No cluster empties on the way, and no row is ever equally
near to two centres.

Return `{"labels": ..., "centers": ...}`: n labels and the final k×p centres. Row j of the centres
is that of label j, or of the j-th label in sorted order if yours do not count from 0.
"""

from typing import Any

import numpy as np

import reference
from exercises.unsupervised._centres import LabelsAndCentres
from exercises.unsupervised._clusters import Answer, blobs, lloyd, picture, takes_clear_steps
from grader.authoring import Array, Exercise, Rng, drawing

exercise = Exercise(
    reference.fit_kmeans,
    __doc__,
    section="ISLR 12.4.1",
    order=2,
    answer=LabelsAndCentres(),
    example=(np.array([[0.0], [1], [5], [8]]), np.array([[0.0], [1]])),
    forbid=["sklearn.cluster", "scipy.cluster.vq.kmeans", "scipy.cluster.vq.kmeans2"],
    hints=[
        "Write the two steps separately, and check each on four points before you loop.",
        "An n×k table of squared distances gives the labels by `argmin(axis=1)`.",
        "Centre j becomes `X[labels == j].mean(axis=0)`. Stop when the labels repeat.",
    ],
)
SLOW_ROWS = 80


@exercise.case("three clusters in the plane")
@exercise.case("five clusters", n=70, k=5)
@exercise.case("four columns", n=60, k=2, p=4)
@exercise.case("integer arrays", n=45, k=4, p=3, integers=True)
@exercise.case("values in the trillions", n=40, scale=10**12)
def draw(
    rng: Rng, n: int = 50, k: int = 3, p: int = 2, scale: int = 1, integers: bool = False
) -> tuple[Array, Array]:
    X = blobs(rng, n, p, k, integers=integers) * scale
    return X, X[rng.choice(n, k, replace=False)]


@exercise.case("a start that needs many passes")
def strip(rng: Rng, n: int = SLOW_ROWS, k: int = 6) -> tuple[Array, Array]:
    """The centres start at one end of a long strip, and creep along it."""
    X = rng.uniform(0, [60, 6], (n, 2)) + rng.uniform(-10, 10, 2)
    return X, X[rng.permutation(X[:, 0].argsort()[:k])]


@exercise.require
def clear_steps(X: Array, centers: Array) -> bool:
    fewest, most = (13, 30) if len(X) == SLOW_ROWS else (2, 9)
    return takes_clear_steps(X, centers, fewest, most)


@exercise.picture
def clusters(ax: drawing.Axes, value: Answer, other: Answer, X: Array, centers: Array) -> None:
    picture(ax, value["labels"], other["labels"], X)
    ax.scatter(value["centers"][:, 0], value["centers"][:, 1], marker="+", s=120, color="black")


@exercise.alternative
def labels_from_one(X: Array, centers: Array) -> tuple[list[int], list[Any]]:
    answer = lloyd(X, centers[::-1])
    return list(answer["labels"] + 1), answer["centers"].tolist()


@exercise.alternative
def until_the_centres_rest(X: Array, centers: Array) -> Answer:
    labels = np.array(
        [min(range(len(centers)), key=lambda j: sum((x - centers[j]) ** 2)) for x in X]
    )
    moved = np.array([X[labels == j].mean(axis=0) for j in range(len(centers))])
    at_rest = np.allclose(moved, centers)
    return {"labels": labels, "centers": moved} if at_rest else until_the_centres_rest(X, moved)


@exercise.mistake
def one_pass(X: Array, centers: Array) -> Answer:
    """Your result is that of a single pass, but moving the centres changes which is nearest. Either
    the loop ends at once, or its later passes do not use the moved centres."""
    return lloyd(X, centers, passes=1)


@exercise.mistake(slip=True)
def ten_passes(X: Array, centers: Array) -> Answer:
    """You stop after ten passes, while rows are still changing cluster. Go on until none does."""
    return lloyd(X, centers, passes=10)


@exercise.mistake(slip=True)
def integer_centres(X: Array, centers: Array) -> Answer:
    """Your centres are cut to whole numbers. When `centers` is an array of integers, the means that
    you store in it, or in a copy of it, lose their fractions."""
    return lloyd(X, centers, dtype=centers.dtype)


@exercise.mistake(slip=True)
def big_number_for_infinity(X: Array, centers: Array) -> Answer:
    """Your search for the nearest centre starts from a fixed big number, and here real distances
    are bigger still. Start from infinity."""
    return lloyd(X, centers, farthest=1e6)


@exercise.variant(big_number_for_infinity)
def a_billion_against_unsquared_distances(X: Array, centers: Array) -> Answer:
    return lloyd(X, centers, farthest=1e9**2)


@exercise.mistake
def manhattan_distance(X: Array, centers: Array) -> Answer:
    """You find the nearest centre by summing absolute differences. K-means sums their squares."""
    return lloyd(X, centers, power=1)


@exercise.mistake(slip=True)
def centres_out_of_order(X: Array, centers: Array) -> Answer:
    """Your clusters and your centres are right, but they are numbered differently. Row j of the
    centres must be the mean of the rows with label j, so renumber both or neither."""
    right = lloyd(X, centers)
    return right | {"centers": np.roll(right["centers"], 1, axis=0)}
