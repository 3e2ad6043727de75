r"""1. Statistical learning.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Nearest neighbours for wines.
#
# `wine.csv` has 13 chemical measurements of 140 Italian wines, and the `cultivar` of each: A, B or C.
# `new_wines.csv` has the same measurements of 38 more. The data is real: that of M. Forina and
# others, from the UCI repository, as shipped with scikit-learn.
#
# Classify by a plain vote of the $k$ nearest wines, in Euclidean distance on all 13 measurements.
# Standardise them first, always with the means and standard deviations of the rows that the
# classifier is fitted to, and of no others. No vote or distance is tied. Leave these variables:
#
# - `cv_errors`: for $k$ = 1, 3, 7, 15 and 31 in that order, the mean error rate over five consecutive
#   folds of `wine.csv`. The first 28 rows are the first fold, and so on: do not shuffle or stratify.
#   A fitted `GridSearchCV` will do;
# - `best_k`: the $k$ with the least of those errors, or the same fitted search. Compute it, and do
#   not type it in: it changes with the data;
# - `probabilities`: a row for each new wine, in the file's order, with the shares of A, B and C among
#   its 15 nearest wines in all of `wine.csv`.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `cv_errors`, `probabilities`: Numbers must be right to within 0.01% of their size. If you round,
# keep at least three significant digits.
#
# Read more in ISLR 2.2.3, 5.1.5.

import pandas as pd

wines = pd.read_csv("wine.csv")
new = pd.read_csv("new_wines.csv")

cv_errors = ...
best_k = ...
probabilities = ...

# Which measurement would rule the distances if left unscaled? Answer in words, between the quotes.
why_standardise = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
