"""Other measurements for a table, close enough to the real ones that its conclusions still hold."""

import itertools
import re
from statistics import NormalDist

import numpy as np

from grader.authoring import Array, Rng

MAX_LEVELS = 12  # a column with no more distinct values than this is a factor, if they repeat
MAX_RELATED = 60  # among more columns than this, exact relations are not sought
USUAL_SHARE = 0.2  # a value that is this common is a code or a limit, not a measurement
STRAIGHT = 0.9999  # columns that are this closely related are one quantity in two units
CODES = (0, -1, -9, -99, -999, -9999, 999, 9999, 99999)
LABEL_NAME = re.compile(
    r"(?:^|[^a-z])(?:u?id|key|no|code|zip\w*|fips|year|yr|month|mnth|day|date|week|hour|hr|"
    r"timestamp|fold|index|unnamed)(?:$|[^a-z])|^$"
)
# In standard deviations of a column's normal scores.
NOISE, SHIFTS, STRETCH = 0.15, (0.08, 0.2), 0.08


class Measurements:
    """Knows which columns of a table are measurements, and how they are related.

    `values` has NaN where a cell is not a number. `decimals` says how each column is written.
    """

    def __init__(self, names: list[str], values: Array, decimals: list[int]) -> None:
        self._values, self._decimals = values, decimals
        self._curves = _curves(values)
        self.columns = [
            j
            for j, name in enumerate(names)
            if j in self._curves or _is_measured(name, values[:, j])
        ]
        self.names = [names[j] for j in self.columns]
        related = self.columns if len(self.columns) <= MAX_RELATED else []
        self._sums = _exact_relations(values, related)
        self._ordered = [
            (low, high)
            for low, high in itertools.permutations(related, 2)
            if not np.any(values[:, low] > values[:, high])
        ]

    def varied(self, rng: Rng, strength: float) -> Array:
        """Return the table with other measurements. Signs, sums and orders of columns stay true."""
        old, new = self._values, self._values.copy()
        for j in self.columns:
            new[:, j] = _moved(old[:, j], rng, strength).round(self._decimals[j])
            if j in self._curves:
                new[:, j] = np.sort(new[:, j])[:: 1 if old[0, j] < old[-1, j] else -1]
            new[:, j] = np.where(np.sign(new[:, j]) == np.sign(old[:, j]), new[:, j], old[:, j])
        is_broken = np.zeros(len(old), bool)
        for j, (others, weights) in reversed(self._sums.items()):
            new[:, j] = (weights[0] + new[:, others] @ weights[1:]).round(self._decimals[j]) + 0.0
            is_broken |= np.isnan(new[:, j]) != np.isnan(old[:, j])
            is_broken |= (new[:, j] < 0) & (np.nanmin(old[:, j]) >= 0)
        for low, high in self._ordered:
            is_broken |= new[:, low] > new[:, high]
        new[is_broken] = old[is_broken]
        return new

    def nudged(self, rng: Rng) -> Array:
        """Return the table with each measurement moved by next to nothing, which breaks ties."""
        new = self._values.copy()
        new[:, self.columns] *= 1 + 1e-9 * rng.uniform(-1, 1, (len(new), len(self.columns)))
        return new


def _is_measured(name: str, column: Array) -> bool:
    """Tell a measurement from a factor, an id, a date, or what the rows are sorted by."""
    present = column[np.isfinite(column)]
    if len(present) < 2:
        return False
    levels, steps = np.unique(present), np.diff(present)
    if len(levels) <= min(MAX_LEVELS, max(2, len(present) / 3)):
        return False
    if np.any(present % 1):
        return not (len(present) > 20 and (np.all(steps >= 0) or np.all(steps <= 0)))
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    is_numbering = len(levels) == len(present) == np.ptp(levels) + 1
    is_sorted = len(present) > 20 and (np.all(steps >= 0) or np.all(steps <= 0))
    is_years = levels[0] >= 1900 and levels[-1] <= 2100
    return not (LABEL_NAME.search(words) or is_numbering or is_sorted or is_years)


def _curves(values: Array) -> list[int]:
    """Find the measurements that only rise or only fall along what the rows are sorted by.

    The rows are taken to be sorted by the first column that is in order.
    """
    if len(values) <= 20:
        return []
    steps = np.diff(values, axis=0)
    is_sorted = np.all(steps >= 0, axis=0) ^ np.all(steps <= 0, axis=0)
    ordered = np.flatnonzero(is_sorted & np.isfinite(values).all(axis=0)).tolist()
    # Row numbers say nothing of what the rows are sorted by.
    ordered = [j for j in ordered if not (values[0, j] in (0, 1) and np.all(steps[:, j] == 1))]
    return [
        j
        for j in ordered[1:]
        if np.any(values[:, j] % 1)
        and len(np.unique(values[:, j])) > len(values) / 2
        and abs(np.corrcoef(values[:, j], values[:, ordered[0]])[0, 1]) < STRAIGHT
    ]


def _moved(column: Array, rng: Rng, strength: float) -> Array:
    """Move each distinct value along the column's own distribution, and so within its range."""
    levels, counts = np.unique(column[np.isfinite(column)], return_counts=True)
    is_usual = counts > max(USUAL_SHARE * counts.sum(), 3)
    is_free = ~(
        is_usual | (np.isin(levels, CODES) & ((levels == 0) | np.isin(levels, levels[[0, -1]])))
    )
    levels, counts = levels[is_free], counts[is_free]
    if len(levels) < 2:
        return column
    scores = _normal_scores((np.cumsum(counts) - counts / 2) / counts.sum())
    shift = rng.choice([-1, 1]) * rng.uniform(*SHIFTS)
    change = shift + rng.uniform(-STRETCH, STRETCH) * scores + rng.normal(0, NOISE, len(scores))
    moved = scores + strength * change
    moved = 2 * np.clip(moved, scores[0], scores[-1]) - moved  # reflected at either end
    places = np.clip(np.searchsorted(levels, column), 0, len(levels) - 1)
    return np.where(levels[places] == column, np.interp(moved, scores, levels)[places], column)


def _normal_scores(shares: Array) -> Array:
    return np.array([NormalDist().inv_cdf(share) for share in shares.tolist()])


def _exact_relations(values: Array, columns: list[int]) -> dict[int, tuple[list[int], Array]]:
    """Find each column that is a weighted sum of others, such as a total or a difference."""
    rows = values[np.isfinite(values[:, columns]).all(axis=1)][:2000]
    found: dict[int, tuple[list[int], Array]] = {}
    if len(rows) < 3 * len(columns) + 3:
        return found
    # A difference or a total is worked out from the rest, so that no part turns negative.
    for j in sorted(columns, key=lambda j: (rows[:, j].min() >= 0, -rows[:, j].mean())):
        others = [other for other in columns if other != j and other not in found]
        design = np.column_stack([np.ones(len(rows)), rows[:, others]])
        weights = np.linalg.lstsq(design, rows[:, j])[0]
        if np.max(np.abs(design @ weights - rows[:, j])) <= 1e-7 * np.ptp(rows[:, j]):
            used = np.abs(weights[1:]) > 1e-9
            found[j] = (
                [o for o, is_used in zip(others, used) if is_used],
                weights[np.r_[True, used]],
            )
    return found
