"""Grouping a download's files into attempts."""

import json
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath

from grader.errors import StatgradeError
from grader.gradebook.contents import digest_of
from grader.gradebook.schema import Attempt, StoredFile
from grader.intake.download import Download
from grader.lms import PLAIN
from grader.lms.system import Origin
from grader.people.names import file_safe
from grader.submission.entries import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    Entry,
    Unreadable,
    plain,
)
from grader.submission.names import CODE_FILE, is_archive, without_suffix


def strays(download: Download) -> list[str]:
    """Return what an LMS's download holds besides work: other files, and attempts of mere text."""
    others = download.items.keys() - download.origins.keys() - download.folders
    work = {name for name in others if CODE_FILE.search(name) or is_archive(name)}
    with_files = {(origin.id, origin.time) for origin in download.origins.values() if origin.file}
    empty = {
        name for name, o in download.origins.items() if o.id and (o.id, o.time) not in with_files
    }
    return sorted((others - work) | empty) if download.origins else []


def collect(download: Download) -> Iterator[tuple[Attempt, dict[str, bytes]]]:
    """Yield each attempt, as yet with no student, and the content of its files by hash."""
    attempts: dict[tuple[str, str, str], dict[str, Origin]] = defaultdict(dict)
    skipped = set(strays(download))
    for name in download.items:
        own = name if name in download.folders else without_suffix(name)
        origin = download.origins.get(name, Origin(own, own, own, name))
        system = download.system if name in download.origins else PLAIN
        if origin.id and name not in skipped:
            attempts[system.name, origin.id, origin.time][name] = origin
    for (system_name, _, _), origins in attempts.items():
        yield _attempt(download, system_name, origins)


def attempt_digest(files: list[StoredFile], problem: str = "") -> str:
    """Return the hash under which the results for these files are stored."""
    return digest_of(json.dumps([problem, [file[:3] for file in files]]).encode())


def _attempt(
    download: Download, system: str, origins: dict[str, Origin]
) -> tuple[Attempt, dict[str, bytes]]:
    files: dict[str, StoredFile] = {}
    contents: dict[str, bytes] = {}
    problem, is_our_fault, room = "", False, MAX_UNPACKED_BYTES
    try:
        listed = list(islice(_entries(download, origins), MAX_FILES + 1))
        for entry, source in sorted(listed, key=lambda item: _storing_order(item[0])):
            digest = ""
            if entry.size <= min(room, MAX_FILE_BYTES):
                content = entry.read()
                contents[digest := digest_of(content)] = content
                room -= entry.size
            files[str(entry.path)] = (str(entry.path), entry.size, digest, plain(source))
    except (StatgradeError, OSError) as error:
        problem, is_our_fault = plain(str(error)), not isinstance(error, Unreadable)
    first, ordered = next(iter(origins.values())), sorted(files.values())
    attempt = Attempt(
        system=system,
        sender_id=file_safe(_composed(first.id)),
        sender_name=plain(_composed(first.name)),
        sender_key=file_safe(_composed(first.key)),
        time=plain(first.time),
        is_late=first.is_late,
        serial=max(origin.serial for origin in origins.values()),
        digest=attempt_digest(ordered, problem),
        files=ordered,
        problem=problem,
        is_our_fault=is_our_fault,
    )
    return attempt, contents


def _composed(name: str) -> str:
    """Return a name with each accent part of its letter. macOS may store them apart."""
    return unicodedata.normalize("NFC", name)


def _entries(download: Download, origins: dict[str, Origin]) -> Iterator[tuple[Entry, str]]:
    """List files under the student's own names. Of two with one name, the earlier is called old."""
    for name, origin in origins.items():
        for entry in download.items[name]() if origin.file else ():
            if name in download.folders:
                yield entry, name
            else:
                is_last = origin.serial == max(
                    o.serial for o in origins.values() if o.file == origin.file
                )
                path = origin.file if is_last else f"old-{origin.serial}-{origin.file}"
                yield replace(entry, path=PurePosixPath(plain(path))), name


def _storing_order(entry: Entry) -> tuple[bool, int]:
    """Put code first, so that only data can be what there is no room for."""
    return not CODE_FILE.search(entry.path.name), entry.size
