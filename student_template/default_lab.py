r"""3. Classification.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Credit default.
#
# `default.csv` has 400 card holders: their `balance` in thousands, their `income` in tens of
# thousands, whether each is a `student`, and whether each went on to `default`. The last two are `No`
# or `Yes`. The data is simulated, after the book's.
#
# Model the probability that `default` is `Yes` by logistic regression on all rows, with an intercept
# and **no penalty**. Do not centre or scale any column. Code `student` as 1 for `Yes` and 0 for `No`.
# Then predict a default for each of the same rows whose fitted probability is above **0.2**. Leave
# these variables:
#
# - `coefficients`: the intercept, then the slopes of `balance`, `income` and `student_Yes` (or
#   `student`). Use those names, or that order;
# - `sensitivity`: of those who did default, the share who are predicted to, from 0 to 1;
# - `specificity`: of those who did not default, the share who are predicted not to, from 0 to 1.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `coefficients`: A fitted model, a Series or a list in that order will do. Numbers must be right
# to within 2% of the largest value. If you round, keep at least three significant digits. For
# `sensitivity`, `specificity`: Numbers must be right to within 0.01% of their size. If you round,
# keep at least three significant digits.
#
# Read more in ISLR 4.3.4, 4.4.2.

import pandas as pd

table = pd.read_csv("default.csv")

coefficients = ...
sensitivity = ...
specificity = ...

# Why might a lender prefer a threshold of 0.2 to one of 0.5? Answer in words, between the quotes.
threshold_reason = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
