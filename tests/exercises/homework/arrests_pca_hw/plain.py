import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage

USArrests = pd.read_csv("USArrests.csv", index_col="State")

picker = np.random.RandomState(15)
hidden_rows = picker.choice(50, 20, replace=False)
hidden_columns = picker.choice(4, 20)

Z = (USArrests - USArrests.mean()) / USArrests.std(ddof=0)
values, vectors = np.linalg.eigh(Z.cov())
arrests_first_loadings = pd.Series(vectors[:, -1], index=Z.columns)
arrests_pve = values[::-1] / values.sum()

_, d, Vt = np.linalg.svd(USArrests - USArrests.mean(), full_matrices=False)
arrests_unscaled_pve = d[0] ** 2 / (d**2).sum()
arrests_unscaled_leader = USArrests.columns[np.abs(Vt[0]).argmax()]

tree = linkage(USArrests, method="complete")
arrests_cluster_sizes = pd.Series(fcluster(tree, 3, "maxclust")).value_counts().sort_values()
arrests_merge_heights = list(tree[-3:, 2])

scaled_tree = linkage(Z, method="complete")
arrests_scaled_clusters = pd.Series(fcluster(scaled_tree, 3, "maxclust"), index=Z.index)

truth = Z.to_numpy()
filled = truth.copy()
filled[hidden_rows, hidden_columns] = np.nan
filled = np.where(np.isnan(filled), np.nanmean(filled, axis=0), filled)
for _ in range(9):
    U, d, Vt = np.linalg.svd(filled, full_matrices=False)
    approximation = d[0] * np.outer(U[:, 0], Vt[0])
    filled[hidden_rows, hidden_columns] = approximation[hidden_rows, hidden_columns]
arrests_imputed = filled[hidden_rows, hidden_columns]
arrests_imputed_correlation = np.corrcoef(arrests_imputed, truth[hidden_rows, hidden_columns])[0, 1]
