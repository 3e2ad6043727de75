r"""5. Model selection and regularisation.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def best_subset(X, y):
    r"""Best subset selection.

    For each size $d$ from 1 to $p$, fit least squares with an intercept on every set of $d$ columns,
    and keep the set with the least residual sum of squares:

    $$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    `X` is an n×p array with no intercept column, and `y` has n values. Return a list of p lists,
    smallest first: the best single column, the best pair, and so on up to all p columns. Column indices
    count from 0. There are at most 7 columns, every fit is unique, and no two subsets tie.

    ```python
    best_subset(
        np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),  # X
        np.array([1.0, 2.0, 5.0, 8.0]),  # y
    )
    # returns [[1], [0, 1]]
    ```

    The order within a subset does not matter.

    Read more in ISLR 6.1.1.

    Data to play with:
    X, y = grader.sample("best_subset")
    """
    raise NotImplementedError


def forward_stepwise(X, y):
    r"""Forward stepwise selection.

    Start with no columns. At each step, try adding each unused column to those chosen so far, refit
    least squares with an intercept, and keep the addition with the least residual sum of squares:

    $$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    `X` is an n×p array with no intercept column, and `y` has n values. Return a list of p lists: all
    the columns chosen after one step, after two steps, and so on until none is left. Column indices
    count from 0. Every fit is unique, and no two candidates tie.

    ```python
    forward_stepwise(
        np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),  # X
        np.array([1.0, 2.0, 5.0, 8.0]),  # y
    )
    # returns [[1], [0, 1]]
    ```

    The order within a subset does not matter.

    Off limits inside your function, though fine for checking your work: `sklearn.feature_selection.SequentialFeatureSelector`.

    Read more in ISLR 6.1.2.

    Data to play with:
    X, y = grader.sample("forward_stepwise")
    """
    raise NotImplementedError


def backward_stepwise(X, y):
    r"""Backward stepwise selection.

    Start with all the columns. At each step, try leaving out each column that remains, refit least
    squares with an intercept, and keep the smaller model with the least residual sum of squares:

    $$\mathrm{RSS} = \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    `X` is an n×p array with no intercept column, and `y` has n values. Return a list of p lists,
    **smallest first**: the one column that remains at the end, the two that remained before that, and
    so on up to all p. Indices are those of `X`, from 0. Every fit is unique, and no two candidates tie.

    ```python
    backward_stepwise(
        np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),  # X
        np.array([1.0, 2.0, 5.0, 8.0]),  # y
    )
    # returns [[1], [0, 1]]
    ```

    The order within a subset does not matter.

    Off limits inside your function, though fine for checking your work: `sklearn.feature_selection.SequentialFeatureSelector`.

    Read more in ISLR 6.1.2.

    Data to play with:
    X, y = grader.sample("backward_stepwise")
    """
    raise NotImplementedError


def selection_criteria(X, y, subsets):
    r"""Cp, AIC, BIC and adjusted R².

    RSS always favours the larger model, so these criteria charge for size. Fit least squares with an
    intercept on $d$ columns, where $d$ does not count the intercept. Then

    $$C_p = \mathrm{AIC} = \frac{\mathrm{RSS} + 2 d \hat\sigma^2}{n}$$

    $$\mathrm{BIC} = \frac{\mathrm{RSS} + \ln(n) \, d \hat\sigma^2}{n}$$

    $$\text{adjusted } R^2 = 1 - \frac{\mathrm{RSS} / (n - d - 1)}{\mathrm{TSS} / (n - 1)}$$

    Here $\mathrm{TSS} = \sum_i (y_i - \bar y)^2$. The noise variance is the same for every subset:
    $\hat\sigma^2 = \mathrm{RSS}_{\text{full}} / (n - p - 1)$, from the fit on all $p$ columns of `X`.
    The book drops the constants that set AIC apart from $C_p$. Its first edition divides AIC, or both
    AIC and BIC, by $\hat\sigma^2$ as well, and that passes too.

    `X` is n×p with no intercept column, and `y` has n values. `subsets` is a list of non-empty lists of
    column indices, which need not include the full model. Return
    `{"cp": ..., "aic": ..., "bic": ..., "adj_r2": ...}`, each with a value for every subset, in order.

    ```python
    selection_criteria(
        np.array([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0], [2.0, 2.0], [1.0, 1.0]]),  # X
        np.array([1.0, 2.0, 5.0, 10.0, 6.0]),  # y
        [[1], [0, 1]],  # subsets
    )
    # returns {
    #   'cp': [4.12, 3.48],
    #   'aic': [4.12, 3.48],
    #   'bic': [3.89347, 3.02695],
    #   'adj_r2': [0.611549, 0.771654],
    # }
    # or, by another accepted convention, {
    #   'cp': [4.12, 3.48],
    #   'aic': [1.42069, 1.2],
    #   'bic': [3.89347, 3.02695],
    #   'adj_r2': [0.611549, 0.771654],
    # }
    # or, by another accepted convention, {
    #   'cp': [4.12, 3.48],
    #   'aic': [1.42069, 1.2],
    #   'bic': [1.34258, 1.04378],
    #   'adj_r2': [0.611549, 0.771654],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 6.1.3.

    Data to play with:
    X, y, subsets = grader.sample("selection_criteria")
    """
    raise NotImplementedError


def fit_ridge(X, y, lam):
    r"""Ridge regression.

    Ridge regression accepts a little bias for less variance by pulling the slopes towards zero. With
    $\hat y_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$, it minimises

    $$\sum_{i=1}^{n} (y_i - \hat y_i)^2 + \lambda \sum_{j=1}^{p} \beta_j^2$$

    The first term is a sum, not a mean. The intercept $\beta_0$ is not penalised, and the columns are
    used as given: do not standardise them.

    `X` is n×p with no intercept column, and p may exceed n. `y` has n values, and `lam` is the number
    $\lambda > 0$. Return the p + 1 coefficients, intercept first.

    Any method passes. For gradient descent, a step of 0.01 on the objective divided by n is stable
    here. Go on until every entry of that gradient is within 1e-6 of zero: a small change in the
    objective is not enough.

    ```python
    fit_ridge(
        np.array([[0.0], [1.0], [2.0]]),  # X
        np.array([1.0, 3.0, 5.0]),  # y
        2.0,  # lam
    )
    # returns [2.0, 1.0]
    ```

    Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model.Ridge`, `sklearn.linear_model.RidgeCV`, `sklearn.linear_model.ridge_regression`, `sklearn.linear_model.ElasticNet`, `sklearn.linear_model.ElasticNetCV`, `sklearn.linear_model.SGDRegressor`, `sklearn.kernel_ridge`.

    Read more in ISLR 6.2.1.

    Data to play with:
    X, y, lam = grader.sample("fit_ridge")
    """
    raise NotImplementedError


def ridge_df(X, lam):
    r"""The degrees of freedom of ridge regression.

    Ridge regression keeps all $p$ slopes, but the penalty leaves them less free. Its effective degrees
    of freedom are the trace of the matrix that takes the centred response to the centred fit:

    $$\mathrm{df}(\lambda) = \mathrm{tr} \left[ X_c (X_c^\top X_c + \lambda I)^{-1} X_c^\top \right]$$

    $X_c$ is `X` less its column means; the columns are not scaled. The intercept is not counted, so
    for independent columns the value falls from $p$ towards 0 as $\lambda$ grows.

    `X` is n×p with no intercept column. p may exceed n, and columns may repeat. `lam` is the number
    $\lambda > 0$. Return one number.

    ```python
    ridge_df(
        np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 2.0], [1.0, 2.0]]),  # X
        4.0,  # lam
    )
    # returns 0.7
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ESL 3.4.1.

    Data to play with:
    X, lam = grader.sample("ridge_df")
    """
    raise NotImplementedError


def fit_lasso(X, y, lam):
    r"""The lasso.

    The lasso penalises the slopes' absolute values, which sets some of them to exactly zero. With
    $\hat y_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$, it minimises

    $$\frac{1}{2n} \sum_{i=1}^{n} (y_i - \hat y_i)^2 + \lambda \sum_{j=1}^{p} \lvert \beta_j \rvert$$

    Note the $1/(2n)$. The intercept is not penalised, and the columns are used as given: do not
    standardise them. There is no closed form, but with centred data and the other slopes held fixed,
    the best $\beta_j$ is

    $$\beta_j = \frac{\mathrm{sign}(\rho_j) \max(\lvert \rho_j \rvert - \lambda, 0)}{x_j^\top x_j / n}$$

    where $\rho_j = x_j^\top r_j / n$, and $r_j$ holds the residuals of the fit without column $x_j$.
    Coordinate descent cycles through the slopes, until none moves by more than 1e-6 in a whole cycle.
    Other methods pass if they reach the minimum. Plain gradient descent and general optimisers, such as
    `scipy.optimize.minimize` on this objective, do not: they stall at the kinks, where a slope is zero.

    `X` is n×p with no intercept column, `y` has n values, and `lam` is the number $\lambda > 0$.
    Return the p + 1 coefficients, intercept first. The minimum is unique.

    ```python
    fit_lasso(
        np.array([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0], [2.0, 2.0]]),  # X
        np.array([1.0, 2.0, 7.0, 8.0]),  # y
        1.0,  # lam
    )
    # returns [2.5, 0.0, 2.0]
    ```

    Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.base.elastic_net`.

    Read more in ISLR 6.2.2.

    Data to play with:
    X, y, lam = grader.sample("fit_lasso")
    """
    raise NotImplementedError


def cv_choose_lambda(X, y, folds, lams):
    r"""Choosing the ridge penalty by cross-validation.

    For each penalty $\lambda$, hold out each of the $K$ folds in turn, fit ridge regression to the
    other rows, and find the mean squared error on the held-out ones. As in `fit_ridge`, the fit
    minimises $\mathrm{RSS} + \lambda \sum_j \beta_j^2$, with an unpenalised intercept and no scaling.

    `X` is n×p with no intercept column, and `y` has n values. `folds` gives each row's fold number,
    from 0 to K − 1. `lams` is an array of distinct positive penalties, in any order. Return a dict:

    - `errors`: for each penalty, in the order of `lams`, the plain mean of its K folds' MSEs.
    - `best`: the penalty (not its position) with the least error.
    - `one_se`: the largest penalty, and so the simplest model, whose error is at most the least error
      plus one standard error.

    That standard error comes from the K folds' MSEs at `best`, whose mean is $\mathrm{CV}$:

    $$\mathrm{SE} = \sqrt{\frac{1}{K} \cdot \frac{\sum_k (\mathrm{MSE}_k - \mathrm{CV})^2}{K - 1}}$$

    No tie decides either choice. You may use scikit-learn's `Ridge` for the fits.

    ```python
    cv_choose_lambda(
        np.array([[0.0], [0.0], [2.0], [2.0]]),  # X
        np.array([0.0, 2.0, 4.0, 10.0]),  # y
        np.array([0, 1, 0, 1]),  # folds
        np.array([2.0, 6.0, 14.0]),  # lams
    )
    # returns {'errors': [20.5, 22.625, 24.1562], 'best': 2.0, 'one_se': 14.0}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `errors`: Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits. For `best`, `one_se`: Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model.RidgeCV`, `sklearn.model_selection.GridSearchCV`, `sklearn.model_selection.validation_curve`, `sklearn.model_selection.cross_val_score`, `sklearn.model_selection.cross_validate`.

    Read more in ISLR 6.2.3.

    Data to play with:
    X, y, folds, lams = grader.sample("cv_choose_lambda")
    """
    raise NotImplementedError


def pcr_predict(X, y, X_new, m):
    r"""Principal components regression.

    When predictors are correlated, a few combinations of them hold most of their variation. Regress on
    those alone:

    1. Standardise each column of `X` to mean 0 and variance 1, giving $Z$. Put `X_new` through the
       same change, with the means and standard deviations of `X`. Dividing the variance by n or by
       n − 1 gives the same predictions.
    2. Let the columns of $V$ be the $m$ eigenvectors of $Z^\top Z$ with the largest eigenvalues.
    3. Fit `y` on the scores $Z V$ by least squares with an intercept, and predict at the new rows'
       scores $Z_{\text{new}} V$:

    $$\hat y = \theta_0 + Z_{\text{new}} V \theta$$

    `X` is n×p with no intercept column, `y` has n values, `X_new` has p columns, and `m` is a whole
    number from 1 to p. Return a prediction for each row of `X_new`. No column of `X` is constant, and
    no tie decides which components are kept.

    ```python
    pcr_predict(
        np.array([[0.0, 0.0], [1.0, 20.0], [2.0, 10.0]]),  # X
        np.array([1.0, 3.0, 5.0]),  # y
        np.array([[3, 20]]),  # X_new
        1,  # m
    )
    # returns [6.0]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.decomposition`, `statsmodels.multivariate.pca`.

    Read more in ISLR 6.3.1.

    Data to play with:
    X, y, X_new, m = grader.sample("pcr_predict")
    """
    raise NotImplementedError


def pls_predict(X, y, X_new, m):
    r"""Partial least squares.

    Like principal components regression, this regresses on a few combinations of the columns, but it
    lets the response choose them. Standardise each column of `X` to mean 0 and variance 1, giving $Z$,
    and put `X_new` through the same change, with the means and standard deviations of `X`. Dividing the
    variance by n or by n − 1 gives the same predictions. Start every prediction at $\bar y$, and repeat
    $m$ times:

    1. Weight the columns by $w = Z^\top y$, which gives the scores $t = Z w$ and
       $t_{\text{new}} = Z_{\text{new}} w$.
    2. Add $\theta \, t_{\text{new}}$ to the predictions, where $\theta = t^\top y / t^\top t$.
    3. Remove from every column what $t$ explains of it. With $\ell = Z^\top t / t^\top t$,

    $$Z \leftarrow Z - t \ell^\top$$

    $$Z_{\text{new}} \leftarrow Z_{\text{new}} - t_{\text{new}} \ell^\top$$

    ISLR can be read as weighting each current column by the slope of `y` on it, which divides $w_j$ by
    that column's sum of squares. That passes too, but the example follows the steps above.

    `X` is n×p with no intercept column, `y` has n values, `X_new` has p columns, and `m` is a whole
    number from 1 to p. Return a prediction for each row of `X_new`. No column of `X` is constant.

    ```python
    pls_predict(
        np.array([  # X
          [0.0, 0.0, 1.0], [1.0, 20.0, 0.0], [2.0, 10.0, 4.0],
          [3.0, 40.0, 2.0], [4.0, 30.0, 3.0],
        ]),
        np.array([1.0, 4.0, 2.0, 7.0, 11.0]),  # y
        np.array([[3.0, 10.0, 1.0], [1.0, 30.0, 5.0]]),  # X_new
        2,  # m
    )
    # returns [5.49257, 3.80985]
    # or, by another accepted convention, [9.55296, -2.54588]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.cross_decomposition`.

    Read more in ISLR 6.3.2.

    Data to play with:
    X, y, X_new, m = grader.sample("pls_predict")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
