r"""11. Unsupervised learning.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def distance_matrix(X, metric):
    r"""Distances between rows.

    Clustering starts from a choice of what makes two rows alike. Euclidean distance asks how far apart
    they are, cosine distance whether they point the same way, and correlation distance whether they
    rise and fall together, whatever their levels. For rows $u$ and $v$ of the n×p array `X`:

    - `"euclidean"` is $\lVert u - v \rVert$, the root of the sum of the squared differences;
    - `"cosine"` is $1 - u^\top v / (\lVert u \rVert \lVert v \rVert)$, which runs from 0 to 2;
    - `"correlation"` is the cosine distance once each row has had its own mean subtracted.

    `metric` is one of those three names. Return the n×n array whose entry (i, j) is the distance
    between rows i and j. Use the columns as given. No row has all its entries equal.

    ```python
    distance_matrix(
        np.array([[3.0, 4.0], [6.0, 8.0], [4.0, -3.0]]),  # X
        'cosine',  # metric
    )
    # returns [[0.0, 0.0, 1.0], [0.0, 0.0, 1.0], [1.0, 1.0, 0.0]]
    ```

    Numbers must be right to within 0.001% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.spatial.distance.pdist`, `scipy.spatial.distance.cdist`, `scipy.spatial.distance_matrix`, `sklearn.metrics.pairwise`, `sklearn.metrics.pairwise_distances`, `sklearn.metrics.euclidean_distances`.

    Read more in ISLR 12.4.2.

    Data to play with:
    X, metric = grader.sample("distance_matrix")
    """
    raise NotImplementedError


def fit_kmeans(X, centers):
    r"""K-means by Lloyd's algorithm.

    K-means looks for k centres $\mu_1, \dots, \mu_k$ and a cluster $c(i)$ for each row that make

    $$\sum_{i=1}^{n} \lVert x_i - \mu_{c(i)} \rVert^2$$

    small. Lloyd's algorithm repeats two steps: give each row to its nearest centre, then move each
    centre to the mean of its rows. Start from `centers`, a k×p array, and go on until no row changes
    cluster, which can take dozens of passes. No cluster empties on the way, and no row is ever equally
    near to two centres.

    Return `{"labels": ..., "centers": ...}`: n labels and the final k×p centres. Row j of the centres
    is that of label j, or of the j-th label in sorted order if yours do not count from 0.

    ```python
    fit_kmeans(
        np.array([[0.0], [1.0], [5.0], [8.0]]),  # X
        np.array([[0.0], [1.0]]),  # centers
    )
    # returns {'labels': [0, 0, 1, 1], 'centers': [[0.5], [6.5]]}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `labels`: Clusters may be numbered in any way. For `centers`: Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.cluster`, `scipy.cluster.vq.kmeans`, `scipy.cluster.vq.kmeans2`.

    Read more in ISLR 12.4.1.

    Data to play with:
    X, centers = grader.sample("fit_kmeans")
    """
    raise NotImplementedError


def best_kmeans(X, k, n_starts, rng):
    r"""K-means from many random starts.

    Lloyd's algorithm gives each row to its nearest centre and moves each centre to the mean of its
    rows, until no row changes cluster. Where it ends depends on where it began. So run it `n_starts`
    times on the n×p array `X`, as given, and return the n labels of the run with the least

    $$\sum_{i=1}^{n} \lVert x_i - \mu_{c(i)} \rVert^2$$

    Here $\mu_{c(i)}$ is the mean of row i's cluster. Draw each start from `rng`, a
    `np.random.Generator`: `k` different rows as centres, a random cluster for each row, random points
    in the columns' ranges, or k-means++. A run may empty a cluster: then drop that run, or repair it.

    Any labels pass, under any names, if they make `k` clusters whose sum is as low as the best that we
    find. A right answer misses that on fewer than one dataset in a million.

    ```python
    best_kmeans(
        np.array([[0.0, 0.0], [0.0, 2.0], [3.0, 0.0], [3.0, 2.0]]),  # X
        2,  # k
        20,  # n_starts
        np.random.default_rng(1),  # rng
    )
    # returns [0, 0, 1, 1]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.cluster`, `scipy.cluster.vq.kmeans`, `scipy.cluster.vq.kmeans2`.

    Read more in ISLR 12.4.1.

    Data to play with:
    X, k, n_starts, rng = grader.sample("best_kmeans")
    """
    raise NotImplementedError


def hierarchical_clusters(X, linkage, k):
    r"""Hierarchical clustering.

    Start with each row as a cluster of its own, and merge the two closest clusters until `k` remain.
    The distance between clusters $A$ and $B$ comes from the Euclidean distances $d(a, b)$ between their
    rows. It is the least of them when `linkage` is `"single"`, the greatest when it is `"complete"`,
    and their mean when it is `"average"`:

    $$d(A, B) = \frac{1}{|A|\,|B|} \sum_{a \in A} \sum_{b \in B} d(a, b)$$

    `X` is n×p. Return n labels, one for each row. No tie decides the result.

    ```python
    hierarchical_clusters(
        np.array([[0.0], [2.0], [5.0], [9.0], [10.0]]),  # X
        'complete',  # linkage
        2,  # k
    )
    # returns [0, 0, 0, 1, 1]
    ```

    Clusters may be numbered in any way.

    Off limits inside your function, though fine for checking your work: `sklearn.cluster`, `scipy.cluster.hierarchy`.

    Read more in ISLR 12.4.2.

    Data to play with:
    X, linkage, k = grader.sample("hierarchical_clusters")
    """
    raise NotImplementedError


def cluster_quality(X, labels):
    r"""The quality of a clustering.

    Good clusters are tight and far apart. If cluster k has $n_k$ rows with mean $\mu_k$, and $\mu$ is
    the mean of all the rows, then the total sum of squares splits in two:

    $$\text{within} = \sum_k \sum_{i \in k} \lVert x_i - \mu_k \rVert^2$$

    $$\text{between} = \sum_k n_k \lVert \mu_k - \mu \rVert^2$$

    The silhouette asks how well each row fits. Let $a$ be its mean Euclidean distance to the other rows
    of its own cluster. Take its mean distance to the rows of each other cluster, and let $b$ be the
    least of those. The row scores $(b - a) / \max(a, b)$, or 0 if it is alone in its cluster.

    `X` is n×p. `labels` has n numbers or strings, which name two or more clusters. Return
    `{"within": ..., "between": ..., "silhouette": ...}`, where the last is the mean of the n scores.

    ```python
    cluster_quality(
        np.array([[0.0], [2.0], [5.0], [9.0]]),  # X
        np.array([0, 0, 1, 1]),  # labels
    )
    # returns {'within': 10.0, 'between': 36.0, 'silhouette': 0.453571}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.metrics.silhouette_score`, `sklearn.metrics.silhouette_samples`.

    Read more in ISLR 12.4.1, ESL 14.3.5.

    Data to play with:
    X, labels = grader.sample("cluster_quality")
    """
    raise NotImplementedError


def fit_pca(X, m):
    r"""Principal components analysis.

    PCA finds the few directions along which the rows vary most. Subtract each column's mean from the
    n×p array `X` to get $Z$, and do not scale the columns. The loadings $\phi_1, \phi_2, \dots$ are the
    eigenvectors of $Z^\top Z$, of length 1, from the largest eigenvalue down. No two eigenvalues are
    equal. Component j has the scores $Z \phi_j$, and its proportion of variance explained is

    $$\text{pve}_j = \frac{\lVert Z \phi_j \rVert^2}{\sum_i \lVert z_i \rVert^2}$$

    Return `{"loadings": ..., "scores": ..., "pve": ...}` for the first `m` components: a p×m array, an
    n×m array and m fractions. A component may have either sign, but the same in loadings and scores.

    ```python
    fit_pca(
        np.array([[11.0, 13.0], [-1.0, -3.0], [1.0, 8.0], [9.0, 2.0]]),  # X
        1,  # m
    )
    # returns {
    #   'loadings': [[0.6], [0.8]],
    #   'scores': [[10.0], [-10.0], [0.0], [0.0]],
    #   'pve': [0.8],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `loadings`, `scores`: Each direction may have either sign. Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits. For `pve`: Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.decomposition`, `statsmodels.multivariate.pca`.

    Read more in ISLR 12.2.1, 12.2.3.

    Data to play with:
    X, m = grader.sample("fit_pca")
    """
    raise NotImplementedError


def complete_matrix(X, rank):
    r"""Matrix completion.

    If the columns of a matrix are related, a few principal components can predict its missing entries.
    First fill each missing entry with the mean of the observed values in its column. Then repeat:

    1. Take the singular value decomposition $U D V^\top$ of the filled matrix as it is, with no
       centring or scaling. With M as the `rank`, its M largest singular values give the approximation
       $U_M D_M V_M^\top$.
    2. Replace the missing entries, and only those, by the same entries of the approximation.

    Go on until a round moves no entry by more than 1e-6, which takes at most a few hundred rounds here.

    `X` is an n×p array of floats with NaN for each missing entry, and `rank` is less than n and p.
    Every row and column has more than `rank` observed values. Return the filled n×p matrix, with the
    observed entries as they were.

    ```python
    complete_matrix(
        np.array([[1.0, 2.0, 3.0], [2.0, np.nan, 6.0], [3.0, 6.0, 9.0]]),  # X
        1,  # rank
    )
    # returns [[1.0, 2.0, 3.0], [2.0, 4.0, 6.0], [3.0, 6.0, 9.0]]
    ```

    Numbers must be right to within 0.2% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.multivariate.pca`.

    Read more in ISLR 12.3.

    Data to play with:
    X, rank = grader.sample("complete_matrix")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
