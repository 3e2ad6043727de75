r"""Nearest neighbours for wines.

`wine.csv` has 13 chemical measurements of 140 Italian wines, and the `cultivar` of each: A, B or C.
`new_wines.csv` has the same measurements of 38 more. The data is real: that of M. Forina and
others, from the UCI repository, as shipped with scikit-learn.

Classify by a plain vote of the $k$ nearest wines, in Euclidean distance on all 13 measurements.
Standardise them first, always with the means and standard deviations of the rows that the
classifier is fitted to, and of no others. No vote or distance is tied. Leave these variables:

- `cv_errors`: for $k$ = 1, 3, 7, 15 and 31 in that order, the mean error rate over five consecutive
  folds of `wine.csv`. The first 28 rows are the first fold, and so on: do not shuffle or stratify.
  A fitted `GridSearchCV` will do;
- `best_k`: the $k$ with the least of those errors, or the same fitted search. Compute it, and do
  not type it in: it changes with the data;
- `probabilities`: a row for each new wine, in the file's order, with the shares of A, B and C among
  its 15 nearest wines in all of `wine.csv`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Choice, CvErrors, Numbers, Parts

KS = np.array([1, 3, 7, 15, 31])
FOLDS = np.arange(140) // 28
Answers = dict[str, Any]
Scale = Callable[[Array, Array], Array]


def wine_lab(wines: Frame, new: Frame) -> Answers:
    return _answers(wines, new)


exercise = Lab(
    wine_lab,
    __doc__,
    section="ISLR 2.2.3, 5.1.5",
    order=20,
    files=["wine.csv", "new_wines.csv"],
    answer=Parts(cv_errors=CvErrors(), best_k=Choice(), probabilities=Numbers(rtol=1e-4)),
    questions={"why_standardise": "Which measurement would rule the distances if left unscaled?"},
    hints=[
        "The scaling is part of the classifier, so it is learnt again in every fold.",
        "`make_pipeline(StandardScaler(), KNeighborsClassifier())` does that for you.",
        "Search over k with `GridSearchCV` and `cv=KFold(5)`: a plain `cv=5` would stratify.",
    ],
)


@exercise.case("140 wines and 38 new ones")
def draw(rng: Rng) -> tuple[Frame, Frame]:
    table = data.rows_of(rng, _all_wines(), 1)
    return table[:140], table[140:].drop(columns="cultivar")


@exercise.require
def no_ties_and_leaks_show(wines: Frame, new: Frame) -> bool:
    X, y = _arrays(wines)
    votes = _votes(X, y, FOLDS)
    errors, ranked = _errors(votes, y, FOLDS), np.sort(votes)
    if np.any(ranked[..., -1] == ranked[..., -2]) or not data.apart(np.sort(errors)[:2]):
        return False
    for train, test in [(X, new.to_numpy()), *((X[k != FOLDS], X[k == FOLDS]) for k in range(5))]:
        gaps = (test[:, None] - train) / train.std(axis=0)
        distances = np.sort(np.linalg.norm(gaps, axis=2))
        if np.any(distances[:, KS] < (1 + 1e-6) * distances[:, KS - 1]):
            return False
    slips = (mistake(wines, new) for mistake in (scaled_before_splitting, stratified_folds))
    return not any(np.allclose(slip["cv_errors"], errors) for slip in slips)


@exercise.alternative
def with_scikit_learn(wines: Frame, new: Frame) -> Answers:
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, y = wines[new.columns], wines["cultivar"]
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(15))
    search = GridSearchCV(model, {"kneighborsclassifier__n_neighbors": KS}, cv=KFold(5)).fit(X, y)
    shares = model.fit(X, y).predict_proba(new)
    return {"cv_errors": search, "best_k": search, "probabilities": shares}


@exercise.alternative
def with_scipy(wines: Frame, new: Frame) -> Answers:
    import pandas as pd
    from scipy.spatial.distance import cdist

    def shares(train: Frame, test: Frame, k: int) -> Frame:
        X, classes = train[new.columns], pd.get_dummies(train["cultivar"])
        nearest = cdist(test[new.columns], X, "seuclidean", V=X.var()).argsort()[:, :k]
        return pd.DataFrame(classes.to_numpy()[nearest].mean(axis=1), test.index, classes.columns)

    def error(k: int) -> float:
        found = [shares(wines.drop(rows.index), rows, k) for _, rows in wines.groupby(FOLDS)]
        return (pd.concat(found).idxmax(axis=1) != wines["cultivar"]).mean()

    errors = pd.Series({k: error(k) for k in KS.tolist()})
    return {"cv_errors": errors, "best_k": errors.idxmin(), "probabilities": shares(wines, new, 15)}


@exercise.mistake
def scaled_before_splitting(wines: Frame, new: Frame) -> Answers:
    """You standardise once, before the folds are made, so each held-out fold has a say in its own
    scaling. Learn the scaling inside each fold, as a pipeline does."""
    X = _arrays(wines)[0]
    return _answers(wines, new, lambda _, rows: reference.standardize(X, rows))


@exercise.mistake
def not_scaled(wines: Frame, new: Frame) -> Answers:
    """The measurements are not standardised, so the one with the largest units picks the
    neighbours."""
    return _answers(wines, new, lambda _, rows: rows)


@exercise.mistake
def scaled_separately(wines: Frame, new: Frame) -> Answers:
    """The rows to be predicted are standardised by their own means and deviations. Use those of the
    training rows: `transform`, and not `fit_transform`."""
    return _answers(wines, new, lambda _, rows: reference.standardize(rows, rows))


@exercise.mistake(slip=True)
def stratified_folds(wines: Frame, new: Frame) -> Answers:
    """Your folds are stratified, as `cv=5` makes them for a classifier. Pass `cv=KFold(5)`."""
    from sklearn.model_selection import StratifiedKFold

    folds = np.zeros_like(FOLDS)
    for fold, (_, rows) in enumerate(StratifiedKFold(5).split(*_arrays(wines))):
        folds[rows] = fold
    return _answers(wines, new, folds=folds)


@exercise.mistake(slip=True)
def accuracies(wines: Frame, new: Frame) -> Answers:
    """Those are accuracies. The error rate is one minus the accuracy."""
    right = wine_lab(wines, new)
    return right | {"cv_errors": 1 - right["cv_errors"]}


@exercise.mistake(slip=True)
def position_for_k(wines: Frame, new: Frame) -> Answers:
    """That is the position of the least error in the list. Give the k at that position."""
    right = wine_lab(wines, new)
    return right | {"best_k": right["cv_errors"].argmin()}


@cache
def _all_wines() -> Frame:
    from sklearn.datasets import load_wine

    X, y = load_wine(return_X_y=True, as_frame=True)
    X = X.rename(columns={"od280/od315_of_diluted_wines": "od280_od315"})
    return X.assign(cultivar=np.array(["A", "B", "C"])[y])


def _arrays(wines: Frame) -> tuple[Array, Array]:
    return wines.drop(columns="cultivar").to_numpy(), wines["cultivar"].to_numpy(str)


def _votes(X: Array, y: Array, folds: Array, scale: Scale = reference.standardize) -> Array:
    """Each class's share of the held-out vote: k by row by class."""
    votes = np.zeros((len(KS), len(y), 3))
    for held in folds == np.arange(5)[:, None]:
        train, test = scale(X[~held], X[~held]), scale(X[~held], X[held])
        votes[:, held] = [reference.knn_posterior(train, y[~held], test, k) for k in KS]
    return votes


def _errors(votes: Array, y: Array, folds: Array) -> Array:
    wrong = np.unique(y)[votes.argmax(axis=2)] != y
    return np.mean([wrong[:, folds == fold].mean(axis=1) for fold in range(5)], axis=0)


def _answers(
    wines: Frame, new: Frame, scale: Scale = reference.standardize, folds: Array = FOLDS
) -> Answers:
    X, y = _arrays(wines)
    errors = _errors(_votes(X, y, folds, scale), y, folds)
    shares = reference.knn_posterior(scale(X, X), y, scale(X, new.to_numpy()), 15)
    return {"cv_errors": errors, "best_k": KS[errors.round(9).argmin()], "probabilities": shares}
