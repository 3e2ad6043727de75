r"""Backpropagation.

As in `network_forward`, the hidden units are $A = \max(0, X W_1 + b_1)$, the scores are
$Z = A W_2 + b_2$, and $P$ is the softmax of each row of $Z$. The loss is the mean cross-entropy,
with natural logs:

$$L = -\frac{1}{n} \sum_{i=1}^{n} \log P_{i, y_i}$$

Backpropagation applies the chain rule from the last layer to the first. It starts from
$\partial L / \partial Z = (P - Y) / n$, where row i of $Y$ is 1 in column $y_i$ and 0 elsewhere.

`weights` is a dict: `"W1"` is p×h, `"b1"` has h values, `"W2"` is h×K and `"b2"` has K values. `X`
is n×p. `y` holds n integers from 0 to K − 1, and some classes may not occur. Return a dict with the
same four keys: the gradient of $L$ with respect to each array, in that array's shape. No entry of
$X W_1 + b_1$ is 0, where the ReLU has no slope.
"""

from typing import Any

import numpy as np

import reference
from exercises.neural import _network as net
from exercises.neural._network import NAMES, Weights, backpropagate
from grader.authoring import Array, Exercise, Rng

exercise = Exercise(
    reference.network_gradients,
    __doc__,
    section="ISLR 10.7.1",
    order=2,
    answer=net.ARRAYS,
    example=(net.TINY, np.array([[2.0]]), np.array([0])),
    forbid=net.LIBRARIES,
    hints=[
        "Keep the hidden units from the forward pass. Check a gradient by nudging one weight.",
        r"With $E = (P - Y) / n$, the gradients of the last layer are $A^\top E$ and $E$'s "
        "column sums.",
        r"The hidden layer's error is $E W_2^\top$, set to 0 wherever the unit was off. Use it "
        r"with $X$ as you used $E$ with $A$.",
    ],
)


@exercise.case("four classes", n=20)
@exercise.case("two classes, one input", p=1, h=3, classes=2)
@exercise.case("a class that does not occur", p=2, h=6, absent=True)
@exercise.case("all sizes equal", n=3, p=3, h=3, classes=3)
@exercise.case("integer inputs", p=4, h=2, classes=3, integers=True)
def draw(rng: Rng, n: int = 12, **shape: Any) -> tuple[Weights, Array, Array]:
    return net.labelled(rng, n, **shape)


@exercise.require
def smooth_and_telling(weights: Weights, X: Array, y: Array) -> bool:
    # The gap keeps finite differences off the kink.
    if not net.is_tame(weights, X, gap=2e-3):
        return False
    smallest = min(np.abs(gradient).max() for gradient in backpropagate(weights, X, y).values())
    return smallest > 0.02 and (len(X) < 20 or net.tells_all_apart(exercise, weights, X, y))


@exercise.alternative
def finite_differences(weights: Weights, X: Array, y: Array) -> Weights:
    def loss(name: str, nudge: Array) -> float:
        P = net.softmax(net.scores(weights | {name: weights[name] + nudge}, X))
        return float(-np.mean(np.log(P[np.arange(len(y)), y] + 1e-12)))

    def gradient(name: str) -> Array:
        nudges = 1e-5 * np.eye(weights[name].size).reshape(-1, *weights[name].shape)
        slopes = [(loss(name, nudge) - loss(name, -nudge)) / 2e-5 for nudge in nudges]
        return np.reshape(slopes, weights[name].shape)

    return {name: gradient(name) for name in NAMES}


@exercise.alternative
def row_by_row_as_a_tuple(weights: Weights, X: Array, y: Array) -> tuple[Array, ...]:
    rows = [backpropagate(weights, X[[i]], y[[i]]) for i in range(len(y))]
    return tuple(np.atleast_2d(np.mean([row[name] for row in rows], axis=0)) for name in NAMES)


@exercise.mistake(slip=True)
def summed_loss(weights: Weights, X: Array, y: Array) -> Weights:
    """Your gradients are those of the summed cross-entropy, n times too large. The loss is the
    mean over the rows."""
    return {name: len(y) * value for name, value in backpropagate(weights, X, y).items()}


@exercise.mistake
def relu_slope_left_out(weights: Weights, X: Array, y: Array) -> Weights:
    """You pass the error back through every hidden unit. Where a unit's input is negative the ReLU
    is flat, so no gradient flows through it for that row."""
    return backpropagate(weights, X, y, slope=lambda z: 1)


@exercise.mistake
def value_for_slope(weights: Weights, X: Array, y: Array) -> Weights:
    """You multiply the hidden error by the ReLU's value. The chain rule wants its slope, which is
    1 where the unit is on and 0 where it is off."""
    return backpropagate(weights, X, y, slope=net.relu)


@exercise.mistake
def sigmoid_slope(weights: Weights, X: Array, y: Array) -> Weights:
    """You multiply the hidden error by A(1 − A). That is the slope of the sigmoid, and these
    units are ReLUs."""
    return backpropagate(weights, X, y, slope=lambda z: net.relu(z) * (1 - net.relu(z)))


@exercise.mistake
def biases_averaged_twice(weights: Weights, X: Array, y: Array) -> Weights:
    """Your bias gradients are divided by n twice. Once the errors are divided by n, adding them up
    over the rows already gives the mean."""
    right = backpropagate(weights, X, y)
    return right | {name: right[name] / len(y) for name in ("b1", "b2")}


@exercise.mistake
def whole_columns_lowered(weights: Weights, X: Array, y: Array) -> Weights:
    """You subtract 1 from whole columns of P, as `P[:, y] -= 1` does. Each row loses 1 in its own
    class's column only, so the rows need an index too: `P[np.arange(n), y]`."""
    return backpropagate(weights, X, y, targets=np.isin(np.arange(len(weights["b2"])), y))
