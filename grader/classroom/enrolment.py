"""Personal links: made from a roster, exported, revoked and renewed."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from grader.course.roster import ClassList, Roster, Student, may_agree
from grader.errors import StatgradeError
from grader.gradebook.links import Links
from grader.gradebook.records import Link, Role
from grader.lms.sheet import to_csv
from grader.report.words import count, some
from grader.submission.entries import plain

OWNER = "Instructor"
MAX_NAME_LENGTH = 80


def enrol(links: Links, name: str, content: bytes) -> str:
    """The roster becomes the class. Those who stay keep their link, or stay revoked."""
    people, known = ClassList(Roster.of(name, content)), links.of("student")
    by_id = {_lasting_id(student): student for student in people.students}
    ids = Counter(map(_lasting_id, people.students))
    if twice := [text for text, times in ids.items() if times > 1]:
        raise StatgradeError(
            f"{name} has {some(twice)} twice. Give each student an id of their own."
        )
    if not by_id:
        raise StatgradeError(f"{name} lists no student.")
    owners = {by_id[link.person]: link for link in known if link.person in by_id}
    _refuse_renumbering(name, people, owners)
    for link in known:
        if student := people.holder(link.name, [link.person]):
            owners.setdefault(student, link)
    staying = {link.person for link in owners.values()}
    if not staying and any(link.is_enrolled for link in known):
        # Or everyone would lose their link, and their work would match no one.
        raise StatgradeError(f"{name} has no id of any student here, such as {known[0].person!r}.")
    gone = [link for link in known if link.is_enrolled and link.person not in staying]
    changed = [replace(link, token=None, is_enrolled=False) for link in gone]
    for student in people.students:
        old = owners.get(student)
        person = old.person if old else _lasting_id(student)
        token = old.token if old and old.is_enrolled else _token()
        own = student.person.ids if student.person else ()
        changed.append(
            Link("student", person, student.name, [*dict.fromkeys([person, *own])], token)
        )
    links.save(changed)
    added = len(by_id) - sum(link.is_enrolled for link in owners.values())
    left = f" No longer in it: {some([link.name for link in gone])}." if gone else ""
    return f"The class has {count(len(by_id), 'student')}, {added} of them new.{left}"


def _refuse_renumbering(name: str, people: ClassList, owners: dict[Student, Link]) -> None:
    """Or one student would be given the link, the work and the grades of another."""
    for student, link in owners.items():
        shared = {text.casefold() for text in link.ids} & {text.casefold() for text in student.ids}
        is_unnamed = link.person in (link.name.casefold(), student.name.casefold())
        if len(shared) > 1 or is_unnamed or student.is_called(link.name):
            continue
        if people.with_name(link.name) or not may_agree(link.name, student.name):
            change = f"{name} gives the id {link.person} of {link.name} to {student.name}."
            advice = "An id must stay with its student. For a new name, give it with the old."
            raise StatgradeError(f"{change} {advice}")


def add_staff(links: Links, name: str, role: Role) -> None:
    name = " ".join(plain(name).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise StatgradeError(f"Give a name of at most {MAX_NAME_LENGTH} characters.")
    if name.casefold() in (link.name.casefold() for link in links.of("staff", "instructor")):
        raise StatgradeError(f"The staff has a {name} already, and the log must tell them apart.")
    links.save([Link(role, name, name, [], _token())])


def owner(links: Links) -> Link:
    """The link of whoever starts the server, who can so never be locked out."""
    if not any(link.token for link in links.of("instructor") if link.person == OWNER):
        links.save([Link("instructor", OWNER, OWNER, [], _token())])
    return next(link for link in links.of("instructor") if link.person == OWNER)


def revoke(links: Links, link: Link, *, renew: bool) -> None:
    links.save([replace(link, token=_token() if renew and link.is_enrolled else None)])


def links_csv(links: Links, address: Callable[[Link], str]) -> str:
    """For a mail merge."""
    rows = [
        [link.name, link.person, next((i for i in link.ids if "@" in i), ""), address(link)]
        for link in links.of("student")
        if link.token
    ]
    return to_csv([["name", "id", "email", "link"], *rows])


def _lasting_id(student: Student) -> str:
    return next(iter(student.person.ids if student.person else ()), student.name).casefold()


def _token() -> str:
    return secrets.token_hex(20)  # which no mail program cuts short, as it may at a dash
