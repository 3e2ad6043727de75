r"""Making folds.

Cross-validation begins by dividing the rows at random into k folds of nearly equal size. Chance
matters because data often arrives sorted, and a fold of neighbouring rows is then unlike the rest.

`n` and `k` are integers with $2 \le k \le n$, and `rng` is a `np.random.Generator` to draw from.
Return n fold numbers from 0 to k − 1, where entry i is the fold of row i. Any assignment passes if

- it is balanced: each fold has $\lfloor n/k \rfloor$ or $\lceil n/k \rceil$ rows, and
- it is shuffled. Folds that follow the order of the rows, in blocks or in turn, do not pass.

Your folds need not be those of the example.
"""

import numpy as np

import reference
from exercises.resampling import _folds
from grader.authoring import Array, Exercise, Mismatch, Rng
from grader.authoring.values import Seed

exercise = Exercise(
    reference.make_folds,
    __doc__,
    section="ISLR 5.1.3",
    order=4,
    answer=_folds.Folds(),
    example=(7, 3, Seed(1)),
    forbid=_folds.LIBRARIES,
    hints=[
        "Do it in two steps: first get the sizes right, then bring in chance.",
        "The remainders of 0, 1, ..., n − 1 on division by k are as balanced as can be.",
        "`rng.permutation` returns a shuffled copy of an array, with the same counts.",
    ],
)


@exercise.case("five equal folds", k=5, spare=0)
@exercise.case("two folds and an odd n", n=100, k=2, spare=1)
@exercise.case("n not divisible by k", k=4, spare=3)
@exercise.case("ten folds", n=120, k=10, spare=4)
@exercise.case("many small folds", n=75, k=25, spare=12)
def draw(rng: Rng, k: int, spare: int, n: int = 60) -> tuple[int, int, Rng]:
    return k * int(rng.integers(n // k, 3 * n // (2 * k) + 1)) + spare, k, rng


@exercise.judge()
def balanced_and_shuffled(got: Array, expected: Array, n: int, k: int, rng: Rng) -> None:
    with _folds.fold_numbers(got, n, k) as folds:
        _folds.check_shuffled(folds, k)
        if np.ptp(sizes := np.bincount(folds, minlength=k)) > 1:
            in_one = _folds.leftovers_in_one_fold(sizes)
            mistake = "leftovers_in_one_fold" if in_one else "uneven_sizes"
            raise Mismatch(f"The folds have {sizes.tolist()} rows.", mistake=mistake)


@exercise.alternative
def shuffled_rows_cut_into_pieces(n: int, k: int, rng: Rng) -> Array:
    folds = np.zeros(n)
    for fold, rows in enumerate(np.array_split(rng.permutation(n), k)):
        folds[rows] = fold
    return folds


@exercise.alternative
def ranks_of_random_numbers(n: int, k: int, rng: Rng) -> list[int]:
    return [rank * k // n for rank in rng.random(n).argsort()]


@exercise.mistake
def not_shuffled(n: int, k: int, rng: Rng) -> Array:
    """Your folds follow the order of the rows, so sorted data would give folds that are unlike one
    another. If you do shuffle, check that the shuffled array is the one that you go on to use."""
    return np.arange(n) % k


@exercise.variant(not_shuffled)
def consecutive_blocks(n: int, k: int, rng: Rng) -> Array:
    return rng.permutation(k)[np.arange(n) * k // n]


@exercise.mistake
def uneven_sizes(n: int, k: int, rng: Rng) -> Array:
    """Your folds differ in size by more than one row, as they do when each row draws its fold on
    its own, or when n/k is rounded up. Settle the sizes first, then shuffle the order."""
    return rng.integers(k, size=n)


@exercise.mistake
def leftovers_in_one_fold(n: int, k: int, rng: Rng) -> Array:
    """When k does not divide n, all your leftover rows land in one fold. Give each to another."""
    return np.minimum(rng.permutation(n) // (n // k), k - 1)


@exercise.mistake
def rows_left_out(n: int, k: int, rng: Rng) -> Array:
    """You return fewer than n fold numbers. Every row needs one, even when k does not divide n."""
    return rng.permutation(np.repeat(np.arange(k), n // k))


@exercise.mistake(slip=True)
def numbered_from_one(n: int, k: int, rng: Rng) -> Array:
    """Your folds are numbered from 1 to k. The functions that use them expect 0 to k − 1."""
    return reference.make_folds(n, k, rng) + 1


@exercise.mistake
def row_numbers(n: int, k: int, rng: Rng) -> list[Array]:
    """You return row numbers. Turn it round: entry i should be the number of row i's fold."""
    return np.array_split(rng.permutation(n), k)
