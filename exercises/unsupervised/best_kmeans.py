r"""K-means from many random starts.

Lloyd's algorithm gives each row to its nearest centre and moves each centre to the mean of its
rows, until no row changes cluster. Where it ends depends on where it began. So run it `n_starts`
times on the n×p array `X`, as given, and return the n labels of the run with the least

$$\sum_{i=1}^{n} \lVert x_i - \mu_{c(i)} \rVert^2$$

Here $\mu_{c(i)}$ is the mean of row i's cluster. Draw each start from `rng`, a
`np.random.Generator`: `k` different rows as centres, a random cluster for each row, random points
in the columns' ranges, or k-means++. A run may empty a cluster: then drop that run, or repair it.

Any labels pass, under any names, if they make `k` clusters whose sum is as low as the best that we
find. A right answer misses that on fewer than one dataset in a million.
"""

import numpy as np

import reference
from exercises.unsupervised import _optimum, _rare_optimum, _starts
from exercises.unsupervised._clusters import picture
from exercises.unsupervised._optimum import draw
from exercises.unsupervised._starts import best_of, offsets, random_rows, settle
from grader.authoring import Array, Exercise, Rng
from grader.authoring.values import Seed
from grader.compare import Partition

exercise = Exercise(
    reference.best_kmeans,
    __doc__,
    section="ISLR 12.4.1",
    order=3,
    answer=Partition(),
    example=(np.array([[0.0, 0], [0, 2], [3, 0], [3, 2]]), 2, 20, Seed(1)),
    forbid=["sklearn.cluster", "scipy.cluster.vq.kmeans", "scipy.cluster.vq.kmeans2"],
    must_read=["n_starts"],  # a fixed count that is large enough finds the same clusters
    hints=[
        "Write one run and the sum of squares as functions of their own. The rest is a short loop.",
        "`rng.choice(len(X), k, replace=False)` picks the rows for a start. Draw anew each run.",
        "Keep the least sum so far, from infinity down, together with the labels that gave it.",
    ],
)
exercise.key(_optimum.best_known)
exercise.judge()(_optimum.as_good)
exercise.picture(picture)
exercise.alternative(_starts.from_random_assignments)
exercise.alternative(_starts.from_plus_plus)
exercise.case("two clusters for three groups", k=2, groups=3, n=18)(draw)
exercise.case("three clusters for four groups", k=3, groups=4, n=20)(draw)
exercise.case("overlapping groups", k=3, groups=3, n=30, p=5, noise=0.48)(draw)
exercise.case("four columns", k=2, groups=3, n=15, p=4, noise=0.15, starts=120)(draw)
exercise.case("integer arrays", k=3, groups=4, n=16, p=3, integers=True)(draw)
exercise.case("values in the thousands", k=2, groups=3, n=21, p=6, scale=500, starts=150)(draw)
exercise.case("three clusters that few starts find", k=3)(_rare_optimum.disguised)
exercise.case("four clusters that few starts find", k=4)(_rare_optimum.disguised)


@exercise.mistake
def best_not_kept(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    """Your clusters are a finished run, but not the best one. That happens with fewer starts
    than `n_starts`, with the same start every time, or when you keep another run than the one with
    the least sum, such as the last or the worst."""
    return best_of(X, random_rows(X, k, 1, rng))


@exercise.variant(best_not_kept)
def keeps_the_last(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    return best_of(X, random_rows(X, k, n_starts, rng)[-1:])


@exercise.variant(best_not_kept)
def ten_starts(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    return best_of(X, np.array([X[rng.choice(len(X), k, replace=False)] for _ in range(10)]))


@exercise.mistake
def keeps_the_worst(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    """You keep the run with the greatest sum of squares. Tighter clusters have a smaller one."""
    labels, sums = settle(X, random_rows(X, k, n_starts, rng))
    return labels[np.nan_to_num(sums, posinf=0).argmax()]


@exercise.mistake
def stops_early(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    """Some of your rows are nearer to another cluster's mean than to their own. Either your runs
    stop before the labels settle, or you do not use Euclidean distance on the columns as given."""
    return best_of(X, random_rows(X, k, n_starts, rng), passes=1)


@exercise.mistake
def unsquared(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    """You compare runs by the sum of the distances to the centres. K-means lowers the sum of their
    squares, and the two can favour different runs."""
    labels, _ = settle(X, random_rows(X, k, n_starts, rng))
    return labels[np.linalg.norm(offsets(X, labels), axis=2).sum(axis=1).argmin()]


exercise.require(
    _optimum.shows({18: [best_not_kept, keeps_the_last], 30: [stops_early], 15: [unsquared]})
)
exercise.require(_optimum.starts_matter)


@exercise.require
def ten_starts_miss(X: Array, k: int, n_starts: int, rng: Rng) -> bool:
    if n_starts != _rare_optimum.STARTS:
        return True
    least = _optimum.objective(X, _rare_optimum.optimum(X, k))
    return _optimum.objective(X, ten_starts(X, k, n_starts, rng)) > least * (1 + _optimum.NEAR_TIE)
