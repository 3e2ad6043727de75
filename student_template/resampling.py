r"""4. Resampling methods.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def validation_mse(X, y, is_train):
    r"""The validation set approach.

    A model's error on the rows that it was fitted to is too hopeful. The simplest honest estimate sets
    some rows aside: fit least squares with an intercept to the training rows alone, and find the mean
    squared error on the others, the validation set $V$.

    $$\mathrm{MSE} = \frac{1}{|V|} \sum_{i \in V} (y_i - \hat y_i)^2$$

    `X` is n×p with no intercept column, and `y` has n values. `is_train` is an array of n booleans,
    true for the training rows and false for the validation rows. Return one number.

    ```python
    validation_mse(
        np.array([[0.0], [1.0], [2.0], [3.0]]),  # X
        np.array([1.0, 2.0, 5.0, 9.0]),  # y
        np.array([True, False, True, False]),  # is_train
    )
    # returns 2.5
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 5.1.1.

    Data to play with:
    X, y, is_train = grader.sample("validation_mse")
    """
    raise NotImplementedError


def loocv_mse(X, y):
    r"""Leave-one-out cross-validation.

    Hold out one row, fit least squares with an intercept to the other n − 1, and predict the row that
    was held out. Call that prediction $\hat y_{(i)}$. Do so for every row, and average:

    $$\mathrm{CV} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_{(i)})^2$$

    For least squares there is a shortcut that needs only one fit, to all the rows. If $e_i$ is that
    fit's residual and $h_i$ the row's leverage, then $y_i - \hat y_{(i)} = e_i / (1 - h_i)$.

    `X` is n×p with no intercept column, and `y` has n values. Return one number, by either route.

    ```python
    loocv_mse(
        np.array([[0.0], [1.0], [2.0]]),  # X
        np.array([0.0, 2.0, 2.0]),  # y
    )
    # returns 3.0
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.cross_val_score`, `sklearn.model_selection.cross_validate`.

    Read more in ISLR 5.1.2.

    Data to play with:
    X, y = grader.sample("loocv_mse")
    """
    raise NotImplementedError


def kfold_mse(X, y, folds):
    r"""K-fold cross-validation.

    Cross-validation estimates test error by holding out each fold in turn: fit least squares with an
    intercept to all the other rows, and find the mean squared error on the held-out ones.

    $$\mathrm{CV} = \frac{1}{k} \sum_{j=1}^{k} \mathrm{MSE}_j$$

    `X` is n×p with no intercept column. `folds` gives each row's fold number, from 0 to k − 1. Return
    the plain mean of the k folds' MSEs, in which every fold counts the same whatever its size.

    ```python
    kfold_mse(
        np.array([[0.0], [1.0], [2.0], [3.0]]),  # X
        np.array([1.0, 2.0, 5.0, 6.0]),  # y
        np.array([0, 1, 0, 1]),  # folds
    )
    # returns 1.0
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.cross_val_score`, `sklearn.model_selection.cross_validate`.

    Read more in ISLR 5.1.3.

    Data to play with:
    X, y, folds = grader.sample("kfold_mse")
    """
    raise NotImplementedError


def make_folds(n, k, rng):
    r"""Making folds.

    Cross-validation begins by dividing the rows at random into k folds of nearly equal size. Chance
    matters because data often arrives sorted, and a fold of neighbouring rows is then unlike the rest.

    `n` and `k` are integers with $2 \le k \le n$, and `rng` is a `np.random.Generator` to draw from.
    Return n fold numbers from 0 to k − 1, where entry i is the fold of row i. Any assignment passes if

    - it is balanced: each fold has $\lfloor n/k \rfloor$ or $\lceil n/k \rceil$ rows, and
    - it is shuffled. Folds that follow the order of the rows, in blocks or in turn, do not pass.

    Your folds need not be those of the example.

    ```python
    make_folds(
        7,  # n
        3,  # k
        np.random.default_rng(1),  # rng
    )
    # returns [2, 0, 1, 1, 2, 0, 0]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.KFold`, `sklearn.model_selection.StratifiedKFold`, `sklearn.model_selection.RepeatedKFold`, `sklearn.model_selection.RepeatedStratifiedKFold`.

    Read more in ISLR 5.1.3.

    Data to play with:
    n, k, rng = grader.sample("make_folds")
    """
    raise NotImplementedError


def stratified_folds(y, k, rng):
    r"""Stratified folds.

    With a rare class, plain random folds can leave one fold with hardly any of it. Stratified folds
    share out each class separately, so that every fold has about the same mix as the whole.

    `y` is an array of n labels, which may be numbers or text. `k` is the number of folds, and `rng` is
    a `np.random.Generator` to draw from. Return n fold numbers from 0 to k − 1, where entry i is the
    fold of row i. Any assignment passes if, for every class,

    - it is balanced: of the class's $n_c$ rows, each fold has $\lfloor n_c/k \rfloor$ or
      $\lceil n_c/k \rceil$, and
    - it is shuffled. Folds that follow the order of the class's rows, in blocks or in turn, fail.

    The folds' total sizes may differ by more than one. Your folds need not be those of the example.

    ```python
    stratified_folds(
        np.array([0, 0, 1, 0, 1, 0]),  # y
        2,  # k
        np.random.default_rng(1),  # rng
    )
    # returns [1, 0, 0, 1, 1, 0]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.KFold`, `sklearn.model_selection.StratifiedKFold`, `sklearn.model_selection.RepeatedKFold`, `sklearn.model_selection.RepeatedStratifiedKFold`.

    Read more in ISLR 5.1.5.

    Data to play with:
    y, k, rng = grader.sample("stratified_folds")
    """
    raise NotImplementedError


def cv_error(fit_predict, X, y, folds):
    r"""Cross-validation for any learner.

    Cross-validation needs to know nothing about a method but how to call it. Here the method arrives
    as a function: `fit_predict(X_train, y_train, X_new)` learns from its first two arguments, and
    returns an array with a prediction for each row of the two-dimensional array `X_new`.

    Hold out each fold $F_j$ in turn, learn from all the other rows, and predict the held-out ones:

    $$\mathrm{CV} = \frac{1}{k} \sum_{j=1}^{k} \frac{1}{|F_j|} \sum_{i \in F_j} (y_i - \hat y_i)^2$$

    `X` is n×p: pass its rows on as they are, with no intercept column. `y` has n numbers, and `folds`
    gives each row's fold number, from 0 to k − 1. Return the plain mean of the k folds' errors, where
    every fold counts the same whatever its size. For 0/1 labels, the same formula is the error rate.

    ```python
    def training_mean(X_train, y_train, X_new):
        return np.full(len(X_new), np.mean(y_train))

    cv_error(
        training_mean,  # fit_predict
        np.array([[0.0], [1.0], [2.0], [3.0]]),  # X
        np.array([1.0, 2.0, 5.0, 6.0]),  # y
        np.array([0, 1, 0, 1]),  # folds
    )
    # returns 5.0
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.cross_val_score`, `sklearn.model_selection.cross_validate`.

    Read more in ISLR 5.1.3.

    Data to play with:
    fit_predict, X, y, folds = grader.sample("cv_error")
    """
    raise NotImplementedError


def cv_choose_k(X, y, folds, ks):
    r"""Choosing k by cross-validation.

    KNN regression predicts the mean `y` of the k nearest training rows, by Euclidean distance on the
    columns as given. To choose k, hold out each of the $K$ folds in turn, predict its rows from the
    other folds, and find its mean squared error. Then, for each k:

    $$\mathrm{CV} = \frac{1}{K} \sum_{j=1}^{K} \mathrm{MSE}_j$$

    $$\mathrm{SE} = \sqrt{\frac{1}{K(K-1)} \sum_{j=1}^{K} (\mathrm{MSE}_j - \mathrm{CV})^2}$$

    The CV curve is noisy, so the one-standard-error rule prefers the simplest model that is nearly as
    good as the best. A larger k is a smoother, simpler model.

    `X` is n×p and `y` has n values. `folds` gives each row's fold number, from 0 to K − 1, and `ks` is
    a list of values of k, in any order. No tie, in distance or in error, decides anything.
    Return a dict:

    - `errors`: the CV error of each k, in the order of `ks`. Every fold counts the same.
    - `best`: the k with the least CV error (the value, not its position).
    - `one_se`: the largest k whose CV error is at most the CV error of `best` plus the SE of `best`.

    ```python
    cv_choose_k(
        np.array([[0], [1], [3], [7]]),  # X
        np.array([0, 2, 2, 8]),  # y
        np.array([0, 1, 0, 1]),  # folds
        [1, 2],  # ks
    )
    # returns {'errors': [11.0, 21.0], 'best': 1, 'one_se': 1}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `errors`: Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.cross_val_score`, `sklearn.model_selection.cross_validate`, `sklearn.model_selection.GridSearchCV`, `sklearn.model_selection.validation_curve`.

    Read more in ISLR 5.1.3, 6.1.3.

    Data to play with:
    X, y, folds, ks = grader.sample("cv_choose_k")
    """
    raise NotImplementedError


def screened_cv_error(X, y, folds, keep):
    r"""Cross-validation with screening.

    With many predictors, it is tempting to keep the few that are most correlated with the response and
    then cross-validate a model on those. But then the held-out rows have helped to choose the model,
    and even pure noise looks predictive. Screening is part of fitting, so it belongs inside the loop.

    Hold out each fold in turn. On the other rows alone, find each column's Pearson correlation $r$ with
    `y`, keep the `keep` columns with the largest $|r|$, and fit least squares with an intercept to
    those. Then find the mean squared error on the held-out rows.

    $$\mathrm{CV} = \frac{1}{k} \sum_{j=1}^{k} \mathrm{MSE}_j$$

    `X` is n×p, where p may exceed n, and `y` has n values. `folds` gives each row's fold number, from 0
    to k − 1, and `keep` is an integer. Return the plain mean of the k folds' MSEs, in which every fold
    counts the same whatever its size. No column is constant, and no tie decides which are kept.

    ```python
    screened_cv_error(
        np.array([  # X
          [0.0, 1.0], [1.0, 0.0], [2.0, 1.0], [1.0, 2.0], [0.0, 1.0],
          [2.0, 0.0],
        ]),
        np.array([0.0, 2.0, 4.0, 1.0, 3.0, 5.0]),  # y
        np.array([0, 0, 0, 1, 1, 1]),  # folds
        1,  # keep
    )
    # returns 5.0
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.model_selection.cross_val_score`, `sklearn.model_selection.cross_validate`.

    Read more in ESL 7.10.2.

    Data to play with:
    X, y, folds, keep = grader.sample("screened_cv_error")
    """
    raise NotImplementedError


def bootstrap_se(X, y, resamples):
    r"""Bootstrap standard errors.

    A standard error says how much an estimate would vary over new datasets. The bootstrap imitates
    those by drawing n rows from the data with replacement, B times over. Fit least squares with an
    intercept to each resample, and take each coefficient's standard deviation over the B fits:

    $$\mathrm{SE}_j = \sqrt{\frac{1}{B-1} \sum_{b=1}^{B} (\hat\beta_j^{(b)} - \bar\beta_j)^2}$$

    Here $\bar\beta_j$ is the mean of the B estimates. `X` is n×p with no intercept column, and `y` has
    n values. The drawing has been done for you: `resamples` is a B×n array of integers, and each of its
    rows lists the row numbers of one resample, repeats included. Every resample has a unique fit.
    Return the p + 1 standard errors, intercept first.

    ```python
    bootstrap_se(
        np.array([[0.0], [1.0], [2.0]]),  # X
        np.array([0.0, 1.0, 4.0]),  # y
        np.array([[0, 1, 1], [0, 0, 2], [2, 1, 2]]),  # resamples
    )
    # returns [1.1547, 1.0]
    ```

    Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.stats.bootstrap`.

    Read more in ISLR 5.2.

    Data to play with:
    X, y, resamples = grader.sample("bootstrap_se")
    """
    raise NotImplementedError


def bootstrap_interval(x, n_resamples, level, rng):
    r"""A bootstrap percentile interval.

    The bootstrap gives a confidence interval with no assumption that anything is normal. Draw n values
    from the n in `x`, with replacement, and take their mean. Do so `n_resamples` times. The percentile
    interval holds the middle `level` of those means, so its ends are their quantiles at

    $$\frac{1 - \text{level}}{2} \quad \text{and} \quad \frac{1 + \text{level}}{2}$$

    `x` is an array of n numbers, `level` is a fraction such as 0.95, and `rng` is a
    `np.random.Generator` to draw from. Return the two ends, `(low, high)`. `n_resamples` can be as low
    as 1, and then both ends are that one mean.

    Your draws are your own, so your ends need not be those of the example. Each passes if it lies in
    the range that `n_resamples` fair resamples can give, under any usual rule for quantiles. A right
    answer falls outside less than once in a million gradings.

    ```python
    bootstrap_interval(
        np.array([0.0, 3.0, 6.0]),  # x
        1000,  # n_resamples
        0.8,  # level
        np.random.default_rng(1),  # rng
    )
    # returns [1.0, 5.0]
    ```

    Off limits inside your function, though fine for checking your work: `scipy.stats.bootstrap`.

    Read more in ISLR 5.2, ESL 8.2.1.

    Data to play with:
    x, n_resamples, level, rng = grader.sample("bootstrap_interval")
    """
    raise NotImplementedError


def permutation_test(a, b, permutations):
    r"""A permutation test.

    If two samples come from one distribution, it is an accident which values fell in which. So pool
    them, deal them out again many times, and see how often chance gives a difference in means as large
    as the observed one, $d = \bar a - \bar b$. The two-sided p-value is

    $$p = \frac{1}{B} \sum_{r=1}^{B} I(|d_r| \ge |d|)$$

    `a` and `b` are arrays of $n_a$ and $n_b$ numbers, and the pool is `a` and then `b`. Each of the B
    rows of the array `permutations` is a reordering of the pool's indices. Its first $n_a$ entries pick
    the new `a`, the rest pick the new `b`, and $d_r$ is the difference of their means.

    Return the p-value. A tie with $|d|$ counts, and ties come only where the means are free of rounding
    error. Adding one to both the count and B, as some books do, passes too.

    ```python
    permutation_test(
        np.array([1, 3]),  # a
        np.array([4, 8]),  # b
        np.array([[0, 2, 1, 3], [3, 2, 0, 1], [1, 2, 3, 0], [3, 0, 2, 1]]),  # permutations
    )
    # returns 0.25
    # or, by another accepted convention, 0.4
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.stats.permutation_test`.

    Read more in ISLR 13.5.1.

    Data to play with:
    a, b, permutations = grader.sample("permutation_test")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
