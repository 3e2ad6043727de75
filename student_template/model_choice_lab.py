r"""4. Resampling methods.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Choosing a polynomial's degree.
#
# `growth.csv` has 120 cultures: the `temperature` at which each was kept, in degrees above or below
# the usual one, and its `growth`. The data is simulated. Compare the least squares polynomials in
# `temperature` of degrees 1 to 7, each with an intercept and every lower power.
#
# Use five consecutive folds. The first 24 rows are the first fold, the next 24 the second, and so on:
# do not shuffle. Leave these variables:
#
# - `cv_errors`: for each degree from 1 to 7 in turn, the mean of the five folds' test MSEs. A fitted
#   `GridSearchCV` that scores by `neg_mean_squared_error` will do;
# - `degree`: the degree with the least of those errors, or that same search. **Compute it**: do not
#   read it off a plot, since it changes with the data;
# - `prediction`: the growth that the polynomial of that degree, refitted to all 120 rows, predicts at
#   a `temperature` of 1.5.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `cv_errors`, `prediction`: Numbers must be right to within 0.01% of their size. If you round,
# keep at least three significant digits.
#
# Read more in ISLR 5.1.3.

import pandas as pd

table = pd.read_csv("growth.csv")

cv_errors = ...
degree = ...
prediction = ...

# Why can the training MSE not be used to choose the degree? Answer in words, between the quotes.
training_error = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
