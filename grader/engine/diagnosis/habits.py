"""Probes of how an answer treats its arguments. They serve every exercise."""

import re
from collections.abc import Iterator

from grader.authoring.cases import solve
from grader.authoring.values import Seed
from grader.engine.diagnosis.evidence import Evidence
from grader.engine.result import Diagnosis
from grader.engine.scoring import Trial, difference, faults
from grader.sandbox import wire

CONFIRMATIONS = 3


def nothing_returned(evidence: Evidence) -> Diagnosis | None:
    if not all(trial.returned and trial.outcome.value is None for trial in evidence.wrong):
        return None
    name = evidence.task.name
    if len(evidence.wrong) < len(evidence.attempt.card.trials):
        advice = "One way through the function ends without a `return`."
        return Diagnosis("returns_nothing", f"{name} returns None on some inputs. {advice}")
    if all(trial.outcome.printed for trial in evidence.wrong):
        advice = "Printing shows a value to you, but only `return` hands it to the caller."
        return Diagnosis("returns_nothing", f"{name} prints, but returns nothing. {advice}")
    advice = "End it with `return` and the result."
    if re.search(r"\breturn \S", evidence.script.code_of(name)):
        advice = "Calls that work in place, such as `shuffle`, `sort` and `append`, give None."
    return Diagnosis("returns_nothing", f"{name} returns nothing (None). {advice}")


def arguments_reordered(evidence: Evidence) -> Diagnosis | None:
    definition, wanted = (
        evidence.script.definition(evidence.task.name),
        evidence.exercise.parameters,
    )
    given = list(definition.parameters[: len(wanted)]) if definition else wanted
    if not definition or given == wanted or sorted(given) != sorted(wanted):
        return None
    message = f"The grader passes the arguments in the order `{evidence.exercise.signature}`"
    return Diagnosis(
        "signature", f"{message}, but yours are ({', '.join(given)}).", definition.location
    )


def notebook_variable(evidence: Evidence) -> Diagnosis | None:
    """A function reads data from the top level that is named like an argument, or replaces one."""
    script, exercise = evidence.script, evidence.exercise
    answer = script.definition(exercise.name)
    if not answer:
        return None
    parameters = {name.lower(): name for name in (*exercise.parameters, *answer.parameters)}
    unused = _unused(evidence)
    for function in sorted(script.functions_used(exercise.name), key=lambda f: f != exercise.name):
        definition = script.definition(function)
        assert definition
        for name in sorted(definition.reads):
            bindings = [script.statements[index] for index in script.binding(name)]
            if (
                not bindings
                or any(s.role != "other" for s in bindings)
                or name.isupper() > (len(name) == 1)
            ):
                continue
            stem = name.lower().split("_")[0]
            meant = parameters.get(name.lower()) or parameters.get(stem)
            if meant or (unused and function == exercise.name and _is_data(evidence, name)):
                instead = f"where the argument `{meant or unused[0]}` belongs"
                source = f"`{name}` from the top level of your file ({bindings[-1].location})"
                consequence = "so it works only on your own data"
                message = f"{function} reads {source} {instead}, {consequence}."
                return Diagnosis("notebook_variable", message, definition.location)
    return None


def input_returned(evidence: Evidence) -> Diagnosis | None:
    trials = evidence.attempt.card.trials
    for position, name in enumerate(evidence.exercise.parameters):
        if all(t.returned and _is_same(t.outcome.value, t.case.args[position]) for t in trials):
            cause = "Either nothing changes it, or the changes go to a copy that is not returned."
            return Diagnosis("input_returned", f"You return `{name}` just as it came. {cause}")
    return None


def argument_unused(evidence: Evidence) -> Diagnosis | None:
    definition, unused = evidence.script.definition(evidence.task.name), _unused(evidence)
    if not definition or not unused:
        return None
    message = f"{evidence.task.name} never uses its argument `{unused[0]}`"
    consequence = "and the right answer depends on it"
    return Diagnosis("argument_ignored", f"{message}, {consequence}.", definition.location)


def argument_ignored(evidence: Evidence) -> Diagnosis | None:
    definition = evidence.script.definition(evidence.task.name)
    where = definition.location if definition else None
    # An answer that ignores a setting is still right for one value of it.
    if not any(trial.is_right for trial in evidence.attempt.card.trials):
        return None
    for position, name in enumerate(evidence.exercise.parameters):
        changes = _changes_with(evidence, position)
        if not any(next(changes, True) for _ in range(CONFIRMATIONS)):
            message = (
                f"Your result stays the same when `{name}` changes, but the right one does not."
            )
            return Diagnosis("argument_ignored", message, where)
    return None


def differs_between_calls(evidence: Evidence) -> Diagnosis | None:
    first = evidence.public_failure
    if not first or not first.returned or any(isinstance(arg, Seed) for arg in first.case.args):
        return None
    again = evidence.ask(first.case)
    if not _alike(evidence, again, evidence.ask(first.case)):
        cause = "Something is kept from one call to the next, such as a global or a default list."
    elif not _alike(evidence, again, evidence.ask(first.case, salt=1)):
        cause = "It draws random numbers, although the arguments alone decide the answer."
    else:
        return None
    return Diagnosis(
        "not_repeatable", f"Two calls with the same input give different results. {cause}"
    )


def constant(evidence: Evidence) -> Diagnosis | None:
    is_nan = any(f.fault == "not_finite" for t in evidence.wrong for f in t.faults.values())
    if is_nan or evidence.attempt.card.constant_parts != set(evidence.exercise.answer.parts):
        return None
    message = f"{evidence.task.name} returns the same value whatever it is given."
    return Diagnosis("constant", f"{message} Compute the result from the arguments.")


def _unused(evidence: Evidence) -> list[str]:
    definition = evidence.script.definition(evidence.task.name)
    if not definition:
        return []
    graded = definition.parameters[: len(evidence.exercise.parameters)]
    return [name for name in definition.unused_parameters if name in graded]


def _is_same(value: object, argument: object) -> bool:
    try:
        return wire.encode(value) == wire.encode(argument)
    except wire.WireError:
        return False


def _is_data(evidence: Evidence, name: str) -> bool:
    script = evidence.script
    lines = (script.lines(script.statements[index])[0] for index in script.binding(name))
    return not any(line.startswith("class ") or "lambda" in line for line in lines)


def _changes_with(evidence: Evidence, position: int) -> Iterator[bool]:
    """Whether the answer changes, each time that a new setting changes the key."""
    exercise, cases = evidence.exercise, evidence.task.public_cases
    if not all(isinstance(case.args[position], int | float | str) for case in cases):
        return
    settings = list(dict.fromkeys(case.args[position] for case in cases))
    for turn, case in enumerate(cases[::2]):
        others = [setting for setting in settings if setting != case.args[position]]
        if not others or any(isinstance(arg, Seed) for arg in case.args):
            return
        args = (*case.args[:position], others[turn % len(others)], *case.args[position + 1 :])
        try:
            changed = solve(exercise, case.kind, args)
        except (ValueError, IndexError):
            continue
        if faults(exercise, case.expected, changed.expected, args):
            before, after = evidence.ask(case), evidence.ask(changed)
            yield not (before.returned and _alike(evidence, before, after))


def _alike(evidence: Evidence, first: Trial, second: Trial) -> bool:
    """Only a plain difference in value counts, not one between two unreadable answers."""
    answer = evidence.exercise.answer
    if not (first.returned and second.returned):
        return first.returned == second.returned
    for part in answer.parts:
        if part in first.faults and first.faults[part].fault != "value":
            continue
        got, other = second.outcome.value, first.outcome.value
        if difference(answer, part, got, other, first.case.args):
            return False
    return any(p not in first.faults or first.faults[p].fault == "value" for p in answer.parts) or (
        first.faults.keys() == second.faults.keys()
    )
