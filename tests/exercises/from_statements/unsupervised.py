import itertools, math, statistics
import numpy as np
import pandas as pd
from scipy.cluster.vq import vq


def fit_kmeans(X, centers):
    old = None
    while True:
        labels = vq(np.asarray(X, float), np.asarray(centers, float))[0] + 1
        if old is not None and (labels == old).all():
            return pd.Series(labels), centers
        centers = pd.DataFrame(X).groupby(labels).mean()
        old = labels


def hierarchical_clusters(X, linkage, k):
    link = {"single": min, "complete": max, "average": statistics.fmean}[linkage]
    D = [[math.dist(a, b) for b in X] for a in X]
    groups = {i: [i] for i in range(len(X))}
    while len(groups) > k:
        a, b = min(itertools.combinations(groups, 2),
                   key=lambda ab: link([D[i][j] for i in groups[ab[0]] for j in groups[ab[1]]]))
        groups[b] += groups.pop(a)
    return [next(g for g in groups if i in groups[g]) for i in range(len(X))]


def distance_matrix(X, metric):
    rows = [[float(v) for v in row] for row in X]
    if metric == "correlation":
        rows = [[v - statistics.fmean(row) for v in row] for row in rows]
    n = len(rows)
    D = [[0] * n for _ in range(n)]
    for i, j in itertools.combinations(range(n), 2):
        u, v = rows[i], rows[j]
        if metric == "euclidean":
            d = math.dist(u, v)
        else:
            d = 1 - sum(a * b for a, b in zip(u, v)) / (math.hypot(*u) * math.hypot(*v))
        D[i][j] = D[j][i] = d
    return D


def best_kmeans(X, k, n_starts, rng):
    # start from a random cluster for each row, and drop any run that empties a cluster
    X = np.asarray(X, dtype=float)
    finished = []
    for _ in range(n_starts):
        labels = rng.integers(k, size=len(X))
        while len(set(labels)) == k:
            means = np.array([X[labels == c].mean(axis=0) for c in range(k)])
            d2 = ((X[:, None, :] - means) ** 2).sum(axis=2)
            new = d2.argmin(axis=1)
            if (new == labels).all():
                finished.append((d2.min(axis=1).sum(), labels))
                break
            labels = new
    best = min(finished, key=lambda run: run[0])[1]
    return [f"cluster {c + 1}" for c in best]


def cluster_quality(X, labels):
    df = pd.DataFrame(np.asarray(X, dtype=float))
    g = pd.Series(list(labels))
    fitted = df.groupby(g).transform("mean")
    within = ((df - fitted) ** 2).sum().sum()
    total = ((df - df.mean()) ** 2).sum().sum()
    scores = []
    for i, row in df.iterrows():
        dist = ((df - row) ** 2).sum(axis=1) ** 0.5
        avg = dist.drop(i).groupby(g.drop(i)).mean()
        if g[i] not in avg.index:
            scores.append(0)
            continue
        a, b = avg.loc[g[i]], avg.drop(g[i]).min()
        scores.append((b - a) / max(a, b))
    return within, total - within, np.mean(scores)


def fit_pca(X, m):
    df = pd.DataFrame(X)
    values, vectors = np.linalg.eigh(df.cov())
    names = [f"PC{j + 1}" for j in range(m)]
    loadings = pd.DataFrame(vectors[:, ::-1][:, :m], index=df.columns, columns=names)
    for name in names:  # my sign rule: the last variable loads negatively
        if loadings[name].iloc[-1] > 0:
            loadings[name] = -loadings[name]
    scores = (df - df.mean()) @ loadings
    return {"pve": scores.var() / df.var().sum(), "scores": scores, "loadings": loadings}


def complete_matrix(X, rank):
    missing = np.isnan(X)
    filled = np.where(missing, np.nanmean(X, axis=0), X)
    while True:
        U, d, Vt = np.linalg.svd(filled, full_matrices=False)
        new = np.where(missing, (U[:, :rank] * d[:rank]) @ Vt[:rank], X)
        if np.abs(new - filled).max() <= 1e-6:
            return new
        filled = new
