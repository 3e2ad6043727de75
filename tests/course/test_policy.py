"""Late work, attempts, groups and rosters."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from course.lms import write_zip
from support import code, make_course, statgrade

import grader
from grader.assignments.late_policy import LatePolicy
from grader.lms.dates import moment
from grader.practice.worksheet import notebook_json

pytestmark = pytest.mark.usefixtures("shared_sandbox")
RIGHT, WRONG = code("ols_lstsq"), code("ols_no_intercept")
ZONE = ZoneInfo("America/New_York")
LATE = 'due = 2027-03-03\nzone = "UTC"\nlate_penalty = 0.1\n'


def totals(folder, files, settings="", roster=None):
    assignment, _ = make_course(folder, {}, f'exercises = ["fit_ols"]\n{settings}')
    if roster:
        (folder / "roster.csv").write_text(roster, "utf-8")
    download = write_zip(folder / "download.zip", files)
    graded = grader.grade(assignment, download, roster=roster and folder / "roster.csv")
    return {key: result.total for key, result in graded.results.items()}, " ".join(graded.unsettled)


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-13 23:59", "2027-03-14T04:59:30Z", "13/03/2027 23:59", "3/13/27 11:59 PM"),
        *("13.3.2027", "March 13, 2027 at 11:59pm EST", "2027-03-14 06:59 UTC+2"),
    ],
)
def test_spellings_of_a_time(text):
    assert moment(text, ZONE) == datetime(2027, 3, 14, 4, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("03/04/2027", "either way round"), ("March 4", "lacks"), ("2027-03-04 10:00 IST", "cannot")],
)
def test_an_ambiguous_time_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        moment(text, ZONE)


@pytest.mark.parametrize(
    ("time", "extension", "share"),
    [
        ("2027-03-14 00:14", 0, 0),
        ("2027-03-14 00:15", 0, 0.1),
        ("2027-03-15 00:14", 0, 0.1),  # the clocks have changed
        ("2027-03-15 00:15", 0, 0.2),
        ("2027-03-17 00:00", 0, 1),
        ("2027-03-17 00:00", 2, 0.1),
    ],
)
def test_days_late(time, extension, share):
    policy = LatePolicy.of("America/New_York", "2027-03-13", 15, 0.1, "2027-03-16")
    assert policy.lateness(moment(time, ZONE), None, policy.extended("", extension)).share == share


@pytest.mark.parametrize(
    ("settings", "total"),
    [("", 0), ('attempt = "first"', 0), ('attempt = "best"', 9), ("cutoff = 2027-03-05", 9)],
)
def test_which_attempt_counts(tmp_path, settings, total):
    attempts = {"01": WRONG, "04": RIGHT, "06": WRONG}
    files = {f"HW_ash_attempt_2027-03-{day}-10-00-00_hw.py": text for day, text in attempts.items()}
    assert totals(tmp_path, files, LATE + settings)[0] == {"ash": total}


def test_a_late_flag_without_a_time_waits_and_an_older_download_does_not_take_over(tmp_path):
    found, said = totals(
        tmp_path, {"ash_1001_50002_a.py": RIGHT, "box_LATE_1002_50003_a.py": RIGHT}, LATE
    )
    assert found == {"ash_1001": 10, "box_1002": None}
    assert "when they handed in" in said
    assert totals(tmp_path, {"ash_1001_50001_a.py": WRONG}, LATE)[0] == found


def test_a_canvas_group_shares_its_work(tmp_path):
    roster = 'Student,ID,Section\n"Ash, A",1001,1\n"Box, B",1002,1\n"Fig, F",1003,1'
    files = {"teamheron_1001_50001_a.py": RIGHT}
    found, said = totals(tmp_path, files, roster=roster)
    assert (len(found), "set `groups`" in said) == (1, True)
    (tmp_path / "g.csv").write_text(
        "name,canvas_user_id,group_name\nx,1001,Team Heron\ny,1002,Team Heron"
    )
    found, said = totals(tmp_path, files, 'groups = "g.csv"')
    assert found == {"Ash, A_1001": 10, "Box, B_1002": 10}
    assert said == "Submitted nothing: Fig, F."


def test_a_moodle_groups_number_is_not_taken_for_a_students(tmp_path):
    rows = [(88, "Fig Lane", "Wren"), (89, "Ash Reed", "Heron"), (90, "Box Vale", "Heron")]
    roster = "Identifier,Full name,Group,Grade,Maximum grade\n"
    roster += "".join(f"Participant {n},{name},{group},,10.00\n" for n, name, group in rows)
    found, _ = totals(tmp_path, {"Heron_88_assignsubmission_file/a.py": RIGHT}, roster=roster)
    assert found == {"Ash Reed_89": 10, "Box Vale_90": 10}


def test_two_students_of_one_name_are_never_guessed(tmp_path):
    roster = "Username,Last Name,First Name,End-of-Line Indicator\n#ar1,Reed,Ash,#\n#ar2,Reed,Ash,#"
    files = {f"{n}-77 - Ash Reed - Mar 3, 2027 412 PM/a.py": t for n, t in [(1, RIGHT), (2, WRONG)]}
    assert (
        "Matched no one on the roster: Ash Reed_1; Ash Reed_2"
        in totals(tmp_path, files, roster=roster)[1]
    )
    said = totals(tmp_path, files, '[students]\n"Ash Reed_1" = "ar2"\n"Ash Reed_2" = "ar1"')[1]
    assert said == ""


def worksheet(*rows):
    header = "Identifier,Full name,Group,Grade,Maximum grade,Last modified (submission),Due date\n"
    return header + "".join("Participant {},{},{},,10.00,{},{}\n".format(*row) for row in rows)


def test_a_fresh_worksheet_does_not_make_old_files_late(tmp_path):
    file = "Ash Reed_31_assignsubmission_file/a.py"
    early, late = ((31, "Ash Reed", "", f"{day} March 2027 9:00 AM", "") for day in (2, 6))
    assert totals(tmp_path, {file: RIGHT}, LATE, worksheet(early))[0] == {"Ash Reed_31": 10}
    found, said = totals(tmp_path, {file: RIGHT}, LATE, worksheet(late))
    assert (found, "Download both again" in said) == ({"Ash Reed_31": 10}, True)
    assert totals(tmp_path, {file: RIGHT + "#"}, LATE)[0] == {"Ash Reed_31": 7}
    assert totals(tmp_path, {file: RIGHT}, LATE)[0] == {"Ash Reed_31": 7}
    extended = worksheet((*late[:4], "7 March 2027 9:00 AM"))
    assert totals(tmp_path, {file: RIGHT}, LATE, extended)[0] == {"Ash Reed_31": 10}


def test_a_mark_follows_a_group_to_its_members_even_under_anonymous_marking(tmp_path):
    files = {"Heron_31_assignsubmission_file/a.py": WRONG}
    totals(tmp_path, files)
    statgrade("mark", tmp_path / "hw1.toml", "Heron_31", "total", 9, "--reason", "Agreed")
    roster = worksheet((31, "", "Owl", "", ""), (32, "", "Heron", "", ""))
    assert totals(tmp_path, files, roster=roster)[0] == {"32": 9}


def test_ids_of_two_kinds_do_not_mix(tmp_path):
    roster = "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#7,Reed,Ash,#\n#8,Vale,Box,#"
    files = {
        f"{who} - Mar 3, 2027 412 PM/a.py": RIGHT for who in ("8-1 - Ash Reed", "9-1 - Box Vale")
    }
    totals(tmp_path, files, roster=roster)
    statgrade("mark", tmp_path / "hw1.toml", "Box Vale", "total", 3, "--reason", "Agreed")
    assert totals(tmp_path, files)[0] == {"Ash Reed_8": 10, "Box Vale_9": 3}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ash_1001_link.html": "", "box_1002_50001_a.py": RIGHT}, {"box_1002": 10}),
        (
            {
                "H_ash_attempt_2027-03-01-10-00-00_a.py": RIGHT,
                "H_ash_attempt_2027-03-02-10-00-00.txt": "",
            },
            {"ash": 10},
        ),
        ({f"1-2 - Ash - {day} mars 2027 1612/a.py": RIGHT for day in (3, 10)}, {"Ash_1": None}),
    ],
)
def test_no_zero_for_an_attempt_without_files_or_in_unknown_order(tmp_path, files, expected):
    assert totals(tmp_path, files)[0] == expected


def test_the_best_attempt_is_the_same_before_and_after_marking(tmp_path):
    settings = 'exercises = ["fit_ols"]\nattempt = "best"\nby_hand = { style = 5 }'
    for work in (RIGHT, WRONG):
        course = make_course(tmp_path, {"ash.py": work}, settings)
        result = grader.grade(*course).results["ash"]
    assert (result["fit_ols"].score, result.total) == (10, None)
    assert not statgrade("mark", course[0], "ash", "style", "4").returncode
    assert grader.grade(*course).results["ash"].total == 14


def test_a_mark_counts_for_new_work_only_if_the_written_answer_is_the_same(tmp_path):
    settings = 'exercises = ["advertising_lab"]\nby_hand = { newspaper_effect = 5 }'
    found = []
    for r2, answer in [(1, "No"), (2, "No"), (2, "Yes")]:
        work = f"open('advertising.csv')\nr2 = {r2}\nnewspaper_effect = '{answer}'"
        course = make_course(tmp_path, {"ash.py": work}, settings)
        found.append(grader.grade(*course).results["ash"].total)
        if r2 == 1:
            statgrade("mark", course[0], "ash", "newspaper_effect", "4")
    assert found == [None, 4, None]


def test_one_file_can_be_the_roster_and_the_groups(tmp_path):
    roster = "Username,Group\nash,Owls\nbox,Owls"
    found, _ = totals(tmp_path, {"ash.py": RIGHT}, 'groups = "roster.csv"', roster)
    assert found == {"ash": 10, "box": 10}


def test_points_can_be_raised_from_nothing(tmp_path):
    assert totals(tmp_path, {"ash.py": RIGHT}, "points = 0")[0] == {"ash": 0}
    assert totals(tmp_path, {"ash.py": RIGHT}, "points = 5")[0] == {"ash": 5}


def test_a_module_that_a_notebook_writes_may_be_handed_in_too(tmp_path):
    notebook = notebook_json([("code", "%%writefile helpers.py\nx = 1")])
    files = {"ash/a.ipynb": notebook, "ash/helpers.py": "x = 1", "ash/z.py": RIGHT, "box.py": RIGHT}
    assert totals(tmp_path, files)[0] == {"ash": 10, "box": 10}


def test_a_score_that_is_brought_back_is_shown(tmp_path):
    shortcut = "from sklearn.linear_model import LinearRegression as L\n"
    shortcut += "def fit_ols(X, y): return [L().fit(X, y).intercept_, *L().fit(X, y).coef_]"
    assert totals(tmp_path, {"ash.py": shortcut}, "allow_shortcuts = true")[0] == {"ash": 10}
    assert totals(tmp_path, {"ash.py": shortcut})[0] == {"ash": 0}
    said = statgrade("regrade", tmp_path / "hw1.toml", "--never-lower").stdout
    assert "ash fit_ols 0 10" in " ".join(said.split())
