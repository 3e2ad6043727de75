"""A class's results, added up for its instructor."""

import statistics
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from grader.engine.result import ExerciseResult, Result, ReviewCause
from grader.report import words

BANDS = 10
# These name no one cause that could be retaught.
UNSPECIFIC = {
    "wrong_value",
    "line_at_fault",
    "exception",
    "earlier_error",
    "hidden_only",
    "unreadable",
}


@dataclass(frozen=True)
class SharedMistake:
    exercise: str
    message: str
    students: list[str]
    example: ExerciseResult


@dataclass(frozen=True)
class ClassSummary:
    """`notices` are what the instructor should know beyond the results."""

    results: dict[str, Result]
    notices: list[str]

    @property
    def confinement(self) -> str:
        graded = (r for r in self.results.values() if r.confinement)
        return ", ".join(sorted({result.confinement for result in graded}))

    @property
    def names(self) -> list[str]:
        return next(([e.name for e in result.exercises] for result in self.results.values()), [])

    @property
    def max_total(self) -> float:
        return next((result.max_total for result in self.results.values()), 0.0)

    @cached_property
    def totals(self) -> list[float]:
        return [result.total for result in self.results.values() if result.total is not None]

    @property
    def median(self) -> float | None:
        return statistics.median(self.totals) if self.totals else None

    @property
    def bands(self) -> list[int]:
        """How many totals lie in each tenth of the scale."""
        band = [min(int(BANDS * t / (self.max_total or 1)), BANDS - 1) for t in self.totals]
        return [band.count(index) for index in range(BANDS)]

    def passed(self, name: str) -> int:
        return sum(result[name].status == "passed" for result in self.results.values())

    @property
    def mistakes(self) -> list[SharedMistake]:
        """Commonest first."""
        found: dict[tuple[str, str], SharedMistake] = {}
        for student, result in self.results.items():
            for exercise in result.exercises:
                if (diagnosis := exercise.diagnosis) and exercise.score is not None:
                    if diagnosis.id in UNSPECIFIC or exercise.fix_first:
                        continue
                    known = exercise.exercise.mistakes.get(diagnosis.id)
                    shared = SharedMistake(
                        exercise.name,
                        known.explanation if known else diagnosis.message,
                        [],
                        exercise,
                    )
                    found.setdefault((exercise.name, diagnosis.id), shared).students.append(student)
        return sorted(found.values(), key=lambda mistake: -len(mistake.students))

    @property
    def struggling(self) -> list[tuple[str, Result]]:
        """Those with under half of the exercises' points, lowest first."""

        def share(result: Result) -> float:
            earned = sum(e.max_score if e.score is None else e.score for e in result.exercises)
            return earned / (sum(e.max_score for e in result.exercises) or 1)

        low = [pair for pair in self.results.items() if share(pair[1]) < 0.5 and not pair[1].passed]
        return sorted(low, key=lambda pair: share(pair[1]))

    @property
    def unsettled(self) -> list[str]:
        """A sentence for each thing that keeps students from having a total, then the notices."""
        waiting: dict[str | None, dict[str, None]] = defaultdict(dict)
        to_review: dict[ReviewCause, dict[str, None]] = defaultdict(dict)
        for student, result in self.results.items():
            for exercise in result.exercises if result.total is None else ():
                if exercise.score is None and exercise.review_cause:
                    to_review[exercise.review_cause][student] = None
                elif exercise.score is None:
                    waiting["" if exercise.is_waiting else exercise.package][student] = None
        sentences = [
            f"Waiting for review, since {words.REVIEW_CAUSES[cause]}: {'; '.join(students)}. "
            f"Settle them with `statgrade review ASSIGNMENT --cause {cause}`, "
            "and `--accept` or `--give`."
            for cause, students in to_review.items()
        ]
        for package, students in waiting.items():
            who = words.no_total_yet(list(students))
            if package:
                cure = "Grade with Colab's versions (docs/submissions.md)"
                cure = cure if "==" in package else "Install it"
                remedy = f"{cure}, or list it under `unsupported_packages`, and grade again."
                sentences.append(f"{who}: the work needs `{package}`. {remedy}")
            elif package == "":
                sentences.append(f"{who}: the work is still to be graded.")
            else:
                sentences.append(f"{who}: the grader failed. `statgrade --debug grade` says why.")
        return sentences + self.notices
