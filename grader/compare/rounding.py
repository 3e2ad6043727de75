"""Undoing the rounding of numbers that are given as people print them."""

import numpy as np

from grader.authoring import Array

SIGNIFICANT_DIGITS = 3
DECIMALS = 3
RECOGNISABLE_DIGITS = 2  # what rounding to decimals must leave of the largest entry
MAX_DIGITS = 10  # a number with more was not rounded
HALF = 0.5 + 1e-9  # a key that is halfway may go either way, whatever its last bit


def before_rounding(got: Array, expected: Array) -> Array:
    """Return the values nearest to `expected` that round to `got`, or `got` itself if none do.

    Each entry must keep three significant digits. Or it must keep three decimals, and as many as
    any larger entry has: a zero among unrounded numbers is not a rounded number. A key of whole
    numbers, such as counts, has no rounding.
    """
    if got.shape != expected.shape or not np.any(expected % 1):
        return got
    mine, key = got.ravel(), expected.ravel()
    with np.errstate(all="ignore"):
        shown = _decimals_shown(mine)
        by_digits = np.maximum(
            shown, _decimals(np.minimum(abs(mine), abs(key)), SIGNIFICANT_DIGITS)
        )
        fewest = np.maximum(DECIMALS, _decimals(abs(key).max(), RECOGNISABLE_DIGITS))
        largest_first = np.argsort(-abs(mine))
        by_decimals = np.empty(len(mine))
        by_decimals[largest_first] = np.maximum.accumulate(np.maximum(shown, fewest)[largest_first])
        half_step = HALF * 10.0 ** -np.minimum(by_digits, by_decimals)
    nearest = np.clip(key, mine - half_step, mine + half_step)
    return got if np.array_equal(nearest, mine) else nearest.reshape(got.shape)


def _decimals(sizes: Array, digits: int | Array) -> Array:
    """Return the decimals that show so many significant digits: negative for tens or hundreds."""
    return digits - 1 - np.floor(np.log10(sizes))


def _decimals_shown(values: Array) -> Array:
    """Return the fewest decimals that write each value, in single or double precision."""
    decimals = _decimals(abs(values), np.arange(1, MAX_DIGITS + 1)[:, None])
    rounded = np.rint(values * 10**decimals) / 10**decimals
    is_same = (abs(rounded - values) <= 1e-13 * abs(values)) | (rounded.astype("f4") == values)
    return np.where(values == 0, -np.inf, np.where(is_same, decimals, np.inf).min(axis=0))
