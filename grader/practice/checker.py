"""Checking work on public cases. The sandbox and the verdicts are kept for the next check."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from grader.authoring import Exercise, catalogue
from grader.authoring.lab import SUFFIX
from grader.engine.diagnosis.missing import survey
from grader.engine.grading import grade_submission
from grader.engine.result import UNSETTLED, ExerciseResult, Result
from grader.engine.script import Script
from grader.engine.session import Workspace
from grader.engine.task import Task, Terms
from grader.errors import StatgradeError
from grader.practice.folder import HOMEWORK_FOLDER, Folder
from grader.practice.portability import cautions
from grader.practice.progress import Progress
from grader.sandbox.launcher import Sandbox
from grader.submission.entries import folder_entries
from grader.submission.reading import Submission, read_entries, read_path

READS_DATA = {"csv", "CSV", "npy", "read_csv", "upload", "load_data", "get_rdataset"}
INDIRECT = {"eval", "exec", "getattr", "globals", "locals", "vars"}


@dataclass(frozen=True)
class Verdict:
    item: ExerciseResult
    code: object
    layout: object

    def holds_for(self, code: object, work: Submission) -> bool:
        """A message may name a line, and so depends on where everything stands."""
        names_no_line = self.item.status == "passed" and not self.item.notes
        return code == self.code and (names_no_line or work.documents == self.layout)


class Checker:
    """`allow_shortcuts` names exercises for which an assignment has lifted that rule."""

    def __init__(self, allow_shortcuts: Sequence[str] = (), sandbox: Sandbox | None = None) -> None:
        self._sandbox, self._lifted = sandbox or Sandbox(), allow_shortcuts
        self._tasks: dict[tuple[Exercise, Folder], Task] = {}
        self._verdicts: dict[Task, Verdict] = {}

    def check(self, path: Path, names: Sequence[str] = ()) -> Result:
        """Without `names`, every exercise that the work attempts or that its handout sets."""
        if not path.is_dir():
            return self.check_work(read_path(path), path.parent, names)
        if not (folder := Folder.at(path)).is_ours or folder.assigned:
            return self.check_work(read_path(path), path, names)
        # A practice folder's homework is checked one notebook at a time.
        entries = (e for e in folder_entries(path) if e.path.parts[0] != HOMEWORK_FOLDER)
        return self.check_work(read_entries(entries), path, names)

    def check_work(self, work: Submission, path: Path, names: Sequence[str]) -> Result:
        folder = Folder.around(path)
        asked = dict.fromkeys(exercise for name in names for exercise in folder.find(name))
        tasks = [self._task(exercise, folder) for exercise in asked]
        with contextlib.closing(Workspace(self._sandbox, work)) as workspace:
            scripts = workspace.scripts
            tasks = tasks or self._attempted(work, scripts, folder)
            result = self._result(workspace, tasks)
        if folder.assigned:
            result.notes += cautions(work, scripts, [task.exercise for task in tasks])
        result.notes += list(_unrunnable(scripts[0], tasks))[:3]
        is_whole_file = not names and (path / work.documents[0].name).is_file()
        whole_file = work.documents[0].name if is_whole_file else None
        if folder.is_ours and (progress := Progress.read(folder.path)).record(result, whole_file):
            with contextlib.suppress(OSError):  # a folder that cannot be written is still checked
                progress.save(folder.path)
        return result

    def close(self) -> None:
        self._sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _result(self, workspace: Workspace, tasks: list[Task]) -> Result:
        """Only exercises whose code has changed are run."""
        work = workspace.submission
        code = {task: _bearing_on(task, work, workspace.scripts) for task in tasks}
        known = {
            task.name: kept.item
            for task in tasks
            if (kept := self._verdicts.get(task)) and kept.holds_for(code[task], work)
        }
        changed = [task for task in tasks if task.name not in known]
        result = grade_submission(self._sandbox, changed, lambda: work, workspace)
        for task, item in zip(changed, result.exercises):
            known[task.name] = item
            if item.status not in UNSETTLED:
                self._verdicts[task] = Verdict(item, code[task], work.documents)
        items = [known[task.name] for task in tasks]
        return replace(result, exercises=items, notes=list(result.notes))

    def _attempted(self, work: Submission, scripts: list[Script], folder: Folder) -> list[Task]:
        own = {exercise.name: exercise for exercise in folder.released().values()}
        may_be_lab = not work.words.isdisjoint(READS_DATA)
        names = [name for name in catalogue.files() if name not in own]
        labs = [catalogue.load(name) for name in names if may_be_lab and name.endswith(SUFFIX)]
        labs += [exercise for exercise in own.values() if exercise.run_name]
        functions = [name for name in names if not name.endswith(SUFFIX)]
        functions += [name for name, exercise in own.items() if not exercise.run_name]
        attempted, begun = survey(scripts, functions, labs)
        # A lab may have a file of its own, which is checked by itself.
        assigned = list(map(folder.exercise, folder.assigned))
        if runs := {e.run_name for e in assigned if e.name in (*attempted, *begun)}:
            return [self._task(e, folder) for e in assigned if e.run_name in runs]
        if may_be_lab and not attempted and (homework := _begun_homework(work, scripts)):
            return [self._task(answer, folder) for answer in folder.find(homework)]
        if not attempted and not begun:
            advice = "Name each function after its exercise, as `statgrade list` shows them."
            raise StatgradeError(f"{work.documents[0].name} attempts no exercise. {advice}")
        if attempted:
            work.problems += [pointer.message for pointer in begun.values() if pointer]
        exercises = catalogue.in_order([folder.exercise(name) for name in attempted or begun])
        return [self._task(exercise, folder) for exercise in exercises]

    def _task(self, exercise: Exercise, folder: Folder) -> Task:
        if (exercise, folder) not in self._tasks:
            terms = Terms(shortcuts_allowed=exercise.name in (*self._lifted, *folder.lifted))
            fresh = folder.is_ours and not folder.assigned
            self._tasks[exercise, folder] = Task(exercise, terms, with_fresh_cases=fresh)
        return self._tasks[exercise, folder]


def _begun_homework(work: Submission, scripts: list[Script]) -> str | None:
    """Return the homework of the catalogue of which the work names the most answers."""
    from grader.practice.homework import homeworks_on

    bound = {name for script in scripts for s in script.statements for name in s.binds}
    counts = {each.name: len(bound & set(each.names)) for each in homeworks_on(work.words)}
    return max((name for name in counts if counts[name]), key=counts.__getitem__, default=None)


def _bearing_on(task: Task, work: Submission, scripts: list[Script]) -> object:
    """All the code but for the definitions that nothing in it can reach."""
    code = []
    for script in scripts:
        used = {n for s in script.statements if s.role not in ("function", "stub") for n in s.reads}
        needed = script.needed([*task.exercise.names, *used])
        is_traced = len(scripts) == 1 and not any(s.reads & INDIRECT for s in script.statements)
        code += [
            script.lines(statement)
            for index, statement in enumerate(script.statements)
            if not is_traced
            or index in needed
            or statement.role not in ("function", "stub")
            or script.lines(statement)[0].startswith("@")  # a decorator may keep it anywhere
        ]
    written = [(s.document.answers, s.document.pictures) for s in scripts if task.exercise.by_hand]
    return code, work.files, written


def _unrunnable(script: Script, tasks: list[Task]) -> Iterator[str]:
    """Grading passes over these, but Python would refuse the student's whole file."""
    names = {task.name for task in tasks}
    for statement in [] if script.document.is_notebook else script.statements:
        if re.match(r"return\b", "".join(script.lines(statement))):
            yield f"The `return` at {statement.location} is outside any function. Indent it."
        elif statement.role == "broken" and not statement.binds & names:
            yield f"The statement at {statement.location} is not valid Python, and was passed over."
