r"""2. Linear regression.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Advertising and sales.
#
# `advertising.csv` has the budgets for `TV`, `radio` and `newspaper` in 200 markets, and the `sales`
# in each. The data is simulated, after the book's. Regress `sales` on the three budgets by least
# squares, with an intercept, and leave these variables:
#
# - `coefficients`: the intercept, then the slopes of `TV`, `radio` and `newspaper`;
# - `r2`: the $R^2$ of that fit;
# - `cv_mse`: the mean of the test MSEs over five consecutive folds. The first 40 rows are the first
#   fold, the next 40 the second, and so on: do not shuffle.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `coefficients`: A fitted model, a Series or a list in that order will do. Numbers must be right
# to within 0.01% of their size. If you round, keep at least three significant digits. For `r2`,
# `cv_mse`: Numbers must be right to within 0.01% of their size. If you round, keep at least three
# significant digits.
#
# Read more in ISLR 3.2.

import pandas as pd

table = pd.read_csv("advertising.csv")

coefficients = ...
r2 = ...
cv_mse = ...

# Does the newspaper budget help to predict sales? Say why. Answer in words, between the quotes.
newspaper_effect = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
