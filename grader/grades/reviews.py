"""Settling work that statgrade could not judge."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.engine.result import ExerciseResult
from grader.errors import StatgradeError
from grader.grades.grade import Grade, Grades
from grader.grades.marks import Draft, give_mark, typed_points
from grader.lms.sheet import number


@dataclass(frozen=True)
class Review:
    """An exercise that needs review in the attempt that counts. `item` is as it was graded."""

    grade: Grade
    item: ExerciseResult

    @property
    def is_waiting(self) -> bool:
        result = self.grade.result
        return result[self.item.name].score is None and result.total is None

    @property
    def score_so_far(self) -> float:
        return round(self.item.share_so_far * self.item.max_score, 2)


def reviews(grades: Grades) -> Iterator[Review]:
    for grade in grades.all:
        yield from (Review(grade, e) for e in grade.graded.exercises if e.status == "needs_review")


def settle(
    grades: Grades, chosen: list[Review], typed: str | None, reason: str, author: str
) -> int:
    """Give each its score so far, or `typed`: points, a percentage, or `none` to wait again.

    A team is settled once. Returns how many scores were saved.
    """
    saved = 0
    for review in {(each.grade.attempt, each.item.name): each for each in chosen}.values():
        given = review.score_so_far if typed is None else _points(typed, review.item.max_score)
        draft = Draft(review.item.name, given, reason, author)
        saved += give_mark(grades, review.grade.student, draft)
    return saved


def _points(typed: str, maximum: float) -> float | None:
    if not typed.endswith("%"):
        return typed_points(typed, maximum)
    if (percentage := number(typed.removesuffix("%"))) is None or not 0 <= percentage <= 100:
        raise StatgradeError(f"{typed!r} is not a percentage from 0% to 100%.")
    return round(maximum * percentage / 100, 2)
