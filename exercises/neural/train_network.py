r"""Training a network by gradient descent.

As in `network_gradients`, the class probabilities $P$ are the softmax of each row of
$\max(0, X W_1 + b_1) W_2 + b_2$, and the loss is $L = -\frac{1}{n} \sum_i \log P_{i, y_i}$. One
step of full-batch descent finds the gradients of all four arrays at the current weights, over all
the rows, and only then moves each array $\theta$:

$$\theta \leftarrow \theta - \text{rate} \cdot \frac{\partial L}{\partial \theta}$$

`weights` is a dict of floats to start from: `"W1"` is p×h, `"b1"` has h values, `"W2"` is h×K and
`"b2"` has K values. `X` is n×p. `y` holds n integers from 0 to K − 1, and some classes may not
occur. Take exactly `steps` steps, with no momentum, penalty or early stop, and return the weights
as a dict with the same four keys. No entry of $X W_1 + b_1$ is ever 0 on the way.
"""

from typing import Any

import numpy as np

import reference
from exercises.neural import _network as net
from exercises.neural._network import NAMES, Weights, backpropagate, descend, stepped
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.train_network,
    __doc__,
    section="ISLR 10.7",
    order=3,
    answer=net.ARRAYS,
    example=(net.TINY, np.array([[2.0]]), np.array([0]), 0.1, 1),
    forbid=net.LIBRARIES,
    hints=[
        "Get `network_gradients` right first. Training is a short loop around it.",
        "The gradients change as the weights do, so each step needs a new forward pass.",
        "In each step, get all four gradients, then take `rate` times each from its array.",
    ],
)


@exercise.case("a single step", rate=0.5, steps=1)
@exercise.case("a few large steps", rate=0.4, steps=4, n=20)
@exercise.case("many small steps", rate=0.05, steps=30, p=2, h=4, classes=2)
@exercise.case("a class that does not occur", rate=0.2, steps=6, p=1, h=3, absent=True)
@exercise.case("integer inputs", rate=0.1, steps=10, p=4, h=4, classes=3, integers=True)
def draw(rng: Rng, rate: float, steps: int, n: int = 12, **shape: Any) -> tuple[Any, ...]:
    # Small examples get few steps, so that they can be followed by hand.
    return *net.labelled(rng, n, **shape), rate, steps if n > 6 else min(steps, 2)


@exercise.require
def smooth_and_telling(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> bool:
    trained = weights
    for _ in range(steps):
        if not net.is_tame(trained, X, gap=2e-4):
            return False
        trained = stepped(trained, backpropagate(trained, X, y), rate)
    # Every array must move, or handing back the starting weights would earn marks.
    if min(np.abs(trained[name] - weights[name]).max() for name in NAMES) < 0.01:
        return False
    return len(X) < 20 or net.tells_all_apart(exercise, weights, X, y, rate, steps)


@exercise.alternative
def in_place_row_by_row(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    for _ in range(steps):
        for row in [backpropagate(weights, X[[i]], y[[i]]) for i in range(len(y))]:
            for name in NAMES:
                weights[name] -= rate * row[name] / len(y)
    return weights


@exercise.alternative
def recursively(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> list[Any]:
    if steps == 0:
        return [weights[name].tolist() for name in NAMES]
    return recursively(stepped(weights, backpropagate(weights, X, y), rate), X, y, rate, steps - 1)


@exercise.mistake(slip=True)
def summed_loss(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """Your steps are n times too long, as they are on the summed cross-entropy. The loss is the
    mean over the rows."""
    return descend(weights, lambda w: backpropagate(w, X, y), rate * len(y), steps)


@exercise.mistake
def uphill(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """Your steps raise the loss. The gradient points uphill, so a step must go against it."""
    return descend(weights, lambda w: backpropagate(w, X, y), -rate, steps)


@exercise.mistake
def stale_gradients(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """Every one of your steps uses the gradients at the starting weights. They must be found
    again, at the weights that the last step left."""
    return stepped(weights, backpropagate(weights, X, y), rate * steps)


@exercise.mistake
def biases_not_updated(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """Your biases never change. They have gradients too, and move with every step."""
    still = {name: 0 * weights[name] for name in ("b1", "b2")}
    return descend(weights, lambda w: backpropagate(w, X, y) | still, rate, steps)


@exercise.mistake
def updated_too_soon(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """You update W2 before you pass the error back through it. All four gradients must be taken
    at the same weights, before any of them moves."""

    def gradients(w: Weights) -> Weights:
        return backpropagate(w, X, y, back_through=stepped(w, backpropagate(w, X, y), rate)["W2"])

    return descend(weights, gradients, rate, steps)


@exercise.mistake(slip=True)
def one_step_short(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """Your weights are those after one step fewer than `steps`."""
    return descend(weights, lambda w: backpropagate(w, X, y), rate, steps - 1)


@exercise.mistake
def relu_slope_left_out(weights: Weights, X: Array, y: Array, rate: float, steps: int) -> Weights:
    """Your gradients pass the error back through every hidden unit. Where a unit's input is
    negative the ReLU is flat, so no gradient flows through it for that row."""
    return descend(weights, lambda w: backpropagate(w, X, y, slope=lambda z: 1), rate, steps)
