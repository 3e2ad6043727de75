"""The content of the files that were handed in. Each is stored once, under its hash."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import PurePosixPath

import sqlalchemy as sa
from sqlalchemy.orm import Session

from grader.gradebook.schema import Attempt, files
from grader.submission.entries import Entry, stored_content

IS_STORED = sa.select(files.c.digest).where(files.c.digest == sa.bindparam("digest"))
PACKED = sa.select(files.c.packed).where(files.c.digest == sa.bindparam("digest"))


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def store_contents(session: Session, contents: Mapping[str, bytes]) -> None:
    connection = session.connection()
    for digest, content in contents.items():
        if not connection.scalar(IS_STORED, {"digest": digest}):
            packed = zlib.compress(content, 1)
            connection.execute(files.insert(), {"digest": digest, "packed": packed})


def packed_content(session: Session, digest: str) -> bytes | None:
    """Return a file's compressed content, or None for one that was too large to store."""
    return session.connection().scalar(PACKED, {"digest": digest})


def stored_entries(session: Session, attempt: Attempt) -> Iterator[Entry]:
    """List an attempt's files. Each is read from the gradebook only when it is asked for."""

    def load(path: str, digest: str) -> bytes:
        return stored_content(path, packed_content(session, digest))

    for path, size, digest, _ in attempt.files:
        yield Entry(PurePosixPath(path), size, partial(load, path, digest))
