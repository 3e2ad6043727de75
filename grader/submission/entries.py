"""The files of a submission, and listing a folder's without clutter and within limits."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from grader.errors import StatgradeError

MB = 2**20
MAX_FILE_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 250 * MB
MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 20

CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class Unreadable(StatgradeError):
    """What was handed in is not something that can be graded."""

    cause: Literal["no_code", "size_limit"] = "no_code"


class Empty(Unreadable):
    """A file has nothing in it, so no work was lost by leaving it out."""


class TooLarge(Unreadable):
    """What was handed in is past one of the limits."""

    cause = "size_limit"


@dataclass(frozen=True)
class Entry:
    """A file in a folder or an archive. Its path is relative, and never climbs out."""

    path: PurePosixPath
    size: int
    load: Callable[[], bytes]

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise TooLarge(f"{self.path} is over the limit of {MAX_FILE_BYTES // MB} MB a file.")
        try:
            return self.load()
        except ZIP_ERRORS:
            raise Unreadable(f"{self.path} is damaged or encrypted inside its zip.") from None


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def plain(name: str) -> str:
    """A file's name as printable text, whatever bytes it was made of."""
    return "".join(character if character.isprintable() else " " for character in name)


def file_entry(file: Path, path: str) -> Entry:
    return Entry(PurePosixPath(plain(path)), file.stat().st_size, file.read_bytes)


def stored_content(path: str, packed: bytes | None) -> bytes:
    """Decompress a file from the gradebook, which has no content for one past the limit."""
    if packed is None:
        raise TooLarge(f"{path} is beyond the limit of {MAX_UNPACKED_BYTES // MB} MB in all.")
    return zlib.decompress(packed)


def folder_entries(
    folder: Path, prefix: str = "", skipped: Callable[[str], bool] = is_clutter
) -> Iterator[Entry]:
    """Links are not followed: one could point at the secret, or at another student's work."""
    if prefix.count("/") > MAX_FOLDER_DEPTH:
        raise TooLarge(f"Folders are nested more than {MAX_FOLDER_DEPTH} deep.")
    with os.scandir(folder) as listing:
        items = sorted((item for item in listing if not skipped(item.name)), key=os.fspath)
    for item in items:
        if item.is_file(follow_symlinks=False):
            yield file_entry(Path(item), prefix + item.name)
        elif item.is_dir(follow_symlinks=False) and not Path(item, "pyvenv.cfg").exists():
            yield from folder_entries(Path(item), f"{prefix}{item.name}/", skipped)
