"""What a run over a class is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path

from grader.report.summary import ClassSummary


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
    """A class's `results` by student, after a run.

    `newly_graded` counts the submissions that it had to grade. `changed_totals` has a line for each
    existing total that it changed, and `roster_changes` says what its roster did.
    """

    out: Path
    newly_graded: int
    differences: list[Difference]
    changed_totals: list[str]
    roster_changes: list[str]
