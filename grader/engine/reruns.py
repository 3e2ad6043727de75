"""A lab's case: the whole submission run again, in a new process that holds that case's files."""

from dataclasses import replace
from hashlib import sha256
from typing import cast

from grader.authoring import Lab
from grader.authoring.cases import Case
from grader.authoring.lab import Dataset
from grader.engine.plan import Plan
from grader.engine.session import GRADED, Outcome, Readings, Session, Workspace
from grader.engine.task import Task
from grader.sandbox.process import Process
from grader.sandbox.protocol import CALLS, NOT_SET, Analysis, Failure, Probe, Read
from grader.sandbox.watchdog import Stopped

LONGER = 3  # a lab does all its work in statements, which get this many times as long


class Rerun(Session):
    """Runs the work once for each dataset, however many answers ask about it.

    Its statements see hidden data, so their failures leave only within an `Outcome`.
    """

    patient_hangs = (
        2  # a lab's answers are separate, so one that is slow takes no time from the next
    )

    def __init__(self, workspace: Workspace, plan: Plan, tasks: list[Task]) -> None:
        super().__init__(workspace, plan, tasks)
        lab = cast(Lab, tasks[0].exercise)
        self.lab, self._limit = lab, self._limit * LONGER
        self._prepare.answers = [name for name, facet in lab.variables.items() if facet == CALLS]
        # A lab runs the same statements with and without plots, so it waits for none twice.
        run = plan.script.document.name, lab.run_name, plan.patience
        self._fatal, self._run_key = workspace.fatal.setdefault(run, {}), (*run, plan.lean)
        self._readings: Readings = {}
        self._unreadable: dict[str, Outcome] = {}

    def call(self, task: Task, case: Case, seconds: float, probe: Probe = GRADED) -> Outcome:
        key = *self._run_key, self.lab.dataset(case)
        if key not in self._workspace.readings:
            self._workspace.readings[key] = self._rerun(self.lab.dataset(case))
        found = self._workspace.readings[key].get(self.plan.until, {})
        read = {name: found[name] for name in task.exercise.names if name in found}
        values = {name: each.value for name, each in read.items() if each.ending == "returned"}
        causes = {name: each.failure for name, each in read.items() if each.failure}
        forbidden = (cause for cause in causes.values() if cause.kind == "Forbidden")
        unset = (cause for name, cause in causes.items() if name not in values)
        digest = sha256(
            repr([(name, each.digest) for name, each in read.items()]).encode()
        ).digest()
        failure = next(iter([*forbidden, *unset]), None)
        return Outcome("returned", values, failure, causes=causes, digest=digest)

    def start(self, dataset: Dataset, analysis: Analysis | None = None) -> None:
        """Get ready to run from the top, on these files."""
        self.close()
        self._spent.clear()
        self._dataset, self._readings = dataset, {}
        own = self._workspace.submission.files
        self._files = dataset.files | _renamed_copies(dataset.files, own)
        self._prepare.analysis = analysis or Analysis(list(dataset.files))

    def _rerun(self, dataset: Dataset) -> Readings:
        self.start(dataset)
        # Functions come last, since calling one may change what the variables hold.
        for name in sorted(self.lab.variables, key=lambda name: name in self._prepare.answers):
            try:
                self._process = self._process or self._load()
                self._read(self._process, name, None)
            except Stopped as stop:
                stopped = self._unreadable.get(name) or Outcome(stop.reason, failure=stop.failure)
                self._readings.setdefault(None, {})[name] = stopped
                self.close()
        self.close()
        self.failures = {}
        return self._readings

    def _after(self, process: Process, step: int) -> None:
        for name in self.plan.checkpoints.get(step, set()) - {*self._prepare.answers}:
            self._read(process, name, step)

    def _read(self, process: Process, name: str, step: int | None) -> None:
        """Read a variable. One whose reading has ended the process is not read again."""
        script, probe = self.plan.script, self._dataset.probes.get(name, b"")
        where = [script.statements[index].location for index in script.binding(name)[-1:]]
        if not (outcome := self._unreadable.get(name)):
            try:
                request = Read(name, self.lab.variables[name])
                outcome = self._ask(process, request, self._limit, probe)
            except Stopped as stop:
                failure = stop.failure.at(where[0]) if where else stop.failure
                self._unreadable[name] = Outcome(stop.reason, failure=failure)
                raise
        own = outcome.failure if outcome.failure and outcome.failure.kind != NOT_SET else None
        cause = self._first_failure(name) or (own.at(where[0]) if own and where else own)
        self._readings.setdefault(step, {})[name] = replace(outcome, failure=cause)

    def _first_failure(self, name: str) -> Failure | None:
        script = self.plan.script
        for step in sorted(script.needed([name]) & self.failures.keys()) if self.failures else ():
            if "grader" in script.statements[step].reads:  # sample data, which is not there
                continue
            return self.failures[step].at(script.statements[step].location)
        return None


def _renamed_copies(files: dict[str, bytes], own: dict[str, bytes]) -> dict[str, bytes]:
    """Return a case's files under the names of the student's own files with the same header."""
    by_header = {
        name: [f for f in files.values() if _header(f) == _header(own[name])] for name in own
    }
    return {
        name: same[0] for name, same in by_header.items() if len(same) == 1 and name not in files
    }


def _header(table: bytes) -> bytes:
    return table.partition(b"\n")[0].strip()
