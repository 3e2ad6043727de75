import numpy as np
import pytest
import scipy.ndimage
import scipy.signal
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPRegressor

from reference import convolve_and_pool, recurrent_forward

WEIGHTS = {"W": np.ones((1, 2)), "U": np.eye(2), "b": np.ones(2), "beta": np.ones(2), "beta0": 1}


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("shape", [(1, 1, 1), (3, 2, 4), (2, 3, 3)])
def test_feature_maps_match_scipy(size, shape):
    rng = np.random.default_rng(size)
    image, filters = rng.integers(256, size=(10, 13), dtype=np.uint8), rng.normal(size=shape)
    for found, kernel in zip(convolve_and_pool(image, filters, size), filters, strict=True):
        active = scipy.signal.correlate2d(image, kernel, "valid").clip(0)
        largest = scipy.ndimage.maximum_filter(active, size, origin=(size - 1) // 2)
        assert_allclose(found, largest[size - 1 :: size, size - 1 :: size], atol=1e-9)


@pytest.mark.parametrize(("length", "p", "h"), [(1, 2, 3), (5, 3, 4), (4, 1, 2)])
def test_recurrence_matches_an_unrolled_sklearn_network(length, p, h):
    """No library here has a recurrent layer, so each step becomes a dense layer of an MLP.

    A layer uses up the first step's inputs and passes on the later ones, which are positive.
    """
    rng = np.random.default_rng(length)
    shapes = {"W": (p, h), "U": (h, h), "b": h, "beta": h, "beta0": ()}
    weights = {name: rng.normal(0.2, 1, shape) for name, shape in shapes.items()}
    X, model = rng.random((8, length, p)), MLPRegressor()
    model.coefs_, model.intercepts_ = [], []
    for later in range(p * (length - 1), -1, -p):
        step = np.vstack([weights["U"], weights["W"]])
        layer = np.zeros((h + p + later, h + later))
        layer[: h + p, :h], layer[h + p :, h:] = step, np.eye(later)
        model.coefs_.append(layer)
        model.intercepts_.append(np.r_[weights["b"], np.zeros(later)])
    model.coefs_.append(weights["beta"][:, None])
    model.intercepts_.append(weights["beta0"])
    model.n_layers_, model.out_activation_ = length + 2, "identity"
    expected = model.predict(np.c_[np.zeros((8, h)), X.reshape(8, -1)])
    assert np.ptp(expected) > 0
    assert_allclose(recurrent_forward(weights, X), expected)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (convolve_and_pool, (np.eye(3), np.eye(2), 1), "K×a×b"),
        (convolve_and_pool, (np.eye(3), [np.eye(2)], 0), "at least 1"),
        (convolve_and_pool, (np.eye(3), [np.eye(2)], 3), "too small"),
        (convolve_and_pool, (np.eye(3), [np.eye(4)], 1), "too small"),
        (recurrent_forward, ({}, np.ones((2, 3, 1))), "keys"),
        (recurrent_forward, (WEIGHTS, np.ones((2, 3))), "shapes"),
        (recurrent_forward, (WEIGHTS, np.ones((2, 3, 2))), "shapes"),
    ],
)
def test_refuses(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
