"""A learner's path through `statgrade serve`, in a real browser."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support import code, statgrade
from web.served import assert_accessible, server

from grader.authoring import catalogue
from grader.practice.progress import Progress

LAB = """
import pandas as pd
from helper import with_scikit_learn
found = with_scikit_learn(pd.read_csv("advertising.csv"))
coefficients, r2, cv_mse = found["coefficients"], found["r2"], found["cv_mse"]
"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = tmp_path_factory.mktemp("learner")
    with server(cwd=home) as (_, link):
        yield link, home / "statgrade-practice"


@pytest.fixture
def visit(open_page, served):
    return lambda path, **options: open_page(served[0] + path, **options)


def write(page, source):
    page.click("#editor")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


def test_from_a_mistake_to_a_pass(visit, served):
    page = visit("")
    page.click("text=Least squares with several predictors")
    assert page.locator("math").count()
    write(page, code("ols_lstsq").replace("return ", "return -"))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#report img")).to_have_count(2)
    page.click("#hint")
    expect(page.locator("#hints")).to_contain_text("Hint 1 of 3")
    write(page, code("ols_lstsq"))
    page.keyboard.press("Control+Enter")
    expect(page.locator("#report")).to_contain_text("Everything is right")
    progress = Progress.read(served[1])
    assert ("fit_ols" in progress.passed, progress.hints) == (True, {"fit_ols": 1})


def test_drafts_outlive_the_page_and_another_tab(visit, served):
    tabs = [visit("exercise/standardize") for _ in range(2)]
    for tab, text in zip(tabs, ["# first", "# </div> second ŷ"]):
        write(tab, text)
        expect(tab.locator("#saved")).to_have_text("Saved.")
    expect(visit("exercise/standardize").locator("#editor")).to_contain_text("# </div> second ŷ")
    assert [file.read_text() for file in served[1].glob("drafts/*.bak")] == ["# first"]
    expect(tabs[1].locator("#replaced")).to_contain_text(".bak")


def test_what_is_typed_while_the_server_is_away_is_saved_later(visit, served):
    page = visit("exercise/bias_variance")
    page.context.set_offline(True)
    write(page, "# meanwhile")
    expect(page.locator("#saved")).to_contain_text("only in this browser")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(f"{served[0]}exercise/bias_variance")
    expect(page.locator("#saved")).to_have_text("Saved.")
    assert (served[1] / "drafts/bias_variance.py").read_text() == "# meanwhile"


def test_what_code_prints_or_raises_stays_text(visit):
    page = visit("exercise/prediction_mse")
    write(page, "def prediction_mse(y, y_hat): raise ValueError('<b id=mine>')")
    page.click("button.primary")
    expect(page.locator("#report")).to_contain_text("<b id=mine>")
    assert not page.locator("#mine").count()


def test_a_homework_is_downloaded_and_uploaded(visit):
    page = visit("")
    page.click("text=Homework: Fuel use and engine power")
    for file, content in [("auto_line_hw.ipynb", "power_line = ..."), ("Auto.csv", "horsepower")]:
        with page.expect_download() as download:
            page.click(f"a:text('{file}')")
        assert content in Path(download.value.path()).read_text()
    page.set_input_files("[name=work]", catalogue.homeworks()["auto_line_hw"])
    page.click("button:text('Check')")
    expect(page.locator("#report")).to_contain_text("9 of 9")


def test_a_lab_is_downloaded_and_uploaded(visit, served, tmp_path):
    page = visit("exercise/advertising_lab")
    with page.expect_download() as download:
        page.click("a:text('advertising_lab.ipynb')")
    for name, said in [("mine.ipynb", "Not attempted"), ("mine.pdf", "Choose a notebook")]:
        download.value.save_as(tmp_path / name)
        page.set_input_files("[name=work]", tmp_path / name)
        page.click("button.primary")
        expect(page.locator("#report")).to_contain_text(said)
    (served[1] / "helper.py").write_text(statgrade("solution", "advertising_lab", "-y").stdout)
    (tmp_path / "mine.py").write_text(LAB)
    page.set_input_files("[name=work]", tmp_path / "mine.py")
    page.click("button.primary")
    expect(page.locator("#report")).to_contain_text("Everything is right")


def test_the_quiz_explains_and_schedules(visit, served):
    page = visit("quiz?chapter=trees")
    for _ in range(4):
        if page.locator("[type=radio]").count():
            page.check("[type=radio] >> nth=0")
        else:
            page.fill("[name=answer]", "3/8")
        page.click("button.primary")
        expect(page.locator(".status")).to_have_text(re.compile("Right|Not right"))
        page.click("text=Next question")
        page.wait_for_selector("button.primary")
    assert [name.split(".")[0] for name in Progress.read(served[1]).cards] == ["trees"] * 4


def test_nothing_answers_without_the_secret(visit, served):
    requests, (link, folder) = visit("").request, served
    assert urlsplit(link).hostname == "127.0.0.1"
    for root in (f"http://{urlsplit(link).netloc}/", f"{link[:-2]}/"):
        for path in ("", "quiz", "static/web.css", "exercise/fit_ols"):
            assert requests.get(root + path).status == 404
        assert requests.put(f"{root}exercise/knn_regress/draft", data="1").status == 404
    assert not (folder / "drafts/knn_regress.py").exists()
    assert requests.get(f"{link}exercise/advertising_lab/files/progress.json").status == 404


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_pages_are_accessible_and_fit(visit, scheme, width):
    for path in ("", "exercise/fit_ridge", "exercise/advertising_lab", "quiz"):
        page = visit(path, color_scheme=scheme, viewport={"width": width, "height": 800})
        if path == "exercise/fit_ridge":
            write(page, "def fit_ridge(X, y, lam): return np.zeros(3)  # a guess")
            page.click("button.primary")
            expect(page.locator("#report")).to_contain_text("fit_ridge")
        assert_accessible(page)
