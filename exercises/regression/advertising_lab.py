r"""Advertising and sales.

`advertising.csv` has the budgets for `TV`, `radio` and `newspaper` in 200 markets, and the `sales`
in each. The data is simulated, after the book's. Regress `sales` on the three budgets by least
squares, with an intercept, and leave these variables:

- `coefficients`: the intercept, then the slopes of `TV`, `radio` and `newspaper`;
- `r2`: the $R^2$ of that fit;
- `cv_mse`: the mean of the test MSEs over five consecutive folds. The first 40 rows are the first
  fold, the next 40 the second, and so on: do not shuffle.
"""

from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Coefficients, Numbers, Parts

MEDIA = ["TV", "radio", "newspaper"]
Answers = dict[str, Any]


def advertising_lab(table: Frame) -> Answers:
    return _answers(table[MEDIA].to_numpy(), table["sales"].to_numpy())


exercise = Lab(
    advertising_lab,
    __doc__,
    section="ISLR 3.2",
    order=20,
    files=["advertising.csv"],
    answer=Parts(coefficients=Coefficients(), r2=Numbers(rtol=1e-4), cv_mse=Numbers(rtol=1e-4)),
    questions={"newspaper_effect": "Does the newspaper budget help to predict sales? Say why."},
    hints=[
        "Read the file with `pd.read_csv`, and part the three budgets from `sales`.",
        "`LinearRegression` fits an intercept by itself; `sm.OLS` needs `sm.add_constant`.",
        "`cross_val_score` with `cv=5` does not shuffle. Mind the sign of its score.",
    ],
)


@exercise.case("200 markets")
def draw(rng: Rng) -> tuple[Frame]:
    tv, radio = rng.uniform(1, 300, 200), rng.uniform(0, 50, 200)
    newspaper = 0.5 * radio + rng.gamma(1.5, 12, 200)
    base, for_tv, for_radio, together = rng.uniform([4, 0.015, 0.03, 6e-4], [8, 0.03, 0.09, 12e-4])
    sales = base + for_tv * tv + for_radio * radio + together * tv * radio + rng.normal(size=200)
    return (data.frame(TV=tv, radio=radio, newspaper=newspaper, sales=sales).round(1),)


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import cross_val_score

    X, y = table[MEDIA[::-1]], table["sales"]
    model = LinearRegression().fit(X, y)
    scores = cross_val_score(model, X, y, cv=5, scoring="neg_mean_squared_error")
    return {"coefficients": model, "r2": model.score(X, y), "cv_mse": -scores.mean()}


@exercise.alternative
def with_formulas(table: Frame) -> Answers:
    from statsmodels.formula.api import ols

    formula, folds = "sales ~ radio + TV + newspaper", table.groupby(table.index // 40)
    tests = [(ols(formula, table.drop(rows.index)).fit(), rows) for _, rows in folds]
    errors = [((rows["sales"] - fit.predict(rows)) ** 2).mean() for fit, rows in tests]
    fit = ols(formula, table).fit()
    return {"coefficients": fit, "r2": fit.rsquared, "cv_mse": np.mean(errors)}


@exercise.mistake(slip=True)
def negative_score(table: Frame) -> Answers:
    """It is negative: `cross_val_score` gives minus the MSE, so that larger is always better."""
    right = advertising_lab(table)
    return right | {"cv_mse": -right["cv_mse"]}


@exercise.mistake
def training_error(table: Frame) -> Answers:
    """That is the training MSE. Each fold must be scored by a fit that has not seen it."""
    rss = reference.ols_rss(table[MEDIA].to_numpy(), table["sales"].to_numpy())
    return advertising_lab(table) | {"cv_mse": rss / len(table)}


@exercise.mistake
def adjusted_r2(table: Frame) -> Answers:
    """That is the adjusted R², which charges for each predictor. Give the plain one."""
    right = advertising_lab(table)
    return right | {"r2": 1 - (1 - right["r2"]) * 199 / 196}


@exercise.mistake
def intercept_left_out(table: Frame) -> Answers:
    """Your model has no intercept. `sm.OLS` fits one only if it is given a column of ones."""
    slopes = np.linalg.lstsq(table[MEDIA], table["sales"])[0]
    return advertising_lab(table) | {"coefficients": dict(zip(MEDIA, slopes))}


def _answers(X: Array, y: Array) -> Answers:
    return {
        "coefficients": dict(zip(["intercept", *MEDIA], reference.fit_ols(X, y))),
        "r2": reference.fit_statistics(X, y)["r2"],
        "cv_mse": reference.kfold_mse(X, y, np.arange(len(y)) // 40),
    }
