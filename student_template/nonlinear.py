r"""6. Beyond linearity.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def polynomial_predict(x, y, x_new, degree):
    r"""Polynomial regression.

    A polynomial of degree $d$ bends with the data, yet it is linear in its coefficients, so ordinary
    least squares fits it:

    $$f(x) = \beta_0 + \beta_1 x + \beta_2 x^2 + \dots + \beta_d x^d$$

    `x` and `y` are vectors of n values, and `degree` is the whole number $d \ge 1$. Fit $f$ to them,
    and return $f$ at each value of the vector `x_new`, in its order. Neither `x` nor `x_new` is sorted.
    The fit is unique, and since only predictions are graded, any basis of polynomials passes.

    ```python
    polynomial_predict(
        np.array([0.0, 1.0, 2.0, 3.0]),  # x
        np.array([1.0, 2.0, 5.0, 10.0]),  # y
        np.array([4.0, -1.0]),  # x_new
        2,  # degree
    )
    # returns [17.0, 2.0]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 7.1.

    Data to play with:
    x, y, x_new, degree = grader.sample("polynomial_predict")
    """
    raise NotImplementedError


def step_predict(x, y, x_new, cuts):
    r"""Step functions.

    Cut points $c_1 < \dots < c_K$ part the line into $K + 1$ intervals:

    $$x < c_1, \qquad c_1 \le x < c_2, \qquad \dots, \qquad c_K \le x$$

    A value exactly on a cut belongs to the interval on its right. Least squares on the intervals'
    indicators fits a constant in each: the mean of `y` over the training rows that fall in it.

    `x` and `y` are vectors of n values, and `cuts` is an increasing array. Return the prediction for
    each value of the vector `x_new`, in its order. Neither `x` nor `x_new` is sorted, and new values
    may lie beyond the data. Every interval holds at least one training row.

    ```python
    step_predict(
        np.array([1.0, 2.0, 3.0, 4.0]),  # x
        np.array([2.0, 4.0, 7.0, 9.0]),  # y
        np.array([0.0, 3.0]),  # x_new
        np.array([3]),  # cuts
    )
    # returns [3.0, 8.0]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.stats.binned_statistic`.

    Read more in ISLR 7.2.

    Data to play with:
    x, y, x_new, cuts = grader.sample("step_predict")
    """
    raise NotImplementedError


def cubic_spline_predict(x, y, x_new, knots):
    r"""Cubic regression splines.

    A cubic spline is a cubic between each pair of knots, and its pieces join with the same value, slope
    and curvature. With knots $\xi_1 < \dots < \xi_K$, every such curve can be written with $K + 4$
    coefficients:

    $$f(x) = \beta_0 + \beta_1 x + \beta_2 x^2 + \beta_3 x^3 + \sum_{k=1}^{K} \theta_k (x - \xi_k)_+^3$$

    where $(u)_+ = \max(u, 0)$. The two outer cubics carry on beyond the data.

    `x` and `y` are vectors of n values, and `knots` is an increasing array of points inside the range
    of `x`. Fit $f$ by least squares, and return it at each value of the vector `x_new`, in its order.
    Neither `x` nor `x_new` is sorted. The fit is unique, and any basis for the same curves passes.

    ```python
    cubic_spline_predict(
        np.array([0.0, 1.0, 2.0, 3.0, 4.0]),  # x
        np.array([1.0, 1.0, 1.0, 2.0, 9.0]),  # y
        np.array([1.5, 5.0]),  # x_new
        np.array([2.0]),  # knots
    )
    # returns [1.0, 28.0]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.interpolate.LSQUnivariateSpline`, `scipy.interpolate.make_lsq_spline`, `scipy.interpolate.splrep`.

    Read more in ISLR 7.4.3.

    Data to play with:
    x, y, x_new, knots = grader.sample("cubic_spline_predict")
    """
    raise NotImplementedError


def natural_spline_predict(x, y, x_new, knots):
    r"""Natural cubic splines.

    A cubic spline can swing wildly at the edges of the data. A natural spline is a cubic spline that is
    a straight line below its first knot and above its last. With knots $\xi_1 < \dots < \xi_K$, which
    include those two boundary knots, it has $K$ coefficients:

    $$f(x) = \beta_0 + \beta_1 x + \sum_{k=1}^{K-2} \theta_k \left( d_k(x) - d_{K-1}(x) \right)$$

    $$d_k(x) = \frac{(x - \xi_k)_+^3 - (x - \xi_K)_+^3}{\xi_K - \xi_k}$$

    where $(u)_+ = \max(u, 0)$. `x` and `y` are vectors of n values, and `knots` is an increasing array
    of $K \ge 3$ points. Add no knots of your own: both the data and the new values may reach past the
    boundary knots. Fit $f$ by least squares, and return it at each value of the vector `x_new`, in its
    order. Neither `x` nor `x_new` is sorted. The fit is unique, and any basis for the same curves
    passes.

    ```python
    natural_spline_predict(
        np.array([0.0, 1.0, 2.0, 3.0]),  # x
        np.array([1.0, 1.0, 5.0, 10.0]),  # y
        np.array([-1.0, 4.0]),  # x_new
        np.array([0.0, 1.0, 2.0]),  # knots
    )
    # returns [2.0, 15.0]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 7.4.3.

    Data to play with:
    x, y, x_new, knots = grader.sample("natural_spline_predict")
    """
    raise NotImplementedError


def smoothing_spline(x, y, lam):
    r"""Smoothing splines.

    A smoothing spline is the function $g$ that best trades fit against roughness:

    $$\sum_{i=1}^{n} (y_i - g(x_i))^2 + \lambda \int g''(t)^2 \, dt$$

    It is a natural cubic spline with a knot at every $x_i$, and its fitted values are $S y$ for a
    matrix $S$. For sorted $x_1 < \dots < x_n$, with gaps $h_i = x_{i+1} - x_i$,

    $$S = (I + \lambda Q R^{-1} Q^\top)^{-1}$$

    $Q$ is n×(n−2) and $R$ is (n−2)×(n−2). Both are zero except for these entries:

    - Column $j$ of $Q$ has $1/h_j$, then $-1/h_j - 1/h_{j+1}$, then $1/h_{j+1}$, in rows $j$ to $j+2$.
    - $R_{jj} = (h_j + h_{j+1})/3$, and $R_{j,j+1} = R_{j+1,j} = h_{j+1}/6$.

    `x` and `y` are vectors of n values. Those of `x` are distinct, but **not sorted**; use them in
    their own units. `lam` is the number $\lambda > 0$. Return `{"fitted": ..., "df": ...}`: $g(x_i)$
    for each row, in the order given, and the effective degrees of freedom, which are the trace of $S$.

    ```python
    smoothing_spline(
        np.array([0.0, 1.0, 2.0]),  # x
        np.array([0.0, 10.0, 0.0]),  # y
        1.0,  # lam
    )
    # returns {'fitted': [3.0, 4.0, 3.0], 'df': 2.1}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.interpolate.make_smoothing_spline`.

    Read more in ISLR 7.5.

    Data to play with:
    x, y, lam = grader.sample("smoothing_spline")
    """
    raise NotImplementedError


def thin_plate_predict(X, y, X_new, lam):
    r"""Thin-plate splines.

    A thin-plate spline is a smoothing spline over two predictors. With $f_{11}$, $f_{12}$ and $f_{22}$
    for second derivatives, it is the surface that minimises

    $$\sum_{i=1}^{n} (y_i - f(x_i))^2 + \lambda \iint (f_{11}^2 + 2 f_{12}^2 + f_{22}^2)$$

    The solution is a plane, plus a radial term for each training row:

    $$f(x) = \beta_0 + \beta_1 x_1 + \beta_2 x_2 + \sum_{j=1}^{n} \alpha_j \, \eta(r_j)$$

    Here $r_j$ is the Euclidean distance from $x$ to row $j$, and $\eta(r) = r^2 \ln(r) / (8\pi)$, with
    $\eta(0) = 0$. Let $E$ be the n×n matrix of $\eta$ between training rows, and $T$ be `X` after a
    column of ones. The coefficients solve

    $$(E + \lambda I) \alpha + T \beta = y, \qquad T^\top \alpha = 0$$

    `X` is n×2, with distinct rows that are not all on one line; use its columns as given. `y` has n
    values, `X_new` is m×2, and `lam` is the number $\lambda > 0$. Return $f$ at the m new rows.

    ```python
    thin_plate_predict(
        np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),  # X
        np.array([0.0, 0.0, 0.0, 4.0]),  # y
        np.array([[0.5, 0.5], [1.0, 1.0]]),  # X_new
        0.1,  # lam
    )
    # returns [1.0, 3.21617]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.interpolate.RBFInterpolator`, `scipy.interpolate.Rbf`.

    Read more in ESL 5.7.

    Data to play with:
    X, y, X_new, lam = grader.sample("thin_plate_predict")
    """
    raise NotImplementedError


def local_regression(x, y, x_new, span):
    r"""Local regression.

    To predict at $x_0$, fit a straight line to the rows near it, with the nearest counting most. Let
    $k = \text{span} \cdot n$, and let $r$ be the distance from $x_0$ to its $k$-th nearest row. A row
    at distance $d_i = \lvert x_i - x_0 \rvert$ below $r$ has the tricube weight

    $$w_i = \left( 1 - (d_i / r)^3 \right)^3$$

    and every other row, including the $k$-th, has weight 0. A row at $x_0$ itself counts as the
    nearest. The prediction is $\beta_0 + \beta_1 x_0$, for the line that minimises

    $$\sum_{i=1}^{n} w_i (y_i - \beta_0 - \beta_1 x_i)^2$$

    `x` and `y` are vectors of n values, and `span` is above 0 and at most 1. Return a prediction for
    each value of the vector `x_new`, in its order. Neither `x` nor `x_new` is sorted, and values may
    repeat. Take k as `round(span * n)`; the product is always a whole number. Every line is unique, and
    there is no robustness step.

    ```python
    local_regression(
        np.array([0.0, 1.0, 2.0, 4.0, 7.0]),  # x
        np.array([1.0, 3.0, 9.0, 4.0, 6.0]),  # y
        np.array([1.0, 3.5]),  # x_new
        0.8,  # span
    )
    # returns [4.2821, 5.12746]
    ```

    Numbers must be right to within 0.01% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.nonparametric.smoothers_lowess`.

    Read more in ISLR 7.6.

    Data to play with:
    x, y, x_new, span = grader.sample("local_regression")
    """
    raise NotImplementedError


def fit_gam(X, y, lam):
    r"""An additive model by backfitting.

    An additive model gives each predictor a curve of its own. Here they are smoothing splines with one
    shared penalty, which together minimise

    $$\sum_i \Big( y_i - \beta_0 - \sum_j f_j(x_{ij}) \Big)^2 + \lambda \sum_j \int f_j''(t)^2 \, dt$$

    Each $f_j$ has mean zero over the training rows, so $\beta_0 = \bar y$. Backfitting starts with
    every $f_j$ at zero. For each column in turn, it replaces $f_j$ by the smoothing spline of the
    partial residuals $y - \beta_0 - \sum_{k \ne j} f_k$ on that column, and centres it. It repeats
    until nothing changes; 100 rounds are enough here. Any method that reaches the minimum passes.

    The spline is that of `smoothing_spline`. For a sorted column with gaps $h_i = x_{i+1} - x_i$, it
    multiplies the residuals by $(I + \lambda Q R^{-1} Q^\top)^{-1}$. $Q$ is n×(n−2), $R$ is
    (n−2)×(n−2), and both are zero except for these entries:

    - Column $i$ of $Q$ has $1/h_i$, then $-1/h_i - 1/h_{i+1}$, then $1/h_{i+1}$, in rows $i$ to $i+2$.
    - $R_{ii} = (h_i + h_{i+1})/3$, and $R_{i,i+1} = R_{i+1,i} = h_{i+1}/6$.

    `X` is n×p. Each column has distinct values in no order; use them in their own units. `y` has n
    values, and `lam` is the number $\lambda > 0$. Return `{"intercept": ..., "components": ...}`:
    $\beta_0$, and the n×p array of $f_j(x_{ij})$, with its rows in the order of `X`.

    ```python
    fit_gam(
        np.array([[0.0, 1.0], [1.0, 4.0], [2.0, 2.0], [3.0, 0.0], [4.0, 3.0]]),  # X
        np.array([2.0, 9.0, 8.0, 3.0, 4.0]),  # y
        1.0,  # lam
    )
    # returns {
    #   'intercept': 5.2,
    #   'components': [
    #     [-0.769951, -1.42512], [0.73202, 2.78719], [1.27586, 0.0758621],
    #     [0.33202, -2.81281], [-1.56995, 1.37488],
    #   ],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. For `intercept`: Numbers must be right to within 0.1% of their size. If you round, keep at least three significant digits. For `components`: Numbers must be right to within 0.1% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `statsmodels.gam.generalized_additive_model.GLMGam`.

    Read more in ISLR 7.7.1.

    Data to play with:
    X, y, lam = grader.sample("fit_gam")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
