r"""3. Classification.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Handwritten digits.
#
# `digits.csv` has 450 images of 8×8 pixels: the ink in each, `pixel_0` to `pixel_63`, from 0 to 16,
# and the `digit` that was written. The data is real: a sample of E. Alpaydin's *Optical Recognition
# of Handwritten Digits* (UCI, 1998), as shipped with scikit-learn. Read the file, not `load_digits`.
#
# The **first 300 rows** are for training, and hold 30 of each digit. The last 150 are for testing.
# Do not shuffle the rows, and do not scale the pixels. Leave these variables:
#
# - `knn_error`: the test error rate, from 0 to 1, of the **one** nearest training image by Euclidean
#   distance on the 64 pixels. No tie affects it;
# - `explained`: the share of the training pixels' total variance, from 0 to 1, that their first 10
#   principal components explain together. The components are those of the centred training rows;
# - `lda_digits`: the digit that linear discriminant analysis predicts for each test row, in order.
#   Fit it to the training rows' scores on those 10 components, with equal priors, and project the
#   test rows with the training rows' means and components.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `knn_error`, `explained`: Numbers must be right to within 0.01% of their size. If you round,
# keep at least three significant digits.
#
# Read more in ISLR 2.2.3, 4.4.2, 12.2.

import pandas as pd

table = pd.read_csv("digits.csv")

knn_error = ...
explained = ...
lda_digits = ...

# Which method does better on the test rows, and why might it? Answer in words, between the quotes.
better_method = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
