"""What a run over a class is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.report.summary import ClassSummary


@dataclass(frozen=True)
class Options:
    out: Path | None = None
    jobs: int | None = None
    trusted: bool = False
    scheduler: str | None = None
    progress: Callable[[int, int], None] | None = None


@dataclass(frozen=True)
class Difference:
    """A score that changed although the work did not. `kept` if the higher one still counts."""

    student: str
    exercise: str
    before: float | None
    after: float | None
    kept: bool


@dataclass(frozen=True)
class GradedClass(ClassSummary):
    """`results` by student. `newly_graded` counts the submissions that this run had to grade."""

    out: Path
    newly_graded: int
    differences: list[Difference]
