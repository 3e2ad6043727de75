"""A sample master notebook on a made-up table, and right work for it in another style."""

import json
import textwrap

import numpy as np
import pandas as pd

from grader.assignments.contents import Contents
from grader.assignments.secret import CourseSecret
from grader.engine.grading import grade_submission
from grader.masters.notebooks import notebook_text
from grader.submission.reading import read_path

TEXT = "md:"  # a cell that starts with this is Markdown

MASTER = {
    "title": "md:# Shops\n\nWhat sells chairs?",
    "data": """
        import matplotlib.pyplot as plt
        import numpy as np
        import pandas as pd
        import statsmodels.formula.api as smf

        shops = pd.read_csv("shops.csv")""",
    "first": "md:**1.** Regress `Sales` on `Price`, `Urban` and `US`.",
    "fit": """
        fit = smf.ols("Sales ~ Price + Urban + US", shops).fit()  # ANSWER 2
        intervals = fit.conf_int()  # ANSWER
        # HINT A formula makes the dummy variables for you.""",
    "significant": 'significant = {"Price", "US"}  # ANSWER',
    "second": "md:**2.** Take the shops that opened before 2005.",
    "early": """
        early = shops[shops["Year"] < 2005]
        ### BEGIN SOLUTION
        rows = len(early)  # ANSWER
        centre = early["Sales"].mean()  # ANSWER
        ### END SOLUTION""",
    "spread": 'spread = ((early["Sales"] - centre) ** 2).mean()  # ANSWER',
    "function": '''
        def rmse(y, guess):  # ANSWER
            """Return the root mean squared error."""
            return np.sqrt(np.mean((y - guess) ** 2))


        print(rmse(shops["Sales"], shops["Price"] / 15))''',
    "simulated": "simulated = np.random.default_rng(1).normal(size=50).std()  # ANSWER",
    "figure": "# FIGURE residuals 2\nplt.scatter(fit.fittedvalues, fit.resid)\nplt.show()",
    "third": "md:**3.** Why can `Urban` be left out?",
    "written": "md:ANSWER why_urban 3\n\nIts p-value is large, so it may be noise.",
}
ANSWERS = ["fit", "intervals", "significant", "rows", "centre", "spread", "rmse", "simulated"]
RIGHT = {
    "data": """
        import numpy as np, pandas as pd, statsmodels.api as sm
        import matplotlib.pyplot as plt
        from sklearn.linear_model import LinearRegression
        table = pd.read_csv("C:/Users/me/Downloads/Shops.csv")
        X = pd.get_dummies(table[["US", "Urban", "Price"]], drop_first=True, dtype=float)""",
    "fit": 'fit = LinearRegression().fit(X, table["Sales"])',
    "intervals": 'intervals = sm.OLS(table["Sales"], sm.add_constant(X)).fit().conf_int()',
    "significant": 'significant = ["us ", "PRICE"]',
    "rows": 'sales = table.query("Year <= 2004")["Sales"]\nrows = sales.size',
    "centre": "centre = sum(sales) / rows",
    "spread": "spread = np.mean([(value - centre) ** 2 for value in sales])",
    "rmse": "def rmse(a, b):\n    return np.linalg.norm(a - b) / len(a) ** 0.5",
    "simulated": "simulated = np.std(np.random.default_rng(1).standard_normal(50))",
    "figure": '# FIGURE residuals\nplt.plot(table["Sales"] - fit.predict(X), "o")',
    "written": "md:**Answer `why_urban`** (3 points)\n\nIts interval holds zero.",
}


def shops():
    rng, n = np.random.default_rng(7), 150
    price, in_us = rng.normal(115, 22, n).round(), rng.random(n) < 0.6
    sales = 13 - 0.05 * price + 1.6 * in_us + rng.normal(0, 1.4, n)
    return pd.DataFrame(
        {
            "Year": np.sort(rng.integers(2000, 2008, n)),
            "Sales": sales.round(2),
            "Price": price.astype(int),
            "Urban": rng.choice(["No", "Yes"], n),
            "US": np.where(in_us, "Yes", "No"),
        }
    )


def notebook(cells):
    sources = cells.values() if isinstance(cells, dict) else cells
    return notebook_text(
        {"cell_type": "markdown", "source": text.removeprefix(TEXT)}
        if text.startswith(TEXT)
        else {"cell_type": "code", "source": textwrap.dedent(text).strip("\n")}
        for text in sources
    )


def sources(file):
    return ["".join(cell["source"]) for cell in json.loads(file.read_text("utf-8"))["cells"]]


def make_homework(folder, cells=MASTER, settings="", **work):
    """Write hw2.toml with its master and data, and a notebook for each student."""
    (folder / "submissions").mkdir(parents=True, exist_ok=True)
    shops().to_csv(folder / "shops.csv", index=False)
    (folder / "master.ipynb").write_text(notebook(cells), "utf-8")
    (folder / "hw2.toml").write_text(f'notebook = "master.ipynb"\n{settings}', "utf-8")
    for student, own in work.items():
        (folder / f"submissions/{student}.ipynb").write_text(notebook(own), "utf-8")
    return folder / "hw2.toml"


def fixed_secret(folder):
    """Give a course a secret that is the same in every run."""
    (folder / ".statgrade").mkdir(exist_ok=True)
    (folder / ".statgrade/secret").write_text("0" * 64)
    return CourseSecret(folder)


def grader_for(sandbox, assignment):
    """Return a function that grades some cells on the assignment's hidden data."""
    tasks = Contents(assignment).tasks(fixed_secret(assignment.parent))

    def grade(cells):
        (file := assignment.parent / "submissions/work.ipynb").write_text(notebook(cells), "utf-8")
        return grade_submission(sandbox, tasks, lambda: read_path(file))

    return grade


def lost(result):
    return [item.name for item in result.exercises if item.status != "passed"]
