"""Every route in every role, and the guards around them."""

import re
import zipfile
from io import BytesIO

import pytest
from support import code, statgrade
from web.served import ROSTER, Visitor, server, text

from grader import sample
from grader.people.links import of_owner
from grader.teaching.served import serve_course
from grader.web.course.site import course_app

ASSIGNMENT = 'exercises = ["fit_ols"]\nby_hand = { style = 5 }'
PRIVATE = "a_name_that_only_fenna_uses"
# Wrong on hidden data alone, so that a hidden result shows wherever it gets to.
MEMORISED = """
def fit_ols(X, y):
    {name} = {{{known}}}
    assert float(y[0]) in {name}
    return np.linalg.lstsq(np.c_[np.ones(len(X)), X], y)[0]
"""
ALLOWED = {
    "/work": {"student"},
    "/staff": {"staff", "instructor"},
    "/people": {"instructor"},
}


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("routes")
    (folder / "hw1.toml").write_text(ASSIGNMENT)
    with serve_course(folder) as served:
        rules = course_app(served, is_secure=False).url_map.iter_rules()
        return [(m, r.rule) for r in rules for m in r.methods - {"HEAD", "OPTIONS"}]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "roster.csv").write_text(ROSTER)
    for name in ("hw1", "exam"):
        (folder / f"{name}.toml").write_text(ASSIGNMENT)
    known = ", ".join(repr(float(sample("fit_ols", n)[1][0])) for n in range(10))
    with server(folder, "--roster", folder / "roster.csv") as (_, link):
        instructor = Visitor(link)
        instructor.post("/staff/hw1/open", on="")
        links = instructor.student_links()
        people = {"instructor": instructor, "staff": Visitor(instructor.staff_link("Tamsin"))}
        people |= {"student": Visitor(links["101"]), "other": Visitor(links["102"])}
        people["student"].hand_in("hw1", code(MEMORISED.format(name=PRIVATE, known=known)))
        people["student"].wait_for("/work/hw1/1", "passed")
        instructor.settled("hw1")
        yield people, links, folder


def filled(rule, instructor):
    answer = re.search(r"/mark/(\w+)", instructor.get("/staff/hw1/mark/?item=style").url)[1]
    values = {"name": "hw1", "key": "Fenna Quill_101", "number": "1", "place": "0", "code": answer}
    values |= {"switch": "release", "action": "revoke", "kind": "students"}
    values["file"] = "grades.csv" if "export" in rule else "hw1.zip"
    return re.sub(r"<(?:[^>]*:)?(\w+)>", lambda found: values[found[1]], rule) + "?item=style"


def test_every_route_in_every_role(course, routes):
    people, _, _ = course
    stranger = Visitor(people["student"].root)
    stranger.get(course[1]["103"].removeprefix(stranger.root))  # for a CSRF token
    unguarded = {rule for _, rule in routes if not rule.startswith(tuple(ALLOWED))}
    assert unguarded == {"/", "/in/<token>", "/out", "/static/<path:filename>"}
    for method, rule in (route for route in routes if route[1] not in unguarded):
        path, allowed = filled(rule, people["instructor"]), ALLOWED[re.match(r"/\w+", rule)[0]]
        for role in ("stranger", "student", "staff", "instructor"):
            visitor = people.get(role, stranger)
            if role not in allowed:
                response = visitor.get(path) if method == "GET" else visitor.post(path)
                assert response.status_code == (401 if role == "stranger" else 403), (role, rule)
                assert PRIVATE not in response.text
            elif method == "POST":
                response = visitor.post(path, csrf_token="")
                assert "out of date" in text(response), (role, rule)
            else:
                response = visitor.get(path)
                refused = {"/results": 403, "/grades.csv": 404 if "export" in rule else 200}
                wanted = next((s for end, s in refused.items() if f"{end}?" in path), 200)
                assert response.status_code == wanted, (role, rule)
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_a_student_sees_neither_anothers_work_nor_a_hidden_result(course, routes):
    people, _, _ = course
    own = [filled(r, people["instructor"]) for m, r in routes if m == "GET" and "/work" in r]
    for path in own:
        assert PRIVATE not in (said := people["other"].get(path).text)
        assert "Fenna" not in said
        assert not re.search("hidden cases|Graded by|0 of 1", text(people["student"].get(path)))
    assert PRIVATE in people["student"].get("/work/hw1/1/files/0").text
    assert "1 of 1 exercise passed" in text(people["student"].get("/work/hw1/1"))

    people["staff"].post("/staff/hw1/release", on="")
    assert "0 of 1 exercise passed" in text(people["student"].get("/work/hw1/results"))
    assert all(PRIVATE not in people["other"].get(path).text for path in own)
    people["staff"].post("/staff/hw1/release")
    assert people["student"].get("/work/hw1/results").status_code == 403


def test_a_student_gets_no_solution_and_no_assignment_that_is_not_open(course):
    student = course[0]["student"]
    handout = zipfile.ZipFile(BytesIO(student.get("/work/hw1/handout/hw1.zip").content))
    assert sorted(handout.namelist()) == ["hw1.ipynb", "hw1.py", "pytest.ini"]
    assert b"raise NotImplementedError" in handout.read("hw1.py")
    for path in ("exam", "exam/handout/exam.zip", "hw1/handout/hw1.toml", "hw1/handout/..%2Fx"):
        assert student.get(f"/work/{path}").status_code == 404
    assert student.hand_in("exam", code("ols_lstsq")).status_code == 404
    assert "exam" not in text(student.get("/work/"))


def test_a_link_signs_in_only_on_a_click_and_until_it_is_replaced(course):
    (people, links, _), instructor = course, course[0]["instructor"]
    people["other"].get(links["103"].removeprefix(instructor.root))
    assert "Not handed in" in text(people["other"].get("/work/"))
    reed = Visitor(links["103"])
    number = re.search(
        r"103</span>.*?/people/students/(\d+)/renew", instructor.get("/people/").text, re.S
    )[1]
    instructor.post(f"/people/students/{number}/renew")
    assert reed.get("/work/").status_code == 401
    assert Visitor(links["103"]).get("/work/").status_code == 401
    links |= instructor.student_links()
    assert Visitor(links["103"]).get("/work/").status_code == 200


def test_limits_on_size_and_rate(course):
    student = Visitor(course[1]["103"])
    student.get("/work/hw1")
    response = student.hand_in("hw1", b"#" * 21 * 2**20)
    assert response.status_code == 413
    assert "limit of 20 MB. Nothing was handed in" in text(response)
    responses = [student.hand_in("hw1", b"", "empty.py") for _ in range(11)]
    assert (responses[0].status_code, responses[-1].status_code) == (400, 429)
    assert "limit of 10 a minute" in text(responses[-1])
    assert student.get("/work/hw1").ok
    assert course[0]["other"].hand_in("hw1", b"", "empty.py").status_code == 400
    assert any(student.get("/", allow_redirects=False).status_code == 429 for _ in range(1300))
    assert course[0]["other"].get("/").ok


def test_one_server_to_a_course_and_commands_beside_it(course, tmp_path):
    people, _, folder = course
    assert "being served already" in statgrade("serve", folder, "--no-browser").stderr
    assert not statgrade("mark", folder / "hw1.toml", "Fenna Quill", "style", "4").returncode
    assert people["staff"].settled("hw1")["Fenna Quill_101"]["style"] == "4"
    assert not statgrade("backup", tmp_path / "saved.zip", cwd=folder).returncode
    assert not statgrade("restore", tmp_path / "saved.zip", tmp_path / "copy").returncode
    assert "Instructor  open" in statgrade("log", tmp_path / "copy/hw1.toml").stdout


def test_behind_a_proxy(tmp_path):
    (tmp_path / "hw1.toml").write_text(ASSIGNMENT)
    with serve_course(tmp_path) as served:
        with served.course.database.writing() as session:
            path = f"/in/{of_owner(session).token}"
        page = course_app(served, is_secure=True).test_client().get(path)
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(page.headers["Set-Cookie"].split("; "))
    with server(tmp_path, "--url", "https://stats.example.edu/101/") as (_, link):
        assert link == f"https://stats.example.edu/101{path}"
