r"""8. Support vector machines.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def fit_linear_svm(X, y, cost):
    r"""The support vector classifier.

    A linear classifier predicts the sign of $f(x) = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$. The
    support vector classifier wants a wide margin, which means small slopes, and pays a hinge loss for
    each row that is inside the margin or beyond it on the wrong side. It minimises

    $$\frac{1}{2} \sum_{j=1}^{p} \beta_j^2 + \text{cost} \sum_{i=1}^{n} \max(0, 1 - y_i f(x_i))$$

    The intercept is not penalised. A larger `cost` tolerates less, so it runs the other way from the
    budget C in ISLR. `X` is n×p with no intercept column, `y` holds n values of −1 and 1, and `cost` is
    a positive number. Return the p + 1 coefficients, intercept first.

    Any coefficients pass whose objective is within 2% of the minimum. Subgradient descent from zeros
    gets there in 5,000 steps of size 0.001 on the objective as written. So does
    `scipy.optimize.minimize` from zeros, by its default method. Avoid its Nelder–Mead and Powell
    methods, which stall at kinks.

    ```python
    fit_linear_svm(
        np.array([[0], [1], [5], [7]]),  # X
        np.array([-1, -1, 1, 1]),  # y
        1,  # cost
    )
    # returns [-1.5, 0.5]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.svm`, `sklearn.linear_model.SGDClassifier`.

    Read more in ISLR 9.2.2.

    Data to play with:
    X, y, cost = grader.sample("fit_linear_svm")
    """
    raise NotImplementedError


def kernel_svm_decision(X, y, X_new, cost, gamma):
    r"""A support vector machine with a radial kernel.

    A kernel lets the boundary curve. With $K(x, x') = \exp(-\gamma \lVert x - x' \rVert^2)$, the
    decision value at $x$ is $f(x) = \beta_0 + \sum_i \alpha_i y_i K(x, x_i)$. The $\alpha_i$ maximise

    $$\sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j K(x_i, x_j)$$

    subject to $0 \le \alpha_i \le \text{cost}$ and $\sum_i \alpha_i y_i = 0$. A row whose $\alpha_i$ is
    strictly between those bounds lies on its margin, where $f(x_i) = y_i$, and that fixes $\beta_0$.
    There are always at least two such rows. Allow for rounding when you look for them: count an
    $\alpha_i$ within $10^{-4}$ of a bound as on it.

    `X` is n×p with n at most 40, `y` holds n values of −1 and 1, `X_new` is m×p, and `cost` and `gamma`
    are positive numbers. Use the columns as given. Return the m decision values, not their signs. You
    may solve for $\alpha$ with a general optimiser, such as `scipy.optimize.minimize`. Sequential
    minimal optimisation passes too, if it goes on until no row breaks its condition by more than 0.001.

    ```python
    kernel_svm_decision(
        np.array([[0], [1]]),  # X
        np.array([-1, 1]),  # y
        np.array([[0], [2]]),  # X_new
        5,  # cost
        1,  # gamma
    )
    # returns [-1.0, 0.553002]
    ```

    Numbers must be right to within 2% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.svm`, `sklearn.linear_model.SGDClassifier`.

    Read more in ISLR 9.3.2.

    Data to play with:
    X, y, X_new, cost, gamma = grader.sample("kernel_svm_decision")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
