"""A lab: a whole notebook or script, rerun with other data in place of the files that it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from grader.authoring import models
from grader.authoring.cases import PUBLIC_SECRET, Case, draw_cases, handed_out
from grader.authoring.comparison import WHOLE
from grader.authoring.exercise import Exercise, Function
from grader.authoring.plain import ANY_TYPE
from grader.authoring.values import Args, fresh

SUFFIX = "_lab"
RERUN = (
    "Your whole file is rerun on other data with the same shape, columns and levels. So compute "
    "every number and every choice from the data: none may be typed in or read off a plot. Each "
    "variable earns its own credit."
)


class Dataset(msgspec.Struct, eq=False, frozen=True):
    """The files that one rerun gets. `probes` has what each function or model is tried on."""

    files: dict[str, bytes]
    probes: dict[str, bytes] = {}

    __hash__ = object.__hash__


class Question(msgspec.Struct):
    """A written answer or a figure, to be marked by hand. Only markers see the `model` answer."""

    text: str
    model: str = ""
    is_figure: bool = False
    points: float | None = None


@dataclass(eq=False, kw_only=True)
class Lab(Exercise):
    """Each named part of `answer` is a variable that the student leaves behind.

    A case is a DataFrame for each of `files`, and so are a solution's arguments. It returns a dict
    of the variables. Tables beyond `files` go to the `key` alone, and never enter the sandbox.
    `questions` maps a name to a question that is answered in words. `conclusions` are variables
    that may be typed in, so every dataset keeps them the same. `points` weighs the variables.
    """

    files: Sequence[str] = field()
    questions: Mapping[str, str | Question] = field(default_factory=dict)
    conclusions: Sequence[str] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    example: Args = ()

    kind = "lab"
    draws = 3
    rerun_note = RERUN

    def __post_init__(self) -> None:
        # By this, labs are found without loading every exercise.
        if not self.name.endswith(SUFFIX):
            raise ValueError(f"a lab's name must end in {SUFFIX}")
        if WHOLE in self.answer.parts:
            raise ValueError("a lab's answer must be Parts, with a part for each variable")
        for name in {*self.conclusions, *self.points} - set(self.names):
            raise ValueError(f"`conclusions` or `points` names {name!r}, which is not in `answer`")
        if self.points and (min(self.points.values()) < 0 or not self.default_points):
            raise ValueError("`points` cannot be negative, or all zero")

    @property
    def names(self) -> list[str]:
        return list(self.answer.parts)

    @property
    def signature(self) -> str:
        return ", ".join(self.names)

    @property
    def run_name(self) -> str:
        return self.name

    @cached_property
    def variables(self) -> dict[str, str]:
        return {name: part.facet for name, part in self.answer.parts.items()}

    @property
    def by_hand(self) -> dict[str, Question]:
        return {n: Question(q) if isinstance(q, str) else q for n, q in self.questions.items()}

    @property
    def leeway(self) -> str:
        return super().leeway.removeprefix(self.answer.leeway).strip()

    def run(self, solution: Function, args: Args) -> Any:
        found = solution(*fresh(args if solution is self.yardstick else args[: len(self.files)]))
        if not isinstance(found, dict) or found.keys() != set(self.names):
            raise TypeError(f"{solution.__name__} must return a dict of {', '.join(self.names)}")
        return {
            name: models.read(value, ANY_TYPE) if self.variables[name] == ANY_TYPE else _dict(value)
            for name, value in found.items()
        }

    def dataset(self, case: Case) -> Dataset:
        """Return the files of a case. Any further tables are withheld."""
        if case not in _datasets:
            files = {name: table.text.encode() for name, table in zip(self.files, case.args)}
            _datasets[case] = Dataset(files)
        return _datasets[case]

    def how_to_try(self, args: Args) -> str:
        if args == handed_out(self).args:
            return f"# Run your work on the {' and '.join(self.files)} that you were given."
        number = [case.args for case in draw_cases(self, PUBLIC_SECRET)].index(args)
        advice = "# Run your work on this in place of the file that you read."
        return f'{advice}\n[{", ".join(self.parameters)}] = grader.sample("{self.name}", {number})'


_datasets: WeakKeyDictionary[Case, Dataset] = WeakKeyDictionary()


def _dict(value: Any) -> Any:
    """Return a Series as a dict, so that answers are matched with it by label."""
    if getattr(value, "ndim", 0) == 1 and hasattr(value, "to_dict"):
        return value.to_dict() if value.index.is_unique else value.to_numpy()
    return value
