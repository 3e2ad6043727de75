"""The one path from a submission to a Result."""

import contextlib
import logging
import weakref
from collections.abc import Callable, Sequence

from grader.authoring import Exercise, Lab
from grader.engine import plan
from grader.engine.attempts import best_attempts, lab_attempt
from grader.engine.diagnosis.links import link_failures
from grader.engine.diagnosis.missing import why_missing
from grader.engine.plan import Script
from grader.engine.result import Diagnosis, ExerciseResult, Result
from grader.engine.review import hold_for_unread, require_readable_work
from grader.engine.scoring import run_judge
from grader.engine.session import Workspace
from grader.engine.slow import with_more_time
from grader.engine.task import Task
from grader.engine.verdict import Scored, explained, score
from grader.engine.written import written_answers
from grader.sandbox.hosts import SandboxError
from grader.sandbox.launcher import Sandbox
from grader.submission.entries import TooLarge, Unreadable
from grader.submission.reading import Submission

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
        labs = [task.exercise for task in tasks if isinstance(task.exercise, Lab)]
        functions = [task.name for task in tasks if task.exercise not in labs]
        candidates = plan.candidates(workspace.scripts, functions, labs)
        for task in tasks:
            if not candidates[task.name]:
                results[task.name] = why_missing(task, workspace.scripts)
            elif broken := _without_key(task):
                results[task.name] = broken
        best = _best_files(workspace, [t for t in tasks if t.name not in results], candidates)
        results |= {name: explained(workspace, scored) for name, scored in best.items()}
        for script in workspace.scripts:
            own = [s.result for s in best.values() if s.attempt.plan.script is script]
            link_failures(
                script, [r for r in own if r.score is not None and r.exercise not in labs]
            )
    for lab in labs:
        graded = [best[lab.name].attempt.plan.script] if lab.name in best else []
        results[lab.name].written = written_answers(lab, [*graded, *workspace.scripts])
    for result in results.values():
        _note_other_files(result, [script.document.name for script in candidates[result.name]])
        if result.score is not None and result.status not in ("passed", "forbidden"):
            for problem in workspace.submission.left_out[:1]:
                hold_for_unread(result, problem)
    return [results[task.name] for task in tasks]


def _best_files(
    workspace: Workspace, tasks: list[Task], candidates: dict[str, list[Script]]
) -> dict[str, Scored]:
    """Grade each exercise from the files that attempt it, until one is right. Keep the best."""
    best: dict[str, Scored] = {}
    for turn in range(plan.MAX_FILES):
        runs: dict[tuple[str, str], tuple[Script, list[Task]]] = {}
        for task in tasks:
            is_right = task.name in best and best[task.name].result.status == "passed"
            for script in [] if is_right else candidates[task.name][turn : turn + 1]:
                # One file's functions share a run, and each lab has its own.
                run = (script.document.name, task.name if isinstance(task.exercise, Lab) else "")
                runs.setdefault(run, (script, []))[1].append(task)
        for (_, lab), (script, own) in runs.items():
            tried = (
                [lab_attempt(workspace, script, own[0])]
                if lab
                else best_attempts(workspace, script, own)
            )
            for scored in (score(workspace, with_more_time(workspace, each)) for each in tried):
                name = scored.result.name
                if name not in best or scored.merit > best[name].merit:
                    best[name] = scored
    return best


def _note_other_files(result: ExerciseResult, files: list[str]) -> None:
    if result.file and (others := [name for name in files if name != result.file]):
        result.notes.append(f"Graded from {result.file}; it is also in {', '.join(others[:5])}.")
        if len(files) > plan.MAX_FILES and result.score is not None and result.status != "passed":
            untried = f"Only {plan.MAX_FILES} of the {len(files)} files that attempt {result.name}"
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
