"""One table of every assignment's totals."""

from collections import defaultdict
from collections.abc import Iterable

from grader.assignments.settings import TOTAL
from grader.gradebook.schema import Student
from grader.grades.grade import Grades
from grader.lms.sheet import to_csv
from grader.report.words import points

PENDING = "pending"


def term_table(assignments: Iterable[Grades]) -> tuple[str, list[str]]:
    """Return the table, and the names of students who have no grade all term.

    A cell is empty where nothing was handed in. A total waits for every pending grade.
    """
    totals: dict[int, dict[str, float | None]] = defaultdict(dict)
    people: dict[int, tuple[str, str]] = {}
    enrolled: dict[int, str] = {}
    maxima = {}
    for grades in assignments:
        name = grades.records.name
        enrolled |= {s.id: s.name for s in grades.records.students if _is_in_class(s)}
        for grade in grades.all:
            maxima[name] = grades.records.settings.maxima[TOTAL]
            totals[grade.student.id][name] = grade.result.total
            people[grade.student.id] = grade.student.name, grade.student.number
    rows = [["student", "id", *maxima, "total", "max"]]
    for student in sorted(totals, key=lambda student: people[student][0].casefold()):
        own = totals[student]
        cells = [PENDING if own.get(name, 0) is None else points(own.get(name)) for name in maxima]
        total = PENDING if PENDING in cells else points(sum(filter(None, own.values())))
        rows.append([*people[student], *cells, total, points(sum(maxima.values()))])
    return to_csv(rows), sorted(name for student, name in enrolled.items() if student not in totals)


def _is_in_class(student: Student) -> bool:
    return student.status == "enrolled" and not student.joined_to
