import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist

expression = np.load("NCI60data.npy")
Z = (expression - expression.mean(axis=0)) / expression.std(axis=0)

U, d, _ = np.linalg.svd(Z, full_matrices=False)
scores = U * d
nci_pve = d[:7] ** 2 / (d**2).sum()
nci_first_scores = scores[:, 0]
nci_two_components_suffice = nci_pve[:2].sum() > 0.5

distances = pdist(Z)
trees = {method: linkage(distances, method) for method in ["complete", "average", "single"]}
nci_top_heights = [tree[-1, 2] for tree in trees.values()]

complete = cut_tree(trees["complete"], 4).ravel()
single = cut_tree(trees["single"], 4).ravel()
nci_complete_sizes = sorted(np.bincount(complete))
nci_lopsided_linkage = "single" if np.bincount(single).max() > nci_complete_sizes[-1] else "complete"


def squares(rows):
    return ((rows - rows.mean(axis=0)) ** 2).sum()


nci_within_share = sum(squares(Z[complete == k]) for k in range(4)) / squares(Z)
nci_score_clusters = cut_tree(linkage(scores[:, :5], "complete"), 4).ravel() + 1
