r"""A permutation test.

If two samples come from one distribution, it is an accident which values fell in which. So pool
them, deal them out again many times, and see how often chance gives a difference in means as large
as the observed one, $d = \bar a - \bar b$. The two-sided p-value is

$$p = \frac{1}{B} \sum_{r=1}^{B} I(|d_r| \ge |d|)$$

`a` and `b` are arrays of $n_a$ and $n_b$ numbers, and the pool is `a` and then `b`. Each of the B
rows of the array `permutations` is a reordering of the pool's indices. Its first $n_a$ entries pick
the new `a`, the rest pick the new `b`, and $d_r$ is the difference of their means.

Return the p-value. A tie with $|d|$ counts, and ties come only where the means are free of rounding
error. Adding one to both the count and B, as some books do, passes too.
"""

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng
from grader.compare import Numbers

exercise = Exercise(
    reference.permutation_test,
    __doc__,
    section="ISLR 13.5.1",
    order=11,
    answer=Numbers(),
    example=(
        np.array([1, 3]),
        np.array([4, 8]),
        np.array([[0, 2, 1, 3], [3, 2, 0, 1], [1, 2, 3, 0], [3, 0, 2, 1]]),
    ),
    forbid=["scipy.stats.permutation_test"],
    hints=[
        "Write the difference in means once, and use it for the data and for every reordering.",
        "With `pool = np.concatenate([a, b])`, cut `pool[row]` after `len(a)` values.",
        "Take absolute values on both sides, compare with `>=`, and average the results.",
    ],
)


@exercise.case("equal sizes", share=0.5, B=200)
@exercise.case("a is the smaller sample", share=0.3, B=150)
@exercise.case("a has the lower mean", share=0.65, B=300, sign=-1)
@exercise.case("an outlier", share=0.25, B=250, n=20, outlier=True)
@exercise.case("integers, with ties", share=0.5, B=120, n=16, sign=-1, integers=True)
def draw(
    rng: Rng, share: float, B: int, n: int = 30, sign: int = 1, **quirks: bool
) -> tuple[Array, Array, Array]:
    pool = rng.normal(rng.uniform(5, 20), 2, n)
    pool[rng.integers(n)] += 20 * quirks.get("outlier", False)
    a, b = np.split(pool, [round(share * n)])
    # A difference of one or two standard errors keeps the p-value away from 0 and 1.
    a += b.mean() - a.mean() + sign * rng.uniform(1, 2) * pool.std() * np.sqrt(n / len(a) / len(b))
    if quirks.get("integers"):
        a, b = a.round().astype(int), b.round().astype(int)
    return a, b, np.argsort(rng.random((min(B, n * n // 3), n)))


@exercise.require
def ties_are_exact(a: Array, b: Array, permutations: Array) -> bool:
    """Means of 2, 4 or 8 whole numbers are exact. There ties must occur, else never."""
    observed, shuffled = _differences(a, b, permutations)
    is_exact = not np.any(np.r_[a, b] % 1) and {len(a), len(b)} <= {2, 4, 8}
    return abs(observed) > 0.01 and np.isclose(abs(shuffled), abs(observed)).any() == is_exact


@exercise.require
def tails_differ(a: Array, b: Array, permutations: Array) -> bool:
    observed, shuffled = _differences(a, b, permutations)
    above, below = np.sum(shuffled >= abs(observed)), np.sum(shuffled <= -abs(observed))
    return bool(0 < above != below > 0)


@exercise.convention
def one_added(a: Array, b: Array, permutations: Array) -> float:
    observed, shuffled = _differences(a, b, permutations)
    return (np.sum(abs(shuffled) >= abs(observed)) + 1) / (len(shuffled) + 1)


@exercise.alternative
def plain_loop(a: Array, b: Array, permutations: Array) -> float:
    pool, count = [*a, *b], 0
    for row in permutations:
        first, second = [pool[i] for i in row[: len(a)]], [pool[i] for i in row[len(a) :]]
        count += abs(sum(first) / len(a) - sum(second) / len(b)) >= abs(a.mean() - b.mean())
    return count / len(permutations)


@exercise.alternative
def first_sum_alone(a: Array, b: Array, permutations: Array) -> list[float]:
    centred = np.r_[a, b] - np.r_[a, b].mean()
    sums = centred[permutations[:, : len(a)]].sum(axis=1)
    return [np.mean(sums**2 >= centred[: len(a)].sum() ** 2)]


@exercise.mistake
def one_sided(a: Array, b: Array, permutations: Array) -> float:
    """You count differences in one direction only. A two-sided test compares their sizes, so a
    large negative difference counts as much as a large positive one."""
    observed, shuffled = _differences(a, b, permutations)
    return float(np.mean(shuffled >= observed))


@exercise.variant(one_sided)
def upper_tail(a: Array, b: Array, permutations: Array) -> float:
    observed, shuffled = _differences(a, b, permutations)
    return float(np.mean(shuffled >= abs(observed)))


@exercise.mistake
def observed_keeps_its_sign(a: Array, b: Array, permutations: Array) -> float:
    """You compare absolute differences with an observed one that keeps its sign. When that is
    negative, every reordering counts and the p-value is 1."""
    observed, shuffled = _differences(a, b, permutations)
    return float(np.mean(abs(shuffled) >= observed))


@exercise.mistake(slip=True)
def ties_not_counted(a: Array, b: Array, permutations: Array) -> float:
    """You count only differences that are strictly larger than the observed one. An equal one is
    just as extreme, and leaving it out makes the p-value too small."""
    observed, shuffled = _differences(a, b, permutations)
    return float(np.mean(abs(shuffled) > abs(observed)))


@exercise.mistake(slip=True)
def one_tail_doubled(a: Array, b: Array, permutations: Array) -> float:
    """You double the share in one tail. The two tails need not be alike, so here count both."""
    observed, shuffled = _differences(a, b, permutations)
    return 2 * float(min(np.mean(shuffled >= observed), np.mean(shuffled <= observed)))


@exercise.mistake
def cut_in_half(a: Array, b: Array, permutations: Array) -> float:
    """You cut each reordering in the middle. The new samples must be as large as `a` and `b`."""
    pool, half = np.r_[a, b], (len(a) + len(b)) // 2
    _, shuffled = _differences(pool[:half], pool[half:], permutations)
    return float(np.mean(abs(shuffled) >= abs(a.mean() - b.mean())))


def _differences(a: Array, b: Array, permutations: Array) -> tuple[float, Array]:
    first, second = np.split(np.r_[a, b][permutations], [len(a)], axis=1)
    return a.mean() - b.mean(), first.mean(axis=1) - second.mean(axis=1)
