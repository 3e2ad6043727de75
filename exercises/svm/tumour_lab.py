r"""A support vector classifier for breast tumours.

`tumours.csv` has ten measurements of the cell nuclei in each of 100 breast tumours, and the
`diagnosis`: benign or malignant. The data is real: part of the Wisconsin diagnostic data of
W. H. Wolberg, W. N. Street and O. L. Mangasarian, as shipped with scikit-learn.

Let $y_i$ be $+1$ for malignant and $-1$ for benign. Standardise the ten measurements, always with
the means and standard deviations (over $n$ or $n - 1$) of the rows that the classifier is fitted
to. Then fit $f(x) = \beta_0 + x^T\beta$ to minimise
$\frac12\|\beta\|^2 + C\sum_i \max(0, 1 - y_i f(x_i))$. `SVC(kernel="linear")` does this, and
`LinearSVC` does not. Leave these variables:

- `cv_hinge`: five numbers, for $C$ = 0.1, 0.3, 1, 3 and 10 in that order. Each is the mean of the
  hinge loss $\max(0, 1 - y_i f(x_i))$ over the held-out rows of five consecutive folds. The first
  20 rows are the first fold, and so on: do not shuffle or stratify;
- `best_cost`: the $C$ with the least of those losses, or a fitted `GridSearchCV`. Compute it, and
  do not type it in: it changes with the data;
- `coefficients`: with $C = 1$, whichever is best, and fitted to all rows: $\beta_0$, then the
  slopes of the standardised measurements in the file's order.
"""

from functools import cache
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Choice, Coefficients, Numbers, Parts

COSTS = [0.1, 0.3, 1, 3, 10]
FOLDS = np.arange(100) // 20
LOSS_RTOL = 0.006
Answers = dict[str, Any]


def tumour_lab(table: Frame) -> Answers:
    return _answers(table)


exercise = Lab(
    tumour_lab,
    __doc__,
    section="ISLR 9.2.2, 9.5",
    order=20,
    files=["tumours.csv"],
    answer=Parts(
        cv_hinge=Numbers(rtol=LOSS_RTOL),
        best_cost=Choice(),
        coefficients=Coefficients(rtol=0.03, floor=1),
    ),
    questions={"cost_effect": "What happens to the margin, bias and variance as C grows?"},
    hints=[
        "The scaling is part of the classifier: put a `StandardScaler` and an `SVC` in a pipeline.",
        "`decision_function` gives f(x), and `sklearn.metrics.hinge_loss` the mean loss from it.",
        "Give `GridSearchCV` `cv=KFold(5)` and `scoring=make_scorer(hinge_loss, "
        'greater_is_better=False, response_method="decision_function")`. Its scores are negated.',
    ],
)


@exercise.case("100 tumours")
def draw(rng: Rng) -> tuple[Frame]:
    return (data.rows_of(rng, _all_tumours(), 100 / len(_all_tumours())),)


@exercise.require
def one_cost_wins_and_leaks_show(table: Frame) -> bool:
    losses = _answers(table)["cv_hinge"]
    if not data.apart(np.sort(losses)[:2], LOSS_RTOL):
        return False
    leaky = scaled_before_splitting(table)["cv_hinge"]
    return not np.allclose(leaky, losses, rtol=2 * LOSS_RTOL, atol=0)


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.metrics import hinge_loss, make_scorer
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    X, y = table.drop(columns="diagnosis"), table["diagnosis"]
    model = make_pipeline(StandardScaler(), SVC(kernel="linear"))
    scorer = make_scorer(hinge_loss, greater_is_better=False, response_method="decision_function")
    search = GridSearchCV(model, {"svc__C": COSTS}, scoring=scorer, cv=KFold(5)).fit(X, y)
    losses = -search.cv_results_["mean_test_score"]
    return {"cv_hinge": losses, "best_cost": search, "coefficients": model.fit(X, y)}


@exercise.alternative
def by_an_interior_point_method(table: Frame) -> Answers:
    import pandas as pd

    y = table.pop("diagnosis").map({"malignant": 1, "benign": -1})

    def fit(rows: Any, cost: float) -> tuple[Array, Array]:
        Z = ((table - table[rows].mean()) / table[rows].std()).to_numpy()
        beta = reference.fit_linear_svm(Z[rows], y[rows].to_numpy(), cost)
        return beta, (1 - y * (beta[0] + Z @ beta[1:])).clip(lower=0)[~rows]

    losses = pd.Series({c: np.mean([fit(k != FOLDS, c)[1] for k in range(5)]) for c in COSTS})
    return {"cv_hinge": losses, "best_cost": losses.idxmin(), "coefficients": fit(FOLDS >= 0, 1)[0]}


@exercise.convention
def sample_deviations(table: Frame) -> Answers:
    return _answers(table, lambda train, X: (X - train.mean(axis=0)) / train.std(axis=0, ddof=1))


@exercise.mistake
def scaled_before_splitting(table: Frame) -> Answers:
    """You standardise once, before the folds are made, so each held-out fold has a say in its own
    scaling. Learn the scaling inside each fold, as a pipeline does."""
    return _answers(table, lambda _, X: reference.standardize(X, X))


@exercise.variant(scaled_before_splitting)
def scaled_first_by_sample_deviations(table: Frame) -> Answers:
    return _answers(table, lambda _, X: (X - X.mean(axis=0)) / X.std(axis=0, ddof=1))


@exercise.mistake(slip=True)
def stratified_folds(table: Frame) -> Answers:
    """Your folds are stratified, as `cv=5` makes them for a classifier. Pass `cv=KFold(5)`."""
    from sklearn.model_selection import StratifiedKFold

    folds = np.zeros_like(FOLDS)
    for fold, (_, rows) in enumerate(StratifiedKFold(5).split(table, table["diagnosis"])):
        folds[rows] = fold
    return _answers(table, folds=folds)


@exercise.mistake(slip=True)
def negative_score(table: Frame) -> Answers:
    """They are negative: a search reports minus the loss, so that larger is always better."""
    right = tumour_lab(table)
    return right | {"cv_hinge": -right["cv_hinge"]}


@exercise.mistake
def largest_loss(table: Frame) -> Answers:
    """That cost has the largest loss. A scorer made from a loss needs `greater_is_better=False`."""
    right = tumour_lab(table)
    return right | {"best_cost": COSTS[right["cv_hinge"].argmax()]}


@exercise.mistake(slip=True)
def classes_swapped(table: Frame) -> Answers:
    """Every sign is reversed. Malignant is the class +1."""
    right = tumour_lab(table)
    return right | {"coefficients": {name: -b for name, b in right["coefficients"].items()}}


@cache
def _all_tumours() -> Frame:
    from sklearn.datasets import load_breast_cancer

    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X.iloc[:, :10].rename(columns=lambda name: name.removeprefix("mean ").replace(" ", "_"))
    return X.assign(diagnosis=np.where(y == 0, "malignant", "benign"))


def _fit(Z: Array, y: Array, cost: float) -> Array:
    """`reference.fit_linear_svm` agrees, but is too slow for the many fits of a search."""
    from sklearn.svm import SVC

    model = SVC(kernel="linear", C=cost, tol=1e-6).fit(Z, y)
    return np.append(model.intercept_, model.coef_)


def _answers(table: Frame, scale: Any = reference.standardize, folds: Array = FOLDS) -> Answers:
    y = np.where(table["diagnosis"] == "malignant", 1, -1)
    predictors = table.drop(columns="diagnosis")
    X, losses = predictors.to_numpy(), np.zeros(len(COSTS))
    for held in folds == np.arange(5)[:, None]:
        Z = scale(X[~held], X)
        fits = np.array([_fit(Z[~held], y[~held], cost) for cost in COSTS])
        margins = y[held] * (fits[:, :1] + fits[:, 1:] @ Z[held].T)
        losses += np.maximum(0, 1 - margins).mean(axis=1) / 5
    coefficients = dict(zip(["intercept", *predictors], _fit(scale(X, X), y, 1)))
    return {"cv_hinge": losses, "best_cost": COSTS[losses.argmin()], "coefficients": coefficients}
