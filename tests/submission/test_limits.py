"""Each limit that docs/submissions.md states is refused by name, before the costly work."""

import io
import struct
import zipfile
from pathlib import PurePosixPath

import pytest

from grader.submission.entries import MB, Entry, Unreadable
from grader.submission.reading import read_entries, read_path


def zipped(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def declaring(data, size):
    """The zip with another unpacked size in its directory."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def read(name, data):
    return read_entries(iter([Entry(PurePosixPath(name), len(data), lambda: data)]))


def never_read(name, size=1):
    return Entry(PurePosixPath(name), size, lambda: pytest.fail(f"{name} was read"))


@pytest.mark.parametrize("name", ["hw.ipynb", "hw.zip"])
def test_file_size(name):
    with pytest.raises(Unreadable, match=f"{name} is over the limit of 100 MB"):
        read_entries(iter([never_read(name, 100 * MB + 1)]))


def test_a_huge_data_file_costs_nothing():
    code = Entry(PurePosixPath("hw.py"), 20, lambda: b"open('big.csv')")
    submission = read_entries(iter([code, never_read("big.csv", 5000 * MB)]))
    assert (len(submission.documents), submission.files) == (1, {})


def test_unpacked_size():
    with pytest.raises(Unreadable, match="unpacks to more than the limit of 250 MB"):
        read("hw.zip", declaring(zipped("hw.py", "x"), 250 * MB + 1))


def test_a_zip_that_understates_its_size():
    with pytest.raises(Unreadable, match="damaged"):
        read("hw.zip", declaring(zipped("hw.py", "x" * MB), 10))


def test_zips_within_zips():
    data = zipped("b.zip", zipped("c.zip", zipped("hw.py", "x")))
    assert read("a.zip", data).documents
    with pytest.raises(Unreadable, match="Archives are nested more than 3 deep"):
        read("hw.zip", zipped("a.zip", data))


def test_folders_within_folders(tmp_path):
    assert read("hw.zip", zipped("a/" * 19 + "hw.py", "x")).documents
    with pytest.raises(Unreadable, match="Folders are nested more than 20 deep"):
        read("hw.zip", zipped("a/" * 21 + "hw.py", "x"))
    (tmp_path / ("a/" * 21)).mkdir(parents=True)
    with pytest.raises(Unreadable, match="Folders are nested more than 20 deep"):
        read_path(tmp_path)


@pytest.mark.parametrize(
    ("suffix", "count", "limit"), [("png", 10**9, "20,000 files"), ("py", 501, "500 files")]
)
def test_number_of_files(suffix, count, limit):
    with pytest.raises(Unreadable, match=limit):
        read_entries(never_read(f"{number}.{suffix}") for number in range(count))


def test_amount_of_code():
    with pytest.raises(Unreadable, match="code is over the limit of 10 MB"):
        read("hw.py", b"#" * (10 * MB + 1))


@pytest.mark.parametrize(
    ("brackets", "problem"), [(100_000, "nested too deeply"), (5_000_001, "too many saved outputs")]
)
def test_json_nesting(brackets, problem):
    with pytest.raises(Unreadable, match=problem):
        read("hw.ipynb", b'{"cells": ' + b"[" * brackets)
