"""Which of a file's statements to run."""

import builtins
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from grader.engine.script import Script, only_draws
from grader.submission.outline import ANYTHING

MAX_EARLIER_STATES = 4


@dataclass(frozen=True)
class Plan:
    """Statements to run in order. Those not `essential` get less time; `patience` scales it all.

    A lab's variables are also read after each step in `checkpoints`. `until` is the one of those
    steps whose values count, or None for the end of the file.
    """

    script: Script
    steps: list[int]
    essential: set[int]
    lean: bool
    patience: float = 1
    checkpoints: Mapping[int, set[str]] = field(default_factory=dict)
    until: int | None = None

    @property
    def counted_steps(self) -> list[int]:
        return [step for step in self.steps if self.until is None or step <= self.until]


def lean_plan(script: Script, names: list[str]) -> Plan:
    """Plan a run of only the statements that could change the answers."""
    return Plan(script, sorted(script.could_change(names)), script.needed(names), lean=True)


def full_plan(script: Script, names: list[str]) -> Plan:
    """Plan a run of everything, but for statements that only draw."""
    essential = script.needed(names)
    steps = [
        index
        for index, s in enumerate(script.statements)
        if index in essential or not (index in script.stubs or only_draws(s))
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
