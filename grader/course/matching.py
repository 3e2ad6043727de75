"""Whose work is whose. It never guesses between two people."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from grader.course.groups import share_within_groups
from grader.course.roster import ClassList, Roster, Student, key_of, most_telling
from grader.gradebook.records import WEB, Handin, Link
from grader.lms import PLAIN, SYSTEMS
from grader.lms.sheet import folded

Handins = list[Handin]


def class_list(
    handins: Handins,
    roster: Roster | None,
    aliases: Mapping[str, str],
    groups: list[tuple[str, str]],
    links: Sequence[Link],
) -> ClassList:
    """`aliases` says who a download's key is. `groups` has pairs of a student and a group."""
    people = ClassList(roster)
    people.departed = [link for link in links if not link.is_enrolled]
    aliases = {key.casefold(): who for key, who in aliases.items()}
    _match(people, _by_submitter(handins), aliases, _linked(people, links, aliases))
    places = {id(handin): place for place, handin in enumerate(handins)}
    for student in people.students:  # their work may have come by several ways
        student.handins.sort(key=lambda handin: places[id(handin)])
    share_within_groups(people, groups, places)
    return people


def loose_ends(people: ClassList) -> list[str]:
    """Who submitted nothing, and what matched no one."""
    sharing = Counter(id(student.handins) for student in people.students)
    notices = [
        f"{most_telling(s.handins).key} went to {s.name} alone. If it is a group's, set `groups`."
        for s in people.students
        if s.handins and s.person and s.person.name and sharing[id(s.handins)] == 1
        if most_telling(s.handins).system in SYSTEMS
        and not s.is_called(most_telling(s.handins).name)
    ]
    if absent := [student.name for student in people.students if not student.handins]:
        notices.append(f"Submitted nothing: {'; '.join(absent)}.")
    if strangers := [s.key for s in people.students if people.roster and not s.person]:
        cure = "To export them, give a newer roster or `groups`, or name each under `[students]`."
        notices.append(f"Matched no one on the roster: {'; '.join(strangers)}. {cure}")
    return notices


def _by_submitter(handins: Handins) -> list[Handins]:
    """A file added by hand under a student's key is theirs, and so is an upload once anonymous."""
    named = [h for h in handins if h.system != PLAIN.name and not h.key.startswith("anon_")]
    by_key = {h.key: h for h in handins if h.system != PLAIN.name}
    by_upload = {(h.serial, h.digest): h for h in named if h.serial}
    grouped: dict[str, Handins] = defaultdict(list)
    for handin in handins:
        owner = by_key.get(handin.key, handin) if handin.system == PLAIN.name else handin
        if owner.key.startswith("anon_"):
            owner = by_upload.get((owner.serial, owner.digest), owner)
        grouped[_tag(owner)].append(handin)
    return list(grouped.values())


def _tag(handin: Handin) -> str:
    """With the name, where a group's number may also be a student's."""
    is_shared = SYSTEMS.get(handin.system, PLAIN).group_ids
    return f"{handin.system}:{handin.key if is_shared else handin.student}"


def _linked(
    people: ClassList, links: Sequence[Link], aliases: dict[str, str]
) -> dict[str, Student]:
    """By the tag of each link. Marks go under that tag too, and so outlast a change of roster."""
    found = {link.tag: people.holder(link.name, link.ids) for link in links}
    goes_by_name = not any(found.values())  # the roster has ids of another kind
    claims: dict[Student, list[Link]] = defaultdict(list)
    for link in links:
        named = people.with_name(link.name) if goes_by_name and link.is_enrolled else []
        if who := aliases.get(key_of(link.name, link.person).casefold()):
            found[link.tag], named = None, people.lookup(who)
        if student := found[link.tag] or (named[0] if len(named) == 1 else None):
            claims[student].append(link)
    linked = {}
    for student, claimants in claims.items():
        claimants = [link for link in claimants if link.is_enrolled] or claimants
        if len(claimants) == 1:
            [link] = claimants
            student.tags.insert(0, link.tag)
            people.also_call(student, link.name, *link.ids)
            linked[link.tag] = student
    for link in links:
        if link.is_enrolled and link.tag not in linked:
            linked[link.tag] = Student(
                key_of(link.name, link.person), link.name, link.ids, [link.tag]
            )
            people.add(linked[link.tag])
    return linked


def _match(
    people: ClassList,
    submitters: list[Handins],
    aliases: dict[str, str],
    linked: dict[str, Student],
) -> None:
    claims: dict[Student, list[Handins]] = defaultdict(list)
    settled, unmatched = [], []
    for handins in submitters:
        if (own := most_telling(handins)).system == WEB:
            if _tag(own) in linked:
                settled.append((linked[_tag(own)], handins))
            else:
                unmatched.append(handins)
        elif people.roster and (who := aliases.get(own.key.casefold())):
            settled.append((people.find(who), handins))
        elif people.roster and len(found := _candidates(people, people.roster, own)) == 1:
            claims[found[0]].append(handins)
        else:
            unmatched.append(handins)
    certain = defaultdict(list)
    for student, handins in settled:
        certain[student].append(handins)
    for student, claimants in claims.items():
        # Two ids of one system are two people, whatever their names.
        rivals = [*claimants, *certain[student]]
        if len({most_telling(handins).system for handins in rivals}) < len(rivals):
            unmatched += claimants
        else:
            settled += [(student, handins) for handins in claimants]
    for student, handins in settled:
        own = most_telling(handins)
        if not student.handins and own.system != WEB and student.is_called(own.name):
            student.key = own.key
        student.handins = student.handins + handins
        student.tags += map(_tag, handins)
        people.also_call(student, own.key)
    for handins in unmatched:
        own = most_telling(handins)
        people.add(
            Student(
                own.key, own.name, [own.student], list(map(_tag, [own, *handins])), None, handins
            )
        )


def _candidates(people: ClassList, roster: Roster, handin: Handin) -> list[Student]:
    system = SYSTEMS.get(handin.system, PLAIN)
    if system is not roster.system or not system.shares_ids:
        has_lasting_id = system is PLAIN or (system.shares_ids and not system.ids_change)
        return (people.with_id(handin.student) if has_lasting_id else []) or people.with_name(
            handin.name
        )

    def with_download_id(text: str) -> list[Student]:
        return [s for s in people.with_id(text) if s.ids[0].casefold() == text.casefold()]

    found = with_download_id(handin.student)
    if not found or not found[0].person or found[0].is_called(handin.name):
        return found
    if system.group_ids:  # a group's own number may equal a student's by chance
        return found * (folded(handin.key) == folded(roster.sheet.rows[found[0].person.row][0]))
    # In team_101_4712_880005_hw.py, the user may be 101 or 4712.
    could_shift = any(re.match(r"\d{4,}_", file[0]) for file in handin.files)
    return found + with_download_id(str(handin.serial)) * could_shift
