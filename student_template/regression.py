r"""2. Linear regression.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def fit_simple_ols(x, y):
    r"""Simple linear regression.

    The least squares line $\hat y = \beta_0 + \beta_1 x$ makes the sum of the squared vertical
    distances to the points as small as it can be. With $\bar x$ and $\bar y$ for the means:

    $$\beta_1 = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sum_i (x_i - \bar x)^2}$$

    $$\beta_0 = \bar y - \beta_1 \bar x$$

    `x` and `y` are one-dimensional arrays of n floats or integers, and `x` is not constant. Return two
    numbers: the intercept, then the slope.

    Any method passes. For gradient descent, a step of 0.02 on the mean squared error is stable here. Go
    on until both entries of that gradient are within 1e-6 of zero: a small change in the loss is not
    enough.

    ```python
    fit_simple_ols(
        np.array([0.0, 1.0, 2.0, 3.0]),  # x
        np.array([2.0, 1.0, 6.0, 7.0]),  # y
    )
    # returns [1.0, 2.0]
    ```

    Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.regression.linear_model`, `sklearn.linear_model`, `scipy.stats.linregress`.

    Read more in ISLR 3.1.1.

    Data to play with:
    x, y = grader.sample("fit_simple_ols")
    """
    raise NotImplementedError


def fit_ols(X, y):
    r"""Least squares with several predictors.

    A linear model predicts $\hat y_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$. Least
    squares chooses the coefficients that minimise the residual sum of squares:

    $$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    `X` is an n×p array with no intercept column, and `y` has n values. Return the p + 1 coefficients,
    intercept first.

    Any method passes. For gradient descent, a step of 0.02 on RSS / n is stable here. Go on until every
    entry of that gradient is within 1e-6 of zero: a small change in the loss is not enough.

    ```python
    fit_ols(
        np.array([[0.0, 1.0], [1.0, 0.0], [2.0, 2.0], [3.0, 1.0]]),  # X
        np.array([2.0, 4.0, 5.0, 9.0]),  # y
    )
    # returns [2.16667, 2.33333, -0.666667]
    ```

    Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.regression.linear_model`.

    Read more in ISLR 3.2.1.

    Data to play with:
    X, y = grader.sample("fit_ols")
    """
    raise NotImplementedError


def ols_inference(X, y, level):
    r"""Standard errors, tests and confidence intervals.

    Other data would give other coefficients. A standard error says by how much, and so whether a
    coefficient could really be zero. Let $D$ be `X` with a column of ones before it, $\hat\beta$ the
    least squares coefficients, and RSS the sum of the squared residuals. Then

    $$\hat\sigma^2 = \frac{\mathrm{RSS}}{n - p - 1}$$

    $$\mathrm{SE}_j = \hat\sigma \sqrt{[(D^\top D)^{-1}]_{jj}}$$

    The t statistic is $\hat\beta_j / \mathrm{SE}_j$, with its sign. Its p-value is two-sided: the
    chance of a value at least that far from zero, in the t distribution on n − p − 1 degrees of
    freedom. The confidence interval is $\hat\beta_j \pm c \cdot \mathrm{SE}_j$, where that same
    distribution has the probability `level` between −c and c. You may use `scipy.stats.t`.

    `X` is n×p with no intercept column, `y` has n values, and `level` is a number such as 0.95. Return
    `{"se": ..., "t": ..., "p": ..., "low": ..., "high": ...}`, each with p + 1 values, intercept first.
    `low` and `high` are the ends of the intervals.

    ```python
    ols_inference(
        np.array([[-1.0], [-1.0], [1.0], [1.0]]),  # X
        np.array([0.0, 2.0, 4.0, 6.0]),  # y
        0.9,  # level
    )
    # returns {
    #   'se': [0.707107, 0.707107],
    #   't': [4.24264, 2.82843],
    #   'p': [0.0513167, 0.105573],
    #   'low': [0.935258, -0.0647416],
    #   'high': [5.06474, 4.06474],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.regression.linear_model`.

    Read more in ISLR 3.1.2.

    Data to play with:
    X, y, level = grader.sample("ols_inference")
    """
    raise NotImplementedError


def fit_statistics(X, y):
    r"""Measures of fit.

    Fit least squares with an intercept. RSS $= \sum_i (y_i - \hat y_i)^2$ is the variation that the fit
    leaves, and TSS $= \sum_i (y_i - \bar y)^2$ is what there was before. The residual standard error
    estimates the size of the noise, and $R^2$ is the share of the variation that is explained:

    $$\mathrm{RSE} = \sqrt{\frac{\mathrm{RSS}}{n - p - 1}}$$

    $$R^2 = 1 - \frac{\mathrm{RSS}}{\mathrm{TSS}}$$

    Adjusted $R^2$ charges for each predictor, and can be negative. F tests whether all slopes are zero:

    $$R^2_{\mathrm{adj}} = 1 - \frac{\mathrm{RSS} / (n - p - 1)}{\mathrm{TSS} / (n - 1)}$$

    $$F = \frac{(\mathrm{TSS} - \mathrm{RSS}) / p}{\mathrm{RSS} / (n - p - 1)}$$

    `X` is n×p with no intercept column, and `y` has n values. Return six numbers:
    `{"rss": ..., "tss": ..., "rse": ..., "r2": ..., "adj_r2": ..., "f": ...}`.

    ```python
    fit_statistics(
        np.array([[-1.0], [-1.0], [1.0], [1.0]]),  # X
        np.array([0.0, 2.0, 4.0, 6.0]),  # y
    )
    # returns {
    #   'rss': 4.0,
    #   'tss': 20.0,
    #   'rse': 1.41421,
    #   'r2': 0.8,
    #   'adj_r2': 0.7,
    #   'f': 8.0,
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.regression.linear_model`.

    Read more in ISLR 3.2.2.

    Data to play with:
    X, y = grader.sample("fit_statistics")
    """
    raise NotImplementedError


def partial_f_test(X, y, drop):
    r"""Testing a group of predictors.

    Dropping predictors can only raise the residual sum of squares. The partial F test asks whether it
    rises by more than chance would explain if their slopes were all zero. Fit least squares twice, each
    time with an intercept: on all p columns for RSS, and without the q dropped ones for
    $\mathrm{RSS}_0$.

    $$F = \frac{(\mathrm{RSS}_0 - \mathrm{RSS}) / q}{\mathrm{RSS} / (n - p - 1)}$$

    The p-value is the chance of a value above F, in the F distribution with q and n − p − 1 degrees of
    freedom, in that order. You may use `scipy.stats.f`.

    `X` is n×p with no intercept column, and `y` has n values. `drop` is a list of q different column
    numbers of `X`, counted from 0, in any order. It may name every column, which leaves only the
    intercept. Return two numbers: `{"f": ..., "p": ...}`.

    ```python
    partial_f_test(
        np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]),  # X
        np.array([0.0, 2.0, 4.0, 10.0]),  # y
        [1],  # drop
    )
    # returns {'f': 4.0, 'p': 0.295167}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.regression.linear_model`.

    Read more in ISLR 3.2.2.

    Data to play with:
    X, y, drop = grader.sample("partial_f_test")
    """
    raise NotImplementedError


def dummy_code(values, levels):
    r"""Dummy variables for a qualitative predictor.

    A predictor with L levels enters a linear model as L − 1 columns of zeros and ones. The first level
    is the baseline and has no column: its rows are all zeros, and the intercept stands for it. Counting
    from 0, column j marks the rows whose value is `levels[j + 1]`:

    $$x_{ij} = I(\mathrm{values}_i = \mathrm{levels}_{j+1})$$

    where $I$ is 1 if its condition holds and 0 if not.

    `values` is a one-dimensional array of n texts or integers. `levels` is a list of the L ≥ 2 levels,
    in the order to use, and every value is among them. A level that no row has keeps its place, so that
    training and new data get the same columns. Return an n×(L − 1) array. True and False are as good as
    1 and 0.

    ```python
    dummy_code(
        np.array(['high', 'low', 'mid', 'low']),  # values
        ['low', 'mid', 'high'],  # levels
    )
    # returns [[0, 1], [0, 0], [1, 0], [0, 0]]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.preprocessing.OneHotEncoder`, `sklearn.preprocessing.LabelBinarizer`, `sklearn.preprocessing.label_binarize`.

    Read more in ISLR 3.3.1.

    Data to play with:
    values, levels = grader.sample("dummy_code")
    """
    raise NotImplementedError


def ols_intervals(X, y, X_new, level):
    r"""Confidence and prediction intervals.

    A confidence interval says where the mean response at a point lies. A prediction interval says where
    one new response will fall, so it allows for that response's own noise as well.

    Let $D$ be `X` with a column of ones before it, and $a$ a row of `X_new` with a 1 before it. Least
    squares gives the fit $\hat y = a^\top \hat\beta$, and $\hat\sigma^2 = \mathrm{RSS}/(n - p - 1)$
    from its residuals. With $h = a^\top (D^\top D)^{-1} a$, the intervals are

    $$\text{confidence: } \hat y \pm c \hat\sigma \sqrt{h}$$

    $$\text{prediction: } \hat y \pm c \hat\sigma \sqrt{1 + h}$$

    where the t distribution on n − p − 1 degrees of freedom has the probability `level` between −c and
    c. You may use `scipy.stats.t`.

    `X` is n×p and `X_new` is m×p, with no intercept column. `y` has n values, and `level` is a number
    such as 0.95. Return `{"fit": ..., "confidence": ..., "prediction": ...}`. `fit` has m values. Each
    interval is m×2, a row (low, high) for each point; a pair (all lows, all highs) passes too.

    ```python
    ols_intervals(
        np.array([[-1.0], [-1.0], [1.0], [1.0]]),  # X
        np.array([0.0, 2.0, 4.0, 6.0]),  # y
        np.array([[1.0]]),  # X_new
        0.9,  # level
    )
    # returns {
    #   'fit': [5.0],
    #   'confidence': [[2.08001, 7.91999]],
    #   'prediction': [[-0.0575634, 10.0576]],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.regression.linear_model`.

    Read more in ISLR 3.2.2.

    Data to play with:
    X, y, X_new, level = grader.sample("ols_intervals")
    """
    raise NotImplementedError


def ols_diagnostics(X, y):
    r"""Leverage, outliers and collinearity.

    Three checks on a least squares fit. Let $D$ be `X` with a column of ones before it.

    The **leverage** $h_i$ says how unusual row i's predictors are. It is entry i on the diagonal of
    $D (D^\top D)^{-1} D^\top$.

    A **studentized residual** is the residual $e_i = y_i - \hat y_i$ over its standard error:

    $$\frac{e_i}{\hat\sigma \sqrt{1 - h_i}}$$

    Here $\hat\sigma^2 = \mathrm{RSS}/(n - p - 1)$, as in R's `rstandard`. Taking each row's
    $\hat\sigma$ from the fit without that row, as `rstudent` does, passes too.

    The **variance inflation factor** of column j is $1 / (1 - R_j^2)$, where $R_j^2$ is the $R^2$ of
    least squares with an intercept that predicts that column from the other columns of `X`.

    `X` is n×p with p ≥ 2 and no intercept column, and `y` has n values. Return
    `{"leverage": ..., "studentized": ..., "vif": ...}`, with n, n and p values.

    ```python
    ols_diagnostics(
        np.array([[-1.0, -1.0], [-1.0, 0.0], [0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]),  # X
        np.array([1.0, 2.0, 7.0, 4.0, 6.0]),  # y
    )
    # returns {
    #   'leverage': [0.7, 0.7, 0.2, 0.7, 0.7],
    #   'studentized': [-0.380693, -0.761387, 1.39876, -0.761387, -0.380693],
    #   'vif': [2.0, 2.0],
    # }
    # or, by another accepted convention, {
    #   'leverage': [0.7, 0.7, 0.2, 0.7, 0.7],
    #   'studentized': [-0.279508, -0.638877, 6.7082, -0.638877, -0.279508],
    #   'vif': [2.0, 2.0],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `leverage`, `vif`: Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits. For `studentized`: Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.regression.linear_model`, `statsmodels.stats.outliers_influence`.

    Read more in ISLR 3.3.3.

    Data to play with:
    X, y = grader.sample("ols_diagnostics")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
