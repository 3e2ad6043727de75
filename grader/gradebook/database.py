"""The SQLite file, at the newest version of its format. Threads and processes may share it."""

import contextlib
import json
import sqlite3
import threading
from collections.abc import Iterator
from dataclasses import fields
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from grader.errors import StatgradeError

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 60
T = TypeVar("T")


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


class Database:
    def __init__(self, file: Path) -> None:
        self._file, self._writer = file, threading.Lock()
        # Transactions are begun by hand, since sqlite3 would leave a migration outside of one.
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(file)),
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
            max_overflow=-1,
            json_deserializer=lru_cache(64)(json.loads),  # most rows have one environment
        )
        schema = sa.MetaData()
        with self.writing() as connection:
            _migrate(connection, file)
            schema.reflect(connection)
        self.tables = schema.tables

    def read(self, query: sa.Select[Any]) -> list[Any]:
        with self._connection() as connection:
            return list(connection.execute(query).all())

    @contextlib.contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, during which nothing else writes. It is on the disk when this ends."""
        with self._writer, self._connection() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def copy_to(self, file: Path) -> None:
        """As it stands at one moment, even while a server is writing to it."""
        with self._connection() as connection, contextlib.closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)

    def close(self) -> None:
        self._engine.dispose()

    @contextlib.contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.DatabaseError as error:
            is_disk = isinstance(error, sa.exc.OperationalError)
            full = "Is the disk full? What was saved before is intact."
            advice = full if is_disk else "Restore a backup."
            raise StatgradeError(f"Cannot use {self._file}: {error.orig}. {advice}") from None


def record(kind: type[T], row: sa.Row[Any]) -> T:
    """A dataclass from the columns that have its fields' names."""
    columns = row._mapping
    return kind(*(columns[part.name] for part in fields(kind)))  # type: ignore[arg-type]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _migrate(connection: sa.Connection, file: Path) -> None:
    current = None
    if sa.inspect(connection).has_table("alembic_version"):
        current = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if current and current not in revisions():
        raise StatgradeError(f"{file} is from a newer statgrade. Upgrade this one.")
    if current != revisions()[-1]:
        from alembic import command, config  # slow to import, and seldom needed

        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
