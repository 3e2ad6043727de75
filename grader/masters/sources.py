"""Finding the files that a master reads, on the instructor's machine."""

import hashlib
import os
import re
import urllib.parse
from functools import lru_cache
from pathlib import Path, PurePosixPath

import msgspec

from grader.errors import StatgradeError
from grader.masters.book_data import TABLES, book_file
from grader.sandbox.inside.data_files import BOOK_DATA
from grader.submission.entries import MB
from grader.submission.reading import MAX_DATA_BYTES

DATA_FOLDERS = ("", "data", "Data", "datasets", "../data", "../Data")


class Source(msgspec.Struct, frozen=True):
    """A file that a master reads.

    Students get it as `name`, and `asked` is how the master spelt it. `path` leads to it from the
    master's folder, or is empty for one of the book's datasets.
    """

    name: str
    asked: str
    path: str
    digest: str

    def content(self, folder: Path) -> bytes:
        return (folder / self.path).read_bytes() if self.path else book_file(self.name) or b""

    def has_changed(self, folder: Path) -> bool:
        """Tell whether the master would now read other data.

        A file that is gone, as after a restore, is taken to be as it was.
        """
        found = _beside(folder, self.asked) if self.asked else None
        return bool(found and found.digest != self.digest)


def find_source(folder: Path, asked: str) -> Source | None:
    """Return the file that a path or a URL stands for: the instructor's, or else the book's."""
    is_loaded = BOOK_DATA in _as_path(asked)  # by `ISLP.load_data`
    if not is_loaded and (own := _beside(folder, asked)):
        return own
    name = _as_path(asked).rpartition("/")[2]
    if (is_loaded or name in TABLES) and (content := book_file(name)):
        return Source(name, "" if is_loaded else asked, "", _hashed(content))
    return None


def _as_path(asked: str) -> str:
    path = urllib.parse.unquote(urllib.parse.urlsplit(asked).path) if "://" in asked else asked
    return re.sub(r"^\w:", "", path.replace("\\", "/"))


def _beside(folder: Path, asked: str) -> Source | None:
    """Return the instructor's file: at the path that is asked for, or else near the master."""
    path = _as_path(asked)
    last = path.rpartition("/")[2]
    is_relative = not path.startswith(("/", "~")) and "://" not in asked
    places = [
        *([os.path.normpath(path)] * is_relative),
        *(f"{f}/{last}".lstrip("/") for f in DATA_FOLDERS),
    ]
    for place in (PurePosixPath(Path(place).as_posix()) for place in places):
        # A master may be an upload, and must not be able to ask for the course's secret.
        is_private = any(part.startswith(".") and part != ".." for part in place.parts)
        if not is_private and (folder / place).is_file():
            is_own_path = is_relative and ".." not in PurePosixPath(path).parts
            name = str(PurePosixPath(path)) if is_own_path else last
            return Source(name, asked, str(place), digest_of(folder / place))
    return None


def contents(folder: Path, sources: list[Source]) -> dict[str, bytes]:
    if sum((folder / s.path).stat().st_size for s in sources if s.path) > MAX_DATA_BYTES:
        names, limit = ", ".join(s.name for s in sources), f"{MAX_DATA_BYTES // MB} MB"
        raise StatgradeError(f"{names} are over the limit of {limit} in all. Hand out fewer rows.")
    return {source.name: source.content(folder) for source in sources}


def digest_of(file: Path) -> str:
    status = file.stat()
    return _digest(file, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(256)
def _digest(file: Path, *stamp: int) -> str:
    with file.open("rb") as stream:
        return _hashed(stream.read(MAX_DATA_BYTES + 1))


def _hashed(content: bytes) -> str:
    """Git may change the ends of lines on another machine, and that is no change of the data."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
