"""Why an exercise is unsound, in words that tell its author what to change."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.authoring import Exercise, Mismatch
from grader.authoring.cases import Case
from grader.compare import Numbers
from grader.compare.forms import as_numbers
from grader.engine.scoring import Scorecard, Trial, faults, read_part

NEAR = 1e-2
LOOSE = 0.05
NUDGE = 1e-11
TIES = "Keep such cases out with `require`, or accept every right answer with a `judge`."


def right_work_fails(exercise: Exercise, trial: Trial) -> str:
    gap = _gap(exercise, trial)
    if trial.returned and not exercise.judges and has_tie(exercise, trial.case):
        return f"The case has a tie, which the two solutions break differently. {TIES}"
    if gap and gap < NEAR:
        return (
            f"The tolerance is too tight: it is off by only {gap:.1g} of the answer. Raise `rtol`."
        )
    return ""


def mistake_passes(card: Scorecard) -> str:
    gap = max(_gap(card.exercise, trial) for trial in card.trials)
    if gap > 1e-9:
        return f"The tolerance is too loose: it is off by {gap:.1g} of the answer. Lower `rtol`."
    return "It goes unnoticed, for it gives the right answer every time. Add a case that shows it."


def untried(exercise: Exercise) -> Iterator[str]:
    """Say what `verify` cannot show, because the exercise has no solution to show it with."""
    if not exercise.alternatives:
        yield "No other right solution was tried, so one may fail. Add an `@exercise.alternative`."
    if not exercise.mistakes:
        yield "No wrong solution was tried but stubs, so one may pass. Add an `@exercise.mistake`."


def weaknesses(exercise: Exercise, cases: list[Case]) -> Iterator[tuple[str, str]]:
    """Those that show even where the exercise has no alternative or mistake to reveal them."""
    for part, comparison in exercise.answer.parts.items():
        of = f" of `{part}`" if part else ""
        if isinstance(comparison, Numbers) and part not in exercise.judges:
            if comparison.rtol >= LOOSE:
                yield f"the tolerance{of} is too loose", f"answers {comparison.rtol:.0%} off pass"
            elif comparison.rtol < 1e-10 and comparison.atol <= 1e-10:
                yield f"the tolerance{of} is too tight", "rounding error alone can fail right work"
    for case in cases if not exercise.judges else ():
        if has_tie(exercise, case):
            yield f"a case of the kind {case.kind!r} has a tie", TIES
            return


def has_tie(exercise: Exercise, case: Case) -> bool:
    """Whether the key jumps when the data moves by less than any rounding that matters."""
    rng = np.random.default_rng(0)
    for _ in range(3):
        # Whole numbers in one column are more likely to be labels or indices than data.
        args = tuple(
            arg + NUDGE * np.max(np.abs(arg), initial=0) * rng.uniform(-1, 1, arg.shape)
            if isinstance(arg, np.ndarray)
            and (arg.dtype.kind == "f" or (arg.dtype.kind == "i" and arg.ndim == 2))
            and (arg.ndim == 2 or np.any(arg % 1))
            else arg
            for arg in case.args
        )
        with contextlib.suppress(Exception):  # the nudge made the arguments invalid
            nudged = exercise.run(exercise.yardstick or exercise.reference, args)
            if faults(exercise, nudged, case.expected, case.args):
                return True
    return False


def _gap(exercise: Exercise, trial: Trial) -> float:
    """The largest difference from the key, as a share of the key's size."""

    def numbers(part: str, side: Any) -> Any:
        return as_numbers(read_part(exercise.answer, part, side, trial.case.expected))

    gaps = [0.0]
    for part, comparison in exercise.answer.parts.items():
        with contextlib.suppress(Mismatch):
            if isinstance(comparison, Numbers):
                got, wanted = numbers(part, trial.outcome.value), numbers(part, trial.case.expected)
                gaps.append(np.max(np.abs(got - wanted)) / (np.max(np.abs(wanted)) or 1))
    return max(gaps)
