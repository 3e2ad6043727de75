"""The two ways to run a case: by calling a function, or by rerunning the whole file.

This is the one place in which the engine asks what kind an exercise is.
"""

from collections.abc import Callable
from dataclasses import dataclass

from grader.authoring import Exercise
from grader.engine.attempts import Attempt, best_attempts
from grader.engine.diagnosis.explain import explain
from grader.engine.diagnosis.labs import explain_lab
from grader.engine.diagnosis.missing import function_pointer, variable_pointer
from grader.engine.diagnosis.mistakes import Match
from grader.engine.lab_attempts import lab_attempts, lab_with_more_time
from grader.engine.reruns import Rerun
from grader.engine.result import Diagnosis, ExerciseResult
from grader.engine.script import Script
from grader.engine.session import Session, Workspace
from grader.engine.slow import with_more_time
from grader.engine.task import Task


@dataclass(frozen=True)
class Runner:
    """How one kind of exercise is run, given more time, explained, and looked for if missing.

    With `has_separate_parts`, a slip in one part is credited whatever the others are.
    """

    session: type[Session]
    attempts: Callable[[Workspace, Script, list[Task]], list[Attempt]]
    with_more_time: Callable[[Workspace, Attempt], Attempt]
    explain: Callable[[ExerciseResult, Workspace, Attempt, Match | None], None]
    pointer: Callable[[Exercise, list[Script]], Diagnosis | None]
    has_separate_parts: bool


RUNNERS = {
    "function": Runner(Session, best_attempts, with_more_time, explain, function_pointer, False),
    "lab": Runner(Rerun, lab_attempts, lab_with_more_time, explain_lab, variable_pointer, True),
}


def runner_for(exercise: Exercise) -> Runner:
    return RUNNERS[exercise.kind]
