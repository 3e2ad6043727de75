"""What grading one submission gives. Nothing in a Result was written after seeing hidden data."""

from dataclasses import dataclass, field
from typing import Any, Literal

from grader.authoring import Exercise
from grader.authoring.cases import Case
from grader.submission.documents import Location

Status = Literal[
    "passed",
    "partial",
    "failed",
    "missing",
    "error",
    "timeout",
    "memory",
    "crashed",
    "forbidden",
    "needs_package",
    "needs_review",
    "grader_error",
]
# Why statgrade could not judge some work.
ReviewCause = Literal["no_code", "size_limit", "refused", "slow"]
UNSETTLED: tuple[Status, ...] = ("grader_error", "needs_package", "needs_review")
# A submission with no points at all is known by the first of these that it has.
BY_SEVERITY: tuple[Status, ...] = ("forbidden", "crashed", "memory", "timeout", "error", "failed")


@dataclass(frozen=True)
class Diagnosis:
    """The one most useful message. `location` is the line to look at, where there is one."""

    id: str
    message: str
    location: Location | None = None


NOT_YET = Diagnosis("grader_error", "This has not been graded yet, and no score has been given.")


@dataclass(frozen=True)
class Example:
    """A public case on which the answer is wrong. `value` counts only if it `returned`."""

    case: Case
    problem: str
    returned: bool = False
    value: Any = None
    printed: str = ""


@dataclass(frozen=True)
class Excerpt:
    """Consecutive lines of the student's code."""

    start: Location
    lines: list[str]

    def covers(self, where: Location) -> bool:
        same_cell = (self.start.file, self.start.cell) == (where.file, where.cell)
        return same_cell and 0 <= where.line - self.start.line < len(self.lines)


@dataclass(slots=True)
class ExerciseResult:
    """One exercise's result. `kinds` and `parts` give the share that is right of each.

    Work that needs review has no `score`, but a `review_cause` and its `share_so_far`.
    """

    exercise: Exercise
    status: Status
    score: float | None
    max_score: float
    diagnosis: Diagnosis | None = None
    details: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    kinds: dict[str, float] = field(default_factory=dict)
    parts: dict[str, float] = field(default_factory=dict)
    example: Example | None = None
    illustration: Example | None = None
    code: list[Excerpt] = field(default_factory=list)
    file: str | None = None
    package: str | None = None
    fix_first: str | None = None
    written: dict[str, str] = field(default_factory=dict)
    review_cause: ReviewCause | None = None
    share_so_far: float = 0.0
    is_form_only: bool = False  # a check that does not say whether the answer is right
    figures: dict[str, str] = field(default_factory=dict)  # drawn for want of a saved picture

    @property
    def name(self) -> str:
        return self.exercise.name

    def hold_for_review(self, cause: ReviewCause, diagnosis: Diagnosis) -> None:
        """Take away the score, so that the total waits until a person has decided."""
        self.share_so_far = (self.score or 0) / (self.max_score or 1)
        self.status, self.score, self.review_cause = "needs_review", None, cause
        self.diagnosis = diagnosis

    @property
    def is_waiting(self) -> bool:
        return self.diagnosis == NOT_YET


@dataclass(frozen=True)
class Adjustment:
    """Points marked by hand, or taken off for lateness. They are None until they are known."""

    name: str
    why: str
    points: float | None
    maximum: float = 0.0


@dataclass
class Result:
    """`hidden` tells a grade from a check on public data. `set_total` is an instructor's."""

    exercises: list[ExerciseResult]
    confinement: str
    hidden: bool
    notes: list[str] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    set_total: float | None = None

    def __getitem__(self, name: str) -> ExerciseResult:
        return {result.name: result for result in self.exercises}[name]

    def written(self, question: str) -> str:
        return next(filter(None, (item.written.get(question) for item in self.exercises)), "")

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def total(self) -> float | None:
        """None until every exercise is settled: our fault never becomes a student's zero."""
        scores = [*(e.score for e in self.exercises), *(a.points for a in self.adjustments)]
        if self.set_total is not None or None in scores:
            return self.set_total
        return round(sum(filter(None, scores)), 2) + 0.0

    @property
    def max_total(self) -> float:
        return round(
            sum(e.max_score for e in self.exercises) + sum(a.maximum for a in self.adjustments), 2
        )

    @property
    def status(self) -> Status:
        statuses = {result.status for result in self.exercises}
        if waiting := {result.status for result in self.exercises if result.score is None}:
            return next(status for status in UNSETTLED if status in waiting)
        if statuses == {"passed"}:
            return "passed"
        if any(result.score for result in self.exercises) or "passed" in statuses:
            return "partial"
        return next((status for status in BY_SEVERITY if status in statuses), "missing")

    @property
    def next_step(self) -> ExerciseResult | None:
        """What to work on: attempted work first, and a cause before what it breaks."""
        open_work = [r for r in self.exercises if r.status not in ("passed", *UNSETTLED)]
        return min(
            open_work, key=lambda r: (r.status == "missing", bool(r.fix_first)), default=None
        )
