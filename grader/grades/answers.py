"""One item's answers across the class, for marking with no names, by several people at once."""

import time
from collections import defaultdict
from dataclasses import dataclass

from grader.assignments.files import AssignmentFiles
from grader.authoring.lab import Question
from grader.engine.by_hand import picture_digest, saved_figure
from grader.errors import StatgradeError
from grader.gradebook.schema import Attempt, Mark
from grader.grades.grade import Grade, Grades
from grader.intake.records import AssignmentRecords
from grader.jobs.planning import job_for

CLAIM_SECONDS = 300


class Overtaken(StatgradeError):
    """Someone else has saved a mark since this marker's page was loaded."""

    def __init__(self, item: str) -> None:
        super().__init__(f"Someone else changed {item} meanwhile, so yours was not saved.")


@dataclass(frozen=True)
class Answer:
    """A student's or team's answer. `code` stands for their name, and `marks` are all so far."""

    code: str
    item: str
    grades: list[Grade]
    marks: list[Mark]

    @property
    def attempt(self) -> Attempt | None:
        return self.grades[0].attempt

    @property
    def text(self) -> str:
        return self.grades[0].result.written(self.item)

    @property
    def is_marked(self) -> bool:
        return all(grade.points(self.item) is not None for grade in self.grades)

    @property
    def is_overridden(self) -> bool:
        return any(self.item in grade.overrides for grade in self.grades)

    @property
    def mark(self) -> Mark | None:
        """Return the mark that stands, or else the last one that other work of theirs was given."""
        last = self.marks[-1] if self.marks and self.marks[-1].points is not None else None
        return self.grades[0].marks.get(self.item, last)


def questions(files: AssignmentFiles) -> dict[str, Question]:
    """Return the written questions and figures of an assignment, by name."""
    return {name: q for exercise in files.exercises for name, q in exercise.by_hand.items()}


def model_pictures(files: AssignmentFiles, item: str) -> list[str]:
    is_figure = (
        files.key and item in files.key.master.questions and questions(files)[item].is_figure
    )
    return files.key.model_figure(item) if files.key and is_figure else []


def pictures_of(records: AssignmentRecords, answer: Answer) -> list[str]:
    """Return a student's figure as data URLs: as their notebook saved it, or as drawn here."""
    asked, result = questions(records.files).get(answer.item), answer.grades[0].result
    if not (asked and asked.is_figure and answer.attempt and answer.text):
        return []
    if drawn := [
        item.figures[answer.item] for item in result.exercises if answer.item in item.figures
    ]:
        return drawn
    documents = job_for(records.session, answer.attempt, []).submission().documents
    saved = (saved_figure(document, answer.item) for document in documents)
    return next((urls for urls in saved if urls and picture_digest(urls) in answer.text), [])


def answers(grades: Grades, item: str) -> list[Answer]:
    """Return an item's answers in a shuffled order. Everyone whose total needs the mark has one."""
    records, sharing = grades.records, defaultdict(list)
    for grade in grades.all:
        if grade.attempt or grade.result.set_total is None:
            sharing[grade.attempt or records.teams.of(grade.student) or grade.student].append(grade)
    found = []
    for group in sharing.values():
        each = (grades.decisions.all_marks(grade.student, grade.attempts) for grade in group)
        marks = {mark.id: mark for own in each for mark in own if mark.item == item}
        first = min(grade.student.id for grade in group)
        code = records.files.secret.key(f"{records.assignment.id} {item} {first}")[:12]
        found.append(Answer(code, item, group, [marks[number] for number in sorted(marks)]))
    return sorted(found, key=lambda answer: answer.code)


class Claims:
    """Remembers which answer each marker has open, so that two are not sent to the same one."""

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
        """Return the next unmarked answer, and if possible one that nobody else has open."""
        return min(
            (answer for answer in every if not answer.is_marked),
            key=lambda a: (bool(self.others_on(marker, a)), a.code <= after),
            default=None,
        )
