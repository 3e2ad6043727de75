r"""The quality of a clustering.

Good clusters are tight and far apart. If cluster k has $n_k$ rows with mean $\mu_k$, and $\mu$ is
the mean of all the rows, then the total sum of squares splits in two:

$$\text{within} = \sum_k \sum_{i \in k} \lVert x_i - \mu_k \rVert^2$$

$$\text{between} = \sum_k n_k \lVert \mu_k - \mu \rVert^2$$

The silhouette asks how well each row fits. Let $a$ be its mean Euclidean distance to the other rows
of its own cluster. Take its mean distance to the rows of each other cluster, and let $b$ be the
least of those. The row scores $(b - a) / \max(a, b)$, or 0 if it is alone in its cluster.

`X` is n×p. `labels` has n numbers or strings, which name two or more clusters. Return
`{"within": ..., "between": ..., "silhouette": ...}`, where the last is the mean of the n scores.
"""

import numpy as np

import reference
from exercises.unsupervised import _quality
from exercises.unsupervised._quality import Scores, clustering, groups, row_by_row
from grader.authoring import Array, Exercise
from grader.compare import Numbers, Parts

exercise = Exercise(
    reference.cluster_quality,
    __doc__,
    section="ISLR 12.4.1, ESL 14.3.5",
    order=5,
    # A silhouette lies between −1 and 1, and may be near zero by cancellation.
    answer=Parts(within=Numbers(), between=Numbers(), silhouette=Numbers(atol=1e-6)),
    example=(np.array([[0.0], [2], [5], [9]]), np.array([0, 0, 1, 1])),
    forbid=_quality.LIBRARIES,
    hints=[
        "Do the two sums of squares first. They must add up to the total, which checks both.",
        "Loop over `np.unique(labels)`. For the silhouette, compute all n×n distances once.",
        "Average row i's distances within each cluster. Its own cluster's sum is over nₖ − 1 rows.",
    ],
)
exercise.case("two clusters", labels=(0, 1), n=20)(clustering)
exercise.case("four clusters in three columns", labels=range(4), n=36, p=3)(clustering)
exercise.case("text labels", labels=("elm", "ash", "oak"), p=4)(clustering)
exercise.case("a row on its own", labels=(1, 2, 3), n=25, alone=4)(clustering)
exercise.case("integers, with gaps in the labels", labels=(7, 2, 12), integers=True)(clustering)
exercise.require(_quality.tells_the_silhouettes_apart)
exercise.alternative(_quality.by_pairs)
exercise.alternative(row_by_row)


@exercise.mistake(slip=True)
def pairs_for_means(X: Array, labels: Array) -> Scores:
    """Your `within` is twice too big. The book's sum over pairs of rows meets each pair twice; here
    each row is measured once, against its cluster's mean."""
    right = reference.cluster_quality(X, labels)
    return right | {"within": 2 * right["within"]}


@exercise.mistake
def clusters_not_weighted(X: Array, labels: Array) -> Scores:
    """In your `between`, each cluster counts once. Its mean stands in for all its rows, so it must
    count once for each of them, or the two sums do not add up to the total."""
    offsets = np.array([rows.mean(axis=0) for rows in groups(X, labels)]) - X.mean(axis=0)
    return reference.cluster_quality(X, labels) | {"between": np.sum(offsets**2)}


@exercise.mistake
def own_row_counted(X: Array, labels: Array) -> Scores:
    """Your a averages in the row's zero distance to itself, which makes every cluster look tighter
    than it is. Only the other rows of the cluster count."""
    return row_by_row(X, labels, counts_itself=True)


@exercise.mistake
def squared_distances(X: Array, labels: Array) -> Scores:
    """Your silhouette averages squared distances, which exaggerates the far rows. Unlike the sums
    of squares, it goes by the distances themselves."""
    return row_by_row(X, labels, power=2)


@exercise.mistake
def other_clusters_averaged(X: Array, labels: Array) -> Scores:
    """Your b is an average over all the other clusters, so a far one hides a near one. A row is
    compared only with the cluster that would suit it next best."""
    return row_by_row(X, labels, choose=np.mean)


@exercise.mistake
def other_clusters_pooled(X: Array, labels: Array) -> Scores:
    """Your b is the mean distance to all the rows outside the row's own cluster. Take a mean for
    each other cluster, and then the least of those."""
    return row_by_row(X, labels, pooled=True)


@exercise.mistake(slip=True)
def lone_row_scores_one(X: Array, labels: Array) -> Scores:
    """A row that is alone in its cluster scores 1 in your silhouette, as if a were 0. That would
    reward giving every row a cluster of its own, so such a row scores 0."""
    return row_by_row(X, labels, alone=1)
