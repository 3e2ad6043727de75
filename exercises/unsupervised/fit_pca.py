r"""Principal components analysis.

PCA finds the few directions along which the rows vary most. Subtract each column's mean from the
n×p array `X` to get $Z$, and do not scale the columns. The loadings $\phi_1, \phi_2, \dots$ are the
eigenvectors of $Z^\top Z$, of length 1, from the largest eigenvalue down. No two eigenvalues are
equal. Component j has the scores $Z \phi_j$, and its proportion of variance explained is

$$\text{pve}_j = \frac{\lVert Z \phi_j \rVert^2}{\sum_i \lVert z_i \rVert^2}$$

Return `{"loadings": ..., "scores": ..., "pve": ...}` for the first `m` components: a p×m array, an
n×m array and m fractions. A component may have either sign, but the same in loadings and scores.
"""

import numpy as np

import reference
from exercises.unsupervised import _components
from exercises.unsupervised._components import Answer, along, centre, draw
from grader.authoring import Array, Exercise

exercise = Exercise(
    reference.fit_pca,
    __doc__,
    section="ISLR 12.2.1, 12.2.3",
    order=6,
    answer=_components.Components(),
    example=(np.array([[11.0, 13], [-1, -3], [1, 8], [9, 2]]), 1),
    forbid=["sklearn.decomposition", "statsmodels.multivariate.pca"],
    hints=[
        "Centre first. Once you have the loadings, the scores and the shares follow from them.",
        "`np.linalg.eigh` gives eigenvectors as columns, with the smallest eigenvalue first.",
        "Reverse that order and keep m columns. Divide their eigenvalues by the sum of all p.",
    ],
)
exercise.require(_components.is_well_defined)
exercise.require(_components.eig_is_out_of_order)
exercise.picture(_components.picture)
exercise.alternative(_components.power_iteration)
exercise.alternative(_components.covariance_with_signs_flipped)
exercise.case("one direction in the plane", p=2, m=1)(draw)
exercise.case("two components of four", p=4, m=2)(draw)
exercise.case("every component", n=20, p=3, m=3)(draw)
exercise.case("four components of five", n=40, p=5, m=4)(draw)
exercise.case("integer arrays", n=25, p=3, m=2, integers=True)(draw)


@exercise.mistake
def not_centred(X: Array, m: int) -> Answer:
    """You do not centre the columns, so your first direction points from the origin towards the
    data. It should follow the spread of the data about its own mean."""
    return along(X, np.linalg.svd(X)[2][:m].T)


@exercise.mistake
def scores_not_centred(X: Array, m: int) -> Answer:
    """Your directions are right, but you project the raw rows on them, which shifts every score.
    Scores are measured from the mean, so each column of them averages zero."""
    right = reference.fit_pca(X, m)
    return right | {"scores": X @ right["loadings"]}


@exercise.mistake
def columns_scaled(X: Array, m: int) -> Answer:
    """You scale the columns to equal variance, which gives the components of their correlations.
    That is often wise, but here a column that varies more is meant to count for more."""
    return reference.fit_pca(X / X.std(axis=0), m)


@exercise.variant(columns_scaled)
def scaled_over_n_minus_one(X: Array, m: int) -> Answer:
    return reference.fit_pca(X / X.std(axis=0, ddof=1), m)


@exercise.mistake
def eigenvalues_unsorted(X: Array, m: int) -> Answer:
    """You take the eigenvectors in the solver's order, so the first need not carry the most
    variance. `eig` promises no order, and `eigh` puts the smallest first."""
    return along(centre(X), np.linalg.eig(np.cov(X.T))[1][:, :m])


@exercise.variant(eigenvalues_unsorted)
def smallest_first(X: Array, m: int) -> Answer:
    return along(centre(X), np.linalg.eigh(np.cov(X.T))[1][:, :m])


@exercise.mistake
def share_of_the_kept(X: Array, m: int) -> Answer:
    """Your `pve` always adds up to 1, which hides what the dropped components held. Each is a share
    of the variance in all p directions."""
    right = reference.fit_pca(X, m)
    return right | {"pve": right["pve"] / right["pve"].sum()}


@exercise.mistake(slip=True)
def signs_disagree(X: Array, m: int) -> Answer:
    """A component has one sign in your loadings and the other in your scores, so together they no
    longer describe the data. Either sign will do, but a flip must apply to both."""
    right = reference.fit_pca(X, m)
    return right | {"loadings": -right["loadings"]}
