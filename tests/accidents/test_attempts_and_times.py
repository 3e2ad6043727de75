"""Accidents of a term that concern which attempt counts, and when it came in."""

import pytest
from accidents.instructor import LATE, RIGHT, WRONG, hours_ago, roster
from web.served import text

TIMES = LATE + 'times = "times.csv"\n'


def times(teach, *rows):
    teach.write("times.csv", "student,submitted\n" + "".join(f"ann,{row}\n" for row in rows))


def test_grading_an_earlier_folder_again_does_not_undo_a_resubmission(teach):
    teach.grade("first", {"ann.py": WRONG})
    assert "ann: from 0/10 to 10/10" in teach.grade("resubmitted", {"ann.py": RIGHT})
    before = teach.gradebook()
    assert "other work still counts for: ann" in teach.grade("first")
    assert (teach.totals(), teach.gradebook()) == ({"ann": "10"}, before)
    assert "ann: from 10/10 to 0/10" in teach.run("attempts", "hw1.toml", "ann", "--count", 1)
    assert "ann: from 0/10 to 10/10" in teach.grade("third", {"ann.py": RIGHT + "#"})


@pytest.mark.parametrize("later", [{"ann/writeup.pdf": "%PDF-1.4"}, {"ann.py": "import numpy"}])
def test_a_later_attempt_with_no_work_waits_for_a_choice(teach, later):
    teach.grade("first", {"ann.py": RIGHT})
    said = teach.grade("later", later)
    assert "ann: from 10/10 to waiting" in said
    assert "1 student (ann): the attempt that would count holds no work" in said
    assert "ann: from waiting to 10/10" in teach.run("attempts", "hw1.toml", "ann", "--count", 1)
    teach.run("attempts", "hw1.toml", "ann", "--count", "none")
    assert teach.totals() == {"ann": ""}


def test_staff_choose_an_attempt_on_the_students_page(teach):
    staff = teach.serve(roster("ann"))
    for work in (RIGHT, WRONG):
        teach.student("101").hand_in(work)
    assert teach.served_totals() == {"Ann": "0"}
    page = staff.post("/staff/hw1/students/Ann Lee_101/count", number=1)
    assert "Ann Lee_101: from 0/10 to 10/10" in text(page)


@pytest.mark.parametrize("is_listed_first", [True, False])
def test_a_second_attempt_does_not_take_the_firsts_time(teach, is_listed_first):
    teach.set(TIMES if is_listed_first else LATE)
    times(teach, "2027-03-03 10:00")
    teach.grade("first", {"ann.py": WRONG})
    teach.grade("second", {"ann.py": RIGHT})
    teach.set(TIMES)
    assert "when they handed in" in teach.grade("second")
    assert teach.totals() == {"ann": ""}
    times(teach, "2027-03-03 10:00", "2027-03-05 10:00")
    teach.grade("second")
    assert teach.totals() == {"ann": "8"}


def test_the_times_file_may_list_only_the_newest_attempt(teach):
    teach.set(TIMES + 'attempt = "best"')
    for folder, time in [("first", "2027-03-04 10:00"), ("second", "2027-03-06 10:00")]:
        times(teach, time)
        teach.grade(folder, {"ann.py": f"{RIGHT}# {folder}"})
    assert teach.totals() == {"ann": "9"}
    teach.set(TIMES)
    times(teach, "2027-03-05 10:00")  # the row had a mistake
    teach.grade("second")
    assert teach.totals() == {"ann": "8"}


def test_one_file_with_two_times_takes_the_earlier_if_the_first_attempt_counts(teach):
    times(teach, "2027-03-05 10:00", "2027-03-03 10:00")
    for rule, total in [("first", "10"), ("latest", "8"), ("first", "10")]:
        teach.set(TIMES + f'attempt = "{rule}"')
        teach.grade("in", {"ann.py": RIGHT})
        assert teach.totals() == {"ann": total}


@pytest.mark.parametrize(
    ("time", "total"),
    [("2027-11-07T06:10Z", "9"), ("2027-11-07 1:10 AM EST", "9"), ("2027-11-07 1:10 AM EDT", "10")],
)
def test_a_deadline_in_the_hour_that_repeats(teach, time, total):
    policy = 'due = 2027-11-07T01:30:00\nzone = "America/New_York"\nlate_penalty = 0.1\n'
    teach.set(policy + 'times = "times.csv"')
    times(teach, time)
    teach.grade("in", {"ann.py": RIGHT})
    assert teach.totals() == {"ann": total}


def test_an_extension_after_seeing_hidden_results_waits_for_staff(teach):
    policy = f'due = {hours_ago(-1)}\nzone = "UTC"\n'
    teach.set(policy)
    staff = teach.serve(roster("ann", "bob"))
    ann, bob = teach.student("101"), teach.student("102")
    for student in (ann, bob):
        student.hand_in(WRONG)
    teach.served_totals()
    staff.post("/staff/hw1/release", on="")
    assert "Your results" in ann.says("/work/hw1/results")
    teach.set(policy + "extensions = { 101 = 2, 102 = 2 }")
    assert "Receipt" in bob.hand_in(RIGHT)  # who never looked
    assert "no more work is taken" in ann.hand_in(RIGHT)
    assert "Ann Lee has seen results on hidden data" in staff.says("/staff/hw1")
    assert "now have an extension: Ann Lee." in staff.says("/staff/")
    staff.post("/staff/hw1/reopen", student=1)
    assert "Receipt" in ann.hand_in(RIGHT)
    assert teach.served_totals() == {"Ann": "10", "Bob": "10"}
    assert "Ann Lee_101: from 0/10 to 10/10" in staff.says("/staff/hw1/log")


def moodle(teach, state, day, number=31, **more):
    header = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n"
    row = f'Participant {number},Ann Lee,"{state}",,10.00,"Friday, {day} March 2027, 4:12 PM"'
    teach.set(LATE)
    files = {"Ann Lee_31_assignsubmission_file/hw.py": RIGHT}
    return teach.grade("in", files, "--roster", teach.write("sheet.csv", header + row), **more)


def test_a_moodle_extension_is_read_from_the_status(teach):
    moodle(teach, "Submitted for grading - 1 day 16 hours late", 5)
    granted = "Submitted for grading - Extension granted until: Saturday, 6 March 2027, 11:59 PM"
    assert "Ann Lee_31: from 8/10 to 10/10" in moodle(teach, granted, 5)


def test_a_draft_that_is_submitted_later_takes_that_time(teach):
    moodle(teach, "Draft (not submitted)", 2)
    assert "Ann Lee_31: from 10/10 to 8/10" in moodle(teach, "Submitted for grading", 5)


def test_another_assignments_worksheet_is_refused(teach):
    assert "another assignment's worksheet" in moodle(teach, "Submitted", 5, number=77, status=2)


def test_forgotten_uploads_can_be_brought_back(teach):
    teach.serve(roster("ann"))
    teach.student("101").hand_in(RIGHT)
    teach.served_totals()
    assert "from 10/10 to no grade" in teach.run("forget", "hw1.toml", "101")
    assert "from no grade to 10/10" in teach.run("forget", "hw1.toml", "101", "--undo")


def test_the_wrong_download_is_taken_back_at_once(teach):
    teach.grade("right", {"ann.py": RIGHT, "bob.py": RIGHT})
    teach.grade("wrong", {"ann.py": WRONG, "cy.py": WRONG})
    assert "Left out 2 attempts" in teach.run("forget", "hw1.toml", "--download", "wrong")
    assert teach.totals() == {"ann": "10", "bob": "10"}


def test_an_old_download_does_not_bring_back_a_late_flag(teach):
    teach.set(LATE)
    teach.grade("old", {"ann_LATE_1001_50001_a.py": RIGHT})
    teach.grade("extended", {"ann_1001_50001_a.py": RIGHT})
    teach.grade("old")
    assert teach.totals() == {"ann_1001": "10"}


@pytest.mark.parametrize(
    ("second", "rows"),
    [
        ({"ann.py": f"{WRONG}# again", "bob.py": RIGHT}, [("ann", 1), ("bob", 3), ("ann", 2)]),
        ({"ann.py": RIGHT, "bob.py": f"{WRONG}# again"}, [("ann", 1), ("bob", 2), ("ann", 3)]),
    ],
)
def test_teammates_attempts_get_the_times_in_their_own_rows(teach, second, rows):
    teach.set('times = "times.csv"\ngroups = "groups.csv"')
    teach.write("groups.csv", "student,group\nann,A\nbob,A")
    teach.write("times.csv", "student,submitted\n")
    teach.grade("first", {"ann.py": WRONG, "cy.py": WRONG})
    teach.write(
        "times.csv", "student,submitted\n" + "".join(f"{s},2027-01-0{d}T09:00Z\n" for s, d in rows)
    )
    teach.grade("second", second)
    assert teach.totals() == {"ann": "10", "bob": "10", "cy": "0"}


def test_forming_a_team_keeps_the_times_that_are_known(teach):
    settings = 'times = "times.csv"\ndue = 2027-01-02\ncutoff = 2027-01-02\nzone = "UTC"\n'
    teach.set(settings)
    rows = "student,submitted\nann,2027-01-02T09:00Z\nbob,2027-01-03T09:00Z\n"
    teach.write("times.csv", rows)
    teach.grade("first", {"ann.py": RIGHT, "bob.py": WRONG})
    # Bob hands in for the new team, and its row is under Ann's name.
    teach.write("times.csv", f"{rows}ann,2027-01-04T09:00Z\n")
    teach.set(f'{settings}groups = "groups.csv"')
    teach.write("groups.csv", "student,group\nann,A\nbob,A")
    teach.grade("second", {"bob.py": f"{WRONG}# again"})
    assert teach.totals() == {"ann": "10", "bob": "10"}
