r"""11. Unsupervised learning.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Clustering tumours and genes.
#
# `genes.csv` has a row for each of 40 tumours, and a column for each of 400 genes, `g001` to `g400`.
# It has no other columns. Each entry is a log expression level. The data is simulated. All genes are
# in the same units, so do not standardise them. No merge below is tied. Leave these variables:
#
# - `tumour_clusters`: a label for each tumour, in the file's order, from hierarchical clustering with
#   complete linkage and Euclidean distance, cut into 4 clusters;
# - `gene_clusters`: a label for each gene, in the file's order, from hierarchical clustering with
#   average linkage, cut into 6 clusters. The distance between two genes is 1 minus their Pearson
#   correlation over the tumours;
# - `pve`: the share of the total variance, from 0 to 1, that each of the first five principal
#   components explains. The tumours are the observations, and each gene is centred.
#
# A fitted `AgglomerativeClustering` will do for either set of labels. Cut by the number of clusters,
# and not at a height read off a dendrogram: the heights change with the data.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `tumour_clusters`, `gene_clusters`: Clusters may be numbered in any way. For `pve`: Numbers must
# be right to within 0.1% of their size. If you round, keep at least three significant digits.
#
# Read more in ISLR 12.2.3, 12.4.2.

import pandas as pd

table = pd.read_csv("genes.csv")

tumour_clusters = ...
gene_clusters = ...
pve = ...

# With 400 genes, why do only 39 components have any variance? Answer in words, between the quotes.
few_components = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
