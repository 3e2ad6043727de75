"""Accidents of a term that concern exports, renamed files, backups and handouts."""

import csv
import io
import random
import resource
import shutil

import openpyxl
import pytest
from accidents.instructor import RIGHT, WRONG, hours_ago, roster
from support import statgrade

CANVAS = 'Student,ID,Section,hw1 (9)\n{}"Müller, Zoë",1001,A,\n"Roy, Bob",1002,A,\n'
POINTS = "    Points Possible,,,{}\n"
DOWNLOAD = {"müllerzoë_1001_50001_a.py": RIGHT, "roybob_1002_50002_a.py": WRONG}


def uploaded(teach):
    return teach.read("hw1-graded/upload/grades.csv").splitlines()[1:]


def test_exporting_to_a_worksheet_with_a_later_due_date_changes_nothing(teach):
    teach.set(f'due = {hours_ago(30)}\nzone = "UTC"\nlate_penalty = 0.1')
    staff = teach.serve(roster("ann"))
    (ann := teach.student("101")).hand_in(RIGHT)
    assert teach.served_totals() == {"Ann": "8"}
    staff.post("/staff/hw1/release", on="")
    worksheet = "Identifier,Full name,Email address,Grade,Maximum grade,Due date\n"
    worksheet += "Participant 7,Ann Lee,ann@example.edu,,10.00,3 March 2099 9:00 AM"
    before = teach.gradebook()
    assert "were not used" in teach.run("export", "hw1.toml", teach.write("sheet.csv", worksheet))
    staff.post("/staff/hw1/export", gradebook=(io.BytesIO(worksheet.encode()), "sheet.csv"))
    assert ",8.00," in uploaded(teach)[0]
    assert teach.gradebook() == before
    assert "results have been released" in ann.says("/work/hw1")


def test_reports_change_nothing_even_after_an_edit(teach):
    canvas = teach.write("canvas.csv", CANVAS.format(""))
    teach.grade("in", DOWNLOAD, "--roster", canvas)
    teach.set('groups = "groups.csv"\npoints = 20')
    teach.write("groups.csv", "student,group\n1001,Owls\n1002,Owls")
    before = teach.gradebook()
    for command in (["export", "hw1.toml"], ["term"]):
        assert "müllerzoë_1001: from 10/10 to 0/20" in teach.run(*command)
    for command in (["log"], ["similarity"], ["attempts", "1001"]):
        teach.run(command[0], "hw1.toml", *command[1:])
    teach.run("backup", "saved.zip")
    assert teach.gradebook() == before


def test_another_courses_file_is_refused_and_one_sections_is_counted(teach):
    teach.grade("in", DOWNLOAD, "--roster", teach.write("canvas.csv", CANVAS.format("")))
    before, header = teach.gradebook(), "Student,ID,Section,hw1 (9)\n"
    other = teach.write("other.csv", header + '"Fox, Cy",2001,A,')
    assert "There is no grade to export" in teach.run("export", "hw1.toml", other, status=2)
    said = teach.run("export", "hw1.toml", teach.write("b.csv", header + '"Roy, Bob",1002,B,'))
    assert "Ready for Canvas: 1 grade." in said
    assert "certainly theirs: müllerzoë_1001" in said
    assert "Ready for Canvas: 2 grades." in teach.run("export", "hw1.toml")
    assert teach.gradebook() == before


@pytest.mark.parametrize(
    ("most", "full"),
    [('"1,000.00"', "1000.00"), ('"1.000,00"', "1000.00"), ('"1,000"', None), (None, None)],
)
def test_canvas_maximum(teach, most, full):
    teach.grade("in", DOWNLOAD)
    canvas = teach.write("canvas.csv", CANVAS.format(POINTS.format(most) if most else ""))
    assert ("Could not scale" in teach.run("export", "hw1.toml", canvas)) == (full is None)
    assert uploaded(teach)[0].endswith(f",{full or '10.00'}")


@pytest.mark.parametrize("form", ["cp1252", "xlsx"])
def test_a_gradebook_saved_by_excel(teach, form):
    table = CANVAS.format(POINTS.format(20))
    if form == "xlsx":
        workbook = openpyxl.Workbook()
        for row in csv.reader(table.splitlines()):
            workbook.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        workbook.save("saved")
    else:
        teach.write("saved", table.encode(form))
    teach.grade("in", DOWNLOAD, "--roster", "saved")
    teach.run("export", "hw1.toml")
    assert uploaded(teach) == ['"Müller, Zoë",1001,A,20.00', '"Roy, Bob",1002,A,0.00']


def test_a_renamed_assignment_stops_until_it_is_carried_over(teach):
    teach.grade("in", {"ann.py": WRONG})
    teach.mark("ann", "fit_ols", 9, "--reason", "Shown in person")
    shutil.move("hw1.toml", "hw01.toml")
    for command in (["grade", "hw01.toml", "in"], ["export", "hw01.toml"]):
        assert "`statgrade rename hw1.toml hw01.toml`" in teach.run(*command, status=2)
    teach.run("rename", "hw1.toml", "hw01.toml")
    teach.run("grade", "hw01.toml", "in")
    assert teach.totals("hw01") == {"ann": "9"}
    shutil.move("hw01.toml", "hw2.toml")
    teach.run("grade", "hw2.toml", "in", "--new")
    assert teach.totals("hw2") == {"ann": "0"}


def test_a_backup_follows_links_and_holds_outside_files(teach):
    late = 'exercises = ["fit_ols"]\ndue = 2027-03-03\nzone = "UTC"\nlate_penalty = 0.1\n'
    teach.write("elsewhere/hw1.toml", late + 'times = "../times.csv"')
    teach.write("times.csv", "student,submitted\nann,2027-03-04 10:00")
    teach.write("course/in/ann.py", RIGHT)
    (teach.folder / "elsewhere/private").mkdir()
    (teach.folder / "course/hw1.toml").symlink_to("../elsewhere/hw1.toml")
    (teach.folder / "course/.statgrade").symlink_to("../elsewhere/private")
    teach.run("grade", "course/hw1.toml", "course/in")
    teach.run("backup", "saved.zip", "course")
    for number in range(2):  # and a backup of the restored course is whole too
        teach.run("restore", "saved.zip", copy := f"far/away{number}")
        teach.run("term", copy)
        assert "ann,ann,9,9,10" in teach.read(f"{copy}/term-graded/term.csv")
        (teach.folder / "saved.zip").unlink()
        teach.run("backup", "saved.zip", copy)


@pytest.mark.parametrize("room", [10_000, 400_000])
def test_a_backup_to_a_full_disk_gets_one_line(teach, room):
    teach.grade("in", {"ann.py": RIGHT})
    teach.write("exercises/table.bin", random.Random(0).randbytes(500_000))
    limit = f"import resource; resource.setrlimit({resource.RLIMIT_FSIZE}, ({room}, {room}))"
    done = statgrade("backup", "saved.zip", prelude=limit)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert not [*teach.folder.glob("saved.zip"), *teach.folder.glob(".draft-*")]


def test_an_edited_handout_is_kept(teach):
    teach.run("release", "hw1.toml")
    edited = teach.read(file := "hw1-handout/hw1.py") + "# See the lecture on Friday.\n"
    teach.write(file, edited)
    assert "hw1.py has been edited, so it was kept" in teach.run("release", "hw1.toml")
    teach.set(exercise="kfold_mse")
    assert "The new version is hw1-new.py" in teach.run("release", "hw1.toml")
    assert teach.read(file) == edited
    assert "def kfold_mse" in teach.read("hw1-handout/hw1-new.py")
    assert "def kfold_mse" in teach.read("hw1-handout/hw1.ipynb")


def test_an_assignment_that_was_renamed_by_copying_can_be_carried_over(teach):
    teach.grade("in", {"ann.py": WRONG})
    teach.mark("ann", "fit_ols", 9, "--reason", "Shown in person")
    shutil.copy("hw1.toml", "hw01.toml")
    assert "is in hw1.toml too" in teach.run("grade", "hw01.toml", "in")
    (teach.folder / "hw1.toml").unlink()
    assert "set aside" in teach.run("rename", "hw1.toml", "hw01.toml")
    assert "gone" not in teach.run("term")
    assert teach.read("term-graded/term.csv").split() == [
        "student,id,hw01,total,max",
        "ann,ann,9,9,10",
    ]


def test_export_fills_in_the_roster_that_was_given_last(teach):
    other = teach.write("other.csv", 'Student,ID,Section,hw1 (7)\n"Roy, Bob",1002,B,')
    for file in (teach.write("canvas.csv", CANVAS.format("")), other, "canvas.csv"):
        teach.grade("in", DOWNLOAD, "--roster", file)
    assert "2 grades" in teach.run("export", "hw1.toml")
