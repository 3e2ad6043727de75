import marimo

app = marimo.App(width="medium")

with app.setup:
    import numpy as np


@app.cell
def _(solve):
    def _prepare(X):
        return np.c_[np.ones(len(X)), X]

    def fit_ols(X, y, solve=solve):
        return solve(_prepare(X), y)
    return (fit_ols,)


@app.cell(hide_code=True)
def _(mo):
    def _prepare(text):
        return text.strip()

    mo.md(_prepare("# Homework 1"))
    return


@app.function
def solve(D, y):
    return np.linalg.lstsq(D, y, rcond=None)[0]


@app.cell
def _():
    import marimo as mo
    return (mo,)


if __name__ == "__main__":
    app.run()
