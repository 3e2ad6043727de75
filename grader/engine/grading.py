"""The one path from a submission to a Result."""

import contextlib
import logging
import weakref
from collections.abc import Callable

from grader.authoring import Lab
from grader.engine import plan
from grader.engine.attempts import best_attempts
from grader.engine.diagnosis.links import link_failures
from grader.engine.diagnosis.missing import why_missing
from grader.engine.plan import Script
from grader.engine.result import Diagnosis, ExerciseResult, Result
from grader.engine.scoring import run_judge
from grader.engine.session import Workspace
from grader.engine.task import Task
from grader.engine.verdict import verdict
from grader.engine.written import written_answers
from grader.sandbox.hosts import SandboxError
from grader.sandbox.launcher import Sandbox
from grader.submission.entries import Unreadable
from grader.submission.reading import Submission

log = logging.getLogger("statgrade")
_sound: weakref.WeakSet[Task] = weakref.WeakSet()


def grade_submission(
    sandbox: Sandbox,
    tasks: list[Task],
    read: Callable[[], Submission],
    opened: Workspace | None = None,
) -> Result:
    """Never raises: an unreadable submission and a fault of ours each have a status.

    `opened` is its workspace, if the caller has one already.
    """
    notes: list[str] = []
    try:
        submission = read()
        notes = submission.problems
        try:
            results = _grade(opened or Workspace(sandbox, submission), tasks)
        except SandboxError:  # the fork server restarts, so one more try is worth it
            results = _grade(Workspace(sandbox, submission), tasks)
    except Unreadable as problem:
        diagnosis = Diagnosis("unreadable", str(problem))
        results = [
            ExerciseResult(t.exercise, "error", 0.0, t.terms.points, diagnosis) for t in tasks
        ]
    except Exception as error:
        results = [_our_fault(task, error) for task in tasks]
    return Result(results, sandbox.confinement, any(task.hidden for task in tasks), notes)


def _grade(workspace: Workspace, tasks: list[Task]) -> list[ExerciseResult]:
    results: dict[str, ExerciseResult] = {}
    with contextlib.closing(workspace):
        labs = [task.exercise for task in tasks if isinstance(task.exercise, Lab)]
        functions = [task.name for task in tasks if task.exercise not in labs]
        candidates = plan.candidates(workspace.scripts, functions, labs)
        by_file: dict[tuple[str, str], tuple[Script, list[Task]]] = {}
        for task in tasks:
            if not candidates[task.name]:
                results[task.name] = why_missing(
                    task, workspace.scripts, workspace.submission.problems
                )
            elif broken := _without_key(task):
                results[task.name] = broken
            else:
                script = candidates[task.name][0]
                run = (script.document.name, task.name if task.exercise in labs else "")
                by_file.setdefault(run, (script, []))[1].append(task)
        for script, answered in by_file.values():
            found = [verdict(workspace, a) for a in best_attempts(workspace, script, answered)]
            link_failures(script, found)
            results |= {result.name: result for result in found}
    for lab in labs:
        results[lab.name].written = written_answers(
            lab, [*candidates[lab.name], *workspace.scripts]
        )
    for name, scripts in candidates.items():
        if len(scripts) > 1:
            chosen, *others = (script.document.name for script in scripts)
            passed_over = ", ".join(others[:5])
            results[name].notes.append(f"Graded from {chosen}; it is also in {passed_over}.")
    return [results[task.name] for task in tasks]


def _without_key(task: Task) -> ExerciseResult | None:
    """An exercise whose key or judge fails must not take the others with it."""
    try:
        first = task.cases[0]
        if task not in _sound:
            for part in task.exercise.judges:
                run_judge(task.exercise, part, first.expected, first.expected, first.args)
            _sound.add(task)
    except Exception as error:
        return _our_fault(task, error)
    return None


def _our_fault(task: Task, error: Exception) -> ExerciseResult:
    # The cause may quote hidden data, so it goes to whoever runs the grader, not to the student.
    log.error("Could not grade %s: %s: %s", task.name, type(error).__name__, error)
    log.debug("The grader's error in full", exc_info=error)
    message = "The grader failed here. This is not your fault, and no score has been given."
    diagnosis = Diagnosis("grader_error", message)
    return ExerciseResult(task.exercise, "grader_error", None, task.terms.points, diagnosis)
