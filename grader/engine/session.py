"""A submission loaded in the sandbox by one plan, and loaded again whenever its process dies."""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, Literal, Self

from grader.authoring.cases import Case
from grader.engine.plan import Plan
from grader.engine.script import Script
from grader.engine.task import Task
from grader.sandbox import preload, wire
from grader.sandbox.launcher import Sandbox
from grader.sandbox.process import Process
from grader.sandbox.protocol import Call, Describe, Failure, Open, Prepare, Probe, Read, Run
from grader.sandbox.watchdog import Stopped, out_of_memory
from grader.submission.documents import Location
from grader.submission.entries import TooLarge
from grader.submission.magics import IPYTHON_SYNTAX
from grader.submission.outline import ANYTHING
from grader.submission.reading import Submission, words

PARSE_SECONDS = 20
IMPORT_SECONDS = 10
LATE_IMPORT_SECONDS = 2  # once several statements have ended the process
# The time for top-level statements, in multiples of the limit on one call.
ESSENTIAL = 2  # for a statement that an answer depends on
OTHER = 0.4
OTHER_TOTAL = 1
LOAD_TOTAL = 6
MAX_HANGS = 4
SHORT_SECONDS = 0.25  # once code has hung, the limit is not waited out again
MAX_FATAL_STATEMENTS = 25
LOST_DEFAULT = "LostDefault"  # the `def` ran, but is worth another try
GRADED = Probe()

Ending = Literal["returned", "raised", "forbidden", "timeout", "memory", "crashed"]
FATAL: tuple[Ending, ...] = ("timeout", "memory", "crashed")


@dataclass(frozen=True)
class Outcome:
    """How one call ended. Where the process was stopped, `failure.kind` is the ending."""

    ending: Ending
    value: Any = None
    failure: Failure | None = None
    printed: str = ""
    changed_input: bool = False
    seconds: float = 0.0
    mended: tuple[Location, str] | None = None
    is_last_edit: bool = False
    causes: dict[str, Failure] = field(default_factory=dict)  # in a lab, by variable
    digest: bytes = b""  # of the value as it was sent

    def with_value(self, value: Any) -> "Outcome":
        return replace(self, value=value, digest=b"")


Readings = dict[int | None, dict[str, Outcome]]  # a lab's variables, at each checkpoint and the end


class Workspace:
    """A submission's way into the sandbox.

    It remembers which statements end the process, and what each rerun of a lab has left behind.
    """

    def __init__(self, sandbox: Sandbox, submission: Submission) -> None:
        self.sandbox, self.submission = sandbox, submission
        self.fatal: dict[tuple[object, ...], dict[int, Failure]] = {}
        self.readings: dict[tuple[object, ...], Readings] = {}
        self._request = Open([d.only_code for d in submission.documents], submission.files)
        has_magics = any(IPYTHON_SYNTAX.search(d.text) for d in submission.documents)
        self._libraries = {preload.MAGICS} if has_magics else set()
        self._unused: Process | None = sandbox.open(self._request, self._libraries)
        try:
            outlines = self._unused.ask(Describe(), PARSE_SECONDS)[0].outlines
        except Stopped:
            raise TooLarge("The code is too large or too deeply nested to parse.") from None
        names = {d.name: words(d.name.rpartition(".")[0]) for d in submission.documents}
        self.scripts = [
            Script(d, outline, frozenset(w for n, own in names.items() if n != d.name for w in own))
            for d, outline in zip(submission.documents, outlines)
        ]

    def process(self, plan: Plan, files: dict[str, bytes]) -> Process:
        """A process that has run no student code. `files` take the place of the student's own."""
        script = plan.script
        code = [line for step in plan.steps for line in script.lines(script.statements[step])]
        named = words("\n".join(code))
        for document in self.submission.documents:
            if document.name.removesuffix(".py").rpartition("/")[2] in named:
                named |= words(document.text)
        libraries = self._libraries | preload.libraries_named(named, plotting=not plan.lean)
        if self._unused and not files and libraries <= self._unused.loaded:
            process, self._unused = self._unused, None
            return process
        self.close()
        return self.sandbox.open(
            Open(self._request.documents, self._request.files | files), libraries
        )

    def close(self) -> None:
        if self._unused:
            self._unused.close()
            self._unused = None


class Session:
    """`failures` has the statements that failed. They ran before any case, so can be shown."""

    patient_hangs = 1  # so many statements can wait out the whole limit

    def __init__(self, workspace: Workspace, plan: Plan, tasks: list[Task]) -> None:
        self.plan = plan
        self.failures: dict[int, Failure] = {}
        self._workspace, document = workspace, plan.script.document.name
        self._fatal = workspace.fatal.setdefault((document, plan.lean, plan.patience), {})
        watched = sorted({rule for task in tasks for rule in task.forbid})
        self._prepare = Prepare(document, [task.name for task in tasks], watched, plan.lean)
        self._files: dict[str, bytes] = {}
        self._process: Process | None = None
        self._spent: dict[int, float] = {}
        self.wanted_files: list[str] = []
        self._limit = max(task.terms.seconds for task in tasks) * plan.patience

    def call(self, task: Task, case: Case, seconds: float, probe: Probe = GRADED) -> Outcome:
        try:
            self._process = self._process or self._load()
            request = Call(task.name, task.forbid, probe)
            return self._ask(self._process, request, seconds, task.payload(case))
        except Stopped as stop:
            self.close()
            return Outcome(stop.reason, failure=stop.failure)

    def _ask(self, process: Process, request: Call | Read, seconds: float, sent: bytes) -> Outcome:
        reply, data = process.ask(request, seconds, sent)
        if reply.failure and reply.failure.kind == "MemoryError":
            process.close()
            raise out_of_memory()
        failure, value = reply.failure, None
        if not failure:
            try:
                value = wire.decode(data)
            except wire.WireError as error:
                failure = Failure("WireError", str(error))
        ending: Ending = "returned"
        if failure:
            ending = "forbidden" if failure.kind == "Forbidden" else "raised"
        rest = reply.changed_input, process.seconds_used, reply.mended, reply.is_last_edit
        return Outcome(ending, value, failure, reply.printed, *rest, digest=sha256(data).digest())

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _load(self) -> Process:
        while len(self._fatal) < MAX_FATAL_STATEMENTS:
            process = self._workspace.process(self.plan, self._files)
            process.ask(self._prepare, PARSE_SECONDS)
            self.failures.clear()
            try:
                for step in self.plan.steps:
                    self._run(process, step)
                    self._after(process, step)
                self._retry_early_statements(process)
            except Stopped:
                continue
            self.failures = {s: f for s, f in self.failures.items() if f.kind != LOST_DEFAULT}
            return process
        raise Stopped("timeout", f"hung or crashed in {MAX_FATAL_STATEMENTS} top-level statements")

    def _run(self, process: Process, step: int) -> None:
        failure = self._fatal.get(step)
        seconds = self._seconds_for(step)
        if not failure and seconds:
            try:
                reply = process.ask(Run(step), seconds)[0]
                failure = reply.failure
                self.wanted_files += reply.wanted_files
            except Stopped as stop:
                self._fatal[step] = stop.failure
                raise
            finally:
                self._spent[step] = process.seconds_used  # a reload is not charged twice
        self.failures.pop(step, None)
        if failure:
            self.failures[step] = failure

    def _after(self, process: Process, step: int) -> None:
        """Do whatever a kind of run does between statements."""

    def _seconds_for(self, step: int) -> float:
        statement, essential = self.plan.script.statements[step], self.plan.essential
        if statement.role == "import":
            return IMPORT_SECONDS if len(self._fatal) < 3 else LATE_IMPORT_SECONDS
        if step in essential:
            hung = {s for s, f in self._fatal.items() if f.kind == "timeout" and s in essential}
            finished = sum(spent for s, spent in self._spent.items() if s not in hung)
            if finished > LOAD_TOTAL * self._limit or len(hung) > MAX_HANGS:
                return SHORT_SECONDS
            return (ESSENTIAL if len(hung) < self.patient_hangs else OTHER) * self._limit
        others = sum(spent for s, spent in self._spent.items() if s not in essential)
        return OTHER * self._limit if others < OTHER_TOTAL * self._limit else 0

    def _retry_early_statements(self, process: Process) -> None:
        """Notebooks are run out of order: what a statement lacked may be defined further down."""
        statements = self.plan.script.statements
        for _ in range(10):
            working = [step for step in self.plan.steps if step not in self.failures]
            last_bound = {name: step for step in working for name in statements[step].binds}
            ready = [
                step
                for step, failure in sorted(self.failures.items())
                if failure.kind in ("NameError", LOST_DEFAULT)
                and (failure.name in last_bound or ANYTHING in last_bound)
                and all(last_bound.get(name, -1) < step for name in statements[step].binds)
            ]
            before = dict(self.failures)
            for step in ready:
                self._run(process, step)
            if self.failures == before:
                return
