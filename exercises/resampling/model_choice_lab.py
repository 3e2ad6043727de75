r"""Choosing a polynomial's degree.

`growth.csv` has 120 cultures: the `temperature` at which each was kept, in degrees above or below
the usual one, and its `growth`. The data is simulated. Compare the least squares polynomials in
`temperature` of degrees 1 to 7, each with an intercept and every lower power.

Use five consecutive folds. The first 24 rows are the first fold, the next 24 the second, and so on:
do not shuffle. Leave these variables:

- `cv_errors`: for each degree from 1 to 7 in turn, the mean of the five folds' test MSEs. A fitted
  `GridSearchCV` that scores by `neg_mean_squared_error` will do;
- `degree`: the degree with the least of those errors, or that same search. **Compute it**: do not
  read it off a plot, since it changes with the data;
- `prediction`: the growth that the polynomial of that degree, refitted to all 120 rows, predicts at
  a `temperature` of 1.5.
"""

from functools import partial
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Choice, CvErrors, Numbers, Parts

DEGREES = range(1, 8)
FOLDS = np.arange(120) // 24
Answers = dict[str, Any]


def model_choice_lab(table: Frame) -> Answers:
    errors = _cv_errors(table)
    return {"cv_errors": errors} | _chosen(table, DEGREES[errors.argmin()])


exercise = Lab(
    model_choice_lab,
    __doc__,
    section="ISLR 5.1.3",
    order=20,
    files=["growth.csv"],
    answer=Parts(cv_errors=CvErrors(), degree=Choice(), prediction=Numbers(rtol=1e-4)),
    questions={"training_error": "Why can the training MSE not be used to choose the degree?"},
    hints=[
        "For each degree, fit five times: each fit leaves out one fold, and is scored on it.",
        "`cross_val_score` with `cv=5` does not shuffle. Mind the sign of the score you ask for.",
        "`np.argmin` gives a position, which counts from 0. The degrees count from 1.",
    ],
)


@exercise.case("120 cultures")
def draw(rng: Rng) -> tuple[Frame]:
    x = rng.uniform(-2, 2, 120)
    shape = [rng.uniform(20, 30), *data.coefficients(rng, int(rng.integers(2, 6)), 1.5, 4)]
    growth = np.polynomial.legendre.legval(x / 2, shape) + rng.normal(0, 1.5, 120)
    return (data.frame(temperature=x, growth=growth).round(2),)


@exercise.require
def one_degree_wins(table: Frame) -> bool:
    errors = _cv_errors(table)
    least, second = np.sort(errors)[:2]
    return bool(second > 1.005 * least and 0 < errors.argmin() < len(DEGREES) - 1)


@exercise.require
def refitting_matters(table: Frame) -> bool:
    return bool(
        abs(not_refitted(table)["prediction"] - model_choice_lab(table)["prediction"]) > 0.02
    )


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import PolynomialFeatures

    model = make_pipeline(PolynomialFeatures(), LinearRegression())
    grid = {"polynomialfeatures__degree": DEGREES}
    search = GridSearchCV(model, grid, cv=5, scoring="neg_mean_squared_error")
    search.fit(table[["temperature"]].to_numpy(), table["growth"])
    return {"cv_errors": search, "degree": search, "prediction": search.predict([[1.5]])}


@exercise.alternative
def with_polyfit(table: Frame) -> Answers:
    x, y = table["temperature"], table["growth"]

    def error(degree: int, out: Array) -> float:
        return np.mean((y[out] - np.polyval(np.polyfit(x[~out], y[~out], degree), x[out])) ** 2)

    errors = {d: np.mean([error(d, np.equal(FOLDS, k)) for k in range(5)]) for d in DEGREES}
    degree = min(errors, key=errors.__getitem__)
    prediction = np.polyval(np.polyfit(x, y, degree), 1.5)
    return {"cv_errors": errors, "degree": degree, "prediction": prediction}


@exercise.mistake(slip=True)
def negative_scores(table: Frame) -> Answers:
    """Your errors are negative: `cross_val_score` gives minus the MSE, so larger is better."""
    return model_choice_lab(table) | {"cv_errors": -_cv_errors(table)}


@exercise.variant(negative_scores)
def least_negative_score(table: Frame) -> Answers:
    scores = -_cv_errors(table)
    return {"cv_errors": scores} | _chosen(table, DEGREES[scores.argmin()])


@exercise.mistake
def training_errors(table: Frame) -> Answers:
    """You use the training MSEs, which only fall. Score each fold by a fit that has not seen it."""
    x, y = table["temperature"].to_numpy(), table["growth"].to_numpy()
    errors = [
        reference.prediction_mse(y, reference.polynomial_predict(x, y, x, d)) for d in DEGREES
    ]
    return {"cv_errors": errors} | _chosen(table, DEGREES[-1])


@exercise.mistake(slip=True)
def position_for_degree(table: Frame) -> Answers:
    """Your degree is one too low: `argmin` counts from 0, but the degrees start at 1."""
    errors = _cv_errors(table)
    return {"cv_errors": errors} | _chosen(table, int(errors.argmin()))


@exercise.mistake
def not_refitted(table: Frame) -> Answers:
    """You predict from the fit that left out the last fold. Refit the chosen degree to all rows."""
    right = model_choice_lab(table)
    return right | _chosen(table[FOLDS < 4], right["degree"])


def _cv_errors(table: Frame) -> Array:
    x, y = table["temperature"].to_numpy(), table["growth"].to_numpy()
    learners = (partial(reference.polynomial_predict, degree=degree) for degree in DEGREES)
    return np.array([reference.cv_error(learner, x, y, FOLDS) for learner in learners])


def _chosen(table: Frame, degree: int) -> Answers:
    x, y = table["temperature"].to_numpy(), table["growth"].to_numpy()
    [prediction] = reference.polynomial_predict(x, y, np.array([1.5]), degree)
    return {"degree": degree, "prediction": prediction}
