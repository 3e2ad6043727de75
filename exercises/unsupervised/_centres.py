"""How labels are compared together with the centres of their clusters."""

from contextlib import suppress
from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.values import Args, Labelled
from grader.compare import Labels, Numbers, Partition, Parts, Rows


class LabelsAndCentres(Parts):
    """Accepts clusters under any numbering that the labels and the centres share."""

    def __init__(self) -> None:
        super().__init__(labels=Partition(), centers=Centres())

    def pick(self, value: Any, part: str) -> Any:
        picked = super().pick(value, part)
        if part != "centers":
            return picked
        with suppress(Mismatch):
            return Labelled({"labels": super().pick(value, "labels")}, picked)
        return Labelled({}, picked)


class Centres(Numbers):
    """Reads centres in the key's order: by way of the labels if those are right, else by place.

    So wrong labels do not cost the credit for right centres.
    """

    def read(self, value: Labelled, expected: Labelled) -> Array:
        key = super().read(expected.by_position, expected.by_position)
        centres = super().read(value.by_position, key).copy()
        with suppress(Mismatch, KeyError):
            theirs = expected.by_name["labels"]
            mine, wanted = (
                Partition().read(v.by_name["labels"], theirs) for v in (value, expected)
            )
            if np.array_equal(mine, wanted) and wanted.max() + 1 == len(key):
                centres[_rows(expected, theirs)] = centres[_rows(value, theirs)]
                return centres
        nearest = np.abs(key[:, None] - centres).max(axis=2).argmin(axis=1)
        return centres[nearest] if len(set(nearest)) == len(key) else centres

    def compare(self, got: Array, expected: Array, args: Args = ()) -> None:
        Rows().compare(got, expected)
        if np.any(np.abs(got - expected) > self.allowance(expected)):
            message = "The centres are right, but some are in the row of another label."
            raise Mismatch(message, mistake="centres_out_of_order")


def _rows(answer: Labelled, like: Any) -> Array:
    """Return, for each point, the row of the centres that its label stands for."""
    labels, centres = Labels().read(answer.by_name["labels"], like), answer.by_position
    distinct, ranks = np.unique(labels, return_inverse=True)
    names = list(centres) if isinstance(centres, dict) else None
    if isinstance(centres, Labelled) and centres.axes:
        names = centres.axes[0]
    if names and np.array_equal(np.sort(named := Labels().read(names, names)), distinct):
        return np.argsort(named)[ranks]  # the centres are named by the labels
    return ranks
