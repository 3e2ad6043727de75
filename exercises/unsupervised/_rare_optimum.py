"""Layouts on which K-means needs hundreds of starts, so that a few fixed ones will not do.

They were found by a numerical search. On each, one start of any usual kind reaches the least sum
with a chance between 2.5% and 5%, and none from rows empties a cluster. So `STARTS` starts all
miss with a chance below 1e-7, and ten miss more often than not.
"""

from itertools import combinations

import numpy as np

from exercises.unsupervised._starts import best_of
from grader.authoring import Array, Rng

STARTS = 700
# The columns of each layout, by the number of clusters.
LAYOUTS = {
    3: [
        [
            [6, 87, 20, 81, 20, 61, 81, 28, 12, 56, 45],
            [61, 62, 64, 83, 96, 37, 41, 41, 33, 14, 94],
            [46, 30, 4, 53, 25, 55, 19, 84, 22, 31, 42],
        ],
        [
            [36, 47, 25, 34, 10, 77, 55, 12, 77, 7, 15],
            [89, 57, 20, 10, 87, 89, 91, 62, 22, 45, 50],
            [97, 82, 58, 1, 41, 73, 17, 44, 87, 87, 88],
        ],
        [
            [64, 84, 37, 53, 27, 12, 84, 54, 47, 59, 30],
            [90, 60, 3, 7, 80, 52, 29, 0, 5, 68, 61],
            [70, 65, 78, 92, 77, 87, 19, 28, 50, 88, 17],
        ],
    ],
    4: [
        [[70, 25, 16, 97, 61, 39, 56, 21, 69, 98], [40, 63, 51, 8, 27, 20, 87, 39, 41, 55]],
        [[75, 66, 70, 89, 66, 83, 75, 43, 20, 53], [16, 40, 63, 79, 92, 38, 54, 21, 61, 74]],
        [[41, 28, 55, 51, 30, 6, 16, 32, 11, 1], [87, 56, 27, 76, 97, 63, 43, 22, 84, 26]],
    ],
}


def disguised(rng: Rng, k: int) -> tuple[Array, int, int, Rng]:
    """Draw a layout, shuffled, mirrored, scaled and shifted, which changes no start's chance."""
    X = rng.permutation(rng.permutation(rng.choice(LAYOUTS[k])).T)
    p = X.shape[1]
    X = X * rng.choice([-1.0, 1.0], p) * rng.integers(1, 4) + rng.integers(-50, 200, p)
    return X, k, STARTS, rng


def optimum(X: Array, k: int) -> Array:
    """Return the best labels over every start from k rows."""
    return best_of(X, X[np.array(list(combinations(range(len(X)), k)))])
