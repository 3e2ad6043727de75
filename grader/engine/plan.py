"""Which file holds each answer, and which of its statements to run."""

import builtins
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from grader.authoring import Lab
from grader.submission.documents import Document
from grader.submission.outline import ANYTHING, Outline, depended_on, needed
from grader.submission.reading import words

PLOTTERS = {"plt", "sns", "pyplot", "px", "fig", "ax", "axs", "axes"}
MAX_EARLIER_STATES = 4
MAX_FILES = 5  # that are graded for one exercise
OUR_CHECK = re.compile(r"\b(?:check_notebook\(|assert_passes\(|(?:statgrade|grader)[ .]check\b)")
QUOTED_NAME = re.compile(r"""['"]\w+['"]""")
OUR_IMPORT = re.compile(r"\s*(?:from|import) grader\b")


@dataclass(frozen=True)
class Script:
    """A document and the outline of its statements. `neighbours` are the other files' names."""

    document: Document
    statements: list[Outline]
    neighbours: frozenset[str] = frozenset()

    @cached_property
    def stubs(self) -> set[int]:
        """Untouched stubs of names that have a real definition too, which they must not hide."""
        defined = {n for s in self.statements if s.role != "stub" for n in s.binds}
        return {
            index
            for index, s in enumerate(self.statements)
            if s.role == "stub" and s.binds & defined
        }

    @cached_property
    def grader_names(self) -> set[str]:
        """The names under which statgrade, or a part of it, is imported."""
        imports = (s for s in self.statements if s.role == "import")
        return {name for s in imports if OUR_IMPORT.match(self.lines(s)[0]) for name in s.binds}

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
        """Return the statements that the values of these names plainly depend on."""
        return depended_on(self.statements, names) - self.stubs

    def could_change(self, names: list[str]) -> set[int]:
        """Return every statement that could change these values, but for those that only draw."""
        imports = (s for s in self.statements if s.role == "import") if self.neighbours else ()
        own = [
            n for s in imports if words(" ".join(self.lines(s))) & self.neighbours for n in s.binds
        ]
        found, plainly = needed(self.statements, names, own) - self.stubs, self.needed(names)
        return plainly | {i for i in found - plainly if not _only_draws(self.statements[i])}

    def lines(self, statement: Outline) -> list[str]:
        first = statement.location.line - 1
        return self._cells[statement.location.cell][first : first + statement.length]

    @cached_property
    def _cells(self) -> dict[int, list[str]]:
        return {cell.number: cell.text.split("\n") for cell in self.document.cells}


@dataclass(frozen=True)
class Plan:
    """Statements to run in order. Those not `essential` get less time; `patience` scales it all."""

    script: Script
    steps: list[int]
    essential: set[int]
    lean: bool
    patience: float = 1


def candidates(
    scripts: list[Script], names: list[str], labs: Sequence[Lab] = ()
) -> dict[str, list[Script]]:
    """Return the files that attempt each name, with the likeliest answer first."""
    attempted = {s.document.name: {name for name in names if s.attempts(name)} for s in scripts}
    for lab in labs:
        # Labs share the names of variables, so a file that names the data comes before all others.
        for script in [script for script in scripts if script.reads(lab)] or scripts:
            if any(map(script.binding, lab.names)):
                attempted[script.document.name].add(lab.name)
    names = [*names, *(lab.name for lab in labs)]

    def rank(name: str, script: Script) -> tuple[object, ...]:
        file = script.document.name
        roles = {script.statements[index].role for index in script.binding(name)}
        has_definition = not roles.isdisjoint(("function", "broken"))
        is_notebook = script.document.is_notebook
        return not has_definition, -len(attempted[file]), not is_notebook, file.count("/"), file

    holding = {name: [s for s in scripts if name in attempted[s.document.name]] for name in names}
    return {name: sorted(holding[name], key=partial(rank, name)) for name in names}


def lean_plan(script: Script, names: list[str]) -> Plan:
    """Plan a run of only the statements that could change the answers."""
    return Plan(script, sorted(script.could_change(names)), script.needed(names), lean=True)


def full_plan(script: Script, names: list[str]) -> Plan:
    """Plan a run of everything, but for statements that only draw."""
    essential = script.needed(names)
    steps = [
        index
        for index, s in enumerate(script.statements)
        if index in essential or not (index in script.stubs or _only_draws(s))
    ]
    return Plan(script, steps, essential, lean=False)


def earlier_plans(script: Script, name: str) -> Iterator[Plan]:
    """The notebook as it stood before each later statement that rebinds what an answer uses."""
    definition = script.definition(name)
    start = script.statements.index(definition) if definition else min(script.binding(name) or [0])
    essential, plainly = sorted(script.could_change([name])), script.needed([name])
    used = {read for index in essential for read in script.statements[index].reads}
    bound, provided = set(vars(builtins)), set(vars(builtins))
    rebinding, shadowing = [], []
    for index in essential:
        statement = script.statements[index]
        changed = (statement.binds | statement.touches) & bound & used
        # The answer's own last definition always counts.
        if name not in statement.binds:
            if index > start and (changed or ANYTHING in statement.binds or index not in plainly):
                rebinding.append(index)
            if statement.role == "other" and statement.binds & provided & used:
                shadowing.append(index)
        bound |= statement.binds
        if statement.role == "import":
            provided |= statement.binds
    # Importing the same thing again changes nothing.
    seen = {tuple(script.lines(script.statements[index])) for index in essential if index <= start}
    changes = [i for i in rebinding if tuple(script.lines(script.statements[i])) not in seen]
    # Experiments below an answer only might change it, and must not crowd out plain changes.
    cuts = {*changes[:1], *[index for index in changes if index in plainly][:MAX_EARLIER_STATES]}
    for cut in sorted(cuts):
        steps = [index for index in essential if index < cut or index not in rebinding]
        yield Plan(script, steps, plainly.intersection(steps), lean=True)
    # Cells are run out of order, so `sum = 0` above an answer need not have run before it.
    if shadowing and shadowing[0] < start:
        steps = [index for index in essential if index not in shadowing]
        yield Plan(script, steps, plainly.intersection(steps), lean=True)


def lab_plan(script: Script, names: list[str]) -> Plan:
    """Plan a lab's run, in which every statement counts. Stand-ins take the place of plots."""
    steps = full_plan(script, names).steps
    # A lean run would also trim the student's own modules.
    return Plan(script, steps, set(steps), lean=not script.neighbours)


def earlier_lab_plans(whole: Plan, lab: Lab) -> Iterator[Plan]:
    """Yield the lab's run up to each cell that checks it, and to where it turns to other data."""
    own, has_begun, ends = {file.casefold() for file in lab.files}, False, []
    texts = ["\n".join(whole.script.lines(whole.script.statements[step])) for step in whole.steps]
    for place, code in enumerate(texts):
        if _checks(whole.script, whole.script.statements[whole.steps[place]], lab):
            ends.append(place)
        elif ".csv" in (folded := code.casefold()):
            named = set(re.findall(r"[\w-]{1,100}\.csv", folded))
            if has_begun and named - own and "to_csv" not in code:
                ends.append(place)
                has_begun = False
            has_begun |= bool(named & own)
    # Where only checks and written answers follow, nothing can have changed.
    last = max(
        (
            p
            for p, step in enumerate(whole.steps)
            if _may_compute(whole.script.statements[step], lab)
        ),
        default=0,
    )
    first = min((i for name in lab.names for i in whole.script.binding(name)), default=0)
    for end in [e for e in ends if e <= last and whole.steps[e] > first][:MAX_EARLIER_STATES]:
        yield replace(whole, steps=whole.steps[:end])


def _checks(script: Script, statement: Outline, lab: Lab) -> bool:
    """Tell whether a statement has statgrade check this lab, or all exercises, by any spelling."""
    code = "\n".join(script.lines(statement))
    is_ours = not statement.reads.isdisjoint(script.grader_names)
    is_check = OUR_CHECK.search(code) or (is_ours and "sample(" not in code)
    return bool(is_check) and (lab.name in code or not QUOTED_NAME.search(code))


def _may_compute(statement: Outline, lab: Lab) -> bool:
    is_check = statement.role == "import" or "grader" in statement.reads
    return not is_check and bool(statement.reads or not statement.binds.isdisjoint(lab.names))


def _only_draws(statement: Outline) -> bool:
    return statement.is_one_call and not statement.touches.isdisjoint(PLOTTERS)
