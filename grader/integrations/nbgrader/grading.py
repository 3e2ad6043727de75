"""One student's notebooks: restored, run, and ready for nbgrader to read their scores."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, Self

from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.converters import Autograde
from nbgrader.utils import determine_grade
from traitlets.utils.importstring import import_item

from grader.assignments.contents import Contents
from grader.assignments.secret import CourseSecret
from grader.authoring import catalogue
from grader.engine.grading import grade_submission
from grader.engine.task import Task
from grader.errors import StatgradeError
from grader.integrations.nbgrader import execution, scores
from grader.integrations.nbgrader.exercises import TEST
from grader.integrations.nbgrader.notebooks import (
    Cell,
    Master,
    grade_id,
    is_test,
    notebook,
    read_cells,
    restored,
)
from grader.report.plain_text import explanation
from grader.report.words import REVIEW_CAUSES, some
from grader.sandbox.launcher import Sandbox, require_confinement
from grader.submission.entries import Entry, Unreadable
from grader.submission.reading import read_entries

# What these do for nbgrader is done here in other ways. Any others that a course sets are run.
REPLACED = {
    *Autograde.sanitize_preprocessors.default(),
    *Autograde.autograde_preprocessors.default(),
}
REPLACED -= {preprocessors.IgnorePattern, preprocessors.LimitOutput}
NO_LIMIT = 3_000


@dataclass(frozen=True)
class Work:
    student: str
    read: Callable[[], dict[str, bytes]]


@dataclass
class Graded:
    """`doubtful` cells, by notebook and id, want a look by hand. `comments` go to the gradebook."""

    student: str
    files: dict[str, bytes] = field(default_factory=dict)
    notebooks: dict[str, NotebookNode] = field(default_factory=dict)
    doubtful: set[tuple[str, str]] = field(default_factory=set)
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    is_settled: bool = True


class Grader:
    def __init__(
        self,
        root: Path,
        assignment: str,
        masters: list[Master],
        source: dict[str, bytes],
        converter: Autograde,
    ) -> None:
        self._root, self._assignment, self._masters = root, assignment, masters
        self._source, self._converter = source, converter
        kept = converter.exclude_overwriting.get(assignment, [])
        self._supporting = {
            n: c for n, c in source.items() if not n.endswith(".ipynb") and n not in kept
        }
        self._seconds = preprocessors.Execute(parent=converter).timeout or NO_LIMIT
        self._seconds = self._seconds if self._seconds > 0 else NO_LIMIT
        self._tasks: dict[str, Task] = {}

    def __enter__(self) -> Self:
        folders, self._open = self._converter.coursedir, contextlib.ExitStack()
        private = [
            self._root / name
            for name in (folders.source_directory, folders.submitted_directory, "gradebook.db")
        ]
        self._kernels = self._open.enter_context(
            Sandbox(private=[p for p in private if p.exists()])
        )
        named = [
            name for m in self._masters for cell in m.cells.values() for name in _exercise(cell)
        ]
        if named:
            contents, course = (
                Contents(self._root / f"{self._assignment}.toml"),
                CourseSecret(self._root),
            )
            self._tasks = {task.name: task for task in contents.tasks(course)}
            for name in set(named) - self._tasks.keys():
                exercise = catalogue.load(name, self._root)
                self._tasks[name] = Task(
                    exercise, contents.settings.terms(exercise), course.hidden_cases
                )
            self._feedback = contents.settings.feedback
            # One of its own, since the other's fork server holds a shell.
            self._engine = self._open.enter_context(Sandbox(private=[course.private]))
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def prove(self, trusted: bool, anyway: bool) -> None:
        """The instructor's own notebooks must earn their points here, or no one's could."""
        for sandbox in [self._kernels, *([self._engine] if self._tasks else [])]:
            require_confinement(sandbox, trusted)
        for master in () if anyway else self._masters:
            if (name := f"{master.name}.ipynb") in self._source:
                cells = restored(master, read_cells(name, self._source[name]))[0]
                self._run(master, cells, self._source, Graded(""))
                if failed := [cell for cell in cells if _has_failed(cell)]:
                    errors = (o for cell in cells for o in cell.get("outputs", []) if "ename" in o)
                    first = next(
                        (f" The first error is {e.ename}: {e.evalue}." for e in errors), ""
                    )
                    raise StatgradeError(
                        f"Your own {name} fails {', '.join(map(grade_id, failed))} in the sandbox."
                        f"{first} If it passes with nbgrader, grade this assignment with that. If "
                        "it is meant to fail, pass --anyway."
                    )

    def grade(self, work: Work) -> Graded:
        found = Graded(work.student)
        try:
            given = work.read()
            found.files = {
                n: c for n, c in given.items() if not n.endswith(".ipynb")
            } | self._supporting
            for master in self._masters:
                if cells := self._cells(master, given, found):
                    self._run(master, cells, given | found.files, found)
                    self._grade_exercises(master, cells, given, found)
                    found.notebooks[master.name] = self._processed(
                        "autograde", master, cells, found
                    )
        except Exception as error:
            found.is_settled = False
            found.notices.append(f"has no grade, and is tried again next time. {error}")
        return found

    def _cells(self, master: Master, given: dict[str, bytes], found: Graded) -> list[Cell]:
        name = f"{master.name}.ipynb"
        if name not in given:
            if not (name := self._renamed(master, given)):
                # A file that is no notebook of this assignment may be the work, in another form.
                known = {
                    *self._supporting,
                    "timestamp.txt",
                    *(f"{m.name}.ipynb" for m in self._masters),
                }
                if others := sorted(given.keys() - known):
                    found.doubtful |= {(master.name, cell_id) for cell_id in master.cells}
                check = f", so check {some(others)} by hand" if others else ""
                found.notices.append(f"has no {master.name}.ipynb{check}.")
                return []
            found.notices.append(
                f"{name} is graded as {master.name}.ipynb, where nbgrader gives 0."
            )
        cells, missing = restored(master, read_cells(name, given[name]))
        if tests := [cell_id for cell_id in missing if is_test(master.cells[cell_id])]:
            found.notices.append(f"had deleted {', '.join(tests)}, which is put back and graded.")
        return self._processed("sanitize", master, cells, found).cells

    def _renamed(self, master: Master, given: dict[str, bytes]) -> str:
        """The notebook with the most of the master's cells, or the only one that is left over."""
        taken = {f"{other.name}.ipynb" for other in self._masters}
        shared = {}
        for name in (name for name in given if name.endswith(".ipynb") and name not in taken):
            with contextlib.suppress(Unreadable):
                shared[name] = len(
                    master.cells.keys() & set(map(grade_id, read_cells(name, given[name])))
                )
        best = [name for name in shared if shared[name] == max(shared.values())]
        if len(best) > 1 and shared[best[0]]:
            raise Unreadable(f"Rename one of {', '.join(best)} to {master.name}.ipynb.")
        return best[0] if len(best) == 1 and (shared[best[0]] or len(self._masters) == 1) else ""

    def _run(
        self, master: Master, cells: list[Cell], files: dict[str, bytes], found: Graded
    ) -> None:
        code = [cell for cell in cells if cell.cell_type == "code" and not _exercise(cell)]
        code = [cell for cell in code if "skip-execution" not in cell.metadata.get("tags", ())]
        if not self._tasks or any(cell.metadata.get("nbgrader", {}).get("grade") for cell in code):
            execution.execute(self._kernels, code, files, self._seconds)
        for cell in code:
            found.notices += [
                f"{grade_id(cell)} gets {difference}." for difference in scores.corrected(cell)
            ]
        if scores.was_denied(code) and (
            lost := [grade_id(c) for c in code if is_test(c) and not _is_full(c)]
        ):
            found.doubtful |= {(master.name, cell_id) for cell_id in lost}
            found.notices.append(
                f"did something that the sandbox denies, so check {', '.join(lost)} by hand."
            )

    def _grade_exercises(
        self, master: Master, cells: list[Cell], given: dict[str, bytes], found: Graded
    ) -> None:
        tests = {name: cell for cell in cells for name in _exercise(cell)}
        if not tests:
            return
        entries = (Entry(PurePosixPath(n), len(c), partial(bytes, c)) for n, c in given.items())
        result = grade_submission(
            self._engine, [self._tasks[n] for n in tests], partial(read_entries, entries)
        )
        for item in result.exercises:
            cell, text = tests[item.name], explanation(item, self._feedback)
            if item.review_cause:
                found.doubtful.add((master.name, grade_id(cell)))
                cause = REVIEW_CAUSES[item.review_cause]
                found.notices.append(f"needs {item.name} checked by hand, since {cause}.")
            elif item.score is None:
                raise StatgradeError(item.diagnosis.message if item.diagnosis else item.status)
            share = item.share_so_far if item.score is None else item.score / (item.max_score or 1)
            earned = round(cell.metadata.nbgrader.points * share, 2)
            cell.outputs = [
                execution.stream_output("stdout", text),
                execution.result_output({"text/plain": repr(float(earned))}, None),
            ]
            if item.diagnosis and self._feedback != "score":
                found.comments[master.name, f"{item.name}-answer"] = item.diagnosis.message

    def _processed(self, stage: str, master: Master, cells: list[Cell], found: Graded) -> Any:
        names = {"student": found.student, "assignment": self._assignment, "notebook": master.name}
        pair = (
            notebook(master, cells),
            {"nbgrader": names | {"db_url": self._converter.coursedir.db_url}},
        )
        for step in getattr(self._converter, f"{stage}_preprocessors"):
            if (kind := import_item(step) if isinstance(step, str) else step) not in REPLACED:
                pair = kind(parent=self._converter)(*pair)
        return pair[0]


def _exercise(cell: Cell) -> list[str]:
    """Return the name of the exercise or the answer that a test cell is for, if it is ours."""
    return [name.rpartition(".")[2] for name in TEST.findall(cell.source)[:1] if is_test(cell)]


def _has_failed(cell: Cell) -> bool:
    is_ours = not is_test(cell) or _exercise(cell)
    return not is_ours and any("ename" in o or o.get("name") == "stderr" for o in cell.outputs)


def _is_full(cell: Cell) -> bool:
    score, maximum = determine_grade(cell)
    return bool(score == maximum)
