"""The share of the marks that work earns when it is not all right: its right cases, and its slips.

Only the graded values decide, and never a search that has a time limit.
"""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.comparison import WHOLE
from grader.compare import Numbers
from grader.compare.forms import as_numbers, by_name
from grader.engine.attempts import Attempt
from grader.engine.diagnosis import mistakes
from grader.engine.diagnosis.mistakes import Match
from grader.engine.scoring import Scorecard, Trial, try_out

ITERATES = re.compile(r"\b(for|while|minimize)\b|iter")
MIN_KEPT = 2 / 3  # of the entries: one of two values is not a slip but half of an answer

# Each undoes a convention, given the student's values and the key's.
CONVENTIONS: dict[str, Callable[[Array, Array], Array]] = {
    "transposed": lambda got, key: got.T,
    "in reverse order": lambda got, key: got[::-1],
    "in reverse order of columns": lambda got, key: got[:, ::-1],
    "in an order with the first last": lambda got, key: np.roll(got, 1, -1),
    "flattened": lambda got, key: got.reshape(key.shape),
    "in per cent": lambda got, key: got / 100,
    "short of the first entry": lambda got, key: np.concatenate([key[..., :1], got], -1),
    "short of the last entry": lambda got, key: np.concatenate([got, key[..., -1:]], -1),
    "short of the last row": lambda got, key: np.concatenate([got, key[-1:]]),
}


def earned_share(
    attempt: Attempt, match: Match | None, part: str | None = None
) -> tuple[float, str]:
    """Return the share that an answer, or one part of it, earns, and a note if it has two slips."""
    slip_credit = attempt.task.terms.slip_credit
    share, note = _share(attempt, attempt.card, match, part), ""
    is_typed = attempt.task.exercise.must_be_computed and attempt.has_typed_in(attempt.task.name)
    if is_typed or share >= slip_credit or (match and match.explains_all):
        return share, note
    with np.errstate(all="ignore"):
        for convention, card in _rearranged(attempt.card, part):
            other = mistakes.match(attempt.task, card, part) if card.share(part=part) < 1 else None
            found = _share(attempt, card, other, part)
            # An arrangement that suits a few cases may do so by chance.
            if found >= 0.5 and slip_credit * found > share:
                share = slip_credit * found
                note = f"Your values are {convention}, which is a slip too." if found < 1 else ""
            if found == 1:
                break
    return share, note


def _share(attempt: Attempt, card: Scorecard, match: Match | None, part: str | None) -> float:
    task, share = attempt.task, card.share(part=part)
    if match and match.explains_all:
        usual = task.terms.slip_credit if match.mistake.is_slip else 0
        share = max(share, task.terms.part_credit.get(match.mistake.id, usual))
    if share < task.terms.slip_credit and mistakes.stopped_early(task, card):
        # A formula that comes near, such as ridge for least squares, has not stopped early.
        return task.terms.slip_credit if ITERATES.search(attempt.code) else share
    return share


def _rearranged(card: Scorecard, only: str | None) -> Iterator[tuple[str, Scorecard]]:
    """Yield the scorecard as it would be with each convention undone."""
    if not all(trial.returned for trial in card.trials):
        return
    parts = card.exercise.answer.parts
    changes: dict[str, Callable[[Trial], Any]] = {}
    for part in [only] if only else parts:
        if isinstance(parts[part], Numbers) and card.share(part=part) < 1 and _is_whole(card, part):
            of = f" in `{part}`" if part else ""
            changes |= {
                name + of: partial(_undone, card, part, f) for name, f in CONVENTIONS.items()
            }
    values = [trial.outcome.value for trial in card.trials]
    if mistakes.may_be_reordered(values, len(parts)):
        for order in list(itertools.permutations(parts))[1:]:
            changes[f"in the order ({', '.join(order)})"] = partial(_named, order)
    for name, change in changes.items():
        with contextlib.suppress(Mismatch, ValueError, IndexError, TypeError):
            outcomes = [trial.outcome.with_value(change(trial)) for trial in card.trials]
            trials = [try_out(card.exercise, t.case, o) for t, o in zip(card.trials, outcomes)]
            yield name, Scorecard(card.exercise, trials)


def _is_whole(card: Scorecard, part: str) -> bool:
    """Tell whether a part is made of numbers, and in some case has most of the key's entries."""
    pick, pairs = (
        card.exercise.answer.pick,
        ((t.outcome.value, t.case.expected) for t in card.trials),
    )
    try:
        sizes = [[as_numbers(pick(side, part)).size for side in pair] for pair in pairs]
    except (Mismatch, ValueError, TypeError):
        return False
    return any(got >= MIN_KEPT * key for got, key in sizes)


def _named(order: tuple[str, ...], trial: Trial) -> dict[str, Any]:
    return dict(zip(order, trial.outcome.value))


def _undone(card: Scorecard, part: str, undo: Callable[[Array, Array], Array], trial: Trial) -> Any:
    """Return a trial's value with one part rearranged. Raises if that cannot be what happened."""
    answer, value = card.exercise.answer, trial.outcome.value
    given, wanted = answer.pick(value, part), answer.pick(trial.case.expected, part)
    got, key = as_numbers(given).squeeze(), as_numbers(wanted).squeeze()
    found = undo(np.atleast_1d(got) if key.ndim else got, key)
    # Where both sides have labels, those say which value is which.
    is_labelled = all(isinstance(by_name(side), dict) for side in (given, wanted))
    if found.shape != key.shape or (is_labelled and found.size == got.size > 1):
        raise ValueError("this is not how the answer differs")
    readable = (n for n in answer.parts if n not in trial.faults or trial.faults[n].fault != "form")
    return found if part == WHOLE else {n: answer.pick(value, n) for n in readable} | {part: found}
