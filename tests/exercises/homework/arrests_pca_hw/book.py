import numpy as np
from ISLP.cluster import compute_linkage
from scipy.cluster.hierarchy import cut_tree
from sklearn.cluster import AgglomerativeClustering
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from statsmodels.datasets import get_rdataset

USArrests = get_rdataset("USArrests").data

picker = np.random.RandomState(15)
hidden_rows = picker.choice(50, 20, replace=False)
hidden_columns = picker.choice(4, 20)

scaler = StandardScaler(with_std=True, with_mean=True)
USArrests_scaled = scaler.fit_transform(USArrests)
pcaUS = PCA()
pcaUS.fit(USArrests_scaled)
arrests_first_loadings = pcaUS.components_[0]
arrests_pve = pcaUS.explained_variance_ratio_

pca_raw = PCA().fit(USArrests)
arrests_unscaled_pve = pca_raw.explained_variance_ratio_[0]
arrests_unscaled_leader = "Assault"

HClust = AgglomerativeClustering
hc_comp = HClust(distance_threshold=0, n_clusters=None, linkage="complete").fit(USArrests)
linkage_comp = compute_linkage(hc_comp)
arrests_cluster_sizes = np.sort(np.bincount(cut_tree(linkage_comp, n_clusters=3).reshape(-1)))
arrests_merge_heights = hc_comp.distances_[-3:]

hc_scale = HClust(distance_threshold=0, n_clusters=None, linkage="complete").fit(USArrests_scaled)
arrests_scaled_clusters = cut_tree(compute_linkage(hc_scale), n_clusters=3)


def low_rank(X, M=1):
    U, D, V = np.linalg.svd(X)
    L = U[:, :M] * D[None, :M]
    return L.dot(V[:M])


X = USArrests_scaled
Xna = X.copy()
Xna[hidden_rows, hidden_columns] = np.nan
Xhat = Xna.copy()
Xbar = np.nanmean(Xhat, axis=0)
Xhat[hidden_rows, hidden_columns] = Xbar[hidden_columns]
ismiss = np.isnan(Xna)
for _ in range(9):
    Xapp = low_rank(Xhat, M=1)
    Xhat[ismiss] = Xapp[ismiss]
arrests_imputed = Xhat[hidden_rows, hidden_columns]
arrests_imputed_correlation = np.corrcoef(Xapp[ismiss], X[ismiss])[0, 1]
