"""Testing many hypotheses at once (ISLR chapter 13)."""

import numpy as np

from reference.arrays import Array


def holm_adjust(p: Array) -> Array:
    """Return, for each p-value, the least family-wise error rate at which Holm's method rejects it.

    The j-th smallest of m is multiplied by m + 1 − j, raised to the largest such product before
    it, and capped at 1. The results are in the order given. ISLR §13.3.2.
    """
    ascending, ranks = _sorted_p_values(p)
    products = ascending * np.arange(len(ascending), 0, -1)
    return np.minimum(np.maximum.accumulate(products), 1)[ranks]


def benjamini_hochberg(p: Array) -> Array:
    """Return, for each p-value, the least false discovery rate at which it is rejected.

    The j-th smallest of m is multiplied by m/j, and lowered to the smallest such product after
    it. These q-values are in the order given. ISLR §13.4.2.
    """
    ascending, ranks = _sorted_p_values(p)
    products = ascending * len(ascending) / np.arange(1, len(ascending) + 1)
    return np.minimum.accumulate(products[::-1])[::-1][ranks]


def permutation_fdr(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """Estimate the false discovery rate of rejecting each column of `X` with |t| ≥ `threshold`.

    t is the two-sample statistic with a pooled variance. Each row of `permutations` relabels the
    data as `group[row]`. The estimate is the mean number of rejections after relabelling, over the
    number in the data itself. It is not capped at 1, and is 0 if nothing is rejected. ISLR §13.5.2.
    """
    X, group, permutations = np.asarray(X, dtype=float), np.asarray(group), np.asarray(permutations)
    if X.ndim != 2 or len(X) < 3 or not np.isfinite(X).all() or not np.ptp(X, axis=0).all():
        raise ValueError("X must be finite, with three or more rows and no constant column.")
    labels = np.unique(group)
    if group.shape != (len(X),) or len(labels) != 2:
        raise ValueError("group must hold one of exactly two labels for each row.")
    has_rows = permutations.shape[1:] == (len(X),) and len(permutations) > 0
    if not has_rows or np.any(np.sort(permutations) != np.arange(len(X))):
        raise ValueError("permutations must have one or more rows that reorder 0 to n − 1.")
    if not threshold > 0:
        raise ValueError("The threshold must be above 0.")

    def rejections(is_first: Array) -> int:
        return int(np.sum(abs(_t_statistics(X[is_first], X[~is_first])) >= threshold))

    observed = rejections(group == labels[0])
    by_chance = np.mean([rejections(group[row] == labels[0]) for row in permutations])
    return float(by_chance / observed) if observed else 0.0


def _t_statistics(a: Array, b: Array) -> Array:
    """Return the pooled t of each column. It is infinite if neither sample varies."""
    pooled = (len(a) * a.var(axis=0) + len(b) * b.var(axis=0)) / (len(a) + len(b) - 2)
    with np.errstate(divide="ignore"):
        return (a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(pooled * (1 / len(a) + 1 / len(b)))


def _sorted_p_values(p: Array) -> tuple[Array, Array]:
    """Return the p-values in ascending order, and the place in that order of each one given."""
    p = np.asarray(p, dtype=float)
    if p.ndim != 1 or p.size == 0 or not np.all((p >= 0) & (p <= 1)):
        raise ValueError("p must hold one or more numbers from 0 to 1.")
    order = np.argsort(p)
    return p[order], np.argsort(order)
