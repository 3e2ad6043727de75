r"""The Benjamini–Hochberg procedure.

The false discovery rate is the expected share of the rejected hypotheses that are true. To keep it
at or below q among m tests, sort the p-values, $p_{(1)} \le \dots \le p_{(m)}$. Find the largest j
with $p_{(j)} \le q j / m$, and reject that test and all before it. A test's q-value is the least q
at which it is rejected:

$$q_{(j)} = \min_{k \ge j} \frac{m}{k} p_{(k)}$$

`p` is an array of m numbers from 0 to 1, in any order and perhaps with ties. Return the m q-values
in the order of `p`. The order in which you sort ties makes no difference.
"""

import numpy as np

import reference
from exercises.testing._p_values import LIBRARIES, add_cases, in_rank_order, least_from_here_on
from grader.authoring import Array, Exercise
from grader.compare import Numbers

exercise = Exercise(
    reference.benjamini_hochberg,
    __doc__,
    section="ISLR 13.4.2",
    order=2,
    answer=Numbers(),
    example=(np.array([0.04, 0.3, 0.01, 0.045]),),
    forbid=LIBRARIES,
    exact=["p"],
    hints=[
        "Work on the sorted p-values, and remember where each one came from.",
        "Multiply the j-th smallest by m/j, with j from 1. No result may be above a later one.",
        "Run `np.minimum.accumulate` from the largest p-value down, and then undo the sort.",
    ],
)
add_cases(exercise)


@exercise.alternative
def from_the_largest_down(p: Array) -> list[float]:
    q, least = [0.0] * len(p), 1.0
    for done, i in enumerate(np.argsort(-p)):
        q[i] = least = min(least, p[i] * len(p) / (len(p) - done))
    return q


@exercise.alternative
def without_sorting(p: Array) -> Array:
    ratios = p / np.mean(p <= p[:, None], axis=1)
    return np.array([ratios[p >= value].min() for value in p])


@exercise.mistake
def no_running_minimum(p: Array) -> Array:
    """You stop at the products m·p/j. A test is also rejected whenever one with a larger p-value
    is, so lower each product to the smallest after it."""
    return in_rank_order(p, lambda s, j: s * len(p) / j)


@exercise.variant(no_running_minimum)
def products_capped(p: Array) -> Array:
    return np.minimum(no_running_minimum(p), 1)


@exercise.mistake
def running_maximum(p: Array) -> Array:
    """You raise each product to the largest before it, as Holm's method does. This procedure goes
    on past a test that fails, so lower each product to the smallest after it."""
    return in_rank_order(p, lambda s, j: np.maximum.accumulate(s * len(p) / j).clip(0, 1))


@exercise.mistake
def minimum_from_the_bottom(p: Array) -> Array:
    """Your running minimum starts at the smallest p-value, so larger ones inherit its q-value. It
    must start at the largest, and run down."""
    return in_rank_order(p, lambda s, j: np.minimum.accumulate(s * len(p) / j))


@exercise.mistake
def ratio_upside_down(p: Array) -> Array:
    """You multiply by j/m, which makes the p-values smaller. That factor belongs to the threshold;
    the p-value is multiplied by m/j."""
    return in_rank_order(p, lambda s, j: s * j / len(p))


@exercise.mistake
def not_sorted(p: Array) -> Array:
    """You take j to be a p-value's place in `p`. It is its rank, so sort them first."""
    return least_from_here_on(p * len(p) / np.arange(1, len(p) + 1)).clip(0, 1)


@exercise.mistake
def bonferroni(p: Array) -> Array:
    """You multiply every p-value by m, which controls the chance of any false rejection. For the
    false discovery rate, divide by the p-value's rank as well."""
    return np.minimum(len(p) * p, 1)


@exercise.mistake(slip=True)
def order_not_restored(p: Array) -> Array:
    """Your values are right, but not in the order of `p`. To undo a sort, assign to
    `result[order]`. Indexing by `order` a second time does not undo it."""
    return np.sort(reference.benjamini_hochberg(p))


@exercise.variant(order_not_restored)
def sorted_twice(p: Array) -> Array:
    return order_not_restored(p)[np.argsort(p)]
