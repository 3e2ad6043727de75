"""What it means to compare an answer with the key. `grader.compare` has the ready-made kinds."""

from abc import ABC, abstractmethod
from typing import Any, Literal

from grader.authoring.values import Args

WHOLE = ""  # the name of the only part of an answer that has no named parts

Fault = Literal["value", "form", "shape", "not_finite"]


class Mismatch(Exception):
    """An answer is wrong. The message is for the student, and is shown for public data only.

    `mistake` is the id of one of the exercise's mistakes, for those that no single output reveals.
    """

    def __init__(self, message: str, fault: Fault = "value", *, mistake: str | None = None) -> None:
        super().__init__(message)
        self.fault = fault
        self.mistake = mistake


class Comparison(ABC):
    """An equivalence between answers. In a lab, `facet` says what to read from a fitted model."""

    facet = ""

    @abstractmethod
    def read(self, value: Any, expected: Any) -> Any:
        """`value` in a standard form, shaped like `expected`. Raises Mismatch if it has none."""

    @abstractmethod
    def compare(self, got: Any, expected: Any, args: Args) -> None:
        """Raise Mismatch, naming the first difference, unless two read values are equivalent."""

    def before_rounding(self, got: Any, expected: Any, args: Args) -> Any:
        """Return the read value nearest to `expected` that rounds to `got`, or `got` itself."""
        return got

    @property
    def leeway(self) -> str:
        """What the statement tells the student about the differences that are accepted."""
        return ""

    @property
    def parts(self) -> dict[str, "Comparison"]:
        """The parts that earn their own credit."""
        return {WHOLE: self}

    def pick(self, value: Any, part: str) -> Any:
        """One part of a returned value. Raises Mismatch if it is not there."""
        return value
