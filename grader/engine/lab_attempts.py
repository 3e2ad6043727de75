"""Grading a lab, or the answers of a homework, by rerunning the file on each dataset."""

from dataclasses import replace

from grader.authoring import Mismatch
from grader.compare import ByType, Parts
from grader.engine.attempts import Attempt, Pace, attempt_task, could_differ, is_truer
from grader.engine.lab_plan import earlier_lab_plans, lab_plan, plan_to_explain
from grader.engine.plan import Plan
from grader.engine.reruns import Rerun
from grader.engine.scoring import Scorecard, Trial, difference, try_out
from grader.engine.script import Script
from grader.engine.session import Outcome, Workspace
from grader.engine.slow import may_never_end
from grader.engine.task import Task

NEAR = 0.01  # of an answer's largest entry
LONGER = 4  # the second limit, as a multiple of the first


def lab_attempts(
    workspace: Workspace, script: Script, tasks: list[Task], patience: float = 1
) -> list[Attempt]:
    """Grade tasks that share their runs. A value counts at the end of the file, or at its check."""
    plan = replace(lab_plan(script, tasks[0].exercise), patience=patience)
    return [_best_attempt(workspace, plan, task) for task in tasks]


def _best_attempt(workspace: Workspace, plan: Plan, task: Task) -> Attempt:
    def run(plan: Plan) -> Attempt:
        with Rerun(workspace, plan, [task]) as session:
            return _without_credit_for_typing(attempt_task(session, task, Pace(task.terms.seconds)))

    def with_earlier_values(best: Attempt) -> Attempt:
        # On equal marks, the last of these is kept.
        meant = plan_to_explain(best.plan, task.exercise)
        others = [p for p in earlier_lab_plans(best.plan, task.exercise) if p.until != meant.until]
        for earlier in [*others, meant] if others or meant.until is not None else ():
            if best.card.share() < 1:
                best = _best_of_each_answer(run(earlier), best)
        return best

    best, drawn = with_earlier_values(run(plan)), replace(plan, lean=False)
    if best.card.share() < 1 and could_differ(workspace, plan, drawn):
        real = with_earlier_values(run(drawn))
        best = real if is_truer(real, best) else best
    return _with_near_miss_forgiven(best)


def _without_credit_for_typing(attempt: Attempt) -> Attempt:
    """Mark every case wrong if an answer that must be computed is typed in."""
    lab = attempt.task.exercise
    if not (lab.must_be_computed and attempt.has_typed_in(lab.name)):
        return attempt
    typed = {lab.name: Mismatch("It is typed in.")}
    trials = [replace(t, faults=t.faults or typed) for t in attempt.card.trials]
    return replace(attempt, card=Scorecard(lab, trials))


def _with_near_miss_forgiven(attempt: Attempt) -> Attempt:
    """Accept an answer that is right on the given data and on hidden data, and nearly on the rest.

    Solvers differ a little, and on some data that moves a borderline row to the other class.
    """
    lab, trials = attempt.task.exercise, attempt.card.trials
    comparison = lab.answer.parts.get(lab.name)
    is_right_twice = any(t.case.is_required for t in trials) and 0 < attempt.card.share() < 1
    if not is_right_twice or not isinstance(comparison, ByType) or comparison.may_be_near:
        return attempt
    loose = Parts(**{lab.name: replace(comparison, rtol=NEAR, floor=1, may_be_near=True)})
    if any(difference(loose, lab.name, t.outcome.value, t.case.expected, ()) for t in trials):
        return attempt
    return replace(attempt, card=Scorecard(lab, [replace(t, faults={}) for t in trials]))


def _best_of_each_answer(earlier: Attempt, later: Attempt) -> Attempt:
    """Take each of a lab's answers from the run in which it is more often right."""
    names, card = later.task.exercise.names, later.card
    bound = {
        name
        for step in earlier.plan.counted_steps
        for name in earlier.plan.script.statements[step].binds
    }
    # On equal marks the earlier run is explained, since later code may be about something else.
    is_as_good = earlier.card.share() >= card.share() and bound.issuperset(names)
    base, other = (earlier, later) if is_as_good else (later, earlier)
    better = [n for n in names if other.card.share(part=n) > base.card.share(part=n)]

    def merged(own: Trial, theirs: Trial) -> Trial:
        if not theirs.returned:
            return own
        values = (own.outcome.value or {}) | {
            n: v for n, v in theirs.outcome.value.items() if n in better
        }
        causes = {name: cause for name, cause in own.outcome.causes.items() if name not in better}
        failure = own.outcome.failure if causes or not own.outcome.causes else None
        outcome = Outcome("returned", values, failure, causes=causes)
        return try_out(card.exercise, own.case, outcome)

    trials = list(map(merged, base.card.trials, other.card.trials)) if better else base.card.trials
    return replace(base, card=Scorecard(card.exercise, trials))


def lab_with_more_time(workspace: Workspace, attempt: Attempt) -> Attempt:
    """Return the attempt after a second run, or as it is if nothing ran out of time."""
    script, card = attempt.plan.script, attempt.card
    if not (stopped := _stopped_statements(attempt)):
        return attempt
    loops = (s for s in script.statements if s.location in stopped)
    code = (
        text for s in loops for text in ["\n".join(script.lines(s)), *map(script.code_of, s.reads)]
    )
    if not card.share() and any(map(may_never_end, code)):
        return attempt
    [again] = lab_attempts(workspace, script, [attempt.task], LONGER)
    best = again if again.card.share() >= card.share() else attempt
    return replace(best, is_slow=bool(_stopped_statements(best)))


def _stopped_statements(attempt: Attempt) -> set[object]:
    """Return where a lab ran out of time in a statement that a wrong or missing answer needs."""
    causes = (t.outcome.causes.get(name) for t in attempt.card.trials for name in t.faults)
    return {place for c in causes if c and c.kind == "timeout" for place in c.trace[-1:]}
