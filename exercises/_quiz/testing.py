"""Multiple testing (ISLR 13)."""

import numpy as np

import reference
from grader.authoring import Array
from grader.authoring.quiz import Choose, Compute, question
from grader.authoring.values import Rng


def _p_values(rng: Rng, largest: int) -> Array:
    """Draw five increasing p-values, in thousandths up to `largest`."""
    return np.sort(rng.choice(np.arange(1, largest), 5, replace=False)) / 1000


@question
def family_wise_error(rng: Rng) -> Compute:
    m, alpha = int(rng.integers(4, 16)), float(rng.choice([0.02, 0.05]))
    return Compute(
        f"You make {m} independent tests at level {alpha}, and every null hypothesis is true. What "
        "is the chance of at least one rejection?",
        1 - (1 - alpha) ** m,
        f"It is one less the chance of none: 1 − {1 - alpha:g}^{m}.",
        [
            (
                m * alpha,
                "That is the expected number of rejections, and only a bound on the chance.",
            ),
            ((1 - alpha) ** m, "That is the chance of no rejection."),
            (alpha, "That is the chance for one test."),
        ],
    )


@question
def holm_rejections(rng: Rng) -> Compute:
    p = _p_values(rng, 45)
    if np.isclose(p * np.arange(5, 0, -1), 0.05).any():
        raise ValueError("a p-value lies on its threshold")
    return Compute(
        f"Five tests have the p-values {p.tolist()}. How many does Holm's method reject at a "
        "family-wise error rate of 0.05?",
        int(np.sum(reference.holm_adjust(p) <= 0.05)),
        "Compare them in turn with 0.05/5, 0.05/4 and so on, and stop at the first that is larger.",
        [
            (int(np.sum(p <= 0.01)), "That is Bonferroni's method, which uses 0.05/5 for all."),
            (5, "That compares each with 0.05, with no correction."),
        ],
    )


@question
def discoveries(rng: Rng) -> Compute:
    p, bounds = _p_values(rng, 70), np.arange(1, 6) / 100
    if np.isclose(p, bounds).any():
        raise ValueError("a p-value lies on its threshold")
    return Compute(
        f"Five tests have the p-values {p.tolist()}. How many does the Benjamini–Hochberg "
        "procedure reject at a false discovery rate of 0.05?",
        int(np.sum(reference.benjamini_hochberg(p) <= 0.05)),
        "Find the largest j whose p-value is below 0.05·j/5, and reject the first j.",
        [
            (
                int(np.sum(p < bounds)),
                "A p-value above its own threshold is still rejected if a later one is below its.",
            )
        ],
    )


@question
def q_value(rng: Rng) -> Compute:
    p, j = _p_values(rng, 90), int(rng.integers(2, 4))
    return Compute(
        f"Five tests have the p-values {p.tolist()}. What is the Benjamini–Hochberg q-value of the "
        f"test with p = {p[j - 1]}?",
        float(reference.benjamini_hochberg(p)[j - 1]),
        f"It is the smallest of 5·p/rank over the ranks from {j} to 5.",
        [
            (float(5 * p[j - 1] / j), "A larger p-value gives a smaller product, and that counts."),
            (float(5 * p[j - 1]), "That is Bonferroni's adjustment."),
        ],
    )


@question
def plug_in_estimate(rng: Rng) -> Compute:
    rejected, total = int(rng.integers(20, 60)), 50 * int(rng.integers(4, 16))
    return Compute(
        f"Of 1000 genes, {rejected} have |t| above a threshold. Over 100 permutations of the "
        f"labels, {total} statistics in all are above it. Estimate the false discovery rate.",
        total / 100 / rejected,
        f"Chance gives {total / 100:g} rejections in one dataset, against the {rejected} made.",
        [
            (total / rejected, "Average over the permutations first."),
            (total / 100_000, "That is the type I error rate. Divide by the rejections made."),
        ],
    )


@question
def which_rate(rng: Rng) -> Choose:
    rates = {
        "The family-wise error rate": "the chance of rejecting at least one true null hypothesis",
        "The false discovery rate": "the expected share of the rejections that are mistaken",
        "The type I error rate": "the chance that one given true null hypothesis is rejected",
        "The power": "the chance that one given false null hypothesis is rejected",
    }
    right = str(rng.choice(list(rates)))
    return Choose(
        f"Which of these is {rates[right]}?",
        right,
        f"{right} is {rates[right]}.",
        {name: f"{name} is {meaning}." for name, meaning in rates.items() if name != right},
    )


@question
def holm_against_bonferroni(rng: Rng) -> Choose:
    return Choose(
        "How does Holm's method compare with Bonferroni's, at the same level?",
        "It rejects all that Bonferroni's does, and perhaps more",
        "Its thresholds start at α/m and then rise, and it controls the same error rate.",
        {
            "It may reject fewer": "None of its thresholds is below Bonferroni's α/m.",
            "It needs independent tests": "Both hold however the tests depend on each other.",
            "It controls only the false discovery rate": "Both control the family-wise error rate.",
        },
    )
