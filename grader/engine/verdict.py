"""An attempt's status and score, and then, only if it is not right, its explanation."""

import logging
import math
from dataclasses import dataclass

import numpy as np

from grader.authoring.plain import tag_of
from grader.engine import review
from grader.engine.attempts import Attempt
from grader.engine.credit import earned_share
from grader.engine.diagnosis import causes, mistakes
from grader.engine.diagnosis.mistakes import Match
from grader.engine.result import Diagnosis, ExerciseResult, Status
from grader.engine.runners import runner_for
from grader.engine.scoring import Scorecard
from grader.engine.session import FATAL, Workspace

log = logging.getLogger("statgrade")


@dataclass(frozen=True)
class Scored:
    """An attempt with its result, which has a score but no explanation yet."""

    attempt: Attempt
    result: ExerciseResult
    match: Match | None = None

    @property
    def merit(self) -> float:
        """Rank it among other files' attempts. An unsettled one may be right, so ranks high."""
        if self.result.status == "passed":
            return math.inf
        return self.result.max_score if self.result.score is None else self.result.score


def score(workspace: Workspace, attempt: Attempt) -> Scored:
    task, card = attempt.task, attempt.card
    exercise, points, share = task.exercise, task.terms.points, card.share()
    result = ExerciseResult(exercise, "passed", points, points, notes=_notes(attempt))
    result.file = attempt.plan.script.document.name
    result.is_form_only = _note_forms(result, card)
    if share == 1:
        _charge_for_ignored_argument(result, attempt)
        return Scored(attempt, result)

    result.kinds = {t.case.kind: card.share(kind=t.case.kind) for t in card.trials}
    result.parts = {part: card.share(part=part) for part in exercise.answer.parts if part}
    match = mistakes.match(task, card)
    if runner_for(exercise).has_separate_parts:
        credits = [
            earned_share(attempt, mistakes.match(task, card, part), part) if own < 1 else (1, "")
            for part, own in result.parts.items()
        ]
        weights = list(exercise.weights.values())
        share = np.average([credit for credit, _ in credits], weights=weights).item()
    else:
        credits = [earned_share(attempt, match)]
        share = credits[0][0]
    result.notes += [note for _, note in credits if note]
    result.package = causes.missing_package(workspace.submission, attempt)
    result.status = _status(attempt, share, result.package)
    # Rounding must never turn wrong work into full marks.
    earned = (
        round(points * share, 2) if share == 1 else min(round(points * share, 2), points - 0.01)
    )
    result.score = {"needs_package": None, "forbidden": 0.0}.get(result.status, max(earned, 0.0))
    if result.status not in ("needs_package", "forbidden"):
        review.hold_if_unjudged(result, attempt)
    return Scored(attempt, result, match)


def explained(workspace: Workspace, scored: Scored) -> ExerciseResult:
    result, attempt = scored.result, scored.attempt
    if result.status == "passed" or result.diagnosis:
        return result
    try:
        with np.errstate(all="ignore"):
            runner_for(result.exercise).explain(result, workspace, attempt, scored.match)
    except Exception as error:  # the score stands without its explanation
        log.warning("Could not explain %s: %s: %s", result.name, type(error).__name__, error)
        log.debug("The error in full", exc_info=error)
    return result


def _note_forms(result: ExerciseResult, card: Scorecard) -> bool:
    """Say which parts a check judges only by their form, and tell whether that is all of them."""
    key, parts = card.trials[0].case.expected, card.exercise.answer.parts
    forms = [f"`{p}`" for p in parts if isinstance(key, dict) and tag_of(key.get(p)) == "form"]
    if 0 < len(forms) < len(parts):
        told = "Whether it is right is found out when your work is graded"
        result.notes.append(f"A check sees only the form of {', '.join(forms)}. {told}.")
    return len(forms) == len(parts)


def _charge_for_ignored_argument(result: ExerciseResult, attempt: Attempt) -> None:
    """Count it as a slip if the function never reads an argument whose use no value can show."""
    exercise, definition = result.exercise, attempt.plan.script.definition(result.name)
    if not definition or "locals" in definition.reads or attempt.task.terms.slip_credit == 1:
        return
    for asked, own in zip(exercise.parameters, definition.parameters):
        if asked in exercise.must_read and own in definition.unused_parameters:
            result.score = round(attempt.task.terms.slip_credit * result.max_score, 2)
            result.status = "partial" if attempt.task.terms.slip_credit else "failed"
            message = f"Your results are right, but {result.name} never reads `{own}`. Use it."
            result.diagnosis = Diagnosis("argument_unused", message, definition.location)


def _status(attempt: Attempt, share: float, package: str | None) -> Status:
    outcomes = [trial.outcome for trial in attempt.card.trials]
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    roots = {causes.first_cause(attempt.plan.script, attempt.failures, f).kind for f in failures}
    if "Forbidden" in roots:
        return "forbidden"
    if package and package not in attempt.task.terms.unsupported:
        return "needs_package"
    for outcome in outcomes:
        if outcome.ending in FATAL:
            return outcome.ending  # type: ignore[return-value]
        if outcome.causes and outcome.failure and outcome.failure.kind in FATAL:
            return outcome.failure.kind  # type: ignore[return-value]
    if share:
        return "partial"
    if len(failures) < len(outcomes):
        return "failed"
    return "missing" if roots == {"NotDefined"} else "error"


def _notes(attempt: Attempt) -> list[str]:
    script, name = attempt.plan.script, attempt.task.name
    notes = []
    statements = [script.statements[index] for index in script.binding(name)]
    definitions = [s for s in statements if s.role in ("function", "broken")]
    working = [
        script.statements[index]
        for index in script.binding(name)
        if script.statements[index].role == "function" and index not in attempt.failures
    ]
    if len(definitions) > 1 and working:
        which = "the last" if working[-1] is definitions[-1] else "the last that runs"
        count = len(definitions)
        notes.append(
            f"{name} is defined {count} times; {which}, at {working[-1].location}, counts."
        )
    left_out = script.needed([name]) - set(attempt.plan.counted_steps)
    # A homework goes on after each answer, and that is worth a note only if it changes the answer.
    if attempt.task.run_name:
        left_out &= set(script.binding(name))
    if dropped := sorted(left_out):
        later = script.statements[dropped[0]]
        changed = ", ".join(sorted(later.binds | later.touches))
        notes.append(f"Graded with {changed} as it stood before the change at {later.location}.")
    if attempt.card.is_rounded and attempt.card.share() == 1:
        notes.append("A value is rounded. That costs nothing, but round only what you print.")
    if any(trial.outcome.changed_input for trial in attempt.card.trials):
        notes.append(
            f"{name} changes an array that it is given. That costs nothing, but work on a copy."
        )
    return notes
