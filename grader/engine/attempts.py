"""Running the graded cases by one plan after another, to give each answer its best chance."""

from dataclasses import dataclass

from grader.authoring.cases import Case
from grader.engine.plan import (
    Plan,
    earlier_plans,
    full_plan,
    lean_plan,
)
from grader.engine.scoring import Scorecard, Trial, try_out
from grader.engine.script import Script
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

    def has_typed_in(self, name: str) -> bool:
        """Tell whether a variable is given a literal value, and has it still on every dataset."""
        is_literal = self.plan.script.is_literal(name, self.plan.counted_steps)
        return is_literal and self.card.never_changes(name)

    @property
    def code(self) -> str:
        """Return the source of all that the answer depends on."""
        script = self.plan.script
        return "\n".join(map(script.source, sorted(script.needed(self.task.exercise.names))))


def best_attempts(workspace: Workspace, script: Script, tasks: list[Task]) -> list[Attempt]:
    """Grade some functions of one file.

    A lean run comes first. What fails is run again in full, then with its earlier helpers.
    """
    names = [task.name for task in tasks]
    paces = {task.name: Pace(task.terms.seconds) for task in tasks}

    def run(plan: Plan, called: list[Task]) -> list[Attempt]:
        with Session(workspace, plan, tasks) as session:
            return [attempt_task(session, task, paces[task.name]) for task in called]

    def unfinished() -> list[Task]:
        return [attempt.task for attempt in best.values() if attempt.card.share() < 1]

    lean, full = lean_plan(script, names), full_plan(script, names)
    best = {attempt.task.name: attempt for attempt in run(lean, tasks)}
    if unfinished() and could_differ(workspace, lean, full):
        for attempt in run(full, unfinished()):
            if is_truer(attempt, best[attempt.task.name]):
                best[attempt.task.name] = attempt
    for task in unfinished():
        for plan in earlier_plans(script, task.name):
            [attempt] = run(plan, [task])
            if attempt.card.share() > best[task.name].card.share():
                best[task.name] = attempt
            if attempt.card.share() == 1:
                break
    return list(best.values())


def attempt_task(session: Session, task: Task, pace: Pace) -> Attempt:
    outcomes: list[Outcome] = []
    for case in task.cases:
        hopeless = len(outcomes) >= pace.patience and all(o.ending in FATAL for o in outcomes)
        if hopeless or (outcomes and outcomes[-1].ending == "forbidden"):
            outcomes.append(outcomes[-1])
        else:
            outcomes.append(session.call(task, case, pace.seconds))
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


def could_differ(workspace: Workspace, lean: Plan, full: Plan) -> bool:
    """Tell whether a full run could give other values than the lean one did."""
    submission = workspace.submission
    if lean == full:
        return False
    libraries_differ = not submission.words.isdisjoint((*PLOTTING, "pandas"))
    return lean.steps != full.steps or libraries_differ or len(submission.documents) > 1


def is_truer(full: Attempt, lean: Attempt) -> bool:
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
