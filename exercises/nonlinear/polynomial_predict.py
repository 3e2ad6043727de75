r"""Polynomial regression.

A polynomial of degree $d$ bends with the data, yet it is linear in its coefficients, so ordinary
least squares fits it:

$$f(x) = \beta_0 + \beta_1 x + \beta_2 x^2 + \dots + \beta_d x^d$$

`x` and `y` are vectors of n values, and `degree` is the whole number $d \ge 1$. Fit $f$ to them,
and return $f$ at each value of the vector `x_new`, in its order. Neither `x` nor `x_new` is sorted.
The fit is unique, and since only predictions are graded, any basis of polynomials passes.
"""

import numpy as np

import reference
from exercises.nonlinear import _curves as curves
from exercises.nonlinear._curves import powers, predict
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.polynomial_predict,
    __doc__,
    section="ISLR 7.1",
    order=1,
    answer=curves.PREDICTIONS,
    example=(np.array([0.0, 1, 2, 3]), np.array([1.0, 2, 5, 10]), np.array([4.0, -1]), 2),
    hints=[
        "Treat each power of `x` as a predictor of its own.",
        "The design matrix has `degree + 1` columns: the powers from 0 up to `degree`.",
        "Solve for β by least squares, build the same columns from `x_new`, and multiply by β.",
    ],
)
exercise.picture(curves.picture)


@exercise.case("a straight line", n=20, degree=1)
@exercise.case("a cubic with an outlier", degree=3, outlier=True)
@exercise.case("degree 5", n=60, degree=5)
@exercise.case("new values beyond the data", n=35, degree=4, beyond=True)
@exercise.case("integer arrays", n=30, degree=2, integers=True)
def draw(rng: Rng, degree: int, n: int = 40, **quirks: bool) -> tuple[Array, Array, Array, int]:
    return *curves.sample(rng, n, **quirks), degree


@exercise.require
def raw_powers_are_safe(x: Array, y: Array, x_new: Array, degree: int) -> bool:
    return curves.safe_to_invert(powers(x, degree))


@exercise.alternative
def raw_powers_by_the_inverse(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    return curves.predict_by_the_inverse(lambda u: powers(u, degree), x, y[:, None], x_new)


@exercise.alternative
def numpy_polyfit(x: Array, y: Array, x_new: Array, degree: int) -> list[float]:
    return list(np.polyval(np.polyfit(x, y, degree), x_new))


@exercise.mistake(slip=True)
def one_degree_short(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    """Your polynomial stops one power short. With the constant, degree d has d + 1 terms."""
    return predict(lambda u: powers(u, degree - 1), x, y, x_new)


@exercise.mistake
def no_intercept(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    """Your polynomial has no constant term, so it is forced through the origin."""
    return predict(lambda u: powers(u, degree)[:, 1:], x, y, x_new)


@exercise.mistake
def highest_power_only(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    """You fit only a constant and the highest power. Every lower power has a term as well."""
    return predict(lambda u: powers(u, degree)[:, [0, -1]], x, y, x_new)


@exercise.mistake
def coefficients_reversed(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    """Your coefficients meet the powers in reverse order when you predict. `np.polyfit`,
    `np.polyval` and `np.vander` put the highest power first."""
    return powers(x_new, degree) @ np.polyfit(x, y, degree)


@exercise.mistake
def new_values_on_their_own_scale(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    """You standardise `x_new` by its own mean and spread, which moves the new values to other
    places on the curve. They must go through the same change as `x`."""
    u, u_new = ((values - values.mean()) / values.std() for values in (x, x_new))
    return predict(lambda u: powers(u, degree), u, y, u_new)


@exercise.mistake
def fitted_values(x: Array, y: Array, x_new: Array, degree: int) -> Array:
    """You return the fitted values at `x`. The predictions are wanted at `x_new`."""
    return predict(lambda u: powers(u, degree), x, y, x)
