"""What nearly every run does first, done once in the fork server.

Python and its libraries fill caches on first use, and each child would fill them anew.
"""

import contextlib
import io
import sys

import numpy as np

from grader.authoring.values import fresh
from grader.sandbox import wire
from grader.sandbox.inside.libraries import without_polars
from grader.submission.documents import Cell, Document
from grader.submission.outline import outline
from grader.submission.parsing import parse

ROUNDS = 10  # Python specialises a function once it has run a few times
SOURCE = "import os, sys\ndef f(x):\n    return [x + 1 for x in x]\nf([1]).pop()"
TABLE = "x,y,group\n" + "".join(f"{n},{n * n % 7 / 2},{'ab'[n % 2]}\n" for n in range(20))
# What analyses usually do with each library, by the module that shows it to be loaded.
ANALYSES = {
    "pandas": "table.describe(), table.groupby('group')['y'].mean(), table[table.x > 1].dropna()",
    "statsmodels.formula.api": "fit = library.ols('y ~ x + group', table).fit()\n"
    "str(fit.summary()), fit.predict(table), fit.conf_int()",
    "sklearn.linear_model": "library.LinearRegression().fit(X, y).score(X, y)",
    "sklearn.model_selection": "from sklearn.linear_model import LinearRegression\n"
    "library.cross_val_score(LinearRegression(), X, y, cv=2), library.train_test_split(X, y)",
}


def rehearse() -> None:
    for _ in range(ROUNDS):
        list(map(outline, parse(Document("a.py", [Cell(0, SOURCE)]))))
        X, y = fresh(wire.decode(wire.encode([np.eye(3) + 1, np.arange(3)]), arguments=True))
        design = np.column_stack([np.ones(3), X])
        np.linalg.lstsq(design, y), np.linalg.solve(X.T @ X, X.T @ y), np.linalg.norm(X, axis=1)
        np.allclose(X.mean(axis=0), X.std(axis=0)), np.unique(y, return_counts=True)
        np.argsort(((X[:, None] - X) ** 2).sum(axis=2)).argmin(axis=1), X[y != 0]
        if pandas := sys.modules.get("pandas"):
            table = pandas.DataFrame(X).assign(y=y)
            wire.encode([table["y"], table.to_numpy(), table.mean()])
    if pandas := sys.modules.get("pandas"):
        table = pandas.read_csv(io.StringIO(TABLE))
        given = {"table": table, "X": table[["x"]], "y": table["y"]}
        for module in ANALYSES.keys() & sys.modules.keys():
            with without_polars(), contextlib.suppress(Exception):  # it only saves time
                exec(ANALYSES[module], given | {"library": sys.modules[module]})
