import numpy as np


def holm_adjust(p):
    m = len(p)
    adjusted = np.empty(m)
    highest = 0.0
    for k, i in enumerate(np.argsort(p)):
        highest = max(highest, (m - k) * p[i])
        adjusted[i] = min(1.0, highest)
    return adjusted


def benjamini_hochberg(p):
    m = len(p)
    order = np.argsort(p)
    scaled = p[order] * m / np.arange(1, m + 1)
    q = np.empty(m)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q


def permutation_fdr(X, group, permutations, threshold):
    def rejected(labels):
        a, b = X[labels == group[0]], X[labels != group[0]]
        na, nb = len(a), len(b)
        s2 = ((na - 1) * a.var(axis=0, ddof=1) + (nb - 1) * b.var(axis=0, ddof=1)) / (na + nb - 2)
        t = (a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(s2 * (1 / na + 1 / nb))
        return (np.abs(t) >= threshold).sum()

    return np.mean([rejected(group[row]) for row in permutations]) / rejected(group)
