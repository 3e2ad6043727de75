"""Accidents of a term that concern marks, overrides and regrades."""

import csv
import io
import re

import pytest
from accidents.instructor import RIGHT, WRONG, roster
from web.served import text

LAB, QUESTION, SHEET = "advertising_lab", "newspaper_effect", "hw1-graded/written.csv"
BY_HAND = f"by_hand = {{ {QUESTION} = 5 }}\n"
STYLE = "by_hand = { style = 5 }\n"
SHORTCUT = """from sklearn.linear_model import LinearRegression as L
def fit_ols(X, y): return [L().fit(X, y).intercept_, *L().fit(X, y).coef_]"""


def answer(written):
    return f"open('advertising.csv')\nr2 = 5\n{QUESTION} = {written!r}"


def filled(teach, copy, **cells):
    """Save a copy of the sheet with these cells typed in each row."""
    rows, table = list(csv.DictReader(io.StringIO(teach.read(SHEET)))), io.StringIO()
    writer = csv.DictWriter(table, rows[0])
    writer.writeheader()
    writer.writerows(row | cells for row in rows)
    return teach.write(copy, table.getvalue())


@pytest.mark.parametrize(("points", "style", "ann"), [(50, 10, 54), (5, 1, 5.4)])
def test_marks_and_overrides_keep_their_share(teach, points, style, ann):
    teach.set(STYLE)
    teach.grade("in", {"ann_1001_50001_a.py": WRONG, "bob_1002_50002_a.py": WRONG})
    teach.mark("ann", "fit_ols", 10, "--reason", "Shown in person")
    teach.mark("ann", "style", 2)
    teach.mark("bob", "total", 15, "--reason", "Excused")
    teach.set(f"points = {points}\nby_hand = {{ style = {style} }}")
    canvas = "Student,ID,Section,hw1 (9)\n Points Possible,,,100.00\nAnn,1001,A,\nBob,1002,A,"
    said = teach.run("export", "hw1.toml", teach.write("canvas.csv", canvas))
    most = points + style
    assert f"ann_1001: from 12/15 to {ann}/{most}" in said
    uploaded = [line.split(",")[-1] for line in teach.read("hw1-graded/upload/grades.csv").split()]
    assert uploaded[-2:] == ["90.00", "100.00"]


def test_a_copy_of_the_sheet_does_not_mark_a_newer_answer(teach):
    teach.set(BY_HAND, LAB)
    teach.grade("first", {"ann.py": answer("No"), "bob.py": answer("No")})
    copy = filled(teach, "copy.csv", points="4")
    teach.grade("later", {"ann.py": answer("Yes"), "bob.py": answer("No") + "\n# tidied"})
    assert "(ann) marks another answer than the one that now counts" in teach.mark("--from", copy)
    assert teach.totals() == {"ann": "", "bob": "4"}


@pytest.mark.parametrize("is_our_sheet", [True, False])
def test_importing_a_sheet_again_does_not_revert_a_correction(teach, is_our_sheet):
    teach.set(BY_HAND, LAB)
    teach.grade("in", {"ann.py": answer("No"), "bob.py": answer("No")})
    own = f"student,item,points\nann,{QUESTION},4\nbob,{QUESTION},4"
    copy = filled(teach, "copy.csv", points="4") if is_our_sheet else teach.write("copy.csv", own)
    teach.mark("--from", copy)
    assert "ann: from 4/15 to 2/15" in teach.mark("ann", QUESTION, 2)
    before, said = teach.gradebook(), teach.mark("--from", copy)
    assert re.search(r"Line 2 \(ann\) gives \w+ 4, but .* has since given 2, and that stands", said)
    assert (teach.totals(), teach.gradebook()) == ({"ann": "2", "bob": "4"}, before)
    teach.write(copy, teach.read(copy).replace(",4", ",3"))  # a marker corrects their own copy
    teach.mark("--from", copy)
    assert teach.totals()["bob"] == "3"


def test_two_markers_copies_do_not_overwrite_each_other(teach):
    teach.set(BY_HAND, LAB)
    teach.grade("in", {"ann.py": answer("No")})
    one, other = filled(teach, "one.csv", points="4"), filled(teach, "other.csv", points="1")
    teach.mark("--from", one)
    assert "has since given 4" in teach.mark("--from", other)
    assert teach.totals() == {"ann": "4"}


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ({"points": "4/5"}, "Saved 1 change"),
        ({"saved": "4"}, "has '4' under `saved`"),
        ({"reason": "Ask her about this"}, "has a comment but no points"),
    ],
)
def test_nothing_typed_in_the_sheet_is_lost(teach, cells, told):
    teach.set(BY_HAND, LAB)
    teach.grade("first", {"ann.py": answer("No")})
    typed = teach.read(filled(teach, SHEET, **cells))
    assert "written.csv has been edited" in teach.grade("later", {"bob.py": answer("Yes")})
    assert teach.read(SHEET) == typed
    assert "bob,Yes" in teach.read("hw1-graded/written-new.csv")
    assert told in teach.mark("--from", SHEET)
    assert teach.read("hw1-graded/written-imported-1.csv") == typed
    assert "bob,Yes" in teach.read(SHEET)
    assert not (teach.folder / "hw1-graded/written-new.csv").exists()


def test_a_written_answer_is_found_alone_or_in_a_second_file(teach):
    teach.set(BY_HAND, LAB)
    second = {"bob/lab.py": "open('advertising.csv')\nr2 = 5", "bob/why.py": f"{QUESTION} = 'Bob'"}
    teach.grade("in", {"ann.py": f"{QUESTION} = 'Ann'", **second})
    rows = csv.DictReader(io.StringIO(teach.read(SHEET)))
    assert {row["student"]: row["answer"] for row in rows} == {"ann": "Ann", "bob": "Bob"}


def test_a_team_is_marked_once_and_new_work_is_marked_again(teach):
    teach.set(STYLE + 'groups = "groups.csv"')
    teach.write("groups.csv", "student,group\nann,Owls\nbob,Owls")
    teach.grade("first", {"ann.py": RIGHT})
    teach.mark("bob", "style", 4)
    assert teach.totals() == {"ann": "14", "bob": "14"}
    teach.mark("bob", "style", 1, "--override", "--reason", "Did not take part")
    assert teach.totals() == {"ann": "14", "bob": "11"}
    assert "ann: from 14/15 to waiting" in teach.grade("later", {"bob.py": RIGHT + "#"})


def test_a_mark_returns_with_its_rubric_lines_when_an_override_is_taken_back(teach):
    teach.set(STYLE)
    staff, own = teach.serve(roster("ann")), "/staff/hw1/students/Ann Lee_101"
    teach.student("101").hand_in(RIGHT)
    teach.served_totals()
    address = staff.get("/staff/hw1/mark/?item=style").request.path
    page = staff.post(f"{address}/rubric?item=style", text="Clear", worth="4")
    staff.submit(page, points="4", ticked="1", comment="")
    said = text(staff.post(own, item="0 style", points="1", reason="Copied"))
    assert "Ann Lee_101: from 14/15 to 11/15" in said
    assert "style, marked by hand: Clear (+4)" in text(
        staff.post(own, item="1 style", points="none", reason="-")
    )
    assert teach.served_totals() == {"Ann": "14"}
    page = staff.get(f"{address}?item=style")
    assert 'value="1" checked' in page.text
    assert "Answer 1: from 14/15 to 13/15" in text(staff.submit(page, points="3", comment=""))


def test_someone_with_an_override_and_no_work_can_be_marked(teach):
    teach.set(STYLE)
    staff = teach.serve(roster("ann", "bob"))
    teach.student("101").hand_in(RIGHT)
    staff.post("/staff/hw1/students/Bob Roy_102", item="0 fit_ols", points="8", reason="Oral")
    assert "0 of 2 marked" in staff.says("/staff/hw1")
    for _ in range(2):
        staff.submit(staff.get("/staff/hw1/mark/?item=style"), points="3", comment="")
    assert "2 of 2 marked" in staff.says("/staff/hw1")
    assert teach.served_totals() == {"Ann": "13", "Bob": "11"}


def test_never_lower_can_be_undone_and_done_again(teach):
    teach.set("allow_shortcuts = true")
    teach.grade("in", {"ann.py": SHORTCUT})
    teach.set()
    assert "Grades that changed" not in teach.run("regrade", "hw1.toml", "--never-lower")
    assert "ann: from 10/10 to 0/10" in teach.run("regrade", "hw1.toml")
    assert "ann: from 0/10 to 10/10" in teach.run("regrade", "hw1.toml", "--never-lower")


def test_a_regrade_from_the_browser_is_logged_with_before_and_after(teach):
    teach.set("allow_shortcuts = true")
    staff = teach.serve(roster("ann"))
    teach.student("101").hand_in(SHORTCUT)
    assert teach.served_totals() == {"Ann": "10"}
    teach.set()
    staff.post("/staff/hw1/regrade")
    assert teach.served_totals() == {"Ann": "0"}
    change = "Ann Lee_101: from 10/10 to 0/10 (fit_ols from 10 to 0)"
    assert f"regrade {change}" in staff.says("/staff/hw1")
    assert f"Instructor  regrade\n    {change}" in teach.run("log", "hw1.toml")


def test_an_override_typed_before_the_points_changed_is_not_saved(teach):
    staff = teach.serve(roster("ann"))
    page = staff.get("/staff/hw1/students/Ann Lee_101")
    teach.set("points = 50")
    assert "points have changed" in text(
        staff.submit(page, item="0 fit_ols", points="10", reason="Oral")
    )
    assert teach.served_totals() == {}
