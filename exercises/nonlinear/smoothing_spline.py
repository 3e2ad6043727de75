r"""Smoothing splines.

A smoothing spline is the function $g$ that best trades fit against roughness:

$$\sum_{i=1}^{n} (y_i - g(x_i))^2 + \lambda \int g''(t)^2 \, dt$$

It is a natural cubic spline with a knot at every $x_i$, and its fitted values are $S y$ for a
matrix $S$. For sorted $x_1 < \dots < x_n$, with gaps $h_i = x_{i+1} - x_i$,

$$S = (I + \lambda Q R^{-1} Q^\top)^{-1}$$

$Q$ is n×(n−2) and $R$ is (n−2)×(n−2). Both are zero except for these entries:

- Column $j$ of $Q$ has $1/h_j$, then $-1/h_j - 1/h_{j+1}$, then $1/h_{j+1}$, in rows $j$ to $j+2$.
- $R_{jj} = (h_j + h_{j+1})/3$, and $R_{j,j+1} = R_{j+1,j} = h_{j+1}/6$.

`x` and `y` are vectors of n values. Those of `x` are distinct, but **not sorted**; use them in
their own units. `lam` is the number $\lambda > 0$. Return `{"fitted": ..., "df": ...}`: $g(x_i)$
for each row, in the order given, and the effective degrees of freedom, which are the trace of $S$.
"""

import numpy as np

import reference
from exercises.nonlinear import _curves as curves
from exercises.nonlinear._smoothing import Answer, bands, clear_of_ties, roughness, smoother, spaced
from grader.authoring import Array, Exercise, Rng, drawing
from grader.compare import Numbers, Parts

exercise = Exercise(
    reference.smoothing_spline,
    __doc__,
    section="ISLR 7.5",
    order=5,
    # Integrating the penalty of a basis numerically is a fair method, though not an exact one.
    answer=Parts(fitted=Numbers(rtol=1e-4, floor=0.1), df=Numbers(rtol=1e-4)),
    example=(np.array([0.0, 1, 2]), np.array([0.0, 10, 0]), 1.0),
    forbid=["scipy.interpolate.make_smoothing_spline"],
    hints=[
        "Sort the rows by `x` first, and keep the order so that you can undo it.",
        "`h = np.diff(x_sorted)`. Fill Q and R, which start as float zeros, in one loop over j.",
        "With `order = np.argsort(x)`, the fit goes back by `fitted[order] = S @ y[order]`.",
    ],
)


@exercise.case("x already sorted", n=20, lam=2.0, shuffled=False)
@exercise.case("a light penalty", lam=0.05, gap=0.5)
@exercise.case("a heavy penalty", n=30, lam=40.0)
@exercise.case("widely spaced values", n=15, lam=300.0, gap=8)
@exercise.case("integer arrays", n=18, lam=7.5, integers=True)
def draw(
    rng: Rng, lam: float, n: int = 25, gap: float = 1, shuffled: bool = True, integers: bool = False
) -> tuple[Array, Array, float]:
    x = spaced(rng, n, gap, integers)
    x = rng.permutation(x) if shuffled else x
    y = rng.uniform(5, 15) + curves.wave(rng, x) + rng.normal(size=n)
    return x, y.round().astype(int) if integers else y, lam * 2 ** int(rng.integers(3))


@exercise.require
def distinct_values(x: Array, y: Array, lam: float) -> bool:
    return clear_of_ties(x)


@exercise.picture
def picture(ax: drawing.Axes, value: Answer, other: Answer, x: Array, y: Array, lam: float) -> None:
    drawing.curve(ax, x, value["fitted"], other["fitted"], x, y)
    ax.set_xlabel(f"x (df = {value['df']:.5g})")


@exercise.alternative
def textbook_inverses(x: Array, y: Array, lam: float) -> Answer:
    return _answer(smoother(x, lam), y)


@exercise.alternative
def eigenvectors_in_a_tuple(x: Array, y: Array, lam: float) -> tuple[list[float], float]:
    values, vectors = np.linalg.eigh(roughness(np.sort(x)))
    U, shares = vectors[np.argsort(np.argsort(x))], 1 / (1 + lam * values)
    return list(U @ (shares * (y @ U))), shares.sum()


@exercise.mistake(slip=True)
def left_in_sorted_order(x: Array, y: Array, lam: float) -> Answer:
    """Your fitted values are right, but in the order of the sorted `x`. Put them back in the order
    of the rows as they were given."""
    return textbook_inverses(np.sort(x), y[np.argsort(x)], lam)


@exercise.mistake(slip=True)
def sorted_twice(x: Array, y: Array, lam: float) -> Answer:
    """Your fitted values are right but shuffled: you apply the sorting order a second time, which
    does not undo it. That takes its inverse."""
    answer = left_in_sorted_order(x, y, lam)
    return answer | {"fitted": answer["fitted"][np.argsort(x)]}


@exercise.mistake
def not_sorted(x: Array, y: Array, lam: float) -> Answer:
    """You take the gaps between rows in the order given. They must be gaps between neighbours on
    the line, so sort by `x` first."""
    return _answer(np.linalg.inv(np.eye(len(x)) + lam * roughness(x)), y)


@exercise.mistake
def r_left_out(x: Array, y: Array, lam: float) -> Answer:
    """Your penalty is QQᵀ, the squared changes in slope. The integral needs R⁻¹ between the two."""
    Q, _ = bands(np.sort(x))
    return _answer(smoother(x, lam, Q @ Q.T), y)


@exercise.mistake
def one_off_diagonal(x: Array, y: Array, lam: float) -> Answer:
    """Your R has only one of its two off-diagonals. It is symmetric: each h/6 goes both above and
    below the diagonal."""
    Q, R = bands(np.sort(x))
    return _answer(smoother(x, lam, Q @ np.linalg.solve(np.triu(R), Q.T)), y)


@exercise.variant(one_off_diagonal)
def only_the_lower_one(x: Array, y: Array, lam: float) -> Answer:
    Q, R = bands(np.sort(x))
    return _answer(smoother(x, lam, Q @ np.linalg.solve(np.tril(R), Q.T)), y)


@exercise.mistake(slip=True)
def penalty_beside_a_mean(x: Array, y: Array, lam: float) -> Answer:
    """Your penalty is n times too strong, as it is when added to the mean of the squared errors.
    Here it is added to their sum."""
    return textbook_inverses(x, y, len(x) * lam)


@exercise.mistake(slip=True)
def x_rescaled(x: Array, y: Array, lam: float) -> Answer:
    """You rescale `x` to run from 0 to 1, as R does. That changes the second derivative, and so
    the meaning of `lam`. Keep `x` in its own units."""
    return textbook_inverses(x / np.ptp(x), y, lam)


def _answer(S: Array, y: Array) -> Answer:
    return {"fitted": S @ y, "df": np.trace(S)}
