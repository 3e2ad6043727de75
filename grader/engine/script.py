"""A student's file as the statements in it, and which file holds each answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import PurePosixPath

from grader.authoring import Exercise
from grader.submission.documents import Document
from grader.submission.outline import ANYTHING, Outline, could_change, needed
from grader.submission.reading import words

PLOTTERS = {"plt", "sns", "pyplot", "px", "fig", "ax", "axs", "axes"}
CONSTRUCTORS = {"np", "numpy", "pd", "pandas", "dict", "list", "set", "float"}
READS = re.compile(r"\.(read_\w+|load\w*|genfromtxt|fromfile)\(|\.random\.")
OUR_IMPORT = re.compile(r"\s*(?:from|import) grader\b")


@dataclass(frozen=True, eq=False)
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

    def reads(self, exercise: Exercise) -> bool:
        """Tell whether the code names one of an exercise's data files."""
        names = (file.rpartition("/")[2].casefold() for file in exercise.files)
        return any(re.search(rf"(?<![a-z_]){re.escape(name)}", self._folded) for name in names)

    def is_literal(self, name: str, steps: Collection[int]) -> bool:
        """Tell whether a variable's last value among these steps is a literal, and is left so."""
        last = max(self.needed([name]).intersection(steps), default=None)
        if last is None or name not in (statement := self.statements[last]).binds:
            return False
        is_plain = statement.role == "other" and statement.reads <= CONSTRUCTORS
        return is_plain and not READS.search(self.source(last))

    def needed(self, names: list[str]) -> set[int]:
        """Return the statements that the values of these names plainly depend on."""
        return needed(self.statements, names) - self.stubs

    def could_change(self, names: list[str]) -> set[int]:
        """Return every statement that could change these values, but for those that only draw."""
        imports = (s for s in self.statements if s.role == "import") if self.neighbours else ()
        own = [
            n for s in imports if words(" ".join(self.lines(s))) & self.neighbours for n in s.binds
        ]
        found, plainly = could_change(self.statements, names, own) - self.stubs, self.needed(names)
        return plainly | {i for i in found - plainly if not only_draws(self.statements[i])}

    def lines(self, statement: Outline) -> list[str]:
        first = statement.location.line - 1
        return self._cells[statement.location.cell][first : first + statement.length]

    def source(self, index: int) -> str:
        return "\n".join(self.lines(self.statements[index]))

    @cached_property
    def _folded(self) -> str:
        return self.document.text.casefold()

    @cached_property
    def _cells(self) -> dict[int, list[str]]:
        return {cell.number: cell.text.split("\n") for cell in self.document.cells}


def candidates(
    scripts: list[Script], exercises: Sequence[Exercise], assigned: Sequence[Exercise] = ()
) -> dict[str, list[Script]]:
    """Return the files that attempt each exercise, with the likeliest answer first.

    Labs share the names of variables. So a file that names a lab's data comes before all others,
    and one that names only the data of another `assigned` lab is no attempt.
    """
    holding = {}
    for exercise in exercises:
        attempting = [s for s in scripts if any(map(s.attempts, exercise.names))]
        others = [
            other for other in assigned if exercise.files and other.run_name != exercise.run_name
        ]
        reading = [script for script in attempting if script.reads(exercise)]
        likely = [] if reading else [s for s in about(exercise, scripts) if s in attempting]
        holding[exercise.name] = reading or [s for s in likely if not any(map(s.reads, others))]

    def rank(name: str, script: Script) -> tuple[object, ...]:
        file = script.document.name
        roles = {script.statements[index].role for index in script.binding(name)}
        has_definition = not roles.isdisjoint(("function", "broken"))
        attempted = sum(script in found for found in holding.values())
        is_notebook = script.document.is_notebook
        return not has_definition, -attempted, not is_notebook, file.count("/"), file

    return {name: sorted(found, key=partial(rank, name)) for name, found in holding.items()}


def about(exercise: Exercise, scripts: list[Script]) -> list[Script]:
    """Return the files that may be about an exercise, and do not merely share a name with it.

    Where some file names its data, those are the files that do, that import one which does, or
    that set most of its variables.
    """
    if not (readers := [script for script in scripts if script.reads(exercise)]):
        return scripts
    modules = {PurePosixPath(s.document.name).stem for s in readers if not s.document.is_notebook}
    names = exercise.variables
    return [
        script
        for script in scripts
        if script in readers
        or not modules.isdisjoint(words(script.document.text))
        or 2 * sum(map(script.attempts, names)) > len(names)
    ]


def only_draws(statement: Outline) -> bool:
    return statement.is_one_call and not statement.touches.isdisjoint(PLOTTERS)
