"""Asking a wrong answer more questions, in a process that never sees hidden data."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from grader.authoring.cases import Case, draw_cases
from grader.engine.attempts import Attempt
from grader.engine.scoring import Trial, try_out
from grader.engine.session import FATAL, Session
from grader.sandbox.protocol import Probe

BUDGET_SECONDS = 3.0
MAX_STOPS = 3
EXTRA_ROUNDS = 20


class Evidence:
    def __init__(self, session: Session, attempt: Attempt) -> None:
        self.attempt, self.task, self.exercise = attempt, attempt.task, attempt.task.exercise
        self.script = attempt.plan.script
        self.wrong = [trial for trial in attempt.card.trials if not trial.is_right]
        self.session = session
        self._known = {} if self.task.hidden else {t.case: t for t in attempt.card.trials}
        self._spent, self._stops = 0.0, 0

    def ask(self, case: Case, salt: int = 0, strict: bool = False) -> Trial:
        probe = Probe(salt, strict)
        outcome = self.session.call(self.task, case, self._seconds, probe)
        self._spent += outcome.seconds
        self._stops += outcome.ending in FATAL
        return try_out(self.exercise, case, outcome)

    @cached_property
    def public_failure(self) -> Trial | None:
        """A full-size failing case: a public one or, failing that, a freshly drawn one."""
        kinds = {trial.case.kind for trial in self.wrong}
        rounds = (draw_cases(self.exercise, b"extra %d" % i) for i in range(EXTRA_ROUNDS))
        cases = itertools.chain(self.task.public_cases, itertools.chain.from_iterable(rounds))
        return next(self.failures(case for case in cases if case.kind in kinds), None)

    def small_failure(self, telling: Callable[[Trial], bool]) -> Trial | None:
        """The smallest case that fails in the way that the graded ones did."""
        found = filter(telling, self.failures(self.task.small_cases()))
        return next(found, None) or self.public_failure

    def failures(self, cases: Iterable[Case]) -> Iterator[Trial]:
        """Stops early for slow code, though never before one call."""
        ways = {_way(trial) for trial in self.wrong}
        if fatal := {way for way in ways if way[0] in FATAL}:
            ways = fatal
        deadline = self._spent + BUDGET_SECONDS
        for case in cases:
            if case not in self._known:
                if self._spent > deadline or self._stops >= MAX_STOPS:
                    return
                self._known[case] = self.ask(case)
            trial = self._known[case]
            if not trial.is_right and _way(trial) in ways:
                yield trial

    @property
    def _seconds(self) -> float:
        return self.attempt.pace.seconds


def _way(trial: Trial) -> tuple[str, str]:
    failure = trial.outcome.failure
    return trial.outcome.ending, failure.kind if failure else ""
