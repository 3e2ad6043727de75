"""Data on which one start of K-means is a gamble and a hundred are a certainty, and its judge.

A case is kept only if each kind of start reaches the key in at least FEWEST_HITS of TRIALS runs,
where a run that empties a cluster is a miss. If one run's true chance is p, then a draw is kept and
100 fresh starts all miss with chance P(Binomial(TRIALS, p) ≥ FEWEST_HITS)·(1 − p)¹⁰⁰. That is below
1e-9 whatever p is, and so below 1e-6 over all the 500 draws that a case may take.
"""

import zlib
from functools import lru_cache
from typing import Any

import numpy as np

import reference
from exercises.unsupervised import _rare_optimum, _starts
from grader.authoring import Array, Mismatch, Rng
from grader.authoring.exercise import Function
from grader.authoring.values import fresh

TRIALS, FEWEST_HITS, MOST_HITS = 100, 25, 55
ROUNDING, NEAR_TIE = 1e-9, 1e-3
OTHER_WAYS = (_starts.plus_plus, _starts.random_assignment, _starts.random_points)


def draw(
    rng: Rng,
    k: int,
    groups: int,
    n: int,
    p: int = 2,
    noise: float = 0.12,
    starts: int = 100,
    scale: int = 1,
    integers: bool = False,
) -> tuple[Array, int, int, Rng]:
    """Groups on a ring. With fewer clusters than groups, each merger is a local minimum."""
    angles = 2 * np.pi * (np.arange(groups) + rng.uniform(-0.05, 0.05, groups)) / groups
    plane = np.linalg.qr(rng.normal(size=(p, 2)))[0]
    middles = np.column_stack([np.cos(angles), np.sin(angles)]) @ plane.T
    Z = middles[rng.permutation(n) % groups] + rng.normal(0, noise, (n, p))
    X = scale * (rng.uniform(-10, 30, p) + rng.uniform(10, 20) * Z)
    return X.round().astype(int) if integers else X, k, starts, rng


def objective(X: Array, labels: Array) -> float:
    return float(np.sum(_starts.offsets(X, labels) ** 2))


def best_known(X: Array, k: int, n_starts: int, rng: Rng) -> Array:
    """The best of the trial runs from random rows, which `starts_matter` measures against."""
    if n_starts == _rare_optimum.STARTS:
        return _rare_optimum.optimum(X, k)
    labels, objectives = _from_rows(X, k)
    return labels[objectives.argmin()].copy()


def starts_matter(X: Array, k: int, n_starts: int, rng: Rng) -> bool:
    if n_starts == _rare_optimum.STARTS:
        return True  # its layouts were chosen for their chances
    if not k < len(np.unique(X, axis=0)) == len(X):
        return False
    from_rows = _from_rows(X, k)[1]
    if not FEWEST_HITS <= np.sum(from_rows <= from_rows.min() * (1 + ROUNDING)) <= MOST_HITS:
        return False  # most draws end here, which spares the other trials
    stream = np.random.default_rng([1, zlib.crc32(X.tobytes())])
    starts = np.concatenate([way(X, k, TRIALS, stream) for way in OTHER_WAYS])
    objectives = np.vstack([from_rows, _starts.settle(X, starts)[1].reshape(-1, TRIALS)])
    excess = objectives / objectives.min() - 1
    hits = np.sum(excess < ROUNDING, axis=1)
    return bool(
        FEWEST_HITS <= hits.min() <= hits.max() <= MOST_HITS
        and hits.sum() == np.sum(excess < NEAR_TIE)
        # Students reuse their `fit_kmeans`, so starts from rows should hardly ever empty a cluster.
        and np.isfinite(objectives[:2]).all()
    )


def shows(mistakes_by_rows: dict[int, list[Function]]) -> Function:
    """Luck can hide a mistake, so the cases with that many rows are redrawn until it shows."""

    def shows_its_mistakes(X: Array, *rest: Any) -> bool:
        if len(X) not in mistakes_by_rows:
            return True
        limit = objective(X, best_known(X, *rest)) * (1 + NEAR_TIE)
        return all(
            objective(X, wrong(X, *fresh(rest))) > limit for wrong in mistakes_by_rows[len(X)]
        )

    return shows_its_mistakes


def as_good(got: Array, expected: Array, X: Array, k: int, n_starts: int, rng: Rng) -> None:
    if got.max() + 1 != k:
        raise Mismatch(f"Got {got.max() + 1} clusters, expected {k}.")
    mine, best = objective(X, got), objective(X, expected)
    if mine <= best * (1 + ROUNDING):
        return
    means = np.array([X[got == j].mean(axis=0) for j in range(k)])
    at_rest = reference.squared_distances(X, means).min(axis=1).sum() >= mine * (1 - ROUNDING)
    raise Mismatch(
        f"The within-cluster sum of squares is {mine:.6g}, but {n_starts} starts reach {best:.6g}.",
        mistake="best_not_kept" if at_rest else "stops_early",
    )


def _from_rows(X: Array, k: int) -> tuple[Array, Array]:
    return _trials_from_rows(X.astype(float).tobytes(), len(X), k)


@lru_cache(maxsize=1)
def _trials_from_rows(values: bytes, n: int, k: int) -> tuple[Array, Array]:
    """Seeded by the data, so they are independent of the generator that the student is given."""
    X, stream = np.frombuffer(values).reshape(n, -1), np.random.default_rng(zlib.crc32(values))
    return _starts.settle(X, _starts.random_rows(X, k, TRIALS, stream))
