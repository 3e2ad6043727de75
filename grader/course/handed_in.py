"""An attempt in the gradebook, read back as files and as a submission."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from grader.errors import StatgradeError
from grader.gradebook.book import Book
from grader.gradebook.records import Handin
from grader.submission.entries import MAX_UNPACKED_BYTES, MB, Entry, Unreadable
from grader.submission.reading import Submission, read_entries


def submission(book: Book, handin: Handin) -> Submission:
    if handin.problem:
        raise (StatgradeError if handin.is_our_fault else Unreadable)(handin.problem)
    return read_entries(stored_entries(book, handin))


def stored_entries(book: Book, handin: Handin) -> Iterator[Entry]:
    for path, size, digest, _ in handin.files:
        yield Entry(PurePosixPath(path), size, partial(_content, book, path, digest))


def _content(book: Book, path: str, digest: str) -> bytes:
    if not digest:
        raise Unreadable(f"{path} is beyond the limit of {MAX_UNPACKED_BYTES // MB} MB in all.")
    return book.content(digest)
