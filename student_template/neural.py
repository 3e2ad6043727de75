r"""9. Neural networks.

Replace each `raise NotImplementedError` with your code, and keep the function's name and
arguments. Indices count from 0. A list, a tuple or a pandas object is as good as an array.
"""

import numpy as np

import grader


def network_forward(weights, X):
    r"""The forward pass of a neural network.

    A network with one hidden layer turns p inputs into h hidden units, and those into a score for each
    of K classes. The ReLU, $\max(0, z)$, acts on each entry, and each bias is added to every row:

    $$A = \max(0, X W_1 + b_1), \qquad Z = A W_2 + b_2$$

    The softmax then turns each row of scores into probabilities:

    $$P_{ik} = \frac{e^{Z_{ik}}}{\sum_{l} e^{Z_{il}}}$$

    `weights` is a dict of four arrays: `"W1"` is p×h, `"b1"` has h values, `"W2"` is h×K and `"b2"` has
    K values. `X` is n×p. Return $P$, an n×K array. No score is large enough for `exp` to overflow.

    ```python
    network_forward(
        {  # weights
          'W1': np.array([[1.0, -1.0]]),
          'b1': np.array([0.0, 1.0]),
          'W2': np.array([[1.0, 0.0], [0.0, 1.0]]),
          'b2': np.array([0.0, 2.0]),
        },
        np.array([[2.0], [0.0]]),  # X
    )
    # returns [[0.5, 0.5], [0.0474259, 0.952574]]
    ```

    Numbers must be right to within 0.005% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.neural_network`.

    Read more in ISLR 10.2.

    Data to play with:
    weights, X = grader.sample("network_forward")
    """
    raise NotImplementedError


def network_gradients(weights, X, y):
    r"""Backpropagation.

    As in `network_forward`, the hidden units are $A = \max(0, X W_1 + b_1)$, the scores are
    $Z = A W_2 + b_2$, and $P$ is the softmax of each row of $Z$. The loss is the mean cross-entropy,
    with natural logs:

    $$L = -\frac{1}{n} \sum_{i=1}^{n} \log P_{i, y_i}$$

    Backpropagation applies the chain rule from the last layer to the first. It starts from
    $\partial L / \partial Z = (P - Y) / n$, where row i of $Y$ is 1 in column $y_i$ and 0 elsewhere.

    `weights` is a dict: `"W1"` is p×h, `"b1"` has h values, `"W2"` is h×K and `"b2"` has K values. `X`
    is n×p. `y` holds n integers from 0 to K − 1, and some classes may not occur. Return a dict with the
    same four keys: the gradient of $L$ with respect to each array, in that array's shape. No entry of
    $X W_1 + b_1$ is 0, where the ReLU has no slope.

    ```python
    network_gradients(
        {  # weights
          'W1': np.array([[1.0, -1.0]]),
          'b1': np.array([0.0, 1.0]),
          'W2': np.array([[1.0, 0.0], [0.0, 1.0]]),
          'b2': np.array([0.0, 2.0]),
        },
        np.array([[2.0]]),  # X
        np.array([0]),  # y
    )
    # returns {
    #   'W1': [[-1.0, 0.0]],
    #   'b1': [-0.5, 0.0],
    #   'W2': [[-1.0, 1.0], [0.0, 0.0]],
    #   'b2': [-0.5, 0.5],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.005% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.neural_network`.

    Read more in ISLR 10.7.1.

    Data to play with:
    weights, X, y = grader.sample("network_gradients")
    """
    raise NotImplementedError


def train_network(weights, X, y, rate, steps):
    r"""Training a network by gradient descent.

    As in `network_gradients`, the class probabilities $P$ are the softmax of each row of
    $\max(0, X W_1 + b_1) W_2 + b_2$, and the loss is $L = -\frac{1}{n} \sum_i \log P_{i, y_i}$. One
    step of full-batch descent finds the gradients of all four arrays at the current weights, over all
    the rows, and only then moves each array $\theta$:

    $$\theta \leftarrow \theta - \text{rate} \cdot \frac{\partial L}{\partial \theta}$$

    `weights` is a dict of floats to start from: `"W1"` is p×h, `"b1"` has h values, `"W2"` is h×K and
    `"b2"` has K values. `X` is n×p. `y` holds n integers from 0 to K − 1, and some classes may not
    occur. Take exactly `steps` steps, with no momentum, penalty or early stop, and return the weights
    as a dict with the same four keys. No entry of $X W_1 + b_1$ is ever 0 on the way.

    ```python
    train_network(
        {  # weights
          'W1': np.array([[1.0, -1.0]]),
          'b1': np.array([0.0, 1.0]),
          'W2': np.array([[1.0, 0.0], [0.0, 1.0]]),
          'b2': np.array([0.0, 2.0]),
        },
        np.array([[2.0]]),  # X
        np.array([0]),  # y
        0.1,  # rate
        1,  # steps
    )
    # returns {
    #   'W1': [[1.1, -1.0]],
    #   'b1': [0.05, 1.0],
    #   'W2': [[1.1, -0.1], [0.0, 1.0]],
    #   'b2': [0.05, 1.95],
    # }
    ```

    Each key earns its own credit, and a tuple in that order is as good as a dict. Numbers must be right to within 0.005% of the largest value. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `sklearn.neural_network`.

    Read more in ISLR 10.7.

    Data to play with:
    weights, X, y, rate, steps = grader.sample("train_network")
    """
    raise NotImplementedError


def convolve_and_pool(image, filters, size):
    r"""Convolution and pooling.

    A convolution filter is a small array of weights that is laid on every part of an image in turn.
    With the image $I$ and an a×b filter $F$, the convolved image and its activation by the ReLU are

    $$C_{ij} = \sum_{u=0}^{a-1} \sum_{v=0}^{b-1} F_{uv} I_{i+u, j+v} \qquad A_{ij} = \max(0, C_{ij})$$

    The filter is not flipped, has no bias, and must lie wholly inside the image. So an H×W image gives
    H − a + 1 rows and W − b + 1 columns. Max pooling then cuts $A$ into blocks of `size`×`size` that do
    not overlap, starting at the top left, and keeps the largest value of each. Rows at the bottom and
    columns at the right that do not fill a block are dropped.

    `image` is H×W, and `filters` is K×a×b. Return the K pooled feature maps, as one array whose first
    axis is the filter. There is at least one whole block.

    ```python
    convolve_and_pool(
        np.array([[3, 1, 0, 2, 5], [0, 4, 1, 3, 7]]),  # image
        np.array([[[1, -1]], [[0, 1]]]),  # filters
        2,  # size
    )
    # returns [[[3.0, 0.0]], [[4.0, 7.0]]]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Off limits inside your function, though fine for checking your work: `scipy.signal`, `scipy.ndimage`.

    Read more in ISLR 10.3.1, 10.3.2.

    Data to play with:
    image, filters, size = grader.sample("convolve_and_pool")
    """
    raise NotImplementedError


def recurrent_forward(weights, X):
    r"""A recurrent network.

    A recurrent network reads a sequence of L steps, $x_1, \dots, x_L$, each a row of p inputs. Its h
    hidden units start at $A_0 = 0$. Every step updates them with the same weights, and the output is
    read from them after the last:

    $$A_l = \max(0, x_l W + A_{l-1} U + b) \qquad O = A_L \beta + \beta_0$$

    Each $A_l$ is a row of h values, and the ReLU, $\max(0, z)$, acts on each entry.

    `weights` is a dict: `"W"` is p×h, `"U"` is h×h, `"b"` and `"beta"` have h values each, and
    `"beta0"` is a number. `X` is n×L×p, so `X[i]` is one sequence, with its earliest step first. Return
    the n outputs, one for each sequence.

    ```python
    recurrent_forward(
        {  # weights
          'W': np.array([[1.0, -1.0]]),
          'U': np.array([[0.0, 2.0], [1.0, 0.0]]),
          'b': np.array([0.0, 1.0]),
          'beta': np.array([1.0, 2.0]),
          'beta0': 3.0,
        },
        np.array([[[2.0], [1.0]], [[1.0], [2.0]]]),  # X
    )
    # returns [12.0, 7.0]
    ```

    Numbers must be right to within 0.001% of their size. If you round, keep at least three significant digits.

    Read more in ISLR 10.5.

    Data to play with:
    weights, X = grader.sample("recurrent_forward")
    """
    raise NotImplementedError


if __name__ == "__main__":
    grader.show(grader.check(__file__))
