"""Running a master notebook, confined like any student's, to get the value of each answer."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from grader.authoring.homework import Answer
from grader.authoring.lab import Dataset
from grader.engine.plan import Plan
from grader.engine.reruns import Rerun
from grader.engine.script import Script
from grader.engine.session import Outcome, Workspace
from grader.engine.task import Task, Terms
from grader.sandbox import wire
from grader.sandbox.launcher import Sandbox
from grader.sandbox.process import Process
from grader.sandbox.protocol import Analysis, Assign, Failure, MakeProbe, Read
from grader.sandbox.watchdog import Stopped
from grader.submission.documents import Cell, Document
from grader.submission.reading import Submission

NAME = "master.ipynb"


@dataclass
class MasterValues:
    """What one run gave. `keys` are encoded, and `failures` are in the order of the statements.

    `causes` has, for each answer that a failure bears on, the first such failure.
    """

    keys: dict[str, bytes] = field(default_factory=dict)
    probes: dict[str, bytes] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    causes: dict[str, Failure] = field(default_factory=dict)
    wanted_files: list[str] = field(default_factory=list)

    def value(self, name: str) -> Any:
        return wire.decode(self.keys[name])


class MasterRunner:
    """Runs one master again and again. `answer` is any answer of its homework."""

    def __init__(
        self, sandbox: Sandbox, answer: Answer, seconds: float, cells: Mapping[int, str]
    ) -> None:
        document = Document(NAME, [Cell(*cell) for cell in cells.items()], is_notebook=True)
        self.workspace = Workspace(sandbox, Submission([document]))
        self.task, self.homework = Task(answer, Terms(seconds=seconds)), answer.homework

    @property
    def script(self) -> Script:
        return self.workspace.scripts[0]

    def run(
        self,
        dataset: Dataset,
        *,
        draws: bool = False,
        seed: int = 0,
        replaced: Mapping[str, Any] | None = None,
    ) -> MasterValues:
        """Run the master. Without `draws`, stand-ins take the place of plots, which is quicker.

        Each variable in `replaced` is read, and then given that value for what follows.
        """
        steps = list(range(len(self.script.statements)))
        self.workspace.fatal.clear()
        with _MasterRun(
            self.workspace, Plan(self.script, steps, set(steps), not draws), [self.task]
        ) as run:
            return run.values(dataset, seed, replaced or {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workspace.close()


class _MasterRun(Rerun):
    """Reads each variable at the end of its cell, where the handout has its check."""

    def values(self, dataset: Dataset, seed: int, replaced: Mapping[str, Any]) -> MasterValues:
        assert isinstance(self.lab, Answer)
        marks, script = self.lab.homework.answers, self.plan.script
        self._replaced, self._found = replaced, MasterValues(probes=dict(dataset.probes))
        self._due: dict[int, list[str]] = {}
        for mark in (mark for mark in marks if not mark.is_function):
            own = [i for i, s in enumerate(script.statements) if s.location.cell == mark.cell]
            if mark.name in replaced:  # the rest of its cell may build on it
                changes = (script.statements[i].binds | script.statements[i].touches for i in own)
                own = [i for i, names in zip(own, changes) if mark.name in names] or own
            self._due.setdefault(max(own, default=0), []).append(mark.name)
        functions = self._prepare.answers
        self.start(dataset, Analysis(list(dataset.files), seed, functions))
        with contextlib.suppress(Stopped):
            self._process = self._load()
            for name in functions:
                self._take(self._process, name)
        failed = sorted(self.failures.items())
        self._found.failures = [f.at(script.statements[step].location) for step, f in failed]
        self._found.wanted_files = list(dict.fromkeys(self.wanted_files))
        return self._found

    def _retry_early_statements(self, process: Process) -> None:
        """A master must run from top to bottom, as its handout will."""

    def _after(self, process: Process, step: int) -> None:
        for name in self._due.get(step, ()):
            self._take(process, name)
            if name in self._replaced:
                process.ask(Assign(name), self._limit, wire.encode(self._replaced[name]))

    def _take(self, process: Process, name: str) -> None:
        found = self._found
        if name in self._unreadable:
            return
        try:
            if name not in found.probes:
                found.probes[name] = process.ask(MakeProbe(name), self._limit)[1]
            if name in self._prepare.answers and not found.probes[name]:
                return  # the master never calls this function
            request = Read(name, self.lab.variables[name])
            reply, value = process.ask(request, self._limit, found.probes[name])
        except Stopped as stop:
            found.causes[name] = stop.failure
            self._unreadable[name] = Outcome(stop.reason)
            raise
        if cause := self._first_failure(name) or reply.failure:
            found.causes[name] = cause
        else:
            found.keys[name] = value
