import math
import numpy as np
from scipy.special import softmax


def network_forward(weights, X):
    W1, b1, W2, b2 = (weights[k] for k in ("W1", "b1", "W2", "b2"))
    out = []
    for x in X:
        a = [max(0, sum(x[i] * W1[i][j] for i in range(len(x))) + b1[j]) for j in range(len(b1))]
        e = [math.exp(sum(a[j] * W2[j][k] for j in range(len(a))) + b2[k]) for k in range(len(b2))]
        out.append([v / sum(e) for v in e])
    return out


def network_gradients(weights, X, y):
    A = np.maximum(0, X @ weights["W1"] + weights["b1"])
    D = softmax(A @ weights["W2"] + weights["b2"], axis=1)
    D[range(len(y)), y] -= 1
    D /= len(y)
    H = D @ weights["W2"].T * (A > 0)
    return X.T @ H, H.sum(0), A.T @ D, D.sum(0)


def train_network(weights, X, y, rate, steps):
    for _ in range(steps):
        for k, g in zip(("W1", "b1", "W2", "b2"), network_gradients(weights, X, y)):
            weights[k] -= rate * g
    return weights


def convolve_and_pool(image, filters, size):
    K, a, b = filters.shape
    rows, cols = image.shape[0] - a + 1, image.shape[1] - b + 1
    conv = np.zeros((K, rows, cols))
    for i in range(rows):
        for j in range(cols):
            conv[:, i, j] = (filters * image[i:i + a, j:j + b]).sum(axis=(1, 2))
    r, c = rows // size, cols // size
    active = np.maximum(conv, 0)[:, :r * size, :c * size]
    return active.reshape(K, r, size, c, size).max(axis=(2, 4))


def recurrent_forward(weights, X):
    hidden = np.zeros((len(X), len(weights["b"])))
    for step in range(X.shape[1]):
        hidden = np.maximum(0, X[:, step] @ weights["W"] + hidden @ weights["U"] + weights["b"])
    return hidden @ weights["beta"] + weights["beta0"]
