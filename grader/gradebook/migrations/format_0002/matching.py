"""Whose work was whose, by the rules of format 0002."""

import re
from collections import defaultdict

from grader.gradebook.migrations.format_0002.class_list import ClassList, OldStudent, Row, key_of
from grader.lms import PLAIN, SYSTEMS
from grader.lms.roster import Roster
from grader.lms.sheet import folded

WEB = "web"


def class_list(
    handins: list[Row],
    roster: Roster | None,
    aliases: dict[str, str],
    groups: list[tuple[str, str]],
    links: list[Row],
) -> ClassList:
    """Match an assignment's attempts, which are given in the order in which they came in."""
    people, aliases = (
        ClassList(roster, links),
        {key.casefold(): who for key, who in aliases.items()},
    )
    _match(people, _by_submitter(handins), aliases, _linked(people, links, aliases))
    for student in people.students:
        student.sent.sort(key=_arrival)
        student.handins = student.sent
    _share_within_groups(people, groups)
    return people


def tag_of(handin: Row) -> str:
    has_group_ids = SYSTEMS.get(handin.system, PLAIN).group_ids
    return f"{handin.system}:{handin.key if has_group_ids else handin.student}"


def _arrival(handin: Row) -> tuple[int, int]:
    return handin.seen, handin.id


def _most_telling(handins: list[Row]) -> Row:
    return max(
        reversed(handins), key=lambda h: (h.system != PLAIN.name, not h.key.startswith("anon_"))
    )


def _by_submitter(handins: list[Row]) -> list[list[Row]]:
    named = [h for h in handins if h.system != PLAIN.name and not h.key.startswith("anon_")]
    by_key = {h.key: h for h in handins if h.system != PLAIN.name}
    by_upload = {(h.serial, h.digest): h for h in named if h.serial}
    grouped = defaultdict(list)
    for handin in handins:
        owner: Row = by_key.get(handin.key, handin) if handin.system == PLAIN.name else handin
        if owner.key.startswith("anon_"):
            owner = by_upload.get((owner.serial, owner.digest), owner)
        grouped[tag_of(owner)].append(handin)
    return list(grouped.values())


def _linked(people: ClassList, links: list[Row], aliases: dict[str, str]) -> dict[str, OldStudent]:
    """Return the student of each link, by its tag."""
    found = {link.person: people.holder(link.name, link.ids) for link in links}
    goes_by_name = not any(found.values())
    claims = defaultdict(list)
    for link in links:
        named = people.with_name(link.name) if goes_by_name and link.is_enrolled else []
        if who := aliases.get(key_of(link.name, link.person).casefold()):
            found[link.person], named = None, people.lookup(who)
        if student := found[link.person] or (named[0] if len(named) == 1 else None):
            claims[student].append(link)
    linked = {}
    for student, claimants in claims.items():
        claimants = [link for link in claimants if link.is_enrolled] or claimants
        if len(claimants) == 1:
            student.tags.insert(0, tag := f"{WEB}:{claimants[0].person}")
            people.also_call(student, claimants[0].name, *claimants[0].ids)
            linked[tag] = student
    for link in links:
        if link.is_enrolled and (tag := f"{WEB}:{link.person}") not in linked:
            key = key_of(link.name, link.person)
            linked[tag] = people.add(OldStudent(key, link.name, link.ids, [tag]))
    return linked


def _match(
    people: ClassList,
    submitters: list[list[Row]],
    aliases: dict[str, str],
    linked: dict[str, OldStudent],
) -> None:
    certain: dict[OldStudent | None, list[list[Row]]] = defaultdict(list)  # None is nobody's
    claims = defaultdict(list)
    for handins in submitters:
        if (own := _most_telling(handins)).system == WEB:
            certain[linked.get(tag_of(own))].append(handins)
        elif people.has_roster and (who := aliases.get(own.key.casefold())):
            certain[people.find(who)].append(handins)
        elif people.has_roster and len(found := _candidates(people, own)) == 1:
            claims[found[0]].append(handins)
        else:
            certain[None].append(handins)
    for claimed, claimants in claims.items():
        rivals = [*claimants, *certain[claimed]]
        is_contested = len({_most_telling(handins).system for handins in rivals}) < len(rivals)
        certain[None if is_contested else claimed] += claimants
    for student, each in certain.items():
        for handins in each:
            own = _most_telling(handins)
            owner = student or people.add(
                OldStudent(own.key, own.name, [own.student], [tag_of(own)])
            )
            if not owner.sent and own.system != WEB and owner.is_called(own.name):
                owner.key = own.key
            owner.sent += handins
            owner.tags += map(tag_of, handins)
            people.also_call(owner, own.key)


def _candidates(people: ClassList, handin: Row) -> list[OldStudent]:
    system, roster = SYSTEMS.get(handin.system, PLAIN), people.roster
    if not roster or system is not roster.system or not system.shares_ids:
        has_lasting_id = system is PLAIN or (system.shares_ids and not system.ids_change)
        by_id = people.with_id(handin.student) if has_lasting_id else []
        return by_id or people.with_name(handin.name)

    def with_download_id(text: str) -> list[OldStudent]:
        return [s for s in people.with_id(text) if s.ids[0].casefold() == text.casefold()]

    found = with_download_id(handin.student)
    if not found or not found[0].row or found[0].is_called(handin.name):
        return found
    if system.group_ids:
        return found if folded(handin.key) == folded(found[0].row.alias) else []
    could_shift = any(re.match(r"\d{4,}_", file[0]) for file in handin.files)
    return found + (with_download_id(str(handin.serial)) if could_shift else [])


def _share_within_groups(people: ClassList, listed: list[tuple[str, str]]) -> None:
    groups: dict[str, list[OldStudent]] = defaultdict(list)
    names = {}
    for who, team in listed:
        if not people.has_roster and not people.lookup(who):
            people.add(OldStudent(key_of(who, ""), who, [who], [f"roster:{who}"]))
        groups[folded(team)] += filter(None, [people.find(who)])
        names[folded(team)] = team
    teams, members = set(groups), {student for group in groups.values() for student in group}
    holders = defaultdict(list)
    for student in people.students:
        if student.row and student.row.group:
            groups[folded(student.row.group)].append(student)
            names.setdefault(folded(student.row.group), student.row.group)
    for student in (student for student in people.students if student.sent):
        own = _most_telling(student.sent)
        for name in {folded(own.name), folded(own.key)} & groups.keys():
            holders[name].append(student)
    for name, group in groups.items():
        if name not in teams and not holders[name]:
            continue
        submitters = holders[name] or [s for s in dict.fromkeys(group) if s.handins]
        has_uploads = any(h.system == WEB for student in submitters for h in student.handins)
        is_shared = holders[name] or len(submitters) < 2 or has_uploads
        pooled = sorted((h for student in submitters for h in student.handins), key=_arrival)
        stand_ins = [s for s in submitters if not s.row and s not in members]
        for student in dict.fromkeys(group):
            if is_shared and (student in submitters or not student.handins):
                student.handins, student.team = pooled, names[name]
                student.tags += [tag for stand_in in stand_ins for tag in stand_in.tags]
            else:
                student.works_alone = not student.team
        for stand_in in stand_ins:
            stand_in.is_stand_in = True
