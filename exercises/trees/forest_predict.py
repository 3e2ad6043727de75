r"""A random forest.

Bagged trees resemble each other, because they all favour the same strong columns. A random forest
offers each split only a few of the columns, so its trees $T_b$ differ, and averaging gains more:

$$\hat f(x) = \frac{1}{B} \sum_{b=1}^{B} T_b(x)$$

`X` is n×p, `y` has n values, `X_new` is m×p, B is `n_trees`, and `rng` is a `np.random.Generator`
to draw from. Return the m values of $\hat f$ at `X_new`.

Grow each tree on its own resample of n rows, drawn with replacement; a row that is drawn twice
counts twice, towards `min_leaf` too. **At every node**, draw `max_features` different columns
afresh from all p. Of their splits that leave at least `min_leaf` rows on both sides, take the one
with the least RSS, with its threshold **midway** between the two neighbouring values among that
node's rows. A node is a leaf if no split is possible on the drawn columns (do not draw again), or
if its responses are all equal; there is no limit on depth. A leaf predicts its mean. Break ties as
you like; no new row equals a threshold.

Your draws are your own, so your predictions need not be those of the example. Each is judged by a
probability band, not against one value: it passes if it lies where the mean of `n_trees` such trees
almost surely falls. A right answer falls outside less than once in a million gradings.
"""

import random
from typing import Any

import numpy as np

import reference
from exercises.trees import _forests
from exercises.trees._forest_odds import Recipe, odds
from exercises.trees._forests import Layout, disguised, plant
from grader.authoring import Array, Exercise, Mismatch, Rng, drawing
from grader.authoring.values import Seed
from grader.compare import Numbers

TRAINING = np.array([[1.0, 5], [3, 1], [7, 3]]), np.array([0.0, 10, 40])

exercise = Exercise(
    reference.forest_predict,
    __doc__,
    section="ISLR 8.2.2",
    order=10,
    answer=Numbers(),
    example=(*TRAINING, np.array([[0.0, 0], [8, 6]]), 200, 1, 1, Seed(1)),
    forbid=["sklearn.ensemble"],
    exact=["X", "y", "X_new"],
    hints=[
        "This is bagging with one change, inside the function that grows a node.",
        "`rng.integers(n, size=n)` is a resample. Draw one for each tree.",
        "In each node, search only the columns `rng.choice(p, max_features, replace=False)`.",
    ],
)
ROUNDING = 0.005  # that of three significant digits
WRONG = {
    "plain_bagging": [Recipe(every_column=True)],
    "one_draw_a_tree": [Recipe(one_draw_a_tree=True)],
    "no_bootstrap": [Recipe(bootstrap=False)],
    "repeated_columns": [Recipe(repeated_columns=True)],
    "min_leaf_ignored": [Recipe(heeds_min_leaf=False)],
    "data_value_thresholds": [Recipe(threshold=0), Recipe(threshold=1)],
}


@exercise.case("one column of four", layout=_forests.NOT_BAGGING, trees=200)
@exercise.case("integer arrays", layout=_forests.NOT_ONE_DRAW_A_TREE, trees=250, integers=True)
@exercise.case("two columns of four", layout=_forests.NOT_WITHOUT_BOOTSTRAP, trees=300, m=2)
@exercise.case("leaves of two rows", layout=_forests.NOT_SMALLER_LEAVES, trees=300, min_leaf=2)
@exercise.case("all the columns", layout=_forests.NOT_REPEATED_COLUMNS, trees=600, m=2)
@exercise.case("a single tree", layout=_forests.NOT_BAGGING, trees=1)
def draw(
    rng: Rng, layout: Layout, trees: int, m: int = 1, min_leaf: int = 1, integers: bool = False
) -> tuple[Array, Array, Array, int, int, int, Rng]:
    return *disguised(rng, layout, integers), trees, m, min_leaf, rng


@exercise.key
def without_noise(*args: Any) -> Array:
    mean = odds(Recipe(), *args).mean
    return _nearest(args[1], mean) if args[3] == 1 else mean


@exercise.judge()
def within_chance(got: Array, expected: Array, *args: Any) -> None:
    if args[3] == 1:  # more trees only narrow the bands, so no other case shows a fixed number
        for i in np.flatnonzero(~np.isclose(got, _nearest(args[1], got), rtol=ROUNDING)):
            is_fair = not odds(Recipe(), *args[:3], 10, *args[4:]).outside(got).size
            raise Mismatch(
                f"Row {i} of X_new is predicted as {got[i]:.5g}, but one tree with leaves of one "
                "row can predict only a value of y.",
                mistake="count_fixed" if is_fair else None,
            )
    right = odds(Recipe(), *args)
    for i in right.outside(got):
        fits = {k for k in WRONG for wrong in WRONG[k] if not odds(wrong, *args).outside(got).size}
        raise Mismatch(
            f"Row {i} of X_new is predicted as {got[i]:.5g}, but {args[3]} trees put it between "
            f"{right.low[i]:.5g} and {right.high[i]:.5g}.",
            mistake=fits.pop() if len(fits) == 1 else None,
        )


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, *args: Any) -> None:
    right, rows = odds(Recipe(), *args), np.arange(len(value))
    ax.vlines(rows, right.low, right.high, color=drawing.FAINT, linewidth=6)
    ax.plot(rows, value, "o", color=drawing.INK)
    drawing.ring(ax, right.outside(value), value[right.outside(value)])
    ax.set(xlabel="row of X_new", ylabel="prediction, and its range", xticks=rows)


@exercise.alternative
def first_column_wins(X: Array, y: Array, X_new: Array, B: int, m: int, leaf: int, rng: Rng) -> Any:
    resamples, p = rng.choice(len(y), (B, len(y))), X.shape[1]
    return plant(X, y, X_new, leaf, resamples, lambda: sorted(rng.permutation(p)[:m].tolist()))


@exercise.alternative
def own_generator(X: Array, y: Array, X_new: Array, B: int, m: int, leaf: int, rng: Rng) -> Any:
    own, columns = random.Random(rng.random()), range(X.shape[1])
    resamples = np.array([own.choices(range(len(y)), k=len(y)) for _ in range(B)])
    return list(plant(X, y, X_new, leaf, resamples, lambda: sorted(own.sample(columns, m))[::-1]))


@exercise.mistake
def plain_bagging(*args: Any) -> Array:
    """Your predictions are those of bagging, where every split may use every column. Each split
    must choose among only `max_features` of them."""
    return odds(WRONG["plain_bagging"][0], *args).mean


@exercise.mistake
def one_draw_a_tree(*args: Any) -> Array:
    """You draw the columns once for a whole tree, or a node draws only from its parent's columns.
    Every node draws afresh from all of them."""
    return odds(WRONG["one_draw_a_tree"][0], *args).mean


@exercise.mistake
def no_bootstrap(*args: Any) -> Array:
    """Each of your trees sees every row once, as it does when n of n rows are drawn without
    replacement. A tree needs its own resample, in which rows can repeat or be left out."""
    return odds(WRONG["no_bootstrap"][0], *args).mean


@exercise.mistake
def repeated_columns(*args: Any) -> Array:
    """You draw the columns with replacement, so a split often has fewer than `max_features` to
    choose from. Rows may be drawn twice, but columns may not."""
    return odds(WRONG["repeated_columns"][0], *args).mean


@exercise.mistake
def min_leaf_ignored(*args: Any) -> Array:
    """Your splits can leave fewer than `min_leaf` rows on a side. Pass over any that would."""
    return odds(WRONG["min_leaf_ignored"][0], *args).mean


@exercise.mistake(slip=True)
def data_value_thresholds(*args: Any) -> Array:
    """Your thresholds are values from the data. That parts the training rows in the same way, but
    not the new rows, so here each threshold must lie midway between its two neighbours."""
    return odds(WRONG["data_value_thresholds"][0], *args).mean


@exercise.variant(data_value_thresholds)
def first_value_on_the_right(*args: Any) -> Array:
    return odds(WRONG["data_value_thresholds"][1], *args).mean


@exercise.mistake
def count_fixed(X: Array, y: Array, X_new: Array, B: int, m: int, leaf: int, rng: Rng) -> Array:
    """You grow the same number of trees whatever `n_trees` is."""
    return first_column_wins(X, y, X_new, 100, m, leaf, rng)


def _nearest(values: Array, points: Array) -> Array:
    return values[np.abs(points[:, None] - values).argmin(axis=1)]
