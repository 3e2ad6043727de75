r"""Training error and test error.

A more flexible model always fits its training data at least as well, but past some point it
predicts new data worse. To see this, fit a polynomial of each degree d to `x` and `y` by least
squares:

$$\hat f(x) = \beta_0 + \beta_1 x + \beta_2 x^2 + \dots + \beta_d x^d$$

Then find that one fit's mean squared error, the mean of $(y_i - \hat f(x_i))^2$, twice: on the
training data, and on `x_test` and `y_test`. Degree 0 predicts the mean of `y` everywhere.

`x` and `y` have n values, `x_test` and `y_test` have m, and `degrees` is a list of integers. Return
`{"train": ..., "test": ...}`, each with one MSE for each of `degrees`, in the order given. You may
use `np.polyfit` or any direct solver; gradient descent is too slow on powers of `x`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers, Parts

Curves = dict[str, Array]
Degrees = Sequence[int]

exercise = Exercise(
    reference.flexibility_curve,
    __doc__,
    section="ISLR 2.2.1",
    order=4,
    answer=Parts(train=Numbers(floor=0), test=Numbers(floor=0)),
    example=(np.array([0, 1, 2]), np.array([1, 5, 3]), np.array([3]), np.array([7]), [0, 1]),
    hints=[
        "There is one fit for each degree, and it never sees the test data.",
        "`np.polyfit(x, y, d)` gives coefficients, and `np.polyval` evaluates them at any points.",
        "For each degree: fit, predict at `x` and at `x_test`, and keep the MSE of each.",
    ],
)


@exercise.case("degrees 1 to 5", degrees=(1, 2, 3, 4, 5))
@exercise.case("degree 0 included", n=25, degrees=(0, 1, 2))
@exercise.case("degrees out of order", n=40, degrees=(4, 1, 6, 2))
@exercise.case("few training rows", n=12, degrees=(1, 3, 5))
@exercise.case("integer arrays", n=35, degrees=(1, 2, 3), integers=True)
def draw(rng: Rng, degrees: Degrees, n: int = 30, integers: bool = False) -> tuple[Any, ...]:
    u = rng.uniform(-1.5, 2, 2 * n + n // 3)
    wave = data.coefficients(rng, 1, 4, 8) * np.sin(1.5 * u + rng.uniform(0, 6))
    x, y = u, rng.uniform(8, 20) + wave + rng.normal(0, 2, len(u))
    if integers:
        x, y = (3 * x + 2).round().astype(int), y.round().astype(int)
    return x[:n], y[:n], x[n:], y[n:], list(degrees)


@exercise.require
def safe_to_invert(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> bool:
    terms = max(degrees) + 1
    return all(len(u) > terms and np.linalg.cond(np.vander(u, terms)) < 2000 for u in (x, x_test))


@exercise.picture
def picture(ax: drawing.Axes, value: Curves, other: Curves, *args: Any) -> None:
    degrees = args[-1]
    for part, style in (("train", "--"), ("test", "-")):
        drawing.series(ax, degrees, value[part], other[part], "degree", "MSE")
        ax.lines[-1].set(linestyle=style, label=part)
    ax.set_xticks(degrees)
    ax.legend()


@exercise.alternative
def by_polyfit(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Any:
    fits = [np.poly1d(np.polyfit(x, y, d)) for d in degrees]
    return [[np.mean((b - f(a)) ** 2) for f in fits] for a, b in ((x, y), (x_test, y_test))]


@exercise.alternative
def by_inverse(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Curves:
    return _curves(x, y, x_test, y_test, [range(d + 1) for d in degrees])


@exercise.mistake
def refitted_on_test(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Curves:
    """You fit again to the test data, so your test error is a second training error. It must come
    from the polynomial that was fitted to `x` and `y`."""
    refitted = reference.flexibility_curve(x_test, y_test, x_test, y_test, degrees)
    return by_inverse(x, y, x_test, y_test, degrees) | {"test": refitted["test"]}


@exercise.mistake(slip=True)
def one_degree_short(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Curves:
    """Your polynomials stop one power short. Degree d has d + 1 terms, the constant included."""
    return _curves(x, y, x_test, y_test, [range(d) for d in degrees])


@exercise.mistake
def no_intercept(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Curves:
    """Your polynomials have no constant term, so they are forced through the origin."""
    return _curves(x, y, x_test, y_test, [range(1, d + 1) for d in degrees])


@exercise.mistake
def top_power_only(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Curves:
    """You fit on the highest power alone. A polynomial has all the lower powers as well."""
    return _curves(x, y, x_test, y_test, [sorted({0, d}) for d in degrees])


@exercise.mistake
def degrees_counted(x: Array, y: Array, x_test: Array, y_test: Array, degrees: Degrees) -> Curves:
    """You fit the degrees 1, 2, 3 and so on, and not those that are listed in `degrees`."""
    return by_inverse(x, y, x_test, y_test, range(1, len(degrees) + 1))


def _curves(x: Array, y: Array, x_test: Array, y_test: Array, models: Sequence[Degrees]) -> Curves:
    """Each model is the list of the powers that it has."""
    train, test = [], []
    for powers in map(np.array, models):
        D = x[:, None] ** powers
        beta = np.linalg.inv(D.T @ D) @ D.T @ y
        train.append(np.mean((y - D @ beta) ** 2))
        test.append(np.mean((y_test - x_test[:, None] ** powers @ beta) ** 2))
    return {"train": np.array(train), "test": np.array(test)}
