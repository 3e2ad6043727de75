"""A homework: the answers that a master notebook marks, with its datasets and their keys.

Each answer is an exercise of its own in the results, but one run of the student's work gives all.
"""

import contextlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, cast

import msgspec

from grader.authoring.cases import Case
from grader.authoring.exercise import Exercise
from grader.authoring.lab import Dataset, Lab, Question
from grader.authoring.values import Args

# How an answer is graded: see docs/homework.md.
Kind = Literal["computed", "conclusion", "fixed", "prediction"]
GIVEN, OTHER = "the data that you were given", "other data"
RERUN = (
    "Your whole notebook is rerun on other data of the same shape. So compute each number from "
    "the data, and do not type it in. A conclusion, such as a choice, may be typed."
)


class MarkedAnswer(msgspec.Struct, omit_defaults=True):
    """What a master says of one answer. `text` is the narrative above its cell."""

    name: str
    cell: int
    points: float = 1
    options: dict[str, Any] = {}
    is_function: bool = False
    text: str = ""
    hints: list[str] = []
    is_reused: bool = False  # a later cell gives the name another value


class Solved(msgspec.Struct):
    """A dataset, with the master's value of each answer on it, encoded for the wire."""

    dataset: Dataset
    keys: dict[str, bytes]


class Homework(msgspec.Struct, eq=False, dict=True):
    """All that grading a homework needs. Reports need only its answers and questions.

    `public` starts with the data that students are given. A handout has no `hidden` data and no
    `solution`, which is the master's code by the number of its cell.
    """

    name: str
    answers: list[MarkedAnswer]
    questions: dict[str, Question] = {}
    narrative: list[str] = []
    kinds: dict[str, Kind] = {}
    public: list[Solved] = []
    hidden: list[Solved] = []
    solution: dict[int, str] = {}
    must_draw: bool = False  # an answer of the master's needs the real plotting library


@dataclass(eq=False, kw_only=True)
class Answer(Lab):
    """One answer of a homework, as a lab with one variable.

    A case's only argument says which dataset it is: 0 and up among the public ones, and from -1
    down among the hidden ones. `keys` has the answer's key on each.
    """

    homework: Homework
    marked: MarkedAnswer
    keys: dict[int, Any] = field(default_factory=dict)
    siblings: list["Answer"] = field(default_factory=list)

    rerun_note = RERUN

    def __post_init__(self) -> None:
        self.is_own = True

    @property
    def parameters(self) -> list[str]:
        return []

    @property
    def run_name(self) -> str:
        return self.homework.name

    @cached_property
    def variables(self) -> dict[str, str]:
        return {each.name: each.answer.parts[each.name].facet for each in self.siblings}

    @property
    def narrative(self) -> list[str]:
        return self.homework.narrative

    @property
    def is_stable(self) -> bool:
        """Tell whether the answer may be typed in, since it is graded on the data as given."""
        return self.homework.kinds.get(self.name) in ("conclusion", "fixed")

    @cached_property
    def overwritable(self) -> set[str]:
        """Return the answers that also count as they stood before they were set again.

        A stable answer is left out, or a student could give every choice in turn.
        """
        marks, kinds = self.homework.answers, self.homework.kinds
        return {m.name for m in marks if m.is_reused or kinds.get(m.name) == "computed"}

    @property
    def must_be_computed(self) -> bool:
        return self.homework.kinds.get(self.name) == "computed"

    @property
    def is_reused(self) -> bool:
        return self.marked.is_reused

    def dataset(self, case: Case) -> Dataset:
        [place] = case.args
        return (self.homework.public[place] if place >= 0 else self.homework.hidden[~place]).dataset

    def case_at(self, place: int) -> Case:
        return Case(OTHER if place else GIVEN, (place,), ({self.name: self.keys[place]},))

    def graded_cases(self) -> list[Case]:
        """Return the cases that give the grade: the hidden ones, unless the answer is stable.

        A wrong method may be right on hidden data by chance, so the given data is required too.
        """
        hidden = [self.case_at(~place) for place in range(len(self.homework.hidden))]
        if self.is_stable:
            return [self.case_at(0)]
        given, moved = self.case_at(0).expected, []
        for case in hidden:
            with contextlib.suppress(KeyError):
                moved += [case] if self.differs(self.name, case, given) else []
        return [*(moved or hidden), replace(self.case_at(0), is_required=True)]

    @staticmethod
    def hidden_cases(answer: Exercise) -> list[Case]:
        """Return `graded_cases`, in the form in which a task asks for them."""
        return cast(Answer, answer).graded_cases()

    def how_to_try(self, args: Args) -> str:
        if args == (0,):
            return "# Run your notebook from the top, on the data that you were given."
        return "# This is from a rerun of your notebook on other data of the same shape."
