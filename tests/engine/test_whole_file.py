"""No work passes because a statement was skipped, and an answer counts where it was checked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import grade, hidden_task

from grader import sample
from grader.engine.attempts import Pace, attempt_task
from grader.engine.grading import grade_submission
from grader.engine.plan import full_plan, lean_plan
from grader.engine.session import Session, Workspace
from grader.submission.documents import Cell, Document
from grader.submission.reading import Submission

LAB = "advertising_lab"
READ = """import numpy as np, pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
ads = pd.read_csv("advertising.csv")
"""
ANALYSIS = """
X, y = ads[["TV", "radio", "newspaper"]], ads["sales"]
coefficients = model = LinearRegression().fit(X, y)
r2 = model.score(X, y)
cv_mse = -cross_val_score(model, X, y, cv=5, scoring="neg_mean_squared_error").mean()
"""
CHECK = "import grader\ngrader.show(grader.check_notebook({!r}))\n"
TASK = hidden_task("prediction_mse")

# Ways to hold a number that the answer uses, each with ways to change it.
HOLDERS = {
    "SCALE = [1]\ndef scale(): return SCALE[0]": [
        "SCALE[0] = {}",
        "alias = SCALE\nalias[0] = {}",
        "def change(box): box[0] = {}\nchange(SCALE)",
        "def change(): SCALE.insert(0, {})\ndef outer(): change()\nunused = outer()",
        "boxes = [SCALE]\nfor box in boxes: box[0] = {}",
        "_ = [SCALE.insert(0, {}) for _ in 'a']",
        "def register(f):\n    SCALE[0] = {}\n    return f\n@register\ndef unused(): return 0",
        "print(SCALE.insert(0, {}))",
        "def change(box=SCALE): box[0] = {}\nchange()",
    ],
    "SCALE = 1\ndef scale(): return SCALE": [
        "SCALE = {}",
        "def change():\n    global SCALE\n    SCALE = {}\ndef outer(): change()\nouter()",
        "globals()['SCALE'] = {}",
    ],
    "class Settings: value = 1\ndef scale(): return Settings.value": [
        "setattr(Settings, 'value', {})",
        "kind = Settings\nkind.value = {}",
    ],
    "def scale(new=None, box=[1]):\n    box[0] = new or box[0]\n    return box[0]": ["scale({})"],
    "def scale(): return getattr(scale, 'value', 1)": [
        "scale.value = {}",
        "setattr(scale, 'value', {})",
        "same = scale\nsame.value = {}",
    ],
    "def scale(): return getattr(np, 'scale', 1)": [
        "np.scale = {}",
        "def change(): np.scale = {}\nchange()",
        "setattr(np, 'scale', {})",
    ],
    "import helpers\ndef scale(): return helpers.BOX[0]": [
        "helpers.change({})",
        "from helpers import change\nchange({})",
    ],
}
HELPERS = "BOX = [1]\ndef change(value): BOX[0] = value"
ANSWER = "def prediction_mse(y, y_hat): return scale() * np.mean((y - y_hat) ** 2)"
NOISE = [
    "other = np.arange(3)",
    "print(scale())",
    "1 / 0",
    "prediction_mse(np.ones(2), np.ones(2))",
]


@st.composite
def programs(draw):
    holder = draw(st.sampled_from(list(HOLDERS)))
    change = st.builds(str.format, st.sampled_from(HOLDERS[holder]), st.sampled_from([1, 2]))
    statements = draw(st.lists(change | st.sampled_from(NOISE), max_size=4))
    statements.insert(draw(st.integers(0, len(statements))), ANSWER)
    return "\n".join(["import numpy as np", holder, *statements])


def shares(sandbox, source):
    files = {"hw.py": source, "helpers.py": HELPERS}
    workspace = Workspace(
        sandbox, Submission([Document(n, [Cell(0, t)]) for n, t in files.items()])
    )
    for plan in (lean_plan, full_plan):
        with Session(workspace, plan(workspace.scripts[0], [TASK.name]), [TASK]) as session:
            yield attempt_task(session, TASK, Pace(5)).card.share()


@settings(max_examples=60)
@given(programs())
def test_the_shortened_run_never_gives_more_than_the_full_one(sandbox, source):
    lean, full = shares(sandbox, source)
    assert lean <= full


@pytest.mark.parametrize(("holder", "change"), [(h, c) for h in HOLDERS for c in HOLDERS[h]])
def test_each_way_of_changing_a_value_is_run(sandbox, holder, change):
    source = "\n".join(["import numpy as np", holder, change.format(2), ANSWER])
    assert list(shares(sandbox, source)) == [0, 0]


@pytest.mark.parametrize(
    "change",
    [
        'def clean(table): table["sales"] = np.log(table["sales"])\nclean(ads)',
        'd = ads\nd["sales"] = np.log(d["sales"])',
        'import matplotlib.pyplot as plt\ndef logged(t):\n    t["sales"] = np.log(t["sales"])\n'
        "    return t.sales\nplt.hist(logged(ads))",
        'import matplotlib.pyplot as plt\nplt.hist((ads := ads.assign(sales=ads.TV))["sales"])',
        "import matplotlib.pyplot as plt\nplt.title(ads.update({'sales': ads.TV}))",
    ],
)
def test_a_lab_runs_in_full(sandbox, change):
    parts = grade(sandbox, READ + change + ANALYSIS, LAB)[LAB].parts
    assert (parts["coefficients"], parts["cv_mse"]) == (0, 0)


@pytest.mark.parametrize(
    "later", ["model.fit(X[['TV']], y)", "r2 = model.fit(X[['TV']], y).score(X[['TV']], y)"]
)
def test_an_answer_counts_at_its_check_cell(sandbox, later):
    assert grade(sandbox, READ + ANALYSIS + CHECK.format(LAB) + later, LAB).passed
    assert not grade(sandbox, READ + ANALYSIS + CHECK.format("wage_lab") + later, LAB).passed


@pytest.mark.parametrize(
    "check",
    [
        f"from grader import check\ncheck('hw.ipynb', {LAB!r})",
        "import grader as sg\nsg.check('hw.ipynb')",
        "from grader import check_notebook as test\ntest()",
        f"!statgrade check hw.ipynb {LAB}",
    ],
)
def test_a_check_cell_counts_however_it_is_spelt(sandbox, check):
    assert grade(sandbox, f"{READ}{ANALYSIS}{check}\nr2 = 1 - r2", LAB).passed


def test_a_renamed_copy_of_the_data_is_not_read(sandbox):
    source = READ.replace("advertising.csv", "mine.csv") + ANALYSIS
    task, copy = hidden_task(LAB), sample(LAB)[0].to_csv(index=False).encode()
    work = Submission([Document("hw.py", [Cell(0, source)])], {"mine.csv": copy})
    assert grade_submission(sandbox, [task], lambda: work).passed


def test_each_answer_counts_wherever_it_is_right(sandbox):
    source = (
        READ + ANALYSIS + "cv_mse = -cv_mse\n" + CHECK.format(LAB) + "cv_mse = -cv_mse\nr2 = 1 - r2"
    )
    assert grade(sandbox, source, LAB).passed


def test_the_next_lab_in_the_file_is_not_blamed(sandbox):
    source = READ + ANALYSIS.replace("cv=5", "cv=10") + 'd = pd.read_csv("wage.csv")\ny = d["wage"]'
    message = grade(sandbox, source, LAB)[LAB].diagnosis.message
    assert ("`cv_mse`" in message, "FileNotFound" in message) == (True, False)


def test_variables_inside_main_are_pointed_out(sandbox):
    body = "".join(f"    {line}\n" for line in ANALYSIS.strip().split("\n"))
    item = grade(sandbox, f"{READ}def main():\n{body}main()", LAB)[LAB]
    assert "`coefficients` is set inside `main`, at line 5" in item.diagnosis.message


@pytest.mark.parametrize(
    ("right_one", "status"), [(0, "passed"), (4, "passed"), (5, "needs_review")]
)
def test_the_best_of_five_files_counts(sandbox, right_one, status):
    texts = [
        f"def prediction_mse(y, p): return ((y - p) ** 2).mean() + {n != right_one}"
        for n in range(6)
    ]
    work = Submission([Document(f"old{n}.py", [Cell(0, text)]) for n, text in enumerate(texts)])
    [item] = grade_submission(sandbox, [TASK], lambda: work).exercises
    assert item.status == status
    assert status != "passed" or item.file == f"old{right_one}.py"
