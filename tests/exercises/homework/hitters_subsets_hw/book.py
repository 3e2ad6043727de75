from itertools import combinations

import numpy as np
import statsmodels.api as sm
from ISLP import load_data

Hitters = load_data("Hitters").dropna()
hitters_y = Hitters["Salary"]
hitters_X = (
    Hitters.drop(columns="Salary")
    .assign(
        League=Hitters["League"] == "N",
        Division=Hitters["Division"] == "W",
        NewLeague=Hitters["NewLeague"] == "N",
    )
    .astype(float)
)
n = Hitters.shape[0]


def fit(terms):
    return sm.OLS(hitters_y, sm.add_constant(hitters_X[list(terms)])).fit()


hitters_error_variance = fit(hitters_X.columns).scale

eight = ["AtBat", "Hits", "Walks", "CAtBat", "CHits", "CHmRun", "Division", "PutOuts"]
hitters_subset_rss = [min(fit(s).ssr for s in combinations(eight, k)) for k in range(1, 9)]

selected, path = [], []
while len(selected) < 19:
    fits = {term: fit([*selected, term]) for term in hitters_X.columns.drop(selected)}
    best = min(fits, key=lambda term: fits[term].ssr)
    selected.append(best)
    path.append(fits[best])
hitters_forward_rss = np.array([M.ssr for M in path])
hitters_forward_seven = selected[:7]

kept = hitters_X.columns
while len(kept) > 7:
    kept = kept.drop(fit(kept).tvalues.drop("const").abs().idxmin())
hitters_backward_seven = kept
hitters_backward_rss = fit(kept).ssr

d = np.arange(1, 20)
hitters_forward_cp = (hitters_forward_rss + 2 * d * hitters_error_variance) / n
hitters_forward_bic = (hitters_forward_rss + np.log(n) * d * hitters_error_variance) / n
hitters_forward_adjusted_r2 = [M.rsquared_adj for M in path]

hitters_bic_keeps_all = False
hitters_rss_keeps_all = True
