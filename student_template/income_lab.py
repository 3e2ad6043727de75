r"""2. Linear regression.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Income, education and seniority.
#
# `income.csv` has 150 people's years of `education` and of `seniority`, the `sector` in which they
# work (`academic`, `government` or `private`), and their `income` in thousands. The data is
# simulated. Fit two models of `income` by least squares on all rows, each with an intercept. Do not
# centre or scale any column.
#
# The first model has `education`, `seniority` and 0/1 dummies for `sector`, with **`private` as the
# baseline**. The second has all of those, and the product of `education` and `seniority` too. Leave
# these variables:
#
# - `coefficients`: the first model's intercept, then its slopes of `education`, `seniority`,
#   `sector_academic` and `sector_government`. Use those names, a formula's own, or that order;
# - `interaction`: the second model's coefficient of the product, as one number;
# - `prediction`: the second model's predicted income for a person in the `government` sector with 18
#   years of education and 25 of seniority.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `coefficients`: A fitted model, a Series or a list in that order will do. Numbers must be right
# to within 0.01% of their size. If you round, keep at least three significant digits. For
# `interaction`, `prediction`: Numbers must be right to within 0.01% of their size. If you round, keep
# at least three significant digits.
#
# Read more in ISLR 3.3.1, 3.3.2.

import pandas as pd

table = pd.read_csv("income.csv")

coefficients = ...
interaction = ...
prediction = ...

# What does the interaction say about a year of education? Answer in words, between the quotes.
interaction_meaning = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
