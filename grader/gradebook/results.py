"""One assignment's results, on hidden or on public data. None is ever replaced."""

from collections.abc import Collection, Mapping

import sqlalchemy as sa

from grader.gradebook.database import Database, now, record
from grader.gradebook.stored import Stored, Work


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
        c = self._table.c
        newest = sa.select(sa.func.max(c.id)).where(self._ours).group_by(c.digest, c.exercise)
        if digests is not None:
            newest = newest.where(c.digest.in_(digests))
        rows = self._database.read(self._table.select().where(c.id.in_(newest)))
        return {(row.digest, row.exercise): record(Stored, row) for row in rows}

    def settled(self, since: str = "") -> dict[Work, str]:
        """The version of each newest result that has a score, if it is from then or later."""
        c = self._table.c
        # SQLite takes the other columns from the row that has the maximum.
        query = sa.select(c.digest, c.exercise, c.version, c.share, c.at, sa.func.max(c.id))
        rows = self._database.read(query.where(self._ours).group_by(c.digest, c.exercise))
        return {
            (r.digest, r.exercise): r.version for r in rows if r.share is not None and r.at >= since
        }

    def best_shares(self) -> dict[Work, float]:
        """The most that each has ever been given."""
        c = self._table.c
        query = sa.select(c.digest, c.exercise, sa.func.max(c.share)).group_by(c.digest, c.exercise)
        rows = self._database.read(query.where(self._ours, c.share.is_not(None)))
        return {(digest, exercise): share for digest, exercise, share in rows}

    def faulted(self, digests: Collection[str]) -> set[str]:
        """Those on which the grader has ever failed."""
        c = self._table.c
        query = sa.select(c.digest).where(self._ours, c.digest.in_(digests))
        return {row.digest for row in self._database.read(query.where(c.status == "grader_error"))}
