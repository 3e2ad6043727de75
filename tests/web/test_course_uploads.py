"""Deadlines, attempts and faults, as a student meets them; and kills of the server."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from support import code, statgrade
from web.served import ROSTER, Visitor, server, text

import grader

RIGHT, WRONG = code("ols_lstsq"), code("ols_no_intercept")
LOOP = "def fit_ols(X, y):\n    while True: pass"
FLAKY = """
from pathlib import Path
from grader.authoring import Exercise
from grader.compare import Numbers

def doubled(x):
    if Path(__file__).parents[1].joinpath("broken").exists():
        raise OSError("a secret of the instructor's")
    return 2 * x

exercise = Exercise(doubled, "Double it\\n\\nReturn 2x.", answer=Numbers(), example=(1.0,))

@exercise.case("a number")
def number(rng):
    return (rng.normal(),)
"""


def hours_ago(hours):
    return f"{datetime.now(UTC) - timedelta(hours=hours):%Y-%m-%dT%H:%M:%S}"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "first.toml").write_text('exercises = ["fit_ols"]')
    with server(folder) as (_, link):
        yield folder, Visitor(link), ROSTER.splitlines()


@pytest.fixture
def set_up(served, request):
    """An assignment that is open, named after the test, and new students for it."""
    folder, instructor, roster = served
    name = re.sub(r"\W", "", request.node.name)

    def set_up(settings="", exercise="fit_ols", size=2):
        ids = [f"s{len(roster) + number}" for number in range(size)]
        roster.extend(f"Student {id_},{id_}," for id_ in ids)
        instructor.post("/people/roster", files={"roster": ("roster.csv", "\n".join(roster))})
        settings = f'exercises = ["{exercise}"]\nzone = "UTC"\n{settings}'
        (folder / f"{name}.toml").write_text(settings.replace("FIRST", ids[0]))
        assert instructor.post(f"/staff/{name}/open", on="").ok
        links = instructor.student_links()
        return name, instructor, *(Visitor(links[id_]) for id_ in ids)

    return set_up


def totals(instructor, name):
    return [row["total"] for row in instructor.settled(name).values()]


def test_a_deadline_closes_uploads_but_for_an_extension(set_up):
    name, instructor, extended, late = set_up(f"due = {hours_ago(1)}\nextensions = {{ FIRST = 1 }}")
    assert "deadline has passed" in text(late.hand_in(name, RIGHT))
    assert "Receipt" in text(extended.hand_in(name, RIGHT))
    assert totals(instructor, name) == ["10"]

    instructor.post(f"/staff/{name}/release", on="")
    assert extended.get(f"/work/{name}/results").status_code == 403
    assert "Receipt for upload 2" in text(extended.hand_in(name, WRONG))


def test_late_work_is_warned_and_penalised_until_the_cutoff(set_up, served):
    policy = f"due = {hours_ago(30)}\nlate_penalty = 0.1\ncutoff = "
    name, instructor, one, other = set_up(policy + hours_ago(-1))
    assert "costs 20% of the maximum" in text(one.get(f"/work/{name}"))
    one.hand_in(name, RIGHT)
    assert totals(instructor, name) == ["8"]
    file = served[0] / f"{name}.toml"
    file.write_text(file.read_text().partition("cutoff")[0] + f"cutoff = {hours_ago(1)}")
    assert "deadline has passed" in text(other.hand_in(name, RIGHT))


def test_attempts_are_counted_once_even_when_sent_together(set_up):
    name, instructor, student = set_up("max_attempts = 2", size=1)
    assert "is empty" in text(student.hand_in(name, b""))
    for _ in range(2):
        assert "Receipt for upload 1" in text(student.hand_in(name, WRONG))
    with ThreadPoolExecutor(4) as pool:
        sent = pool.map(lambda number: student.hand_in(name, f"{RIGHT}\n# {number}"), range(4))
    assert sorted(response.status_code for response in sent) == [200, 400, 400, 400]
    assert "All 2 of your attempts are used" in text(student.get(f"/work/{name}"))
    assert totals(instructor, name) == ["10"]


def test_a_grader_error_uses_no_attempt(set_up, served):
    (served[0] / "exercises").mkdir()
    (served[0] / "exercises/doubled.py").write_text(FLAKY)
    name, instructor, student = set_up('max_attempts = 1\nattempt = "first"', "doubled", size=1)
    (served[0] / "broken").touch()
    student.hand_in(name, "def doubled(x): return x + 1")
    assert "a secret" not in student.wait_for(f"/work/{name}/1", "used none of your attempts")
    assert totals(instructor, name) == [""]
    (served[0] / "broken").unlink()
    instructor.post(f"/staff/{name}/regrade")
    assert totals(instructor, name) == ["0"]
    assert "1 attempt left" in text(student.get(f"/work/{name}"))
    student.hand_in(name, "def doubled(x): return x + x")
    assert totals(instructor, name) == ["10"]


def test_a_group_shares_its_work_its_attempts_and_its_extension(set_up, served):
    settings = f'due = {hours_ago(1)}\nmax_attempts = 2\ngroups = "groups.csv"'
    ids = [f"s{len(served[2]) + number}" for number in range(3)]
    (served[0] / "groups.csv").write_text("id,group\n" + "".join(f"{i},Owls\n" for i in ids))
    name, instructor, *group = set_up(settings + "\nextensions = { FIRST = 1 }", size=3)
    group[0].hand_in(name, WRONG)
    instructor.post(f"/staff/{name}/release", on="")
    assert group[2].get(f"/work/{name}/results").status_code == 403
    assert "handed in for your group" in text(group[1].get(f"/work/{name}"))
    group[1].hand_in(name, RIGHT)
    assert "attempts are used" in text(group[2].hand_in(name, WRONG))
    assert totals(instructor, name) == ["10"] * 3


def test_work_from_elsewhere_does_not_replace_a_later_upload(set_up, served, tmp_path):
    name, instructor, *students = set_up()
    first, second = (line.split(",")[1] for line in served[2][-2:])
    downloads = {"plain": f"{first}.py", "canvas": f"student{second}_4711_880005_hw.py"}
    for folder, file in downloads.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / file).write_text(WRONG)
    for _ in range(2):
        for folder in downloads:
            grader.grade(served[0] / f"{name}.toml", tmp_path / folder)
        for student in students:
            student.hand_in(name, RIGHT)
    assert totals(instructor, name) == ["10", "10"]


def test_a_slip_in_the_assignment_file_locks_nobody_out(set_up, served):
    name, instructor, one, other = set_up(f"due = {hours_ago(-1)}")
    file = served[0] / f"{name}.toml"
    sound = file.read_text()
    for student, slip, told in [
        (one, "points = [", "not valid TOML"),
        (other, "extensions = { Fena = 2 }", "no student 'Fena'"),
    ]:
        file.write_text(f"{sound}\n{slip}")
        assert "Receipt" in text(student.hand_in(name, RIGHT))
        assert told in text(instructor.get("/staff/"))
    instructor.post(f"/staff/{name}/release", on="")
    assert "Fena" not in text(results := one.get(f"/work/{name}/results"))
    assert (results.status_code, instructor.get(f"/staff/{name}").status_code) == (200, 200)
    file.write_text(sound)
    assert totals(instructor, name) == ["10", "10"]


def test_endless_loops_hold_up_nobody(set_up):
    name, instructor, honest, *loopers = set_up("time_limit = 4", size=4)
    for number in range(2):
        for place, student in enumerate(loopers):
            student.hand_in(name, f"{LOOP}  # {number} {place}")
    honest.hand_in(name, RIGHT)
    honest.wait_for(f"/work/{name}/1", "Everything is right")
    instructor.wait_for(f"/staff/{name}", "✓ 10")
    assert all("waiting to be checked" in text(s.get(f"/work/{name}/2")) for s in loopers)


def test_what_was_acknowledged_is_graded_after_a_kill(tmp_path):
    (tmp_path / "hw1.toml").write_text('exercises = ["fit_ols"]')
    (tmp_path / "roster.csv").write_text(ROSTER)
    slow = RIGHT.replace("    return", "    __import__('time').sleep(0.2)\n    return")
    with server(tmp_path, "--roster", tmp_path / "roster.csv") as (process, link):
        Visitor(link).post("/staff/hw1/open", on="")
        students = [Visitor(own) for own in Visitor(link).student_links().values()]
        for number, student in enumerate(students):
            assert "waiting to be checked" in text(student.hand_in("hw1", f"{slow}\n# {number}"))
        process.kill()
    with server(tmp_path) as (_, link):
        instructor = Visitor(link)
        assert totals(instructor, "hw1") == ["10"] * 3
        for student in students:  # who are still signed in
            student.root = instructor.root
            student.wait_for("/work/hw1/1", "Everything is right")


def test_without_confinement_staff_can_only_mark(tmp_path):
    (tmp_path / "hw1.toml").write_text('exercises = ["fit_ols"]\nby_hand = { style = 5 }')
    (tmp_path / "roster.csv").write_text(ROSTER)
    (tmp_path / "101.py").write_text(RIGHT)
    statgrade("grade", "hw1.toml", "101.py", cwd=tmp_path)
    no_fork = "import os; del os.fork"
    with server(tmp_path, "--roster", tmp_path / "roster.csv", prelude=no_fork) as (_, link):
        instructor = Visitor(link)
        assert "cannot be confined" in text(instructor.post("/staff/hw1/open", on=""))
        student = Visitor(instructor.student_links()["102"])
        assert "takes no uploads" in text(student.get("/work/hw1"))
        assert student.hand_in("hw1", RIGHT).status_code == 503
        assert "No code is run" in text(instructor.post("/staff/hw1/regrade"))
        page = instructor.get("/staff/hw1/mark/?item=style")
        digest = re.search('name="digest" value="(\\w+)"', page.text)[1]
        path = page.url.removeprefix(instructor.root)
        instructor.post(path, points="3", comment="", seen=0, digest=digest)
        assert totals(instructor, "hw1") == ["13"]
