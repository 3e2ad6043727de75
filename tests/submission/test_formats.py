"""Which files are work, whose they are, and why the others cannot be judged."""

import io
import json
import struct
import tarfile
import tracemalloc
import zipfile
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake.collect import collect
from grader.intake.download import open_download
from grader.report.work import blocks
from grader.submission.archives import Allowance, tar_entries
from grader.submission.documents import read_document
from grader.submission.entries import MB, Entry, TooLarge, Unreadable
from grader.submission.reading import read_entries, read_path

CODE = b"import numpy as np\ndef f(x):\n    return x\n"
QUARTO = b"# Why\n\n```{python}\n" + CODE + b"```\n\nBecause.\n"


def entries(files):
    return (Entry(PurePosixPath(n), len(data), data.__bytes__) for n, data in files.items())


def read(files):
    return read_entries(entries(files))


def zipped(files, method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, compression="gz"):
    """A file whose content is a string is a link to that path."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


FILES = {"../hw.py": CODE, "._hw.py": b"\0"}
ARCHIVES = {
    "a.tar": tarred(FILES | {"link.py": "../hw.py"}, ""),
    "a.tgz": tarred(FILES),
    "a.tar-2.gz": tarred(FILES),
    "a.tar.bz2": tarred(FILES, "bz2"),
    "a.tar.xz": tarred(FILES, "xz"),
    "lzma.zip": zipped(FILES, zipfile.ZIP_LZMA),
    "bzip2.ZIP (1)": zipped(FILES, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_gives_its_ordinary_files(name):
    work = read({name: ARCHIVES[name]})
    assert [(d.name, d.text) for d in work.documents] == [("hw.py", CODE.decode())]
    assert not work.left_out


@given(st.sampled_from(list(ARCHIVES)), st.integers(0, 10_000), st.integers(0, 255))
def test_a_damaged_archive_is_read_or_refused(name, place, byte):
    data = bytearray(ARCHIVES[name])
    data[place % len(data)] = byte
    try:
        assert read({name: bytes(data)}).documents
    except Unreadable as problem:
        assert str(problem).endswith(".")


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_understates_its_size_is_never_inflated(method):
    data = zipped({"hw.py": bytes(30 * MB)}, method)
    at = data.rindex(b"PK\x01\x02") + 24
    tracemalloc.start()
    try:
        with pytest.raises(Unreadable, match="damaged"):
            read({"hw.zip": data[:at] + struct.pack("<I", 10) + data[at + 4 :]})
        assert tracemalloc.get_traced_memory()[1] < 15 * MB  # LZMA's dictionary takes 8
    finally:
        tracemalloc.stop()


def test_a_tar_archive_stops_at_the_allowance():
    with pytest.raises(TooLarge, match="unpacks to more than the limit"):
        tar_entries(tarred({"hw.py": bytes(3 * MB)}), "hw.tgz", Allowance(2 * MB))


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"hw.docx": zipped({"word/document.xml": CODE}, 0)}, "found hw.docx"),
        ({"hw.html": b"<pre>\n" + CODE}, "found hw.html"),
        ({"hw.ipynb.pdf": b"%PDF-1.4", "README.md": QUARTO}, "no notebook or Python code"),
        ({"hw.py": b"<!DOCTYPE html>\n" + CODE}, "not Python code"),
        ({"hw.py": b"{\\rtf1\\ansi\n" + CODE}, "not Python code"),
        ({"hw.rar": b"Rar!"}, "cannot be opened"),
        ({"hw.7z": b"7z"}, "cannot be opened"),
        ({"hw.tgz": ARCHIVES["a.tgz"][:60]}, "not a readable tar"),
        ({"hw.ipynb": b'{"cells": [{"cell_type": "code", "source": []}]}'}, "holds no code"),
        ({"hw": b'{"cells": [{"cell_type": "code", "sour'}, "breaks off"),
        ({"hw.txt": b"I was ill.\nimport this later, please"}, "found hw.txt"),
    ],
)
def test_work_that_cannot_be_judged(files, says):
    with pytest.raises(Unreadable, match=says) as raised:
        read(files)
    assert raised.value.cause == "no_code"


def test_python_under_another_kernel_is_read():
    metadata = {"kernelspec": {"language": "R"}}
    notebook = json.dumps({"metadata": metadata, "cells": [{"source": CODE.decode()}]})
    assert read({"hw.ipynb": notebook.encode()}).documents


def test_a_fence_in_a_docstring_does_not_make_markdown():
    code = CODE + b'"""\n```python\nf(1)\n```\n"""\n'
    assert read({"hw.txt": code}).documents[0].text == code.decode()


def test_what_is_left_out_beside_readable_work():
    work = read(
        {
            "hw.py": b"open('big.csv'), open('small.txt')",
            "big.csv": bytes(17 * MB),
            "unused.csv": bytes(17 * MB),
            "small.txt": b"1 2",
            "part2.ipynb": b'{"cells": [',
            "part3.rar": b"Rar!",
            "report.pdf": b"%PDF-",
            "LICENSE": b"Free.",
            "notes.txt": b"",
        }
    )
    causes = {str(problem).split()[0]: problem.cause for problem in work.left_out}
    assert causes == {"big.csv": "size_limit", "part2.ipynb": "no_code", "part3.rar": "no_code"}
    assert ([d.name for d in work.documents], list(work.files)) == (["hw.py"], ["small.txt"])


def test_one_file_of_any_name_brings_its_neighbours(tmp_path):
    (tmp_path / "hw").write_text("import tools\n")
    (tmp_path / "tools.py").write_bytes(CODE)
    assert [d.name for d in read_path(tmp_path / "hw").documents] == ["hw", "tools.py"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        *((f"ann{end}", "ann") for end in ["", ".qmd", ".Rmd", ".md", ".txt", ".7z", ".py.txt"]),
        *((f"ann{end}", "ann") for end in [".tar.gz", ".ipynb (1)", ".ipynb.pdf", ".zip (2)"]),
        *((f"ann.smith{end}", "ann.smith") for end in ["", ".tar.xz", ".docx"]),
    ],
)
def test_a_students_key_is_the_name_without_its_suffixes(tmp_path, name, key):
    (tmp_path / name).write_bytes(CODE)
    [(attempt, _)] = collect(open_download(tmp_path, set()))
    assert attempt.sender_key == key


def test_a_class_in_a_tar_archive_is_not_one_student(tmp_path):
    (tmp_path / "all.tar.gz").write_bytes(tarred({"all/ann.py": CODE, "all/bob/hw.py": CODE}))
    attempts = collect(open_download(tmp_path / "all.tar.gz", set()))
    assert [attempt.sender_key for attempt, _ in attempts] == ["ann", "bob"]


def test_staff_read_the_prose_around_the_chunks():
    shown = list(blocks(entries({"hw.qmd": QUARTO})))
    assert [block.kind for block in shown] == ["file", "prose", "code", "prose"]
    assert "Because." in shown[-1].content


def test_a_chunk_that_is_switched_off_counts_if_it_has_the_only_definition():
    chunks = [
        "def f(): return 1",
        "#| eval: false\ndef f(): return 2",
        "#| eval: false\ndef g(): 3",
    ]
    text = "".join(f"```{{python}}\n{chunk}\n```\n" for chunk in chunks)
    assert [cell.number for cell in read_document("hw.qmd", text.encode()).cells] == [1, 3]


@pytest.mark.parametrize(
    ("helper", "imported", "read_as"),
    [
        ("knn_utils (1).py", "knn_utils", "knn_utils.py"),
        ("knn_utils-2.py", "knn_utils", "knn_utils.py"),
        ("knn_utils_2.py", "knn_utils, knn_utils_2", "knn_utils_2.py"),
        ("numpy-1.py", "numpy", "numpy-1.py"),
    ],
)
def test_a_second_copy_of_a_helper_gets_its_name_back(tmp_path, helper, imported, read_as):
    (tmp_path / helper).write_text("K = 3")
    (tmp_path / "hw1.py").write_text(f"import {imported}")
    assert {document.name for document in read_path(tmp_path).documents} == {"hw1.py", read_as}
