import itertools

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import AdaBoostClassifier

from reference import adaboost_predict

LINE = np.arange(4.0)[:, None]


class LeastErrorStump(ClassifierMixin, BaseEstimator):
    """Tries every stump, for scikit-learn to boost. Its own trees cannot split on the error."""

    def fit(self, X, y, sample_weight):
        self.classes_, least = np.unique(y), np.inf
        for j, column in enumerate(np.sort(X, axis=0).T):
            cuts = (column[1:] + column[:-1]) / 2
            for cut, sides in itertools.product(cuts, itertools.permutations(self.classes_)):
                error = sample_weight[np.where(X[:, j] < cut, *sides) != y].sum()
                if error < least:
                    self.rule_, self.is_tied_ = (j, cut, sides), least - error < 1e-12
                    least = error
                elif error - least < 1e-12:
                    self.is_tied_ = True
        return self

    def predict(self, X):
        j, cut, sides = self.rule_
        return np.where(X[:, j] < cut, *sides)


@pytest.mark.parametrize("n_trees", [1, 4, 12])
def test_matches_sklearn_wherever_no_stumps_tie(n_trees):
    rng, compared = np.random.default_rng(0), 0
    for _ in range(25):
        X, X_new = rng.normal(size=(30, 2)), rng.normal(size=(200, 2))
        y = np.where(X.sum(axis=1) + rng.normal(size=30) > 0, "yes", "no")
        model = AdaBoostClassifier(LeastErrorStump(), n_estimators=n_trees).fit(X, y)
        if not any(stump.is_tied_ for stump in model.estimators_):
            assert_array_equal(adaboost_predict(X, y, X_new, n_trees), model.predict(X_new))
            compared += 1
    assert compared >= 3


def test_a_stump_with_no_error_decides_alone():
    assert adaboost_predict(LINE, [7, 7, 3, 3], np.array([[1.4], [1.6]]), 5).tolist() == [7, 3]


@pytest.mark.parametrize(
    ("X", "y", "n_trees", "message"),
    [
        (LINE, [0, 1, 2, 1], 1, "two classes"),
        (LINE, [0, 1, 0, 1], 0, "at least 1"),
        (0 * LINE, [0, 1, 0, 1], 1, "constant"),
    ],
)
def test_refuses(X, y, n_trees, message):
    with pytest.raises(ValueError, match=message):
        adaboost_predict(X, y, X, n_trees)
