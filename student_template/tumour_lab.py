r"""8. Support vector machines.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# A support vector classifier for breast tumours.
#
# `tumours.csv` has ten measurements of the cell nuclei in each of 100 breast tumours, and the
# `diagnosis`: benign or malignant. The data is real: part of the Wisconsin diagnostic data of
# W. H. Wolberg, W. N. Street and O. L. Mangasarian, as shipped with scikit-learn.
#
# Let $y_i$ be $+1$ for malignant and $-1$ for benign. Standardise the ten measurements, always with
# the means and standard deviations (over $n$ or $n - 1$) of the rows that the classifier is fitted
# to. Then fit $f(x) = \beta_0 + x^T\beta$ to minimise
# $\frac12\|\beta\|^2 + C\sum_i \max(0, 1 - y_i f(x_i))$. `SVC(kernel="linear")` does this, and
# `LinearSVC` does not. Leave these variables:
#
# - `cv_hinge`: five numbers, for $C$ = 0.1, 0.3, 1, 3 and 10 in that order. Each is the mean of the
#   hinge loss $\max(0, 1 - y_i f(x_i))$ over the held-out rows of five consecutive folds. The first
#   20 rows are the first fold, and so on: do not shuffle or stratify;
# - `best_cost`: the $C$ with the least of those losses, or a fitted `GridSearchCV`. Compute it, and
#   do not type it in: it changes with the data;
# - `coefficients`: with $C = 1$, whichever is best, and fitted to all rows: $\beta_0$, then the
#   slopes of the standardised measurements in the file's order.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `cv_hinge`: Numbers must be right to within 0.6% of their size. If you round, keep at least
# three significant digits. For `coefficients`: A fitted model, a Series or a list in that order will
# do. Numbers must be right to within 3% of the largest value. If you round, keep at least three
# significant digits.
#
# Read more in ISLR 9.2.2, 9.5.

import pandas as pd

table = pd.read_csv("tumours.csv")

cv_hinge = ...
best_cost = ...
coefficients = ...

# What happens to the margin, bias and variance as C grows? Answer in words, between the quotes.
cost_effect = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
