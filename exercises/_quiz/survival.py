"""Survival analysis and censored data (ISLR 11)."""

import numpy as np

import reference
from grader.authoring import Array, drawing
from grader.authoring.quiz import Choose, Compute, question
from grader.authoring.values import Rng


def _study(rng: Rng, n: int) -> tuple[Array, Array, str]:
    """Draw increasing times, two of them censored but not the last, and write them out."""
    time = np.sort(rng.choice(np.arange(1, 20), n, replace=False))
    event = np.r_[rng.permutation(n - 1) >= 2, True]
    return time, event, ", ".join(f"{t}{'' if seen else '+'}" for t, seen in zip(time, event))


@question
def survival_estimate(rng: Rng) -> Compute:
    time, event, listed = _study(rng, 6)
    at, curve = time[event][2], reference.kaplan_meier(time, event)
    factors = " × ".join(f"{r - 1}/{r}" for r in 6 - np.flatnonzero(event)[:3])
    return Compute(
        f"Six patients have the times {listed}, where + marks a censored time. What is the "
        f"Kaplan–Meier estimate of the chance of surviving past time {at}?",
        float(curve["survival"][2]),
        f"At each event, take the share of those at risk who survive it: {factors}.",
        [
            (float(np.mean(time > at)), "That counts a censored patient as having had the event."),
            (0.5, "That keeps the censored at risk for ever."),
            (0.25, "That leaves out the censored patients, who were at risk for a while."),
        ],
    )


@question
def median_from_the_curve(rng: Rng) -> Compute:
    time, event, _ = _study(rng, 9)
    curve = reference.kaplan_meier(time, event)
    if np.abs(curve["survival"] - 0.5).min() < 0.04:
        raise ValueError("a step is too near one half to read")
    step = int(np.argmax(curve["survival"] < 0.5))

    def plot(ax: drawing.Axes) -> None:
        ax.step(np.r_[0, curve["times"]], np.r_[1, curve["survival"]], where="post")
        ax.set(xlabel="time", ylabel="survival", xticks=np.r_[0, curve["times"]])
        ax.grid(alpha=0.3)

    return Compute(
        "What is the median survival time of this Kaplan–Meier curve?",
        int(curve["times"][step]),
        "It is the first time at which the curve falls to one half or below.",
        [(int(curve["times"][step - 1]), "After that time, the curve is still above one half.")],
        plot,
    )


@question
def expected_events(rng: Rng) -> Compute:
    first, second, events = (int(v) for v in rng.integers([4, 4, 2], [16, 16, 5]))
    return Compute(
        f"At one time, {first} treated and {second} untreated patients are at risk, and {events} "
        "of them have the event. How many does the log-rank test expect among the treated?",
        events * first / (first + second),
        f"If the groups are alike, events follow the numbers at risk: {events}·{first}/"
        f"{first + second}.",
        [
            (events / 2, "The groups have different numbers at risk."),
            (events * second / (first + second), "That is the number among the untreated."),
            (events * first / second, "Divide by everyone at risk, in both groups."),
        ],
    )


@question
def hazard_ratio(rng: Rng) -> Compute:
    beta, gap = int(rng.integers(2, 8)) / 10, int(rng.integers(2, 5))
    return Compute(
        f"In a Cox model, a predictor has the coefficient {beta}. Two patients differ only in that "
        f"predictor, by {gap} units. What is the ratio of the higher hazard to the lower?",
        float(np.exp(beta * gap)),
        f"The baseline hazard cancels, which leaves exp({beta}·{gap}).",
        [
            (beta * gap, "That is the log of the ratio."),
            (float(np.exp(beta)), "That is the ratio for one unit."),
            (float(gap * np.exp(beta)), "Each unit multiplies the hazard, so take a power."),
        ],
    )


@question
def concordance(rng: Rng) -> Compute:
    time, event, listed = _study(rng, 5)
    risk = rng.permutation(5) + 1
    index, pairs = reference.concordance_index(time, event, risk), sum(4 - np.flatnonzero(event))
    return Compute(
        f"Five patients have the times {listed}, where + marks a censored time. Their risk scores "
        f"are {risk.tolist()}. What is Harrell's C?",
        index,
        f"There are {pairs} pairs whose earlier time is an event. In {round(index * pairs)} of "
        "them, that patient has the higher risk.",
        [
            (1 - index, "The higher risk should go with the earlier event."),
            (
                reference.concordance_index(time, time > 0, risk),
                "A pair whose earlier time is censored cannot be compared.",
            ),
        ],
    )


@question
def independent_censoring(rng: Rng) -> Choose:
    who, effect = [("sickest", "too high"), ("healthiest", "too low")][rng.integers(2)]
    other = "too low" if effect == "too high" else "too high"
    return Choose(
        f"The {who} patients tend to drop out of a study, and are censored. What is the "
        "Kaplan–Meier estimate of survival likely to be?",
        effect.capitalize(),
        f"It assumes that the censored fare like those who stay, but the {who} have left.",
        {
            other.capitalize(): f"Those who stay stand in for the {who}, so it errs the other way.",
            "Unbiased": "That needs censoring that is independent of the time of the event.",
        },
    )


@question
def what_cox_assumes(rng: Rng) -> Choose:
    return Choose(
        "What does Cox's proportional hazards model assume?",
        "The ratio of any two patients' hazards is the same at all times",
        "Each hazard is one shared baseline times exp(xᵀβ), so the baseline cancels from a ratio.",
        {
            "Each patient's hazard is the same at all times": "The baseline may have any shape.",
            "The survival times are normal": "The model gives the times no fixed distribution.",
            "No time is censored": "A censored patient counts among those at risk until then.",
        },
    )
