"""What staff have decided in an assignment: marks, overrides, chosen attempts and kept scores."""

from collections import defaultdict
from collections.abc import Mapping

from grader.engine.result import Result
from grader.gradebook.database import is_among
from grader.gradebook.schema import Attempt, Choice, KeptScore, Mark, Override, RubricLine, Student
from grader.intake.records import AssignmentRecords


class Decisions:
    """Loads the decisions once, and answers which of them stand for a student."""

    def __init__(self, records: AssignmentRecords) -> None:
        attempts = [attempt.id for attempt in records.attempts]
        self._marks: dict[int | Student | None, list[Mark]] = defaultdict(list)
        ours = is_among(Mark.attempt_id, attempts) | records.concerns(Mark.student_id)
        for mark in records.rows(Mark, ours):
            self._marks[mark.attempt_id or (mark.student and mark.student.person)].append(mark)
        self._overrides: dict[Student, list[Override]] = defaultdict(list)
        for override in records.rows(Override, records.concerns(Override.student_id)):
            self._overrides[override.student.person].append(override)
        self._choices = {frozenset(c.among): c.attempt_id for c in records.rows(Choice)}
        digests = {attempt.digest for attempt in records.attempts}
        kept = records.rows(KeptScore, is_among(KeptScore.digest, digests))
        self.kept_shares = {(score.digest, score.exercise): score.share for score in kept}

    @property
    def students(self) -> list[Student]:
        """Return those who have had an override, or a mark while they had no attempt."""
        return [*self._overrides, *(key for key in self._marks if isinstance(key, Student))]

    def all_overrides(self, student: Student) -> list[Override]:
        return self._overrides.get(student, [])

    def overrides(self, student: Student) -> dict[str, Override]:
        """Return the last override of each item, unless it was taken back."""
        last = {override.item: override for override in self.all_overrides(student)}
        return {item: override for item, override in last.items() if override.points is not None}

    def all_marks(self, student: Student, attempts: list[Attempt]) -> list[Mark]:
        """Return every mark that a student or their attempts have had, oldest first."""
        owners: list[int | Student] = [student, *(attempt.id for attempt in attempts)]
        found = (mark for owner in owners for mark in self._marks.get(owner, ()))
        own = (mark for mark in found if not mark.student or mark.student.person is student)
        return sorted(own, key=lambda mark: mark.id)

    def marks(
        self, student: Student, counting: Attempt | None, results: Mapping[Attempt, Result]
    ) -> dict[str, Mark]:
        """Return the mark that stands for each item of the attempt that counts.

        A mark holds only for what its marker read: the same files, or the same written answer.
        """
        attempts = {attempt.id: attempt for attempt in results}

        def holds(mark: Mark) -> bool:
            marked = attempts.get(mark.attempt_id or 0)
            if not marked or not counting:
                return marked is counting
            answer = results[counting].written(mark.item)
            is_same_answer = bool(answer) and answer == results[marked].written(mark.item)
            return marked.digest == counting.digest or is_same_answer

        last = {mark.item: mark for mark in self.all_marks(student, list(results)) if holds(mark)}
        return {item: mark for item, mark in last.items() if mark.points is not None}

    def chosen(self, attempts: list[Attempt]) -> Attempt | None:
        """Return the attempt that staff chose among exactly these."""
        number = self._choices.get(frozenset(attempt.id for attempt in attempts))
        return next((attempt for attempt in attempts if attempt.id == number), None)


def line_text(line: RubricLine, maximum: float) -> str:
    """Return a line of a rubric as markers and students read it."""
    points = line.worth(maximum)
    return line.text if points is None else f"{line.text} ({round(points, 2):+g})"


def reason_of(given: Mark | Override, maximum: float) -> str:
    """Return what a student is told with a mark: the lines that were ticked, and the comment."""
    lines = [line_text(line, maximum) for line in given.lines] if isinstance(given, Mark) else []
    return "\n".join(filter(None, [*lines, given.comment]))
