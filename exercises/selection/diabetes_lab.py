r"""Diabetes: subset selection and the lasso.

`diabetes.csv` has 150 patients' `age`, `sex` (1 or 2), body mass index `bmi`, blood pressure `bp`,
six blood serum measurements `s1` to `s6`, and the disease's `progression` a year later. The data is
real: a sample of that in Efron, Hastie, Johnstone and Tibshirani, *Least Angle Regression* (2004),
as shipped with scikit-learn, unscaled. Read the file, not `load_diabetes`.

Predict `progression` from the ten other columns, each taken as a number, always with an intercept.
The lasso minimises $\mathrm{RSS}/(2n) + \lambda \sum_j |\beta_j|$, so $\lambda$ is scikit-learn's
`alpha`. For the lasso, standardise each predictor to mean 0 and variance 1, but not the response.
Leave these variables. **Compute both choices**, since they change with the data:

- `best_seven`: the names of the seven predictors whose least squares fit on all rows has the least
  RSS, in any order. Search every subset of seven: stepwise selection can miss it;
- `penalty`: of 0.5, 1, 2, 4 and 8, the $\lambda$ with the least mean test MSE over five consecutive
  folds. The first 30 rows are the first fold, and so on: do not shuffle. You may standardise within
  each fold, or once beforehand: the same $\lambda$ wins. A fitted search or `LassoCV` will do;
- `coefficients`: the lasso with that penalty, fitted to all rows: the intercept, then the ten
  slopes **of the standardised predictors**, zeros included, in the file's order.
"""

from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Choice, Coefficients, Names, Parts

PREDICTORS = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
PENALTIES = [0.5, 1, 2, 4, 8]
ROWS, SIZE = 150, 7
FOLDS = np.arange(ROWS) // 30
Answers = dict[str, Any]


def diabetes_lab(table: Frame) -> Answers:
    X, y = _arrays(table)
    best = reference.best_subset(X, y)[SIZE - 1]
    return _named(best) | _tuned(reference.standardize(X, X), y)


exercise = Lab(
    diabetes_lab,
    __doc__,
    section="ISLR 6.1.1, 6.2.2",
    order=20,
    files=["diabetes.csv"],
    answer=Parts(
        best_seven=Names(), penalty=Choice(), coefficients=Coefficients(rtol=0.005, floor=1)
    ),
    questions={"serum_choice": "Why might the two methods keep different serum measurements?"},
    hints=[
        "`itertools.combinations` lists the 120 subsets of seven. Fit each, and keep the best.",
        "Put `StandardScaler` and `Lasso` in a pipeline. `cv=5` does not shuffle.",
        "`GridSearchCV` scores by R² unless you pass `scoring='neg_mean_squared_error'`.",
    ],
)


@exercise.case("150 real patients")
def draw(rng: Rng) -> tuple[Frame]:
    return (data.rows_of(rng, _patients(), ROWS / len(_patients())),)


@exercise.require
def forward_selection_misses_the_best(table: Frame) -> bool:
    """And the best is so far ahead of the next that no rounding decides between them."""
    X, y = _arrays(table)
    Z, subsets = reference.standardize(X, X), np.array(list(combinations(range(10), SIZE)))
    grams, pulls = (Z.T @ Z)[subsets[:, :, None], subsets[:, None]], (y @ Z)[subsets, None]
    explained = np.sum(pulls * np.linalg.solve(grams, pulls), axis=(1, 2))
    is_missed = subsets[explained.argmax()].tolist() != reference.forward_stepwise(X, y)[SIZE - 1]
    return is_missed and data.apart(np.sort(explained)[-2:], 1e-5)


@exercise.require
def one_penalty_wins(table: Frame) -> bool:
    """However the scaling is done, and by far more than `Lasso`'s stopping rule can change."""
    X, y = _arrays(table)
    once = _cv_errors(reference.standardize(X, X), y)
    if not data.apart(np.sort(once)[:2], 1e-3):
        return False
    within = _cv_errors(X, y, rescale=True)
    return bool(once.argmin() == within.argmin()) and data.apart(np.sort(within)[:2], 1e-3)


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.linear_model import Lasso, LinearRegression
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, y = table[PREDICTORS], table["progression"]
    subsets = (X[list(names)] for names in combinations(X, SIZE))
    best = max(subsets, key=lambda S: LinearRegression().fit(S.values, y).score(S.values, y))
    model, grid = make_pipeline(StandardScaler(), Lasso()), {"lasso__alpha": PENALTIES}
    search = GridSearchCV(model, grid, cv=5, scoring="neg_mean_squared_error").fit(X, y)
    return {"best_seven": best.columns, "penalty": search, "coefficients": search}


@exercise.alternative
def with_statsmodels_and_lasso_cv(table: Frame) -> Answers:
    from sklearn.linear_model import LassoCV
    from statsmodels.api import OLS, add_constant

    X, y = table[PREDICTORS], table["progression"]
    best = min(combinations(X, SIZE), key=lambda S: OLS(y, add_constant(X[list(S)])).fit().ssr)
    lasso = LassoCV(alphas=PENALTIES, cv=5).fit((X - X.mean()) / X.std(), y)
    return {"best_seven": best, "penalty": lasso, "coefficients": lasso}


@exercise.mistake
def forward_selection(table: Frame) -> Answers:
    """Those are forward selection's seven. It never takes a column back, so it misses the best."""
    return diabetes_lab(table) | _named(reference.forward_stepwise(*_arrays(table))[SIZE - 1])


@exercise.mistake
def worst_penalty(table: Frame) -> Answers:
    """That penalty has the largest error. scikit-learn's scores are minus the MSE: negate them."""
    X, y = _arrays(table)
    Z = reference.standardize(X, X)
    return diabetes_lab(table) | _lasso(Z, y, PENALTIES[_cv_errors(Z, y).argmax()])


@exercise.mistake
def not_standardised(table: Frame) -> Answers:
    """Your lasso is fitted to the raw columns, so their units decide how much each is penalised."""
    return diabetes_lab(table) | _tuned(*_arrays(table))


@exercise.mistake(slip=True)
def original_units(table: Frame) -> Answers:
    """Your coefficients are in the original units. Give those of the standardised predictors."""
    right, (X, y) = diabetes_lab(table), _arrays(table)
    slopes = np.array([right["coefficients"][name] for name in PREDICTORS]) / X.std(axis=0)
    named = {"intercept": np.mean(y - X @ slopes)} | dict(zip(PREDICTORS, slopes))
    return right | {"coefficients": named}


@cache
def _patients() -> Frame:
    from sklearn.datasets import load_diabetes

    X, y = load_diabetes(return_X_y=True, scaled=False)
    table = data.frame(**dict(zip(PREDICTORS, X.T)), progression=y)
    return table.astype({"age": int, "sex": int, "progression": int})


def _arrays(table: Frame) -> tuple[Array, Array]:
    return table[PREDICTORS].to_numpy(float), table["progression"].to_numpy(float)


def _named(columns: list[int]) -> Answers:
    return {"best_seven": [PREDICTORS[j] for j in columns]}


def _cv_errors(X: Array, y: Array, rescale: bool = False) -> Array:
    def predict(lam: float, X: Array, y: Array, X_new: Array) -> Array:
        if rescale:
            X, X_new = reference.standardize(X, X), reference.standardize(X, X_new)
        return reference.with_intercept(X_new) @ reference.fit_lasso(X, y, lam)

    return np.array([reference.cv_error(partial(predict, lam), X, y, FOLDS) for lam in PENALTIES])


def _lasso(X: Array, y: Array, penalty: float) -> Answers:
    beta = reference.fit_lasso(X, y, penalty)
    return {"penalty": penalty, "coefficients": dict(zip(["intercept", *PREDICTORS], beta))}


def _tuned(X: Array, y: Array) -> Answers:
    return _lasso(X, y, PENALTIES[_cv_errors(X, y).argmin()])
