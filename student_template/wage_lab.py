r"""6. Beyond linearity.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Wage against age: three curves.
#
# `wage.csv` has the `age` of 600 workers, in whole years, and the `wage` of each, in thousands. The
# data is simulated, after the book's. Fit `wage` to `age` by least squares in three ways, using all
# rows. For each, leave the six predicted wages at the ages 25, 35, 45, 55, 65 and 75, in that order.
# Only predictions are graded, so any basis for the same curves will do.
#
# - `polynomial`: from a polynomial of degree 3;
# - `steps`: from a step function with cuts at 35, 50 and 65. An age on a cut belongs to the older
#   group: the groups are under 35, 35 to 49, 50 to 64, and 65 or more;
# - `spline`: from a cubic spline with interior knots at 45 and 60, which has six degrees of freedom
#   with the intercept. It is not a natural spline.
#
# Leave also `training_mse`: the mean squared residual of each of the three fits, in that order.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# Numbers must be right to within 0.01% of their size. If you round, keep at least three significant
# digits.
#
# Read more in ISLR 7.1, 7.2, 7.4.

import pandas as pd

table = pd.read_csv("wage.csv")

polynomial = ...
steps = ...
spline = ...
training_mse = ...

# Why can the spline's training MSE never exceed the polynomial's? Answer in words, between the
# quotes.
spline_error = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
