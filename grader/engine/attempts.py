"""Running the graded cases by one plan after another, to give each answer its best chance."""

from dataclasses import dataclass, replace

from grader.authoring import Lab
from grader.authoring.cases import Case
from grader.engine.plan import (
    Plan,
    Script,
    earlier_lab_plans,
    earlier_plans,
    full_plan,
    lab_plan,
    lean_plan,
)
from grader.engine.reruns import open_session
from grader.engine.scoring import Scorecard, Trial, try_out
from grader.engine.session import FATAL, SHORT_SECONDS, Outcome, Session, Workspace
from grader.engine.task import Task
from grader.sandbox.inside.imports import PLOTTING
from grader.sandbox.protocol import Failure

SLOWEST_MARGIN = 5
MAX_RIGHT_VALUES = 2_000
MAX_FIRST_STOPS = 5  # an answer whose first calls all hang or crash gets no more


@dataclass
class Pace:
    """The time that one answer gets for a call. It waits out the whole limit only once."""

    limit: float
    slowest: float = 0.0
    has_hung: bool = False
    patience: int = MAX_FIRST_STOPS

    @property
    def short(self) -> float:
        return min(self.limit, max(SHORT_SECONDS, SLOWEST_MARGIN * self.slowest))

    @property
    def seconds(self) -> float:
        return self.short if self.has_hung else self.limit

    def record(self, outcome: Outcome) -> None:
        self.slowest = max(self.slowest, outcome.seconds)
        self.has_hung |= outcome.ending == "timeout"


@dataclass(frozen=True)
class Attempt:
    """How an answer did. `failures` are those of top-level statements.

    It `is_slow` if it was right wherever it finished, and ran out of time even in a second run.
    """

    task: Task
    plan: Plan
    card: Scorecard
    failures: dict[int, Failure]
    pace: Pace
    is_slow: bool = False


def best_attempts(workspace: Workspace, script: Script, tasks: list[Task]) -> list[Attempt]:
    """Grade some functions of one file.

    A lean run comes first. What fails is run again in full, then with its earlier helpers.
    """
    names = [task.name for task in tasks]
    paces = {task.name: Pace(task.terms.seconds) for task in tasks}

    def run(plan: Plan, called: list[Task]) -> list[Attempt]:
        with open_session(workspace, plan, tasks) as session:
            return [attempt_task(session, task, paces[task.name]) for task in called]

    def unfinished() -> list[Task]:
        return [attempt.task for attempt in best.values() if attempt.card.share() < 1]

    lean, full = lean_plan(script, names), full_plan(script, names)
    best = {attempt.task.name: attempt for attempt in run(lean, tasks)}
    if unfinished() and _differ(workspace, lean, full):
        for attempt in run(full, unfinished()):
            if _is_truer(attempt, best[attempt.task.name]):
                best[attempt.task.name] = attempt
    for task in unfinished():
        for plan in earlier_plans(script, task.name):
            [attempt] = run(plan, [task])
            if attempt.card.share() > best[task.name].card.share():
                best[task.name] = attempt
            if attempt.card.share() == 1:
                break
    return list(best.values())


def lab_attempt(workspace: Workspace, script: Script, task: Task, patience: float = 1) -> Attempt:
    """Grade a lab. An answer counts if it is right at the end of the file, or at a check cell."""
    assert isinstance(task.exercise, Lab)
    pace = Pace(task.terms.seconds)

    def run(plan: Plan) -> Attempt:
        with open_session(workspace, plan, [task]) as session:
            return attempt_task(session, task, pace)

    best = run(first := replace(lab_plan(script, task.exercise.names), patience=patience))
    drawn = replace(first, lean=False)
    if (
        best.card.share() < 1
        and _differ(workspace, first, drawn)
        and _is_truer(real := run(drawn), best)
    ):
        best = real
    for plan in earlier_lab_plans(best.plan, task.exercise):
        if best.card.share() < 1:
            best = _best_of_each_answer(run(plan), best)
    return best


def _best_of_each_answer(earlier: Attempt, later: Attempt) -> Attempt:
    """Take each of a lab's answers from the run in which it is more often right."""
    names, card = later.task.exercise.names, later.card
    bound = {
        name for step in earlier.plan.steps for name in earlier.plan.script.statements[step].binds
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
        outcome = replace(
            own.outcome, ending="returned", value=values, causes=causes, failure=failure
        )
        return try_out(card.exercise, own.case, outcome)

    trials = list(map(merged, base.card.trials, other.card.trials)) if better else base.card.trials
    return replace(base, card=Scorecard(card.exercise, trials))


def attempt_task(session: Session, task: Task, pace: Pace) -> Attempt:
    outcomes: list[Outcome] = []
    for case in task.cases:
        hopeless = len(outcomes) >= pace.patience and all(o.ending in FATAL for o in outcomes)
        if hopeless or (outcomes and outcomes[-1].ending == "forbidden"):
            outcomes.append(outcomes[-1])
        else:
            outcomes.append(session.call(task, task.payload(case), pace.seconds))
            pace.record(outcomes[-1])
    if all(outcome.ending in FATAL for outcome in outcomes):
        pace.patience = 1  # under another plan, the first call shows whether anything has changed
    trials = [tried(task, *pair) for pair in zip(task.cases, outcomes)]
    return Attempt(
        task, session.plan, Scorecard(task.exercise, trials), dict(session.failures), pace
    )


def tried(task: Task, case: Case, outcome: Outcome) -> Trial:
    """Many students return the very same bytes, which need comparing only once."""
    if outcome.ending == "returned" and (case, outcome.digest) in task.right_values:
        return Trial(case, outcome, {})
    trial = try_out(task.exercise, case, outcome)
    if trial.is_right and not trial.is_rounded and len(task.right_values) < MAX_RIGHT_VALUES:
        task.right_values.add((case, outcome.digest))
    return trial


def _differ(workspace: Workspace, lean: Plan, full: Plan) -> bool:
    submission = workspace.submission
    if lean == full:
        return False
    libraries_differ = not submission.words.isdisjoint((*PLOTTING, "pandas"))
    return lean.steps != full.steps or libraries_differ or len(submission.documents) > 1


def _is_truer(full: Attempt, lean: Attempt) -> bool:
    """On equal marks, an exception in the lean run may only be an effect of skipping."""
    outcomes = [trial.outcome for trial in full.card.trials]
    failures = (f for outcome in outcomes for f in (outcome.failure, *outcome.causes.values()))
    if any(failure and failure.kind == "ChainedAssignmentError" for failure in failures):
        return True  # the lean run's values are not those that the student saw on Colab
    if full.card.share() != lean.card.share():
        return full.card.share() > lean.card.share()
    endings = [{trial.outcome.ending for trial in a.card.trials} for a in (lean, full)]
    has_failed = "raised" in endings[0] or any(t.outcome.causes for t in lean.card.trials)
    return has_failed and endings[1].isdisjoint(FATAL)
