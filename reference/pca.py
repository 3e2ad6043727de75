"""Principal components analysis, and filling missing values by it (ISLR 12.2 and 12.3)."""

import numpy as np

from reference.arrays import Array


def fit_pca(X: Array, m: int) -> dict[str, Array]:
    """`{loadings, scores, pve}` of the `m` orthogonal directions in which `X` varies most.

    The columns are centred and not scaled. `loadings` is p×m, with columns of unit length, each
    signed so that its entry of largest magnitude is positive. `scores` is n×m: the centred rows
    times the loadings. `pve` holds each of the m components' share of the variance of all p
    columns. ISLR 12.2.1 and 12.2.3; ESL 14.5.1 for the singular value decomposition.
    """
    X = np.asarray(X, dtype=float)
    if X.ndim != 2 or X.size == 0 or not np.isfinite(X).all():
        raise ValueError("X must be a non-empty n×p array of finite numbers.")
    centred = X - X.mean(axis=0)
    _, singular_values, directions = np.linalg.svd(centred, full_matrices=False)
    # Centring leaves rounding errors in proportion to X itself, which are not variance.
    noise = max(X.shape) * np.finfo(float).eps * np.linalg.norm(X)
    rank = np.sum(singular_values > noise)
    if not 1 <= m <= rank:
        raise ValueError(f"Cannot take {m} components: the data varies in {rank} directions.")

    loadings = directions[:m].T
    loadings = loadings * np.sign(loadings[np.abs(loadings).argmax(axis=0), np.arange(m)])
    return {
        "loadings": loadings,
        "scores": centred @ loadings,
        "pve": singular_values[:m] ** 2 / np.sum(singular_values**2),
    }


def complete_matrix(X: Array, rank: int) -> Array:
    """Return a copy of `X` whose NaNs are filled by iterated principal components.

    They start at the means of their columns. Each round replaces them by the entries of the filled
    matrix's best approximation of that rank, with no centring or scaling, until they stop moving.
    That is a local optimum, and need not be the best one. ISLR 12.3, Algorithm 12.1.
    """
    X = np.asarray(X, dtype=float)
    if X.ndim != 2 or np.isinf(X).any() or not 1 <= rank < min(X.shape):
        raise ValueError("X must be n×p with no infinity, and the rank from 1 to min(n, p) − 1.")
    missing = np.isnan(X)
    if min(np.sum(~missing, axis=0).min(), np.sum(~missing, axis=1).min()) < rank:
        raise ValueError(f"Every row and column needs at least {rank} observed values.")

    filled = np.where(missing, np.nanmean(X, axis=0), X)
    tolerance = 1e-12 * np.nanmax(np.abs(X))
    for _ in range(20_000):
        left, singular_values, right = np.linalg.svd(filled, full_matrices=False)
        approximation = left[:, :rank] * singular_values[:rank] @ right[:rank]
        before, filled = filled, np.where(missing, approximation, X)
        if np.abs(filled - before).max() <= tolerance:
            return filled
    raise ValueError("The filled values do not settle. Try a lower rank.")
