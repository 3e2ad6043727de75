r"""3. Classification.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# Spam, with unequal costs.
#
# `spam_train.csv` has 300 messages, and `spam_test.csv` 200 more. Each row gives the percentage of a
# message's words that are in `capitals`, that are `links`, and that speak of `money`. Its `spam` is 1
# for spam and 0 for good mail. The data is simulated.
#
# On the training file alone, fit a logistic regression of `spam` on the three percentages, with an
# intercept and **no penalty**. Blocking a good message costs 4, letting spam through costs 1, and a
# right decision costs nothing. Work out the threshold from those costs; do not tune it on the data.
# Leave these variables, the first two in the order of the test file's rows:
#
# - `probabilities`: each test message's fitted probability of being spam;
# - `blocked`: 1 (or `True`) for each test message whose expected cost is lower if it is blocked, and
#   0 (or `False`) for the others;
# - `mean_cost`: the cost that those decisions really incur on the test file, per message.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `probabilities`: Numbers must be right to within 0.5% of the largest value. If you round, keep
# at least three significant digits. For `mean_cost`: Numbers must be right to within 0.01% of their
# size. If you round, keep at least three significant digits.
#
# Read more in ISLR 4.4.2, ESL 2.4.

import pandas as pd

train = pd.read_csv("spam_train.csv")
test = pd.read_csv("spam_test.csv")

probabilities = ...
blocked = ...
mean_cost = ...

# Why can this filter make more errors than one that cuts at 0.5? Answer in words, between the quotes.
error_rate = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
