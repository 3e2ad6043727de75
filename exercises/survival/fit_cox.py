r"""Cox's proportional hazards model.

The model gives row i the hazard $h_0(t) e^{z_i}$, with
$z_i = \beta_1 x_{i1} + \dots + \beta_p x_{ip}$.
The baseline $h_0$ is unknown, but it cancels from the chance that, of all the rows at risk, row i
is the one to have the event. The coefficients maximise the log of this partial likelihood:

$$\sum_{i \in E} (z_i - \log \sum_{j \in R_i} e^{z_j})$$

E holds the rows whose event was observed. $R_i$ holds every row whose time is at least that of row
i, censored or not, and so includes row i.

`X` is n×p, `time` holds n distinct positive numbers in any order, and `event` is a boolean array,
false where the row was censored. A maximum exists. Return the p coefficients, with no intercept and
no penalty. Any method passes once it has converged: with the sum divided by n, go on until every
entry of its gradient is within 1e-5 of zero. On that scale, a gradient step of 0.2 is stable here.
"""

import numpy as np
import scipy

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.survival._studies import LIBRARIES, follow_up
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers

exercise = Exercise(
    reference.fit_cox,
    __doc__,
    section="ISLR 11.5.2",
    order=3,
    answer=Numbers(rtol=1e-2, floor=1),
    example=(np.array([[1.0], [0], [1]]), np.array([2, 5, 7]), np.array([True, True, False])),
    forbid=LIBRARIES,
    hints=[
        "Write the partial likelihood first: a term for each event, with a sum over those at risk.",
        r"At one event, weight the rows at risk by $e^{z_j}$, and scale the weights to sum to 1.",
        "Each event adds its own row of `X`, less the weighted mean row at risk, to the gradient.",
    ],
)


@exercise.case("one predictor", n=50, p=1)
@exercise.case("four predictors", n=90, p=4)
@exercise.case("heavy censoring", n=80, censored=0.6)
@exercise.case("no censoring", n=40, p=3, censored=0)
@exercise.case("integer predictors", integers=True)
def draw(
    rng: Rng, n: int = 60, p: int = 2, censored: float = 0.35, integers: bool = False
) -> tuple[Array, Array, Array]:
    X = data.columns(rng, n, p, mild=True, integers=integers)
    return X, *follow_up(rng, X @ data.coefficients(rng, p, 0.3, 0.9), censored)


@exercise.require
def within_reach_of_descent(X: Array, time: Array, event: Array) -> bool:
    """Require a loss that is flat enough for a fixed step, and curved enough to converge on."""
    beta = reference.fit_cox(X, time, event)
    flattest = np.linalg.eigvalsh(_information(beta, X, time, event))[0] / len(X)
    steepest = np.linalg.eigvalsh(_information(0 * beta, X, time, event))[-1] / len(X)
    is_reachable = flattest > 0.1 and steepest < 4 and flattest * np.abs(beta).max() > 0.05
    return bool(is_reachable) and (len(X) != 50 or shows_every_mistake(exercise, X, time, event))


@exercise.minimises
def negative_log_likelihood(beta: Array, X: Array, time: Array, event: Array) -> float:
    latest_first = np.argsort(-time)
    risk = X[latest_first] @ beta
    return np.sum((np.logaddexp.accumulate(risk) - risk)[event[latest_first]])


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, *args: Array) -> None:
    drawing.bars(ax, [f"β{j + 1}" for j in range(len(value))], value, other)


def _chances(beta: Array, X: Array, time: Array, event: Array) -> Array:
    """Return, for each event, the chance that each row would be the one to have it."""
    hazards = np.exp(X @ beta) * (time >= time[event][:, None])
    return hazards / hazards.sum(axis=1, keepdims=True)


def _gradient(beta: Array, X: Array, time: Array, event: Array) -> Array:
    return (event - _chances(beta, X, time, event).sum(axis=0)) @ X / len(X)


def _information(beta: Array, X: Array, time: Array, event: Array) -> Array:
    chances = _chances(beta, X, time, event)
    return X.T @ (np.diag(chances.sum(axis=0)) - chances.T @ chances) @ X


@exercise.alternative
def gradient_ascent(X: Array, time: Array, event: Array) -> Array:
    beta = np.zeros(X.shape[1])
    while np.abs(gradient := _gradient(beta, X, time, event)).max() > 1e-5:
        beta += 0.2 * gradient
    return beta


@exercise.alternative
def general_optimiser(X: Array, time: Array, event: Array) -> list[float]:
    start = np.zeros(X.shape[1])
    return list(scipy.optimize.minimize(negative_log_likelihood, start, (X, time, event)).x)


@exercise.mistake
def censoring_as_an_event(X: Array, time: Array, event: Array) -> Array:
    """Your sum has a term for every row. A censored row has no term of its own, and appears only
    among the rows at risk at earlier events."""
    return reference.fit_cox(X, time, np.ones_like(event))


@exercise.mistake
def censored_rows_dropped(X: Array, time: Array, event: Array) -> Array:
    """You leave the censored rows out of the rows at risk. Each belongs there at every event before
    it was censored."""
    return reference.fit_cox(X[event], time[event], event[event])


@exercise.mistake
def earlier_rows_at_risk(X: Array, time: Array, event: Array) -> Array:
    """You take the rows at risk to be those with earlier times, as a cumulative sum over increasing
    times does. They are those whose time is the same or later."""
    return reference.fit_cox(X, 1 / time, event)


@exercise.mistake
def rows_not_sorted(X: Array, time: Array, event: Array) -> Array:
    """You take the rows at risk from the order of the rows, but they do not come sorted by time."""
    return reference.fit_cox(X, np.arange(1, len(X) + 1), event)


@exercise.mistake
def own_row_not_at_risk(X: Array, time: Array, event: Array) -> Array:
    """You leave each event's own row out of the rows at risk. Compare the times with ≥, not >."""
    has_term, beta = event & (time < time.max()), np.zeros(X.shape[1])
    is_later = time > time[has_term][:, None]
    for _ in range(300):
        hazards = np.exp(X @ beta - np.max(X @ beta)) * is_later
        beta += 0.4 / len(X) * (has_term - (1 / hazards.sum(axis=1)) @ hazards) @ X
    return beta


@exercise.mistake(slip=True)
def hazard_ratios(X: Array, time: Array, event: Array) -> Array:
    """You return the hazard ratios, exp(β). Return the coefficients themselves."""
    return np.exp(reference.fit_cox(X, time, event))


@exercise.mistake(slip=True)
def stops_early(X: Array, time: Array, event: Array) -> Array:
    """Your search heads the right way, but stops too soon. Go on until the gradient is near zero,
    and not for a set number of steps."""
    beta = np.zeros(X.shape[1])
    for _ in range(100):
        beta += 0.05 * _gradient(beta, X, time, event)
    return beta
