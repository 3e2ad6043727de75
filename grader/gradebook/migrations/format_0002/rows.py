"""The rows of format 0003 that hold what a gradebook of format 0002 held."""

import secrets
from collections import defaultdict
from pathlib import Path
from typing import Any

from grader.gradebook.migrations.format_0002.assignment import OldAssignment
from grader.gradebook.migrations.format_0002.class_list import OldStudent, Row
from grader.gradebook.migrations.format_0002.matching import tag_of
from grader.gradebook.migrations.format_0002.students import Record, Records

OLD_TABLES = ("handins", "log", "rubrics", "rosters")


class NewRows:
    """Builds `tables`, the rows of each new table, from the rows of the old ones."""

    def __init__(
        self, folder: Path, old: dict[str, list[Row]], exercises: dict[str, list[str]]
    ) -> None:
        self.tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
        links = [link for link in old["links"] if link.role == "student"]
        self._records = Records(links)
        names = [*(row.assignment for table in OLD_TABLES for row in old[table]), *exercises]
        for name in dict.fromkeys(names):
            own = {table: [r for r in old[table] if r.assignment == name] for table in OLD_TABLES}
            self._add_assignment(OldAssignment(folder, name, own, links), exercises.get(name, []))
        self._add_people(old["links"])

    def _add(self, table: str, **values: Any) -> int:
        self.tables[table].append({"id": len(self.tables[table]) + 1, **values})
        return self.tables[table][-1]["id"]

    def _add_own(self, table: str, **values: Any) -> int:
        """Add a row that belongs to the assignment that is being converted."""
        return self._add(table, assignment_id=len(self.tables["assignments"]), **values)

    def _add_people(self, links: list[Row]) -> None:
        for record in self._records.all:
            known = {name: getattr(record, name) for name in ("name", "number", "key", "status")}
            self._add("students", **known, is_kept_apart=False)
            for kind, system, value, scope in record.identities:
                identity = {"kind": kind, "system": system, "value": value, "assignment_id": scope}
                self._add("identities", student_id=record.id, is_current=True, **identity)
        for link in links:
            own = self._records.of_link[link.person].id if link.role == "student" else None
            # Leaving used to end a link. This one works only if its student comes back.
            token = link.token if link.is_enrolled else secrets.token_hex(20)
            holder = {"student_id": own, "staff_name": "" if own else link.name}
            self._add("links", id=link.id, role=link.role, token=token, **holder)

    def _add_assignment(self, old: OldAssignment, exercises: list[str]) -> None:
        records = self._records.add_class(old, len(self.tables["assignments"]) + 1)
        self._add(
            "assignments",
            name=old.name,
            is_open=old.is_on("open"),
            is_released=old.is_on("release"),
            files_digest="",
            exercises=exercises,
            problems=[],
            names={text: records[student].id for text, student in old.names.items()},
        )
        for stored in old.rosters:  # with no digest, so that it can still be imported
            self._add_own("rosters", name=stored.name, digest="", content=stored.content)
        teams = self._add_teams(old, records)
        attempts = self._add_attempts(old, records, teams)
        self._add_log(old, records, attempts)

    def _add_teams(self, old: OldAssignment, records: dict[OldStudent, Record]) -> dict[str, int]:
        teams: dict[str, int] = {}
        for student, record in records.items():
            if student.team:
                if student.team not in teams:
                    teams[student.team] = self._add_own("teams", name=student.team)
                place = {"team_id": teams[student.team], "has_left": False, "kept_attempts": []}
                place |= {"kept_extensions": [], "extensions_left_behind": []}
                self._add_own(
                    "memberships", student_id=record.id, joined_after=0, joined_later=False, **place
                )
            row = student.row
            listed = {
                "roster_key": student.key if student.key != record.key else "",
                "roster_group": row.group if row else "",
                "roster_time": row.time if row else "",
                "roster_due": row.due if row else "",
                "is_draft": bool(row and row.is_draft),
                "works_alone": student.works_alone,
            }
            if any(listed.values()):
                self._add_own(
                    "participants",
                    student_id=record.id,
                    has_seen_results=False,
                    extensions=[],
                    **listed,
                )
        return teams

    def _add_attempts(
        self, old: OldAssignment, records: dict[OldStudent, Record], teams: dict[str, int]
    ) -> dict[int, int]:
        """Add the attempts, and return each one's new id by its old one."""
        senders = {handin.id: records[s] for s in records for handin in s.sent}
        by_tag = {tag: records[s] for s in records for tag in s.tags}
        team_of = {handin.id: teams[s.team] for s in records if s.team for handin in s.handins}
        times, same = old.listed_times(), ("system", "time", "is_late", "serial", "digest", "files")
        attempts = {}
        for batch, handin in enumerate(old.handins, 1):
            tag = tag_of(handin)
            sender = senders.get(handin.id) or by_tag.get(tag)
            attempts[handin.id] = self._add_own(
                "attempts",
                student_id=(sender or self._records.of_forgotten(handin, tag)).id,
                team_id=team_of.get(handin.id),
                batch=batch,
                is_forgotten=not handin.seen,
                sender_id=handin.student,
                sender_name=handin.name,
                sender_key=handin.key,
                roster_time=handin.reported,
                listed_times=times.get(handin.id, []),
                problem=handin.problem,
                is_our_fault=handin.is_our_fault,
                **{name: getattr(handin, name) for name in same},
            )
        return attempts

    def _add_log(
        self, old: OldAssignment, records: dict[OldStudent, Record], attempts: dict[int, int]
    ) -> None:
        """Add the log's lines, and the marks, overrides and kept scores that they stood for."""
        tagged = defaultdict(list)
        for student in (student for student in records if not student.is_stand_in):
            for tag in dict.fromkeys(student.tags):
                tagged[tag].append(student)
        rubric, kept = self._add_rubric(old), {}
        for line in old.log:
            if line.kind == "floor":
                kept[line.digest, line.item] = line.value
                continue
            students, signed = tagged[line.student], {"author": line.author, "at": line.at}
            self._add_own(
                "log",
                kind=line.kind,
                student_id=records[students[-1]].id if students else None,
                student_key=students[-1].key if students else line.student,
                item=line.item,
                points=line.value if line.item else None,
                reason=line.reason,
                **signed,
            )
            given = {"item": line.item, "points": line.value, "source": "", **signed}
            for student_id, handins in self._owners(old, line, students, records):
                if line.kind == "override":
                    own = {"student_id": student_id, "digest": line.digest}
                    self._add_own("overrides", comment=line.reason, **own, **given)
                elif line.kind == "mark":
                    for attempt in _marked(old, line, handins, bool(students)):
                        own = {"student_id": student_id, "attempt_id": attempts.get(attempt)}
                        self._add_mark(line, rubric, own | given)
        for (digest, exercise), share in kept.items():
            self._add_own("kept_scores", digest=digest, exercise=exercise, share=share)

    def _owners(
        self,
        old: OldAssignment,
        line: Row,
        students: list[OldStudent],
        records: dict[OldStudent, Record],
    ) -> list[tuple[int, list[Row]]]:
        """Return whom a line of the log was about, each with their attempts."""
        forgotten = [h for h in old.handins if not h.seen and tag_of(h) == line.student]
        if not students and (left := self._records.of_link.get(line.student.removeprefix("web:"))):
            return [(left.id, forgotten)]
        if not students and forgotten:
            return [(self._records.of_forgotten(forgotten[0], line.student).id, forgotten)]
        return [(records[student].id, student.handins or forgotten) for student in students]

    def _add_rubric(self, old: OldAssignment) -> dict[tuple[str, str], int]:
        """Add the rubrics' lines, and return the id of each by its item and its text in a mark."""
        found = {}
        for line in old.rubrics:
            told = line.text + ("" if line.points is None else f" ({line.points:+g})")
            same = {"item": line.item, "text": line.text, "points": line.points}
            found[line.item, told] = self._add_own("rubric_lines", is_removed=False, **same)
        return found

    def _add_mark(
        self, line: Row, rubric: dict[tuple[str, str], int], values: dict[str, Any]
    ) -> None:
        """Add a mark. The lines that were ticked were stored as text, in front of its comment."""
        texts = line.reason.split("\n")
        comment = "\n".join(text for text in texts if (line.item, text) not in rubric)
        mark = self._add_own("marks", comment=comment, **values)
        ticked = {rubric[line.item, text] for text in texts if (line.item, text) in rubric}
        self.tables["ticks"] += [{"mark_id": mark, "line_id": number} for number in ticked]


def _marked(old: OldAssignment, line: Row, handins: list[Row], is_in_class: bool) -> list[int]:
    """Return the attempts that a mark held for: those that were read, or else any. 0 is no work."""
    read = [h.id for h in old.handins if h.digest == line.digest and line.value is not None]
    own = [handin.id for handin in handins]
    found = read if set(read) & set(own) else [*read, *own]
    return found if any(h.seen for h in handins) or (found and not is_in_class) else [*found, 0]
