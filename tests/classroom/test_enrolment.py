"""Links as the roster changes, and whose work an upload is."""

from datetime import UTC, datetime

import pytest
from support import code

from grader import StatgradeError
from grader.classroom import enrolment, marking
from grader.classroom.classroom import turn
from grader.classroom.locker import Locker
from grader.course.course import Course
from grader.course.standing import Standing
from grader.gradebook.records import Change

TWINS = b"Name,ID\nAsh Reed,1\nAsh Reed,2\nFenna Quill,3"


@pytest.fixture
def current(tmp_path):
    (tmp_path / "hw1.toml").write_text('exercises = ["fit_ols"]\nby_hand = { style = 5 }')
    with Course(tmp_path) as course:
        enrolment.enrol(course.links, "roster.csv", TWINS)
        turn(course.book("hw1"), "open", True, "")
        yield Standing(tmp_path / "hw1.toml", course)


def links(current):
    return {link.person: link for link in current.course.links.of("student")}


def hand_in(current, person, text=""):
    files = [("hw.py", code(f"# {person} {text}").encode())]
    return Locker(current, links(current)[person]).hand_in(files, datetime.now(UTC))


def owners(current):
    people = current.people().students
    return {h.student: s.person and s.person.ids[0] for s in people for h in s.handins}


def test_a_new_roster_keeps_ends_and_adds_links(current):
    enrolment.revoke(current.course.links, links(current)["3"], renew=False)
    before = links(current)
    roster = b"ID;Name\n--;--\n2.0;Reed, Ash\n3;Fenna Vale\n4;Ash Reed"
    said = enrolment.enrol(current.course.links, "roster.csv", roster)
    assert said == "The class has 3 students, 1 of them new. No longer in it: Ash Reed."
    after = links(current)
    assert [after[person].token for person in "123"] == [None, before["2"].token, None]
    assert after["4"].token not in {link.token for link in before.values()}


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        (b"Name\nAsh Reed\nash reed", "twice"),
        (b"Name,ID\nAsh Reed,9", "no id of any student"),
        (b"Name,ID\nZed Zo,1", "id 1 of Ash Reed to Zed Zo"),
        (b"Name,ID\nAsh Quill,3\nFenna Quill,4", "id 3 of"),
    ],
)
def test_a_roster_that_would_mix_people_up_is_refused(current, roster, cause):
    before = links(current)
    with pytest.raises(StatgradeError, match=cause):
        enrolment.enrol(current.course.links, "roster.csv", roster)
    assert links(current) == before


def test_the_work_of_one_who_left_goes_to_no_namesake(current):
    hand_in(current, "1")
    enrolment.enrol(current.course.links, "roster.csv", b"Name,ID\nAsh Reed,2\nFenna Quill,3")
    assert owners(current) == {"1": None}
    assert Locker(current, links(current)["2"]).grade() is None


def test_ids_of_another_kind_are_not_taken_for_ours_and_marks_stay(current):
    for person in "13":
        hand_in(current, person)
    [fenna] = [student for student in current.people().students if student.name == "Fenna Quill"]
    marking.save(current, [fenna], "7", Change("", "override", "total", reason="Agreed"), 0)
    canvas = 'Student,ID,Section\n"Vale, Box",3,A\n"Quill, Fenna",50,A\n"Reed, Ash",51,A'
    current.take_roster("canvas.csv", canvas.encode())
    assert owners(current) == {"3": "50", "1": None}
    assert Locker(current, links(current)["3"]).grade().total == 7


def test_a_group_is_marked_once_and_new_work_is_marked_again(current, tmp_path):
    (tmp_path / "groups.csv").write_text("student,group\n1,Owls\n3,Owls")
    with current.file.open("a") as file:
        file.write('\ngroups = "groups.csv"')
    current = Standing(current.file, current.course)

    def answers():
        return marking.answers(current, "style", current.grades()[0])

    handin = hand_in(current, "3")
    [answer] = answers()
    marking.save(
        current, answer.students, "4", Change("", "mark", "style", digest=handin.digest), 0
    )
    assert [grade.result.adjustments[0].points for grade in current.grades()[0]] == [4, 4]
    assert answers()[0].is_marked
    hand_in(current, "3", "again")
    assert not answers()[0].is_marked
    assert [grade.result.adjustments[0].points for grade in current.grades()[0]] == [None, None]


def test_files_may_still_name_one_who_left(current, tmp_path):
    (tmp_path / "groups.csv").write_text("student,group\n1,Owls\n3,Owls")
    with current.file.open("a") as file:
        file.write('\ngroups = "groups.csv"\ndue = 2099-01-01T00:00:00Z\nextensions = { 1 = 2 }')
    hand_in(current := Standing(current.file, current.course), "3")
    enrolment.enrol(current.course.links, "roster.csv", b"Name,ID\nAsh Reed,2\nFenna Quill,3")
    assert [grade.student.name for grade in current.grades()[0]] == ["Fenna Quill"]
