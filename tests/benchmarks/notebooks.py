"""The work that the benchmarks grade, and the same checks as assertions for other graders."""

import json
import random
import re

import numpy as np

import reference
from grader.assignments.demo import pieces
from grader.authoring import catalogue
from grader.authoring.cases import PUBLIC_SECRET, draw_cases
from grader.practice.worksheet import notebook_json
from grader.report.values import call_source

CELLS = pieces()["cells"]
RIGHT = {
    "fit_ols": ["ols_lstsq", "ols_normal", "ols_pandas"],
    "knn_classify": ["knn_loop", "knn_vector"],
    "kfold_mse": ["cv_masks", "cv_own"],
    "fit_kmeans": ["kmeans", "kmeans_loops"],
}
WRONG = {
    "fit_ols": ["ols_no_intercept", "ols_shape_error"],
    "knn_classify": ["knn_manhattan", "knn_index"],
    "kfold_mse": ["cv_training", "cv_pooled"],
    "fit_kmeans": ["kmeans_once", "kmeans_integers"],
}
IMPORTS = """import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score"""
EXPERIMENT = """import matplotlib.pyplot as plt
data = pd.DataFrame(np.random.default_rng({seed}).normal(size=(200, 4)), columns=list("abcy"))
print(data.describe())
scores = cross_val_score(LinearRegression(), data[["a", "b", "c"]], data["y"], cv=5)
plt.plot(scores)
plt.show()"""


def student_cells(seed, realistic=False):
    """No two are alike: each has its own mix of styles, local names and comments."""
    rng = random.Random(seed)
    is_wrong = realistic and seed % 3 == 0
    spoilt = rng.choice(list(RIGHT)) if is_wrong else None
    cells = {"imports": IMPORTS}
    for name in RIGHT:
        source = CELLS[rng.choice((WRONG if name == spoilt else RIGHT)[name])]
        source = re.sub(
            r"\b(design|beta|errors|nearest|moved|point|frame)\b", rf"\1_{seed}", source
        )
        cells[name] = f"# Version {rng.getrandbits(32):x}\n{source}"
    if realistic:
        cells["experiment"] = EXPERIMENT.format(seed=seed)
    return cells


def assertions(name):
    lines = []
    for case in draw_cases(exercise := catalogue.load(name), b"benchmark"):
        lines.append(f"got = {call_source(exercise, case.args)}")
        if name == "fit_kmeans":
            lines.append("labels, centers = got.values() if isinstance(got, dict) else got")
            lines.append(
                f"assert len(set(zip(labels, {case.expected['labels'].tolist()}))) == len(centers)"
            )
            lines.append(f"assert np.allclose(centers, {case.expected['centers'].tolist()})")
        elif name == "knn_classify":
            shares = reference.knn_posterior(*case.args)
            winners = [np.unique(case.args[1])[row == row.max()].tolist() for row in shares]
            lines.append(f"assert all(a in b for a, b in zip(got, {winners}, strict=True))")
        else:
            lines.append(
                f"assert np.allclose(np.ravel(got), {np.ravel(case.expected).tolist()}, 1e-3)"
            )
    return "\n".join(lines)


def nbgrader_notebook(cells, tests):
    def marked(cell_id, **flags):
        base = {
            "schema_version": 3,
            "grade_id": cell_id,
            "grade": False,
            "solution": False,
            "locked": False,
        }
        return {"nbgrader": base | flags}

    sources, metadata = [], []
    for name, source in cells.items():
        sources.append(source)
        metadata.append(marked(name, solution=True))
        if name in tests:
            sources.append(tests[name])
            metadata.append(marked(f"test_{name}", grade=True, locked=True, points=10))
    notebook = json.loads(notebook_json([("code", source) for source in sources]))
    for cell, extra in zip(notebook["cells"], metadata):
        cell["metadata"] = extra
    return json.dumps(notebook)


LAB = "advertising_lab"
LAB_STYLES = [
    """from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
X, y = ads[["TV", "radio", "newspaper"]], ads["sales"]
coefficients = LinearRegression().fit(X, y)
r2 = coefficients.score(X, y)
scores = cross_val_score(LinearRegression(), X, y, cv=5, scoring="neg_mean_squared_error")
cv_mse = -scores.mean()""",
    """import statsmodels.formula.api as smf
formula = "sales ~ TV + radio + newspaper"
coefficients = smf.ols(formula, ads).fit()
print(coefficients.summary())
r2 = coefficients.rsquared
errors = []
for _, fold in ads.groupby(ads.index // 40):
    fit = smf.ols(formula, ads.drop(fold.index)).fit()
    errors.append(((fold["sales"] - fit.predict(fold)) ** 2).mean())
cv_mse = np.mean(errors)""",
]


def lab_cells(seed):
    """Half use scikit-learn and half statsmodels. All look at the data first."""
    return {
        "imports": "import numpy as np\nimport pandas as pd\nimport matplotlib.pyplot as plt",
        "data": f'ads = pd.read_csv("advertising.csv")  # {seed}\nads.describe()',
        "plot": 'plt.scatter(ads["TV"], ads["sales"])\nplt.show()',
        LAB: LAB_STYLES[seed % 2],
    }


def lab_assertions():
    """With the one table that they are for."""
    case = draw_cases(catalogue.load(LAB), PUBLIC_SECRET)[0]
    lines = [f"assert np.isclose({n}, {case.expected[n]}, 1e-4)" for n in ("r2", "cv_mse")]
    return {LAB: "\n".join(lines)}, {"advertising.csv": case.args[0].text}


def plain_notebook(cells):
    return notebook_json([("code", source) for source in cells.values()])
