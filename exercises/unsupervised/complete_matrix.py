r"""Matrix completion.

If the columns of a matrix are related, a few principal components can predict its missing entries.
First fill each missing entry with the mean of the observed values in its column. Then repeat:

1. Take the singular value decomposition $U D V^\top$ of the filled matrix as it is, with no
   centring or scaling. With M as the `rank`, its M largest singular values give the approximation
   $U_M D_M V_M^\top$.
2. Replace the missing entries, and only those, by the same entries of the approximation.

Go on until a round moves no entry by more than 1e-6, which takes at most a few hundred rounds here.

`X` is an n×p array of floats with NaN for each missing entry, and `rank` is less than n and p.
Every row and column has more than `rank` observed values. Return the filled n×p matrix, with the
observed entries as they were.
"""

from collections.abc import Callable

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers

exercise = Exercise(
    reference.complete_matrix,
    __doc__,
    section="ISLR 12.3",
    order=7,
    answer=Numbers(rtol=2e-3, floor=1),
    example=(np.array([[1, 2, 3], [2, np.nan, 6], [3, 6, 9]]), 1),
    forbid=["statsmodels.multivariate.pca"],
    hints=[
        "Find `missing = np.isnan(X)` once, before you fill anything, and work on a copy of `X`.",
        "After `U, d, Vt = np.linalg.svd(filled)`, keep `rank` columns of `U` and rows of `Vt`.",
        "Each round sets `filled[missing] = approximation[missing]`. Note how far they move.",
    ],
)


@exercise.case("rank 1", rank=1, p=4)
@exercise.case("rank 2", rank=2, n=24, p=8)
@exercise.case("rank 3", rank=3, n=30, p=12, share=0.05)
@exercise.case("more columns than rows", rank=2, n=10, p=16)
@exercise.case("a quarter missing", rank=1, p=7, share=0.25)
def draw(rng: Rng, rank: int, p: int, n: int = 16, share: float = 0.08) -> tuple[Array, int]:
    loadings = data.coefficients(rng, rank * p, 1, 2).reshape(rank, p)
    X = rng.normal(1, 2, (n, rank)) @ loadings + rng.normal(0, 0.5, (n, p))
    X.flat[rng.choice(X.size, max(1, round(share * X.size)), replace=False)] = np.nan
    return X, rank


@exercise.require
def settles_quickly(X: Array, rank: int) -> bool:
    """Require fast convergence, so that any sensible rule for stopping gives the same answer."""
    observed = ~np.isnan(X)
    if min(observed.sum(axis=0).min(), observed.sum(axis=1).min()) <= rank:
        return False
    early, late = _iterate(X, rank, 20), _iterate(X, rank, 40)
    is_fast = np.abs(early - late).max() < 2e-4 * np.abs(late).max()
    return bool(is_fast) and (len(X) != 24 or shows_every_mistake(exercise, X, rank))


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, X: Array, rank: int) -> None:
    limit = np.nanmax(np.abs(X))
    ax.imshow(value, cmap="PuOr", vmin=-limit, vmax=limit, aspect="auto", alpha=0.6)
    ax.plot(*np.nonzero(np.isnan(X))[::-1], "x", color=drawing.INK)
    rows, columns = np.nonzero(np.abs(value - other) > 2e-3 * limit)
    drawing.ring(ax, columns, rows)
    ax.locator_params(integer=True)
    ax.set(xlabel="column (× was missing)", ylabel="row")


def _low_rank(filled: Array, rank: int) -> Array:
    """Project the rows on the leading eigenvectors of their cross-products."""
    directions = np.linalg.eigh(filled.T @ filled)[1][:, -rank:]
    return filled @ directions @ directions.T


def _iterate(
    X: Array, rank: int, rounds: int, approximate: Callable[[Array, int], Array] = _low_rank
) -> Array:
    """Fill `X` by that many rounds, or fewer if the entries stop moving."""
    missing = np.isnan(X)
    filled = np.where(missing, np.nanmean(X, axis=0), X)
    for _ in range(rounds):
        before, filled = filled, np.where(missing, approximate(filled, rank), X)
        if np.abs(filled - before).max() < 1e-6:
            break
    return filled


@exercise.alternative
def by_eigenvectors(X: Array, rank: int) -> list[list[float]]:
    return _iterate(X, rank, 1000).tolist()


@exercise.alternative
def until_the_error_settles(X: Array, rank: int) -> Array:
    missing, filled, before = np.isnan(X), _iterate(X, rank, 0), np.inf
    while True:
        approximation = _low_rank(filled, rank)
        filled[missing] = approximation[missing]
        error = np.nanmean((X - approximation) ** 2) / np.nanmean(X**2)
        if before - error < 1e-9:
            return filled
        before = error


@exercise.mistake
def column_means_only(X: Array, rank: int) -> Array:
    """Your missing entries stay at their columns' means. If you look for NaNs inside the loop, none
    are left by then: note where they are before you fill them."""
    return _iterate(X, rank, 0)


@exercise.mistake
def one_round(X: Array, rank: int) -> Array:
    """You make only one round, so the approximation still rests on the column means. Decompose the
    newly filled matrix again, until the entries stop moving."""
    return _iterate(X, rank, 1)


@exercise.mistake
def every_entry_replaced(X: Array, rank: int) -> Array:
    """You replace the whole matrix by its approximation, which later rounds cannot change. Replace
    only the missing entries, so that the observed ones go on guiding the fit."""
    return _low_rank(_iterate(X, rank, 0), rank)


@exercise.mistake
def singular_values_left_out(X: Array, rank: int) -> Array:
    """You multiply the singular vectors together without the singular values, so your filled
    entries are far too small. Scale each column of U by its singular value first."""

    def approximate(filled: Array, rank: int) -> Array:
        left, _, right = np.linalg.svd(filled, full_matrices=False)
        return left[:, :rank] @ right[:rank]

    return _iterate(X, rank, 100, approximate)


@exercise.mistake
def first_component_only(X: Array, rank: int) -> Array:
    """You use only the first component, whatever `rank` is. Keep the first `rank` of them."""
    return _iterate(X, 1, 200)


@exercise.mistake(slip=True)
def columns_centred(X: Array, rank: int) -> Array:
    """You centre the columns before each decomposition, as a library's PCA does. Here, decompose
    the filled matrix as it is."""
    return _iterate(X, rank, 200, lambda F, m: F.mean(axis=0) + _low_rank(F - F.mean(axis=0), m))


@exercise.mistake(slip=True)
def approximation_returned(X: Array, rank: int) -> Array:
    """You return the last approximation, in which the observed entries have changed too. Return the
    filled matrix."""
    return _low_rank(_iterate(X, rank, 200), rank)
