"""Regression on counts and on several classes, by maximum likelihood (ISLR §4.3.5, §4.6)."""

import numpy as np

from reference.arrays import Array, least_squares, with_intercept
from reference.newton import Derivatives, newton_maximum, orthonormal_basis


def fit_poisson(X: Array, y: Array) -> Array:
    """Return the p+1 coefficients, intercept first, of Poisson regression with a log link.

    The mean of a count is exp(β₀ + xᵀβ), and there is no penalty. No maximum exists where the means
    of some zero counts can be sent to 0 without changing the others. ISLR §4.6.2.
    """
    y, design = np.asarray(y, dtype=float), with_intercept(X)
    if y.shape != (len(X),) or not np.all(np.isfinite(y) & (y >= 0)) or not y.any():
        raise ValueError("y must hold a count for each row, none negative and not all zero.")
    # Dividing the counts by their mean changes only the intercept, and makes zero a good start.
    basis, relative = orthonormal_basis(design), y / y.mean()

    def derivatives(beta: Array) -> Derivatives:
        log_means = basis @ beta
        means = np.exp(log_means)
        log_likelihood = relative @ log_means - means.sum()
        return log_likelihood, basis.T @ (relative - means), basis.T * means @ basis

    beta = newton_maximum(derivatives, np.zeros(basis.shape[1]))
    return least_squares(design, basis @ beta + np.log(y.mean()))


def multinomial_posterior(X: Array, y: Array, X_new: Array) -> Array:
    """Return the m×K class probabilities from unpenalised multinomial logistic regression.

    Columns follow the sorted labels. The first class is the baseline, whose score is 0; any other
    gives the same probabilities. No maximum exists where a class is separable. ISLR §4.3.5.
    """
    y, classes, design = np.asarray(y), np.unique(y), with_intercept(X)
    if y.shape != (len(X),) or len(classes) < 2:
        raise ValueError("y must hold a label for each row, and at least two classes.")
    basis, indicators = orthonormal_basis(design), y[:, None] == classes
    shape = (basis.shape[1], len(classes) - 1)

    def derivatives(beta: Array) -> Derivatives:
        log_chances = _log_probabilities(basis @ beta.reshape(shape))
        chances = np.exp(log_chances[:, 1:])
        gradient = basis.T @ (indicators[:, 1:] - chances)
        # Row i's indicators of classes k and l have the covariance pₖ(I(k = l) − pₗ).
        covariances = chances[:, :, None] * (np.eye(shape[1]) - chances[:, None, :])
        information = np.einsum("ia,ib,ikl->akbl", basis, basis, covariances)
        return log_chances[indicators].sum(), gradient.ravel(), information.reshape(beta.size, -1)

    beta = newton_maximum(derivatives, np.zeros(shape).ravel()).reshape(shape)
    coefficients = least_squares(design, basis @ beta)
    return np.exp(_log_probabilities(with_intercept(X_new) @ coefficients))


def _log_probabilities(log_odds: Array) -> Array:
    """Turn the log-odds of K−1 classes against the first into the log-probabilities of all K."""
    scores = np.column_stack([np.zeros(len(log_odds)), log_odds])
    return scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
