r"""Income, education and seniority.

`income.csv` has 150 people's years of `education` and of `seniority`, the `sector` in which they
work (`academic`, `government` or `private`), and their `income` in thousands. The data is
simulated. Fit two models of `income` by least squares on all rows, each with an intercept. Do not
centre or scale any column.

The first model has `education`, `seniority` and 0/1 dummies for `sector`, with **`private` as the
baseline**. The second has all of those, and the product of `education` and `seniority` too. Leave
these variables:

- `coefficients`: the first model's intercept, then its slopes of `education`, `seniority`,
  `sector_academic` and `sector_government`. Use those names, a formula's own, or that order;
- `interaction`: the second model's coefficient of the product, as one number;
- `prediction`: the second model's predicted income for a person in the `government` sector with 18
  years of education and 25 of seniority.
"""

from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Coefficients, Numbers, Parts

YEARS = ["education", "seniority"]
SECTORS = ["private", "academic", "government"]
PERSON = np.array([[18, 25, 0, 1, 18 * 25]])
Answers = dict[str, Any]


def income_lab(table: Frame) -> Answers:
    return {"coefficients": _additive(table, SECTORS)} | _with_product(table, [0, 1, 2, 3, 4])


exercise = Lab(
    income_lab,
    __doc__,
    section="ISLR 3.3.1, 3.3.2",
    order=21,
    files=["income.csv"],
    answer=Parts(
        coefficients=Coefficients(), interaction=Numbers(rtol=1e-4), prediction=Numbers(rtol=1e-4)
    ),
    questions={"interaction_meaning": "What does the interaction say about a year of education?"},
    hints=[
        "Three sectors need two dummies. The baseline is the level that gets none.",
        "`drop_first=True` drops the level that sorts first, which is not `private`.",
        "In a formula, write `C(sector, Treatment('private'))`; `a * b` means `a + b + a:b`.",
    ],
)


@exercise.case("150 people")
def draw(rng: Rng) -> tuple[Frame]:
    education, seniority = rng.integers(10, 23, 150), rng.uniform(0, 35, 150).round(1)
    sector = data.folds(rng, 150, 3)
    base = rng.uniform([22, 5, 12], [30, 10, 18])[sector]
    for_education, for_seniority, together = rng.uniform([1.5, 0.2, 0.04], [3, 0.6, 0.1])
    income = base + for_education * education + (for_seniority + together * education) * seniority
    table = data.frame(education=education, seniority=seniority, sector=np.array(SECTORS)[sector])
    return (table.assign(income=(income + rng.normal(0, 5, 150)).round(1)),)


@exercise.require
def interaction_matters(table: Frame) -> bool:
    return bool(income_lab(table)["interaction"] > 0.03)


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.compose import make_column_transformer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    def fit(X: Frame) -> Any:
        dummies = (OneHotEncoder(drop=["private"]), ["sector"])
        coded = make_column_transformer(dummies, remainder="passthrough")
        return make_pipeline(coded, LinearRegression()).fit(X, table["income"])

    X = table[[*YEARS, "sector"]]
    second = fit(X.assign(both=X["education"] * X["seniority"]))
    person = data.frame(education=[18], seniority=[25], sector=["government"], both=[450])
    slope, prediction = second[-1].coef_[-1], second.predict(person)
    return {"coefficients": fit(X), "interaction": slope, "prediction": prediction}


@exercise.alternative
def with_formulas(table: Frame) -> Answers:
    from statsmodels.formula.api import ols

    first = ols("income ~ seniority + education + C(sector, Treatment('private'))", table).fit()
    second = ols("income ~ education * seniority + sector", table).fit()
    person = data.frame(education=[18], seniority=[25], sector=["government"])
    slope, prediction = second.params["education:seniority"], second.predict(person)
    return {"coefficients": first, "interaction": slope, "prediction": prediction}


@exercise.mistake(slip=True)
def wrong_baseline(table: Frame) -> Answers:
    """Your baseline is `academic`, the level that sorts first. It must be `private`."""
    return income_lab(table) | {"coefficients": _additive(table, sorted(SECTORS))}


@exercise.mistake
def main_effects_left_out(table: Frame) -> Answers:
    """Your second model has the product alone. Keep `education` and `seniority` beside it."""
    return income_lab(table) | _with_product(table, [2, 3, 4])


@exercise.mistake
def sector_left_out(table: Frame) -> Answers:
    """Your second model lacks the dummies for `sector`. It keeps every term of the first."""
    return income_lab(table) | _with_product(table, [0, 1, 4])


@exercise.mistake
def additive_prediction(table: Frame) -> Answers:
    """That is the first model's prediction. Use the second, which has the interaction."""
    fitted = reference.ols_predict(_design(table, SECTORS), table["income"].values, PERSON[:, :4])
    return income_lab(table) | {"prediction": fitted[0]}


def _design(table: Frame, levels: list[str]) -> Array:
    return np.column_stack([table[YEARS], reference.dummy_code(table["sector"].to_numpy(), levels)])


def _additive(table: Frame, levels: list[str]) -> dict[str, float]:
    names = ["intercept", *YEARS, *(f"sector_{level}" for level in levels[1:])]
    return dict(zip(names, reference.fit_ols(_design(table, levels), table["income"].to_numpy())))


def _with_product(table: Frame, kept: list[int]) -> Answers:
    X = np.column_stack([_design(table, SECTORS), table[YEARS].prod(axis=1)])
    beta = reference.fit_ols(X[:, kept], table["income"].to_numpy())
    return {"interaction": beta[-1], "prediction": beta[0] + PERSON[0, kept] @ beta[1:]}
