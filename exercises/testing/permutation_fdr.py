r"""The false discovery rate, by permutation.

Each of the m columns of `X` is tested for a difference between two groups of rows, a and b, by

$$t = \frac{\bar x_a - \bar x_b}{s \sqrt{1 / n_a + 1 / n_b}} \qquad
s^2 = \frac{(n_a - 1) s_a^2 + (n_b - 1) s_b^2}{n_a + n_b - 2}$$

Here $s_a^2$ and $s_b^2$ are sample variances, over $n_a - 1$ and $n_b - 1$. A column is rejected if
$|t|$ is at least `threshold`. Let R be the number rejected. Shuffling the labels makes every null
hypothesis true, so the number $V_r$ rejected after shuffle r shows how many chance alone would
give:

$$\mathrm{FDR} = \frac{(V_1 + \dots + V_B) / B}{R}$$

`X` is n×m, and `group` holds n labels of two kinds, which may be numbers or text. Each of the B
rows of `permutations` reorders 0 to n − 1, and gives all the columns the labels `group[row]`.
Using `X[row]` with the labels as they are passes too. Return the estimate. R is at least 1, the
estimate is below 1, and no $|t|$ ties with the threshold.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy

import reference
from exercises.classification._exposure import shows_every_mistake
from grader.authoring import Array, Exercise, Rng, data
from grader.compare import Numbers

exercise = Exercise(
    reference.permutation_fdr,
    __doc__,
    section="ISLR 13.5.2",
    order=3,
    answer=Numbers(),
    example=(
        np.array([[1, 1], [2, 8], [7, 2], [9, 6]]),
        np.array([0, 0, 1, 1]),
        np.array([[0, 2, 1, 3], [3, 1, 2, 0], [0, 3, 2, 1]]),
        2.0,
    ),
    forbid=["scipy.stats.permutation_test"],
    hints=[
        "Write one function that counts the rejected columns for a given set of labels.",
        "`X[labels == label]` gives a group. Take its means and `var(ddof=1)` along `axis=0`.",
        "Average the counts over `group[row]` for every row, and divide by the count for `group`.",
    ],
)


@exercise.case("equal groups", labels=(0, 1), threshold=2.0, B=30)
@exercise.case("unequal groups", labels=(1, 2), threshold=1.8, B=40, n=22, share=0.3)
@exercise.case("text labels", labels=("case", "control"), threshold=2.5, B=50, share=0.6)
@exercise.case("a single permutation", labels=(-1, 1), threshold=1.2, B=1)
@exercise.case("integer arrays", labels=(0, 1), threshold=1.57, B=20, share=0.4, integers=True)
def draw(
    rng: Rng,
    labels: Any,
    threshold: float,
    B: int,
    n: int = 16,
    share: float = 0.5,
    integers: bool = False,
) -> tuple[Array, Array, Array, float]:
    m, is_first = max(2, n * n // 12), rng.permutation(n) < share * n
    effects = data.coefficients(rng, m, 1, 2.5) * (rng.random(m) < 0.4)
    standard = rng.normal(size=(n, m)) + np.outer(is_first, effects)
    X = rng.uniform(5, 20, m) + rng.uniform(2, 6, m) * standard
    permutations = np.argsort(rng.random((min(B, n * n // 5), n)))
    return (
        X.round().astype(int) if integers else X,
        np.where(is_first, *labels),
        permutations,
        threshold,
    )


@exercise.require
def clear_and_telling(X: Array, group: Array, permutations: Array, threshold: float) -> bool:
    if np.unique(group, return_counts=True)[1].min() < 2:
        return False
    for orders in (permutations, np.argsort(permutations)):
        t = _statistics(X, group, orders)
        if not np.all(np.isfinite(t) & (abs(abs(t) - threshold) > 1e-4)):
            return False
        if not 0 < _rate(abs(t) >= threshold) < 1:
            return False
    return len(X) != 22 or shows_every_mistake(exercise, X, group, permutations, threshold)


def _pooled_error(a: Array, b: Array, ddof: int = 1) -> Array:
    squares = (len(a) - 1) * a.var(axis=0, ddof=ddof) + (len(b) - 1) * b.var(axis=0, ddof=ddof)
    return np.sqrt(squares / (len(a) + len(b) - 2) * (1 / len(a) + 1 / len(b)))


def _statistics(
    X: Array, group: Array, permutations: Array, error: Callable[..., Array] = _pooled_error
) -> Array:
    """Return a row of t statistics for the true labels, and then one for each permutation."""
    is_first = group == np.unique(group)[0]
    samples = [(X[first], X[~first]) for first in (is_first, *is_first[permutations])]
    with np.errstate(all="ignore"):
        return np.array([(a.mean(axis=0) - b.mean(axis=0)) / error(a, b) for a, b in samples])


def _rate(rejected: Array) -> float:
    counts = rejected.sum(axis=1)
    return float(counts[1:].mean() / counts[0]) if counts[0] else 0.0


@exercise.convention
def rows_shuffled(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    return reference.permutation_fdr(X, group, np.argsort(permutations), threshold)


@exercise.alternative
def library_t_test(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    shuffled, first = X[np.vstack([np.arange(len(X)), permutations])], group == group[0]
    t = scipy.stats.ttest_ind(shuffled[:, first], shuffled[:, ~first], axis=1).statistic
    return np.sum(abs(t[1:]) > threshold) / len(permutations) / np.sum(abs(t[0]) > threshold)


@exercise.alternative
def from_correlations(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    labels = np.vstack([group, group[permutations]]) == group[0]
    r = np.corrcoef(labels, X.T)[: len(labels), len(labels) :]
    return _rate(r**2 * (len(X) - 2) >= threshold**2 * (1 - r**2))


@exercise.mistake
def not_averaged(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """You add up the rejections over all the permutations. Divide by their number, to get what
    chance would give in one dataset."""
    return len(permutations) * reference.permutation_fdr(X, group, permutations, threshold)


@exercise.mistake
def divided_by_all_tests(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """You divide by the number of tests, which gives the type I error rate of one test. The false
    discovery rate is a share of the tests that the real data rejects."""
    return float(np.mean(abs(_statistics(X, group, permutations)[1:]) >= threshold))


@exercise.mistake
def one_sided(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """You reject differences in one direction only. Compare the absolute value of t with the
    threshold, for the real labels and for the shuffled ones."""
    return _rate(_statistics(X, group, permutations) >= threshold)


@exercise.variant(one_sided)
def other_side(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    return _rate(-_statistics(X, group, permutations) >= threshold)


@exercise.mistake
def nothing_shuffled(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """Your estimate is always 1, as it is when every row keeps its own label. Reorder the labels or
    the rows of `X`, but not both."""
    return 1.0


@exercise.mistake
def sizes_left_out(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """You divide the difference in means by s alone. Its standard error is s times the square root
    of 1/n_a + 1/n_b."""
    share = np.mean(group == group[0])
    scale = np.sqrt(len(X) * share * (1 - share))
    return _rate(abs(_statistics(X, group, permutations)) >= threshold * scale)


@exercise.mistake(slip=True)
def variances_not_pooled(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """You use Welch's statistic, with a separate variance for each group. Pool them here."""

    def error(a: Array, b: Array) -> Array:
        return np.sqrt(a.var(axis=0, ddof=1) / len(a) + b.var(axis=0, ddof=1) / len(b))

    return _rate(abs(_statistics(X, group, permutations, error)) >= threshold)


@exercise.mistake(slip=True)
def variances_over_n(X: Array, group: Array, permutations: Array, threshold: float) -> float:
    """Each group's variance divides by its size, as numpy's does by default. Pass `ddof=1`."""
    t = _statistics(X, group, permutations, lambda a, b: _pooled_error(a, b, ddof=0))
    return _rate(abs(t) >= threshold)
