r"""Hierarchical clustering.

Start with each row as a cluster of its own, and merge the two closest clusters until `k` remain.
The distance between clusters $A$ and $B$ comes from the Euclidean distances $d(a, b)$ between their
rows. It is the least of them when `linkage` is `"single"`, the greatest when it is `"complete"`,
and their mean when it is `"average"`:

$$d(A, B) = \frac{1}{|A|\,|B|} \sum_{a \in A} \sum_{b \in B} d(a, b)$$

`X` is n×p. Return n labels, one for each row. No tie decides the result.
"""

import numpy as np

import reference
from exercises.unsupervised._clusters import blobs, picture
from exercises.unsupervised._merging import LINKAGES, distances, has_no_tied_merge, merge
from grader.authoring import Array, Exercise, Rng
from grader.compare import Partition

exercise = Exercise(
    reference.hierarchical_clusters,
    __doc__,
    section="ISLR 12.4.2",
    order=4,
    answer=Partition(),
    example=(np.array([[0.0], [2], [5], [9], [10]]), "complete", 2),
    forbid=["sklearn.cluster", "scipy.cluster.hierarchy"],
    hints=[
        "Compute all the distances between rows once, and keep a list of clusters of row numbers.",
        "`D[np.ix_(a, b)]` holds every distance between the clusters `a` and `b`.",
        "While there are more than k clusters, join the pair whose min, max or mean is least.",
    ],
)
exercise.require(has_no_tied_merge)
exercise.picture(picture)


@exercise.case("single linkage", linkage="single", k=5)
@exercise.case("complete linkage", linkage="complete", k=3, n=22)
@exercise.case("average linkage", linkage="average", k=4)
@exercise.case("average linkage in four columns", linkage="average", k=3, p=4, n=26)
@exercise.case("two outliers", linkage="complete", k=5, p=3, outlier=True)
@exercise.case("integer arrays", linkage="complete", k=6, n=18, p=3, integers=True)
def draw(
    rng: Rng, linkage: str, k: int, n: int = 24, p: int = 2, outlier: bool = False, **quirks: bool
) -> tuple[Array, str, int]:
    X = blobs(rng, n, p, 2, **quirks)
    if outlier:
        X[rng.choice(n, 2, replace=False), [0, 1]] += 80
    return X, linkage, min(k, n // 2)


@exercise.require
def tells_the_linkages_apart(X: Array, linkage: str, k: int) -> bool:
    rivals = [merge(distances(X), link, k) for name, link in LINKAGES.items() if name != linkage]
    if linkage == "average":
        rivals += [squared_distances(X, linkage, k), other_average(X, linkage, k)]
        if np.array_equal(rivals[-2], rivals[-1]):
            return False
    right = merge(distances(X), LINKAGES[linkage], k)
    return not any(np.array_equal(right, rival) for rival in rivals)


@exercise.alternative
def lists_of_rows(X: Array, linkage: str, k: int) -> Array:
    return merge(distances(X), LINKAGES[linkage], k)


@exercise.alternative
def rows_reversed_and_named(X: Array, linkage: str, k: int) -> list[str]:
    return [f"cluster {j}" for j in reference.hierarchical_clusters(X[::-1], linkage, k)[::-1]]


@exercise.mistake
def linkages_swapped(X: Array, linkage: str, k: int) -> Array:
    """Your single and complete linkages are swapped. Single linkage goes by the closest pair of
    rows, and complete linkage by the farthest."""
    swapped = {"single": "complete", "complete": "single"}.get(linkage, linkage)
    return reference.hierarchical_clusters(X, swapped, k)


@exercise.mistake(slip=True)
def one_merge_too_many(X: Array, linkage: str, k: int) -> Array:
    """You end with k − 1 clusters. Stop merging as soon as `k` remain."""
    return reference.hierarchical_clusters(X, linkage, k - 1)


@exercise.mistake
def singletons_lost(X: Array, linkage: str, k: int) -> Array:
    """Rows that were never merged do not get labels of their own. A single row is a cluster too,
    and counts towards `k`."""
    labels = reference.hierarchical_clusters(X, linkage, k)
    return np.where(np.bincount(labels)[labels] == 1, -1, labels)


@exercise.mistake
def manhattan_distance(X: Array, linkage: str, k: int) -> Array:
    """Your distance between rows adds up absolute differences, as it does when the root is taken
    before the sum. Euclidean distance sums the squares first."""
    return merge(np.abs(X[:, None] - X).sum(axis=2), LINKAGES[linkage], k)


@exercise.mistake
def squared_distances(X: Array, linkage: str, k: int) -> Array:
    """You work with squared distances. They have the same least and greatest pair, but their mean
    ranks the clusters differently, so average linkage needs the square root."""
    return merge(distances(X) ** 2, LINKAGES[linkage], k)


@exercise.mistake
def other_average(X: Array, linkage: str, k: int) -> Array:
    """After a merge you average the two clusters' old distances as equals. Average linkage is the
    mean over all pairs of rows, so the larger cluster counts for more."""
    return merge(distances(X), LINKAGES[linkage], k, as_equals=linkage == "average")
