r"""Harrell's concordance index.

A good risk score is higher for the row that has its event sooner. With censoring, we know the order
of only some pairs: (i, j) is comparable if row i's event was observed and row j's time is later.
Row j may be censored or not. The index is the share of those pairs that the score gets right:

$$C = \frac{\text{comparable pairs where i has the higher risk}}{\text{comparable pairs}}$$

`time` holds n positive numbers in any order, `event` is a boolean array that is false where the row
was censored, and `risk` holds n numbers. Return C. There is at least one comparable pair.

Ties occur. A pair with equal risks counts as half right. Two events at the same time are not
comparable, but a row that is censored at the time of an event counts as later than it. The book's
formula gives equal risks nothing, and leaves out all pairs with equal times: either choice passes
too.
"""

from itertools import combinations
from typing import Any

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.survival._studies import follow_up
from grader.authoring import Array, Exercise, Rng
from grader.compare import Numbers

exercise = Exercise(
    reference.concordance_index,
    __doc__,
    section="ISLR 11.7.1",
    order=4,
    answer=Numbers(),
    example=(np.array([2, 4, 5, 9]), np.array([True, False, True, True]), np.array([3, 1, 4, 2])),
    hints=[
        "Start from each observed event, and find the rows that are known to have outlived it.",
        "Keep two counts: the comparable pairs, and the credit that they earn.",
        "For an event `i`, `time > time[i]` picks the later rows. Compare their risks with i's.",
    ],
)


@exercise.case("no ties")
@exercise.case("tied times and risks", n=40, tied=True, decimals=0)
@exercise.case("tied risks", n=35, decimals=0)
@exercise.case("heavy censoring", n=50, censored=0.65)
@exercise.case("worse than guessing, with tied times", effect=-0.8, tied=True)
def draw(
    rng: Rng, n: int = 30, effect: float = 1, decimals: int = 6, **quirks: Any
) -> tuple[Array, Array, Array]:
    risk = rng.normal(rng.uniform(-1, 1), 1.2, n)
    return *follow_up(rng, effect * risk, **quirks), risk.round(decimals) + 0.0


@exercise.require
def ties_tell(time: Array, event: Array, risk: Array) -> bool:
    is_defined = bool(_later(time, event).any())
    return is_defined and (len(time) != 40 or shows_every_mistake(exercise, time, event, risk))


def _later(time: Array, event: Array) -> Array:
    """Mark each pair (i, j) in which i is an event and j's time is strictly later."""
    return event[:, None] & (time > time[:, None])


def _comparable(time: Array, event: Array) -> Array:
    return _later(time, event) | (event[:, None] & ~event & (time == time[:, None]))


def _share(pairs: Array, risk: Array, tie: float = 0.5) -> float:
    return float(np.heaviside(risk[:, None] - risk, tie)[pairs].mean()) if pairs.any() else np.nan


@exercise.convention
def as_in_the_book(time: Array, event: Array, risk: Array) -> float:
    return _share(_later(time, event), risk, tie=0)


@exercise.convention
def equal_times_left_out(time: Array, event: Array, risk: Array) -> float:
    return _share(_later(time, event), risk)


@exercise.convention
def equal_risks_earn_nothing(time: Array, event: Array, risk: Array) -> float:
    return _share(_comparable(time, event), risk, tie=0)


@exercise.alternative
def pair_by_pair(time: Array, event: Array, risk: Array) -> float:
    credits = [
        (1 + np.sign(first[2] - second[2])) / 2
        for first, second in combinations(sorted(zip(time, ~event, risk)), 2)
        if not first[1] and first[:2] != second[:2]
    ]
    return sum(credits) / len(credits)


@exercise.mistake
def higher_risk_lasts_longer(time: Array, event: Array, risk: Array) -> float:
    """You count a pair as right when the row that lasts longer has the higher score. The score is a
    risk, so it should be higher for the row whose event comes first."""
    return _share(_comparable(time, event), -risk)


@exercise.variant(higher_risk_lasts_longer)
def reversed_without_equal_times(time: Array, event: Array, risk: Array) -> float:
    return _share(_later(time, event), -risk)


@exercise.mistake
def censoring_ignored(time: Array, event: Array, risk: Array) -> float:
    """You compare pairs whose earlier time is censored. That row's event may have come before or
    after the other's, so their order is unknown."""
    return _share(time > time[:, None], risk)


@exercise.mistake
def both_must_be_events(time: Array, event: Array, risk: Array) -> float:
    """You compare only pairs of two events. A row that is censored after an event is known to have
    outlived it, so that pair counts too."""
    return _share(_later(time, event) & event, risk)


@exercise.mistake
def later_row_must_be_an_event(time: Array, event: Array, risk: Array) -> float:
    """You ask whether the later row of a pair had its event. It is the earlier row that must."""
    return _share((time > time[:, None]) & event, risk)


@exercise.mistake
def divided_by_all_pairs(time: Array, event: Array, risk: Array) -> float:
    """You divide by all n(n − 1)/2 pairs. Divide by the number of comparable ones."""
    pairs = _comparable(time, event)
    return _share(pairs, risk) * pairs.sum() / (len(time) * (len(time) - 1) / 2)


@exercise.mistake(slip=True)
def equal_risks_earn_everything(time: Array, event: Array, risk: Array) -> float:
    """You count a pair with equal risks as right, so a constant score would be perfect. Such a pair
    counts as half right."""
    return _share(_comparable(time, event), risk, tie=1)


@exercise.variant(equal_risks_earn_everything)
def full_credit_without_equal_times(time: Array, event: Array, risk: Array) -> float:
    return _share(_later(time, event), risk, tie=1)


@exercise.mistake(slip=True)
def tied_events_compared(time: Array, event: Array, risk: Array) -> float:
    """You compare two events at the same time. Neither came first, so leave that pair out."""
    return _share(event[:, None] & (time >= time[:, None]) & ~np.eye(len(time), dtype=bool), risk)
