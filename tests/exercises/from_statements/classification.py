import math
from collections import Counter
import numpy as np
import pandas as pd
from scipy import linalg, optimize, special, stats


def indicator_regression(X, y, X_new):
    b = np.linalg.lstsq(X - X.mean(0), y - y.mean(), rcond=None)[0]
    return tuple(int(v > 0.5) for v in y.mean() + (X_new - X.mean(0)) @ b)


def fit_logistic(X, y):
    D = np.c_[np.ones(len(X)), X]
    b = np.zeros(D.shape[1])
    for _ in range(200000):
        g = D.T @ (1 / (1 + np.exp(-D @ b)) - y) / len(y)
        b -= 0.2 * g
        if np.linalg.norm(g) < 1e-7:
            break
    return b.tolist()


def logistic_inference(X, y):
    D = np.c_[np.ones(len(X)), X]
    res = optimize.minimize(
        lambda b: np.sum(np.logaddexp(0, D @ b) - y * (D @ b)), np.zeros(D.shape[1]),
        jac=lambda b: D.T @ (special.expit(D @ b) - y), method="BFGS")
    p = special.expit(D @ res.x)
    se = np.sqrt(np.diag(np.linalg.inv(D.T @ np.diag(p * (1 - p)) @ D)))
    z = res.x / se
    return se, z, 2 * (1 - stats.norm.cdf(abs(z))), 2 * res.fun


def lda_posterior(X, y, X_new):
    df = pd.DataFrame(X)
    g = df.groupby(y)
    R = (df - g.transform("mean")).values
    inv = np.linalg.inv(R.T @ R / (len(y) - g.ngroups))
    delta = pd.DataFrame({k: X_new @ inv @ m.values - m.values @ inv @ m.values / 2 + np.log(np.mean(y == k))
                          for k, m in g.mean().iterrows()})
    e = np.exp(delta.sub(delta.max(axis=1), axis=0))
    return e.div(e.sum(axis=1), axis=0)


def lda_directions(X, y, d):
    W = sum((X[y == k] - X[y == k].mean(0)).T @ (X[y == k] - X[y == k].mean(0)) for k in set(y))
    C = X - X.mean(0)
    vals, vecs = np.linalg.eig(np.linalg.inv(W) @ (C.T @ C - W))
    top = vecs[:, np.argsort(-vals.real)[:d]].real
    return -top / abs(top).max(0)


def qda_posterior(X, y, X_new):
    cols = [np.atleast_1d(stats.multivariate_normal(X[y == k].mean(0), np.cov(X[y == k].T)).logpdf(X_new))
            + np.log(np.mean(y == k)) for k in sorted(set(y))]
    return special.softmax(np.column_stack(cols), axis=1)


def naive_bayes_posterior(X, y, X_new):
    groups = [X[y == k] for k in np.unique(y)]
    out = []
    for x in X_new:
        w = [len(G) * np.prod(stats.norm.pdf(x, G.mean(0), G.std(0))) for G in groups]
        out.append([v / sum(w) for v in w])
    return out


def knn_classify(X, y, X_new, k):
    out = []
    for x in X_new:
        near = sorted(range(len(X)), key=lambda i: math.dist(X[i], x))[:k]
        votes = Counter(y[i] for i in near)
        out.append(max(votes, key=lambda c: (votes[c], c)))  # last tied label
    return out


def knn_posterior(X, y, X_new, k):
    onehot = pd.get_dummies(y).values
    d = ((X_new[:, None] - X[None]) ** 2).sum(2)
    return onehot[np.argpartition(d, k - 1, axis=1)[:, :k]].mean(1)


def confusion_rates(y, y_hat, positive):
    t = pd.crosstab(y == positive, y_hat == positive).reindex(
        index=[False, True], columns=[False, True], fill_value=0)
    tn, fp, fn, tp = t.values.ravel()
    return dict(precision=tp / (tp + fp), fpr=fp / (fp + tn), tpr=tp / (tp + fn), accuracy=(tp + tn) / len(y))


def roc_points(y, scores):
    pos, neg = scores[y == 1], scores[y == 0]
    ts = sorted(scores) + [np.inf]  # from (1, 1) down, with repeats
    auc = stats.mannwhitneyu(pos, neg).statistic / (len(pos) * len(neg))
    return [np.mean(neg >= t) for t in ts], [np.mean(pos >= t) for t in ts], auc


def min_cost_classify(prob, cost_fp, cost_fn):
    return (pd.Series(prob) > cost_fp / (cost_fp + cost_fn)).astype(float)


def fit_poisson(X, y):
    A = np.column_stack([np.ones(len(y)), X])
    beta = np.zeros(A.shape[1])
    beta[0] = np.log(np.mean(y))
    for _ in range(200):
        rate = np.exp(A @ beta)
        score = A.T @ (y - rate)
        if np.abs(score).max() / len(y) < 1e-5:
            break
        beta += np.linalg.solve(A.T @ (A * rate[:, None]), score)
    return beta


def multinomial_posterior(X, y, X_new):
    A = np.column_stack([np.ones(len(X)), X])
    onehot = (np.asarray(y)[:, None] == np.unique(y)).astype(float)
    B = np.zeros((A.shape[1], onehot.shape[1]))
    while True:
        grad = A.T @ (special.softmax(A @ B, axis=1) - onehot) / len(A)
        if np.abs(grad).max() < 1e-5:
            break
        B -= 0.2 * grad
    return special.softmax(B[0] + X_new @ B[1:], axis=1)
