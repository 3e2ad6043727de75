"""From what the calls returned to a share of the marks. Only a received, right value earns any."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from grader.authoring import Comparison, Exercise, Mismatch
from grader.authoring.cases import Case
from grader.authoring.comparison import WHOLE
from grader.authoring.plain import tag_of
from grader.authoring.values import Args, fresh
from grader.compare.by_type import check_form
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

    def never_changes(self, part: str) -> bool:
        return _is_constant(self.exercise.answer, part, (t.outcome.value for t in self.trials))

    def share(self, *, kind: str | None = None, part: str | None = None) -> float:
        """Return the share that is right: of all, of one kind of case, or of one part."""
        required = [trial for trial in self.trials if trial.case.is_required and not kind]
        if not all(trial.is_right for trial in required):
            return 0.0
        marks = [
            (
                weight,
                trial.returned and name not in trial.faults and name not in self.constant_parts,
            )
            for trial in self.trials
            for name, weight in (self.exercise.weights if part is None else {part: 1}).items()
            if trial.case.kind == kind or not (kind or trial.case.is_required)
        ]
        return sum(weight for weight, is_right in marks if is_right) / sum(w for w, _ in marks)


def try_out(exercise: Exercise, case: Case, outcome: Outcome) -> Trial:
    if outcome.ending != "returned":
        return Trial(case, outcome, {})
    trials = []
    for value, expected in _pairs(case, outcome):
        trials.append(Trial(case, outcome, *_marked(exercise, value, expected, case.args)))
        if trials[-1].is_right and not trials[-1].is_rounded:
            break
    return min(trials, key=lambda trial: (len(trial.faults), trial.is_rounded))


def is_right(exercise: Exercise, case: Case, outcome: Outcome) -> bool:
    """Tell whether a call is right. Unlike `try_out`, this stops at the first wrong part."""
    return outcome.ending == "returned" and any(
        not any(mismatch for _, mismatch, _ in _verdicts(exercise, value, expected, case.args))
        for value, expected in _pairs(case, outcome)
    )


def _pairs(case: Case, outcome: Outcome) -> Iterator[tuple[Any, Any]]:
    """Pair each reading of a value with each accepted key."""
    # A Series or a dict may be meant by position or by its keys.
    readings = {id(value): value for value in (outcome.value, by_row_number(outcome.value))}
    return itertools.product(readings.values(), case.accepted)


def faults(exercise: Exercise, value: Any, expected: Any, args: Args) -> dict[str, Mismatch]:
    return _marked(exercise, value, expected, args)[0]


def difference(
    answer: Comparison, part: str, value: Any, expected: Any, args: Args
) -> Mismatch | None:
    """How one part of two answers differs, beyond rounding and the comparison's equivalences."""
    given, key = _Reading.of(answer, value, expected), _Reading.of(answer, expected, expected)
    mismatch = _compared(answer, part, given, key, args)
    if mismatch and mismatch.fault == "value":
        restored = _before_rounding(answer, [part], given, key, args)
        if restored is not given and not _compared(answer, part, restored, key, args):
            return None
    return mismatch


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
    given, key = (_Reading.of(exercise.answer, side, expected) for side in (value, expected))
    _run_judge(exercise, part, given, key, args)


class _Reading(dict[str, Any]):
    """Reads each part when it is asked for, so that one missing part does not cost the rest."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        self._read = read

    @classmethod
    def of(cls, answer: Comparison, value: Any, expected: Any) -> "_Reading":
        return cls(partial(read_part, answer, value=value, expected=expected))

    def __missing__(self, part: str) -> Any:
        return self.setdefault(part, self._read(part))


def _marked(
    exercise: Exercise, value: Any, expected: Any, args: Args
) -> tuple[dict[str, Mismatch], bool]:
    """Return the wrong parts, and whether any other part is right only before rounding."""
    verdicts = list(_verdicts(exercise, value, expected, args))
    found = {part: mismatch for part, mismatch, _ in verdicts if mismatch}
    return found, any(is_rounded for _, _, is_rounded in verdicts)


def _verdicts(
    exercise: Exercise, value: Any, expected: Any, args: Args
) -> Iterator[tuple[str, Mismatch | None, bool]]:
    """Yield each part, what is wrong with it, and whether it is right only before rounding."""
    answer = exercise.answer
    given, key = _Reading.of(answer, value, expected), _Reading.of(answer, expected, expected)
    for part in answer.parts:
        if isinstance(expected, dict) and tag_of(form := expected.get(part)) == "form":
            yield part, _form_fault(answer, part, value, form), False
            continue
        mismatch, is_rounded = _fault(exercise, part, given, key, args), False
        if mismatch and mismatch.fault == "value":
            used = answer.parts if part in exercise.judges else [part]
            restored = _before_rounding(answer, used, given, key, args)
            if restored is not given and not _fault(exercise, part, restored, key, args):
                mismatch, is_rounded = None, True
        yield part, mismatch, is_rounded


def _form_fault(answer: Comparison, part: str, value: Any, form: Any) -> Mismatch | None:
    try:
        check_form(answer.pick(value, part), form["is"])
    except Mismatch as mismatch:
        return mismatch.with_traceback(None)
    return None


def _before_rounding(
    answer: Comparison, parts: Iterable[str], given: _Reading, key: _Reading, args: Args
) -> _Reading:
    """Return the answer nearest to the key that rounds to the given one, or that one itself.

    It is then compared or judged as any other, so rounding loosens no tolerance.
    """
    restored = _Reading(given.__getitem__)
    for part in parts:
        with contextlib.suppress(Mismatch), np.errstate(all="ignore"):
            got = given[part]
            if (found := answer.parts[part].before_rounding(got, key[part], args)) is not got:
                restored[part] = found
    return restored or given


def _compared(
    answer: Comparison, part: str, given: _Reading, key: _Reading, args: Args
) -> Mismatch | None:
    try:
        with np.errstate(all="ignore"):
            answer.parts[part].compare(given[part], key[part], args)
    except Mismatch as mismatch:
        return mismatch.with_traceback(None)
    return None


def _fault(
    exercise: Exercise, part: str, given: _Reading, key: _Reading, args: Args
) -> Mismatch | None:
    """A value that differs from the key is put to the judge, if there is one."""
    plain = _compared(exercise.answer, part, given, key, args)
    if not plain or plain.fault != "value" or part not in exercise.judges:
        return plain
    try:
        _run_judge(exercise, part, given, key, args)
    except Mismatch as mismatch:
        return mismatch.with_traceback(None)
    except Exception:
        # A judge that fails on the key too is broken, which raises here as our fault.
        _run_judge(exercise, part, key, key, args)
        return plain
    return None


def _run_judge(exercise: Exercise, part: str, given: _Reading, key: _Reading, args: Args) -> None:
    with np.errstate(all="ignore"):
        sides = (side[part] if part == WHOLE else side for side in (given, key))
        exercise.judges[part](*sides, *fresh(args))


def _is_constant(answer: Comparison, part: str, values: Iterable[Any]) -> bool:
    try:
        return len({wire.encode(answer.pick(value, part)) for value in values}) == 1
    except (Mismatch, wire.WireError):
        return False
