r"""Handwritten digits.

`digits.csv` has 450 images of 8×8 pixels: the ink in each, `pixel_0` to `pixel_63`, from 0 to 16,
and the `digit` that was written. The data is real: a sample of E. Alpaydin's *Optical Recognition
of Handwritten Digits* (UCI, 1998), as shipped with scikit-learn. Read the file, not `load_digits`.

The **first 300 rows** are for training, and hold 30 of each digit. The last 150 are for testing.
Do not shuffle the rows, and do not scale the pixels. Leave these variables:

- `knn_error`: the test error rate, from 0 to 1, of the **one** nearest training image by Euclidean
  distance on the 64 pixels. No tie affects it;
- `explained`: the share of the training pixels' total variance, from 0 to 1, that their first 10
  principal components explain together. The components are those of the centred training rows;
- `lda_digits`: the digit that linear discriminant analysis predicts for each test row, in order.
  Fit it to the training rows' scores on those 10 components, with equal priors, and project the
  test rows with the training rows' means and components.
"""

from functools import cache
from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Labels, Numbers, Parts

PIXELS = [f"pixel_{j}" for j in range(64)]
TRAIN, TEST, COMPONENTS = 300, 150, 10
Answers = dict[str, Any]


def digits_lab(table: Frame) -> Answers:
    X, y, X_new, _ = _split(table)
    return {"knn_error": _knn_error(table, 1)} | _reduced(X, y, X_new, X)


exercise = Lab(
    digits_lab,
    __doc__,
    section="ISLR 2.2.3, 4.4.2, 12.2",
    order=22,
    files=["digits.csv"],
    answer=Parts(knn_error=Numbers(rtol=1e-4), explained=Numbers(rtol=1e-4), lda_digits=Labels()),
    questions={"better_method": "Which method does better on the test rows, and why might it?"},
    hints=[
        "Split by position, with `iloc`. Nothing may be fitted to the test rows.",
        "`KNeighborsClassifier` asks five neighbours unless you tell it otherwise.",
        "Put `PCA(10)` and `LinearDiscriminantAnalysis()` in a pipeline, and fit that once.",
    ],
)


@exercise.case("450 real images")
def draw(rng: Rng) -> tuple[Frame]:
    table = data.rows_of(rng, _digits(), 1)
    # With equal priors, no prediction depends on whether the covariance divides by n or n − K.
    train = rng.permutation(table.groupby("digit").head(TRAIN // 10).index)
    return (table.loc[[*train, *rng.permutation(table.index.difference(train))[:TEST]]],)


@exercise.require
def no_close_calls(table: Frame) -> bool:
    X, y, X_new, _ = _split(table)
    distances = reference.squared_distances(X_new, X)
    nearest = np.sort([distances[:, y == digit].min(axis=1) for digit in range(10)], axis=0)
    posterior = np.sort(_posterior(X, y, X_new, X))
    is_clear = np.all(posterior[:, -1] - posterior[:, -2] > 0.01)
    return bool(is_clear and np.all(nearest[1] - nearest[0] > 0.5))


@exercise.require
def neighbours_matter(table: Frame) -> bool:
    return 0 < _knn_error(table, 1) != _knn_error(table, 5)


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline

    train, test = table[:TRAIN], table[TRAIN:]
    knn = KNeighborsClassifier(1).fit(train[PIXELS], train["digit"])
    lda = make_pipeline(PCA(10), LinearDiscriminantAnalysis()).fit(train[PIXELS], train["digit"])
    return {
        "knn_error": 1 - knn.score(test[PIXELS], test["digit"]),
        "explained": lda[0].explained_variance_ratio_.sum(),
        "lda_digits": lda.predict(test[PIXELS]),
    }


@exercise.alternative
def by_distances(table: Frame) -> Answers:
    from scipy.spatial.distance import cdist

    X, y, X_new, y_new = _split(table)
    variances, directions = np.linalg.eigh(np.cov(X.T))
    Z, Z_new = X @ directions[:, -10:], X_new @ directions[:, -10:]
    means = np.array([Z[y == digit].mean(axis=0) for digit in range(10)])
    precision = np.linalg.inv(np.cov((Z - means[y]).T))
    return {
        "knn_error": np.mean(y[cdist(X_new, X).argmin(axis=1)] != y_new),
        "explained": variances[-10:].sum() / variances.sum(),
        "lda_digits": cdist(Z_new, means, "mahalanobis", VI=precision).argmin(axis=1),
    }


@exercise.mistake(slip=True)
def accuracy(table: Frame) -> Answers:
    """That is the accuracy, which is what `score` gives. The error rate is one minus it."""
    return digits_lab(table) | {"knn_error": 1 - _knn_error(table, 1)}


@exercise.mistake
def five_neighbours(table: Frame) -> Answers:
    """Five neighbours vote, which is scikit-learn's default. Ask for `n_neighbors=1`."""
    return digits_lab(table) | {"knn_error": _knn_error(table, 5)}


@exercise.mistake
def components_of_all_rows(table: Frame) -> Answers:
    """Your components have seen the test rows. Split first, and fit them to the training rows."""
    X, y, X_new, _ = _split(table)
    return digits_lab(table) | _reduced(X, y, X_new, np.vstack([X, X_new]))


@exercise.mistake
def components_refitted(table: Frame) -> Answers:
    """The test rows got components of their own. Call `transform` on them, not `fit_transform`."""
    X, y, X_new, _ = _split(table)
    Z, Z_new = (reference.fit_pca(rows, COMPONENTS)["scores"] for rows in (X, X_new))
    return digits_lab(table) | {"lda_digits": reference.lda_posterior(Z, y, Z_new).argmax(axis=1)}


@cache
def _digits() -> Frame:
    from sklearn.datasets import load_digits

    X, y = load_digits(return_X_y=True)
    return data.frame(**dict(zip(PIXELS, X.T.astype(int))), digit=y)


def _split(table: Frame) -> tuple[Array, Array, Array, Array]:
    X, y = table[PIXELS].to_numpy(float), table["digit"].to_numpy()
    return X[:TRAIN], y[:TRAIN], X[TRAIN:], y[TRAIN:]


def _knn_error(table: Frame, k: int) -> float:
    X, y, X_new, y_new = _split(table)
    return reference.misclassification_rate(y_new, reference.knn_classify(X, y, X_new, k))


def _posterior(X: Array, y: Array, X_new: Array, seen: Array) -> Array:
    loadings = reference.fit_pca(seen, COMPONENTS)["loadings"]
    return reference.lda_posterior(X @ loadings, y, X_new @ loadings)


def _reduced(X: Array, y: Array, X_new: Array, seen: Array) -> Answers:
    """The answers that rest on the principal components of the rows `seen`."""
    share = reference.fit_pca(seen, COMPONENTS)["scores"].var(axis=0).sum() / seen.var(axis=0).sum()
    return {"explained": share, "lda_digits": _posterior(X, y, X_new, seen).argmax(axis=1)}
