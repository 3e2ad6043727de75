"""Listing what a folder or zip holds, without clutter and within limits."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Literal

from grader.errors import StatgradeError

MB = 2**20
MAX_FILE_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 250 * MB
MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 20
MAX_ZIP_DEPTH = 3

CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Unreadable(StatgradeError):
    """What was handed in is not something that can be graded."""

    cause: Literal["no_code", "size_limit"] = "no_code"


class TooLarge(Unreadable):
    """What was handed in is past one of the limits."""

    cause = "size_limit"


@dataclass(frozen=True)
class Entry:
    """A file in a folder or a zip. Its path is relative, and never climbs out."""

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


def zip_entries(file: Path | io.BytesIO, name: str) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except ZIP_ERRORS:
        raise Unreadable(f"{name} is not a readable zip file.") from None
    entries = []
    for member in archive.infolist():
        spelt = plain(member.filename).replace("\\", "/")
        parts = [part for part in spelt.split("/") if part not in ("", ".", "..")]
        if parts and not spelt.endswith("/") and not any(map(is_clutter, parts)):
            load = partial(_unzip, archive, member)
            entries.append(Entry(PurePosixPath(*parts), member.file_size, load))
    return entries


def unpack(entries: Iterator[Entry], problems: list[Unreadable]) -> list[Entry]:
    """One submission's entries, with each zip replaced by what it holds, or noted in `problems`."""
    unpacked: list[tuple[Entry, PurePosixPath]] = []
    waiting = [(entry, entry.path, 0) for entry in islice(entries, MAX_FILES + 1)]
    inflated = 0
    while waiting:
        if len(waiting) + len(unpacked) > MAX_FILES:
            raise TooLarge(f"The submission holds more than {MAX_FILES:,} files.")
        entry, long_path, depth = waiting.pop()
        if len(entry.path.parts) > MAX_FOLDER_DEPTH:
            raise TooLarge(f"Folders are nested more than {MAX_FOLDER_DEPTH} deep.")
        if entry.path.suffix.lower() != ".zip":
            unpacked.append((entry, long_path))
            continue
        if depth == MAX_ZIP_DEPTH:
            raise TooLarge(f"Zips are nested more than {MAX_ZIP_DEPTH} deep.")
        try:
            members = zip_entries(io.BytesIO(entry.read()), str(entry.path))
        except Unreadable as problem:
            problems.append(problem)
            continue
        inflated += sum(member.size for member in members)
        if inflated > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MB
            raise TooLarge(f"{entry.path} unpacks to more than the limit of {limit} MB.")
        waiting += [
            (replace(m, path=entry.path.parent / m.path), long_path / m.path, depth + 1)
            for m in members
        ]
    # Where names clash, each zip stays as a folder, so that no file hides another.
    clash = len({entry.path for entry, _ in unpacked}) < len(unpacked)
    found = (replace(entry, path=path) if clash else entry for entry, path in unpacked)
    return sorted(found, key=lambda entry: entry.path)


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Other methods inflate without bound, whatever size the archive declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(f"{member.filename} uses an unusual compression; zip it the usual way.")
    with archive.open(member) as stream:
        return stream.read(member.file_size)
