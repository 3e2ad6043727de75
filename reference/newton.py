"""Newton's method, for the log-likelihoods that have no formula for their maximum."""

from collections.abc import Callable

import numpy as np

from reference.arrays import Array, least_squares

Derivatives = tuple[float, Array, Array]


def orthonormal_basis(design: Array) -> Array:
    """Return orthonormal columns that span those of `design`, which must not be collinear.

    A fit in this basis does not depend on the units of measurement.
    """
    if not np.isfinite(design).all():
        raise ValueError("The data has missing or infinite values.")
    basis, _ = np.linalg.qr(design)
    least_squares(design, basis)  # raises if the columns are collinear
    return basis


def newton_maximum(derivatives: Callable[[Array], Derivatives], start: Array) -> Array:
    """Find the coefficients, in an orthonormal basis, that maximise a concave log-likelihood.

    `derivatives(beta)` gives the log-likelihood, its gradient, and the information, which is minus
    its Hessian. Raises ValueError if the information vanishes in some direction, as it does where
    the likelihood goes on rising for ever.
    """
    beta = start
    for _ in range(200):
        value, gradient, information = derivatives(beta)
        if np.linalg.eigvalsh(information)[0] < 1e-12:
            break
        step = np.linalg.solve(information, gradient)
        # Convergence is quadratic, so the error after a step this small is about its square.
        if np.all(abs(step) < 1e-7 * (1 + abs(beta))):
            return beta + step
        # A full step can overshoot, and even overflow. The allowance is for rounding.
        with np.errstate(over="ignore", invalid="ignore"):
            while not derivatives(beta + step)[0] >= value - 1e-12 * (1 + abs(value)):
                step /= 2
        beta = beta + step
    raise ValueError("The likelihood has no maximum: a coefficient is infinite or undetermined.")
