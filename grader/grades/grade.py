"""A student's grade: the attempt that counts, marks by hand, overrides and the late penalty.

All of it is arithmetic on what is stored. Working out a grade changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from grader.assignments.late_policy import Lateness
from grader.assignments.settings import TOTAL
from grader.engine.result import NOT_YET, Adjustment, ExerciseResult, Result
from grader.gradebook.schema import Attempt, Mark, Override, Student
from grader.gradebook.stored_result import ResultKey, StoredResult
from grader.grades.decisions import Decisions, reason_of
from grader.intake.records import AssignmentRecords
from grader.intake.submission_times import in_order, lateness_of
from grader.report.words import points

Given = TypeVar("Given", Mark, Override)
UNKNOWN_TIME = "The time of handing in is not known, so the late policy is not applied yet"
UNKNOWN_ORDER = "It is not clear which attempt is the later one, so your instructor will choose"
NO_WORK = "One attempt holds no work to grade, so your instructor will choose which counts"


@dataclass(eq=False)
class Grade:
    """One student's grade. `result` has everything applied, and `graded` nothing personal.

    `attempts` are in order, and `attempt` is the one that counts. Someone who handed in nothing
    has a grade only if staff gave them points.
    """

    student: Student
    key: str
    attempts: list[Attempt]
    attempt: Attempt | None
    graded: Result
    result: Result
    marks: dict[str, Mark] = field(default_factory=dict)
    overrides: dict[str, Override] = field(default_factory=dict)
    is_penalised: bool = False

    def points(self, item: str) -> float | None:
        """Return the points that count for an item that is marked by hand."""
        return next((each.points for each in self.result.adjustments if each.name == item), None)


class Grades:
    """The grades of an assignment, in the order of the students' keys."""

    def __init__(self, records: AssignmentRecords) -> None:
        self.records, self.decisions = records, Decisions(records)
        self.stored = records.results.newest({attempt.digest for attempt in records.attempts})
        is_first = records.settings.attempt == "first"
        self._failed = records.with_grader_errors(records.attempts if is_first else [])
        senders = (attempt.student.person for attempt in records.attempts)
        students = dict.fromkeys([*senders, *records.teams.students, *self.decisions.students])
        found = filter(None, map(self._grade, filter(records.is_about, students)))
        self.all = sorted(found, key=lambda grade: grade.key.casefold())
        self._by_student = {grade.student: grade for grade in self.all}
        self.sharing: dict[Attempt, list[Student]] = defaultdict(list)
        for grade in self.all:
            for attempt in grade.attempts:
                self.sharing[attempt].append(grade.student)

    def of(self, student: Student) -> Grade | None:
        return self._by_student.get(student.person)

    def _grade(self, student: Student) -> Grade | None:
        records = self.records
        attempts, is_ordered = in_order(records.attempts_of(student), records.settings)
        if not attempts:
            return self._without_work(student)
        results = {attempt: result_of(records, attempt, self.stored) for attempt in attempts}
        late = {
            attempt: lateness_of(
                attempt, records.settings, records.teams.extension_for(student, attempt)
            )
            for attempt in attempts
        }

        def grade_on(attempt: Attempt) -> Grade:
            return self._adjusted(student, attempts, attempt, results, late[attempt])

        if chosen := self.decisions.chosen(attempts):
            grade = grade_on(chosen)
        else:
            grade = self._by_rule(late, results, is_ordered, grade_on)
        if grade.attempt and len(attempts) > 1:
            number = attempts.index(grade.attempt) + 1
            grade.result.notes.append(f"Of {len(attempts)} attempts, number {number} counts.")
        return grade

    def _by_rule(
        self,
        late: dict[Attempt, Lateness],
        results: dict[Attempt, Result],
        is_ordered: bool,
        grade_on: Callable[[Attempt], Grade],
    ) -> Grade:
        """Choose the attempt by the assignment's rule. Where that is unsafe, the total waits."""
        *earlier, last = late
        # An upload on which the grader failed was no attempt, if another follows it.
        attempts = [*(attempt for attempt in earlier if attempt not in self._failed), last]
        in_time = [attempt for attempt in attempts if not late[attempt].is_cut_off] or [last]
        rule = self.records.settings.attempt
        if rule == "best":
            grades = {attempt: grade_on(attempt) for attempt in reversed(in_time)}
            return grades[max(grades, key=lambda a: _merit(grades[a].result, late[a]))]
        counting = in_time[0 if rule == "first" else -1]
        grade = grade_on(counting)
        if not is_ordered:
            grade.result.adjustments.append(Adjustment("attempt", UNKNOWN_ORDER, None))
        elif not _holds_work(results[counting]) and any(_holds_work(results[a]) for a in in_time):
            grade.result.adjustments.append(Adjustment("attempt", NO_WORK, None))
        return grade

    def _without_work(self, student: Student) -> Grade | None:
        is_stray = student.status == "unlisted" and not self.records.teams.of(student)
        grade = self._adjusted(student, [], None, {}, Lateness())
        return grade if (grade.marks or grade.overrides) and not is_stray else None

    def _adjusted(
        self,
        student: Student,
        attempts: list[Attempt],
        attempt: Attempt | None,
        results: dict[Attempt, Result],
        lateness: Lateness,
    ) -> Grade:
        """Apply overrides, kept scores, marks and the late penalty to an attempt's result."""
        graded = results[attempt] if attempt else result_of(self.records, None, {})
        items = [replace(item, notes=list(item.notes)) for item in graded.exercises]
        result = replace(graded, exercises=items, notes=list(graded.notes), adjustments=[])
        maxima = self.records.settings.maxima
        overrides = _standing(self.decisions.overrides(student), maxima)
        marks = _standing(self.decisions.marks(student, attempt, results), maxima)
        for item in items:
            kept = self.decisions.kept_shares.get((attempt.digest if attempt else "", item.name))
            _apply_review(item, marks.get(item.name))
            _adjust_score(item, overrides.get(item.name), kept)
        for name, maximum in self.records.settings.by_hand.items():
            given = overrides.get(name) or marks.get(name)
            reason = reason_of(given, maximum) if given else ""
            why = f"{name}, marked by hand{f': {reason}' if reason else ''}"
            result.adjustments.append(
                Adjustment(name, why, given.worth(maximum) if given else None, maximum)
            )
        _add_penalty(result, lateness)
        if total := overrides.get(TOTAL):
            result.set_total = round(total.worth(maxima[TOTAL]) or 0, 2)
            result.notes.append(
                f"Your instructor set the total to {points(result.total)}. {total.comment}"
            )
        is_penalised = bool(lateness.share) and not total
        key = self.records.key(student)
        return Grade(
            student, key, attempts, attempt, graded, result, marks, overrides, is_penalised
        )


def result_of(
    records: AssignmentRecords, attempt: Attempt | None, stored: dict[ResultKey, StoredResult]
) -> Result:
    """Rebuild an attempt's result from its stored rows, at today's points."""
    items, notes, confinement = [], [], ""
    for exercise in records.files.exercises:
        maximum = records.settings.maxima[exercise.name]
        if not attempt:
            items.append(ExerciseResult(exercise, "missing", 0.0, maximum))
        elif row := stored.get((attempt.digest, exercise.name)):
            items.append(row.result(exercise, maximum, records.files.versions[exercise.name]))
            notes, confinement = row.report["submission_notes"], row.environment["confinement"]
        else:
            items.append(ExerciseResult(exercise, "grader_error", None, maximum, NOT_YET))
    return Result(items, confinement, True, notes)


def _standing(given: dict[str, Given], maxima: dict[str, float]) -> dict[str, Given]:
    """Keep those that are for an item that the assignment still has, and that show a share."""
    return {
        i: each for i, each in given.items() if i in maxima and each.worth(maxima[i]) is not None
    }


def _apply_review(item: ExerciseResult, review: Mark | None) -> None:
    if review and item.status == "needs_review":
        item.score = score = review.worth(item.max_score) or 0
        item.status = "failed" if not score else "partial" if score < item.max_score else "passed"
        if item.status == "passed":
            item.diagnosis, item.details = None, []
        item.notes.append(
            f"Your instructor reviewed this, and gave it this score. {review.comment}"
        )


def _adjust_score(item: ExerciseResult, override: Override | None, kept: float | None) -> None:
    if override:
        item.notes.append(f"Your instructor set this score. {override.comment}")
        item.score = override.worth(item.max_score)
    elif kept is not None and (item.score is None or item.score < round(kept * item.max_score, 2)):
        item.notes.append("This keeps the score that it had before a regrade.")
        item.score = round(kept * item.max_score, 2)


def _add_penalty(result: Result, lateness: Lateness) -> None:
    if lateness.share is None:
        result.adjustments.append(Adjustment("late", UNKNOWN_TIME, None))
    elif lateness.share:
        penalty = round(lateness.share * result.max_total, 2)
        penalty = penalty if result.total is None else min(penalty, result.total)
        result.adjustments.append(Adjustment("late", lateness.arithmetic, 0 - penalty))


def _merit(result: Result, lateness: Lateness) -> tuple[float, bool]:
    """Rank an attempt by its scores and its penalty. An unsettled one ranks as high as it may."""
    scores = [item.max_score if item.score is None else item.score for item in result.exercises]
    is_settled = lateness.share is not None and all(e.score is not None for e in result.exercises)
    return round(sum(scores) - (lateness.share or 0) * result.max_total, 2), is_settled


def _is_unreadable(item: ExerciseResult) -> bool:
    return bool(item.diagnosis and item.diagnosis.id == "unreadable" and not item.file)


def _holds_work(result: Result) -> bool:
    """Tell whether an attempt tries any exercise. A report alone, or the bare handout, does not."""
    return any(item.status != "missing" and not _is_unreadable(item) for item in result.exercises)
