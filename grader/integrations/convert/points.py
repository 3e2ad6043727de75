"""Reading points, and sharing them out so that their total stays the same."""

import math
from typing import Any

from grader.errors import StatgradeError
from grader.masters.marks import MAX_POINTS


def checked_points(value: Any, cell: int) -> float:
    try:
        points = float(value)
    except (TypeError, ValueError):
        points = math.nan
    if not 0 <= points <= MAX_POINTS:
        raise StatgradeError(f"cell {cell}: {str(value)[:40]!r} is not a number of points.")
    return points


def rounded(shares: list[float]) -> list[float]:
    """Round each share down to a hundredth, and give the last what is then left of their total."""
    first = [math.floor(round(share * 100, 6)) / 100 for share in shares[:-1]]
    return [*first, round(sum(shares) - sum(first), 6)]


def written(number: float) -> str:
    """Write a number as a mark takes it, with no exponent."""
    return f"{number:.6f}".rstrip("0").rstrip(".")
