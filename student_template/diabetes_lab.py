r"""5. Model selection and regularisation.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Diabetes: subset selection and the lasso.
#
# `diabetes.csv` has 150 patients' `age`, `sex` (1 or 2), body mass index `bmi`, blood pressure `bp`,
# six blood serum measurements `s1` to `s6`, and the disease's `progression` a year later. The data is
# real: a sample of that in Efron, Hastie, Johnstone and Tibshirani, *Least Angle Regression* (2004),
# as shipped with scikit-learn, unscaled. Read the file, not `load_diabetes`.
#
# Predict `progression` from the ten other columns, each taken as a number, always with an intercept.
# The lasso minimises $\mathrm{RSS}/(2n) + \lambda \sum_j |\beta_j|$, so $\lambda$ is scikit-learn's
# `alpha`. For the lasso, standardise each predictor to mean 0 and variance 1, but not the response.
# Leave these variables. **Compute both choices**, since they change with the data:
#
# - `best_seven`: the names of the seven predictors whose least squares fit on all rows has the least
#   RSS, in any order. Search every subset of seven: stepwise selection can miss it;
# - `penalty`: of 0.5, 1, 2, 4 and 8, the $\lambda$ with the least mean test MSE over five consecutive
#   folds. The first 30 rows are the first fold, and so on: do not shuffle. You may standardise within
#   each fold, or once beforehand: the same $\lambda$ wins. A fitted search or `LassoCV` will do;
# - `coefficients`: the lasso with that penalty, fitted to all rows: the intercept, then the ten
#   slopes **of the standardised predictors**, zeros included, in the file's order.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `coefficients`: A fitted model, a Series or a list in that order will do. Numbers must be right
# to within 0.5% of the largest value. If you round, keep at least three significant digits.
#
# Read more in ISLR 6.1.1, 6.2.2.

import pandas as pd

table = pd.read_csv("diabetes.csv")

best_seven = ...
penalty = ...
coefficients = ...

# Why might the two methods keep different serum measurements? Answer in words, between the quotes.
serum_choice = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
