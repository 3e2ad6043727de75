"""Accidents of a term that concern who is who, and who works with whom."""

import re
import unicodedata

import pytest
from accidents.instructor import LATE, RIGHT, WRONG, hours_ago, roster
from web.served import Visitor, server, text

GROUPS = 'groups = "groups.csv"\n'
OWLS = "student,group\n101,Owls\n102,Owls\n"
EVERYONE = roster("ann", "bob", "cy")


@pytest.mark.parametrize(
    ("listed", "groups"),
    [
        (roster("bob", "cy"), OWLS),
        (EVERYONE, "student,group\n102,Owls"),
        (EVERYONE, "student,group\n102,Owls\n101,Hawks\n103,Hawks"),
        (roster("bob", "cy"), "student,group\n102,Owls"),
    ],
    ids=["the roster", "the groups", "for another team", "both"],
)
def test_work_extension_and_attempts_stay_when_the_uploader_leaves(teach, listed, groups):
    policy = f'due = {hours_ago(30)}\nzone = "UTC"\nlate_penalty = 0.1\nmax_attempts = 2\n{GROUPS}'
    teach.set(policy + "extensions = { 101 = 3 }")
    teach.write("groups.csv", OWLS)
    teach.serve(EVERYONE)
    teach.student("101").hand_in(RIGHT)
    assert teach.served_totals() == {"Ann": "10", "Bob": "10"}
    teach.write("groups.csv", groups)
    teach.run("roster", teach.write("roster.csv", listed), "--yes")
    teach.set(policy)  # her line is tidied away
    assert teach.served_totals()["Bob"] == "10"
    page = teach.student("102").says("/work/hw1")
    assert "1 attempt left" in page
    assert "with your extension" in page


def test_a_time_stays_with_the_team_and_a_dissolved_team_keeps_its_grade(teach):
    teach.set(LATE + GROUPS + 'times = "times.csv"')
    teach.write("groups.csv", OWLS)
    teach.write("times.csv", "student,submitted\n101,2027-03-04 10:00")
    teach.grade("in", {"101.py": RIGHT}, "--roster", teach.write("roster.csv", EVERYONE))
    for groups in ("102,Owls", ""):
        teach.write("groups.csv", f"student,group\n{groups}")
        assert "Grades that changed" not in teach.grade("in")
        assert teach.totals() == {"101": "9", "Bob Roy_102": "9"}
    assert "Bob Roy_102: from 9/10 to no grade" in teach.run("forget", "hw1.toml", "Bob Roy")
    assert teach.totals() == {"101": "9"}


def test_a_row_that_names_nobody_is_reported_and_changes_nothing(teach):
    teach.set(GROUPS + "max_attempts = 1")
    teach.write("groups.csv", OWLS)
    staff = teach.serve(EVERYONE)
    teach.student("101").hand_in(RIGHT)
    teach.write("groups.csv", "student,group\n101,Owls\nBob Roi,Owls")
    assert "attempts are used" in teach.student("102").says("/work/hw1")
    assert teach.served_totals() == {"Ann": "10", "Bob": "10"}
    told = "groups.csv, line 3: There is no student 'Bob Roi'. Did you mean 'Bob Roy'?"
    assert told in staff.says("/staff/hw1")


def test_teams_whose_names_differ_only_in_order_are_two(teach):
    teach.set(GROUPS)
    teach.write("groups.csv", "student,group\nann,1-11\nbob,1-11\ncy,11-1\ndee,11-1")
    teach.grade("in", {"ann.py": RIGHT, "11-1.py": WRONG})
    assert teach.totals() == {"ann": "10", "bob": "10", "cy": "0", "dee": "0"}
    teach.write("groups.csv", "student,group\nann,11-1\nbob,11-1\ncy,1-11\ndee,1-11")
    assert "Grades that changed" not in teach.grade("in")  # they were only renumbered


def test_teammates_different_files_wait_and_removing_groups_parts_them(teach):
    teach.set(GROUPS)
    teach.write("groups.csv", "student,group\nann,Owls\nbob,Owls")
    assert "not clear which" in teach.grade("in", {"ann.py": RIGHT, "bob.py": WRONG})
    assert teach.totals() == {"ann": "", "bob": ""}
    teach.set()
    teach.grade("in")
    assert teach.totals() == {"ann": "10", "bob": "0"}


def test_a_corrected_id_is_the_same_student(teach):
    staff = teach.serve(EVERYONE)
    link = teach.links()["101"]
    teach.student("101").hand_in(RIGHT)
    said = text(staff.import_roster(EVERYONE.replace("101", "110")))
    assert "0 of them new" in said
    assert "Ann Lee no longer has the id 101" in said
    assert (teach.links()["110"], teach.served_totals()) == (link, {"Ann": "10"})


def test_two_records_are_joined_and_separated_again(teach):
    staff = teach.serve("Name,ID\nAnn Lee,101\nBob Roy,102")
    (old := teach.student("101")).hand_in(WRONG)
    asked = staff.import_roster("Name,ID\nAnn Lee,110\nBob Roy,102")
    assert "with the name of someone who is missing" in text(asked)
    staff.submit(asked)
    teach.student("110").hand_in(RIGHT)
    teach.served_totals()
    assert old.get("/work/").status_code == 401
    assert "Ann Lee_101: from 0/10 to 10/10" in teach.run("join", "101", "110")
    assert teach.served_totals() == {"Ann": "10"}
    assert "Your uploads" in old.says("/work/hw1")
    number = re.search(r'name="record" value="(\d+)"', staff.get("/people/").text)[1]
    assert "no longer part of" in text(staff.post("/people/separate", record=number))
    assert "Ann Lee_101,failed,0" in staff.get("/staff/hw1/grades.csv").text
    assert old.get("/work/").status_code == 401
    assert re.findall(r"  (roster|join|separate)  ", teach.run("log"))[-2:] == ["join", "separate"]


@pytest.mark.parametrize("columns", ["Name,ID\n{},7", "Name,ID,Email\n{0},7,{0[0]}@example.edu"])
def test_an_id_does_not_pass_to_someone_with_the_same_surname(teach, columns):
    staff = teach.serve(columns.format("Dev Patel"))
    before, file = teach.gradebook(), teach.write("new.csv", columns.format("Priya Patel"))
    assert "gives the id 7 of Dev Patel to Priya Patel" in teach.run("roster", file, status=2)
    assert "The roster was refused" in text(staff.import_roster(teach.read(file)))
    assert teach.gradebook() == before
    assert "Dev Patel is now called Priya Patel" in teach.run("roster", file, "--renamed", "7")


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ("Name\nAsh Reed\nash reed", "twice"),
        ("Name,ID\nZed Zo,1", "id 1 of Ash Reed to Zed Zo"),
        ("Name,ID\nAsh Quill,3\nFenna Quill,4", "id 3 of"),
        ("Name,ID\n", "lists no student"),
    ],
)
def test_a_roster_that_would_mix_people_up_is_refused(teach, listed, cause):
    teach.run("roster", teach.write("twins.csv", "Name,ID\nAsh Reed,1\nAsh Reed,2\nFenna Quill,3"))
    before = teach.gradebook()
    assert cause in teach.run("roster", teach.write("new.csv", listed), "--yes", status=2)
    assert teach.gradebook() == before


def test_neither_a_namesake_nor_another_systems_number_gets_someones_work(teach):
    staff = teach.serve("Name,ID\nAsh Reed,1\nAsh Reed,2\nFenna Quill,3")
    for number in "13":
        teach.student(number).hand_in(RIGHT)
    teach.served_totals()
    staff.submit(staff.import_roster("Name,ID\nAsh Reed,2\nFenna Quill,3"))
    staff.post("/staff/hw1/release", on="")
    assert "You handed nothing in" in teach.student("2").says("/work/hw1/results")
    canvas = 'Student,ID,Section,hw1 (9)\n"Vale, Box",3,A,\n"Quill, Fenna",50,A,\n"Reed, Ash",51,A,'
    assert "1 grade" in teach.run("export", "hw1.toml", teach.write("canvas.csv", canvas))
    assert teach.read("hw1-graded/upload/grades.csv").splitlines()[1:] == [
        '"Quill, Fenna",50,A,10.00'
    ]


def test_a_restart_with_the_old_roster_changes_nothing(teach):
    arguments = (teach.folder, "--roster", teach.write("roster.csv", roster("ann", "bob")))
    with server(*arguments) as (_, link):
        instructor = Visitor(link)
        instructor.post("/people/roster", files={"roster": ("new.csv", EVERYONE)})
        teach.run("roster", teach.write("later.csv", roster("ann", "cy")), "--yes")
        links = instructor.student_links()
    with server(*arguments) as (_, link):
        again = Visitor(link).student_links()
    assert {n: link[-40:] for n, link in again.items()} == {
        n: links[n][-40:] for n in ("101", "103")
    }


def test_removals_are_confirmed_and_whoever_comes_back_has_the_old_link(teach):
    staff = teach.serve(EVERYONE)
    links, bob = teach.links(), teach.student("102")
    section = teach.write("section.csv", roster("ann"))
    assert "Bob Roy; Cy Fox" in teach.run("roster", section, typed="n", status=2)
    assert "still in the class" in teach.grade("in", {"101.py": RIGHT}, "--roster", section)
    asked = staff.import_roster(roster("ann"))
    assert "No longer in the class: Bob Roy; Cy Fox" in text(asked)
    assert teach.links() == links
    staff.submit(asked)
    assert (list(teach.links()), bob.get("/work/").status_code) == (["101"], 401)
    assert "Back in the class" in text(staff.submit(staff.import_roster(EVERYONE)))
    assert (teach.links(), bob.get("/work/").status_code) == (links, 200)


@pytest.mark.parametrize(
    ("first", "second"), [("José", unicodedata.normalize("NFD", "José")), ("Ann", "ann")]
)
def test_a_files_name_is_one_student_however_it_is_spelt(teach, first, second):
    teach.grade("first", {f"{first}.py": WRONG})
    assert f"{first}: from 0/10 to 10/10" in teach.grade("second", {f"{second}.py": RIGHT})
    assert teach.totals() == {first: "10"}


def test_an_extension_ignores_accents_and_an_unknown_name_takes_no_page_down(teach):
    policy = f'due = {hours_ago(30)}\nzone = "UTC"\nlate_penalty = 0.1\n[extensions]\n'
    teach.set(policy + '"Zoe Muller" = 3\n"Bob Roi" = 3')
    staff = teach.serve("Name,ID\nZoë Müller,1\nBob Roy,2")
    for number in "12":
        teach.student(number).hand_in(RIGHT)
    assert teach.served_totals() == {"Zoë": "10", "Bob": "8"}
    told = "hw1.toml, line 7: There is no student 'Bob Roi'. Did you mean 'Bob Roy'?"
    assert told in staff.says("/staff/")
    assert told in staff.says("/staff/hw1")
    staff.post("/staff/hw1/release", on="")
    assert teach.student("2").get("/work/hw1/results").status_code == 200
    canvas = teach.write("canvas.csv", 'Student,ID,Section,hw1 (9)\n"Roy, Bob",2,A,')
    assert told in teach.run("export", "hw1.toml", canvas, status=2)


def test_an_extension_before_the_due_time_is_refused(teach):
    teach.set(LATE + "extensions = { ann = 2027-03-01 }")
    assert "before the due time" in teach.grade("in", {"ann.py": RIGHT}, status=2)


def test_a_team_made_by_mistake_is_undone_by_the_right_file(teach):
    teach.set(GROUPS)
    right = teach.write("groups.csv", "student,group\nann,Owls\nbob,Owls")
    teach.grade("first", {"ann.py": RIGHT, "cy.py": WRONG})
    teach.grade("later", {"dee.py": RIGHT + "#"})
    totals, rows = teach.totals(), teach.read(right)
    for mistake in ("cy,Hawks\ndee,Hawks", "cy,Owls"):
        teach.write(right, f"{rows}\n{mistake}")
        assert "cy: from 0/10 to 10/10" in teach.grade("later")
        teach.write(right, rows)
        assert "cy: from 10/10 to 0/10" in teach.grade("later")
        assert teach.totals() == totals


def test_teams_are_known_again_after_an_empty_file_and_new_numbers(teach):
    teach.set(GROUPS)
    rows = "student,group\nann,{0}\nbob,{0}\ncy,{1}\ndee,{1}"
    for groups in (rows.format(1, 2), "student,group", rows.format(2, 1)):
        teach.write("groups.csv", groups)
        said = teach.grade("in", {"ann.py": RIGHT, "cy.py": WRONG})
        assert teach.totals() == {"ann": "10", "bob": "10", "cy": "0", "dee": "0"}
    assert "has left" not in said


def test_separating_tells_both_records_and_renews_the_reports(teach):
    teach.grade("first", {"ann.py": WRONG})
    teach.grade("later", {"annie.py": RIGHT})
    teach.run("join", "ann", "annie")
    assert teach.totals() == {"annie": "10"}
    assert "ann: from 10/10 to 0/10" in teach.run("separate", "ann")
    assert teach.totals() == {"ann": "0", "annie": "10"}


def test_someone_put_in_a_team_by_a_typo_takes_and_leaves_nothing(teach):
    policy = f'due = {hours_ago(30)}\nzone = "UTC"\nlate_penalty = 0.1\n{GROUPS}'
    teach.set(policy + "extensions = { 103 = 9 }")
    teach.write("groups.csv", OWLS)
    teach.serve(EVERYONE)
    teach.student("101").hand_in(RIGHT)
    for rows, totals in [("103,Owls", ["10"] * 3), ("", ["8"] * 2)]:
        teach.write("groups.csv", OWLS + rows)
        assert list(teach.served_totals().values()) == totals


def test_work_matched_by_name_is_not_exported_once_a_namesake_hands_in(teach):
    def hand_in(number, work, *logins):
        header = "Username,Last Name,First Name,hw1 Points Grade,End-of-Line Indicator\n"
        file = teach.write("class.csv", header + "".join(f"#{n},Lee,Kim,,#\n" for n in logins))
        folder = f"{number}-555 - Kim Lee - Mar 3, 2027 412 PM"
        return teach.grade("in", {f"{folder}/hw.py": work}, "--roster", file)

    hand_in(104, RIGHT, "klee")
    assert "may be the other's work: Kim Lee_104" in hand_in(102, WRONG, "klee", "klee2")
    assert "no grade to export" in teach.run("export", "hw1.toml", status=2)
    teach.set('[students]\n"Kim Lee_102" = "klee"\n"Kim Lee_104" = "klee2"')
    teach.run("export", "hw1.toml")
    assert teach.read("hw1-graded/upload/grades.csv").split()[-2:] == [
        "#klee,0.00,#",
        "#klee2,10.00,#",
    ]


@pytest.mark.parametrize(
    "rows",
    ["Bob Roy,101,ann@example.edu\nAnn Lee,102,bob@example.edu", "Tim Moss,907,ann@example.edu"],
)
def test_an_address_alone_does_not_give_work_to_another_name(teach, rows):
    teach.run("roster", teach.write("roster.csv", EVERYONE))
    file = teach.write("new.csv", f"Name,ID,Email\n{rows}")
    assert "An id must stay with its student" in teach.run("roster", file, "--yes", status=2)


def test_ids_that_shift_between_students_are_confirmed_and_stay_distinct(teach):
    teach.run("roster", teach.write("roster.csv", EVERYONE))
    file = teach.write("new.csv", re.sub(r"10(\d)", lambda m: f"10{int(m[1]) % 3 + 1}", EVERYONE))
    assert "102 from Bob Roy to Ann Lee" in teach.run("roster", file, typed="y")
    teach.grade("in", {"101.py": RIGHT, "102.py": WRONG})
    teach.run("term")
    assert teach.read("term-graded/term.csv").splitlines()[1:] == [
        "Ann Lee,102,0,0,10",
        "Cy Fox,101,10,10,10",
    ]


def test_a_name_that_two_sections_share_replaces_nobodys_work(teach):
    teach.grade("a", {"Kim Lee.py": RIGHT}, "--roster", teach.write("a.csv", "Name,ID\nKim Lee,1"))
    said = teach.grade(
        "b", {"Kim Lee.py": WRONG}, "--roster", teach.write("b.csv", "Name,ID\nKim Lee,2")
    )
    assert "Not graded, since two students now have the name: Kim Lee" in said
    assert "Submitted nothing: Kim Lee (2)" in said
    assert teach.totals() == {"Kim Lee": "10"}


def test_an_extension_in_days_follows_the_due_time_after_its_holder_has_left(teach):
    policy = 'zone = "UTC"\nlate_penalty = 0.1\ntimes = "times.csv"\nextensions = { ann = 2 }\n'
    teach.write("times.csv", "student,submitted\nann,2027-03-05 10:00")
    for rows, day, total in [
        ("ann,Owls\nbob,Owls", 3, "10"),
        ("bob,Owls", 3, "10"),
        ("bob,Owls", 2, "9"),
    ]:
        teach.write("groups.csv", f"student,group\n{rows}")
        teach.set(f"due = 2027-03-0{day}\n{GROUPS}{policy}")
        teach.grade("in", {"ann.py": RIGHT})
        assert teach.totals() == {"ann": total, "bob": total}


def test_going_back_to_a_team_and_leaving_again_takes_no_work_from_anyone(teach):
    teach.set('groups = "groups.csv"')
    teach.write("groups.csv", "student,group\nann,A\nbob,A\ncy,B")
    teach.grade(
        "first", {"ann.py": WRONG}, "--roster", teach.write("r.csv", roster("ann", "bob", "cy"))
    )
    teach.grade("second", {"bob.py": RIGHT})
    for ann, bob in ("AB", "CB", "CA", "CB", "AB", "CB"):
        teach.write("groups.csv", f"student,group\nann,{ann}\nbob,{bob}\ncy,B")
        teach.grade("second")
        assert list(teach.totals().values()) == ["10", "10"]
