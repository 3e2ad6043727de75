r"""Wage against age: three curves.

`wage.csv` has the `age` of 600 workers, in whole years, and the `wage` of each, in thousands. The
data is simulated, after the book's. Fit `wage` to `age` by least squares in three ways, using all
rows. For each, leave the six predicted wages at the ages 25, 35, 45, 55, 65 and 75, in that order.
Only predictions are graded, so any basis for the same curves will do.

- `polynomial`: from a polynomial of degree 3;
- `steps`: from a step function with cuts at 35, 50 and 65. An age on a cut belongs to the older
  group: the groups are under 35, 35 to 49, 50 to 64, and 65 or more;
- `spline`: from a cubic spline with interior knots at 45 and 60, which has six degrees of freedom
  with the intercept. It is not a natural spline.

Leave also `training_mse`: the mean squared residual of each of the three fits, in that order.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Numbers, Parts

AGES, CUTS, KNOTS = np.arange(25, 76, 10), np.array([35, 50, 65]), np.array([45, 60])
Answers = dict[str, Any]
Curve = Callable[[Array, Array, Array], Array]
CURVES: dict[str, Curve] = {
    "polynomial": partial(reference.polynomial_predict, degree=3),
    "steps": partial(reference.step_predict, cuts=CUTS),
    "spline": partial(reference.cubic_spline_predict, knots=KNOTS),
}


def wage_lab(table: Frame) -> Answers:
    return _answers(table)


exercise = Lab(
    wage_lab,
    __doc__,
    section="ISLR 7.1, 7.2, 7.4",
    order=20,
    files=["wage.csv"],
    answer=Parts(**dict.fromkeys([*CURVES, "training_mse"], Numbers(rtol=1e-4))),
    questions={"spline_error": "Why can the spline's training MSE never exceed the polynomial's?"},
    hints=[
        "Each fit is a linear regression on columns made from `age`. Make them alike for new ages.",
        "`pd.cut` puts an age on a cut in the younger group, unless you pass `right=False`.",
        "For the spline, add (age − 45)³ and (age − 60)³, each set to 0 where negative, to the "
        "polynomial's columns. In a formula, `bs(age, knots=(45, 60))` spans the same curves.",
    ],
)


@exercise.case("600 workers")
def draw(rng: Rng) -> tuple[Frame]:
    age = (17.5 + 63 * rng.beta(1.1, 1.3, 600)).round().astype(int)
    start, rise, pace, fall = rng.uniform([45, 45, 6, 20], [65, 75, 11, 45])
    mean = start + rise * (1 - np.exp((18 - age) / pace)) - fall / (1 + np.exp((65 - age) / 3))
    return (data.frame(age=age, wage=(mean * rng.lognormal(0, 0.2, 600)).round(2)),)


@exercise.require
def raw_powers_are_safe(table: Frame) -> bool:
    """Some versions of `LinearRegression` drop a direction above a condition number of 1e6."""
    age = table["age"].to_numpy(float)[:, None]
    basis = np.hstack([age ** [1, 2, 3], np.maximum(age - KNOTS, 0) ** 3])
    return bool(np.linalg.cond(basis - basis.mean(axis=0)) < 8e5)


@exercise.require
def ages_cover_the_range(table: Frame) -> bool:
    return bool(np.isin([18, *CUTS, 78], table["age"]).all())


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures, SplineTransformer

    X, y = table[["age"]].to_numpy(), table["wage"]
    bases = [
        PolynomialFeatures(3),
        FunctionTransformer(lambda age: 1.0 * (age >= CUTS)),
        SplineTransformer(knots=np.array([[18], [45], [60], [80]])),
    ]
    models = [make_pipeline(basis, LinearRegression()).fit(X, y) for basis in bases]
    found = {name: model.predict(AGES[:, None]) for name, model in zip(CURVES, models)}
    return found | {"training_mse": [np.mean((y - model.predict(X)) ** 2) for model in models]}


@exercise.alternative
def with_formulas(table: Frame) -> Answers:
    from statsmodels.formula.api import ols

    terms = [
        "age + I(age**2) + I(age**3)",
        "I(age >= 35) + I(age >= 50) + I(age >= 65)",
        "bs(age, knots=(45, 60))",
    ]
    fits = [ols(f"wage ~ {term}", table).fit() for term in terms]
    found = {name: fit.predict(data.frame(age=AGES)) for name, fit in zip(CURVES, fits)}
    return found | {"training_mse": [fit.ssr / fit.nobs for fit in fits]}


@exercise.mistake
def quadratic(table: Frame) -> Answers:
    """That polynomial has degree 2. Degree 3 takes four columns: 1, age, age² and age³."""
    return _answers(table, polynomial=partial(reference.polynomial_predict, degree=2))


@exercise.mistake(slip=True)
def cut_in_younger_group(table: Frame) -> Answers:
    """An age on a cut went to the younger group. `pd.cut` does so unless `right=False`."""
    return _answers(table, steps=partial(reference.step_predict, cuts=CUTS + 0.5))


@exercise.mistake
def cubes_not_truncated(table: Frame) -> Answers:
    """Your spline is only a cubic polynomial. Each (age − knot)³ must be 0 below its knot."""
    return _answers(table, spline=CURVES["polynomial"])


@exercise.mistake
def knots_at_quantiles(table: Frame) -> Answers:
    """Your knots are at quantiles of `age`, where `df=` puts them. Give the knots themselves."""
    knots = np.quantile(table["age"], [1 / 3, 2 / 3])
    return _answers(table, spline=partial(reference.cubic_spline_predict, knots=knots))


@exercise.mistake(slip=True)
def residual_variance(table: Frame) -> Answers:
    """You divide the RSS by its degrees of freedom, as `mse_resid` does. Divide by n."""
    right, n = wage_lab(table), len(table)
    return right | {"training_mse": right["training_mse"] * n / (n - np.array([4, 4, 6]))}


def _answers(table: Frame, **replaced: Curve) -> Answers:
    x, y, curves = table["age"].to_numpy(), table["wage"].to_numpy(), CURVES | replaced
    errors = np.array([reference.prediction_mse(y, curve(x, y, x)) for curve in curves.values()])
    return {name: curve(x, y, AGES) for name, curve in curves.items()} | {"training_mse": errors}
