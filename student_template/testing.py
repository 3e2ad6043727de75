r"""12. Multiple testing.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def holm_adjust(p):
    r"""Holm's adjusted p-values.

    Holm's method keeps the chance of any false rejection among m tests at or below $\alpha$. Sort the
    p-values, $p_{(1)} \le \dots \le p_{(m)}$. Going up from the smallest, it rejects each one while
    $p_{(j)} \le \alpha / (m + 1 - j)$, and stops at the first that fails. A test's adjusted p-value is
    the least $\alpha$ at which it is rejected, but no more than 1:

    $$a_{(j)} = \min(1, \max_{k \le j} (m + 1 - k) p_{(k)})$$

    `p` is an array of m numbers from 0 to 1, in any order and perhaps with ties. Return the m adjusted
    p-values in the order of `p`. The order in which you sort ties makes no difference.

    ```python
    holm_adjust(
        np.array([0.04, 0.3, 0.01, 0.05]),  # p
    )
    # returns [0.12, 0.3, 0.04, 0.12]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.stats.multitest`, `scipy.stats.false_discovery_control`.

    Read more in ISLR 13.3.2.

    Data to play with:
    [p] = grader.sample("holm_adjust")
    """
    raise NotImplementedError


def benjamini_hochberg(p):
    r"""The Benjamini–Hochberg procedure.

    The false discovery rate is the expected share of the rejected hypotheses that are true. To keep it
    at or below q among m tests, sort the p-values, $p_{(1)} \le \dots \le p_{(m)}$. Find the largest j
    with $p_{(j)} \le q j / m$, and reject that test and all before it. A test's q-value is the least q
    at which it is rejected:

    $$q_{(j)} = \min_{k \ge j} \frac{m}{k} p_{(k)}$$

    `p` is an array of m numbers from 0 to 1, in any order and perhaps with ties. Return the m q-values
    in the order of `p`. The order in which you sort ties makes no difference.

    ```python
    benjamini_hochberg(
        np.array([0.04, 0.3, 0.01, 0.045]),  # p
    )
    # returns [0.06, 0.3, 0.04, 0.06]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.stats.multitest`, `scipy.stats.false_discovery_control`.

    Read more in ISLR 13.4.2.

    Data to play with:
    [p] = grader.sample("benjamini_hochberg")
    """
    raise NotImplementedError


def permutation_fdr(X, group, permutations, threshold):
    r"""The false discovery rate, by permutation.

    Each of the m columns of `X` is tested for a difference between two groups of rows, a and b, by

    $$t = \frac{\bar x_a - \bar x_b}{s \sqrt{1 / n_a + 1 / n_b}} \qquad
    s^2 = \frac{(n_a - 1) s_a^2 + (n_b - 1) s_b^2}{n_a + n_b - 2}$$

    Here $s_a^2$ and $s_b^2$ are sample variances, over $n_a - 1$ and $n_b - 1$. A column is rejected if
    $|t|$ is at least `threshold`. Let R be the number rejected. Shuffling the labels makes every null
    hypothesis true, so the number $V_r$ rejected after shuffle r shows how many chance alone would
    give:

    $$\mathrm{FDR} = \frac{(V_1 + \dots + V_B) / B}{R}$$

    `X` is n×m, and `group` holds n labels of two kinds, which may be numbers or text. Each of the B
    rows of `permutations` reorders 0 to n − 1, and gives all the columns the labels `group[row]`.
    Using `X[row]` with the labels as they are passes too. Return the estimate. R is at least 1, the
    estimate is below 1, and no $|t|$ ties with the threshold.

    ```python
    permutation_fdr(
        np.array([[1, 1], [2, 8], [7, 2], [9, 6]]),  # X
        np.array([0, 0, 1, 1]),  # group
        np.array([[0, 2, 1, 3], [3, 1, 2, 0], [0, 3, 2, 1]]),  # permutations
        2.0,  # threshold
    )
    # returns 0.666667
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.stats.permutation_test`.

    Read more in ISLR 13.5.2.

    Data to play with:
    X, group, permutations, threshold = grader.sample("permutation_fdr")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
