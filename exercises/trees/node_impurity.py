r"""The impurity of a node.

A classification tree looks for nodes whose rows mostly belong to one class. If the classes have the
shares $p_1, \dots, p_K$ of a node's rows, three measures say how mixed it is. They are the error
rate of predicting the most common class, the Gini index and the entropy:

$$E = 1 - \max_k p_k \qquad G = \sum_k p_k (1 - p_k) \qquad D = -\sum_k p_k \log p_k$$

`y` is an array of the node's n labels, which may be any whole numbers or text, from one class or
many. A class with no rows adds nothing. The logarithm may be natural or to base 2.
Return `{"error": E, "gini": G, "entropy": D}`.
"""

import math
from collections import Counter
from typing import Any

import numpy as np

import reference
from exercises.trees._telling import telling
from grader.authoring import Array, Exercise, Rng
from grader.compare import Numbers, Parts

Answer = dict[str, Any]
# A pure node scores 0, and a small constant inside the logarithm moves that a little.
NEAR = Numbers(atol=1e-6)

exercise = Exercise(
    reference.node_impurity,
    __doc__,
    section="ISLR 8.1.2",
    order=1,
    answer=Parts(error=NEAR, gini=NEAR, entropy=NEAR),
    example=(np.array([4, 7, 4, 9]),),
    forbid=["scipy.stats.entropy"],
    hints=[
        "All three depend only on the share of the rows that each class has.",
        "`np.unique(y, return_counts=True)` counts just the classes that are there.",
        "With `p = counts / len(y)`, each measure is one line of `max`, `sum` and `np.log`.",
    ],
)
ALL = "smallest_share purity_for_gini two_class_gini unweighted_logs base_ten"


@exercise.case("two classes", labels=(0, 1))
@exercise.case("labels with gaps between them", n=45, labels=(2, 5, 9), shows=ALL)
@exercise.case("text labels", n=37, labels=("ash", "elm", "fir", "oak", "yew"))
@exercise.case("labels −1 and 1", n=23, labels=(-1, 1))
@exercise.case("a pure node", n=12, labels=(3,))
@telling(exercise, n=30)
def draw(rng: Rng, n: int, labels: tuple[Any, ...]) -> tuple[Array]:
    extra = rng.choice(labels, n - len(labels), p=rng.dirichlet([2] * len(labels)))
    return (rng.permutation(np.r_[np.array(labels), extra]),)


def shares(y: Array) -> Array:
    return np.unique(y, return_counts=True)[1] / len(y)


@exercise.convention
def entropy_in_bits(y: Array) -> Answer:
    p = shares(y)
    return {"error": 1 - p.max(), "gini": 1 - p @ p, "entropy": -p @ np.log2(p + 1e-9)}


@exercise.alternative
def row_by_row(y: Array) -> tuple[float, float, float]:
    counts = Counter(y)
    entropy = sum(math.log(len(y) / counts[label]) for label in y) / len(y)
    return np.mean(y != counts.most_common(1)[0][0]), np.mean(y[:, None] != y), entropy


@exercise.mistake
def smallest_share(y: Array) -> Answer:
    """Your error rate is the share of the rarest class, which is right only with two classes. Every
    row outside the most common class is an error."""
    return {**reference.node_impurity(y), "error": shares(y).min()}


@exercise.mistake
def purity_for_gini(y: Array) -> Answer:
    """Your Gini index is the sum of the squared shares, which is the chance that two rows agree.
    The index is the chance that they differ, and is 0 in a pure node."""
    return {**reference.node_impurity(y), "gini": shares(y) @ shares(y)}


@exercise.mistake
def two_class_gini(y: Array) -> Answer:
    """Your Gini index is 2p(1 − p) for one class's share, which is right only with two classes.
    Each class has its own term in the sum."""
    return {**reference.node_impurity(y), "gini": 2 * shares(y)[0] * (1 - shares(y)[0])}


@exercise.mistake
def unweighted_logs(y: Array) -> Answer:
    """Your entropy adds up the logarithms alone. Each is weighted by its class's share."""
    return {**reference.node_impurity(y), "entropy": -np.log(shares(y)).sum()}


@exercise.mistake(slip=True)
def base_ten(y: Array) -> Answer:
    """Your entropy uses logarithms to base 10. Use natural logarithms, or base 2."""
    return {**reference.node_impurity(y), "entropy": -shares(y) @ np.log10(shares(y))}
