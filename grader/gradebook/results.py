"""One assignment's results, on hidden or on public data. None is ever replaced."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.gradebook.database import is_among
from grader.gradebook.environment import differences
from grader.gradebook.schema import now
from grader.gradebook.stored_result import ResultKey, StoredResult

DEPEND_ON_THE_MACHINE = ("timeout", "memory", "crashed", "error", "needs_review")
Digests = Collection[str] | None  # None stands for all of the assignment's work


class Results:
    def __init__(self, session: Session, table: sa.Table, assignment_id: int) -> None:
        self._session, self._table, self._assignment_id = session, table, assignment_id

    def add(self, results: Mapping[ResultKey, StoredResult]) -> None:
        common = {"assignment_id": self._assignment_id, "at": now(), "is_outdated": False}
        rows = [
            vars(stored) | common | {"digest": digest, "exercise": exercise}
            for (digest, exercise), stored in results.items()
        ]
        if rows:
            self._session.execute(self._table.insert(), rows)

    def newest(self, digests: Digests = None) -> dict[ResultKey, StoredResult]:
        rows = self._newest(digests, "digest", "exercise", *(f.name for f in fields(StoredResult)))
        return {(digest, exercise): StoredResult(*rest) for digest, exercise, *rest in rows}

    def shares(self) -> dict[ResultKey, float | None]:
        rows = self._newest(None, "digest", "exercise", "share")
        return {(digest, exercise): share for digest, exercise, share in rows}

    def versions(self, digests: Digests) -> set[tuple[str, str]]:
        """Return each exercise, with each version of it that a newest result has."""
        return {(row.exercise, row.version) for row in self._newest(digests, "exercise", "version")}

    def settled(self, digests: Digests) -> dict[ResultKey, str]:
        """Return the version of each newest result that grading again would not settle further."""
        columns = ("digest", "exercise", "version", "share", "status", "is_outdated")
        rows = self._newest(digests, *columns)
        return {
            (row.digest, row.exercise): row.version
            for row in rows
            if (row.share is not None or row.status == "needs_review") and not row.is_outdated
        }

    def awaits_regrade(self, digests: Digests) -> bool:
        return any(row.is_outdated for row in self._newest(digests, "is_outdated"))

    def order_regrade(self, repeatable: Mapping[str, str]) -> None:
        """Flag the results to grade again: all but those that would come out the same.

        `repeatable` gives the present version of each exercise that depends on nothing else.
        """
        outdated = [
            row.id
            for row in self._newest(None, "id", "exercise", "version", "status", "environment")
            if repeatable.get(row.exercise) != row.version
            or row.status in DEPEND_ON_THE_MACHINE
            or differences(row.environment)
        ]
        flag = self._table.update().where(is_among(self._table.c.id, outdated))
        self._session.execute(flag.values(is_outdated=True))

    def best_shares(self) -> dict[ResultKey, float]:
        """Return the most that each piece of work has ever been given for each exercise."""
        c = self._table.c
        query = sa.select(c.digest, c.exercise, sa.func.max(c.share)).group_by(c.digest, c.exercise)
        rows = self._session.execute(query.where(self._among(None), c.share.is_not(None)))
        return {(digest, exercise): share for digest, exercise, share in rows}

    def with_grader_errors(self, digests: Digests) -> set[str]:
        """Return the digests of the work on which the grader has ever failed."""
        c = self._table.c
        query = sa.select(c.digest).where(self._among(digests), c.status == "grader_error")
        return set(self._session.scalars(query))

    def _newest(self, digests: Digests, *columns: str) -> list[Any]:
        c = self._table.c
        newest = sa.select(sa.func.max(c.id)).where(self._among(digests))
        newest = newest.group_by(c.digest, c.exercise)
        query = sa.select(*(c[name] for name in columns)).where(c.id.in_(newest))
        return list(self._session.execute(query))

    def _among(self, digests: Digests) -> sa.ColumnElement[bool]:
        ours = self._table.c.assignment_id == self._assignment_id
        return ours if digests is None else ours & is_among(self._table.c.digest, digests)
