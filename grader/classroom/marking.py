"""Marking one item for the whole class, with no names, by several people at once."""

import time
from collections import defaultdict
from dataclasses import dataclass, replace

from grader.authoring import Lab
from grader.course.grades import Grade
from grader.course.log import Log
from grader.course.marks import checked_mark
from grader.course.roster import Student
from grader.course.standing import Standing
from grader.errors import StatgradeError
from grader.gradebook.records import Change, Criterion, Handin
from grader.lms.sheet import number
from grader.report.words import points

CLAIM_SECONDS = 300
MAX_REASON_LENGTH = 5_000


class Overtaken(StatgradeError):
    """Someone else has saved a mark since this one's page was loaded."""


@dataclass(frozen=True)
class Answer:
    """A student's or a group's. `code` stands in for their name. `marks` is its part of the log."""

    code: str
    students: list[Student]
    handin: Handin
    text: str
    marks: list[Change]
    is_marked: bool

    @property
    def mark(self) -> Change | None:
        return self.marks[-1] if self.marks and self.marks[-1].value is not None else None


def question(current: Standing, item: str) -> str:
    labs = (exercise for exercise in current.exercises if isinstance(exercise, Lab))
    return next((lab.questions[item] for lab in labs if item in lab.questions), "")


def answers(current: Standing, item: str, grades: list[Grade]) -> list[Answer]:
    """In an order of their own for each item."""
    log = Log(current.book.changes())
    sharing: dict[int, list[Grade]] = defaultdict(list)
    for grade in grades:
        sharing[id(grade.handin)].append(grade)
    found = []
    for group in sharing.values():
        if handin := group[0].handin:
            students = [grade.student for grade in group]
            marks = [change for change in log.marks(students) if change.item == item]
            given = [a.points for g in group for a in g.result.adjustments if a.name == item]
            text = group[0].result.written(item)
            code = current.course.key(f"{current.name} {item} {students[0].tags[0]}")[:12]
            found.append(Answer(code, students, handin, text, marks, None not in given))
    return sorted(found, key=lambda answer: answer.code)


def save(current: Standing, students: list[Student], value: str, draft: Change, seen: int) -> None:
    """`draft` has all but the student and the points. `seen` counts the marks that its page had."""
    if len(draft.reason) > MAX_REASON_LENGTH:
        raise StatgradeError(f"A comment can have at most {MAX_REASON_LENGTH:,} characters.")
    checked = (checked_mark(current, s, draft.item, value.strip(), draft.reason) for s in students)
    changes = [replace(c, digest=draft.digest, author=draft.author) for c in checked]
    tags = {tag for student in students for tag in student.tags}
    if not current.book.log_if_unchanged(changes, tags, seen):
        raise Overtaken(f"Someone else changed {draft.item} meanwhile, so yours was not saved.")


def add_criterion(current: Standing, item: str, text: str, worth: str) -> None:
    text, most, given = " ".join(text.split()), current.assignment.by_hand[item], number(worth)
    if not 0 < len(text) <= MAX_REASON_LENGTH:
        raise StatgradeError(f"A line of a rubric needs 1 to {MAX_REASON_LENGTH:,} characters.")
    if worth.strip() and (given is None or abs(given) > most):
        raise StatgradeError(f"{worth!r} is not a number from -{points(most)} to {points(most)}.")
    if (text, given) not in ((c.text, c.points) for c in current.book.rubric(item)):
        current.book.add_criterion(Criterion(item, text, given))


def as_told(criterion: Criterion) -> str:
    """Its line in a mark's reason, which is also the only record that it was ticked."""
    return criterion.text + ("" if criterion.points is None else f" ({criterion.points:+g})")


class Claims:
    """Which answer each marker has open, so that two are not sent to the same one."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[str, float]] = {}

    def take(self, marker: str, answer: Answer) -> None:
        self._open = self._open | {marker: (answer.code, time.monotonic() + CLAIM_SECONDS)}

    def others_on(self, marker: str, answer: Answer) -> list[str]:
        return [
            name
            for name, (code, until) in self._open.items()
            if name != marker and code == answer.code and until > time.monotonic()
        ]

    def next_for(self, marker: str, every: list[Answer], after: str) -> Answer | None:
        return min(
            (answer for answer in every if not answer.is_marked),
            key=lambda a: (bool(self.others_on(marker, a)), a.code <= after),
            default=None,
        )
