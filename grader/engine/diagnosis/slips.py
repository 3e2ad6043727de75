"""Probes of the numbers themselves: simple ways in which every value is off."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from grader.authoring import Array, Exercise, Mismatch
from grader.authoring.values import Args
from grader.compare import Labels, Numbers
from grader.compare.forms import as_numbers
from grader.engine.diagnosis.evidence import Evidence
from grader.engine.result import Diagnosis
from grader.engine.scoring import Scorecard, Trial

LOOP = re.compile(r"^\s*(for|while) ", re.M)
DESCENT = re.compile(
    r"\b(lr|eta|(\w*_)?rate|step\w*|\w*iter\w*|epochs?|tol\w*|sweeps?|alpha)\b", re.I
)
INTEGER_ARRAY = "An array of integers drops the fraction of all that is stored in it."

Change = Callable[[Array], Array]
Size = Callable[[Array], float]

# Each has an id, the end of a sentence that starts "Your result", and what it does to the key.
CHANGES: list[tuple[str, str, Change]] = [
    (
        "transposed",
        "is the transpose of the right one: rows and columns are swapped.",
        np.transpose,
    ),
    ("reordered", "has the right values in reverse order.", lambda e: e[::-1]),
    ("reordered", "has its columns in reverse order.", lambda e: e[:, ::-1]),
    ("reordered", "has the right values, but the first comes last.", lambda e: np.roll(e, -1, -1)),
    ("wrong_shape", "has the right values, flattened into one row.", np.ravel),
    ("wrong_shape", "is right, except that the first entry is left out.", lambda e: e[..., 1:]),
    ("wrong_shape", "is right, except that the last entry is left out.", lambda e: e[..., :-1]),
    ("wrong_shape", "is right, except that the last row is left out.", lambda e: e[:-1]),
    ("factor", "is 100 times the right value. Give a share, not a percentage.", lambda e: e * 100),
    ("wrong_shape", "is only the first of the values asked for.", lambda e: e[0]),
    ("wrong_shape", "is only the last of the values asked for.", lambda e: e[-1]),
    ("wrong_shape", "is the mean of the values asked for, not each one.", np.mean),
    ("sign_flipped", "has the right size but the opposite sign.", np.negative),
    ("sign_lost", "is the absolute value of the right one: signs are lost.", np.abs),
    ("complement", "is one minus the right value.", lambda e: 1 - e),
    ("off_by_one", "is too large by exactly one.", lambda e: e + 1),
    ("off_by_one", "is too small by exactly one.", lambda e: e - 1),
    ("squared", "is the square of the right value: a square root is missing.", np.square),
    ("square_root", "is the square root of the right value: one root too many.", np.sqrt),
    ("reciprocal", "is one over the right value: a ratio is upside down.", lambda e: 1 / e),
    ("factor", "is twice the right value.", lambda e: e * 2),
    ("factor", "is half the right value.", lambda e: e / 2),
    ("integer_truncation", f"is cut to whole numbers. {INTEGER_ARRAY}", np.trunc),
    ("integer_truncation", "is rounded down to whole numbers, as `//` does.", np.floor),
]
# Factors that come from an argument, whose name fills the braces.
SIZES: list[tuple[str, Size]] = [
    ("`{}`", lambda a: float(a.item())),
    ("n, the length of `{}`: a sum and a mean are mixed up", len),
    ("n/(n−1), for the n rows of `{}`: n and n−1 are mixed up", lambda a: 1 / (1 - 1 / len(a))),
    (
        "√(n/(n−1)), for the n rows of `{}`: n and n−1 are mixed up",
        lambda a: (1 - 1 / len(a)) ** -0.5,
    ),
    ("√n, where n is the length of `{}`", lambda a: len(a) ** 0.5),
    ("the number of columns of `{}`", lambda a: a.shape[1]),
    ("k, the number of distinct values in `{}`", lambda a: len(np.unique(a))),
]


@dataclass(frozen=True)
class Pair:
    got: Array
    expected: Array
    args: Args
    is_wrong: bool


def numeric_slip(card: Scorecard, only: str | None = None) -> Diagnosis | None:
    """The first slip that accounts for one part on every case."""
    for subject, pairs, tolerance in _wrong_parts(card, only):
        for name, message in _slips(card.exercise, pairs, tolerance):
            return Diagnosis(name, f"{subject} {message}")
    return None


def not_converged(evidence: Evidence) -> Diagnosis | None:
    code = evidence.script.code_of(evidence.task.name)
    for subject, pairs, tolerance in _wrong_parts(evidence.attempt.card):
        may_iterate = tolerance.floor == 1 and tolerance.rtol >= 1e-4
        if not may_iterate or any(p.got.shape != p.expected.shape for p in pairs):
            continue
        wrong = [pair for pair in pairs if pair.is_wrong]
        errors = [np.max(np.abs(p.got - p.expected)) / np.max(np.abs(p.expected)) for p in wrong]
        if np.median(errors) < 0.1 and LOOP.search(code) and DESCENT.search(code):
            near = f"{subject} is near the right one, but not near enough."
            cause = "The iteration seems to stop before it has converged: run it until it settles."
            return Diagnosis("not_converged", f"{near} {cause}")
    return None


def _wrong_parts(
    card: Scorecard, only: str | None = None
) -> Iterator[tuple[str, list[Pair], Numbers]]:
    returned = [trial for trial in card.trials if trial.returned]
    for part, comparison in card.exercise.answer.parts.items():
        is_probed = isinstance(comparison, Numbers | Labels) and only in (None, part)
        pairs = _pairs(card.exercise, returned, part) if is_probed else []
        if sum(pair.is_wrong for pair in pairs) >= 2:
            tolerance = comparison if isinstance(comparison, Numbers) else Numbers()
            yield f"Your `{part}`" if part else "Your result", pairs, tolerance


def _pairs(exercise: Exercise, trials: list[Trial], part: str) -> list[Pair]:
    def numbers(value: object) -> Array:
        return as_numbers(exercise.answer.pick(value, part)).squeeze()

    try:
        return [
            Pair(numbers(t.outcome.value), numbers(t.case.expected), t.case.args, part in t.faults)
            for t in trials
        ]
    except (Mismatch, ValueError):
        return []


def _slips(exercise: Exercise, pairs: list[Pair], tolerance: Numbers) -> Iterator[tuple[str, str]]:
    # Many a slip gives nothing but zeros.
    is_telling = any(np.any(np.abs(pair.got) > 1e-9) for pair in pairs)
    if all(_explains(np.asarray, pair, tolerance) for pair in pairs):
        return  # the values are in their places, under the wrong labels
    for name, message, change in CHANGES:
        if is_telling and all(_explains(change, pair, tolerance) for pair in pairs):
            yield name, message
    for position, parameter in enumerate(
        exercise.parameters if exercise.kind == "function" else ()
    ):
        for label, size in SIZES:
            for verb, power in (("multiplied", 1), ("divided", -1)):
                changes = (partial(_scaled, size, pair.args[position], power) for pair in pairs)
                if all(_explains(change, pair, tolerance) for change, pair in zip(changes, pairs)):
                    yield "factor", f"is the right value {verb} by {label.format(parameter)}."

    wrong = [pair for pair in pairs if pair.is_wrong]
    if all(p.expected.ndim == 1 and p.got.shape == p.expected.shape * 2 for p in wrong):
        cause = "A column (n, 1) met a vector (n,), and numpy paired every entry with every other."
        yield "broadcasting", f"is a square array. {cause}"
    if is_telling and all(pair.got.shape == pair.expected.shape for pair in pairs):
        yield from _inexact_slips(pairs, tolerance)


def _inexact_slips(pairs: list[Pair], tolerance: Numbers) -> Iterator[tuple[str, str]]:
    wrong = [pair for pair in pairs if pair.is_wrong]
    for decimals in range(9):
        if all(np.allclose(p.got, p.expected.round(decimals), 1e-12, 1e-12) for p in pairs):
            yield "rounded", f"is rounded to {decimals} decimal places, which loses too much."
    if all(_has_integers(p) and np.any(p.expected % 1) and not np.any(p.got % 1) for p in wrong):
        yield "integer_truncation", f"has only whole numbers when the input does. {INTEGER_ARRAY}"
    if all(_is_shuffled(pair) for pair in wrong):
        yield "reordered", "has the right values in another order."
    ratio = np.sum(wrong[0].got * wrong[0].expected) / np.sum(wrong[0].expected ** 2)
    if abs(ratio) > 1e-9 and all(_explains(lambda e: e * ratio, p, tolerance) for p in pairs):
        yield "factor", "is the right value times a constant, the same in every case."


def _scaled(size: Size, argument: object, power: int, expected: Array) -> Array:
    return expected * float(size(np.asarray(argument))) ** power


def _explains(change: Change, pair: Pair, tolerance: Numbers) -> bool:
    try:
        changed = np.squeeze(change(pair.expected))
    except (IndexError, TypeError, ValueError, ZeroDivisionError):
        return False
    if changed.shape != pair.got.shape or not np.all(np.isfinite(changed)):
        return False
    return bool(np.all(np.abs(pair.got - changed) <= tolerance.allowance(changed)))


def _has_integers(pair: Pair) -> bool:
    return any(isinstance(arg, np.ndarray) and arg.dtype.kind == "i" for arg in pair.args)


def _is_shuffled(pair: Pair) -> bool:
    is_varied = len(np.unique(pair.expected)) > 5
    return is_varied and np.allclose(np.sort(pair.got, None), np.sort(pair.expected, None))
