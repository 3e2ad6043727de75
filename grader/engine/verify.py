"""Proving exercises sound: every solution that they carry is graded by the ordinary path."""

import pickle
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from grader.authoring import Exercise, Mismatch, catalogue
from grader.authoring.cases import (
    PUBLIC_SECRET,
    conclusions_of,
    draw_cases,
    handed_out,
    small_cases,
    worked_example,
)
from grader.authoring.exercise import Function
from grader.authoring.imports import PRIVATE
from grader.authoring.withheld import check_withheld
from grader.engine import advice
from grader.engine.attempts import Pace, attempt_task
from grader.engine.cores import available_cores
from grader.engine.diagnosis import mistakes
from grader.engine.grading import grade_submission
from grader.engine.plan import lean_plan
from grader.engine.runners import runner_for
from grader.engine.scoring import Scorecard, faults, run_judge
from grader.engine.session import Workspace
from grader.engine.task import Task
from grader.sandbox.launcher import Sandbox, package_folders
from grader.sandbox.preload import libraries_named
from grader.submission.documents import Cell, Document
from grader.submission.reading import Submission, words


@dataclass
class Verification:
    """`problems` counts the secrets on which each was seen, and `detail` has its first instance.

    `untried` says what the exercise carries no solution to test.
    """

    name: str
    right_runs: int = 0
    wrong_runs: int = 0
    seconds: float = 0.0
    untried: list[str] = field(default_factory=list)
    problems: Counter[str] = field(default_factory=Counter)
    detail: dict[str, str] = field(default_factory=dict)

    def report(self, problem: str, detail: str = "") -> None:
        self.problems[problem] += 1
        self.detail.setdefault(problem, detail)


def verify_all(
    exercises: list[Exercise], seed: str, count: int, jobs: int | None
) -> Iterator[Verification]:
    """In processes, not threads: most of the work is drawing cases and keys in Python."""
    secrets = [f"{seed} {index}".encode() for index in range(count)]
    work = partial(_load_and_verify, secrets=secrets)
    names = [exercise.file if exercise.is_own else exercise.name for exercise in exercises]
    workers = min(jobs or available_cores(), len(names))
    if workers == 1:
        yield from map(work, names)
        return
    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(work, names)


def _load_and_verify(source: str | Path, secrets: list[bytes]) -> Verification:
    exercise = catalogue.load_own(source) if isinstance(source, Path) else catalogue.load(source)
    with open_sandbox(exercise) as sandbox:
        return verify(sandbox, exercise, secrets)


def open_sandbox(exercise: Exercise) -> Sandbox:
    """One in which the exercise's own solutions can be read."""
    return Sandbox(
        shared=[*package_folders(), *([exercise.file.parent] if exercise.is_own else [])]
    )


def verify(sandbox: Sandbox, exercise: Exercise, secrets: list[bytes]) -> Verification:
    """The sandbox must share the packages that the exercise's solutions live in."""
    found, started = Verification(exercise.name), time.perf_counter()
    found.untried = list(advice.untried(exercise))
    try:
        tasks = [
            Task(exercise, None, partial(draw_cases, secret=s)) for s in [PUBLIC_SECRET, *secrets]
        ]
        _check_key(found, tasks)
        for solution in [exercise.reference, *exercise.alternatives]:
            for _, card in _graded(sandbox, tasks, solution):
                _check_right(found, solution, card)
        for mistake in exercise.mistakes.values():
            for solution in mistake.implementations:
                for task, card in _graded(sandbox, tasks, solution):
                    _check_wrong(found, solution, mistake.id, task, card)
                _check_feedback(found, sandbox, tasks[-1], solution, mistake.id)
        _check_stubs(found, sandbox, tasks[-1])
    except Exception as error:
        found.report("its own code fails", catalogue.failure(exercise.file, error))
    found.seconds = time.perf_counter() - started
    return found


def as_submission(exercise: Exercise, solution: Function) -> Submission:
    if exercise.is_own:
        own = f"run_own(Path({str(exercise.file)!r}))"
        imports = "from pathlib import Path\nfrom grader.authoring.imports import run_own"
        code = f"{imports}\nsolution = {own}[{solution.__name__!r}]"
    else:
        module = solution.__module__.removeprefix(f"{PRIVATE}.")
        code = f"from {module} import {solution.__name__} as solution"
    if not exercise.files:
        return _submission(f"{code}\n{exercise.name} = solution")
    # Libraries that a statement names are loaded once, ahead of the many reruns.
    libraries = " ".join(libraries_named(words(exercise.file.read_text("utf-8")), plotting=False))
    call = f"found = solution(*map(pandas.read_csv, {list(exercise.files)}))  # {libraries}"
    answers = (f"{name} = found[{name!r}]" for name in exercise.names)
    return _submission("\n".join([code, "import pandas", call, *answers]))


def _submission(code: str) -> Submission:
    return Submission([Document("solution.py", [Cell(0, code)])])


def _graded(
    sandbox: Sandbox, tasks: list[Task], solution: Function
) -> Iterator[tuple[Task, Scorecard]]:
    """One process serves every secret, which saves only the fork."""
    workspace = Workspace(sandbox, as_submission(tasks[0].exercise, solution))
    plan = lean_plan(workspace.scripts[0], tasks[0].exercise.names)
    with runner_for(tasks[0].exercise).session(workspace, plan, tasks[:1]) as session:
        for task in tasks:
            pace = Pace(task.terms.seconds)
            yield task, attempt_task(session, task, pace).card
            if pace.has_hung:
                return


def _check_key(found: Verification, tasks: list[Task]) -> None:
    exercise = tasks[0].exercise
    if exercise.files:
        try:
            check_withheld(exercise, [c for task in tasks[1:3] for c in task.cases], tasks[0].cases)
        except ValueError as error:
            found.report("it gives away the truth", str(error))
    else:
        example = worked_example(exercise)
        if fault := faults(exercise, example.expected, example.expected, example.args):
            found.report("the worked example has no right answer", str(fault))
        if not next(small_cases(exercise), None):
            found.report("no case stays valid in round numbers, so failing examples would be long")
    if exercise.is_own:  # the catalogue's have ties on purpose, and alternatives to prove them safe
        for weakness in advice.weaknesses(exercise, [c for task in tasks for c in task.cases]):
            found.report(*weakness)
    for task in tasks[:5]:
        for case in task.cases:
            for part in exercise.judges:
                try:
                    run_judge(exercise, part, case.expected, case.expected, case.args)
                except Mismatch as mismatch:
                    found.report(
                        "the judge rejects the key's own answer", f"{case.kind}: {mismatch}"
                    )


def _check_right(found: Verification, solution: Function, card: Scorecard) -> None:
    found.right_runs += 1
    for trial in card.trials:
        if not trial.is_right:
            failure = trial.outcome.failure or next(iter(trial.outcome.causes.values()), None)
            why = (
                f"{failure.kind}: {failure.message}"
                if failure
                else next(iter(trial.faults.values()))
            )
            problem = f"the right solution {solution.__name__} loses marks"
            cure = advice.right_work_fails(card.exercise, trial)
            return found.report(problem, f"{trial.case.kind}: {why} {cure}".strip())
    return None


def _check_wrong(
    found: Verification, solution: Function, expected: str, task: Task, card: Scorecard
) -> None:
    found.wrong_runs += 1
    if card.share() == 1:
        found.report(
            f"the mistake {solution.__name__} gets full marks", advice.mistake_passes(card)
        )
    elif not (match := mistakes.match(task, card)) or match.mistake.id != expected:
        told = f"it is taken for {match.mistake.id}" if match else "it matches none, or several"
        found.report(f"the mistake {solution.__name__} is not singled out", told)


def _check_feedback(
    found: Verification, sandbox: Sandbox, task: Task, solution: Function, expected: str
) -> None:
    submission = as_submission(task.exercise, solution)
    [result] = grade_submission(sandbox, [task], lambda: submission).exercises
    told = result.diagnosis.id if result.diagnosis else None
    if told != expected:
        found.report(
            f"the mistake {solution.__name__} gets another diagnosis", f"{result.status}, {told}"
        )
    elif not result.example:
        found.report(f"the mistake {solution.__name__} gets no failing example")


def _check_stubs(found: Verification, sandbox: Sandbox, task: Task) -> None:
    exercise = task.exercise
    bodies = ("raise NotImplementedError", "return None", "return 0")
    stubs = {f"a stub with `{body}`": f"def {task.name}(*_): {body}" for body in bodies}
    if exercise.files:
        answers = exercise.run(exercise.reference, handed_out(exercise).args)
        typed = f"import pickle\nfound = pickle.loads({pickle.dumps(answers)!r})\n"
        computed = [f"{n} = found[{n!r}]" for n in answers if n not in conclusions_of(exercise)]
        stubs = {"typing in the answers": typed + "\n".join(computed)}
    for what, code in stubs.items():
        submission = _submission(code)
        [result] = grade_submission(sandbox, [task], lambda: submission).exercises  # noqa: B023
        if result.score != 0:
            found.report(f"{what} does not score zero", f"{result.status}, {result.score}")
