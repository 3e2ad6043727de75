"""Shared by the survival exercises."""

import numpy as np

from grader.authoring import Array, Rng

LIBRARIES = ["statsmodels.duration.survfunc", "statsmodels.duration.hazard_regression"]


def follow_up(
    rng: Rng, risk: Array, censored: float = 0.3, tied: bool = False
) -> tuple[Array, Array]:
    """Draw times and events for rows whose hazards are proportional to exp(risk).

    About the share `censored` is censored. Times are distinct, or small integers if `tied`.
    """
    n = len(risk)
    fails = rng.exponential(np.exp(risk.mean() - risk))
    leaves = rng.exponential(1 - censored, n) / censored if censored else np.inf
    time = np.minimum(fails, leaves)
    if tied:
        return np.ceil(5 * time).astype(int), fails <= leaves
    # Only the order of the times matters. Gaps of more than 1 keep them distinct when rounded.
    spaced = np.cumsum(rng.uniform(1.2, 4, n)).round(1)
    return spaced[np.argsort(np.argsort(time))], fails <= leaves


def counts(times: Array, time: Array, event: Array) -> tuple[Array, Array]:
    """Count the rows at risk, and the events, at each of `times`."""
    return np.sum(time >= times[:, None], axis=1), np.sum(time[event] == times[:, None], axis=1)
