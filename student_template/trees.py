r"""7. Trees and ensembles.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def node_impurity(y):
    r"""The impurity of a node.

    A classification tree looks for nodes whose rows mostly belong to one class. If the classes have the
    shares $p_1, \dots, p_K$ of a node's rows, three measures say how mixed it is. They are the error
    rate of predicting the most common class, the Gini index and the entropy:

    $$E = 1 - \max_k p_k \qquad G = \sum_k p_k (1 - p_k) \qquad D = -\sum_k p_k \log p_k$$

    `y` is an array of the node's n labels, which may be any whole numbers or text, from one class or
    many. A class with no rows adds nothing. The logarithm may be natural or to base 2.
    Return `{"error": E, "gini": G, "entropy": D}`.

    ```python
    node_impurity(
        np.array([4, 7, 4, 9]),  # y
    )
    # returns {'error': 0.5, 'gini': 0.625, 'entropy': 1.03972}
    # or, by another accepted convention, {'error': 0.5, 'gini': 0.625, 'entropy': 1.5}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.stats.entropy`.

    Read more in ISLR 8.1.2.

    Data to play with:
    [y] = grader.sample("node_impurity")
    """
    raise NotImplementedError


def best_split(X, y):
    r"""The best split.

    A regression tree grows by cutting the rows in two at a threshold $s$ of one column $j$, and
    predicting each side by its mean. The best split is the one with the least

    $$\mathrm{RSS} = \sum_{x_{ij} < s} (y_i - \bar y_L)^2 + \sum_{x_{ij} \ge s} (y_i - \bar y_R)^2$$

    `X` is n×p. Return `{"feature": j, "threshold": s}`, counting columns from 0. A side may be as small
    as one row. Any threshold that parts the rows in the same way passes, under `<` or `<=`, and so does
    any split that ties for best.

    ```python
    best_split(
        np.array([[1.0, 7.0], [2.0, 3.0], [3.0, 8.0], [4.0, 5.0]]),  # X
        np.array([9.0, 1.0, 8.0, 2.0]),  # y
    )
    # returns {'feature': 1, 'threshold': 6.0}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict.

    Off limits inside your function, though fine for checking your work: `sklearn.tree`, `sklearn.ensemble`.

    Read more in ISLR 8.1.1.

    Data to play with:
    X, y = grader.sample("best_split")
    """
    raise NotImplementedError


def regression_tree(X, y, max_depth, min_leaf):
    r"""Growing a regression tree.

    Recursive binary splitting makes the split with the least RSS, then does the same on each side:

    $$\mathrm{RSS} = \sum_{\text{left}} (y_i - \bar y_L)^2 + \sum_{\text{right}} (y_i - \bar y_R)^2$$

    A split is allowed only if it leaves at least `min_leaf` rows on both sides; take the best of those.
    A node is a leaf if none is allowed, if its `y` are all equal, or if it lies `max_depth` splits
    below the root, so `max_depth=1` means one split.

    Return nested dicts. A leaf is `{"value": v}`, the mean of its rows. A node is
    `{"feature": j, "threshold": t, "left": ..., "right": ...}`, with columns counted from 0 and the
    smaller values on the left. Any threshold that parts the rows in the same way passes, under `<` or
    `<=` used throughout. So does any split that ties for best, and a best split that lowers the RSS by
    nothing may be made or not.

    ```python
    regression_tree(
        np.array([[1.0], [2.0], [3.0], [4.0], [5.0]]),  # X
        np.array([1.0, 3.0, 10.0, 12.0, 20.0]),  # y
        2,  # max_depth
        2,  # min_leaf
    )
    # returns {
    #   'feature': 0,
    #   'threshold': 2.5,
    #   'left': {'value': 2.0},
    #   'right': {'value': 14.0},
    # }
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.tree`, `sklearn.ensemble`.

    Read more in ISLR 8.1.1.

    Data to play with:
    X, y, max_depth, min_leaf = grader.sample("regression_tree")
    """
    raise NotImplementedError


def classification_tree(X, y, max_depth, min_leaf, criterion):
    r"""Growing a classification tree.

    Split a node where $n_L I_L + n_R I_R$ is least, then do the same on each side. Here $n$ counts a
    side's rows and $I$ is its impurity. From the side's class shares $p_k$, the `criterion` `"gini"` or
    `"entropy"` (to any base) gives

    $$I = \sum_k p_k (1 - p_k) \qquad \text{or} \qquad I = -\sum_k p_k \log p_k$$

    `X` is n×p, and `y` has n labels, which may be numbers or text. A split is allowed only if it leaves
    at least `min_leaf` rows on both sides; take the best of those, even if both sides will predict the
    same label. A node is a leaf if none is allowed, if its labels are all equal, or if it lies
    `max_depth` splits below the root, so `max_depth=1` means one split.

    Return nested dicts. A leaf is `{"value": v}`, the most common label of its rows. A node is
    `{"feature": j, "threshold": t, "left": ..., "right": ...}`, with columns counted from 0 and the
    smaller values on the left. Any threshold that parts the rows in the same way passes, under `<` or
    `<=` used throughout. So does any split or label that ties for best, and a best split that lowers
    the impurity by nothing may be made or not.

    ```python
    classification_tree(
        np.array([[1.0], [2.0], [3.0], [4.0], [5.0]]),  # X
        np.array([7, 7, 4, 4, 7]),  # y
        1,  # max_depth
        1,  # min_leaf
        'gini',  # criterion
    )
    # returns {
    #   'feature': 0,
    #   'threshold': 2.5,
    #   'left': {'value': 7},
    #   'right': {'value': 4},
    # }
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.tree`, `sklearn.ensemble`.

    Read more in ISLR 8.1.2.

    Data to play with:
    X, y, max_depth, min_leaf, criterion = grader.sample("classification_tree")
    """
    raise NotImplementedError


def tree_predict(tree, X_new):
    r"""Predicting with a tree.

    A tree predicts by asking one question at each node, from the root down to a leaf.

    `tree` is nested dicts. A node is `{"feature": j, "threshold": t, "left": ..., "right": ...}`. It
    sends a row $x$ to the left if $x_j < t$, counting columns from 0, and otherwise to the right. A
    leaf is `{"value": v}`, where `v` is a number or text. The whole tree may be one leaf.

    `X_new` is an m×p array. Return the m values of the leaves that its rows reach, in the order of the
    rows. No row equals a threshold, so `<` and `<=` agree.

    ```python
    tree_predict(
        {  # tree
          'feature': 1,
          'threshold': 4.5,
          'left': {'value': 10},
          'right': {
            'feature': 0,
            'threshold': 2.5,
            'left': {'value': 20},
            'right': {'value': 30},
          },
        },
        np.array([[3.0, 6.0], [9.0, 1.0], [1.0, 5.0]]),  # X_new
    )
    # returns [30, 10, 20]
    ```

    Read more in ISLR 8.1.1.

    Data to play with:
    tree, X_new = grader.sample("tree_predict")
    """
    raise NotImplementedError


def impute_most_common(X, y, by_class):
    r"""Filling in missing values.

    A tree cannot send a row left or right on a value that is missing. A simple remedy is to fill each
    gap with the most common of the known values in its column, either among all the rows or among the
    rows of the same class.

    `X` is an n×p array of floats, with NaN where a value is missing. Each column takes a few different
    values, which need not be whole or positive. `y` has the n class labels, which may be numbers or
    text. If `by_class` is true, count only the rows whose label is that of the row with the gap;
    otherwise count all the rows.

    Return the n×p array with every gap filled and the known values unchanged. Wherever there is a gap,
    there are known values to count, and no two of them tie for most common.

    ```python
    impute_most_common(
        np.array([[1.0], [1.0], [1.0], [4.0], [4.0], [np.nan]]),  # X
        np.array([0, 0, 0, 1, 1, 1]),  # y
        True,  # by_class
    )
    # returns [[1.0], [1.0], [1.0], [4.0], [4.0], [4.0]]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.impute`.

    Read more in ESL 9.2.4.

    Data to play with:
    X, y, by_class = grader.sample("impute_most_common")
    """
    raise NotImplementedError


def reduced_error_prune(tree, X, y, X_valid, y_valid):
    r"""Reduced-error pruning.

    A deep tree fits noise, and rows that it was not grown on can show which branches to cut. To cut a
    node is to replace it, and all below it, by a leaf with the most common label of the *training* rows
    that reach it. Of all the trees that such cuts can make, find the one that misclassifies the fewest
    *validation* rows. If several tie, take the one with the fewest leaves, so a branch that no
    validation row reaches is cut.

    `tree` is nested dicts. A leaf is `{"value": label}`. A node is
    `{"feature": j, "threshold": t, "left": ..., "right": ...}`, and sends a row $x$ left if $x_j < t$.
    The training rows are `X` (n×p) and `y`, and the validation rows are `X_valid` (m×p) and `y_valid`.
    Labels may be numbers or text. Return the pruned tree in the same form; it may be a single leaf.

    Training rows reach every node, their labels never tie for most common there, and each leaf of
    `tree` already holds that label. No row equals a threshold.

    ```python
    reduced_error_prune(
        {  # tree
          'feature': 0,
          'threshold': 2.5,
          'left': {'value': 0},
          'right': {
            'feature': 0,
            'threshold': 4.5,
            'left': {'value': 1},
            'right': {'value': 0},
          },
        },
        np.array([[1], [2], [3], [4], [5]]),  # X
        np.array([0, 0, 1, 1, 0]),  # y
        np.array([[1], [3], [6]]),  # X_valid
        np.array([0, 1, 1]),  # y_valid
    )
    # returns {
    #   'feature': 0,
    #   'threshold': 2.5,
    #   'left': {'value': 0},
    #   'right': {'value': 1},
    # }
    ```

    Any threshold that parts the training rows in the same way passes, under `<` or `<=` used throughout.

    Read more in ISLR 8.1.2.

    Data to play with:
    tree, X, y, X_valid, y_valid = grader.sample("reduced_error_prune")
    """
    raise NotImplementedError


def cost_complexity_prune(tree, X, y, alpha):
    r"""Cost-complexity pruning.

    A larger tree always fits its training rows better, so pruning charges a price $\alpha$ for each
    leaf. To cut a node is to replace it, and all below it, by a leaf with the mean of the rows that
    reach it. Of all the trees $T$ that such cuts can make, find the one with the least

    $$\sum_{i=1}^{n} (y_i - \hat y_i)^2 + \alpha \, |T|$$

    where $\hat y_i$ is the tree's prediction for row $i$ and $|T|$ is its number of leaves. The first
    term is a sum, and is not divided by n.

    `tree` is nested dicts, grown on `X` (n×p) and `y`. A leaf is `{"value": v}`, the mean of its rows.
    A node is `{"feature": j, "threshold": t, "left": ..., "right": ...}`, and sends a row $x$ left if
    $x_j < t$. `alpha` is a positive number. Return the pruned tree in the same form; it may be a single
    leaf. No two trees tie for best, and no row equals a threshold.

    ```python
    cost_complexity_prune(
        {  # tree
          'feature': 0,
          'threshold': 1.5,
          'left': {'value': 1.0},
          'right': {
            'feature': 0,
            'threshold': 2.5,
            'left': {'value': 8.0},
            'right': {'value': 10.0},
          },
        },
        np.array([[1.0], [2.0], [3.0]]),  # X
        np.array([1.0, 8.0, 10.0]),  # y
        5,  # alpha
    )
    # returns {
    #   'feature': 0,
    #   'threshold': 1.5,
    #   'left': {'value': 1.0},
    #   'right': {'value': 9.0},
    # }
    ```

    Any threshold that parts the training rows in the same way passes, under `<` or `<=` used throughout.

    Read more in ISLR 8.1.1.

    Data to play with:
    tree, X, y, alpha = grader.sample("cost_complexity_prune")
    """
    raise NotImplementedError


def bagging_predict(X, y, X_new, resamples, max_depth):
    r"""Bagging and the out-of-bag error.

    Bagging grows one regression tree on each of B bootstrap resamples, and averages their predictions.
    A tree can also be tested on the training rows that its resample left out. Row $i$'s out-of-bag
    prediction $\hat y_i$ is the mean over just those trees that never saw it, and

    $$\mathrm{MSE}_{\mathrm{OOB}} = \frac{1}{|S|} \sum_{i \in S} (y_i - \hat y_i)^2$$

    where $S$ holds the rows that at least one resample leaves out.

    `X` is n×p, `y` has n values, and `X_new` is m×p. Each row of the B×n array `resamples` lists the
    row indices, from 0, of one resample; a row that is listed twice counts twice. Grow each tree as in
    `regression_tree`: split for the least RSS. A node is a leaf if no split is possible, if its
    responses are all equal, or if it lies `max_depth` splits below the root. A leaf may be a single
    row, and predicts its mean. **Put each threshold midway** between the two neighbouring values among
    that node's rows. No tie, between splits or with a threshold, can change the answer.

    Return `{"predictions": ..., "oob_mse": ...}`: the m predictions for `X_new`, and one number.

    ```python
    bagging_predict(
        np.array([[1.0], [2.0], [6.0], [9.0]]),  # X
        np.array([1.0, 3.0, 8.0, 10.0]),  # y
        np.array([[0.0], [7.0]]),  # X_new
        np.array([[0, 0, 2, 3], [0, 1, 2, 2]]),  # resamples
        1,  # max_depth
    )
    # returns {'predictions': [1.5, 8.5], 'oob_mse': 4.0}
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.ensemble`.

    Read more in ISLR 8.2.1.

    Data to play with:
    X, y, X_new, resamples, max_depth = grader.sample("bagging_predict")
    """
    raise NotImplementedError


def forest_predict(X, y, X_new, n_trees, max_features, min_leaf, rng):
    r"""A random forest.

    Bagged trees resemble each other, because they all favour the same strong columns. A random forest
    offers each split only a few of the columns, so its trees $T_b$ differ, and averaging gains more:

    $$\hat f(x) = \frac{1}{B} \sum_{b=1}^{B} T_b(x)$$

    `X` is n×p, `y` has n values, `X_new` is m×p, B is `n_trees`, and `rng` is a `np.random.Generator`
    to draw from. Return the m values of $\hat f$ at `X_new`.

    Grow each tree on its own resample of n rows, drawn with replacement; a row that is drawn twice
    counts twice, towards `min_leaf` too. **At every node**, draw `max_features` different columns
    afresh from all p. Of their splits that leave at least `min_leaf` rows on both sides, take the one
    with the least RSS, with its threshold **midway** between the two neighbouring values among that
    node's rows. A node is a leaf if no split is possible on the drawn columns (do not draw again), or
    if its responses are all equal; there is no limit on depth. A leaf predicts its mean. Break ties as
    you like; no new row equals a threshold.

    Your draws are your own, so your predictions need not be those of the example. Each is judged by a
    probability band, not against one value: it passes if it lies where the mean of `n_trees` such trees
    almost surely falls. A right answer falls outside less than once in a million gradings.

    ```python
    forest_predict(
        np.array([[1.0, 5.0], [3.0, 1.0], [7.0, 3.0]]),  # X
        np.array([0.0, 10.0, 40.0]),  # y
        np.array([[0.0, 0.0], [8.0, 6.0]]),  # X_new
        200,  # n_trees
        1,  # max_features
        1,  # min_leaf
        np.random.default_rng(1),  # rng
    )
    # returns [10.6, 22.55]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.ensemble`.

    Read more in ISLR 8.2.2.

    Data to play with:
    X, y, X_new, n_trees, max_features, min_leaf, rng = grader.sample("forest_predict")
    """
    raise NotImplementedError


def boosting_predict(X, y, X_new, n_trees, rate, max_depth):
    r"""Boosting regression trees.

    Boosting learns slowly: each small tree is fitted to what the trees before it have left unexplained.
    Start with the model $\hat f = 0$ and the residuals $r_i = y_i$. Then, `n_trees` times, fit a tree
    $g$ to `X` and the residuals, and take a step of size $\lambda$, the `rate`:

    $$\hat f(x) \leftarrow \hat f(x) + \lambda \, g(x) \qquad r_i \leftarrow r_i - \lambda \, g(x_i)$$

    Starting from $\hat f = \bar y$ and $r_i = y_i - \bar y$, as most libraries do, passes too.

    `X` is n×p, `y` has n values, and `X_new` is m×p. Return the m values of $\hat f$ at `X_new`.

    Grow each tree on all the rows, as in `regression_tree`: split for the least RSS. A node is a leaf
    if no split is possible, if its responses are all equal, or if it lies `max_depth` splits below the
    root. A leaf may be a single row, and predicts its mean. **Put each threshold midway** between the
    two neighbouring values among that node's rows. No tie, between splits or with a threshold, can
    change the answer.

    ```python
    boosting_predict(
        np.array([[1.0], [3.0]]),  # X
        np.array([4.0, 8.0]),  # y
        np.array([[0.0], [5.0]]),  # X_new
        2,  # n_trees
        0.5,  # rate
        1,  # max_depth
    )
    # returns [3.0, 6.0]
    # or, by another accepted convention, [4.5, 7.5]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.ensemble`.

    Read more in ISLR 8.2.3.

    Data to play with:
    X, y, X_new, n_trees, rate, max_depth = grader.sample("boosting_predict")
    """
    raise NotImplementedError


def adaboost_predict(X, y, X_new, n_trees):
    r"""AdaBoost.

    AdaBoost.M1 fits stumps one after another, and makes each attend to the rows that the last one got
    wrong. Start with equal weights $w_i$. Then, `n_trees` times, find the stump $G$ with the least
    weighted error $e$, and give it the vote $\alpha$:

    $$e = \frac{\sum_i w_i I(y_i \ne G(x_i))}{\sum_i w_i} \qquad \alpha = \log \frac{1 - e}{e}$$

    Then multiply the weight of each row that it got wrong by $\exp(\alpha)$. A new row's label is the
    sign of the sum of $\alpha G(x)$ over the stumps.

    A stump compares one column with a threshold, and predicts 1 on one side and −1 on the other, either
    way round. **Put each threshold midway** between two neighbouring values of its column. Splitting
    for the least weighted Gini index, as libraries do, with the weighted majority on each side, passes
    too.

    `X` is n×p, `y` holds n values of −1 and 1, and `X_new` is m×p. Return the m labels. Every stump's
    error is above 0, and there are no ties: between the best stumps, with a threshold, or in the vote.

    ```python
    adaboost_predict(
        np.array([[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]]),  # X
        np.array([-1, -1, 1, 1, -1, 1]),  # y
        np.array([[0.0], [3.0], [5.0], [7.0]]),  # X_new
        3,  # n_trees
    )
    # returns [-1, 1, -1, 1]
    ```

    Off limits inside your function, though fine for checking your work: `sklearn.ensemble`.

    Read more in ESL 10.1.

    Data to play with:
    X, y, X_new, n_trees = grader.sample("adaboost_predict")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
