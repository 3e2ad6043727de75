"""What an instructor should know before trusting a set of grades."""

from collections import defaultdict
from collections.abc import Iterator

from grader.course.grades import Grade
from grader.course.roster import ClassList
from grader.gradebook.records import Change
from grader.gradebook.stored import Stored, Work
from grader.report.words import no_total_yet, some

WAITING_FOR = {
    "late": "the late policy needs to know when they handed in. Name a file of `times` in the "
    "assignment, and grade every attempt that it lists",
    "attempt": "the dates of their attempts cannot be read. `forget` them, and grade only the one "
    "that counts",
}


def about_student(grade: Grade, marks: list[Change]) -> Iterator[str]:
    key, person = grade.student.key, grade.student.person
    if person and person.is_draft:
        yield f"{key}'s work is a draft that was never submitted."
    if person and person.time and grade.latest and grade.latest.reported != person.time:
        yield f"{key}'s time in the worksheet is not that of their last files. Download both again."
    for change in {mark.item: mark for mark in marks}.values():
        is_answer = change.kind == "mark" and grade.result.written(change.item)
        is_elsewhere = grade.handin and change.digest != grade.handin.digest
        if change.value is not None and is_elsewhere and not is_answer:
            yield f"{key}'s mark for {change.item} was given to other work than now counts."


def about_class(grades: list[Grade], people: ClassList, log: list[Change]) -> Iterator[str]:
    waiting = defaultdict(list)
    for grade in (grade for grade in grades if grade.result.total is None):
        for adjustment in grade.result.adjustments:
            if adjustment.points is None:
                waiting[adjustment.name].append(grade.student.key)
    for name, keys in waiting.items():
        cause = WAITING_FOR.get(name, f"`{name}` is still to be marked by hand")
        yield f"{no_total_yet(keys)}: {cause}."
    standing = {(c.student, c.item): c.value for c in log if c.kind in ("mark", "override")}
    known = {tag for student in people.students for tag in student.tags}
    known |= {change.student for change in log if change.kind == "forget"}
    if lost := sorted({tag for (tag, _), value in standing.items() if value is not None} - known):
        yield f"The log has marks for people who are not in this class: {some(lost)}."
    if people.roster:
        yield from people.roster.system.cautions(people.roster.sheet)


def about_versions(
    grades: list[Grade], stored: dict[Work, Stored], versions: dict[str, str]
) -> Iterator[str]:
    rows = ((n, stored.get((g.handin.digest, n))) for g in grades if g.handin for n in versions)
    if stale := sorted({name for name, row in rows if row and row.version != versions[name]}):
        yield f"Not graded as it now stands: {some(stale)}. Run `statgrade regrade`."
