"""The instructor's, the student's and the marker's paths, in a real browser."""

import hashlib
import json
import os
from pathlib import Path

import homeworks
import pytest
from playwright.sync_api import expect
from support import code
from web.served import ROSTER, Visitor, assert_accessible, server

ASSIGNMENT = """title = "Homework 1"
exercises = ["fit_ols", "advertising_lab"]
due = 2099-03-03T23:59:00
zone = "America/New_York"
late_penalty = 0.1
max_attempts = 3
by_hand = { newspaper_effect = 5, style = 2 }
"""
SCRIPT = "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="  # noqa: E501
LAB = """import pandas as pd
data = pd.read_csv("advertising.csv")
r2 = 0.5
newspaper_effect = {!r}"""


def notebook(answer, ols="ols_lstsq"):
    outputs = [
        {"output_type": "display_data", "data": {form: content}}
        for form, content in [
            ("text/html", SCRIPT),
            ("image/svg+xml", f"<svg>{SCRIPT}</svg>"),
            ("application/javascript", "document.title = 'ran'"),
            ("text/plain", SCRIPT),
            ("image/png", PIXEL),
            ("image/png", f'">{SCRIPT}'),
        ]
    ]
    prose = f"# My work\n{SCRIPT} $\\text{{{SCRIPT}}}$ [a](javascript:alert(1))"
    cells = [
        {"cell_type": "markdown", "source": prose},
        {"cell_type": "code", "source": code(ols), "outputs": outputs},
        {"cell_type": "code", "source": LAB.format(answer)},
    ]
    return json.dumps({"cells": cells}).encode()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """`hw1` is for the tests to open. `hw2` is open, and has an upload from everyone."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "roster.csv").write_text(ROSTER)
    (folder / "hw1.toml").write_text(ASSIGNMENT)
    (folder / "hw2.toml").write_text(ASSIGNMENT.replace("Homework 1", "Homework 2"))
    with server(folder, "--roster", folder / "roster.csv") as (_, link):
        instructor = Visitor(link)
        instructor.post("/staff/hw2/open", on="")
        links = instructor.student_links()
        for number, own in enumerate(links.values()):
            work = notebook(
                f"Answer {number}: its interval holds zero. {SCRIPT}", "ols_no_intercept"
            )
            Visitor(own).hand_in("hw2", work, "quill_and_reed.ipynb")
        instructor.settled("hw2")
        yield instructor, links, instructor.staff_link("Tamsin")


@pytest.fixture
def sign_in(open_page):
    def sign_in(link, **options):
        page = open_page(link, **options)
        page.click("button:text('Sign in')")
        page.wait_for_selector("text=Sign out")
        return page

    return sign_in


def hand_in(page, content, name="mine.ipynb"):
    page.set_input_files("[name=work]", {"name": name, "mimeType": "text/plain", "buffer": content})
    page.click("button:text('Hand in')")


def test_from_the_handout_to_released_results(sign_in, course):
    instructor, student = sign_in(course[0].link), sign_in(course[1]["101"])
    expect(student.locator("main")).not_to_contain_text("Homework 1")
    instructor.click("text=Homework 1")
    instructor.click("text=Open to students")
    expect(instructor.locator("main")).to_contain_text("is open")

    student.reload()
    student.click("text=Homework 1")
    with student.expect_download() as download:
        student.click("text=hw1.ipynb")
    assert "def fit_ols" in Path(download.value.path()).read_text()
    hand_in(student, b"%PDF", "mine.pdf")
    expect(student.get_by_role("alert")).to_contain_text("no notebook or Python code")
    hand_in(student, work := notebook("No.", "ols_no_intercept"))
    expect(student.locator("#receipt")).to_contain_text(hashlib.sha256(work).hexdigest())
    expect(student.locator("#live")).to_contain_text("intercept")
    student.click(".back a")
    expect(student.locator("main")).to_contain_text("2 attempts left")
    hand_in(student, notebook("No, it does not."))
    expect(student.locator("#fit_ols")).to_contain_text("Passed")

    # The class page has been open all along.
    row = instructor.locator("tbody tr", has_text="Fenna Quill")
    expect(row).to_contain_text("✓ 10")
    row.get_by_role("link").click()
    instructor.select_option("[name=item]", label="total (of 27)")
    instructor.fill("[name=points]", "21,5")
    instructor.fill("[name=reason]", "As we agreed")
    instructor.click("button:text('Save')")
    instructor.click(".back a")
    instructor.once("dialog", lambda dialog: dialog.accept())
    instructor.click("text=Release results")
    instructor.click("text=Export, regrade")
    instructor.set_input_files(
        "[name=gradebook]",
        {
            "name": "canvas.csv",
            "mimeType": "text/csv",
            "buffer": b"Student,ID,SIS Login ID,Section,Homework 1 (7)\n"
            b'"Quill, Fenna",9001,fenna@example.edu,A,\n"Reed, Ash",9002,ash@example.edu,A,',
        },
    )
    instructor.click("button:text('Export')")
    with instructor.expect_download() as download:
        instructor.click("text=Download grades.csv")
    assert "9001,fenna@example.edu,A,21.50" in Path(download.value.path()).read_text()

    student.click(".back a")
    expect(student.locator("main")).to_contain_text("no more work is taken")
    student.click("text=See your results")
    expect(student.locator(".total")).to_have_text("21.5 / 27")
    expect(student.locator("main")).to_contain_text("As we agreed")
    student.click("text=Sign out")
    expect(student.locator("h1")).to_have_text("Sign in")


def test_two_people_mark_by_keyboard(sign_in, course):
    one, other = sign_in(course[0].link), sign_in(course[2])
    for page in (one, other):
        page.click("text=Homework 2")
        page.click("a:has-text('Mark newspaper_effect')")
        expect(page.locator(".answer")).to_contain_text("its interval holds zero")
    assert one.url != other.url
    for name in ("Fenna", "Quill", "Reed", "example.edu"):
        assert name.lower() not in one.content().lower()
    for text, worth in [("Says no", "2"), ("Gives the evidence", "3")]:
        one.fill("[name=text]", text)
        one.fill("[name=worth]", worth)
        one.click("button:text('Add')")
        expect(one.locator("#mark")).to_contain_text(text)
    contested = one.url
    other.goto(contested)
    expect(other.locator("#mark")).to_contain_text("Instructor has this answer open too")

    one.wait_for_load_state()
    one.keyboard.type("12cWell argued")
    expect(one.locator("[name=points]")).to_have_value("5")
    one.check("[name=keep]")
    one.keyboard.press("Control+Enter")
    expect(one.locator(".top")).to_contain_text("1 marked")
    expect(one.locator("#mark fieldset")).to_contain_text("Well argued")

    other.keyboard.press("1")
    other.keyboard.press("Enter")
    expect(other.get_by_role("alert")).to_contain_text("yours was not saved")
    expect(other.locator("#standing")).to_contain_text("Instructor gave 5")
    expect(other.locator("[name=points]")).to_have_value("2")
    marks = [row["newspaper_effect"] for row in course[0].settled("hw2").values()]
    assert sorted(marks) == ["", "", "5"]

    other.goto(contested)
    expect(other.locator("[name=ticked]:checked")).to_have_count(3)
    for key in "jk":
        with other.expect_navigation():
            other.keyboard.press(key)
    assert other.url == contested.partition("&")[0]
    other.keyboard.press("w")
    expect(other.locator(".work")).to_be_visible()
    assert "quill" not in other.content().lower()


def test_nothing_in_a_notebook_runs_even_without_the_policy(sign_in, course):
    page = sign_in(course[2], bypass_csp=True)
    for path in ("students/Fenna Quill_101/1", "mark/?item=style", "mark/?item=newspaper_effect"):
        page.goto(f"{course[0].root}/staff/hw2/{path}")
        expect(page.locator("main")).to_contain_text("<script>document.title")
        assert page.title() != "ran"
        assert not page.locator("script:not([src]), [onerror], svg, [href^=javascript]").count()
    page.goto(f"{course[0].root}/staff/hw2/students/Fenna Quill_101/1")
    assert page.locator(".work img").first.evaluate("image => image.naturalWidth") == 1
    with page.expect_download():
        page.click("a:text('quill_and_reed.ipynb')")


def test_a_link_is_revoked(sign_in, course):
    link = course[0].staff_link("Odo")
    instructor, odo = sign_in(course[0].link), sign_in(link)
    instructor.click("nav >> text=People")
    instructor.once("dialog", lambda dialog: dialog.accept())
    instructor.locator("tr", has_text="Odo").get_by_text("Revoke").click()
    expect(instructor.locator("tr", has_text="Odo")).to_contain_text("Revoked")
    assert (odo.reload().status, odo.goto(link).status) == (401, 404)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_pages_are_accessible_and_fit(sign_in, open_page, course, scheme, width):
    """With SCREENSHOTS set to a folder, a picture of each is left there."""
    instructor, links, _ = course
    look = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
    staff, student = sign_in(instructor.link, **look), sign_in(links["102"], **look)
    fenna = "/staff/hw2/students/Fenna Quill_101"
    visits = [
        (open_page(links["103"], **look), ["/", links["103"].removeprefix(instructor.root)]),
        (staff, ["/staff/", "/people/", "/staff/hw2", "/staff/hw2/log", fenna, f"{fenna}/1"]),
        (staff, ["/staff/hw2/mark/?item=newspaper_effect", "/staff/hw2/mark/?item=style"]),
        (student, ["/work/", "/work/hw2", "/work/hw2/1", "/work/hw2/results"]),
    ]
    instructor.post("/staff/hw2/release")
    for number, (page, path) in enumerate((p, path) for p, paths in visits for path in paths):
        if path.endswith("results"):
            instructor.post("/staff/hw2/release", on="")
        assert page.goto(instructor.root + path).ok
        if path == "/staff/hw2":
            page.click("text=Export, regrade")
        assert_accessible(page)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{scheme}-{number:02}.png", full_page=True)


def test_a_homework_is_handed_in_and_marked_beside_its_model(sign_in, tmp_path):
    homeworks.make_homework(tmp_path)
    (tmp_path / "roster.csv").write_text(ROSTER)
    with server(tmp_path, "--roster", tmp_path / "roster.csv") as (_, link):
        instructor = Visitor(link)
        instructor.post("/staff/hw2/open", on="")
        student = sign_in(instructor.student_links()["101"])
        student.click("text=hw2")
        with student.expect_download() as download:
            student.click("text=hw2.ipynb")
        assert "fit = ..." in Path(download.value.path()).read_text()
        work = homeworks.RIGHT | {"spread": "spread = sales.var()"}
        hand_in(student, homeworks.notebook(work).encode())
        expect(student.locator("#live")).to_contain_text("7 of 8")
        assert "may be noise" not in student.content()
        [row] = [row for row in instructor.settled("hw2").values() if row["status"] == "partial"]
        assert (row["fit"], row["significant"], row["spread"]) == ("2", "1", "0")

        marker = sign_in(link)
        for item, shown in [("why_urban", "text=may be noise"), ("residuals", "img >> nth=1")]:
            marker.goto(f"{instructor.root}/staff/hw2")
            marker.click(f"a:has-text('Mark {item}')")
            expect(marker.locator(shown)).to_be_visible()
            assert_accessible(marker)
            if folder := os.environ.get("SCREENSHOTS"):
                marker.screenshot(path=Path(folder, f"marking-{item}.png"), full_page=True)
