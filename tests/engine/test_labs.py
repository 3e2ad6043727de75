"""Labs: a whole script rerun on other data."""

import copy

import pandas
import pytest
from support import grade, hidden_task

from grader.authoring.values import fresh
from grader.engine.grading import grade_submission
from grader.report.json_report import to_json
from grader.report.pages import feedback_page
from grader.report.values import call_source
from grader.submission.reading import read_path

LAB = "advertising_lab"
IMPORTS = """import io, os, pathlib
import numpy as np, pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
"""
READ = 'ads = pd.read_csv("advertising.csv")'
ANALYSIS = """
X, y = ads[["TV", "radio", "newspaper"]], ads["sales"]
model = LinearRegression().fit(X, y)
coefficients = model
r2 = model.score(X, y)
cv_mse = -cross_val_score(model, X, y, cv=5, scoring="neg_mean_squared_error").mean()
"""


def script(read=READ, then=""):
    return f"{IMPORTS}{read}{ANALYSIS}{then}"


@pytest.mark.parametrize(
    "read",
    [
        r'ads = pd.read_csv(r"C:\Users\me\Advertising.CSV")',
        'os.chdir("/content/drive/MyDrive/hw")\nads = pd.read_csv("data/advertising (1).csv")',
        'ads = pd.read_csv(filepath_or_buffer="https://example.invalid/a/Advertising.csv?raw=1")',
        'ads = pd.read_csv("https://example.invalid/download?id=1")',
        'path = pathlib.Path("/x") / "advertising.csv"\n'
        "ads = pd.read_csv(io.StringIO(path.read_text())) if path.exists() else None",
        'rows = np.loadtxt("../advertising.csv", delimiter=",", skiprows=1)\n'
        'ads = pd.DataFrame(rows, columns=["TV", "radio", "newspaper", "sales"])',
        "from google.colab import drive, files\ndrive.mount('/content')\nup = files.upload()\n"
        "ads = pd.read_csv(io.BytesIO(next(iter(up.values()))))",
        "import urllib.request\n"
        'urllib.request.urlretrieve("https://example.invalid/advertising.csv", "mine.csv")\n'
        'ads = pd.read_csv("mine.csv")',
        "import requests\n"
        'ads = pd.read_csv(io.StringIO(requests.get("https://example.invalid/a.csv").text))',
        "from google.colab import files\n"
        "ads = pd.read_csv(io.BytesIO(files.upload()['Advertising.csv']))",
    ],
)
def test_the_file_is_found_however_its_path_is_spelt(sandbox, read):
    result = grade(sandbox, script(read), LAB)
    assert result.passed, result[LAB].diagnosis


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [
        ("[model.intercept_, *model.coef_]", True),
        ("pd.Series([*model.coef_[::-1], model.intercept_], [*X.columns[::-1], 'const'])", True),
        ("pd.DataFrame({'term': ['Intercept', *X], 'b': [model.intercept_, *model.coef_]})", True),
        ("pd.DataFrame([model.intercept_, *model.coef_], index=['(Intercept)', *X])", True),
        ("LinearRegression().fit(X.values, y)", True),
        ("make_pipeline('passthrough', LinearRegression()).fit(X, y)", True),
        ("sm.OLS(y, sm.add_constant(X, prepend=False)).fit()", True),
        ("sm.OLS(y, sm.add_constant(X.values)).fit()", True),
        ("pd.Series([model.intercept_, *model.coef_], ['const', *X.columns[::-1]])", False),
        ("LinearRegression().fit(sm.add_constant(X), y)", True),
        ("m = LinearRegression()\nimport pylab as plt\nplt.plot(m.fit(X, y).predict(X))", True),
        ("model.coef_", False),
        ("LinearRegression()", False),
        ("sm.OLS(y, X)", False),
    ],
)
def test_forms_of_coefficients(sandbox, answer, is_right):
    imports = "import statsmodels.api as sm\nfrom sklearn.pipeline import make_pipeline\n"
    parts = grade(sandbox, script(then=f"{imports}coefficients = {answer}"), LAB)[LAB].parts
    assert parts == ({} if is_right else {"coefficients": 0, "r2": 1, "cv_mse": 1})


def test_each_answer_gets_its_own_credit_and_message(sandbox):
    result = grade(sandbox, script(then="cv_mse = -cv_mse\nr2 = 0.897"), LAB)[LAB]
    assert (result.status, result.score, result.diagnosis.id) == ("partial", 5.67, "typed_in")
    assert "minus the MSE" in result.details[0]


def test_a_value_that_is_typed_in_on_the_way_is_pointed_out(sandbox):
    [given] = fresh(hidden_task(LAB).public_cases[0].args)
    total = f"r2 = 1 - ((y - model.predict(X)) ** 2).mean() / {given['sales'].var(ddof=0)}"
    result = grade(sandbox, script(then=total), LAB)[LAB]
    assert "right on the file that you were given" in result.diagnosis.message
    assert 'sample("advertising_lab", 1)' in call_source(result.exercise, result.example.case.args)


@pytest.mark.parametrize(
    ("statement", "status", "words"),
    [
        ("cv_mse = ads['Sales']", "partial", "KeyError at line 10"),
        ("import no_such_library\ncv_mse = no_such_library.cv(ads)", "needs_package", "no_such"),
        ("cv_mse = max(iter(int, 1))", "needs_review", "ran out of time"),
    ],
)
def test_a_failing_statement_loses_only_its_answer(sandbox, statement, status, words):
    source = script().rpartition("cv_mse =")[0] + statement
    result = grade(sandbox, source, LAB, seconds=0.2)[LAB]
    assert (result.status, result.parts["r2"], result.parts["cv_mse"]) == (status, 1, 0)
    assert words in result.diagnosis.message


@pytest.mark.parametrize(
    "leak",
    ["raise ValueError(SEEN)", "r2 = SEEN", "r2 = type(SEEN, (), {})()", "print(SEEN); r2 = 1"],
)
def test_hidden_data_stays_out_of_the_report(sandbox, leak):
    seen = "SEEN = f'seen{ads.sales.sum():.1f}'"
    source = f"{IMPORTS}{READ}\n{seen}\nif ads.size:\n    r2 = 0\n    {leak}"
    result, task = grade(sandbox, source, LAB), hidden_task(LAB)
    shown = to_json(result) + feedback_page(result, "", "")
    marks = [f"seen{fresh(c.args)[0].sales.sum():.1f}" for c in [task.public_cases[0], *task.cases]]
    assert [mark in shown for mark in marks] == ["print" not in leak, False, False, False]


def test_a_lab_shares_a_file_with_functions_and_with_a_later_lab(sandbox):
    later = "other = pd.read_csv('income.csv') if 0 else ads\nr2 = coefficients = 0\n"
    function = "def fit_ols(X, y): return np.linalg.lstsq(np.c_[np.ones(len(y)), X], y)[0]"
    assert grade(sandbox, script(then=later + function), LAB, "fit_ols").passed


def test_written_answers_are_read_from_the_source(sandbox):
    result = grade(sandbox, script(then='newspaper_effect = f"""No.\n{ads}\n"""'), LAB)
    added = 'newspaper_effect = "No."\nnewspaper_effect += "Why."\nnewspaper_effect = ""'
    assert grade(sandbox, script(then=added), LAB)[LAB].written == {"newspaper_effect": "No. Why."}
    joined = r"""newspaper_effect = ('It\'s $\nu$.\n'  # mine "too"
        "No.")"""
    assert (
        grade(sandbox, script(then=joined), LAB).written("newspaper_effect") == "It's $\\nu$.\nNo."
    )
    assert result[LAB].written == {"newspaper_effect": "No.\n{ads}"}


def test_what_works_with_colabs_pandas_is_not_marked_wrong(sandbox):
    chained = f'{READ}\nkept = ads["TV"].copy()\nads["TV"] = 0.0\nads["TV"][:] = kept'
    item = grade(sandbox, script(chained), LAB)[LAB]
    assert item.status == ("passed" if pandas.__version__ < "3" else "needs_package")


def test_a_missing_package_is_found_behind_another_error(sandbox):
    then = "del coefficients\ncoefficients = 1 / 0\n"
    then += "import absentboost\nr2 = 0\nr2 = absentboost.r2(X, y)"
    assert grade(sandbox, script(then=then), LAB)[LAB].package == "absentboost"


def test_a_lab_can_forbid_a_shortcut(sandbox):
    lab = copy.copy(hidden_task(LAB).exercise)
    lab.forbid = ["sklearn.model_selection"]
    item = grade(sandbox, script(), lab)[LAB]
    assert (item.status, item.score) == ("forbidden", 0)


def test_a_helper_may_read_the_file(sandbox, tmp_path):
    (tmp_path / "loading.py").write_text(
        f"import pandas as pd\ndef load():\n    {READ}\n    return ads"
    )
    (tmp_path / "lab.py").write_text(script("from loading import load\nads = load()"))
    assert grade_submission(sandbox, [hidden_task(LAB)], lambda: read_path(tmp_path)).passed
