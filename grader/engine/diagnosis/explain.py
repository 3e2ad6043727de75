"""Diagnosis in layers, leading with the one most useful message."""

from collections.abc import Callable

from grader.compare import Numbers
from grader.engine.attempts import Attempt
from grader.engine.diagnosis import causes, habits
from grader.engine.diagnosis.evidence import Evidence
from grader.engine.diagnosis.mistakes import Match, tuple_order
from grader.engine.diagnosis.patterns import pattern
from grader.engine.diagnosis.repair import repair
from grader.engine.diagnosis.slips import not_converged, numeric_slip
from grader.engine.result import Diagnosis, Example, Excerpt, ExerciseResult
from grader.engine.scoring import Trial
from grader.engine.session import FATAL, Session, Workspace
from grader.submission.documents import Location

MAX_EXCERPTS = 6
MAX_EXCERPT_LINES = 120
WITHOUT_CAUSE = ("exception", "not_finite", "wrong_shape", "wrong_form", "hidden_only", *FATAL)
Diagnoser = Callable[[Evidence], Diagnosis | None]

# These are certain from the code alone, and would make any match with a mistake a coincidence.
FIRST_PROBES: tuple[Diagnoser, ...] = (
    habits.nothing_returned,
    habits.arguments_reordered,
    habits.notebook_variable,
    habits.input_returned,
)
LATER_PROBES: tuple[Diagnoser, ...] = (
    habits.constant,
    lambda evidence: numeric_slip(evidence.attempt.card),
    habits.differs_between_calls,
    habits.argument_unused,
)
# These infer more than they observe, and so give way to a repair.
LAST_PROBES: tuple[Diagnoser, ...] = (not_converged, habits.argument_ignored)


def explain(
    result: ExerciseResult, workspace: Workspace, attempt: Attempt, match: Match | None
) -> None:
    task = attempt.task
    with Session(workspace, attempt.plan, [task]) as session:
        evidence = Evidence(session, attempt)
        shown = evidence.small_failure(lambda trial: not match or match.shows(task, trial))
        result.diagnosis = _lead(result, evidence, shown, match)
        if shown and result.status not in ("needs_package", "missing"):
            result.example = _example(shown)
            if task.exercise.draw_picture and shown.returned:
                result.illustration = _example(evidence.public_failure or shown)
    # Beside a named cause, a pattern would only distract.
    if result.diagnosis.id in WITHOUT_CAUSE and (found := pattern(attempt.card)):
        result.details.append(found)
    result.code = _excerpts(workspace, attempt, result.diagnosis.location)


def _lead(
    result: ExerciseResult, evidence: Evidence, shown: Trial | None, match: Match | None
) -> Diagnosis:
    attempt, script = evidence.attempt, evidence.script
    failure = shown.outcome.failure if shown else None
    repaired = None
    if result.package:
        cause = causes.first_cause(script, attempt.failures, failure) if failure else None
        return causes.needs_package(result.package, cause, settled=result.score is not None)
    if result.status in FATAL:
        # These words are the watchdog's own. The first has the whole limit in it.
        failure = next(t.outcome.failure for t in evidence.wrong if t.outcome.ending in FATAL)
    elif result.status != "forbidden":
        if found := _first(FIRST_PROBES, evidence):
            return found
        if match:
            return _known_mistake(evidence, shown, match)
        if order := tuple_order(attempt.card):
            given, asked = ", ".join(order), ", ".join(evidence.exercise.answer.parts)
            message = f"The values are right, but in the order ({given}). Return ({asked})."
            return Diagnosis("reordered", message)
        repaired = repair(evidence, shown) if shown else None
    if failure:
        signature = evidence.exercise.signature
        return _joined(causes.exception(script, attempt.failures, failure, signature), repaired)
    if result.status == "forbidden":
        rules = ", ".join(evidence.task.forbid) or "statgrade's own code"
        return Diagnosis(
            "forbidden", f"On some cases, {result.name} calls what is off limits: {rules}."
        )
    if found := _first(LATER_PROBES, evidence):
        return _joined(found, repaired)
    if found := repaired or _first(LAST_PROBES, evidence):
        return found
    if shown is None:
        advice = "No public case shows it, so look for what depends on the particular numbers."
        return Diagnosis("hidden_only", f"{result.name} is wrong on some hidden cases. {advice}")
    return _divergence(evidence, shown)


def _known_mistake(evidence: Evidence, shown: Trial | None, match: Match) -> Diagnosis:
    """Equal real numbers come from the same formula, but many faults end in the same labels."""
    mistake, exercise = match.mistake, evidence.exercise
    is_numeric = all(isinstance(part, Numbers) for part in exercise.answer.parts.values())
    is_certain = match.explains_all and match.implementation and is_numeric
    if is_certain or not shown or not (repaired := repair(evidence, shown, briefly=True)):
        return Diagnosis(mistake.id, mistake.explanation)
    if not match.explains_all:
        return repaired
    alike = f"As it is, it gives the same results as this known mistake: “{mistake.explanation}”"
    return Diagnosis(mistake.id, f"{repaired.message} {alike}", repaired.location)


def _first(probes: tuple[Diagnoser, ...], evidence: Evidence) -> Diagnosis | None:
    return next(filter(None, (probe(evidence) for probe in probes)), None)


def _joined(symptom: Diagnosis, cause: Diagnosis | None) -> Diagnosis:
    if not cause:
        return symptom
    return Diagnosis(symptom.id, f"{symptom.message} {cause.message}", cause.location)


def _divergence(evidence: Evidence, shown: Trial) -> Diagnosis:
    fault = next(iter(shown.faults.values())).fault
    if fault == "not_finite":
        return _not_finite(evidence, shown)
    if fault != "value":
        return Diagnosis(f"wrong_{fault}", _problem(shown))
    lead = pattern(evidence.attempt.card) or ""
    return Diagnosis("wrong_value", f"{lead} On the example: {_problem(shown)}".strip())


def _not_finite(evidence: Evidence, shown: Trial) -> Diagnosis:
    failure = evidence.ask(shown.case, strict=True).outcome.failure
    if failure and failure.kind == "FloatingPointError" and failure.trace:
        where = failure.trace[-1]
        cause = f"It starts at {where}, where numpy reports: {failure.message}."
        return Diagnosis("not_finite", f"{_problem(shown)} {cause}", where)
    return Diagnosis("not_finite", _problem(shown))


def _problem(trial: Trial) -> str:
    if failure := trial.outcome.failure:
        if trial.outcome.ending in FATAL:
            return f"Your code {failure.message}."
        return f"{failure.kind}: {failure.message[:300]}"
    part, fault = next(iter(trial.faults.items()))
    is_about_part = part and (
        fault.fault != "form" or len({str(f) for f in trial.faults.values()}) > 1
    )
    return f"`{part}`: {fault}" if is_about_part else str(fault)


def _example(trial: Trial) -> Example:
    outcome = trial.outcome
    return Example(trial.case, _problem(trial), trial.returned, outcome.value, outcome.printed)


def _excerpts(workspace: Workspace, attempt: Attempt, marked: Location | None) -> list[Excerpt]:
    """The answer, the helpers that it calls, and the line that the diagnosis points at."""
    script, name = attempt.plan.script, attempt.task.name
    names = sorted(script.functions_used(name), key=lambda used: (used != name, used))
    statements = [s for s in map(script.definition, names[:MAX_EXCERPTS]) if s]
    statements = statements or [script.statements[index] for index in script.binding(name)[-1:]]
    excerpts = [Excerpt(s.location, script.lines(s)[:MAX_EXCERPT_LINES]) for s in statements]
    if marked and not any(excerpt.covers(marked) for excerpt in excerpts):
        first = max(marked.line - 2, 1)
        if lines := workspace.submission.lines(marked)[first - 1 : marked.line + 1]:
            excerpts.insert(0, Excerpt(Location(marked.file, marked.cell, first), lines))
    return excerpts
