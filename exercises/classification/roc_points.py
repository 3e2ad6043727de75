r"""The ROC curve.

A classifier gives each row a score, and calls it positive if the score is at least a threshold $t$.
Each $t$ gives a point: `fpr` is the share of the 0s that are called positive, and `tpr` the share
of the 1s. Start at (0, 0), then take each distinct score as $t$, highest first, to end at (1, 1).
Rows with equal scores are called positive together. With $(f_i, r_i)$ as the points, the area is

$$\mathrm{AUC} = \sum_i (f_{i+1} - f_i) \frac{r_i + r_{i+1}}{2}$$

`y` holds n 0s and 1s, some of each, and `scores` holds n numbers of any size, perhaps with ties.
Return `{"fpr": ..., "tpr": ..., "auc": ...}`: two sequences of equal length, and a number. Any
unrounded points that draw the same line pass: they may run from either end, repeat, or leave out
points in the middle of a straight stretch.
"""

import numpy as np

import reference
from exercises.classification._curves import (
    Curve,
    Rates,
    from_calls,
    picture,
    row_by_row,
    same_curve,
)
from exercises.classification._exposure import shows_every_mistake
from grader.authoring import Array, Exercise, Rng
from grader.compare import Numbers, Parts

exercise = Exercise(
    reference.roc_points,
    __doc__,
    section="ISLR 4.4.2",
    order=11,
    answer=Parts(fpr=Rates(), tpr=Rates(), auc=Numbers()),
    example=(np.array([0, 1, 0, 1]), np.array([0.1, 0.9, 0.4, 0.4])),
    forbid=[f"sklearn.metrics.{name}" for name in ("roc_curve", "roc_auc_score")],
    exact=["scores"],
    hints=[
        "Work out one point for one threshold first. The curve is a loop over thresholds.",
        "`np.unique(scores)[::-1]` gives the thresholds. None of them gives (0, 0): add it.",
        "With `called = scores >= t`, the rates are its means over `y == 0` and over `y == 1`.",
    ],
)
exercise.judge("fpr")(same_curve)
exercise.judge("tpr")(same_curve)
exercise.picture(picture)


@exercise.case("probabilities", form="probabilities")
@exercise.case("scores of either sign", n=40)
@exercise.case("tied integer scores", n=60, form="integers")
@exercise.case("rare positives", n=50, share=0.15, form="probabilities")
@exercise.case("worse than guessing", gap=-1)
def draw(
    rng: Rng, n: int = 30, share: float = 0.4, gap: float = 1.2, form: str = "log-odds"
) -> tuple[Array, Array]:
    y = (rng.permutation(n) < share * n).astype(int)
    scores = rng.normal(gap * y - 0.5)
    if form == "integers":
        return y, np.clip(1.5 * scores + 3.5, 1, 5).round().astype(int)
    return y, (1 / (1 + np.exp(-scores))).round(3) if form == "probabilities" else scores.round(2)


@exercise.require
def ties_tell(y: Array, scores: Array) -> bool:
    # Mistakes that end or start elsewhere, or have another area, cannot draw the same line.
    if len(y) < 60:
        return True
    area = reference.roc_points(y, scores)["auc"]
    orders = exercise.mistakes["ties_split"].implementations
    areas_differ = all(abs(split(y, scores)["auc"] - area) > 1e-3 for split in orders)
    return areas_differ and shows_every_mistake(exercise, y, scores)


@exercise.alternative
def every_score_from_the_lowest(y: Array, scores: Array) -> Curve:
    return from_calls(y, scores > np.r_[-np.inf, np.sort(scores)][:, None])


@exercise.alternative
def corners_and_pairs(y: Array, scores: Array) -> tuple[list[float], list[float], float]:
    curve = from_calls(y, scores >= np.r_[np.inf, np.unique(scores)[::-1]][:, None])
    across, up = np.diff(curve["fpr"]), np.diff(curve["tpr"])
    turns = np.r_[True, np.abs(across[1:] * up[:-1] - across[:-1] * up[1:]) > 1e-12, True]
    wins = np.sign(scores[y == 1, None] - scores[y == 0]).mean()
    return list(curve["fpr"][turns]), list(curve["tpr"][turns]), (1 + wins) / 2


@exercise.mistake
def ties_split(y: Array, scores: Array) -> Curve:
    """You add one row at a time, even among equal scores, so your curve depends on the order of
    the rows. No threshold can part equal scores: together they make one straight step."""
    return row_by_row(y, np.argsort(-scores, kind="stable"))


@exercise.variant(ties_split)
def ties_split_backwards(y: Array, scores: Array) -> Curve:
    return row_by_row(y, np.argsort(scores)[::-1])


@exercise.variant(ties_split)
def ties_split_by_default_sort(y: Array, scores: Array) -> Curve:
    return row_by_row(y, np.argsort(-scores))


@exercise.mistake(slip=True)
def origin_missing(y: Array, scores: Array) -> Curve:
    """Your curve lacks (0, 0). Even the highest score calls some row positive, so that point needs
    a threshold above them all."""
    return from_calls(y, scores >= np.unique(scores)[::-1, None])


@exercise.mistake(slip=True)
def end_missing(y: Array, scores: Array) -> Curve:
    """Your curve stops short of (1, 1), because the lowest score is never called positive. A score
    that equals the threshold counts as positive."""
    return from_calls(y, scores > np.unique(scores)[::-1, None])


@exercise.variant(end_missing)
def origin_twice(y: Array, scores: Array) -> Curve:
    return from_calls(y, scores > np.r_[np.inf, np.unique(scores)[::-1]][:, None])


@exercise.mistake
def fixed_grid(y: Array, scores: Array, count: int = 101) -> Curve:
    """Your thresholds are a fixed grid from 0 to 1. Scores can lie outside it, or closer together
    than its steps. Take the thresholds from the scores themselves."""
    return from_calls(y, scores >= np.linspace(1, 0, count)[:, None])


@exercise.variant(fixed_grid)
def grid_of_a_hundred(y: Array, scores: Array) -> Curve:
    return fixed_grid(y, scores, 100)


@exercise.mistake
def fpr_over_all_rows(y: Array, scores: Array) -> Curve:
    """Your false positive rate is a share of all the rows, so it never reaches 1. It is a share of
    the 0s alone."""
    right, share = reference.roc_points(y, scores), np.mean(y == 0)
    return right | {"fpr": right["fpr"] * share, "auc": right["auc"] * share}


@exercise.mistake
def area_by_rectangles(y: Array, scores: Array, side: slice = slice(1, None)) -> Curve:
    """Your area is made of rectangles. Where a 0 and a 1 share a score the curve slopes, and the
    area under that stretch is a trapezoid."""
    right: Curve = reference.roc_points(y, scores)
    return right | {"auc": np.diff(right["fpr"]) @ right["tpr"][side]}


@exercise.variant(area_by_rectangles)
def lower_rectangles(y: Array, scores: Array) -> Curve:
    return area_by_rectangles(y, scores, slice(-1))
