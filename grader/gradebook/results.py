"""One assignment's results, on hidden or on public data. None is ever replaced."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from grader.gradebook.database import Database, now, record
from grader.gradebook.environment import differences
from grader.gradebook.stored import Stored, Work

DEPEND_ON_THE_MACHINE = ("timeout", "memory", "crashed", "error")


class Results:
    def __init__(self, database: Database, table: str, assignment: str) -> None:
        self._database, self._assignment = database, assignment
        self._table = database.tables[table]
        self._ours = self._table.c.assignment == assignment

    def add(self, results: Mapping[Work, Stored]) -> None:
        common = {"assignment": self._assignment, "at": now()}
        rows = [
            vars(stored) | common | {"digest": digest, "exercise": exercise}
            for (digest, exercise), stored in results.items()
        ]
        if rows:
            with self._database.writing() as connection:
                connection.execute(self._table.insert(), rows)

    def newest(self, digests: Collection[str] | None = None) -> dict[Work, Stored]:
        rows = self._newest(digests, *self._table.c)
        return {(row.digest, row.exercise): record(Stored, row) for row in rows}

    def shares(self) -> dict[Work, float | None]:
        c = self._table.c
        return {
            (d, name): share for d, name, share in self._newest(None, c.digest, c.exercise, c.share)
        }

    def settled(self, digests: Collection[str]) -> dict[Work, str]:
        """The version of each newest result that has a score, and is not to be regraded."""
        c = self._table.c
        rows = self._newest(digests, c.digest, c.exercise, c.version, c.share, c.is_outdated)
        return {
            (r.digest, r.exercise): r.version
            for r in rows
            if r.share is not None and not r.is_outdated
        }

    def outdate(self, repeatable: Mapping[str, str]) -> None:
        """All but those that would come out the same, of these exercises at these versions."""
        c = self._table.c
        rows = self._newest(None, c.id, c.exercise, c.version, c.status, c.environment)
        outdated = [
            {"number": row.id}
            for row in rows
            if repeatable.get(row.exercise) != row.version
            or row.status in DEPEND_ON_THE_MACHINE
            or differences(row.environment)
        ]
        update = self._table.update().where(c.id == sa.bindparam("number")).values(is_outdated=True)
        if outdated:
            with self._database.writing() as connection:
                connection.execute(update, outdated)

    def best_shares(self) -> dict[Work, float]:
        """The most that each has ever been given."""
        c = self._table.c
        query = sa.select(c.digest, c.exercise, sa.func.max(c.share)).group_by(c.digest, c.exercise)
        rows = self._database.read(query.where(self._ours, c.share.is_not(None)))
        return {(digest, exercise): share for digest, exercise, share in rows}

    def faulted(self, digests: Collection[str] | None) -> set[str]:
        c = self._table.c
        query = sa.select(c.digest).where(self._among(digests), c.status == "grader_error")
        return {row.digest for row in self._database.read(query)}

    def _newest(self, digests: Collection[str] | None, *columns: Any) -> list[Any]:
        c = self._table.c
        newest = sa.select(sa.func.max(c.id)).where(self._among(digests))
        newest = newest.group_by(c.digest, c.exercise)
        return self._database.read(sa.select(*columns).where(c.id.in_(newest)))

    def _among(self, digests: Collection[str] | None) -> sa.ColumnElement[bool]:
        if digests is None:
            return self._ours
        # As one value, since a statement can have only so many.
        listed = sa.func.json_each(json.dumps(list(digests))).table_valued("value")
        return self._ours & self._table.c.digest.in_(sa.select(listed.c.value))
