r"""7. Trees and ensembles.

In a lab, use any library, and replace each `...` with your answer.
"""

import numpy as np

import grader


# A pruned tree for peak heart rate.
#
# `heart.csv` has the `age`, `blood_pressure`, `cholesterol`, weekly hours of `exercise` and `smoker`
# (0 or 1) of 300 patients, and the `max_rate` that each one's heart reached in a stress test. The
# data is simulated. Some values of `blood_pressure` and `cholesterol` are missing: fill each gap with
# the median of the known values in its column. Drop no rows, and do not scale.
#
# Grow a regression tree for `max_rate` on the five predictors. Each split has the least RSS among
# those that leave at least 10 rows on each side, and there is no limit on depth. Then prune it to the
# subtree with the least $\text{RSS} + \alpha \cdot \text{leaves}$, for $\alpha = 900$. The RSS is a
# sum over the rows, while scikit-learn's `ccp_alpha` is weighed against their mean. No choice is
# tied. Leave these variables:
#
# - `medians`: the values filled in for `blood_pressure` and for `cholesterol`, in that order.
#   Compute them from the file;
# - `pruned_tree`: the pruned tree, as a fitted model or as nested dicts. A leaf is `{"value": mean}`.
#   A node is `{"feature": name, "threshold": t, "left": ..., "right": ...}`, with the smaller values
#   on the left;
# - `training_mse`: the mean squared error of the pruned tree on the 300 filled rows.
#
# Your whole file is rerun on other data with the same shape, columns and levels. So compute every
# number and every choice from the data: none may be typed in or read off a plot. Each variable earns
# its own credit.
#
# For `medians`: Numbers must be right to within 0.001% of their size. If you round, keep at least
# three significant digits. For `pruned_tree`: A fitted scikit-learn tree will do. Any threshold that
# parts the training rows in the same way passes, under `<` or `<=` used throughout. For
# `training_mse`: Numbers must be right to within 0.01% of their size. If you round, keep at least
# three significant digits.
#
# Read more in ISLR 8.1.1.

import pandas as pd

table = pd.read_csv("heart.csv")

medians = ...
pruned_tree = ...
training_mse = ...

# Why grow a large tree and prune it, and not just stop growing early? Answer in words, between the
# quotes.
why_prune = """
"""


if __name__ == "__main__":
    grader.show(grader.check(__file__))
