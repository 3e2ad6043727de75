r"""Distances between rows.

Clustering starts from a choice of what makes two rows alike. Euclidean distance asks how far apart
they are, cosine distance whether they point the same way, and correlation distance whether they
rise and fall together, whatever their levels. For rows $u$ and $v$ of the n×p array `X`:

- `"euclidean"` is $\lVert u - v \rVert$, the root of the sum of the squared differences;
- `"cosine"` is $1 - u^\top v / (\lVert u \rVert \lVert v \rVert)$, which runs from 0 to 2;
- `"correlation"` is the cosine distance once each row has had its own mean subtracted.

`metric` is one of those three names. Return the n×n array whose entry (i, j) is the distance
between rows i and j. Use the columns as given. No row has all its entries equal.
"""

import numpy as np

import reference
from exercises.unsupervised import _distances
from exercises.unsupervised._distances import draw
from grader.authoring import Array, Exercise
from grader.compare import Numbers

exercise = Exercise(
    reference.distance_matrix,
    __doc__,
    section="ISLR 12.4.2",
    order=1,
    # Expanding ‖u − v‖² into inner products is fair, and leaves about 1e-7 where zero belongs.
    answer=Numbers(floor=1),
    example=(np.array([[3.0, 4], [6, 8], [4, -3]]), "cosine"),
    forbid=_distances.LIBRARIES,
    hints=[
        "Write the distance between two rows first, then fill the table pair by pair.",
        "Correlation can reuse your cosine. Check that each row is at distance 0 from itself.",
        "`X.mean(axis=1, keepdims=True)` centres rows. For rows of length 1, `X @ X.T` is cosines.",
    ],
)
exercise.require(_distances.rows_vary)
exercise.require(_distances.some_rows_oppose)
exercise.picture(_distances.picture)
exercise.alternative(_distances.pair_by_pair)
exercise.alternative(_distances.inner_products)
exercise.case("Euclidean distance", metric="euclidean", p=2)(draw)
exercise.case("cosine distance", metric="cosine", n=10)(draw)
exercise.case("correlation distance", metric="correlation", p=5)(draw)
exercise.case("Euclidean, on a wide array", metric="euclidean", n=6, p=9, integers=True)(draw)
exercise.case("cosine, on integer arrays", metric="cosine", n=9, p=4, integers=True)(draw)
exercise.case("correlation, with n = p", metric="correlation", n=7, p=7, integers=True)(draw)


@exercise.mistake
def root_not_taken(X: Array, metric: str) -> Array:
    """Your Euclidean distances are squared. They rank pairs alike, but their averages differ."""
    return reference.distance_matrix(X, metric) ** (2 if metric == "euclidean" else 1)


@exercise.mistake
def root_before_the_sum(X: Array, metric: str) -> Array:
    """Your Euclidean distance adds up absolute differences, as it does when the root is taken
    before the sum. That is the way along a grid, which is longer than the straight line."""
    grid = np.abs(X[:, None] - X).sum(axis=2)
    return grid if metric == "euclidean" else reference.distance_matrix(X, metric)


@exercise.mistake
def similarity_for_distance(X: Array, metric: str) -> Array:
    """You return the cosine or the correlation itself. Those are greatest for rows that are alike,
    where a distance must be least."""
    distances = reference.distance_matrix(X, metric)
    return distances if metric == "euclidean" else 1 - distances


@exercise.mistake
def sign_dropped(X: Array, metric: str) -> Array:
    """You drop the sign of the cosine or correlation, so opposite rows count as alike. They are as
    far apart as rows can be, at distance 2."""
    distances = reference.distance_matrix(X, metric)
    return distances if metric == "euclidean" else 1 - np.abs(1 - distances)


@exercise.mistake
def rows_not_centred(X: Array, metric: str) -> Array:
    """Your correlation distance is the cosine distance. Correlation ignores a row's level, so the
    row's mean has to go first."""
    return reference.distance_matrix(X, "cosine" if metric == "correlation" else metric)


@exercise.mistake
def columns_centred(X: Array, metric: str) -> Array:
    """For correlation you subtract each column's mean. It is rows that are being correlated, so
    each needs the mean of its own p entries."""
    return rows_not_centred(X - X.mean(axis=0) if metric == "correlation" else X, metric)


@exercise.mistake(slip=True)
def stored_as_integers(X: Array, metric: str) -> Array:
    """When `X` holds integers, your distances are cut to whole numbers. A table that takes its type
    from `X` cannot hold fractions."""
    return reference.distance_matrix(X, metric).astype(X.dtype)
