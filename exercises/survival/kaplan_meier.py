r"""The Kaplan–Meier survival curve.

A censored row left the study before its event, so we know only that it lasted at least that long.
Let $d_1 < d_2 < \dots < d_K$ be the distinct times at which an event was observed. At $d_k$ there
are $q_k$ events among the $r_k$ rows at risk, which are those whose time is $d_k$ or later. A row
that is censored at exactly $d_k$ is still at risk. The chance of surviving past $d_k$ is estimated
by

$$S(d_k) = \prod_{j=1}^{k} \frac{r_j - q_j}{r_j}$$

`time` holds n positive numbers in any order, perhaps with ties. `event` is a boolean array: true
where the event was observed, and false where the row was censored. At least one is true.

Return `{"times": ..., "survival": ...}`: the K times $d_k$ in increasing order, and the K values
$S(d_k)$. Add no point for time 0, or for a time at which rows were only censored.
"""

from typing import Any

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.survival._studies import LIBRARIES, counts, follow_up
from grader.authoring import Array, Exercise, Rng, drawing
from grader.compare import Numbers, Parts

Curve = dict[str, Array]

exercise = Exercise(
    reference.kaplan_meier,
    __doc__,
    section="ISLR 11.3",
    order=1,
    answer=Parts(times=Numbers(), survival=Numbers()),
    example=(np.array([3, 1, 5, 3, 8]), np.array([True, True, True, False, False])),
    forbid=[*LIBRARIES, "scipy.stats.ecdf"],
    hints=[
        "To survive past one time of an event, a row must first survive all the earlier ones.",
        "`np.unique(time[event])` gives the times. Count the rows at risk and the events at each.",
        "At `d`, `time >= d` is at risk and `(time == d) & event` fails. End with `np.cumprod`.",
    ],
)


@exercise.case("distinct times")
@exercise.case("tied integer times", n=40, tied=True)
@exercise.case("heavy censoring", n=50, censored=0.65)
@exercise.case("no censoring", n=15, censored=0, tied=True)
@exercise.case("sorted times, with ties", n=30, tied=True, in_order=True)
def draw(rng: Rng, n: int = 25, in_order: bool = False, **quirks: Any) -> tuple[Array, Array]:
    time, event = follow_up(rng, np.zeros(n), **quirks)
    return np.sort(time) if in_order else time, event


@exercise.require
def ties_tell(time: Array, event: Array) -> bool:
    return bool(event.any()) and (len(time) != 40 or shows_every_mistake(exercise, time, event))


@exercise.picture
def picture(ax: drawing.Axes, value: Curve, other: Curve, time: Array, event: Array) -> None:
    for curve, style, colour in ((other, "--", drawing.FAINT), (value, "-", drawing.INK)):
        at, heights = np.r_[0, curve["times"], time.max()], np.r_[1, curve["survival"]]
        ax.step(at, np.r_[heights, heights[-1]], style, where="post", color=colour)
    ax.plot(time[~event], np.zeros(np.sum(~event)), "+", color=drawing.INK)
    ax.set(xlabel="time (+ is censored)", ylabel="survival")


@exercise.alternative
def row_by_row(time: Array, event: Array) -> tuple[list[float], list[float]]:
    curve, survival = {}, 1.0
    for gone, (at, is_censored) in enumerate(sorted(zip(time, ~event))):
        if not is_censored:
            survival *= 1 - 1 / (len(time) - gone)
            curve[at] = survival
    return list(curve), list(curve.values())


@exercise.alternative
def from_a_table(time: Array, event: Array) -> Curve:
    times, places, leaving = np.unique(time, return_inverse=True, return_counts=True)
    events = np.bincount(places, event)
    survival = np.cumprod(1 - events / np.cumsum(leaving[::-1])[::-1])
    return {"survival": survival[events > 0], "times": times[events > 0]}


@exercise.mistake
def censored_rows_dropped(time: Array, event: Array) -> Curve:
    """You leave the censored rows out, so your curve falls too fast. Each of them is at risk until
    it is censored, and belongs in the denominator until then."""
    return reference.kaplan_meier(time[event], event[event])


@exercise.mistake
def censoring_as_an_event(time: Array, event: Array) -> Curve:
    """You count a censored row as an event. It only leaves the rows at risk: the curve falls where
    `event` is true, and nowhere else."""
    return reference.kaplan_meier(time, np.ones_like(event))


@exercise.variant(censoring_as_an_event)
def share_still_observed(time: Array, event: Array) -> Curve:
    times = np.unique(time[event])
    return {"times": times, "survival": np.mean(time > times[:, None], axis=1)}


@exercise.mistake
def censored_rows_stay_at_risk(time: Array, event: Array) -> Curve:
    """You keep the censored rows at risk to the end, as if they were known to survive. A row leaves
    the count after its own time, whether or not it had the event."""
    return reference.kaplan_meier(np.where(event, time, time.max() + 1), event)


@exercise.mistake
def no_running_product(time: Array, event: Array) -> Curve:
    """Each of your values is the chance of surviving one time, for a row that has reached it. The
    curve is the product of those chances up to that time."""
    times = np.unique(time[event])
    at_risk, events = counts(times, time, event)
    return {"times": times, "survival": 1 - events / at_risk}


@exercise.mistake
def one_event_at_a_time(time: Array, event: Array) -> Curve:
    """You count one event at each distinct time. Where several share a time, all of them count."""
    times = np.unique(time[event])
    return {"times": times, "survival": np.cumprod(1 - 1 / counts(times, time, event)[0])}


@exercise.mistake(slip=True)
def censored_before_tied_events(time: Array, event: Array) -> Curve:
    """You remove a row that is censored at the time of an event before you count those at risk. It
    is still at risk at that time, and leaves just after it."""
    return reference.kaplan_meier(np.where(event, time, time * (1 - 1e-9)), event)


@exercise.mistake(slip=True)
def extra_points(time: Array, event: Array) -> Curve:
    """Your curve is right, but has extra points: at time 0, or where rows were only censored.
    Return only the distinct times of events."""
    times = np.unique(time)
    at_risk, events = counts(times, time, event)
    return {"times": times, "survival": np.cumprod(1 - events / at_risk)}


@exercise.variant(extra_points)
def starts_at_time_zero(time: Array, event: Array) -> Curve:
    curve = reference.kaplan_meier(time, event)
    return {"times": np.r_[0, curve["times"]], "survival": np.r_[1, curve["survival"]]}
