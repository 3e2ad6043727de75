"""Which file holds each answer, and which of its statements to run."""

import builtins
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from grader.authoring import Lab
from grader.submission.documents import Document
from grader.submission.outline import ANYTHING, Outline, needed
from grader.submission.reading import words

SET_ASIDE = re.compile(
    r"(?<![a-z])(old|backup|bak|checkpoint|draft|template|starter"
    r"|copy(?!.of))(?![a-z])"  # Colab calls a student's own file "Copy of ..."
    r"|(?<![^/])scratch[^a-z/]*(/|\.)",  # `ols_scratch.py` is written from scratch
    re.I,
)
COMPARISON = re.compile(r"compar(e|ison)|(?<!no.)(?<!without.)sklearn", re.I)
RESUBMISSION = re.compile(r"(?<!\d-\d\d)-(\d{1,2})\.[a-z.]+$", re.I)  # Canvas's, and not a date
VERSION = re.compile(r"(?:(?<![a-z])v|\()(\d{1,6})", re.I)
PLOTTERS = {"plt", "sns", "pyplot", "px", "fig", "ax", "axs", "axes"}
MAX_EARLIER_STATES = 4


@dataclass(frozen=True)
class Script:
    """A document and the outline of its statements."""

    document: Document
    statements: list[Outline]

    @cached_property
    def stubs(self) -> set[int]:
        """Untouched stubs of names that have a real definition too, which they must not hide."""
        defined = {n for s in self.statements if s.role != "stub" for n in s.binds}
        return {
            index
            for index, s in enumerate(self.statements)
            if s.role == "stub" and s.binds & defined
        }

    def binding(self, name: str) -> list[int]:
        return [i for i, s in enumerate(self.statements) if name in s.binds and s.role != "stub"]

    def definition(self, name: str) -> Outline | None:
        """The last `def` of a name."""
        bound = (self.statements[index] for index in reversed(self.binding(name)))
        return next((s for s in bound if s.role == "function"), None)

    def functions_used(self, name: str) -> set[str]:
        """A function and those that it calls, however indirectly."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            current = waiting.pop()
            if current not in found and (definition := self.definition(current)):
                found.add(current)
                waiting += definition.reads
        return found

    def code_of(self, name: str) -> str:
        """The source of a function and of those that it calls."""
        definitions = filter(None, map(self.definition, sorted(self.functions_used(name))))
        return "\n".join(line for definition in definitions for line in self.lines(definition))

    def attempts(self, name: str) -> bool:
        if self.binding(name):
            return True
        dynamic = any(self.statements[i].role != "import" for i in self.binding(ANYTHING))
        has_stub = any(name in statement.binds for statement in self.statements)
        return dynamic and not has_stub and name in words(self.document.text)

    def reads(self, lab: Lab) -> bool:
        text = self.document.text.casefold()
        return any(
            re.search(rf"(?<![a-z_]){re.escape(file.casefold())}", text) for file in lab.files
        )

    def needed(self, names: list[str]) -> set[int]:
        return needed(self.statements, names) - self.stubs

    def lines(self, statement: Outline) -> list[str]:
        first = statement.location.line - 1
        return self._cells[statement.location.cell][first : first + statement.length]

    @cached_property
    def _cells(self) -> dict[int, list[str]]:
        return {cell.number: cell.text.split("\n") for cell in self.document.cells}


@dataclass(frozen=True)
class Plan:
    """Statements to run in order. Those that are not `essential` get less time."""

    script: Script
    steps: list[int]
    essential: set[int]
    lean: bool


def candidates(
    scripts: list[Script], names: list[str], labs: Sequence[Lab] = ()
) -> dict[str, list[Script]]:
    """For each name, the files that attempt it, best first. docs/submissions.md states the rule."""
    attempted = {s.document.name: {name for name in names if s.attempts(name)} for s in scripts}
    for lab in labs:
        # Labs share the names of variables, so a file that names the data comes before all others.
        for script in [script for script in scripts if script.reads(lab)] or scripts:
            if any(map(script.binding, lab.names)):
                attempted[script.document.name].add(lab.name)
    names = [*names, *(lab.name for lab in labs)]

    def rank(name: str, script: Script) -> tuple[object, ...]:
        file = script.document.name
        return (
            bool(SET_ASIDE.search(file)),
            all(
                script.statements[i].role not in ("function", "broken")
                for i in script.binding(name)
            ),
            -len(attempted[file]),
            bool(COMPARISON.search(file)),
            "final" not in file.lower(),
            -max(map(int, VERSION.findall(file)), default=0),
            -max(map(int, RESUBMISSION.findall(file)), default=0),
            not script.document.is_notebook,
            file.count("/"),
            file,
        )

    holding = {name: [s for s in scripts if name in attempted[s.document.name]] for name in names}
    return {name: sorted(holding[name], key=partial(rank, name)) for name in names}


def lean_plan(script: Script, names: list[str]) -> Plan:
    """Only what the answers can depend on."""
    essential = script.needed(names)
    return Plan(script, sorted(essential), essential, lean=True)


def full_plan(script: Script, names: list[str]) -> Plan:
    """Everything, but for statements that only draw."""
    essential = script.needed(names)
    steps = [
        index
        for index, s in enumerate(script.statements)
        if index in essential or not (index in script.stubs or _only_draws(script, s))
    ]
    return Plan(script, steps, essential, lean=False)


def earlier_plans(script: Script, name: str) -> Iterator[Plan]:
    """The notebook as it stood before each later statement that rebinds what an answer uses."""
    definition = script.definition(name)
    start = script.statements.index(definition) if definition else min(script.binding(name) or [0])
    essential = sorted(script.needed([name]))
    used = {read for index in essential for read in script.statements[index].reads}
    bound, provided = set(vars(builtins)), set(vars(builtins))
    rebinding, shadowing = [], []
    for index in essential:
        statement = script.statements[index]
        changed = (statement.binds | statement.touches) & bound & used
        # The answer's own last definition always counts.
        if name not in statement.binds:
            if index > start and (changed or ANYTHING in statement.binds):
                rebinding.append(index)
            if statement.role == "other" and statement.binds & provided & used:
                shadowing.append(index)
        bound |= statement.binds
        if statement.role == "import":
            provided |= statement.binds
    # Importing the same thing again changes nothing.
    seen = {tuple(script.lines(script.statements[index])) for index in essential if index <= start}
    changes = [i for i in rebinding if tuple(script.lines(script.statements[i])) not in seen]
    for cut in changes[:MAX_EARLIER_STATES]:
        steps = [index for index in essential if index < cut or index not in rebinding]
        yield Plan(script, steps, set(steps), lean=True)
    # Cells are run out of order, so `sum = 0` above an answer need not have run before it.
    if shadowing and shadowing[0] < start:
        steps = [index for index in essential if index not in shadowing]
        yield Plan(script, steps, set(steps), lean=True)


def own_part(full: Plan, lab: Lab) -> Iterator[Plan]:
    """Up to where the notebook turns to other data, and may use the same variables again."""
    own, has_begun = {file.casefold() for file in lab.files}, False
    for place, step in enumerate(full.steps):
        code = "\n".join(full.script.lines(full.script.statements[step]))
        named = (
            set(re.findall(r"[\w-]{1,100}\.csv", code.casefold()))
            if ".csv" in code.casefold()
            else set()
        )
        if has_begun and named - own and "to_csv" not in code:
            yield replace(full, steps=full.steps[:place])
            return
        has_begun |= bool(named & own)


def _only_draws(script: Script, statement: Outline) -> bool:
    """Not so `plt.plot(model.fit(X, y).predict(X))`, which leaves a fitted model."""
    is_plot = statement.role == "expression" and bool(statement.touches & PLOTTERS)
    return is_plot and not any(".fit" in line for line in script.lines(statement))
