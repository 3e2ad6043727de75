"""A homework of ten answers, beside `otter run` on its equivalent. Exits 1 if the target is missed.

Our time includes working out the master's key, and reruns on three datasets. otter's tests check
the same ten values on one table. Every fifth student has a wrong answer. The verdicts must agree.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import click
import peers
from class_speed import against, class_of, misses
from notebooks import plain_notebook
from timing import compile_bytecode, cost, write

from grader.masters.book_data import book_file

SIZE, TARGET = 200, 10
DATA = """import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
seats = pd.read_csv("Carseats.csv")
train, test = seats[:300], seats[300:]"""
STATSMODELS = {
    "rows": "len(seats)",
    "mean_sales": 'seats["Sales"].mean()',
    "by_shelf": 'seats.groupby("ShelveLoc")["Sales"].mean()',
    "correlation": 'seats["Sales"].corr(seats["Price"])',
    "fit": 'smf.ols("Sales ~ Price + Advertising + Age", train).fit()',
    "slopes": "fit.params.iloc[1:]",
    "r2": "fit.rsquared",
    "train_mse": "np.mean(fit.resid**2)",
    "test_mse": 'np.mean((test["Sales"] - fit.predict(test)) ** 2)',
    "at_100": "fit.params @ [1, 100, 5, 50]",
    "price_lowers": 'slopes["Price"] < 0',
}
SKLEARN = STATSMODELS | {
    "fit": 'LinearRegression().fit(train[X], train["Sales"])',
    "slopes": "fit.coef_",
    "r2": 'fit.score(train[X], train["Sales"])',
    "train_mse": 'mean_squared_error(train["Sales"], fit.predict(train[X]))',
    "test_mse": 'mean_squared_error(test["Sales"], fit.predict(test[X]))',
    "at_100": "fit.intercept_ + slopes @ [100, 5, 50]",
    "price_lowers": "True",
}
STYLES = [
    ("import statsmodels.formula.api as smf", STATSMODELS),
    (
        "from sklearn.linear_model import LinearRegression\n"
        'from sklearn.metrics import mean_squared_error\nX = ["Price", "Advertising", "Age"]',
        SKLEARN,
    ),
]
ANSWERS = [name for name in STATSMODELS if name != "fit"]


def student_cells(seed, mark=""):
    imports, code = STYLES[seed % 2]
    code = code | ({"test_mse": code["train_mse"]} if seed % 5 == 4 else {})
    cells = {name: f"{name} = {text}{mark * (name in ANSWERS)}" for name, text in code.items()}
    plot = 'seats.describe()\nplt.scatter(seats["Price"], seats["Sales"])\nplt.show()'
    return {"data": f"# Student {seed}\n{DATA}\n{imports}", "plot": plot} | cells


def assertions():
    """Return a test of each answer, with the values that the master gets on the table here."""
    key = {}
    exec("\n".join(cell for name, cell in student_cells(0).items() if name != "plot"), key)
    values = {name: key["np"].ravel(key[name]).tolist() for name in ANSWERS}
    return {name: f"assert np.allclose({name}, {values[name]}, 1e-3)" for name in ANSWERS}


@click.command()
@click.option("--otter", help="The path of an `otter` that has ipykernel and the usual libraries.")
def main(otter):
    compile_bytecode()
    work = class_of(SIZE, student_cells)
    right = {student for seed, student in enumerate(work) if seed % 5 != 4}
    data = {"Carseats.csv": book_file("Carseats.csv").decode()}
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        files = {f"work/{student}.ipynb": plain_notebook(cells) for student, cells in work.items()}
        files["master.ipynb"] = plain_notebook(student_cells(0, "  # ANSWER"))
        for file, text in (files | data | {"hw.toml": 'notebook = "master.ipynb"'}).items():
            write(Path(file), text)
        ours = cost(Path(), "statgrade grade hw.toml work")
        assert peers.full_marks(Path("hw-graded/grades.csv"), "student", "total", "max") == right
        tests = assertions()
    print(f"A submission takes {ours.seconds / SIZE:.3f} s, and {ours.cpu / SIZE:.3f} s of CPU")

    def peer(folder, part):
        return peers.otter(folder, part, tests, otter, data)

    if otter:
        against("A homework, times as fast as otter", ours, peer, work, right, 8, TARGET)
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
