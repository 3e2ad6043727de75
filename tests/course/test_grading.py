import csv
import json
import subprocess
import zipfile

import pytest
from support import code, make_course, statgrade

import grader
from grader.intake.collect import collect
from grader.intake.download import open_download

RIGHT, WRONG = code("ols_lstsq"), code("ols_no_intercept")


def rows(graded):
    with (graded.out / "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_every_student_gets_a_row_and_a_status(tmp_path):
    students = {
        "right.py": RIGHT,
        "wrong.py": WRONG,
        "in a folder/any name.py": RIGHT,
        "Zoë.O'Neil.py": RIGHT,
        "empty.py": "",
        "essay.pdf": "%PDF-1.4",
        "broken.ipynb": "{",
        "broken zip.zip": "PK",
        "waits.py": "import no_such_library\ndef fit_ols(X, y): return no_such_library.fit(X, y)",
        "=1+1.py": RIGHT,
        ".DS_Store": "",
    }
    assignment, submissions = make_course(tmp_path, students)
    (submissions / "nothing").mkdir()
    (submissions / "link.py").symlink_to(tmp_path / ".statgrade/secret")
    seen = []
    graded = grader.grade(assignment, submissions, progress=lambda *counts: seen.append(counts))
    table = rows(graded)
    assert {name: (row["status"], row["total"]) for name, row in table.items()} == {
        **dict.fromkeys(["right", "in a folder", "Zoë.O'Neil", "'=1+1"], ("passed", "10")),
        **dict.fromkeys(
            ["empty", "essay", "broken", "broken zip", "nothing"], ("needs_review", "")
        ),
        "wrong": ("failed", "0"),
        "waits": ("needs_package", ""),
        "link": ("grader_error", ""),
    }
    assert list(table["right"]) == ["student", "status", "fit_ols", "total", "max"]
    assert seen[-1] == (12, 12)
    assert len(list(graded.out.glob("feedback/*.html"))) == 12
    [wrong] = json.loads((graded.out / "results/wrong.json").read_text())["exercises"]
    assert (wrong["score"], wrong["max_score"], wrong["diagnosis"]["id"]) == (0, 10, "no_intercept")
    assert any("1 student (waits)" in s and "no_such_library" in s for s in graded.unsettled)


def test_an_unsupported_package_settles_the_total(tmp_path):
    student = {
        "a.py": "import no_such_library\ndef fit_ols(X, y): return no_such_library.fit(X, y)"
    }
    settings = 'exercises = ["fit_ols"]\nunsupported_packages = ["no_such_library"]'
    assert rows(grader.grade(*make_course(tmp_path, student, settings)))["a"]["total"] == "0"


def test_the_output_is_private_ignored_by_git_and_never_graded(tmp_path):
    assignment, submissions = make_course(tmp_path, {"a.py": RIGHT})
    for _ in range(2):
        graded = grader.grade(assignment, submissions, submissions / "out")
    assert list(graded.results) == ["a"]
    assert graded.out.stat().st_mode & 0o077 == 0
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    status = subprocess.run(
        ["git", "-C", tmp_path, "status", "-su"], capture_output=True, text=True
    )
    assert "out" not in status.stdout


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": RIGHT, "b/hw.py": WRONG, "__MACOSX/._a.py": ""}, {"a": 10, "b": 0}),
        ({"download/a.py": RIGHT, "download/b.py": WRONG}, {"a": 10, "b": 0}),
        ({"../../a.py": RIGHT}, {"a": 10}),
        (
            {
                "quillfenna_4711_880213_hw.py": "from helpers import *",
                "quillfenna_4711_880214_helpers-1.py": RIGHT,
                "reedash_LATE_4712_880215_hw-2.py": WRONG,
            },
            {"quillfenna_4711": 10, "reedash_4712": 0},
        ),
        ({"Fenna Quill_30571_assignsubmission_file/hw.py": RIGHT}, {"Fenna Quill_30571": 10}),
        ({"Fenna Quill_30571_assignsubmission_file_hw.py": RIGHT}, {"Fenna Quill_30571": 10}),
        (
            {
                "HW 3_fquill_attempt_2026-03-03-16-12-40_hw.py": WRONG,
                "HW 3_fquill_attempt_2026-03-04-09-00-00_hw.py": RIGHT,
                "HW 3_fquill_attempt_2026-03-04-09-00-00.txt": "Name: Fenna Quill (fquill)",
            },
            {"fquill": 10},
        ),
        (
            {"stat_201_5550001_a.py": RIGHT, "stat_201_5550002_b.py": WRONG},
            {"stat_201_5550001_a": 10, "stat_201_5550002_b": 0},
        ),
    ],
)
def test_a_zip_of_the_class(tmp_path, files, expected):
    assignment, _ = make_course(tmp_path, {})
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    graded = grader.grade(assignment, tmp_path / "download.zip")
    assert {student: result.total for student, result in graded.results.items()} == expected


@pytest.mark.parametrize(
    ("detail", "diagnosed", "with_example"),
    [("score", False, False), ("diagnosis", True, False), ("everything", True, True)],
)
def test_the_assignment_chooses_how_much_is_shown(tmp_path, detail, diagnosed, with_example):
    settings = f'exercises = ["fit_ols"]\nfeedback = "{detail}"'
    graded = grader.grade(*make_course(tmp_path, {"a.py": WRONG}, settings))
    page = (graded.out / "feedback/a.html").read_text(encoding="utf-8")
    assert ("through the origin" in page, "Expected" in page) == (diagnosed, with_example)


STAMP = "attempt_2027-03-03-1{}-00-00"


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (["hw1/alder.py", "hw1/box/hw.py", "hw1/cork.py"], ["alder", "box", "cork"]),
        (["ash_1234_56780_hw.py", "ash_1234_56781_helpers.py"], ["ash_1234"]),
        (["ash_1234_56780_a.py", "ash_1234_56781_b.py", "notes.txt"], ["ash_1234"]),
        (
            ["stat1_2027_10001_ash.py", "STAT1_2027_10002_box.py", "stat1_2027_10003_fig.py"],
            ["stat1_2027_10001_ash", "STAT1_2027_10002_box", "stat1_2027_10003_fig"],
        ),
        (
            [f"HW_1_j_ash_{STAMP.format(0)}_hw.py", f"HW_1_a_ash_{STAMP.format(1)}_hw.py"],
            ["a_ash", "j_ash"],
        ),
    ],
)
def test_students_are_neither_merged_nor_split(tmp_path, files, students):
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for name in files:
            archive.writestr(name, RIGHT)
    attempts = collect(open_download(tmp_path / "download.zip", set()))
    assert sorted(attempt.sender_key for attempt, _ in attempts) == sorted(students)


def test_a_class_zip_that_cannot_be_read_is_nobodys_zero(tmp_path):
    assignment, _ = make_course(tmp_path, {})
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("ash.py", RIGHT)
        archive.writestr("box.py", RIGHT * 2)
        archive.getinfo("box.py").CRC = 0
    results = grader.grade(assignment, tmp_path / "download.zip").results
    assert (results["ash"].total, results["box"].total) == (10, None)
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("ash.py", RIGHT)
        archive.getinfo("ash.py").CRC = 0
    with pytest.raises(grader.StatgradeError, match="Unpack it"):
        grader.grade(assignment, tmp_path / "download.zip")


def test_a_file_of_the_instructors_own_is_not_overwritten(tmp_path):
    (tmp_path / "grades.csv").write_text("mine")
    with pytest.raises(grader.StatgradeError, match="overwritten"):
        grader.grade(*make_course(tmp_path, {"ash.py": RIGHT}), tmp_path)
    assert (tmp_path / "grades.csv").read_text() == "mine"


def test_no_page_is_left_of_a_student_who_is_forgotten(tmp_path):
    assignment, submissions = make_course(tmp_path, {"ash.py": RIGHT})
    grader.grade(assignment, submissions)
    (submissions / "ash.py").rename(submissions / "box.py")
    out = grader.grade(assignment, submissions).out
    assert statgrade("forget", assignment, "ash").returncode == 0
    assert sorted(path.name for path in out.glob("*/*")) == ["box.html", "box.json"]
