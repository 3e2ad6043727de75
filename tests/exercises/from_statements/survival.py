import numpy as np
from scipy import stats


def kaplan_meier(time, event):
    times, deaths = np.unique(time[event], return_counts=True)
    at_risk = np.array([(time >= t).sum() for t in times])
    return {"times": times, "survival": np.cumprod(1 - deaths / at_risk)}


def log_rank_test(time, event, group):
    first = group == group[0]
    excess = variance = 0.0
    for t in np.unique(time[event]):
        at_risk = time >= t
        died = event & (time == t)
        r, q = at_risk.sum(), died.sum()
        share = (at_risk & first).sum() / r
        excess += (died & first).sum() - q * share
        if r > 1:
            variance += q * share * (1 - share) * (r - q) / (r - 1)
    W = excess / np.sqrt(variance)
    return {"statistic": W, "p": 2 * stats.norm.sf(abs(W))}


def fit_cox(X, time, event):
    at_risk = time[None, :] >= time[event][:, None]
    beta = np.zeros(X.shape[1])
    while True:
        w = at_risk * np.exp(X @ beta)
        w /= w.sum(axis=1, keepdims=True)
        grad = (X[event] - w @ X).sum(axis=0) / len(X)
        if np.abs(grad).max() < 1e-5:
            return beta
        beta += 0.2 * grad


def concordance_index(time, event, risk):
    right = pairs = 0
    for i in np.flatnonzero(event):
        later = (time > time[i]) | ((time == time[i]) & ~event)
        pairs += later.sum()
        right += (risk[later] < risk[i]).sum() + 0.5 * (risk[later] == risk[i]).sum()
    return right / pairs
