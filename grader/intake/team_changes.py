"""Storing teams as they are listed now. Work stays with the team that it was made for."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from grader.assignments.files import Listed
from grader.gradebook.schema import WEB, Attempt, Membership, Override, Student, Team
from grader.intake.records import AssignmentRecords
from grader.lms.sheet import folded
from grader.people.teams import team_key


@dataclass(eq=False)
class Group:
    """A team as it is listed. `members` has the record that was named for each person."""

    name: str
    members: dict[Student, Student] = field(default_factory=dict)
    has_unknown_row: bool = False
    named_work: list[Attempt] = field(default_factory=list)  # handed in under the group's name


def store_teams(
    records: AssignmentRecords,
    rows: list[tuple[Student | None, Listed[str]]],
    new_attempts: Collection[Attempt],
) -> list[str]:
    """Make the teams those of the `groups` file and the roster. Returns problems with the rows."""
    groups, problems = _listed_groups(records, rows)
    if not groups and not records.settings.groups:
        _dissolve(records)
        return problems
    teams = _existing_teams(records, groups)
    wanted = {person: group for group in groups for person in group.members}
    # A mistyped row may be any member's, so nobody leaves that team for want of a row.
    unclear = {teams[group] for group in groups if group.has_unknown_row and group in teams}
    for place in records.memberships:
        group = wanted.get(place.student.person)
        stays = teams.get(group) is place.team if group else place.team in unclear
        if not place.has_left and not stays:
            _leave(records, place)
    records.reload()
    last_batch = max((a.batch for a in set(records.all_attempts) - set(new_attempts)), default=0)
    for group in groups:
        team = teams.get(group) or Team(assignment_id=records.assignment.id)
        team.name = group.name
        _fill(records, team, group, last_batch)
    records.reload()
    return problems


def _listed_groups(
    records: AssignmentRecords, rows: list[tuple[Student | None, Listed[str]]]
) -> tuple[list[Group], list[str]]:
    groups: dict[str, Group] = {}
    placed: dict[Student, Group] = {}
    problems = []
    for student, row in rows:
        group = groups.setdefault(team_key(row.value), Group(row.value))
        if not student:
            group.has_unknown_row = True
        elif placed.setdefault(student.person, group) is group:
            group.members[student.person] = student
        else:
            first = placed[student.person].name
            problems.append(f"{row.place}: {row.who} is in {first} too. That line is not applied.")
    from_file = set(groups.values())
    for own in records.participants:
        if own.roster_group and own.student.person not in placed:
            group = groups.setdefault(team_key(own.roster_group), Group(own.roster_group))
            group.members[own.student.person] = own.student
    alone = {own.student.person for own in records.participants if own.works_alone}
    for group in groups.values():
        group.members = {person: s for person, s in group.members.items() if person not in alone}
    _find_named_work(records, list(groups.values()))
    # A roster's column may hold tutorial groups. It holds teams if there is work in their name.
    return [group for group in groups.values() if group in from_file or group.named_work], problems


def _find_named_work(records: AssignmentRecords, groups: list[Group]) -> None:
    """Find each group's work. A download may leave the punctuation out of its name."""
    exactly = {team_key(group.name): [group] for group in groups}
    roughly = defaultdict(list)
    for group in groups:
        roughly[folded(group.name)].append(group)
    for attempt in records.attempts if groups else ():
        name, sender = attempt.sender_name, attempt.student.person
        found = exactly.get(team_key(name)) or roughly.get(folded(name), [])
        is_theirs = len(found) == 1 and (sender.status == "unlisted" or sender in found[0].members)
        if is_theirs and attempt.system != WEB:
            found[0].named_work.append(attempt)


def _existing_teams(records: AssignmentRecords, groups: list[Group]) -> dict[Group, Team]:
    """Recognise the stored team of each group, also when it has been renamed or renumbered."""
    ever: dict[Team, set[Student]] = defaultdict(set)
    for place in records.memberships:
        ever[place.team].add(place.student.person)
    by_name, by_members = defaultdict(list), defaultdict(list)
    for team in sorted(ever, key=lambda team: (not records.teams.members[team], -team.id)):
        by_members[frozenset(records.teams.members[team] or ever[team])].append(team)
        by_name[team_key(team.name)].append(team)
    found: dict[Group, Team] = {}
    listed = {person for group in groups for person in group.members}

    def same_name(group: Group) -> list[Team]:
        return by_name[team_key(group.name)]

    def with_the_same_members(group: Group) -> list[Team]:
        if group.has_unknown_row:  # which may stand for a member who is in no row
            return [t for t in same_name(group) if not listed.issuperset(records.teams.members[t])]
        return [team for team in as_it_once_was(group) if records.teams.members[team]]

    def as_it_once_was(group: Group) -> list[Team]:
        return by_members.get(frozenset(group.members), [])

    def with_a_member(group: Group) -> list[Team]:
        return [t for t in same_name(group) if group.members.keys() & records.teams.members[t]]

    def with_a_former_member(group: Group) -> list[Team]:
        return [team for team in same_name(group) if not ever[team].isdisjoint(group.members)]

    def with_all_members(group: Group) -> list[Team]:
        # A row that names nobody may stand for a member who is in no row.
        teams = [*filter(None, map(records.teams.of, group.members)), *same_name(group)]
        return [
            team
            for team in teams
            if (members := records.teams.members[team])
            and all(
                s in group.members or (group.has_unknown_row and s not in listed) for s in members
            )
        ]

    def by_name_alone(group: Group) -> list[Team]:
        is_unknown = group.has_unknown_row and not group.members
        owners = {attempt.team for attempt in group.named_work}
        return [team for team in same_name(group) if is_unknown or team in owners]

    taken: set[Team] = set()
    for candidates in (
        with_the_same_members,
        with_a_member,
        with_all_members,
        as_it_once_was,
        with_a_former_member,
        by_name_alone,
    ):
        for group in (group for group in groups if group not in found):
            if free := [team for team in candidates(group) if team not in taken]:
                found[group] = free[0]
                taken.add(free[0])
    return found


def _leave(records: AssignmentRecords, place: Membership) -> None:
    """End a membership. Both sides keep the work so far, and the extension that covered it.

    If nothing came in while it lasted, as when a row was a mistake, they go back to what they had.
    """
    place.has_left, student, work = True, place.student.person, records.owned.get(place.team, [])
    own = [attempt for attempt in work if attempt.student.person is student]
    had_work = (
        own
        or student in records.owned
        or any(p.kept_attempts for p in records.teams.left_by(student))
    )
    if all(attempt.batch <= place.joined_after for attempt in work) and (
        had_work or place.joined_later
    ):
        # Someone who came back to their team had kept some of its work before.
        kept = [a for a in work if a in own or a.id in place.kept_attempts]
        place.kept_attempts = [attempt.id for attempt in kept]
        others = [p for p in records.memberships if p.team is place.team and p is not place]
        senders = {attempt.student.person for attempt in work}
        is_shared = kept != own or any(
            any(a.id in p.kept_attempts for a in own)
            if p.has_left
            else p.student.person not in senders
            for p in others
        )
        for attempt in () if is_shared else own:
            attempt.team = None
        if not is_shared or not kept:
            return
    else:
        place.kept_attempts = [attempt.id for attempt in work]
    place.kept_extensions = records.teams.shared_extensions(student)
    place.extensions_left_behind = list(records.teams.own_extensions(student))


def _fill(records: AssignmentRecords, team: Team, group: Group, last_batch: int) -> None:
    """Add a team's new members. A team that has no work yet takes over what they handed in."""
    newcomers = [s for person, s in group.members.items() if records.teams.of(person) is not team]
    for student in newcomers:
        earlier = [place for place in records.teams.left_by(student) if place.team is team]
        for place in earlier:
            records.session.delete(place)
        records.session.add(
            Membership(
                assignment_id=team.assignment_id,
                team=team,
                student=student,
                joined_after=last_batch,
                joined_later=bool(records.teams.members.get(team)),
                has_left=False,
                kept_attempts=[number for place in earlier for number in place.kept_attempts],
            )
        )
    if newcomers and team not in records.owned:
        for person in group.members:
            for attempt in records.owned.get(person, ()):
                attempt.team = team
    for attempt in group.named_work if group.members else ():
        if not attempt.team:
            attempt.team = team
            _share_overrides(records, attempt.student, group)


def _share_overrides(records: AssignmentRecords, sender: Student, group: Group) -> None:
    """Give the members any override that their work got while only its group's name was known."""
    if sender.person not in group.members:
        for given in records.rows(Override, Override.student_id == sender.id):
            names = (
                "assignment_id",
                "item",
                "points",
                "out_of",
                "comment",
                "digest",
                "author",
                "at",
            )
            copied = {name: getattr(given, name) for name in names}
            records.session.add_all(Override(student=member, **copied) for member in group.members)


def _dissolve(records: AssignmentRecords) -> None:
    """Make the assignment individual work, where each attempt is its sender's."""
    for own in records.participants:
        own.works_alone = False
    if records.memberships:
        for attempt in records.all_attempts:
            attempt.team = None
        for place in records.memberships:
            records.session.delete(place)
        records.reload()
