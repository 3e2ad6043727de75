"""Matching an answer with the exercise's own mistakes, by behaviour."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grader.authoring import Exercise, Mismatch
from grader.authoring.comparison import WHOLE
from grader.authoring.exercise import Function, Mistake
from grader.authoring.values import fresh
from grader.engine.scoring import Scorecard, Trial, difference, faults, is_right, read_part
from grader.engine.task import Task

# A mistake can create ties that the data was cleared of, and a student may break them another way.
# So a match may miss this share of the cases, if it gives the very same wrong value on several.
MAX_AGREEMENTS = 20_000  # that are remembered for one exercise
MAX_MISSED_SHARE = 0.3
MIN_SHARED_WRONG_VALUES = 3
# How much of the objective's fall a search that stops early may leave: on average, and at most.
MEAN_SHORTFALL, MAX_SHORTFALL = 0.05, 0.25
MAX_REORDERED_PARTS = 4


@dataclass(frozen=True)
class Match:
    """`parts` are the wrong parts that the mistake accounts for, on all but `missed` cases."""

    mistake: Mistake
    implementation: Function | None
    parts: frozenset[str]
    missed: int
    explains_all: bool

    def shows(self, task: Task, trial: Trial) -> bool:
        """Whether a failing trial is an instance of the mistake."""
        if self.implementation is None:
            return any(fault.mistake == self.mistake.id for fault in trial.faults.values())
        wrong = self.parts & _wrong_parts(task, trial)
        return bool(wrong) and all(_agree(task, self.implementation, trial, p) for p in self.parts)


def match(task: Task, card: Scorecard, only: str | None = None) -> Match | None:
    """The mistake that the evidence singles out, if there is one: overall, or for one part."""
    wrong = [trial for trial in card.trials if not trial.is_right]
    wrong_parts = frozenset(part for trial in wrong for part in _wrong_parts(task, trial))
    wrong_parts = wrong_parts if only is None else wrong_parts & {only}
    matches = list(_matches(task, card, wrong_parts, only))
    if not matches:
        return _named_by_a_judge(task, wrong, wrong_parts)

    def strength(match: Match) -> tuple[bool, int]:
        return not match.missed, len(match.parts)

    best = max(matches, key=strength)
    equals = [other for other in matches if strength(other) == strength(best)]
    has_rival = any(other.parts & best.parts and other.mistake != best.mistake for other in equals)
    return None if has_rival else best


def stopped_early(task: Task, card: Scorecard) -> bool:
    """Tell whether the answers are those of a right search that stopped early, which is a slip.

    They nearly reach the minimum of the exercise's objective on every case, and are not those of
    a listed misunderstanding. Only the graded values decide.
    """
    if not (objective := task.exercise.objective):
        return False
    shortfalls = [_shortfall(task.exercise, objective, trial) for trial in card.trials]
    if not (np.mean(shortfalls) <= MEAN_SHORTFALL and max(shortfalls) <= MAX_SHORTFALL):
        return False
    return all(match.mistake.is_slip for match in _matches(task, card, frozenset({WHOLE}), None))


def tuple_order(card: Scorecard) -> tuple[str, ...] | None:
    """Return the order in which the parts were given, if only their order in a tuple is wrong."""
    exercise, parts = card.exercise, tuple(card.exercise.answer.parts)
    values = [trial.outcome.value for trial in card.trials]
    if not may_be_reordered(values, len(parts)):
        return None
    for order in itertools.permutations(parts):
        named = (t.outcome.with_value(dict(zip(order, t.outcome.value))) for t in card.trials)
        if all(is_right(exercise, t.case, each) for t, each in zip(card.trials, named)):
            return order
    return None


def may_be_reordered(values: list[object], count: int) -> bool:
    """Tell whether each value is a short tuple with an item for each of `count` parts."""
    are_tuples = all(isinstance(v, tuple | list) and len(v) == count for v in values)
    return are_tuples and 1 < count <= MAX_REORDERED_PARTS


def _shortfall(exercise: Exercise, objective: Function, trial: Trial) -> float:
    """Return the share of the objective's fall, from all zeros to the key, that is still to go."""
    if trial.is_right:
        return 0.0
    if not trial.returned or trial.faults[WHOLE].fault != "value":
        return np.inf
    case = trial.case
    got, key = (
        read_part(exercise.answer, WHOLE, value, case.expected)
        for value in (trial.outcome.value, case.expected)
    )
    with np.errstate(all="ignore"):
        start, reached, least = (objective(v, *fresh(case.args)) for v in (0 * key, got, key))
        return abs(np.divide(reached - least, start - least))


def _matches(
    task: Task, card: Scorecard, wrong_parts: frozenset[str], only: str | None
) -> Iterator[Match]:
    wrong = [trial for trial in card.trials if not trial.is_right]
    for mistake in task.exercise.mistakes.values():
        for implementation in mistake.implementations:
            misses = {part: _misses(task, implementation, card, part) for part in wrong_parts}
            alike = {part: missed for part, missed in misses.items() if missed is not None}
            # A lab's answers are worked out one by one, so a mistake in one need not be in another.
            if alike and (only or not _spoils_more(task, implementation, wrong, set(alike))):
                missed = max(alike.values())
                is_whole = not missed and alike.keys() == wrong_parts
                yield Match(mistake, implementation, frozenset(alike), missed, is_whole)


def _named_by_a_judge(task: Task, wrong: list[Trial], parts: frozenset[str]) -> Match | None:
    """A judge's test of a random answer may miss now and then, so most cases are enough."""
    named = [{f.mistake for f in trial.faults.values() if f.mistake} for trial in wrong]
    ids, missed = set().union(*named), named.count(set())
    if len(ids) != 1 or 2 * missed >= len(wrong):
        return None
    explains_all = not missed and all(f.mistake for t in wrong for f in t.faults.values())
    return Match(task.exercise.mistakes[ids.pop()], None, parts, missed, explains_all)


def _wrong_parts(task: Task, trial: Trial) -> set[str]:
    return set(trial.faults if trial.returned else task.exercise.answer.parts)


def _misses(task: Task, implementation: Function, card: Scorecard, part: str) -> int | None:
    """On how many cases the two differ, or None if they are not alike."""
    missed = shared = 0
    for trial in sorted(card.trials, key=lambda trial: trial.is_right):
        if not _agree(task, implementation, trial, part):
            missed += 1
            if missed > MAX_MISSED_SHARE * len(card.trials):
                return None
        elif part in trial.faults:
            # Two exceptions, NaNs or unreadable values are alike, but that proves nothing.
            shared += _is_readable(task, task.wrong_answer(implementation, trial.case), part)
    return missed if shared >= (MIN_SHARED_WRONG_VALUES if missed else 1) else None


def _agree(task: Task, implementation: Function, trial: Trial, part: str) -> bool:
    """Tell whether a mistake gives what the student gave. Many give the very same bytes."""
    if not trial.outcome.digest:
        return _is_alike(task, implementation, trial, part)
    seen = implementation, trial.case, part, trial.outcome.ending, trial.outcome.digest
    if (verdict := task.agreements.get(seen)) is None:
        verdict = _is_alike(task, implementation, trial, part)
        if len(task.agreements) < MAX_AGREEMENTS:
            task.agreements[seen] = verdict
    return verdict


def _is_alike(task: Task, implementation: Function, trial: Trial, part: str) -> bool:
    exercise, case = task.exercise, trial.case
    theirs = task.wrong_answer(implementation, case)
    if not _is_readable(task, theirs, part):
        return part in _wrong_parts(task, trial)
    if not trial.returned:
        return False
    if difference(exercise.answer, part, trial.outcome.value, theirs, case.args) is None:
        return True
    # Where both are right, they may have broken a tie differently.
    return part not in trial.faults and part not in faults(
        exercise, theirs, case.expected, case.args
    )


def _is_readable(task: Task, answer: object, part: str) -> bool:
    if isinstance(answer, Exception):
        return False
    try:
        read_part(task.exercise.answer, part, answer, answer)
    except Mismatch:
        return False
    return True


def _spoils_more(task: Task, implementation: Function, wrong: list[Trial], parts: set[str]) -> bool:
    """A mistake that would also spoil a part which the student always has right is not theirs."""
    right = task.exercise.answer.parts.keys() - {p for trial in wrong for p in trial.faults} - parts
    for trial in wrong if right else ():
        theirs, case = task.wrong_answer(implementation, trial.case), trial.case
        comparable = trial.returned and not isinstance(theirs, Exception)
        spoilt = (right & faults(task.exercise, theirs, k, case.args).keys() for k in case.accepted)
        if comparable and all(spoilt):
            return True
    return False
