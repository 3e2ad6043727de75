"""What a folder or an archive of the whole class holds, and which system it came from."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from grader.errors import StatgradeError
from grader.lms import PLAIN, SYSTEMS
from grader.lms.system import Origin, System
from grader.submission.archives import Allowance, tar_entries, zip_entries
from grader.submission.entries import (
    ZIP_ERRORS,
    Entry,
    Unreadable,
    file_entry,
    folder_entries,
    is_clutter,
)
from grader.submission.names import TAR, ZIP

Listing = Callable[[], Iterator[Entry]]


@dataclass(frozen=True)
class Download:
    """A class's download. `items` are its files and `folders`; `origins` is what names say."""

    items: dict[str, Listing]
    folders: set[str]
    system: System
    origins: dict[str, Origin]


def open_download(source: Path, ignored: set[Path]) -> Download:
    """List a folder or archive of the class. No student's file is read until it is asked for."""
    if not source.exists():
        raise StatgradeError(f"There is no folder or zip called {source}.")
    items: dict[str, Listing]
    if source.is_dir():
        paths = (p for p in source.iterdir() if p.parent.resolve() / p.name not in ignored)
        items = {p.name: partial(_on_disk, p) for p in sorted(paths) if not is_clutter(p.name)}
        folders = {name for name in items if (source / name).is_dir()}
    elif ZIP.search(source.name):
        items, folders = _by_student(_in_zip(source))
    elif TAR.search(source.name):
        items, folders = _by_student(_in_tar(source))
    else:
        items, folders = {source.name: partial(_on_disk, source.resolve())}, set()
    if not items:
        raise StatgradeError(f"{source} holds no submissions.")
    return Download(items, folders, *_origins(items))


def _origins(items: dict[str, Listing]) -> tuple[System, dict[str, Origin]]:
    """Recognise the LMS whose form at least half of the names have."""
    files = {name: partial(_first_file, listing) for name, listing in items.items()}
    for system in SYSTEMS.values():
        if 2 * len(found := system.origins(files)) >= max(len(items), 1):
            return system, found
    return PLAIN, {}


def _first_file(listing: Listing) -> bytes:
    return b"".join(entry.read() for entry in islice(listing(), 1))


def _on_disk(path: Path) -> Iterator[Entry]:
    if path.is_symlink():
        # It could point at the secret. Nor is it the student's fault, so it is no zero.
        raise StatgradeError(f"{path} is a link, and links are not followed. Put a copy there.")
    return folder_entries(path) if path.is_dir() else iter([file_entry(path, path.name)])


def _in_zip(source: Path) -> list[Entry]:
    entries = [
        replace(e, load=partial(_from_download, source, e))
        for e in zip_entries(source, str(source))
    ]
    if entries:  # so that a download with a password stops the run at once
        min(entries, key=lambda entry: entry.size).load()
    return entries


def _in_tar(source: Path) -> list[Entry]:
    try:
        return tar_entries(file_entry(source, source.name).read(), str(source), Allowance())
    except Unreadable as problem:
        raise StatgradeError(f"{problem} Unpack it, and grade the folder.") from None


def _by_student(entries: list[Entry]) -> tuple[dict[str, Listing], set[str]]:
    """Group an archive's files by the name at its top, and say which names are folders."""
    tops = {entry.path.parts[0] for entry in entries}
    # Zipping a folder puts everything one level down.
    if (
        len(tops) == 1
        and not _origins(dict.fromkeys(tops, partial(iter, ())))[1]
        and all(len(e.path.parts) > 1 for e in entries)
    ):
        entries = [_below_top(entry) for entry in entries]
    groups: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.path.parts[0]].append(_below_top(entry))
    folders = {entry.path.parts[0] for entry in entries if len(entry.path.parts) > 1}
    return {name: partial(iter, group) for name, group in groups.items()}, folders


def _from_download(source: Path, entry: Entry) -> bytes:
    """Read a file from the class's zip. A fault in that zip is no student's."""
    try:
        return entry.load()
    except (Unreadable, *ZIP_ERRORS):
        fault = "is damaged, encrypted or unusually compressed"
        raise StatgradeError(f"{source} {fault}. Unpack it, and grade the folder.") from None


def _below_top(entry: Entry) -> Entry:
    return replace(entry, path=PurePosixPath(*(entry.path.parts[1:] or entry.path.parts)))
