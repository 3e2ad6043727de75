r"""An additive model by backfitting.

An additive model gives each predictor a curve of its own. Here they are smoothing splines with one
shared penalty, which together minimise

$$\sum_i \Big( y_i - \beta_0 - \sum_j f_j(x_{ij}) \Big)^2 + \lambda \sum_j \int f_j''(t)^2 \, dt$$

Each $f_j$ has mean zero over the training rows, so $\beta_0 = \bar y$. Backfitting starts with
every $f_j$ at zero. For each column in turn, it replaces $f_j$ by the smoothing spline of the
partial residuals $y - \beta_0 - \sum_{k \ne j} f_k$ on that column, and centres it. It repeats
until nothing changes; 100 rounds are enough here. Any method that reaches the minimum passes.

The spline is that of `smoothing_spline`. For a sorted column with gaps $h_i = x_{i+1} - x_i$, it
multiplies the residuals by $(I + \lambda Q R^{-1} Q^\top)^{-1}$. $Q$ is n×(n−2), $R$ is
(n−2)×(n−2), and both are zero except for these entries:

- Column $i$ of $Q$ has $1/h_i$, then $-1/h_i - 1/h_{i+1}$, then $1/h_{i+1}$, in rows $i$ to $i+2$.
- $R_{ii} = (h_i + h_{i+1})/3$, and $R_{i,i+1} = R_{i+1,i} = h_{i+1}/6$.

`X` is n×p. Each column has distinct values in no order; use them in their own units. `y` has n
values, and `lam` is the number $\lambda > 0$. Return `{"intercept": ..., "components": ...}`:
$\beta_0$, and the n×p array of $f_j(x_{ij})$, with its rows in the order of `X`.
"""

import numpy as np

import reference
from exercises.nonlinear._curves import wave
from exercises.nonlinear._smoothing import Answer, backfit, clear_of_ties, column_smoothers, spaced
from grader.authoring import Array, Exercise, Rng, drawing
from grader.compare import Numbers, Parts

exercise = Exercise(
    reference.fit_gam,
    __doc__,
    section="ISLR 7.7.1",
    order=8,
    answer=Parts(intercept=Numbers(rtol=1e-3), components=Numbers(rtol=1e-3, floor=1)),
    example=(np.column_stack([np.arange(5.0), [1, 4, 2, 0, 3]]), np.array([2.0, 9, 8, 3, 4]), 1.0),
    forbid=["statsmodels.gam.generalized_additive_model.GLMGam"],
    hints=[
        "Get `smoothing_spline` right first. This exercise calls it again and again.",
        "Keep an n×p array of components. A column's partial residuals leave out all the others.",
        "Update one column at a time, always from the latest values of the others. Stop when a "
        "whole round moves nothing by more than 1e-8, compared with a copy from before it.",
    ],
)


@exercise.case("two predictors", lam=5.0)
@exercise.case("three predictors", n=30, p=3, lam=20.0)
@exercise.case("correlated predictors", lam=30.0, shared=1.2)
@exercise.case("a heavy penalty", n=28, p=4, lam=300.0)
@exercise.case("integer arrays", n=20, lam=62.5, integers=True)
def draw(
    rng: Rng, lam: float, n: int = 24, p: int = 2, shared: float = 0.4, integers: bool = False
) -> tuple[Array, Array, float]:
    scores = shared * rng.normal(size=n) + rng.normal(size=(p, n))
    ranks = scores.argsort().argsort()
    X = np.column_stack([spaced(rng, n, rng.uniform(0.6, 1.6), integers)[r] for r in ranks])
    y = rng.uniform(8, 20) + sum(wave(rng, x) for x in X.T) + rng.normal(size=n)
    return X, y.round().astype(int) if integers else y, lam * int(rng.integers(1, 3))


@exercise.require
def settles_but_not_at_once(X: Array, y: Array, lam: float) -> bool:
    # scipy's smoothing spline, a fair building block here, needs five rows.
    if len(y) < 5 or abs(y.mean()) < 1 or not all(map(clear_of_ties, X.T)):
        return False
    smoothers = column_smoothers(X, lam)
    first, early, final = (backfit(smoothers, y, sweeps)["components"] for sweeps in (1, 25, 100))
    size = np.abs(final).max()
    return bool(np.abs(early - final).max() < 1e-4 * size < 0.005 * np.abs(first - final).max())


@exercise.picture
def picture(ax: drawing.Axes, value: Answer, other: Answer, X: Array, y: Array, lam: float) -> None:
    """The component that differs most, over the right partial residuals."""
    mine, theirs = value["components"], other["components"]
    j = np.abs(mine - theirs).max(axis=0).argmax()
    others = np.delete(plain_backfitting(X, y, lam)["components"], j, axis=1).sum(axis=1)
    drawing.curve(ax, X[:, j], mine[:, j], theirs[:, j], X[:, j], y - y.mean() - others)
    ax.set(xlabel=f"column {j}", ylabel=f"component {j}")


@exercise.alternative
def plain_backfitting(X: Array, y: Array, lam: float) -> Answer:
    return backfit(column_smoothers(X, lam), y, tolerance=1e-4)


@exercise.alternative
def one_linear_system(X: Array, y: Array, lam: float) -> tuple[float, list[list[float]]]:
    (n, p), centring = X.shape, [S - 1 / len(y) for S in column_smoothers(X, lam)]
    blocks = [[np.eye(n) if j == k else S for k in range(p)] for j, S in enumerate(centring)]
    stacked = np.linalg.solve(np.block(blocks), np.vstack(centring) @ y)
    return y.mean(), stacked.reshape(p, n).T.tolist()


@exercise.mistake
def one_round(X: Array, y: Array, lam: float) -> Answer:
    """You stop after one round. Each new curve changes the others' partial residuals, so repeat. If
    you do loop, check that the old and new values you compare are not the same array."""
    return backfit(column_smoothers(X, lam), y, sweeps=1)


@exercise.mistake
def smoothed_separately(X: Array, y: Array, lam: float) -> Answer:
    """You smooth `y` itself on each column, so whatever the predictors share is counted more than
    once. Smooth what the other components leave of it."""
    components = np.column_stack([S @ (y - y.mean()) for S in column_smoothers(X, lam)])
    return {"intercept": y.mean(), "components": components}


@exercise.mistake
def own_component_not_added_back(X: Array, y: Array, lam: float) -> Answer:
    """You replace each curve by a smooth of the full residuals, from which that curve has already
    been taken, so the rounds never settle. Subtract only the other columns' components."""
    smoothers, components = column_smoothers(X, lam), np.zeros(X.shape)
    for j in list(range(X.shape[1])) * 100:
        components[:, j] = smoothers[j] @ (y - y.mean() - components.sum(axis=1))
    return {"intercept": y.mean(), "components": components}


@exercise.mistake(slip=True)
def components_not_centred(X: Array, y: Array, lam: float) -> Answer:
    """Your first component has taken in the mean of `y`. Each must have mean zero, which leaves
    that level to the intercept."""
    answer = backfit(column_smoothers(X, lam), y)
    answer["components"][:, 0] += y.mean()
    return answer


@exercise.mistake
def left_in_sorted_order(X: Array, y: Array, lam: float) -> Answer:
    """Each of your splines comes back in the order of its sorted column, so the components no
    longer line up with the rows. Undo the sorting before you store them."""
    return backfit([S[np.argsort(x)] for S, x in zip(column_smoothers(X, lam), X.T)], y)


@exercise.mistake
def columns_standardised(X: Array, y: Array, lam: float) -> Answer:
    """You standardise the columns, which changes the second derivatives, and so the meaning of
    `lam`. Keep them in their own units."""
    return backfit(column_smoothers(X / X.std(axis=0), lam), y)
