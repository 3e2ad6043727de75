r"""A recurrent network.

A recurrent network reads a sequence of L steps, $x_1, \dots, x_L$, each a row of p inputs. Its h
hidden units start at $A_0 = 0$. Every step updates them with the same weights, and the output is
read from them after the last:

$$A_l = \max(0, x_l W + A_{l-1} U + b) \qquad O = A_L \beta + \beta_0$$

Each $A_l$ is a row of h values, and the ReLU, $\max(0, z)$, acts on each entry.

`weights` is a dict: `"W"` is p×h, `"U"` is h×h, `"b"` and `"beta"` have h values each, and
`"beta0"` is a number. `X` is n×L×p, so `X[i]` is one sequence, with its earliest step first. Return
the n outputs, one for each sequence.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.neural._network import relu
from grader.authoring import Array, Exercise, Rng, data, drawing
from grader.compare import Numbers

Weights = dict[str, Any]

exercise = Exercise(
    reference.recurrent_forward,
    __doc__,
    section="ISLR 10.5",
    order=5,
    answer=Numbers(),
    example=(
        {
            "W": np.array([[1.0, -1]]),
            "U": np.array([[0.0, 2], [1, 0]]),
            "b": np.array([0.0, 1]),
            "beta": np.array([1.0, 2]),
            "beta0": 3.0,
        },
        np.array([[[2.0], [1]], [[1], [2]]]),
    ),
    hints=[
        "The hidden units are all that the network remembers from one step to the next.",
        "Loop over the steps, not the sequences: `X[:, step]` is n×p, and the units are n×h.",
        "From zeros, repeat `A = np.maximum(X[:, step] @ W + A @ U + b, 0)`, then use `beta`.",
    ],
)


@exercise.case("five steps", n=15, length=5)
@exercise.case("one input, long sequences", length=12, p=1, h=3)
@exercise.case("a single sequence", n=1, length=4, h=5)
@exercise.case("all sizes equal", n=3, length=3, p=3, h=3)
@exercise.case("integer inputs", length=2, h=2, integers=True)
def draw(
    rng: Rng, length: int, n: int = 8, p: int = 2, h: int = 4, integers: bool = False
) -> tuple[Weights, Array]:
    weights = {
        "W": rng.normal(0, 1, (p, h)),
        "U": rng.normal(0, 0.9 / np.sqrt(h), (h, h)),
        "b": data.coefficients(rng, h, 0.3, 1),
        "beta": data.coefficients(rng, h),
        "beta0": round(float(data.coefficients(rng, 1)[0]), 1),
    }
    X = data.columns(rng, n * length, p, mild=True, integers=integers)
    return weights, X.reshape(n, length, p)


@exercise.require
def active_and_telling(weights: Weights, X: Array) -> bool:
    is_active = 0 < _states(weights, X)[-1].max() < 100
    return bool(is_active) and (len(X) != 15 or shows_every_mistake(exercise, weights, X))


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, weights: Weights, X: Array) -> None:
    drawing.bars(ax, [str(i) for i in range(len(value))], value, other)
    ax.set(xlabel="sequence", ylabel="output")


def _states(weights: Weights, X: Array, activation: Callable[[Array], Array] = relu) -> Array:
    """Return the hidden units after each step, as an L×n×h array."""
    states = [np.zeros((len(X), len(weights["b"])))]
    for inputs in X.swapaxes(0, 1):
        states.append(activation(inputs @ weights["W"] + states[-1] @ weights["U"] + weights["b"]))
    return np.array(states[1:])


def _output(weights: Weights, hidden: Array) -> Array:
    return hidden @ weights["beta"] + weights["beta0"]


@exercise.alternative
def sequence_by_sequence(weights: Weights, X: Array) -> list[float]:
    outputs = []
    for sequence in X:
        hidden = np.zeros(len(weights["b"]))
        for x in sequence:
            hidden = (weights["W"].T @ x + weights["U"].T @ hidden + weights["b"]).clip(0)
        outputs.append(weights["beta0"] + sum(weights["beta"] * hidden))
    return outputs


@exercise.alternative
def one_matrix_for_all(weights: Weights, X: Array) -> Array:
    stacked = np.vstack([weights["b"], weights["W"], weights["U"]])
    hidden = np.zeros((len(X), stacked.shape[1]))
    for step in range(X.shape[1]):
        hidden = relu(np.c_[np.ones(len(X)), X[:, step], hidden] @ stacked)
    return _output(weights, hidden)[:, None]


@exercise.mistake
def no_memory(weights: Weights, X: Array) -> Array:
    """Your output depends on the last step alone. Each step must receive the hidden units of the
    step before, through `U`."""
    return reference.recurrent_forward(weights, X[:, -1:])


@exercise.mistake
def state_not_reset(weights: Weights, X: Array) -> Array:
    """You carry the hidden units from the end of one sequence into the next. Every sequence starts
    from zeros."""
    states = _states(weights, X.reshape(1, -1, X.shape[2]))
    return _output(weights, states[X.shape[1] - 1 :: X.shape[1], 0])


@exercise.mistake
def no_activation(weights: Weights, X: Array) -> Array:
    """You skip the ReLU, or apply it only at the end. It acts at every step."""
    return _output(weights, _states(weights, X, lambda z: z)[-1])


@exercise.variant(no_activation)
def relu_at_the_end(weights: Weights, X: Array) -> Array:
    return _output(weights, relu(_states(weights, X, lambda z: z)[-1]))


@exercise.mistake
def other_activation(weights: Weights, X: Array) -> Array:
    """Your hidden units use tanh, as many libraries do. This network uses the ReLU."""
    return _output(weights, _states(weights, X, np.tanh)[-1])


@exercise.mistake
def biases_left_out(weights: Weights, X: Array) -> Array:
    """You leave out a bias. Every step adds `b` inside the ReLU, and the output adds `beta0`."""
    return reference.recurrent_forward(weights | {"b": 0 * weights["b"]}, X)


@exercise.variant(biases_left_out)
def no_output_bias(weights: Weights, X: Array) -> Array:
    return reference.recurrent_forward(weights | {"beta0": 0}, X)


@exercise.mistake(slip=True)
def recurrence_transposed(weights: Weights, X: Array) -> Array:
    """You multiply by the transpose of `U`. The hidden units are a row, so it is `A @ U`, and not
    `U @ A`."""
    return reference.recurrent_forward(weights | {"U": weights["U"].T}, X)


@exercise.mistake(slip=True)
def output_at_every_step(weights: Weights, X: Array) -> Array:
    """You return an output for every step. Return only the last of each sequence."""
    return _output(weights, _states(weights, X)).T
