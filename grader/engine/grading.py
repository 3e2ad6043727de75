"""The one path from a submission to a Result."""

import contextlib
import logging
import weakref
from collections.abc import Callable, Sequence

from grader.authoring import Exercise
from grader.engine.by_hand import collect_by_hand
from grader.engine.diagnosis.links import link_failures
from grader.engine.follow_through import credit_follow_through
from grader.engine.result import Diagnosis, ExerciseResult, Result
from grader.engine.review import hold_for_unread, require_readable_work, unread_for
from grader.engine.runners import runner_for
from grader.engine.scoring import run_judge
from grader.engine.script import Script, candidates
from grader.engine.session import Workspace
from grader.engine.task import Task
from grader.engine.verdict import Scored, explained, score
from grader.sandbox.hosts import SandboxError
from grader.sandbox.launcher import Sandbox
from grader.submission.entries import TooLarge, Unreadable
from grader.submission.reading import Submission

MAX_FILES = 5  # that are graded for one exercise

log = logging.getLogger("statgrade")
_sound: weakref.WeakSet[Task] = weakref.WeakSet()


def grade_submission(
    sandbox: Sandbox,
    tasks: list[Task],
    read: Callable[[], Submission],
    opened: Workspace | None = None,
    assigned: Sequence[Exercise] = (),
) -> Result:
    """Never raises: an unreadable submission and a fault of ours each have a status.

    `opened` is its workspace, if the caller has one already. `assigned` has all the exercises of
    the assignment that it was handed in for, of which `tasks` may be only some.
    """
    notes: list[str] = []
    try:
        submission = read()
        notes = submission.problems
        try:
            results = _grade(opened or Workspace(sandbox, submission), tasks, assigned)
        except SandboxError:  # the fork server restarts, so one more try is worth it
            results = _grade(Workspace(sandbox, submission), tasks, assigned)
    except Unreadable as problem:
        results = [ExerciseResult(t.exercise, "error", 0.0, t.terms.points) for t in tasks]
        for result in results:
            hold_for_unread(result, problem)
    except Exception as error:
        results = [_our_fault(task, error) for task in tasks]
    return Result(results, sandbox.confinement, any(task.hidden for task in tasks), notes)


def _grade(
    workspace: Workspace, tasks: list[Task], assigned: Sequence[Exercise]
) -> list[ExerciseResult]:
    results: dict[str, ExerciseResult] = {}
    with contextlib.closing(workspace):
        require_readable_work(workspace, assigned)
        holding = candidates(workspace.scripts, [task.exercise for task in tasks], assigned)
        for task in tasks:
            if not holding[task.name]:
                pointer = runner_for(task.exercise).pointer(task.exercise, workspace.scripts)
                missing = ExerciseResult(task.exercise, "missing", 0.0, task.terms.points, pointer)
                results[task.name] = missing
            elif broken := _without_key(task):
                results[task.name] = broken
        best = _best_files(workspace, [t for t in tasks if t.name not in results], holding)
        credit_follow_through(workspace, list(best.values()))
        results |= {name: explained(workspace, scored) for name, scored in best.items()}
        for script in workspace.scripts:
            own = [s.result for s in best.values() if s.attempt.plan.script is script]
            link_failures(script, [result for result in own if result.score is not None])
        for task in (task for task in tasks if task.exercise.by_hand):
            graded = [s.attempt for s in best.values() if s.attempt.task.run_name == task.run_name]
            scripts = [*(attempt.plan.script for attempt in graded), *workspace.scripts]
            collect_by_hand(results[task.name], workspace, task, list(dict.fromkeys(scripts)))
    for result in results.values():
        _note_other_files(result, [script.document.name for script in holding[result.name]])
        if result.score is not None and result.status not in ("passed", "forbidden"):
            for problem in unread_for(workspace, result)[:1]:
                hold_for_unread(result, problem)
    return [results[task.name] for task in tasks]


def _best_files(
    workspace: Workspace, tasks: list[Task], holding: dict[str, list[Script]]
) -> dict[str, Scored]:
    """Grade each exercise from the files that attempt it, until one is right. Keep the best."""
    best: dict[str, Scored] = {}
    for turn in range(MAX_FILES):
        runs: dict[tuple[Script, str], list[Task]] = {}
        for task in tasks:
            is_right = task.name in best and best[task.name].result.status == "passed"
            for script in [] if is_right else holding[task.name][turn : turn + 1]:
                runs.setdefault((script, task.run_name), []).append(task)
        for (script, _), own in runs.items():
            runner = runner_for(own[0].exercise)
            for attempt in runner.attempts(workspace, script, own):
                scored = score(workspace, runner.with_more_time(workspace, attempt))
                name = scored.result.name
                if name not in best or scored.merit > best[name].merit:
                    best[name] = scored
    return best


def _note_other_files(result: ExerciseResult, files: list[str]) -> None:
    if result.file and (others := [name for name in files if name != result.file]):
        result.notes.append(f"Graded from {result.file}; it is also in {', '.join(others[:5])}.")
        if len(files) > MAX_FILES and result.score is not None and result.status != "passed":
            untried = f"Only {MAX_FILES} of the {len(files)} files that attempt {result.name}"
            hold_for_unread(result, TooLarge(f"{untried} were tried."))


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
