from itertools import combinations

import numpy as np
import pandas as pd

Hitters = pd.read_csv("Hitters.csv").dropna()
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
n, names = len(hitters_y), list(hitters_X.columns)


def rss(columns):
    A = np.column_stack([np.ones(n), hitters_X[list(columns)]])
    return np.sum((hitters_y - A @ np.linalg.lstsq(A, hitters_y)[0]) ** 2)


hitters_error_variance = rss(names) / (n - 20)

eight = ["AtBat", "Hits", "Walks", "CAtBat", "CHits", "CHmRun", "Division", "PutOuts"]
hitters_subset_rss = [min(map(rss, combinations(eight, size))) for size in range(1, 9)]

chosen, path = [], {}
for size in range(1, 20):
    chosen.append(min((c for c in names if c not in chosen), key=lambda c: rss([*chosen, c])))
    path[size] = rss(chosen)
hitters_forward_rss = pd.Series(path)
hitters_forward_seven = set(chosen[:7])

left = names
while len(left) > 7:
    left = min(combinations(left, len(left) - 1), key=rss)
hitters_backward_seven = set(left)
hitters_backward_rss = rss(left)

d = np.arange(1, 20)
tss = ((hitters_y - hitters_y.mean()) ** 2).sum()
hitters_forward_cp = (hitters_forward_rss + 2 * d * hitters_error_variance) / n
hitters_forward_bic = (hitters_forward_rss + np.log(n) * d * hitters_error_variance) / n
hitters_forward_adjusted_r2 = 1 - (hitters_forward_rss / (n - d - 1)) / (tss / (n - 1))

hitters_bic_keeps_all = hitters_forward_bic.idxmin() == 19
hitters_rss_keeps_all = hitters_forward_rss.idxmin() == 19
