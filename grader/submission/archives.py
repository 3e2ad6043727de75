"""Unpacking zip and tar archives in memory, within limits that a bomb cannot get round."""

import bz2
import copy
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from grader.submission.entries import (
    MAX_FILES,
    MAX_FOLDER_DEPTH,
    MAX_UNPACKED_BYTES,
    MB,
    ZIP_ERRORS,
    Entry,
    TooLarge,
    Unreadable,
    is_clutter,
    plain,
)
from grader.submission.names import TAR, ZIP, is_archive

MAX_ARCHIVE_DEPTH = 3
COMPRESSIONS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


@dataclass
class Allowance:
    """How many bytes the archives of one submission may still unpack to."""

    left: int = MAX_UNPACKED_BYTES

    def spend(self, size: int, name: str) -> None:
        if size > self.left:
            limit = MAX_UNPACKED_BYTES // MB
            raise TooLarge(f"{name} unpacks to more than the limit of {limit} MB.")
        self.left -= size


def unpack(entries: Iterator[Entry], left_out: list[Unreadable]) -> list[Entry]:
    """Replace each archive by what it holds. One that cannot be read is added to `left_out`."""
    unpacked: list[tuple[Entry, PurePosixPath]] = []
    waiting = [(entry, entry.path, 0) for entry in islice(entries, MAX_FILES + 1)]
    waiting.sort(key=lambda item: -item[0].size)  # so that large data cannot crowd out the work
    allowance = Allowance()
    while waiting:
        if len(waiting) + len(unpacked) > MAX_FILES:
            raise TooLarge(f"The submission holds more than {MAX_FILES:,} files.")
        entry, long_path, depth = waiting.pop()
        if len(entry.path.parts) > MAX_FOLDER_DEPTH:
            raise TooLarge(f"Folders are nested more than {MAX_FOLDER_DEPTH} deep.")
        if not is_archive(entry.path.name):
            unpacked.append((entry, long_path))
            continue
        if depth == MAX_ARCHIVE_DEPTH:
            raise TooLarge(f"Archives are nested more than {MAX_ARCHIVE_DEPTH} deep.")
        try:
            members = _members(entry, allowance)
        except Unreadable as problem:
            left_out.append(problem)
            continue
        waiting += [
            (replace(m, path=entry.path.parent / m.path), long_path / m.path, depth + 1)
            for m in sorted(members, key=lambda member: -member.size)
        ]
    # Where names clash, each archive stays as a folder, so that no file hides another.
    clash = len({entry.path for entry, _ in unpacked}) < len(unpacked)
    found = (replace(entry, path=path) if clash else entry for entry, path in unpacked)
    return sorted(found, key=lambda entry: entry.path)


def _members(archive: Entry, allowance: Allowance) -> list[Entry]:
    name = str(archive.path)
    if TAR.search(name):
        return tar_entries(archive.read(), name, allowance)
    if not ZIP.search(name):
        raise Unreadable(f"{name} is a kind of archive that cannot be opened. Use a zip.")
    members = zip_entries(io.BytesIO(archive.read()), name)
    allowance.spend(sum(member.size for member in members), name)
    return members


def zip_entries(file: Path | io.BytesIO, name: str) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except ZIP_ERRORS:
        raise Unreadable(f"{name} is not a readable zip file.") from None
    members = archive.infolist()
    return _entries((m.filename, m.file_size, partial(_unzip, archive, m)) for m in members)


def tar_entries(data: bytes, name: str, allowance: Allowance) -> list[Entry]:
    """List a tar archive's ordinary files. Links and devices are ignored."""
    try:
        content = _decompressed(data, name, allowance)
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            members = list(islice(archive, MAX_FILES + 1))
    except (*ZIP_ERRORS, tarfile.TarError, OSError, OverflowError, IndexError):
        raise Unreadable(f"{name} is not a readable tar archive.") from None
    if len(members) > MAX_FILES:
        raise TooLarge(f"{name} holds more than {MAX_FILES:,} files.")

    def load(member: tarfile.TarInfo) -> bytes:
        return content[member.offset_data : member.offset_data + member.size]

    files = (m for m in members if m.isfile() and not m.issparse() and m.size >= 0)
    return _entries((member.name, member.size, partial(load, member)) for member in files)


def _entries(members: Iterable[tuple[str, int, Callable[[], bytes]]]) -> list[Entry]:
    """Make an entry of each member's name, size and loader, unless it is a folder or clutter."""
    entries = []
    for name, size, load in members:
        spelt = plain(name).replace("\\", "/")
        parts = [part for part in spelt.split("/") if part not in ("", ".", "..")]
        if parts and not spelt.endswith("/") and not any(map(is_clutter, parts)):
            entries.append(Entry(PurePosixPath(*parts), size, load))
    return entries


def _decompressed(data: bytes, name: str, allowance: Allowance) -> bytes:
    """Decompress a piece at a time, because a tar archive does not state its size."""
    opener = next((o for start, o in COMPRESSIONS.items() if data.startswith(start)), None)
    content = io.BytesIO()
    with opener(io.BytesIO(data)) if opener else io.BytesIO(data) as stream:
        while piece := stream.read(MB):
            allowance.spend(len(piece), name)
            content.write(piece)
    return content.getvalue()


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Read a member, and never more of it than the size that the zip states."""
    if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with archive.open(member) as stream:
            return stream.read(member.file_size)
    # zipfile inflates other methods without bound, so it is asked only for the packed bytes.
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del stored.CRC
    packed = archive.read(stored)
    try:
        if member.compress_type == zipfile.ZIP_BZIP2:
            content = bz2.BZ2Decompressor().decompress(packed, member.file_size)
        elif member.compress_type == zipfile.ZIP_LZMA:
            # An .lzma file has the same five bytes of settings, and then a size, here "unknown".
            as_file = packed[4:9] + b"\xff" * 8 + packed[9:]
            content = lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(as_file, member.file_size)
        else:
            name = plain(member.filename)
            raise Unreadable(f"{name} uses an unusual compression; zip it the usual way.")
    except (OSError, MemoryError) as error:
        raise zipfile.BadZipFile(error) from None
    if zlib.crc32(content) != member.CRC:
        raise zipfile.BadZipFile("The checksum differs.")
    return content
