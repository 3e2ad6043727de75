"""Who can sign in to the course on the web. Nobody is deleted, since their work stays."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy.dialects.sqlite import insert

from grader.gradebook.database import Database, record
from grader.gradebook.records import Link, Role


class Links:
    def __init__(self, database: Database) -> None:
        self._database, self._table = database, database.tables["links"]

    def of(self, *roles: Role) -> list[Link]:
        return self._where(self._table.c.role.in_(roles))

    def numbered(self, number: int) -> Link | None:
        return next(iter(self._where(self._table.c.id == number)), None)

    def with_token(self, token: str) -> Link | None:
        return next(iter(self._where(self._table.c.token == token)), None)

    def save(self, links: Iterable[Link]) -> None:
        upsert = insert(self._table)
        changing = {name: upsert.excluded[name] for name in ("name", "ids", "token", "is_enrolled")}
        upsert = upsert.on_conflict_do_update(["role", "person"], set_=changing)
        with self._database.writing() as connection:
            for link in links:
                connection.execute(upsert, vars(link) | {"id": None})

    def _where(self, condition: Any) -> list[Link]:
        query = self._table.select().where(condition).order_by(self._table.c.id)
        return [record(Link, row) for row in self._database.read(query)]
