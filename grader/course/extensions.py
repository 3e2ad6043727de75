"""Whose deadline is later than the class's."""

from datetime import datetime
from operator import itemgetter

from grader.course.assignment import Assignment
from grader.course.facts import Times
from grader.course.roster import ClassList, Student
from grader.errors import StatgradeError


def extensions(
    assignment: Assignment, people: ClassList, *, is_lenient: bool = False
) -> tuple[dict[Student, datetime], list[str]]:
    """The assignment's own and a Moodle worksheet's, with notices. A team has its latest.

    With `is_lenient`, a name that is not one student's raises nothing.
    """
    policy, found, notices = assignment.policy, {}, []
    times = Times(None, people, policy.zone)
    for student in people.students:
        due = times.read(student.person.due) if student.person else None
        if due and policy.due and due > policy.due:
            found[student] = due
    for who, extension in assignment.extensions.items():
        due = policy.extended(who, extension)
        if is_lenient or people.has_left(who):
            found |= dict.fromkeys(people.lookup(who), due)
        elif people.roster or people.lookup(who):
            try:
                found[people.find(who)] = due
            except StatgradeError as error:
                raise StatgradeError(f"Under [extensions] of {assignment.title}: {error}") from None
        else:
            notices.append(f"The extension for {who!r} matches no one who has handed in.")
    latest = {s.team: due for s, due in sorted(found.items(), key=itemgetter(1)) if s.team}
    return found | {s: latest[s.team] for s in people.students if s.team in latest}, notices
