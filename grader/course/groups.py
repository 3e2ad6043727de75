"""One piece of work that counts for several students."""

from collections import defaultdict

from grader.course.collect import file_safe
from grader.course.roster import ClassList, Student, most_telling
from grader.errors import StatgradeError
from grader.gradebook.records import WEB
from grader.lms.sheet import folded


def share_within_groups(
    people: ClassList, listed: list[tuple[str, str]], places: dict[int, int]
) -> None:
    groups: dict[str, list[Student]] = defaultdict(list)
    for who, team in listed:
        if not people.roster and not people.lookup(who):
            people.add(Student(file_safe(who), who, [who], [f"roster:{who}"]))
        try:
            groups[folded(team)] += [] if people.has_left(who) else [people.find(who)]
        except StatgradeError as error:
            raise StatgradeError(f"In the file of `groups`: {error}") from None
    teams, members = set(groups), {student for group in groups.values() for student in group}
    for student in people.students:
        if student.person and student.person.group:
            groups[folded(student.person.group)].append(student)

    holders: dict[str, list[Student]] = defaultdict(list)
    for student in (student for student in people.students if student.handins):
        own = most_telling(student.handins)
        for name in {folded(own.name), folded(own.key)} & groups.keys():
            holders[name].append(student)
    replaced: set[Student] = set()
    for name, named in groups.items():
        group = list(dict.fromkeys(named))  # the roster may name them too
        # A roster's column may be a tutorial group, unless there is work in the group's name.
        submitters = holders[name] or [s for s in group if s.handins and name in teams]
        has_uploads = any(h.system == WEB for student in submitters for h in student.handins)
        if not holders[name] and (name not in teams or (len(submitters) > 1 and not has_uploads)):
            continue
        pooled = sorted((h for s in submitters for h in s.handins), key=lambda h: places[id(h)])
        stand_ins = [s for s in submitters if not s.person and s not in members]
        for student in group:
            if student in submitters or not student.handins:
                student.handins, student.team = pooled or [], name
                student.tags += [tag for stand_in in stand_ins for tag in stand_in.tags]
        replaced.update(stand_ins)
    people.students = [student for student in people.students if student not in replaced]
