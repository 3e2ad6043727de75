"""A lab: a whole notebook or script, rerun with other data in place of the files that it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.authoring.comparison import WHOLE, Mismatch
from grader.authoring.exercise import Exercise, Function
from grader.authoring.values import Args, fresh

SUFFIX = "_lab"


@dataclass(eq=False, kw_only=True)
class Lab(Exercise):
    """Each named part of `answer` is a variable that the student leaves behind.

    A case is a DataFrame for each of `files`, and so are a solution's arguments. It returns a dict
    of the variables. Tables beyond `files` go to the `key` alone, and never enter the sandbox.
    `questions` maps the name of a variable to a question that is answered in words.
    """

    files: Sequence[str]
    questions: Mapping[str, str] = field(default_factory=dict)
    example: Args = ()

    kind = "lab"
    draws = 3

    def __post_init__(self) -> None:
        # By this, labs are found without loading every exercise.
        if not self.name.endswith(SUFFIX):
            raise ValueError(f"a lab's name must end in {SUFFIX}")
        if WHOLE in self.answer.parts:
            raise ValueError("a lab's answer must be Parts, with a part for each variable")

    @property
    def names(self) -> list[str]:
        return list(self.answer.parts)

    @property
    def leeway(self) -> str:
        return super().leeway.removeprefix(self.answer.leeway).strip()

    def run(self, solution: Function, args: Args) -> Any:
        found = solution(*fresh(args if solution is self.yardstick else args[: len(self.files)]))
        if not isinstance(found, dict) or found.keys() != set(self.names):
            raise TypeError(f"{solution.__name__} must return a dict of {', '.join(self.names)}")
        return {name: _plain(value) for name, value in found.items()}

    def check_alike(self, args: Args, given: Args) -> None:
        """Work that is right on the files that were handed out must also run on these."""
        for mine, theirs in zip(fresh(args), fresh(given)):
            if mine.shape != theirs.shape or not mine.dtypes.equals(theirs.dtypes):
                raise ValueError("its tables differ in shape, columns or types from draw to draw")
            if not mine.isna().any().equals(theirs.isna().any()):
                raise ValueError("which columns have missing values differs from draw to draw")
            for column in mine.select_dtypes(exclude="number"):
                levels = [set(table[column].dropna()) for table in (mine, theirs)]
                if levels[0] != levels[1] and 2 * len(levels[1]) < len(theirs):
                    raise ValueError(f"the levels of {column!r} differ from draw to draw")

    def check_different(self, args: Args, expected: Any, other: Any) -> None:
        """An answer that is typed in from one dataset must fail on the next."""
        for part, comparison in self.answer.parts.items():
            key, typed = expected[part], other[part]
            try:
                comparison.compare(comparison.read(typed, key), comparison.read(key, key), args)
            except Mismatch:
                continue
            raise ValueError(f"`{part}` hardly changes with the data, so it could be typed in")


def _plain(value: Any) -> Any:
    """A Series as a dict, so that answers are matched with it by label."""
    if getattr(value, "ndim", 0) == 1 and hasattr(value, "to_dict"):
        return value.to_dict() if value.index.is_unique else value.to_numpy()
    return value
