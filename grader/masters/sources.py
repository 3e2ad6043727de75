"""Finding the files that a master reads, on the instructor's machine."""

import hashlib
import importlib.util
import os
import re
import urllib.parse
from functools import lru_cache
from pathlib import Path, PurePosixPath

import msgspec

from grader.errors import StatgradeError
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

    def file(self, folder: Path) -> Path | None:
        return folder / self.path if self.path else _book_file(self.name)

    def has_changed(self, folder: Path) -> bool:
        """A file that is gone, as after a restore, is taken to be as it was."""
        file = self.file(folder)
        return bool(file and file.is_file() and digest_of(file) != self.digest)


def find_source(folder: Path, asked: str) -> Source | None:
    """Return the file that a path or a URL stands for: at that path, or else beside the master."""
    path = urllib.parse.unquote(urllib.parse.urlsplit(asked).path) if "://" in asked else asked
    path = re.sub(r"^\w:", "", path.replace("\\", "/"))
    last = path.rpartition("/")[2]
    if BOOK_DATA in path:
        book = _book_file(last)
        return Source(last, "", "", digest_of(book)) if book else None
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
    files = {source.name: file for source in sources if (file := source.file(folder))}
    if sum(file.stat().st_size for file in files.values()) > MAX_DATA_BYTES:
        limit = f"the limit of {MAX_DATA_BYTES // MB} MB"
        raise StatgradeError(f"{', '.join(files)} are over {limit} in all. Hand out fewer rows.")
    return {name: file.read_bytes() for name, file in files.items()}


def digest_of(file: Path) -> str:
    status = file.stat()
    return _digest(file, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(256)
def _digest(file: Path, *stamp: int) -> str:
    """Git may change the ends of lines on another machine, and that is no change of the data."""
    with file.open("rb") as stream:
        content = stream.read(MAX_DATA_BYTES + 1)
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _book_file(name: str) -> Path | None:
    package = importlib.util.find_spec("ISLP")
    file = Path(package.origin).with_name("data") / name if package and package.origin else None
    return file if file and file.is_file() else None
