"""A second run with a longer limit, for work that is right wherever it finished."""

import re
from dataclasses import replace

from grader.authoring.cases import worked_example
from grader.engine.attempts import Attempt, tried
from grader.engine.scoring import Scorecard, Trial
from grader.engine.session import Session, Workspace

# The second limit, as a multiple of the first. Code with a `while` that finishes some calls at once
# and hangs on others is nearly always in an endless loop, and that must not hold up a class.
LONGER, LONGER_IF_LOOPING = 12, 3
QUICK = 0.01  # of the limit
ALL_CALLS = 60  # limits, for the whole second run
WHILE_LOOP = re.compile(r"^([ \t]*)while\b.*(?:\n(?:\1[ \t].*|[ \t]*(?:#.*)?$))*", re.M)
COUNTER = re.compile(r"([\w.]+) *(?:[+-]= *1\b|= *\1 *[+-] *1\b)")


def with_more_time(workspace: Workspace, attempt: Attempt) -> Attempt:
    """Return the attempt after a second run, or as it is if it is not just slow."""
    trials = attempt.card.trials
    if attempt.card.share() == 1 or not all(t.is_right or _timed_out(t) for t in trials):
        return attempt
    with Session(workspace, attempt.plan, [attempt.task]) as session:
        has_finished = any(trial.is_right for trial in trials) or _finishes_example(
            session, attempt
        )
        # Without such a loop, code that finished nowhere may still be slow rather than endless.
        may_loop = may_never_end(attempt.code)
        if may_loop and not has_finished:
            return attempt
        is_quick = attempt.pace.slowest < QUICK * attempt.pace.limit
        trials = _calls_again(
            session, attempt, LONGER_IF_LOOPING if may_loop and is_quick else LONGER
        )
    has_finished = has_finished or any(trial.is_right for trial in trials)
    is_slow = has_finished and any(map(_timed_out, trials))
    is_slow = is_slow and all(trial.is_right or _timed_out(trial) for trial in trials)
    return replace(attempt, card=Scorecard(attempt.card.exercise, trials), is_slow=is_slow)


def may_never_end(code: str) -> bool:
    """Tell whether code has a `while` loop that does not count its passes up to some limit."""

    def is_counted(loop: str) -> bool:
        counters = (re.escape(name) for name in COUNTER.findall(loop))
        return any(re.search(rf"\b{c} *[<>]|[<>]=? *{c}\b|\b{c} *==", loop) for c in counters)

    return not all(is_counted(loop[0]) for loop in WHILE_LOOP.finditer(code))


def _calls_again(session: Session, attempt: Attempt, longer: float) -> list[Trial]:
    """Call the cases that timed out again, until one times out again."""
    task, pace, trials = attempt.task, attempt.pace, list(attempt.card.trials)
    limit, left = pace.limit * longer, pace.limit * ALL_CALLS
    for place, trial in enumerate(attempt.card.trials):
        if _timed_out(trial) and left > 0:
            outcome = session.call(task, trial.case, limit)
            trials[place], left = tried(task, trial.case, outcome), left - outcome.seconds
            if outcome.ending == "timeout":
                break
    return trials


def _finishes_example(session: Session, attempt: Attempt) -> bool:
    """Tell whether the answer is right on the statement's own small example."""
    task, example = attempt.task, worked_example(attempt.task.exercise)
    outcome = session.call(task, example, attempt.pace.short)
    return tried(task, example, outcome).is_right


def _timed_out(trial: Trial) -> bool:
    return trial.outcome.ending == "timeout"
