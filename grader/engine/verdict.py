"""An attempt's status and score, and then, only if it is not right, its explanation."""

import logging
import math
from dataclasses import dataclass

from grader.authoring import Lab
from grader.engine import review
from grader.engine.attempts import Attempt
from grader.engine.diagnosis import causes, mistakes
from grader.engine.diagnosis.explain import explain
from grader.engine.diagnosis.labs import explain_lab
from grader.engine.diagnosis.mistakes import Match
from grader.engine.result import ExerciseResult, Status
from grader.engine.session import FATAL, Workspace
from grader.engine.task import Task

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
    if share == 1:
        return Scored(attempt, result)

    result.kinds = {kind: card.share(kind=kind) for kind in exercise.cases}
    result.parts = {part: card.share(part=part) for part in exercise.answer.parts if part}
    match = mistakes.match(task, card)
    share = max(share, _credit(task, match))
    if share < task.terms.slip_credit and (
        mistakes.stopped_early(task, card) or (not match and mistakes.tuple_order(card))
    ):
        share = task.terms.slip_credit
    if isinstance(exercise, Lab):  # whose answers are worked out one by one
        credits = [
            max(own, _credit(task, mistakes.match(task, card, only=part))) if own < 1 else own
            for part, own in result.parts.items()
        ]
        share = max(share, sum(credits) / len(credits))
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
    if result.status in ("passed", "needs_review"):
        return result
    try:
        if isinstance(attempt.task.exercise, Lab):
            explain_lab(result, workspace, attempt)
        else:
            explain(result, workspace, attempt, scored.match)
    except Exception as error:  # the score stands without its explanation
        log.warning("Could not explain %s: %s: %s", result.name, type(error).__name__, error)
        log.debug("The error in full", exc_info=error)
    return result


def _credit(task: Task, match: Match | None) -> float:
    """Return the share that a known mistake earns, if it explains every wrong value."""
    if not match or not match.explains_all:
        return 0
    usual = task.terms.slip_credit if match.mistake.is_slip else 0
    return task.terms.part_credit.get(match.mistake.id, usual)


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
    if dropped := sorted(script.needed([name]) - set(attempt.plan.steps)):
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
