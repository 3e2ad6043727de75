r"""The bias-variance decomposition.

A method's expected test error has three sources: its average prediction misses the truth (bias),
its prediction changes with the training set (variance), and the response is noisy. A simulation can
measure each, by fitting the method to B training sets and predicting at the same m test points.

`predictions` is B×m: its entry $\hat f_{bj}$ is the prediction at point j from training set b.
`truth` has the m noiseless values $f_j$. With $\bar f_j$ for the mean of column j:

$$\mathrm{bias}^2 = \frac{1}{m} \sum_{j=1}^{m} (\bar f_j - f_j)^2$$

$$\mathrm{variance} = \frac{1}{m} \sum_{j=1}^{m} \frac{1}{B} \sum_{b} (\hat f_{bj} - \bar f_j)^2$$

Divide by B and not B − 1: then the two add up exactly to the mean squared distance from the truth.
The irreducible error is the variance of the noise, the number `noise_var`, and the total is the sum
of all three. Return four numbers:
`{"bias2": ..., "variance": ..., "irreducible": ..., "total": ...}`.
"""

from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Exercise, Rng, drawing
from grader.compare import Numbers, Parts

Answer = dict[str, float]

exercise = Exercise(
    reference.bias_variance,
    __doc__,
    section="ISLR 2.2.2",
    order=5,
    answer=Parts(bias2=Numbers(), variance=Numbers(), irreducible=Numbers(), total=Numbers()),
    example=(np.array([[1.0, 4, 6], [3, 8, 8]]), np.array([2.0, 3, 7]), 0.5),
    hints=[
        "Work out one test point first. Its B predictions are one column.",
        "A column's mean, set against the truth, gives that point's bias. Its spread is variance.",
        "`mean` and `var` with `axis=0` give m values each. Square each bias before you average.",
    ],
)


@exercise.case("a rigid method", bias=4, spread=1, noise_var=2.5)
@exercise.case("a flexible method", n=40, m=25, bias=0.5, spread=4, noise_var=0.25)
@exercise.case("few training sets", n=4, m=15, noise_var=4.0)
@exercise.case("as many training sets as points", n=10, m=10, noise_var=0.5)
@exercise.case("integer arrays", n=15, m=6, noise_var=3.0, integers=True)
def draw(
    rng: Rng,
    noise_var: float,
    n: int = 20,
    m: int = 8,
    bias: float = 2,
    spread: float = 2,
    integers: bool = False,
) -> tuple[Array, Array, float]:
    truth = rng.normal(10, 5, m if n > 3 else 2)
    misses = rng.normal(0, bias, len(truth))
    predictions = rng.normal(truth + misses, spread * rng.uniform(0.5, 1.5), (n, len(truth)))
    if integers:
        predictions, truth = predictions.round().astype(int), truth.round().astype(int)
    return predictions, truth, noise_var * int(rng.choice([1, 3]))


@exercise.picture
def picture(ax: drawing.Axes, value: Answer, other: Answer, *args: Any) -> None:
    names = list(exercise.answer.parts)
    drawing.bars(ax, names, *(np.array([side[name] for name in names]) for side in (value, other)))


@exercise.alternative
def bias_by_subtraction(predictions: Array, truth: Array, noise_var: float) -> tuple[float, ...]:
    error = np.mean((predictions - truth) ** 2)
    variance = np.mean(predictions**2) - np.mean(predictions.mean(axis=0) ** 2)
    return error - variance, variance, noise_var, error + noise_var


@exercise.alternative
def point_by_point(predictions: Array, truth: Array, noise_var: float) -> Answer:
    bias2 = variance = 0.0
    for column, true in zip(predictions.T, truth):
        mean = sum(column) / len(column)
        bias2 += (mean - true) ** 2 / len(truth)
        variance += sum((value - mean) ** 2 for value in column) / predictions.size
    return _with(predictions, truth, noise_var, bias2=bias2, variance=variance)


@exercise.mistake
def biases_cancel(predictions: Array, truth: Array, noise_var: float) -> Answer:
    """You average the bias over the points before you square it, so too high at one point cancels
    too low at another. Square each point's bias first."""
    return _with(predictions, truth, noise_var, bias2=np.mean(predictions - truth) ** 2)


@exercise.mistake
def bias_includes_variance(predictions: Array, truth: Array, noise_var: float) -> Answer:
    """Your `bias2` is the mean squared error of the single predictions, which holds the variance
    too. Bias is the error of the average prediction at a point."""
    return _with(predictions, truth, noise_var, bias2=np.mean((predictions - truth) ** 2))


@exercise.mistake
def variance_across_points(predictions: Array, truth: Array, noise_var: float) -> Answer:
    """Your variance includes how predictions differ from one test point to another. It should
    measure only how they differ between training sets, at a fixed point."""
    return _with(predictions, truth, noise_var, variance=predictions.var(axis=1).mean())


@exercise.variant(variance_across_points)
def variance_of_all_entries(predictions: Array, truth: Array, noise_var: float) -> Answer:
    return _with(predictions, truth, noise_var, variance=predictions.var())


@exercise.mistake(slip=True)
def sample_variance(predictions: Array, truth: Array, noise_var: float) -> Answer:
    """Your variance divides by B − 1. Here it divides by B, so that the parts add up exactly."""
    return _with(predictions, truth, noise_var, variance=predictions.var(axis=0, ddof=1).mean())


@exercise.mistake(slip=True)
def noise_squared(predictions: Array, truth: Array, noise_var: float) -> Answer:
    """You square `noise_var`. It is a variance already, and not a standard deviation."""
    return reference.bias_variance(predictions, truth, noise_var**2)


@exercise.mistake
def total_without_noise(predictions: Array, truth: Array, noise_var: float) -> Answer:
    """Your total leaves out the irreducible error. `truth` has no noise, but test responses do."""
    return reference.bias_variance(predictions, truth, 0) | {"irreducible": noise_var}


def _with(predictions: Array, truth: Array, noise_var: float, **changed: Any) -> Answer:
    parts = reference.bias_variance(predictions, truth, noise_var) | changed
    return parts | {"total": parts["bias2"] + parts["variance"] + noise_var}
