"""A submission: its notebooks and modules, and the files that they need beside them."""

import contextlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from grader.submission.archives import unpack
from grader.submission.documents import (
    MAX_CODE_BYTES,
    Cell,
    Document,
    Location,
    read_document,
    seems_to_be_code,
)
from grader.submission.entries import (
    MAX_UNPACKED_BYTES,
    MB,
    Empty,
    Entry,
    TooLarge,
    Unreadable,
    file_entry,
    folder_entries,
    is_clutter,
)
from grader.submission.magics import RUN, written_modules
from grader.submission.names import CODE_FILE, DATA_FILE, WRITE_UP, may_hold_code, original_stem

MAX_CODE_FILES = 500
MAX_SNIFFED_FILES = 50
MAX_DATA_BYTES = 16 * MB

IMPORTED = re.compile(r"(?:^|;)[ \t]*(?:from (?=\S+ import)|import )([\w, .]+)", re.M)
QUOTED = re.compile(r"""["']([\w ./()+,&-]{1,200})["']""")


@dataclass
class Submission:
    """A student's code, and the `files` that are copied beside it.

    `left_out` is what could not be read. `problems` says so in notes for the report. `write_ups`
    names the files that only a person can read, such as a PDF.
    """

    documents: list[Document]
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: list[Unreadable] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    write_ups: list[str] = field(default_factory=list)

    @cached_property
    def words(self) -> set[str]:
        return {word for document in self.documents for word in words(document.text)}

    def lines(self, location: Location) -> list[str]:
        """The lines of the cell that a location is in: none, if there is no such cell."""
        cells = (c for d in self.documents if d.name == location.file for c in d.cells)
        return next((c.text.split("\n") for c in cells if c.number == location.cell), [])


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def read_path(path: Path) -> Submission:
    """Read a folder, an archive, or one file together with the modules and data that it names."""
    try:
        if path.is_dir():
            return read_entries(folder_entries(path))
        if not path.is_file():
            raise Unreadable(f"There is no file called {path}.")
        entry = file_entry(path, path.name)
        if not code_entries([entry]):
            return read_entries(iter([entry]))
        return with_neighbours(read_document(str(entry.path), entry.read()), path.parent)
    except OSError as error:
        raise Unreadable(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def read_entries(entries: Iterator[Entry]) -> Submission:
    left_out: list[Unreadable] = []
    unpacked = unpack(entries, left_out)
    code = code_entries(unpacked)
    if not code and left_out:
        raise left_out[0]
    if not code:
        held = ", ".join(entry.path.name for entry in unpacked[:5]) or "nothing"
        raise Unreadable(f"There is no notebook or Python code to grade; found {held}.")
    if len(code) > MAX_CODE_FILES or sum(entry.size for entry in code) > MAX_UNPACKED_BYTES:
        limits = f"{MAX_CODE_FILES} files or {MAX_UNPACKED_BYTES // MB} MB"
        raise TooLarge(f"The notebooks and modules are over the limit of {limits}.")
    return _assemble(dict.fromkeys(code), unpacked, left_out)


def code_entries(entries: list[Entry]) -> list[Entry]:
    """Return the files whose names say that they are code, then those whose content does."""
    code = [entry for entry in entries if CODE_FILE.search(entry.path.name)]
    unsure = [entry for entry in entries if may_hold_code(entry.path.name)]
    unsure.sort(key=lambda entry: (len(entry.path.parts), entry.size))
    room = MAX_UNPACKED_BYTES
    for entry in unsure[:MAX_SNIFFED_FILES]:
        room -= entry.size
        with contextlib.suppress(Unreadable):
            if room >= 0 and seems_to_be_code(entry.read()):
                code.append(entry)
    return code


def _assemble(
    code: dict[Entry, Document | None], files: list[Entry], left_out: list[Unreadable]
) -> Submission:
    """Read the code, and those of `files` that it names. `code` has any document already read."""
    submission = Submission(
        [], write_ups=[str(e.path) for e in files if WRITE_UP.search(e.path.name) and e not in code]
    )
    for entry, document in code.items():
        try:
            _add(submission, document or read_document(str(entry.path), entry.read()))
        except Unreadable as problem:
            left_out.append(problem)
    if not any(document.prose or document.text.strip() for document in submission.documents):
        raise left_out[0] if left_out else Unreadable(f"{next(iter(code)).path} holds no code.")
    text = "\n".join(document.text for document in submission.documents)
    if len(text) > MAX_CODE_BYTES:
        raise TooLarge(f"The code is over the limit of {MAX_CODE_BYTES // MB} MB.")
    _restore_module_names(submission.documents, text)
    named = {PurePosixPath(quoted).name for quoted in QUOTED.findall(text)}
    room = MAX_DATA_BYTES
    for entry in sorted(files, key=lambda entry: entry.size):
        name = entry.path.name
        if name in named and DATA_FILE.search(name) and not CODE_FILE.search(name):
            room -= entry.size
            try:
                if room < 0:
                    limit = f"the limit of {MAX_DATA_BYTES // MB} MB for data files"
                    raise TooLarge(f"{entry.path} was left out, because it is over {limit}.")
                submission.files[str(entry.path)] = entry.read()
            except Unreadable as problem:
                left_out.append(problem)
    submission.problems += map(str, left_out)
    submission.left_out = [problem for problem in left_out if not isinstance(problem, Empty)]
    return submission


def _restore_module_names(documents: list[Document], code: str) -> None:
    """Give `helpers (1).py` its name back, if `helpers` is imported and is found nowhere else."""
    if len(documents) == 1:
        return
    paths = [PurePosixPath(document.name) for document in documents]
    imported = {word for line in IMPORTED.findall(code) for word in words(line)}
    missing = imported - {path.stem for path in paths}
    for place in sorted(range(len(paths)), key=lambda place: paths[place], reverse=True):
        path, stem = paths[place], original_stem(paths[place].name)
        is_copy = stem in missing and path.stem not in imported and not documents[place].is_notebook
        if is_copy and stem not in sys.modules and not find_spec(stem):
            documents[place] = Document(str(path.with_name(f"{stem}.py")), documents[place].cells)
            missing.remove(stem)


def _add(submission: Submission, document: Document) -> None:
    if any(other.name == document.name for other in submission.documents):
        return  # a notebook has written it, which is what counts in either order
    submission.documents.append(document)
    for cell in document.cells:
        for file, source in written_modules(cell.text).items():
            name = str(PurePosixPath(document.name).with_name(file))
            if name == document.name:
                continue
            submission.documents = [d for d in submission.documents if d.name != name]
            submission.documents.append(Document(name, [Cell(0, source)]))


def with_neighbours(first: Document, folder: Path) -> Submission:
    """A document, with the modules and data in that folder that it names."""
    entry = Entry(PurePosixPath(first.name), 0, bytes)
    found: dict[Entry, Document | None] = {entry: first}
    seen, unsearched = {str(entry.path)}, [first]
    while unsearched and len(seen) < MAX_CODE_FILES:
        for neighbour in _named_files(unsearched.pop().text, folder):
            name = str(neighbour.path)
            if name in seen:
                continue
            seen.add(name)
            found[neighbour] = None
            if CODE_FILE.search(name) and neighbour.size:
                try:
                    found[neighbour] = document = read_document(name, neighbour.read())
                except Unreadable:
                    continue  # reported when the submission is assembled
                unsearched.append(document)
    code = {e: read for e, read in found.items() if read or CODE_FILE.search(e.path.name)}
    return _assemble(code, list(found)[1:], [])


def _named_files(text: str, folder: Path) -> Iterator[Entry]:
    modules = {word for imported in IMPORTED.findall(text) for word in words(imported)}
    data = {name.removeprefix("./") for name in QUOTED.findall(text) if DATA_FILE.search(name)}
    run = {f"{stem}.{suffix}" for stem in RUN.findall(text) for suffix in ("py", "ipynb")}
    for name in sorted({f"{module}.py" for module in modules} | data | modules | run):
        path = folder.resolve() / name
        if name.startswith("/") or any(map(is_clutter, name.split("/"))) or path != path.resolve():
            continue
        if path.is_file():
            yield file_entry(path, name)
        elif name in modules and path.is_dir():
            yield from (e for e in folder_entries(path, f"{name}/") if e.path.suffix == ".py")
