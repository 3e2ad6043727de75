"""Shared by the exercises that adjust p-values."""

from collections.abc import Callable

import numpy as np

from exercises.classification._exposure import shows_every_mistake
from grader.authoring import Array, Exercise, Rng, drawing

LIBRARIES = [
    "statsmodels.stats.multitest",
    "scipy.stats.false_discovery_control",
]
MIXED = 24  # the number of tests in the kind of case that shows every mistake


def draw(rng: Rng, n: int = 12, false_nulls: float = 0.5, form: str = "shuffled") -> tuple[Array]:
    """Draw n p-values, of which the share `false_nulls` are small."""
    is_small = rng.permutation(n) < false_nulls * n
    p = rng.uniform(0.02, 1, n) * np.where(is_small, 0.4 / n, 1)
    p = p.round(2 if n < 8 else 3 if n < MIXED else 5)
    if form == "tied":
        p = rng.choice(p[: n // 2 + 1], n)
    elif form == "extremes":
        p[rng.choice(n, 2, replace=False)] = 0, 1
    return (np.sort(p)[::-1].copy() if form == "descending" else p,)


def add_cases(exercise: Exercise) -> None:
    """Give an exercise the kinds of case, and the picture, that suit any adjustment."""
    exercise.case("many tests", n=100, false_nulls=0.2)(draw)
    exercise.case("with 0 and 1", n=9, form="extremes")(draw)
    exercise.case("largest first", n=10, false_nulls=1, form="descending")(draw)
    exercise.case("tied p-values", form="tied")(draw)
    exercise.case("some small p-values", n=MIXED)(draw)

    @exercise.require
    def mistakes_show(p: Array) -> bool:
        return len(p) != MIXED or shows_every_mistake(exercise, p)

    @exercise.picture
    def picture(ax: drawing.Axes, value: Array, other: Array, p: Array) -> None:
        drawing.series(ax, p, value, other, "p-value", "adjusted")


def in_rank_order(p: Array, adjust: Callable[[Array, Array], Array]) -> Array:
    """Apply `adjust(sorted p-values, ranks from 1)`, and put its results in the order of `p`."""
    order, adjusted = np.argsort(p, kind="stable"), np.empty(len(p))
    adjusted[order] = adjust(p[order], np.arange(1, len(p) + 1))
    return adjusted


def least_from_here_on(values: Array) -> Array:
    return np.minimum.accumulate(values[::-1])[::-1]
