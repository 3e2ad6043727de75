import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from statsmodels.multivariate.pca import PCA as StatsmodelsPCA

from reference import complete_matrix, fit_pca


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("n", "p", "m"), [(40, 5, 2), (40, 5, 5), (6, 10, 5), (9, 1, 1)])
def test_matches_sklearn_signs_included(seed, n, p, m):
    X = np.random.default_rng(seed).integers(100, 200, size=(n, p)) * np.arange(1, p + 1)
    X.flags.writeable = False
    model = PCA(m, svd_solver="full").fit(X)
    fit = fit_pca(X, m)
    assert list(fit) == ["loadings", "scores", "pve"]
    assert_allclose(fit["loadings"], model.components_.T, atol=1e-10)
    assert_allclose(fit["scores"], model.transform(X), atol=1e-8)
    assert_allclose(fit["pve"], model.explained_variance_ratio_)


@pytest.mark.parametrize(
    ("X", "m", "message"),
    [
        (np.eye(3), 0, "Cannot take 0"),
        (np.eye(3), 3, "2 directions"),
        (np.outer([0.1, 0.2, 0.7], [1, 3]) + 1e6, 2, "Cannot take 2"),
        (np.full((3, 2), 0.1), 1, "0 directions"),
        ([[1, np.nan]], 1, "finite"),
    ],
)
def test_input_with_no_answer(X, m, message):
    with pytest.raises(ValueError, match=message):
        fit_pca(X, m)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rank", [1, 2, 3])
def test_completion_matches_statsmodels(seed, rank):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 1, (30, rank)) @ rng.normal(size=(rank, 10)) + rng.normal(0, 0.2, (30, 10))
    missing = rng.random(X.shape) < 0.08
    X[missing] = np.nan
    X.flags.writeable = False
    plain = {"standardize": False, "demean": False, "normalize": False}
    model = StatsmodelsPCA(
        X.copy(), rank, missing="fill-em", tol_em=1e-13, max_em_iter=9999, **plain
    )
    assert_allclose(complete_matrix(X, rank), np.where(missing, model.projection, X), atol=1e-7)


@pytest.mark.parametrize(
    ("X", "rank", "message"),
    [
        (np.eye(3), 0, "rank from 1"),
        (np.eye(3), 3, "rank from 1"),
        ([[1, np.inf], [1, 2]], 1, "infinity"),
        ([[1, np.nan], [2, np.nan]], 1, "at least 1 observed"),
        ([[0, 1], [1, np.nan]], 1, "do not settle"),
    ],
)
def test_completion_refuses(X, rank, message):
    with pytest.raises(ValueError, match=message):
        complete_matrix(X, rank)
