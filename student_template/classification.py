r"""3. Classification.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def indicator_regression(X, y, X_new):
    r"""Classifying by least squares.

    With two classes coded 0 and 1, the mean of $y$ is the chance of a 1. So a least squares fit

    $$\hat y = \hat\beta_0 + \hat\beta_1 x_1 + \dots + \hat\beta_p x_p$$

    is a crude estimate of that chance, although it can stray below 0 or above 1.

    `X` is n×p with no intercept column, `y` holds n 0s and 1s, and `X_new` is m×p. Fit `y` on `X` with
    an intercept, and return m labels: 1 for each row of `X_new` where $\hat y > 0.5$, and 0 elsewhere.
    No $\hat y$ is within 0.005 of 0.5.

    ```python
    indicator_regression(
        np.array([[0], [1], [2], [3]]),  # X
        np.array([0, 0, 1, 1]),  # y
        np.array([[1], [2], [6]]),  # X_new
    )
    # returns [0, 1, 1]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.regression.linear_model`.

    Read more in ISLR 4.2.

    Data to play with:
    X, y, X_new = grader.sample("indicator_regression")
    """
    raise NotImplementedError


def fit_logistic(X, y):
    r"""Logistic regression.

    Logistic regression models the chance that $y = 1$ as $p_i = 1 / (1 + e^{-z_i})$, with log-odds
    $z_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$. Its coefficients maximise

    $$\sum_{i=1}^{n} y_i \log p_i + (1 - y_i) \log (1 - p_i)$$

    `X` is n×p with no intercept column, and `y` holds 0s and 1s that no hyperplane separates. Return
    the p + 1 coefficients, intercept first, with no penalty. Any method passes once it has converged:
    go on until every entry of the mean loss's gradient is within 1e-5 of zero. A small change in the
    loss is not enough. For gradient descent, a step of 0.2 on the mean loss is stable here.

    ```python
    fit_logistic(
        np.array([[0.0], [1.0], [2.0], [3.0], [4.0]]),  # X
        np.array([0, 1, 0, 1, 1]),  # y
    )
    # returns [-1.55816, 1.09043]
    ```

    Numbers must be right to within 1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.discrete.discrete_model`, `statsmodels.genmod.generalized_linear_model`.

    Read more in ISLR 4.3.2.

    Data to play with:
    X, y = grader.sample("fit_logistic")
    """
    raise NotImplementedError


def logistic_inference(X, y):
    r"""Standard errors and tests for logistic regression.

    Fit $\hat\beta$ by maximum likelihood, as in `fit_logistic`, and let $\hat p_i$ be the fitted chance
    that $y_i = 1$. Let $D$ be `X` after a first column of ones, and $W$ the diagonal matrix of the
    $\hat p_i (1 - \hat p_i)$. The covariance of $\hat\beta$ is estimated by $(D^\top W D)^{-1}$.

    `X` is n×p with no intercept column, and `y` holds 0s and 1s that no hyperplane separates. Return a
    dict of three vectors, each of p + 1 values with the intercept's first, and one number:

    - `se`: the square roots of the diagonal of that covariance.
    - `z`: each coefficient divided by its standard error.
    - `p`: two-sided p-values for `z`, from the standard normal distribution.
    - `deviance`: $-2 \sum_i [y_i \log \hat p_i + (1 - y_i) \log (1 - \hat p_i)]$, with natural logs.

    Fit until every entry of the mean loss's gradient is within 1e-5 of zero. A small change in the loss
    is not enough. For gradient descent, a step of 0.2 on the mean loss is stable here.

    ```python
    logistic_inference(
        np.array([[0], [0], [1], [1], [1]]),  # X
        np.array([0, 1, 0, 1, 1]),  # y
    )
    # returns {
    #   'se': [1.41421, 1.87083],
    #   'z': [0.0, 0.370503],
    #   'p': [1.0, 0.711008],
    #   'deviance': 6.59167,
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `se`, `z`: Numbers must be right to within 1% of the largest value. If you round, keep at least three significant digits. For `p`: Numbers must be right to within 4% of their size. If you round, keep at least three significant digits. For `deviance`: Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.discrete.discrete_model`, `statsmodels.genmod.generalized_linear_model`.

    Read more in ISLR 4.3.2.

    Data to play with:
    X, y = grader.sample("logistic_inference")
    """
    raise NotImplementedError


def lda_posterior(X, y, X_new):
    r"""Linear discriminant analysis.

    LDA takes each of K classes to be Gaussian, with its own mean $\mu_k$ but one shared covariance.
    Estimate $\mu_k$ by the class's mean, its prior $\pi_k$ by its share of the rows, and

    $$\Sigma = \frac{1}{n - K} \sum_{k=1}^{K} \sum_{i \in k} (x_i - \mu_k)(x_i - \mu_k)^\top$$

    By Bayes' theorem, the posterior of class k at $x$ is $e^{\delta_k} / \sum_l e^{\delta_l}$, where

    $$\delta_k = x^\top \Sigma^{-1} \mu_k - \frac{1}{2} \mu_k^\top \Sigma^{-1} \mu_k + \log \pi_k$$

    `X` is n×p with p ≥ 2, `y` has its n labels, which may be numbers or text, and `X_new` is m×p.
    Return the m×K posteriors, with the columns in sorted label order. $\Sigma$ is invertible.
    The denominator of the posterior never vanishes, so add nothing to it.

    ```python
    lda_posterior(
        np.array([[0, 0], [2, 0], [3, -1], [3, 1]]),  # X
        np.array([0, 0, 1, 1]),  # y
        np.array([[2, 0], [3, 0]]),  # X_new
    )
    # returns [[0.5, 0.5], [0.119203, 0.880797]]
    ```

    Numbers must be right to within 0.02% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.discriminant_analysis`.

    Read more in ISLR 4.4.2.

    Data to play with:
    X, y, X_new = grader.sample("lda_posterior")
    """
    raise NotImplementedError


def lda_directions(X, y, d):
    r"""Fisher's discriminant directions.

    LDA can also reduce dimension. It projects the rows on the directions $a$ along which the class
    means lie furthest apart, relative to the spread within the classes: $a^\top B a / a^\top W a$ is
    greatest. Class k has $n_k$ rows with mean $\mu_k$, and $\mu$ is the mean of all the rows:

    $$W = \sum_k \sum_{i \in k} (x_i - \mu_k)(x_i - \mu_k)^\top$$

    $$B = \sum_k n_k (\mu_k - \mu)(\mu_k - \mu)^\top$$

    The directions are the eigenvectors of $W^{-1} B$. `X` is n×p, and `y` has its n labels, which may
    be numbers or text. Return a p×d array whose columns have the `d` largest eigenvalues, the largest
    first. Those eigenvalues are distinct and above zero, and $W$ is invertible.

    ```python
    lda_directions(
        np.array([[-1, 0], [1, 0], [2, 2], [2, 6]]),  # X
        np.array([0, 0, 1, 1]),  # y
        1,  # d
    )
    # returns [[0.707107], [0.353553]]
    ```

    Each direction may have either sign and any length. Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.discriminant_analysis`.

    Read more in ESL 4.3.3.

    Data to play with:
    X, y, d = grader.sample("lda_directions")
    """
    raise NotImplementedError


def qda_posterior(X, y, X_new):
    r"""Quadratic discriminant analysis.

    QDA takes each of K classes to be Gaussian, with its own mean and its own covariance. For a class
    with $n_k$ of the n rows, estimate $\mu_k$ by their mean, its prior $\pi_k$ by $n_k / n$, and

    $$\Sigma_k = \frac{1}{n_k - 1} \sum_{i \in k} (x_i - \mu_k)(x_i - \mu_k)^\top$$

    The posterior of class k at $x$ is $e^{\delta_k} / \sum_l e^{\delta_l}$. With $d = x - \mu_k$,

    $$\delta_k = -\frac{1}{2} d^\top \Sigma_k^{-1} d - \frac{1}{2} \log \det \Sigma_k + \log \pi_k$$

    `X` is n×p with p ≥ 2, `y` has its n labels, which may be numbers or text, and `X_new` is m×p.
    Return the m×K posteriors, with the columns in sorted label order. Every $\Sigma_k$ is invertible.
    The denominator of the posterior never vanishes, so add nothing to it.

    ```python
    qda_posterior(
        np.array([[-1, 1], [1, 1], [0, -2], [-2, 2], [2, 2], [0, -4]]),  # X
        np.array([0, 0, 0, 1, 1, 1]),  # y
        np.array([[0, 0], [2, 0]]),  # X_new
    )
    # returns [[0.8, 0.2], [0.471604, 0.528396]]
    ```

    Numbers must be right to within 0.02% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.discriminant_analysis`.

    Read more in ISLR 4.4.3.

    Data to play with:
    X, y, X_new = grader.sample("qda_posterior")
    """
    raise NotImplementedError


def naive_bayes_posterior(X, y, X_new):
    r"""Gaussian naive Bayes.

    Naive Bayes takes the columns to be independent within each class, so a class's density is a
    product of one normal density for each column:

    $$f_k(x) = \prod_j \frac{1}{\sqrt{2 \pi v_{kj}}} e^{-(x_j - \mu_{kj})^2 / (2 v_{kj})}$$

    Here $\mu_{kj}$ and $v_{kj}$ are the mean and variance of column j over the $n_k$ rows of class k.
    The variances may all divide by $n_k - 1$, as in R, or all by $n_k$, as in scikit-learn. None is
    near zero, so add no smoothing. The posterior of class k is $n_k f_k(x) / \sum_l n_l f_l(x)$.

    `X` is n×p, `y` has its n labels, which may be numbers or text, and `X_new` is m×p. Return the m×K
    posteriors of the K classes, with the columns in sorted label order. The example divides by
    $n_k - 1$. The denominator of the posterior never vanishes, so add nothing to it.

    ```python
    naive_bayes_posterior(
        np.array([[1], [3], [2], [5], [8]]),  # X
        np.array([0, 0, 1, 1, 1]),  # y
        np.array([[3], [5]]),  # X_new
    )
    # returns [[0.579031, 0.420969], [0.129721, 0.870279]]
    # or, by another accepted convention, [[0.580237, 0.419763], [0.0178177, 0.982182]]
    ```

    Numbers must be right to within 0.02% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.naive_bayes`.

    Read more in ISLR 4.4.4.

    Data to play with:
    X, y, X_new = grader.sample("naive_bayes_posterior")
    """
    raise NotImplementedError


def knn_classify(X, y, X_new, k):
    r"""K-nearest neighbours classification.

    To classify a point $x_0$, find the $k$ training rows nearest to it and take the label that most of
    them have. Every neighbour has one vote, and distance is Euclidean on the columns as given:

    $$d(x_0, x_i) = \sqrt{\sum_{j=1}^{p} (x_{0j} - x_{ij})^2}$$

    `X` is n×p, `y` has its n labels, which may be numbers or text, and `X_new` is m×p. Return m labels.
    Where the vote is tied, any of the tied labels passes. No tie in distance decides who votes.

    ```python
    knn_classify(
        np.array([[0], [1], [3], [7]]),  # X
        np.array([5, 8, 8, 5]),  # y
        np.array([[0]]),  # X_new
        3,  # k
    )
    # returns [8]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.neighbors.KNeighborsClassifier`.

    Read more in ISLR 2.2.3.

    Data to play with:
    X, y, X_new, k = grader.sample("knn_classify")
    """
    raise NotImplementedError


def knn_posterior(X, y, X_new, k):
    r"""Class probabilities from nearest neighbours.

    K-nearest neighbours estimates the chance of class $c$ at a point $x_0$ by that class's share of
    $N_0$, the $k$ training rows nearest to the point:

    $$\Pr(Y = c \mid x_0) = \frac{1}{k} \sum_{i \in N_0} I(y_i = c)$$

    Distance is Euclidean on the columns as given, and no tie in distance decides who is in $N_0$.
    `X` is n×p, `y` has its n labels, which may be numbers or text, and `X_new` is m×p. Return an array
    with m rows and a column for every class in `y`, in sorted label order. A class with no row among
    the neighbours gets 0.

    ```python
    knn_posterior(
        np.array([[0], [1], [3], [7]]),  # X
        np.array([8, 5, 8, 6]),  # y
        np.array([[0], [6]]),  # X_new
        2,  # k
    )
    # returns [[0.5, 0.0, 0.5], [0.0, 0.5, 0.5]]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.neighbors.KNeighborsClassifier`, `sklearn.neighbors.KNeighborsRegressor`.

    Read more in ISLR 2.2.3.

    Data to play with:
    X, y, X_new, k = grader.sample("knn_posterior")
    """
    raise NotImplementedError


def confusion_rates(y, y_hat, positive):
    r"""Rates from a confusion matrix.

    One class is called positive. Each prediction is then a true positive (TP), a false positive (FP:
    predicted positive, but really negative), a true negative (TN) or a false negative (FN). From the
    four counts, return a dict of four shares, each from 0 to 1:

    - `accuracy`: $(TP + TN) / n$.
    - `tpr`, the true positive rate: $TP / (TP + FN)$.
    - `fpr`, the false positive rate: $FP / (FP + TN)$.
    - `precision`: $TP / (TP + FP)$.

    `y` holds the n true labels and `y_hat` the n predicted ones. There are two classes, which may be
    numbers or text, and `positive` is the label of either one. No denominator is zero.

    ```python
    confusion_rates(
        np.array([1, 1, 1, 1, 0, 0, 0, 0]),  # y
        np.array([1, 1, 1, 0, 1, 1, 0, 0]),  # y_hat
        1,  # positive
    )
    # returns {'accuracy': 0.625, 'tpr': 0.75, 'fpr': 0.5, 'precision': 0.6}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.metrics.accuracy_score`, `sklearn.metrics.recall_score`, `sklearn.metrics.precision_score`, `sklearn.metrics.precision_recall_fscore_support`, `sklearn.metrics.classification_report`.

    Read more in ISLR 4.4.2.

    Data to play with:
    y, y_hat, positive = grader.sample("confusion_rates")
    """
    raise NotImplementedError


def roc_points(y, scores):
    r"""The ROC curve.

    A classifier gives each row a score, and calls it positive if the score is at least a threshold $t$.
    Each $t$ gives a point: `fpr` is the share of the 0s that are called positive, and `tpr` the share
    of the 1s. Start at (0, 0), then take each distinct score as $t$, highest first, to end at (1, 1).
    Rows with equal scores are called positive together. With $(f_i, r_i)$ as the points, the area is

    $$\mathrm{AUC} = \sum_i (f_{i+1} - f_i) \frac{r_i + r_{i+1}}{2}$$

    `y` holds n 0s and 1s, some of each, and `scores` holds n numbers of any size, perhaps with ties.
    Return `{"fpr": ..., "tpr": ..., "auc": ...}`: two sequences of equal length, and a number. Any
    unrounded points that draw the same line pass: they may run from either end, repeat, or leave out
    points in the middle of a straight stretch.

    ```python
    roc_points(
        np.array([0, 1, 0, 1]),  # y
        np.array([0.1, 0.9, 0.4, 0.4]),  # scores
    )
    # returns {
    #   'fpr': [0.0, 0.0, 0.5, 1.0],
    #   'tpr': [0.0, 0.5, 1.0, 1.0],
    #   'auc': 0.875,
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `auc`: Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.metrics.roc_curve`, `sklearn.metrics.roc_auc_score`.

    Read more in ISLR 4.4.2.

    Data to play with:
    y, scores = grader.sample("roc_points")
    """
    raise NotImplementedError


def min_cost_classify(prob, cost_fp, cost_fn):
    r"""Classifying when errors cost differently.

    A spam filter that hides a real message does more harm than one that lets spam through, so it should
    not act on a bare majority. Let $p$ be the chance that a row's class is 1. A false positive, which
    is predicting 1 for a 0, costs $c_{FP}$. A false negative costs $c_{FN}$, and a right prediction
    costs nothing. The expected costs are

    $$\text{predict 1: } (1 - p) \, c_{FP} \qquad \text{predict 0: } p \, c_{FN}$$

    `prob` holds $p$ for each of n rows, and `cost_fp` and `cost_fn` are positive numbers. Return n
    labels, 0 or 1: for each row, the one with the lower expected cost. The two are never equal.

    ```python
    min_cost_classify(
        np.array([0.2, 0.6, 0.9]),  # prob
        3,  # cost_fp
        1,  # cost_fn
    )
    # returns [0, 0, 1]
    ```

    Read more in ISLR 4.4.2.

    Data to play with:
    prob, cost_fp, cost_fn = grader.sample("min_cost_classify")
    """
    raise NotImplementedError


def multinomial_posterior(X, y, X_new):
    r"""Multinomial logistic regression.

    With K classes, each has a score $z_k = \beta_{k0} + \beta_{k1} x_1 + \dots + \beta_{kp} x_p$, and
    the softmax turns the scores into probabilities:

    $$P(y = k \mid x) = \frac{e^{z_k}}{\sum_{l} e^{z_l}}$$

    The coefficients of all the classes are fitted together, with no penalty, to maximise the sum over
    the rows of the log-probability of the row's own class. You may hold one class's coefficients at
    zero as a baseline, or not: the probabilities are the same.

    `X` is n×p with no intercept column, `y` has its n labels, which may be numbers or text, and `X_new`
    is m×p. A maximum exists. Return the m×K probabilities, with the columns in sorted label order.
    Any method passes once it has converged: go on until every entry of the mean loss's gradient is
    within 1e-5 of zero. For gradient descent, a step of 0.2 on the mean loss is stable here.

    ```python
    multinomial_posterior(
        np.array([[0.0], [0.0], [0.0], [0.0], [1.0], [1.0], [1.0], [1.0]]),  # X
        np.array([0, 0, 1, 2, 0, 1, 2, 2]),  # y
        np.array([[0.0], [2.0]]),  # X_new
    )
    # returns [[0.5, 0.25, 0.25], [0.0909091, 0.181818, 0.727273]]
    ```

    Numbers must be right to within 0.5% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.discrete.discrete_model`, `statsmodels.genmod.generalized_linear_model`.

    Read more in ISLR 4.3.5.

    Data to play with:
    X, y, X_new = grader.sample("multinomial_posterior")
    """
    raise NotImplementedError


def fit_poisson(X, y):
    r"""Poisson regression.

    Poisson regression takes each count $y_i$ to be Poisson with the mean $\lambda_i = e^{z_i}$, where
    $z_i = \beta_0 + \beta_1 x_{i1} + \dots + \beta_p x_{ip}$. Leaving out a constant, its coefficients
    maximise the log-likelihood

    $$\sum_{i=1}^{n} (y_i z_i - e^{z_i})$$

    `X` is n×p with no intercept column, and `y` holds n counts, some of which may be 0. A maximum
    exists. Return the p + 1 coefficients, intercept first, with no penalty. Any method passes once it
    has converged: go on until every entry of the mean loss's gradient is within 1e-5 of zero. For
    gradient descent, a step of 0.02 on the mean loss is stable here. For Newton's method, start with
    $\log \bar y$ as the intercept and slopes of zero.

    ```python
    fit_poisson(
        np.array([[0.0], [0.0], [1.0], [1.0]]),  # X
        np.array([1, 3, 5, 7]),  # y
    )
    # returns [0.693147, 1.09861]
    ```

    Numbers must be right to within 1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.linear_model`, `statsmodels.discrete.discrete_model`, `statsmodels.genmod.generalized_linear_model`.

    Read more in ISLR 4.6.2.

    Data to play with:
    X, y = grader.sample("fit_poisson")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
