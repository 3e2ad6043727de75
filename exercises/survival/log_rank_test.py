r"""The log-rank test.

The log-rank test asks whether two groups have the same survival curve. At the k-th distinct time
of an event, $r_k$ rows are at risk (their time is that or later) and $q_k$ have the event. Of
these, $r_{1k}$ and $q_{1k}$ are in the first group. If the groups are alike, $q_{1k}$ has the mean
and variance

$$E_k = q_k \frac{r_{1k}}{r_k} \qquad V_k = E_k (1 - \frac{r_{1k}}{r_k}) \frac{r_k - q_k}{r_k - 1}$$

Take $V_k = 0$ where $r_k = 1$. The statistic is then close to standard normal:

$$W = \frac{\sum_k (q_{1k} - E_k)}{\sqrt{\sum_k V_k}}$$

`time` holds n positive numbers in any order, perhaps with ties. `event` is a boolean array, false
where the row was censored. `group` holds two different labels, which may be numbers or text.

Return `{"statistic": ..., "p": ...}`: W and its two-sided p-value from the normal distribution.
Either group may be the first, so either sign passes. So does $W^2$, which libraries report.
"""

import math
from typing import Any

import numpy as np
import scipy

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.survival._studies import LIBRARIES, counts, follow_up
from grader.authoring import Array, Exercise, Rng
from grader.compare import Numbers, Parts

Test = dict[str, float]

exercise = Exercise(
    reference.log_rank_test,
    __doc__,
    section="ISLR 11.4",
    order=2,
    answer=Parts(statistic=Numbers(), p=Numbers()),
    example=(np.array([1, 3, 2, 4]), np.array([True, True, True, False]), np.array([0, 0, 1, 1])),
    forbid=[*LIBRARIES, "scipy.stats.logrank"],
    hints=[
        "At each time of an event, ask how many of its events the first group should have had.",
        "Loop over `np.unique(time[event])`, and sum the observed, expected and variance.",
        "At risk is `time >= d`. Divide at the end, and p is `2 * scipy.stats.norm.sf(abs(W))`.",
    ],
)


@exercise.case("distinct times", labels=(0, 1))
@exercise.case("tied integer times", labels=(1, 2), n=50, tied=True)
@exercise.case("groups of unequal size", labels=(-1, 1), n=45, share=0.25, gap=-0.6)
@exercise.case("text labels, with ties", labels=("drug", "placebo"), gap=-0.6, tied=True)
@exercise.case("no censoring", labels=(0, 1), n=24, censored=0)
def draw(
    rng: Rng, labels: Any, n: int = 36, share: float = 0.5, gap: float = 0.6, **quirks: Any
) -> tuple[Array, Array, Array]:
    is_first = rng.permutation(n) < share * n
    return *follow_up(rng, gap * is_first, **quirks), np.where(is_first, *labels)


@exercise.require
def moderate_and_telling(time: Array, event: Array, group: Array) -> bool:
    # Near 0 and 1, W could not be told from its square.
    size = abs(reference.log_rank_test(time, event, group)["statistic"])
    is_moderate = 0.4 < size < 2.5 and abs(size - 1) > 0.05
    return is_moderate and (len(time) != 50 or shows_every_mistake(exercise, time, event, group))


@exercise.convention
def other_group_first(time: Array, event: Array, group: Array) -> Test:
    return reference.log_rank_test(time, event, group != np.unique(group)[1])


@exercise.convention
def chi_squared(time: Array, event: Array, group: Array) -> Test:
    excess, variance, _ = _sums(time, event, group)
    return {"statistic": excess**2 / variance, "p": scipy.stats.chi2.sf(excess**2 / variance, 1)}


@exercise.alternative
def plain_loop(time: Array, event: Array, group: Array) -> tuple[float, float]:
    excess = variance = 0.0
    for at in set(time[event]):
        mine, fails = (group == group[0])[time >= at], (event & (time == at))[time >= at]
        excess += np.sum(mine & fails) - fails.sum() * mine.mean()
        if len(mine) > 1:
            variance += mine.var() * fails.var(ddof=1) * len(mine)
    return abs(excess) / math.sqrt(variance), math.erfc(abs(excess) / math.sqrt(2 * variance))


def _sums(
    time: Array, event: Array, group: Array, corrected: bool = True
) -> tuple[float, float, float]:
    """Return the first group's excess of events, its variance, and the events it should have."""
    times, is_first = np.unique(time[event]), group == np.unique(group)[0]
    at_risk, events = counts(times, time, event)
    share = counts(times, time[is_first], event[is_first])[0] / at_risk
    correction = (at_risk - events) / np.maximum(at_risk - 1, 1) if corrected else 1
    expected, variance = float(events @ share), float(events @ (share * (1 - share) * correction))
    return event[is_first].sum() - expected, variance, expected


def _two_sided(statistic: float) -> Test:
    return {"statistic": statistic, "p": math.erfc(abs(statistic) / math.sqrt(2))}


@exercise.mistake
def censoring_as_an_event(time: Array, event: Array, group: Array) -> Test:
    """You count a censored row as an event. It is at risk until its time, and then just leaves."""
    return reference.log_rank_test(time, np.ones_like(event), group)


@exercise.mistake
def censored_rows_dropped(time: Array, event: Array, group: Array) -> Test:
    """You leave the censored rows out. Each is at risk until it is censored, and so raises the
    number of events that its group should have."""
    return reference.log_rank_test(time[event], event[event], group[event])


@exercise.mistake
def no_square_root(time: Array, event: Array, group: Array) -> Test:
    """You divide the excess of events by its variance. Divide it by the square root of that."""
    excess, variance, _ = _sums(time, event, group)
    return _two_sided(excess / variance)


@exercise.mistake
def one_sided(time: Array, event: Array, group: Array) -> Test:
    """Your p-value has one tail only. Either group might survive longer, so count both tails."""
    test = reference.log_rank_test(time, event, group)
    return test | {"p": test["p"] / 2}


@exercise.mistake
def square_taken_as_normal(time: Array, event: Array, group: Array) -> Test:
    """You look W² up in the normal distribution. It is W that is normal; its square is χ² with one
    degree of freedom."""
    test = reference.log_rank_test(time, event, group)
    return test | {"p": _two_sided(test["statistic"] ** 2)["p"]}


@exercise.mistake(slip=True)
def no_correction_for_ties(time: Array, event: Array, group: Array) -> Test:
    """Your variance lacks the factor (r − q)/(r − 1). It is 1 for a single event, and smaller where
    several events share a time."""
    excess, variance, _ = _sums(time, event, group, corrected=False)
    return _two_sided(excess / np.sqrt(variance))


@exercise.variant(no_correction_for_ties)
def uncorrected_for_the_other_group(time: Array, event: Array, group: Array) -> Test:
    return _two_sided(-no_correction_for_ties(time, event, group)["statistic"])


@exercise.variant(no_correction_for_ties)
def uncorrected_and_squared(time: Array, event: Array, group: Array) -> Test:
    test = no_correction_for_ties(time, event, group)
    return test | {"statistic": test["statistic"] ** 2}


@exercise.mistake(slip=True)
def approximate_chi_squared(time: Array, event: Array, group: Array) -> Test:
    """You add up (observed − expected)²/expected over the two groups. That shortcut only comes near
    W², and is too small. Divide by the sum of the variances."""
    excess, _, expected = _sums(time, event, group)
    square = excess**2 * (1 / expected + 1 / (event.sum() - expected))
    return _two_sided(np.sqrt(square)) | {"statistic": square}
