"""A lab's case: the whole submission run again, in a new process that holds that case's files."""

from dataclasses import replace

from grader.authoring import Lab
from grader.engine.plan import Plan
from grader.engine.session import GRADED, Outcome, Session, Workspace
from grader.engine.task import Task
from grader.sandbox import wire
from grader.sandbox.protocol import Failure, Probe


class Rerun(Session):
    """Its statements see hidden data, so their failures leave only within an `Outcome`."""

    def call(self, task: Task, payload: bytes, seconds: float, probe: Probe = GRADED) -> Outcome:
        self.close()
        self._spent.clear()
        files = {name: text.encode() for name, text in wire.decode(payload, arguments=True).items()}
        self._files = files | _renamed_copies(files, self._workspace.submission.files)
        outcome = super().call(task, b"", seconds, probe)
        failures, self.failures = self.failures, {}
        values = outcome.value if isinstance(outcome.value, dict) else {}
        unset = [name for name in task.exercise.names if name not in values]
        causes = {name: self._first_failure(name, failures) for name in task.exercise.names}
        forbidden = (f for f in causes.values() if f and f.kind == "Forbidden")
        failure = outcome.failure or next(filter(None, [*forbidden, *map(causes.get, unset)]), None)
        return replace(
            outcome, value=values, failure=failure, causes={n: f for n, f in causes.items() if f}
        )

    def _first_failure(self, name: str, failures: dict[int, Failure]) -> Failure | None:
        script = self.plan.script
        for step in sorted(script.needed([name]) & failures.keys()):
            if "grader" in script.statements[step].reads:  # sample data, which is not there
                continue
            return failures[step].at(script.statements[step].location)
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


def open_session(workspace: Workspace, plan: Plan, tasks: list[Task]) -> Session:
    """For some function exercises, or for one lab."""
    return (Rerun if isinstance(tasks[0].exercise, Lab) else Session)(workspace, plan, tasks)
