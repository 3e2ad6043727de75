"""The SQLite file, at the newest version of its format. Threads and processes may share it."""

import contextlib
import json
import os
import sqlite3
import threading
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.errors import StatgradeError

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 60
COPY_SUFFIX = ".before-upgrade"


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


class Database:
    """Opens the gradebook of the course in `folder`, and migrates it if its format is older."""

    def __init__(self, file: Path, folder: Path) -> None:
        self._file, self._writer = file, threading.Lock()
        # Transactions are begun by hand, since sqlite3 would leave a migration outside of one.
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(file)),
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
            max_overflow=-1,
            json_deserializer=_from_json,
        )
        with self.writing() as session:
            self.was_migrated = self._migrate(session.connection(), folder)

    @contextlib.contextmanager
    def reading(self) -> Iterator[Session]:
        """Give a session that takes no lock, and saves nothing."""
        with self._explaining_errors(), Session(self._engine, autoflush=False) as session:
            yield session

    @contextlib.contextmanager
    def writing(self, *, is_trial: bool = False) -> Iterator[Session]:
        """Give one transaction, during which nothing else writes. It is on the disk at the end.

        A trial shows what a change would do, and is then undone.
        """
        with (
            self._writer,
            self._explaining_errors(),
            Session(self._engine, expire_on_commit=False) as session,
        ):
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session
            if not is_trial:
                session.commit()

    def copy_to(self, file: Path) -> None:
        """Copy the gradebook as it stands at one moment, even while a server writes to it."""
        with (
            self._explaining_errors(),
            contextlib.closing(sqlite3.connect(self._file, timeout=BUSY_SECONDS)) as original,
            contextlib.closing(sqlite3.connect(file)) as copy,
        ):
            original.backup(copy)

    def close(self) -> None:
        self._engine.dispose()

    @contextlib.contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            if "locked" in str(cause):
                advice = "Another program is using it. Try again when that has finished."
            elif "disk" in str(cause) and "malformed" not in str(cause):
                advice = "Is the disk full? What was saved before is intact."
            else:
                advice = "Restore a backup."
            raise StatgradeError(f"Cannot use {self._file}: {cause}. {advice}") from None

    def _migrate(self, connection: sa.Connection, folder: Path) -> bool:
        """Bring the file to the newest format, and tell whether it had an older one."""
        from grader.gradebook.schema import Base

        newest, versions = revisions()[-1], sa.table("alembic_version", sa.column("version_num"))
        if not sa.inspect(connection).has_table(versions.name):
            Base.metadata.create_all(connection, checkfirst=False)
            connection.exec_driver_sql(f"CREATE TABLE {versions.name} (version_num TEXT NOT NULL)")
            connection.execute(versions.insert().values(version_num=newest))
        current = connection.scalar(versions.select())
        if current not in revisions():
            raise StatgradeError(f"{self._file} is from a newer statgrade. Upgrade this one.")
        if current == newest:
            return False
        from alembic import command, config  # slow to import, and seldom needed

        self.copy_to(draft := self._file.with_name(".draft-copy"))
        os.replace(draft, self._file.with_name(f"gradebook-{current}{COPY_SUFFIX}"))
        settings = config.Config(attributes={"connection": connection, "folder": folder})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
        return True


def is_among(column: Any, values: Collection[Any]) -> sa.ColumnElement[bool]:
    """Return the condition `column IN values`, for more values than one statement can take."""
    listed = sa.bindparam(None, json.dumps(list(values)), sa.Text)
    return column.in_(sa.select(sa.literal_column("value")).select_from(sa.func.json_each(listed)))


def _from_json(text: str) -> Any:
    # Nearly all results have the same environment, and nothing edits it.
    return _shared_json(text) if text.startswith('{"statgrade"') else json.loads(text)


_shared_json = lru_cache(64)(json.loads)
