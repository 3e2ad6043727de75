r"""10. Survival analysis.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def kaplan_meier(time, event):
    r"""The Kaplan–Meier survival curve.

    A censored row left the study before its event, so we know only that it lasted at least that long.
    Let $d_1 < d_2 < \dots < d_K$ be the distinct times at which an event was observed. At $d_k$ there
    are $q_k$ events among the $r_k$ rows at risk, which are those whose time is $d_k$ or later. A row
    that is censored at exactly $d_k$ is still at risk. The chance of surviving past $d_k$ is estimated
    by

    $$S(d_k) = \prod_{j=1}^{k} \frac{r_j - q_j}{r_j}$$

    `time` holds n positive numbers in any order, perhaps with ties. `event` is a boolean array: true
    where the event was observed, and false where the row was censored. At least one is true.

    Return `{"times": ..., "survival": ...}`: the K times $d_k$ in increasing order, and the K values
    $S(d_k)$. Add no point for time 0, or for a time at which rows were only censored.

    ```python
    kaplan_meier(
        np.array([3, 1, 5, 3, 8]),  # time
        np.array([True, True, True, False, False]),  # event
    )
    # returns {'times': [1.0, 3.0, 5.0], 'survival': [0.8, 0.6, 0.3]}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.duration.survfunc`, `statsmodels.duration.hazard_regression`, `scipy.stats.ecdf`.

    Read more in ISLR 11.3.

    Data to play with:
    time, event = grader.sample("kaplan_meier")
    """
    raise NotImplementedError


def log_rank_test(time, event, group):
    r"""The log-rank test.

    The log-rank test asks whether two groups have the same survival curve. At the k-th distinct time
    of an event, $r_k$ rows are at risk (their time is that or later) and $q_k$ have the event. Of
    these, $r_{1k}$ and $q_{1k}$ are in the first group. If the groups are alike, $q_{1k}$ has the mean
    and variance

    $$E_k = q_k \frac{r_{1k}}{r_k} \qquad V_k = E_k (1 - \frac{r_{1k}}{r_k}) \frac{r_k - q_k}{r_k - 1}$$

    Take $V_k = 0$ where $r_k = 1$. The statistic is then close to standard normal:

    $$W = \frac{\sum_k (q_{1k} - E_k)}{\sqrt{\sum_k V_k}}$$

    `time` holds n positive numbers in any order, perhaps with ties. `event` is a boolean array, false
    where the row was censored. `group` holds two different labels, which may be numbers or text.

    Return `{"statistic": ..., "p": ...}`: W and its two-sided p-value from the normal distribution.
    Either group may be the first, so either sign passes. So does $W^2$, which libraries report.

    ```python
    log_rank_test(
        np.array([1, 3, 2, 4]),  # time
        np.array([True, True, True, False]),  # event
        np.array([0, 0, 1, 1]),  # group
    )
    # returns {'statistic': 0.784465, 'p': 0.432768}
    # or, by another accepted convention, {'statistic': -0.784465, 'p': 0.432768}
    # or, by another accepted convention, {'statistic': 0.615385, 'p': 0.432768}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.duration.survfunc`, `statsmodels.duration.hazard_regression`, `scipy.stats.logrank`.

    Read more in ISLR 11.4.

    Data to play with:
    time, event, group = grader.sample("log_rank_test")
    """
    raise NotImplementedError


def fit_cox(X, time, event):
    r"""Cox's proportional hazards model.

    The model gives row i the hazard $h_0(t) e^{z_i}$, with
    $z_i = \beta_1 x_{i1} + \dots + \beta_p x_{ip}$.
    The baseline $h_0$ is unknown, but it cancels from the chance that, of all the rows at risk, row i
    is the one to have the event. The coefficients maximise the log of this partial likelihood:

    $$\sum_{i \in E} (z_i - \log \sum_{j \in R_i} e^{z_j})$$

    E holds the rows whose event was observed. $R_i$ holds every row whose time is at least that of row
    i, censored or not, and so includes row i.

    `X` is n×p, `time` holds n distinct positive numbers in any order, and `event` is a boolean array,
    false where the row was censored. A maximum exists. Return the p coefficients, with no intercept and
    no penalty. Any method passes once it has converged: with the sum divided by n, go on until every
    entry of its gradient is within 1e-5 of zero. On that scale, a gradient step of 0.2 is stable here.

    ```python
    fit_cox(
        np.array([[1.0], [0.0], [1.0]]),  # X
        np.array([2, 5, 7]),  # time
        np.array([True, True, False]),  # event
    )
    # returns [-0.346574]
    ```

    Numbers must be right to within 1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.duration.survfunc`, `statsmodels.duration.hazard_regression`.

    Read more in ISLR 11.5.2.

    Data to play with:
    X, time, event = grader.sample("fit_cox")
    """
    raise NotImplementedError


def concordance_index(time, event, risk):
    r"""Harrell's concordance index.

    A good risk score is higher for the row that has its event sooner. With censoring, we know the order
    of only some pairs: (i, j) is comparable if row i's event was observed and row j's time is later.
    Row j may be censored or not. The index is the share of those pairs that the score gets right:

    $$C = \frac{\text{comparable pairs where i has the higher risk}}{\text{comparable pairs}}$$

    `time` holds n positive numbers in any order, `event` is a boolean array that is false where the row
    was censored, and `risk` holds n numbers. Return C. There is at least one comparable pair.

    Ties occur. A pair with equal risks counts as half right. Two events at the same time are not
    comparable, but a row that is censored at the time of an event counts as later than it. The book's
    formula gives equal risks nothing, and leaves out all pairs with equal times: either choice passes
    too.

    ```python
    concordance_index(
        np.array([2, 4, 5, 9]),  # time
        np.array([True, False, True, True]),  # event
        np.array([3, 1, 4, 2]),  # risk
    )
    # returns 0.75
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 11.7.1.

    Data to play with:
    time, event, risk = grader.sample("concordance_index")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
