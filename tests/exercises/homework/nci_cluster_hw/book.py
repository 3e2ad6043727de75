import numpy as np
import pandas as pd
from ISLP import load_data
from ISLP.cluster import compute_linkage
from scipy.cluster.hierarchy import cut_tree
from sklearn.cluster import AgglomerativeClustering as HClust
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

NCI60 = load_data("NCI60")
nci_labs = NCI60["labels"]
nci_data = NCI60["data"]

nci_scaled = StandardScaler().fit_transform(nci_data)
nci_pca = PCA()
nci_scores = nci_pca.fit_transform(nci_scaled)
nci_pve = nci_pca.explained_variance_ratio_[:7]
nci_first_scores = nci_scores[:, 0]
nci_two_components_suffice = False


def tree(X, linkage):
    return compute_linkage(HClust(n_clusters=None, distance_threshold=0, linkage=linkage).fit(X))


trees = [tree(nci_scaled, linkage) for linkage in ["complete", "average", "single"]]
nci_top_heights = [linkage[-1, 2] for linkage in trees]

comp_cut = cut_tree(trees[0], n_clusters=4).reshape(-1)
nci_complete_sizes = pd.crosstab(nci_labs["label"], comp_cut).sum().sort_values()
nci_lopsided_linkage = "single"

within = sum(np.sum(comp_cut == k) * nci_scaled[comp_cut == k].var(0).sum() for k in range(4))
nci_within_share = within / np.sum(nci_scaled**2)
nci_score_clusters = HClust(n_clusters=4, linkage="complete").fit(nci_scores[:, :5]).labels_
