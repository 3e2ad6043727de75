import math
from collections import Counter
import numpy as np
import pandas as pd


def node_impurity(y):
    p = pd.Series(y).value_counts(normalize=True)
    return 1 - p.max(), 1 - (p ** 2).sum(), -(p * np.log2(p)).sum()


def sse(y):
    return ((y - y.mean()) ** 2).sum()


def search(X, y, loss, min_leaf=1):
    """The column, and the values on either side of the best cut."""
    best, found = math.inf, None
    for j in range(X.shape[1]):
        v = sorted(set(X[:, j]))
        for lo, hi in zip(v, v[1:]):
            m = X[:, j] <= lo
            if min(m.sum(), (~m).sum()) >= min_leaf:
                c = loss(y[m]) + loss(y[~m])
                if c <= best:
                    best, found = c, (j, lo, hi)
    return found


def best_split(X, y):
    j, lo, hi = search(X, y, sse)
    return j, lo


def grow(X, y, depth, min_leaf, loss, leaf, place):
    s = search(X, y, loss, min_leaf) if depth > 0 and len(set(y)) > 1 else None
    if s is None:
        return {"value": leaf(y)}
    j, lo, hi = s
    m = X[:, j] <= lo
    return dict(feature=j, threshold=place(lo, hi),
                left=grow(X[m], y[m], depth - 1, min_leaf, loss, leaf, place),
                right=grow(X[~m], y[~m], depth - 1, min_leaf, loss, leaf, place))


def regression_tree(X, y, max_depth, min_leaf):
    return grow(X, y, max_depth, min_leaf, sse, np.mean, min)


def majority(y):
    return Counter(y).most_common(1)[0][0]


def classification_tree(X, y, max_depth, min_leaf, criterion):
    def loss(v):
        ps = [c / len(v) for c in Counter(v).values()]
        return len(v) * sum(p * (1 - p) if criterion == "gini" else -p * math.log10(p) for p in ps)
    return grow(X, y, max_depth, min_leaf, loss, majority, max)


def tree_predict(tree, X_new):
    out = []
    for row in X_new:
        t = tree
        while "value" not in t:
            t = t["left" if row[t["feature"]] <= t["threshold"] else "right"]
        out.append(t["value"])
    return pd.Series(out)


def impute_most_common(X, y, by_class):
    df = pd.DataFrame(X)
    if by_class:
        return df.groupby(y).transform(lambda c: c.fillna(c.mode().iloc[0]) if c.isna().any() else c)
    return df.fillna(df.mode().iloc[0])


def reduced_error_prune(tree, X, y, X_valid, y_valid):
    if "value" in tree:
        return tree
    j, t = tree["feature"], tree["threshold"]
    for side, a, b in (("left", X[:, j] < t, X_valid[:, j] < t), ("right", X[:, j] >= t, X_valid[:, j] >= t)):
        tree[side] = reduced_error_prune(tree[side], X[a], y[a], X_valid[b], y_valid[b])
    label = majority(y)
    if sum(v != label for v in y_valid) <= sum(p != v for p, v in zip(tree_predict(tree, X_valid), y_valid)):
        return {"value": label}
    return tree


def cost_complexity_prune(tree, X, y, alpha):
    def go(t, X, y):
        cut = sse(y) + alpha, {"value": y.mean()}
        if "value" in t:
            return cut
        m = X[:, t["feature"]] < t["threshold"]
        (a, left), (b, right) = go(t["left"], X[m], y[m]), go(t["right"], X[~m], y[~m])
        return cut if cut[0] <= a + b else (a + b, {**t, "left": left, "right": right})
    return go(tree, X, y)[1]


def midway_tree(X, y, depth):
    return grow(X, y, depth, 1, sse, np.mean, lambda a, b: (a + b) / 2)


def bagging_predict(X, y, X_new, resamples, max_depth):
    trees = [midway_tree(X[r], y[r], max_depth) for r in resamples]
    oob = pd.concat([tree_predict(t, X).drop(list(set(r))) for t, r in zip(trees, resamples)], axis=1).mean(axis=1)
    return {"oob_mse": ((pd.Series(y) - oob) ** 2).mean(),
            "predictions": sum(tree_predict(t, X_new) for t in trees) / len(trees)}


def boosting_predict(X, y, X_new, n_trees, rate, max_depth):
    f, r = np.full(len(X_new), y.mean()), y - y.mean()
    for _ in range(n_trees):
        g = midway_tree(X, r, max_depth)
        f = f + rate * tree_predict(g, X_new).values
        r = r - rate * tree_predict(g, X).values
    return list(f)


def forest_predict(X, y, X_new, n_trees, max_features, min_leaf, rng):
    cols = np.asarray(X, dtype=float).T.tolist()
    ys = [float(v) for v in y]
    new = np.asarray(X_new, dtype=float).tolist()
    totals = [0.0] * len(new)
    for _ in range(n_trees):
        # no tree is stored: the new rows go down with the training rows
        todo = [(rng.choice(len(ys), len(ys)).tolist(), list(range(len(new))))]
        while todo:
            rows, asked = todo.pop()
            if not asked:
                continue
            n, total = len(rows), sum(ys[i] for i in rows)
            best = None
            for j in sorted(rng.permutation(len(cols))[:max_features]):
                x = cols[j]
                order = sorted(rows, key=lambda i: x[i])
                left = 0.0
                for c in range(1, n):
                    left += ys[order[c - 1]]
                    lo, hi = x[order[c - 1]], x[order[c]]
                    if lo == hi or min(c, n - c) < min_leaf:
                        continue
                    gain = left**2 / c + (total - left) ** 2 / (n - c)
                    if best is None or gain >= best[0] - 1e-12 * abs(gain):  # the last tie wins
                        best = (gain, x, (lo + hi) / 2, j)
            if best is None:
                for q in asked:
                    totals[q] += total / n
                continue
            _, x, t, j = best
            todo.append(([i for i in rows if x[i] <= t], [q for q in asked if new[q][j] <= t]))
            todo.append(([i for i in rows if x[i] > t], [q for q in asked if new[q][j] > t]))
    return pd.Series(totals) / n_trees


def adaboost_predict(X, y, X_new, n_trees):
    w = np.ones(len(y))
    votes = np.zeros(len(X_new))
    for _ in range(n_trees):
        best = None
        for j in range(X.shape[1]):
            values = np.unique(X[:, j])
            for cut in (values[:-1] + values[1:]) / 2:
                for side in (1, -1):
                    wrong = np.where(X[:, j] > cut, side, -side) != y
                    err = w[wrong].sum() / w.sum()
                    if best is None or err < best[0]:
                        best = (err, j, cut, side, wrong)
        err, j, cut, side, wrong = best
        alpha = math.log((1 - err) / err)
        w[wrong] *= math.exp(alpha)
        votes += alpha * np.where(X_new[:, j] > cut, side, -side)
    return np.sign(votes).astype(int)
