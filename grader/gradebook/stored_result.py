"""An exercise's result as a row of the gradebook, and back."""

import zlib
from dataclasses import dataclass, field, fields
from typing import Any, Self

import msgspec

from grader.authoring import Exercise
from grader.authoring.cases import Case
from grader.engine.result import (
    Diagnosis,
    Example,
    Excerpt,
    ExerciseResult,
    Result,
    ReviewCause,
    Status,
)
from grader.gradebook.environment import environment
from grader.sandbox import wire

ResultKey = tuple[str, str]  # the digest of an attempt's files, and the name of an exercise


@dataclass
class Report:
    """The plain fields of a result. Any that is added needs a default, for rows from before."""

    diagnosis: Diagnosis | None = None
    details: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    kinds: dict[str, float] = field(default_factory=dict)
    parts: dict[str, float] = field(default_factory=dict)
    code: list[Excerpt] = field(default_factory=list)
    file: str | None = None
    package: str | None = None
    fix_first: str | None = None
    written: dict[str, str] = field(default_factory=dict)
    review_cause: ReviewCause | None = None
    share_so_far: float = 0.0
    is_form_only: bool = False
    figures: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class StoredResult:
    """One exercise's result. `share` is of its points, and is None while it is unsettled."""

    version: str
    status: Status
    share: float | None
    environment: dict[str, str]
    report: dict[str, Any]
    examples: bytes

    @classmethod
    def each(cls, result: Result, digest: str, versions: dict[str, str]) -> dict[ResultKey, Self]:
        """Split a submission's result into a row for each exercise."""
        return {(digest, e.name): cls._of(e, result, versions[e.name]) for e in result.exercises}

    @classmethod
    def _of(cls, item: ExerciseResult, whole: Result, version: str) -> Self:
        share = None if item.score is None else item.score / item.max_score if item.max_score else 0
        report = {part.name: getattr(item, part.name) for part in fields(Report)}
        examples = [
            e
            and [
                e.case.kind,
                e.case.args,
                e.case.accepted,
                e.problem,
                e.returned,
                e.value,
                e.printed,
            ]
            for e in (item.example, item.illustration)
        ]
        return cls(
            version,
            item.status,
            share,
            environment() | {"confinement": whole.confinement},
            msgspec.to_builtins(report | {"submission_notes": whole.notes}),
            zlib.compress(wire.encode(examples, arguments=True)),
        )

    def result(self, exercise: Exercise, points: float, version: str) -> ExerciseResult:
        """Rebuild the result. Examples are left out once the exercise that they fit has changed."""
        score = None if self.share is None else round(self.share * points, 2)
        report = msgspec.convert(self.report, Report)
        item = ExerciseResult(exercise, self.status, score, points, **vars(report))
        if version == self.version and self.status != "passed":
            item.example, item.illustration = (
                e and Example(Case(e[0], tuple(e[1]), tuple(e[2])), *e[3:])
                for e in wire.decode(zlib.decompress(self.examples), arguments=True)
            )
        return item
