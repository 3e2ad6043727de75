"""From what the calls returned to a share of the marks. Only a received, right value earns any."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from grader.authoring import Comparison, Exercise, Mismatch
from grader.authoring.cases import Case
from grader.authoring.comparison import WHOLE
from grader.authoring.values import Args, fresh
from grader.compare.forms import by_row_number
from grader.engine.session import Outcome
from grader.sandbox import wire


@dataclass(frozen=True)
class Trial:
    """One call. `faults` has the parts that are wrong, if it returned.

    `is_rounded` says that some part is right only as a rounding of the key.
    """

    case: Case
    outcome: Outcome
    faults: dict[str, Mismatch]
    is_rounded: bool = False

    @property
    def returned(self) -> bool:
        return self.outcome.ending == "returned"

    @property
    def is_right(self) -> bool:
        return self.returned and not self.faults


@dataclass(frozen=True)
class Scorecard:
    exercise: Exercise
    trials: list[Trial]

    @property
    def is_rounded(self) -> bool:
        """Whether some right value was right only as a rounding of the key."""
        return any(trial.is_rounded for trial in self.trials)

    @cached_property
    def constant_parts(self) -> set[str]:
        """Parts that never change while the key's do. They are right by luck, if at all."""
        answer, returned = self.exercise.answer, [t for t in self.trials if t.returned]
        if len(returned) < 2 or all(trial.is_right for trial in self.trials):
            return set()
        return {
            part
            for part in answer.parts
            if _is_constant(answer, part, (trial.outcome.value for trial in returned))
            and not _is_constant(answer, part, (trial.case.expected for trial in self.trials))
        }

    def share(self, *, kind: str | None = None, part: str | None = None) -> float:
        marks = [
            trial.returned and name not in trial.faults and name not in self.constant_parts
            for trial in self.trials
            for name in self.exercise.answer.parts
            if kind in (None, trial.case.kind) and part in (None, name)
        ]
        return sum(marks) / len(marks)


def try_out(exercise: Exercise, case: Case, outcome: Outcome) -> Trial:
    if outcome.ending != "returned":
        return Trial(case, outcome, {})
    # A Series or a dict may be meant by position or by its keys.
    readings = {id(value): value for value in (outcome.value, by_row_number(outcome.value))}
    verdicts = []
    for value, expected in itertools.product(readings.values(), case.accepted):
        verdicts.append(faults(exercise, value, expected, case.args))
        if not verdicts[-1]:
            break
    return Trial(case, outcome, min(verdicts, key=len))


def faults(exercise: Exercise, value: Any, expected: Any, args: Args) -> dict[str, Mismatch]:
    found = {}
    for part in exercise.answer.parts:
        mismatch = difference(exercise.answer, part, value, expected, args)
        if mismatch and mismatch.fault == "value" and part in exercise.judges:
            mismatch = _judged(exercise, part, value, expected, args, mismatch)
        if mismatch:
            found[part] = mismatch
    return found


def difference(
    answer: Comparison, part: str, value: Any, expected: Any, args: Args
) -> Mismatch | None:
    """How one part of two answers differs, under the comparison's own equivalences."""
    comparison = answer.parts[part]
    try:
        with np.errstate(all="ignore"):
            got, wanted = (read_part(answer, part, side, expected) for side in (value, expected))
            comparison.compare(got, wanted, args)
    except Mismatch as mismatch:
        return mismatch.with_traceback(None)
    return None


def read_part(answer: Comparison, part: str, value: Any, expected: Any) -> Any:
    wanted = answer.pick(expected, part)
    try:
        return answer.parts[part].read(answer.pick(value, part), wanted)
    except (ValueError, TypeError, OverflowError, RecursionError, IndexError):
        if value is expected:
            raise
        # Otherwise an outlandish value could cause a grader error.
        raise Mismatch("The value is not in a form that can be read.", "form") from None


def run_judge(exercise: Exercise, part: str, value: Any, expected: Any, args: Args) -> None:
    def read(side: Any) -> Any:
        if part == WHOLE:
            return read_part(exercise.answer, part, side, expected)
        return _LazyParts(exercise.answer, side, expected)

    with np.errstate(all="ignore"):
        exercise.judges[part](read(value), read(expected), *fresh(args))


class _LazyParts(dict[str, Any]):
    """Reads a part when a judge asks for it, so that one missing part does not cost the rest."""

    def __init__(self, answer: Comparison, value: Any, expected: Any) -> None:
        self._answer, self._values = answer, (value, expected)

    def __missing__(self, part: str) -> Any:
        return read_part(self._answer, part, *self._values)


def _judged(
    exercise: Exercise, part: str, value: Any, expected: Any, args: Args, plain: Mismatch
) -> Mismatch | None:
    try:
        run_judge(exercise, part, value, expected, args)
    except Mismatch as mismatch:
        return mismatch.with_traceback(None)
    except Exception:
        # A judge that fails on the key too is broken, which raises here as our fault.
        run_judge(exercise, part, expected, expected, args)
        return plain
    return None


def _is_constant(answer: Comparison, part: str, values: Iterable[Any]) -> bool:
    try:
        return len({wire.encode(answer.pick(value, part)) for value in values}) == 1
    except (Mismatch, wire.WireError):
        return False
