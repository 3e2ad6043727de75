"""Inference by resampling: the bootstrap and the permutation test."""

import numpy as np

from reference.arrays import Array
from reference.basics import centered
from reference.regression import fit_ols, interval_tails


def bootstrap_se(X: Array, y: Array, resamples: Array) -> Array:
    """Standard errors of the p+1 least squares coefficients, intercept first.

    Each of the B rows of `resamples` holds the row indices of one resample. A standard error is
    the standard deviation of that coefficient over the B fits, dividing by B−1. ISLR §5.2.
    """
    if len(resamples) < 2:
        raise ValueError("A standard error needs at least two resamples.")
    return np.std([fit_ols(X[rows], y[rows]) for rows in resamples], axis=0, ddof=1)


def bootstrap_interval(x: Array, n_resamples: int, level: float, rng: np.random.Generator) -> Array:
    """The array (low, high): a percentile interval at `level` (such as 0.95) for the mean of `x`.

    Each resample draws n of the n values with replacement. The ends are the (1 ∓ level)/2
    quantiles of the resamples' means, interpolated linearly. ISLR §5.2, ESL §8.2.1.
    """
    if len(x) == 0 or n_resamples < 1:
        raise ValueError("An interval needs some data and at least one resample.")
    means = rng.choice(x, size=(n_resamples, len(x))).mean(axis=1)
    return np.quantile(means, interval_tails(level))


def permutation_test(a: Array, b: Array, permutations: Array) -> float:
    """The two-sided p-value for a difference between the means of `a` and `b`.

    Each of the B rows of `permutations` reorders the indices of `a` followed by `b`; its first
    len(a) entries form the new `a`. The p-value is the share of those rows whose difference is at
    least as large in magnitude as the observed one. Nothing is added to the count, so it can be 0.
    The book's pooled t statistic ranks the rows in the same way. ISLR §13.5.1.
    """
    if len(a) == 0 or len(b) == 0:
        raise ValueError("Both samples need at least one value.")
    pooled = centered(np.concatenate([a, b]))
    unshuffled = np.arange(len(pooled))
    if len(permutations) == 0 or not all(
        np.array_equal(row, unshuffled) for row in np.sort(permutations)
    ):
        raise ValueError(f"permutations needs rows that each reorder 0 to {len(pooled) - 1}.")

    def gap(order: Array) -> Array:
        first, second = np.split(pooled[order], [len(a)], axis=-1)
        return abs(first.mean(axis=-1) - second.mean(axis=-1))

    # The same values summed in another order must still tie with the observed difference.
    rounding = 1e-12 * abs(pooled).max()
    return float(np.mean(gap(permutations) >= gap(unshuffled) - rounding))
