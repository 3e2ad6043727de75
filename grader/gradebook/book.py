"""One assignment's part of the gradebook. Each method is one transaction."""

import getpass
import hashlib
import zlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from grader.gradebook.database import Database, now, record
from grader.gradebook.records import WEB, Change, Criterion, Handin, Kind
from grader.gradebook.results import Results

SAME_ATTEMPT = ["assignment", "system", "student", "time", "serial", "digest"]
WAS_REPLACED = sa.literal_column(
    "EXISTS (SELECT 1 FROM handins AS later WHERE later.seen > handins.seen AND"
    " (later.assignment, later.system, later.student)"
    " = (handins.assignment, handins.system, handins.student))",
    sa.Boolean,
)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Book:
    """`results` are on hidden data. `checks` are what an upload is told at once."""

    def __init__(self, database: Database, assignment: str) -> None:
        self._database, self._tables, self._assignment = database, database.tables, assignment
        self.results = Results(database, "results", assignment)
        self.checks = Results(database, "checks", assignment)

    def add_handins(self, collected: Iterable[tuple[Handin, Mapping[str, bytes]]]) -> None:
        """With the content of their files, by hash."""
        files, handins = self._tables["files"], self._tables["handins"]
        is_known = sa.select(files.c.digest).where(files.c.digest == sa.bindparam("digest"))
        with self._database.writing() as connection:
            seen = 1 + (connection.scalar(sa.select(sa.func.max(handins.c.seen))) or 0)
            upsert = insert(handins)
            renewed: dict[str, Any] = {name: upsert.excluded[name] for name in ("is_late", "files")}
            # A plain folder is the work as it stands, whereas a download may be an old one.
            is_current = ((handins.c.system == "plain") & WAS_REPLACED) | (handins.c.seen == 0)
            renewed["seen"] = sa.case((is_current, seen), else_=handins.c.seen)
            upsert = upsert.on_conflict_do_update(SAME_ATTEMPT, set_=renewed)
            for handin, contents in collected:
                for digest, content in contents.items():
                    if not connection.scalar(is_known, {"digest": digest}):
                        packed = zlib.compress(content, 1)
                        connection.execute(files.insert(), {"digest": digest, "packed": packed})
                connection.execute(upsert, self._row(handin, seen=seen))

    def handins(self, uploaders: Collection[str] | None = None) -> list[Handin]:
        """In the order in which they were collected. With `uploaders`, their uploads alone."""
        c = (table := self._tables["handins"]).c
        theirs = [] if uploaders is None else [c.system == WEB, c.student.in_(uploaders)]
        rows = self._rows(table, c.seen > 0, *theirs, order=[c.seen, c.id])
        return [record(Handin, row) for row in rows]

    def report_times(self, times: list[tuple[Handin, str]]) -> None:
        table = self._tables["handins"]
        with self._database.writing() as connection:
            for handin, time in times:
                same = (table.c[name] == self._row(handin)[name] for name in SAME_ATTEMPT)
                connection.execute(table.update().where(*same).values(reported=time))

    def content(self, digest: str) -> bytes:
        files = self._tables["files"]
        [row] = self._database.read(sa.select(files.c.packed).where(files.c.digest == digest))
        return zlib.decompress(row.packed)

    def forget(self, handins: list[Handin], change: Change) -> None:
        """Their files and results stay, and count again if they are collected again."""
        table = self._tables["handins"]
        theirs = sa.tuple_(table.c.system, table.c.student).in_(
            {(h.system, h.student) for h in handins}
        )
        with self._database.writing() as connection:
            connection.execute(table.update().where(self._ours(table), theirs).values(seen=0))
            self._log(connection, [change])

    def log(self, changes: list[Change]) -> None:
        with self._database.writing() as connection:
            self._log(connection, changes)

    def log_if_unchanged(self, changes: list[Change], tags: Collection[str], seen: int) -> bool:
        """Only if the log still has `seen` lines about their item for those people."""
        c = (table := self._tables["log"]).c
        about = (self._ours(table), c.student.in_(tags), c.item == changes[0].item)
        with self._database.writing() as connection:
            if is_unchanged := connection.scalar(sa.select(sa.func.count()).where(*about)) == seen:
                self._log(connection, changes)
        return is_unchanged

    def changes(self, *kinds: Kind) -> list[Change]:
        c = (table := self._tables["log"]).c
        rows = self._rows(table, c.kind.in_(kinds) if kinds else sa.true(), order=[c.id])
        return [record(Change, row) for row in rows]

    def set_roster(self, name: str, content: bytes) -> None:
        row = {"assignment": self._assignment, "name": name, "content": content}
        with self._database.writing() as connection:
            connection.execute(self._tables["rosters"].insert().prefix_with("OR REPLACE"), row)

    def roster(self) -> tuple[str, bytes] | None:
        return next(((row.name, row.content) for row in self._rows(self._tables["rosters"])), None)

    def rubric(self, item: str) -> list[Criterion]:
        c = (table := self._tables["rubrics"]).c
        return [record(Criterion, row) for row in self._rows(table, c.item == item, order=[c.id])]

    def add_criterion(self, criterion: Criterion) -> None:
        with self._database.writing() as connection:
            connection.execute(self._tables["rubrics"].insert(), self._row(criterion, id=None))

    def remove_criterion(self, number: int) -> None:
        table = self._tables["rubrics"]
        with self._database.writing() as connection:
            connection.execute(table.delete().where(self._ours(table), table.c.id == number))

    def _log(self, connection: sa.Connection, changes: list[Change]) -> None:
        for change in changes:
            row = self._row(change, at=now(), author=change.author or _user())
            connection.execute(self._tables["log"].insert(), row)

    def _ours(self, table: sa.Table) -> sa.ColumnElement[bool]:
        return table.c.assignment == self._assignment

    def _row(self, values: Any, **more: Any) -> dict[str, Any]:
        return vars(values) | more | {"assignment": self._assignment}

    def _rows(self, table: sa.Table, *conditions: Any, order: Iterable[Any] = ()) -> list[Any]:
        query = table.select().where(self._ours(table), *conditions).order_by(*order)
        return self._database.read(query)


def assignments(database: Database) -> list[str]:
    """In the order in which they were first graded."""
    c = database.tables["handins"].c
    query = sa.select(c.assignment).group_by(c.assignment).order_by(sa.func.min(c.id))
    return [row.assignment for row in database.read(query)]


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a user with no name, as in some containers
        return ""
