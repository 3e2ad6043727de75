"""Layers that share their weights: over an image, and along a sequence (ISLR 10.3, 10.5)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from reference.arrays import Array


def convolve_and_pool(image: Array, filters: Array, size: int) -> Array:
    """Return a feature map for each filter, after convolution, the ReLU and max pooling.

    `image` is H×W and `filters` is K×a×b. A filter is not flipped and the image is not padded, so a
    convolved image is (H − a + 1)×(W − b + 1). It is pooled in `size`×`size` blocks that do not
    overlap, and rows and columns that are left over are dropped. ISLR 10.3.1 and 10.3.2.
    """
    image, filters = np.asarray(image, dtype=float), np.asarray(filters, dtype=float)
    if image.ndim != 2 or filters.ndim != 3 or filters.size == 0 or size < 1:
        raise ValueError("The image must be H×W, the filters K×a×b, and the size at least 1.")
    rows, columns = (np.subtract(image.shape, filters.shape[1:]) + 1) // size
    if min(rows, columns) < 1:
        raise ValueError("The image is too small to give one whole block.")
    patches = np.lib.stride_tricks.sliding_window_view(image, filters.shape[1:])
    maps = np.maximum(np.einsum("ijab,kab->kij", patches, filters), 0)
    blocks = maps[:, : rows * size, : columns * size].reshape(-1, rows, size, columns, size)
    return blocks.max(axis=(2, 4))


def recurrent_forward(weights: Mapping[str, Any], X: Array) -> Array:
    """Return a simple recurrent network's output at the end of each of n sequences.

    `X` is n×L×p. The h hidden units start at 0, and each step sets them to relu(x·W + A·U + b),
    where A holds their values from the step before. The output is A·beta + beta0. ISLR 10.5.
    """
    names = ("W", "U", "b", "beta", "beta0")
    if set(weights) != set(names):
        raise ValueError('The weights must have the keys "W", "U", "b", "beta" and "beta0".')
    W, U, b, beta, beta0 = arrays = [np.asarray(weights[name], dtype=float) for name in names]
    X, h = np.asarray(X, dtype=float), b.size
    if X.ndim != 3 or [w.shape for w in arrays] != [(X.shape[2], h), (h, h), (h,), (h,), ()]:
        raise ValueError(
            "The shapes must be n×L×p for X, p×h for W, h×h for U, h for b and beta; "
            "beta0 is a number."
        )
    hidden = np.zeros((len(X), h))
    for step in range(X.shape[1]):
        hidden = np.maximum(X[:, step] @ W + hidden @ U + b, 0)
    return hidden @ beta + beta0
