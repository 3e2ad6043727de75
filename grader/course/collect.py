"""From a download to attempts that the gradebook can keep."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath

from grader.course.download import Download
from grader.errors import StatgradeError
from grader.gradebook.book import digest_of
from grader.gradebook.records import Handin
from grader.lms import PLAIN
from grader.lms.system import Origin
from grader.submission.entries import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    Entry,
    Unreadable,
    plain,
)
from grader.submission.reading import CODE_FILE

MAX_NAME_BYTES = 200


def strays(download: Download) -> list[str]:
    """What a system's download holds besides work: other files, and attempts of mere text."""
    others = download.items.keys() - download.origins.keys() - download.folders
    work = {name for name in others if CODE_FILE.search(name) or name.lower().endswith(".zip")}
    with_files = {(origin.id, origin.time) for origin in download.origins.values() if origin.file}
    empty = {
        name for name, o in download.origins.items() if o.id and (o.id, o.time) not in with_files
    }
    return sorted((others - work) | empty) if download.origins else []


def collect(download: Download) -> Iterator[tuple[Handin, dict[str, bytes]]]:
    """Each attempt, with the content of its files by hash. One is in memory at a time."""
    attempts: dict[tuple[str, str, str], dict[str, Origin]] = defaultdict(dict)
    skipped = set(strays(download))
    for name in download.items:
        own = name if name in download.folders else _without_suffix(name)
        origin = download.origins.get(name, Origin(own, own, own, name))
        system = download.system if name in download.origins else PLAIN
        if origin.id and name not in skipped:
            attempts[system.name, origin.id, origin.time][name] = origin
    for (system_name, _, _), origins in attempts.items():
        yield _handin(download, system_name, origins)


def attempt_digest(files: list[tuple[str, int, str, str]], problem: str = "") -> str:
    return digest_of(json.dumps([problem, [file[:3] for file in files]]).encode())


def file_safe(name: str) -> str:
    """Two names that differ stay different."""
    safe = plain(name).replace("/", " ").replace("\\", " ").lstrip(".")
    safe = safe.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:6]
    return name if safe == name else f"{safe}-{digest}"


def _handin(
    download: Download, system: str, origins: dict[str, Origin]
) -> tuple[Handin, dict[str, bytes]]:
    files: dict[str, tuple[str, int, str, str]] = {}
    contents: dict[str, bytes] = {}
    problem, is_our_fault, room = "", False, MAX_UNPACKED_BYTES
    try:
        listed = list(islice(_entries(download, origins), MAX_FILES + 1))
        # Code first, so that only data can be what there is no room for.
        for entry, source in sorted(
            listed, key=lambda e: (not CODE_FILE.search(e[0].path.name), e[0].size)
        ):
            digest = ""
            if entry.size <= min(room, MAX_FILE_BYTES):
                content = entry.read()
                contents[digest := digest_of(content)] = content
                room -= entry.size
            files[str(entry.path)] = (str(entry.path), entry.size, digest, plain(source))
    except (StatgradeError, OSError) as error:
        problem, is_our_fault = plain(str(error)), not isinstance(error, Unreadable)
    first, ordered = next(iter(origins.values())), sorted(files.values())
    handin = Handin(
        system,
        file_safe(first.id),
        plain(first.name),
        file_safe(first.key),
        plain(first.time),
        first.is_late,
        max(origin.serial for origin in origins.values()),
        attempt_digest(ordered, problem),
        ordered,
        problem,
        is_our_fault,
    )
    return handin, contents


def _entries(download: Download, origins: dict[str, Origin]) -> Iterator[tuple[Entry, str]]:
    """Under the student's own names. Of two files with one name, the earlier is marked as old."""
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


def _without_suffix(name: str) -> str:
    return CODE_FILE.sub("", name) if CODE_FILE.search(name) else PurePosixPath(name).stem
