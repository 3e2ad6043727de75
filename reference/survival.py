"""Times to an event, some of which are censored (ISLR chapter 11).

`time` holds n positive numbers. `event` is true where the event was observed at that time, and
false where the row was censored. A row is at risk up to and including its own time, so one that is
censored at the time of an event counts as having outlived it.
"""

import numpy as np
import scipy

from reference.arrays import Array, least_squares, with_intercept
from reference.newton import Derivatives, newton_maximum, orthonormal_basis


def kaplan_meier(time: Array, event: Array) -> dict[str, Array]:
    """Estimate `{times, survival}`: the chance of outliving each distinct time of an event.

    The times increase. Both arrays are empty if every row is censored. ISLR §11.3.
    """
    time, event = _survival_data(time, event)
    times = np.unique(time[event])
    at_risk, events = _counts(times, time, event)
    return {"times": times, "survival": np.cumprod(1 - events / at_risk)}


def log_rank_test(time: Array, event: Array, group: Array) -> dict[str, float]:
    """Test whether two groups have the same survival curve, and return `{statistic, p}`.

    The statistic is (observed − expected)/√variance for the events of the group whose label sorts
    first. Its square is the χ² that libraries report. `p` is two-sided. ISLR §11.4.
    """
    time, event = _survival_data(time, event)
    group, labels = np.asarray(group), np.unique(group)
    if group.shape != time.shape or len(labels) != 2:
        raise ValueError("group must hold one of exactly two labels for each row.")
    times, is_first = np.unique(time[event]), group == labels[0]
    at_risk, events = _counts(times, time, event)
    first_at_risk, first_events = _counts(times, time[is_first], event[is_first])

    share = first_at_risk / at_risk
    # The variances are hypergeometric. With one row at risk, the numerator is already 0.
    variances = events * share * (1 - share) * (at_risk - events) / np.maximum(at_risk - 1, 1)
    if not variances.any():
        raise ValueError("The statistic has no variance: no event could have been in either group.")
    statistic = np.sum(first_events - events * share) / np.sqrt(variances.sum())
    return {"statistic": float(statistic), "p": float(2 * scipy.special.ndtr(-abs(statistic)))}


def fit_cox(X: Array, time: Array, event: Array) -> Array:
    """Return the p coefficients that maximise Cox's partial likelihood. There is no intercept.

    No two events may share a time. No maximum exists where some combination of the columns is
    always largest, among the rows at risk, in the row that has the event. ISLR §11.5.2.
    """
    time, event = _survival_data(time, event)
    if np.ndim(X) != 2 or len(X) != len(time) or not event.any():
        raise ValueError("X must have a row for each time, and there must be at least one event.")
    if len(np.unique(time[event])) < event.sum():
        raise ValueError("Two events have the same time.")
    # A constant cancels from the partial likelihood, so it is left out of the basis.
    design = with_intercept(X)
    basis = orthonormal_basis(design)[:, 1:]
    is_at_risk = time >= time[event][:, None]  # a row for each event

    def derivatives(beta: Array) -> Derivatives:
        risk = basis @ beta
        candidates = np.where(is_at_risk, risk, -np.inf)
        log_totals = np.logaddexp.reduce(candidates, axis=1)
        # Given that an event happens then, these are the chances that it happens to each row.
        chances = np.exp(candidates - log_totals[:, None])
        expected = chances @ basis
        information = basis.T * chances.sum(axis=0) @ basis - expected.T @ expected
        return np.sum(risk[event] - log_totals), np.sum(basis[event] - expected, 0), information

    beta = newton_maximum(derivatives, np.zeros(basis.shape[1]))
    return least_squares(design, basis @ beta)[1:]


def concordance_index(time: Array, event: Array, risk: Array) -> float:
    """Return Harrell's C: the share of pairs in which the row that fails first has the higher risk.

    Only pairs whose order is known count, so two events at one time do not. A tie in risk counts a
    half. The book's formula gives it nothing, and leaves out all ties in time. ISLR §11.7.1.
    """
    time, event = _survival_data(time, event)
    risk = np.asarray(risk, dtype=float)
    if risk.shape != time.shape or not np.isfinite(risk).all():
        raise ValueError("risk must hold a finite number for each row.")
    outlives = (time > time[event][:, None]) | ((time == time[event][:, None]) & ~event)
    if not outlives.any():
        raise ValueError("No row is known to outlive another.")
    gaps = (risk[event][:, None] - risk)[outlives]
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


def _survival_data(time: Array, event: Array) -> tuple[Array, Array]:
    """Return the times as floats and the events as booleans, once they are known to be valid."""
    time, event = np.asarray(time, dtype=float), np.asarray(event)
    if time.ndim != 1 or time.size == 0 or not np.all(np.isfinite(time) & (time > 0)):
        raise ValueError("time must hold one or more finite, positive numbers.")
    if event.shape != time.shape or not np.isin(event, [0, 1]).all():
        raise ValueError("event must be true or false for each time.")
    return time, event.astype(bool)


def _counts(times: Array, time: Array, event: Array) -> tuple[Array, Array]:
    """Count the rows at risk, and the events, at each of `times`."""
    at = times[:, None]
    return np.sum(time >= at, axis=1), np.sum((time == at) & event, axis=1)
