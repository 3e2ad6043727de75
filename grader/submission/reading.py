"""A submission: its notebooks and modules, and the files that they need beside them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.submission.documents import Cell, Document, Location, read_document
from grader.submission.entries import (
    MAX_UNPACKED_BYTES,
    MB,
    Entry,
    TooLarge,
    Unreadable,
    file_entry,
    folder_entries,
    is_clutter,
    unpack,
)
from grader.submission.magics import RUN, written_modules

MAX_CODE_BYTES = 10 * MB
MAX_CODE_FILES = 500
MAX_DATA_BYTES = 16 * MB

CODE_FILE = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.I)
DATA_FILE = re.compile(r"\.(csv|tsv|txt|dat|data|json|npy|npz|xlsx?)$", re.I)
IMPORTED = re.compile(r"(?:^|;)[ \t]*(?:from (?=\S+ import)|import )([\w, .]+)", re.M)
QUOTED = re.compile(r"""["']([\w ./()+,&-]{1,200})["']""")


@dataclass
class Submission:
    """`files` are copied to the scratch folder. `left_out` is what could not be read."""

    documents: list[Document]
    files: dict[str, bytes] = field(default_factory=dict)
    left_out: list[Unreadable] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        return [str(problem) for problem in self.left_out]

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
    """A folder, a zip, or one file together with the modules and data that it names."""
    try:
        if path.is_dir():
            return read_entries(folder_entries(path))
        if not path.is_file():
            raise Unreadable(f"There is no file called {path}.")
        entry = file_entry(path, path.name)
        if not CODE_FILE.search(path.name):
            return read_entries(iter([entry]))
        return with_neighbours(read_document(str(entry.path), entry.read()), path.parent)
    except OSError as error:
        raise Unreadable(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def read_entries(entries: Iterator[Entry]) -> Submission:
    problems: list[Unreadable] = []
    unpacked = unpack(entries, problems)
    code = [entry for entry in unpacked if CODE_FILE.search(entry.path.name)]
    if not code and problems:
        raise problems[0]
    if not code:
        held = ", ".join(entry.path.name for entry in unpacked[:5]) or "nothing"
        raise Unreadable(f"There is no .ipynb or .py file to grade; found {held}.")
    if len(code) > MAX_CODE_FILES or sum(entry.size for entry in code) > MAX_UNPACKED_BYTES:
        limits = f"{MAX_CODE_FILES} files or {MAX_UNPACKED_BYTES // MB} MB"
        raise TooLarge(f"The notebooks and modules are over the limit of {limits}.")
    submission = _assemble(dict.fromkeys(unpacked))
    submission.left_out += problems
    return submission


def _assemble(entries: dict[Entry, Document | None]) -> Submission:
    """`entries` gives the document of each entry that has been read already."""
    submission = Submission([])
    for entry, document in entries.items():
        if document or CODE_FILE.search(entry.path.name):
            try:
                _add(submission, document or read_document(str(entry.path), entry.read()))
            except Unreadable as problem:
                submission.left_out.append(problem)
    if not submission.documents:
        raise submission.left_out[0]
    text = "\n".join(document.text for document in submission.documents)
    if len(text) > MAX_CODE_BYTES:
        raise TooLarge(f"The code is over the limit of {MAX_CODE_BYTES // MB} MB.")
    named = {PurePosixPath(quoted).name for quoted in QUOTED.findall(text)}
    room = MAX_DATA_BYTES
    for entry in sorted(entries, key=lambda entry: entry.size):
        name = entry.path.name
        if name in named and DATA_FILE.search(name) and not CODE_FILE.search(name):
            room -= entry.size
            try:
                if room < 0:
                    limit = f"the limit of {MAX_DATA_BYTES // MB} MB for data files"
                    raise TooLarge(f"{entry.path} was left out, because it is over {limit}.")
                submission.files[str(entry.path)] = entry.read()
            except Unreadable as problem:
                submission.left_out.append(problem)
    return submission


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
    return _assemble(found)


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
