r"""Holm's adjusted p-values.

Holm's method keeps the chance of any false rejection among m tests at or below $\alpha$. Sort the
p-values, $p_{(1)} \le \dots \le p_{(m)}$. Going up from the smallest, it rejects each one while
$p_{(j)} \le \alpha / (m + 1 - j)$, and stops at the first that fails. A test's adjusted p-value is
the least $\alpha$ at which it is rejected, but no more than 1:

$$a_{(j)} = \min(1, \max_{k \le j} (m + 1 - k) p_{(k)})$$

`p` is an array of m numbers from 0 to 1, in any order and perhaps with ties. Return the m adjusted
p-values in the order of `p`. The order in which you sort ties makes no difference.
"""

import numpy as np

import reference
from exercises.testing._p_values import LIBRARIES, add_cases, in_rank_order, least_from_here_on
from grader.authoring import Array, Exercise
from grader.compare import Numbers

exercise = Exercise(
    reference.holm_adjust,
    __doc__,
    section="ISLR 13.3.2",
    order=1,
    answer=Numbers(),
    example=(np.array([0.04, 0.3, 0.01, 0.05]),),
    forbid=LIBRARIES,
    exact=["p"],
    hints=[
        "Work on the sorted p-values, and remember where each one came from.",
        "The multipliers run m, m − 1, …, 1. No result may be below the one before it.",
        "Use `np.maximum.accumulate`, and then `result[order] = ...` with `order = np.argsort(p)`.",
    ],
)
add_cases(exercise)


@exercise.alternative
def plain_loop(p: Array) -> list[float]:
    adjusted, largest = [0.0] * len(p), 0.0
    for done, i in enumerate(sorted(range(len(p)), key=lambda i: p[i])):
        adjusted[i] = largest = max(largest, min(1, (len(p) - done) * p[i]))
    return adjusted


@exercise.alternative
def without_sorting(p: Array) -> Array:
    products = p * np.sum(p >= p[:, None], axis=1)
    return np.array([products[p <= value].max() for value in p]).clip(0, 1)


@exercise.mistake
def bonferroni(p: Array) -> Array:
    """You multiply every p-value by m, which is Bonferroni's method. Holm's uses m for the
    smallest only, m − 1 for the next, and so on."""
    return np.minimum(len(p) * p, 1)


@exercise.mistake
def no_running_maximum(p: Array) -> Array:
    """You stop at the products, so a larger p-value can get a smaller adjusted one. The method ends
    at the first test that it cannot reject: raise each product to the largest before it."""
    return in_rank_order(p, lambda s, j: np.minimum(s * j[::-1], 1))


@exercise.mistake
def minimum_from_the_top(p: Array) -> Array:
    """You lower each product to the smallest after it, which is Hochberg's step-up method. Holm's
    starts from the smallest p-value, and raises each product to the largest before it."""
    return in_rank_order(p, lambda s, j: least_from_here_on(s * j[::-1]))


@exercise.mistake
def not_sorted(p: Array) -> Array:
    """You take the p-values in the order given. Each multiplier depends on a p-value's rank, so
    sort them first."""
    return np.minimum(np.maximum.accumulate(p * np.arange(len(p), 0, -1)), 1)


@exercise.mistake(slip=True)
def multipliers_off_by_one(p: Array) -> Array:
    """Your multipliers are off by one. They run from m for the smallest p-value down to 1."""
    return in_rank_order(p, lambda s, j: np.maximum.accumulate(s * (j[::-1] + 1)).clip(0, 1))


@exercise.variant(multipliers_off_by_one)
def multipliers_end_at_zero(p: Array) -> Array:
    return in_rank_order(p, lambda s, j: np.maximum.accumulate(s * (j[::-1] - 1)).clip(0, 1))


@exercise.mistake(slip=True)
def not_capped(p: Array) -> Array:
    """Some of your values are above 1. An adjusted p-value is capped at 1."""
    return in_rank_order(p, lambda s, j: np.maximum.accumulate(s * j[::-1]))


@exercise.mistake(slip=True)
def order_not_restored(p: Array) -> Array:
    """Your values are right, but not in the order of `p`. To undo a sort, assign to
    `result[order]`. Indexing by `order` a second time does not undo it."""
    return np.sort(reference.holm_adjust(p))


@exercise.variant(order_not_restored)
def sorted_twice(p: Array) -> Array:
    return order_not_restored(p)[np.argsort(p)]
