r"""1. Statistical learning.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def prediction_mse(y, y_hat):
    r"""Mean squared error.

    To measure how well predictions match a numeric response, square each error and take the average.
    Squaring keeps errors of opposite sign from cancelling, and makes large ones count the most.

    $$\mathrm{MSE} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2$$

    `y` holds the n observed values and `y_hat` their n predictions. Both are one-dimensional arrays, of
    floats or of integers. Return one number.

    ```python
    prediction_mse(
        np.array([3.0, 5.0, 8.0, 10.0]),  # y
        np.array([4.0, 5.0, 5.0, 12.0]),  # y_hat
    )
    # returns 3.5
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.metrics.mean_squared_error`, `sklearn.metrics.root_mean_squared_error`, `statsmodels.tools.eval_measures.mse`, `statsmodels.tools.eval_measures.rmse`.

    Read more in ISLR 2.2.1.

    Data to play with:
    y, y_hat = grader.sample("prediction_mse")
    """
    raise NotImplementedError


def misclassification_rate(y, y_hat):
    r"""The error rate of a classifier.

    A predicted class is either right or wrong: no wrong label is nearer than another. The error rate is
    the share of predictions that are wrong, where $I$ is 1 if its condition holds and 0 if not:

    $$\frac{1}{n} \sum_{i=1}^{n} I(y_i \ne \hat y_i)$$

    `y` holds the n true labels and `y_hat` the n predicted ones, as one-dimensional arrays. Labels may
    be numbers or text, and there may be more than two classes. Return one number from 0 to 1.

    ```python
    misclassification_rate(
        np.array([1, 1, 2, 3, 3]),  # y
        np.array([1, 3, 2, 3, 2]),  # y_hat
    )
    # returns 0.4
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.metrics.accuracy_score`, `sklearn.metrics.zero_one_loss`, `sklearn.metrics.hamming_loss`.

    Read more in ISLR 2.2.3.

    Data to play with:
    y, y_hat = grader.sample("misclassification_rate")
    """
    raise NotImplementedError


def standardize(X_train, X_new):
    r"""Standardising with the training data.

    Methods that use distances or penalties depend on the units of each column, so columns are first put
    on one scale. That scale is part of the model: it is learnt from the training rows alone, and new
    rows go through the very same transformation.

    $$z_{ij} = \frac{x_{ij} - \bar x_j}{s_j}$$

    Here $x_{ij}$ is an entry of `X_new`, and $\bar x_j$ and $s_j$ are the mean and standard deviation
    of column j of `X_train`. The variance may divide by n or by n − 1: both pass.

    `X_train` is n×p and has no constant column. `X_new` is m×p. Both may hold integers. Return the m×p
    array of the $z_{ij}$.

    ```python
    standardize(
        np.array([[1.0, 10.0], [5.0, 30.0]]),  # X_train
        np.array([[3.0, 40.0], [7.0, 15.0], [0.0, 20.0]]),  # X_new
    )
    # returns [[0.0, 2.0], [2.0, -0.5], [-1.5, 0.0]]
    # or, by another accepted convention, [[0.0, 1.41421], [1.41421, -0.353553], [-1.06066, 0.0]]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.preprocessing.StandardScaler`, `sklearn.preprocessing.scale`, `scipy.stats.zmap`.

    Read more in ISLR 6.2.1.

    Data to play with:
    X_train, X_new = grader.sample("standardize")
    """
    raise NotImplementedError


def flexibility_curve(x, y, x_test, y_test, degrees):
    r"""Training error and test error.

    A more flexible model always fits its training data at least as well, but past some point it
    predicts new data worse. To see this, fit a polynomial of each degree d to `x` and `y` by least
    squares:

    $$\hat f(x) = \beta_0 + \beta_1 x + \beta_2 x^2 + \dots + \beta_d x^d$$

    Then find that one fit's mean squared error, the mean of $(y_i - \hat f(x_i))^2$, twice: on the
    training data, and on `x_test` and `y_test`. Degree 0 predicts the mean of `y` everywhere.

    `x` and `y` have n values, `x_test` and `y_test` have m, and `degrees` is a list of integers. Return
    `{"train": ..., "test": ...}`, each with one MSE for each of `degrees`, in the order given. You may
    use `np.polyfit` or any direct solver; gradient descent is too slow on powers of `x`.

    ```python
    flexibility_curve(
        np.array([0, 1, 2]),  # x
        np.array([1, 5, 3]),  # y
        np.array([3]),  # x_test
        np.array([7]),  # y_test
        [0, 1],  # degrees
    )
    # returns {'train': [2.66667, 2.0], 'test': [16.0, 4.0]}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 2.2.1.

    Data to play with:
    x, y, x_test, y_test, degrees = grader.sample("flexibility_curve")
    """
    raise NotImplementedError


def bias_variance(predictions, truth, noise_var):
    r"""The bias-variance decomposition.

    A method's expected test error has three sources: its average prediction misses the truth (bias),
    its prediction changes with the training set (variance), and the response is noisy. A simulation can
    measure each, by fitting the method to B training sets and predicting at the same m test points.

    `predictions` is B×m: its entry $\hat f_{bj}$ is the prediction at point j from training set b.
    `truth` has the m noiseless values $f_j$. With $\bar f_j$ for the mean of column j:

    $$\mathrm{bias}^2 = \frac{1}{m} \sum_{j=1}^{m} (\bar f_j - f_j)^2$$

    $$\mathrm{variance} = \frac{1}{m} \sum_{j=1}^{m} \frac{1}{B} \sum_{b} (\hat f_{bj} - \bar f_j)^2$$

    Divide by B and not B − 1: then the two add up exactly to the mean squared distance from the truth.
    The irreducible error is the variance of the noise, the number `noise_var`, and the total is the sum
    of all three. Return four numbers:
    `{"bias2": ..., "variance": ..., "irreducible": ..., "total": ...}`.

    ```python
    bias_variance(
        np.array([[1.0, 4.0, 6.0], [3.0, 8.0, 8.0]]),  # predictions
        np.array([2.0, 3.0, 7.0]),  # truth
        0.5,  # noise_var
    )
    # returns {
    #   'bias2': 3.0,
    #   'variance': 2.0,
    #   'irreducible': 0.5,
    #   'total': 5.5,
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 2.2.2.

    Data to play with:
    predictions, truth, noise_var = grader.sample("bias_variance")
    """
    raise NotImplementedError


def bayes_classify(X, priors, means, covs):
    r"""The Bayes classifier.

    If the distribution of every class is known, no classifier makes fewer errors on average than the
    one that picks the most probable class. By Bayes' theorem, that is the class k with the largest
    $\pi_k f_k(x)$: its prior probability times its density at $x$. Here each density is Gaussian:

    $$f_k(x)=\frac{\exp(-\frac{1}{2}(x-\mu_k)^\top\Sigma_k^{-1}(x-\mu_k))}{\sqrt{(2\pi)^p|\Sigma_k|}}$$

    where $|\Sigma_k|$ is the determinant. Nothing is estimated. The arrays `priors` (K values), `means`
    (K×p) and `covs` (K×p×p) hold each class's $\pi_k$, $\mu_k$ and covariance matrix $\Sigma_k$, with
    those shapes even when p is 1. `X` is n×p. Return n class numbers, from 0 to K − 1. No row is tied
    between two classes.

    ```python
    bayes_classify(
        np.array([[0.0], [1.0], [3.0]]),  # X
        np.array([0.25, 0.75]),  # priors
        np.array([[0.0], [2.0]]),  # means
        np.array([[[1.0]], [[1.0]]]),  # covs
    )
    # returns [0, 1, 1]
    ```

    Read more in ISLR 2.2.3.

    Data to play with:
    X, priors, means, covs = grader.sample("bayes_classify")
    """
    raise NotImplementedError


def bayes_error_rate(probs):
    r"""The Bayes error rate.

    Even the best classifier errs where classes overlap. At each point it picks the most probable class,
    and is wrong whenever another one occurs. Its chance of error, averaged over the points, is the
    least error rate that any classifier can expect:

    $$1 - \frac{1}{n} \sum_{i=1}^{n} \max_k \Pr(Y = k \mid X = x_i)$$

    `probs` is an n×K array with a row for each point and a column for each of K ≥ 2 classes. It holds
    the true class probabilities, so each row sums to 1. Return one number from 0 to 1.

    ```python
    bayes_error_rate(
        np.array([[0.7, 0.2, 0.1], [0.1, 0.4, 0.5]]),  # probs
    )
    # returns 0.4
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 2.2.3.

    Data to play with:
    [probs] = grader.sample("bayes_error_rate")
    """
    raise NotImplementedError


def knn_regress(X, y, X_new, k):
    r"""K-nearest neighbours regression.

    To predict at a point $x_0$, find the $k$ training rows nearest to it, $N_0$, and take the plain
    mean of their responses. A small $k$ follows the data closely, and a large one smooths it.

    $$\hat f(x_0) = \frac{1}{k} \sum_{i \in N_0} y_i$$

    Distance is Euclidean, $\sqrt{\sum_j (x_{0j} - x_{ij})^2}$, on the columns as given. A training row
    at distance zero is a neighbour like any other.

    `X` is n×p, `y` has its n responses, `X_new` is m×p, and `k` is an integer from 1 to n. The arrays
    may hold integers. Return m predictions. No tie in distance decides who is a neighbour.

    ```python
    knn_regress(
        np.array([[0], [1], [3], [7]]),  # X
        np.array([2, 4, 9, 5]),  # y
        np.array([[0], [6]]),  # X_new
        2,  # k
    )
    # returns [3.0, 7.0]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.neighbors.KNeighborsRegressor`.

    Read more in ISLR 3.5.

    Data to play with:
    X, y, X_new, k = grader.sample("knn_regress")
    """
    raise NotImplementedError


def neighbor_radius(X, x0, fraction):
    r"""The curse of dimensionality.

    Nearest-neighbour methods trust that neighbours are near. With many columns they are not: a ball
    must reach across most of the data to hold even a small share of it. To measure this, find the
    radius of the smallest ball about `x0` that holds at least `fraction` of the rows of `X`. A row on
    its surface counts as inside.

    That radius is the Euclidean distance from `x0` to its k-th nearest row, counting from 1, where

    $$k = \lceil \mathrm{fraction} \cdot n \rceil$$

    and the brackets round up. Do not interpolate between distances, or rescale the columns.

    `X` is n×p, `x0` is an array of p values, and `fraction` is above 0 and at most 1. Return one
    number. The product with n is either exactly whole or well clear of it, so rounding error is no
    danger.

    ```python
    neighbor_radius(
        np.array([[4.0, 5.0], [1.0, 2.0], [7.0, 9.0], [3.0, 1.0]]),  # X
        np.array([1.0, 1.0]),  # x0
        0.6,  # fraction
    )
    # returns 5.0
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 3.5.

    Data to play with:
    X, x0, fraction = grader.sample("neighbor_radius")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
