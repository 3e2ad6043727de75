"""A message for each wrong answer of a lab, from reruns on the public datasets."""

from dataclasses import replace

from grader.authoring.cases import conclusions_of
from grader.authoring.plain import tag_of
from grader.engine.attempts import Attempt
from grader.engine.diagnosis import causes, mistakes
from grader.engine.diagnosis.missing import inside_function, misspelt_variable
from grader.engine.diagnosis.mistakes import Match
from grader.engine.diagnosis.slips import numeric_slip
from grader.engine.reruns import Rerun
from grader.engine.result import Diagnosis, Example, Excerpt, ExerciseResult
from grader.engine.scoring import Trial, try_out
from grader.engine.script import Script
from grader.engine.session import Workspace
from grader.sandbox.protocol import Failure

MAX_EXCERPT_LINES = 20


def explain_lab(
    result: ExerciseResult, workspace: Workspace, attempt: Attempt, match: Match | None
) -> None:
    task, script = attempt.task, attempt.plan.script
    public = _public_trials(workspace, attempt)
    wrong = [part for part, share in result.parts.items() if share < 1]
    found = [_diagnose(attempt, public, part) for part in wrong]
    if result.package:
        failures = set(public[0].outcome.causes.values())
        failure = failures.pop() if len(failures) == 1 else None
        found = [causes.needs_package(result.package, failure, settled=result.score is not None)]
    # Work that is not begun comes last, and one cause is told once.
    found.sort(key=lambda diagnosis: diagnosis.id == "not_set")
    result.diagnosis = found[0]
    result.details = list(dict.fromkeys(diagnosis.message for diagnosis in found))[1:]

    if shown := next((t for t in public if t.returned and t.faults and t.outcome.value), None):
        part, fault = next(iter(shown.faults.items()))
        case, value = shown.case, shown.outcome.value
        if not task.exercise.draw_picture and list(value) == task.exercise.names == [part]:
            case, value = replace(case, accepted=(case.expected[part],)), value[part]
        result.example = Example(case, f"`{part}`: {fault}", True, value)
        if task.exercise.draw_picture and not conclusions_of(task.exercise):
            result.illustration = result.example
    statements = [script.statements[script.binding(p)[-1]] for p in wrong if script.binding(p)]
    result.code = [
        Excerpt(s.location, script.lines(s)[:MAX_EXCERPT_LINES]) for s in dict.fromkeys(statements)
    ]
    where = result.diagnosis.location
    if where and not any(excerpt.covers(where) for excerpt in result.code):
        result.code.insert(
            0, Excerpt(where, workspace.submission.lines(where)[where.line - 1 :][:1])
        )


def _public_trials(workspace: Workspace, attempt: Attempt) -> list[Trial]:
    task = attempt.task
    if not task.hidden:
        return attempt.card.trials
    with Rerun(workspace, attempt.plan, [task]) as session:
        return [
            try_out(task.exercise, case, session.call(task, case, task.terms.seconds))
            for case in task.public_cases[:2]
        ]


def _diagnose(attempt: Attempt, public: list[Trial], part: str) -> Diagnosis:
    script, exercise = attempt.plan.script, attempt.task.exercise
    if not script.binding(part):
        unset = Diagnosis("not_set", f"`{part}` is never set at the top level of your file.")
        return inside_function(part, script) or misspelt_variable(part, script, exercise) or unset
    counted = [step for step in script.binding(part) if step in attempt.plan.counted_steps]
    where = script.statements[(counted or script.binding(part))[-1]].location
    is_form = tag_of(public[0].case.expected[part]) == "form"
    failing = [trial for trial in public if not trial.returned or part in trial.faults]
    errors = [
        (t, t.outcome.causes.get(part) or (None if t.returned else t.outcome.failure))
        for t in failing or public[:is_form]
    ]
    for trial, cause in errors:
        if cause and (cause.kind == "Forbidden" or part not in (trial.outcome.value or ())):
            return _error(script, cause, trial is public[0])
    if match := mistakes.match(attempt.task, attempt.card, only=part):
        return Diagnosis(match.mistake.id, f"`{part}`: {match.mistake.explanation}", where)
    for trial, cause in errors:  # the variable has a value, but perhaps one from earlier
        if cause:
            return _error(script, cause, trial is public[0])
    if not failing and is_form:
        return Diagnosis("wrong_value", f"`{part}` has the right form, but is not right.", where)
    rerun = "Your work is rerun on other data, so"
    is_readable = all(t.faults[part].fault != "form" for t in failing if part in t.faults)
    # A wrong median, too, may stay the same on every dataset.
    is_stuck = part in attempt.card.constant_parts and all(t is not public[0] for t in failing)
    is_typed = attempt.has_typed_in(part)
    if is_readable and part not in conclusions_of(exercise) and (is_stuck or is_typed):
        message = f"`{part}` is the same whatever the data. {rerun} compute it from the file."
        return Diagnosis("typed_in", message, where)
    if slip := numeric_slip(attempt.card, only=part):
        return Diagnosis(slip.id, slip.message, where)
    if not failing:
        return Diagnosis("hidden_only", f"`{part}` is wrong on some hidden datasets.", where)
    if failing[0] is not public[0]:
        typed = "a number or a choice that you typed in after seeing a result"
        advice = f"{rerun} look for {typed}, or for a step that is only nearly right."
        message = f"`{part}` is right on the file that you were given, but not on another. {advice}"
        return Diagnosis("typed_in", message, where)
    fault = failing[0].faults[part]
    return Diagnosis(f"wrong_{fault.fault}", f"`{part}`: {fault}", where)


def _error(script: Script, cause: Failure, on_given_data: bool) -> Diagnosis:
    error = causes.statement_failure(script, cause)
    return (
        error if on_given_data else replace(error, message=f"On another dataset: {error.message}")
    )
