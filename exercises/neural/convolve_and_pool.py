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
"""

from itertools import product

import numpy as np

import reference
from exercises.classification._exposure import shows_every_mistake
from exercises.neural._network import relu
from grader.authoring import Array, Exercise, Rng, drawing
from grader.compare import Numbers

exercise = Exercise(
    reference.convolve_and_pool,
    __doc__,
    section="ISLR 10.3.1, 10.3.2",
    order=4,
    answer=Numbers(),
    example=(
        np.array([[3, 1, 0, 2, 5], [0, 4, 1, 3, 7]]),
        np.array([[[1, -1]], [[0, 1]]]),
        2,
    ),
    forbid=["scipy.signal", "scipy.ndimage"],
    hints=[
        "Do one filter at a time, in three steps: convolve, apply the ReLU, and pool.",
        "Entry (i, j) of the convolved image is `np.sum(image[i:i + a, j:j + b] * f)`.",
        "There are `rows // size` rows of blocks, and block i starts at row `i * size`.",
    ],
)


@exercise.case("a square image", n=10, shape=(3, 3, 3), size=2)
@exercise.case("rows and columns left over", n=12, wider=4, shape=(2, 2, 3), size=3)
@exercise.case("a single filter", n=9, wider=-2, shape=(1, 3, 2), size=2)
@exercise.case("no pooling", n=5, wider=1, shape=(4, 2, 2), size=1)
@exercise.case("an integer image", n=8, wider=3, shape=(2, 3, 3), size=2, integers=True)
def draw(
    rng: Rng, n: int, shape: tuple[int, int, int], size: int, wider: int = 0, integers: bool = False
) -> tuple[Array, Array, int]:
    image = rng.uniform(0, 9, (n, n + wider))
    return image.round().astype(int) if integers else image, rng.normal(0, 1.5, shape), size


@exercise.require
def active_and_telling(image: Array, filters: Array, size: int) -> bool:
    is_active = bool(reference.convolve_and_pool(image, filters, size).any())
    return is_active and (len(image) != 12 or shows_every_mistake(exercise, image, filters, size))


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, *args: Array) -> None:
    k = np.abs(value - other).max(axis=(1, 2)).argmax()
    both = np.array([value[k], other[k]])
    ax.imshow(value[k], cmap="Blues", vmin=both.min(), vmax=both.max(), alpha=0.6)
    rows, columns = np.nonzero(~np.isclose(value[k], other[k], rtol=1e-3))
    drawing.ring(ax, columns, rows)
    ax.locator_params(integer=True)
    ax.set(xlabel=f"column of feature map {k}", ylabel="row")


def _convolved(image: Array, filters: Array) -> Array:
    """Convolve by adding up shifted copies of the image, one for each weight."""
    rows, columns = np.subtract(image.shape, filters.shape[1:]) + 1
    shifted = [
        filters[:, u, v, None, None] * image[u : u + rows, v : v + columns]
        for u, v in np.ndindex(filters.shape[1:])
    ]
    return np.sum(shifted, axis=0)


def _blocks(maps: Array, size: int, stride: int) -> Array:
    """Return every block of each map, with its entries along the last two axes."""
    windows = np.lib.stride_tricks.sliding_window_view(maps, (size, size), axis=(1, 2))
    return windows[:, ::stride, ::stride]


@exercise.alternative
def plain_loops(image: Array, filters: Array, size: int) -> list[Array]:
    (a, b), maps = filters.shape[1:], []
    for weights in filters:
        pooled = np.zeros(((len(image) - a + 1) // size, (image.shape[1] - b + 1) // size))
        for i, j in product(range(len(pooled) * size), range(pooled.shape[1] * size)):
            value = np.sum(image[i : i + a, j : j + b] * weights)
            pooled[i // size, j // size] = max(pooled[i // size, j // size], value)
        maps.append(pooled)
    return maps


@exercise.alternative
def relu_after_pooling(image: Array, filters: Array, size: int) -> Array:
    return relu(no_activation(image, filters, size)).squeeze()


@exercise.mistake
def no_activation(image: Array, filters: Array, size: int) -> Array:
    """You skip the ReLU, so a block whose values are all negative stays negative, and not 0."""
    return _blocks(_convolved(image, filters), size, size).max(axis=(3, 4))


@exercise.mistake
def absolute_values(image: Array, filters: Array, size: int) -> Array:
    """You take absolute values. The ReLU turns a negative value into 0."""
    return _blocks(abs(_convolved(image, filters)), size, size).max(axis=(3, 4))


@exercise.mistake
def average_pooling(image: Array, filters: Array, size: int) -> Array:
    """You take the mean of each block. Max pooling keeps its largest value."""
    return _blocks(relu(_convolved(image, filters)), size, size).mean(axis=(3, 4))


@exercise.mistake
def blocks_overlap(image: Array, filters: Array, size: int) -> Array:
    """Your pooling blocks move one step at a time, so they overlap and the maps hardly shrink. Each
    block starts `size` steps after the one before."""
    return _blocks(relu(_convolved(image, filters)), size, 1).max(axis=(3, 4))


@exercise.mistake
def corner_of_each_block(image: Array, filters: Array, size: int) -> Array:
    """You keep the top left value of each block. Look at the whole block, and keep the largest."""
    return _blocks(relu(_convolved(image, filters)), size, size)[..., 0, 0]


@exercise.mistake(slip=True)
def filters_flipped(image: Array, filters: Array, size: int) -> Array:
    """You flip each filter, as convolution does in signal processing. A network lays the filter on
    the image as it is."""
    return reference.convolve_and_pool(image, filters[:, ::-1, ::-1], size)


@exercise.mistake(slip=True)
def partial_blocks_kept(image: Array, filters: Array, size: int) -> Array:
    """You also pool the rows and columns that are left over. Keep whole blocks only."""
    maps = np.pad(relu(_convolved(image, filters)), [(0, 0), (0, size - 1), (0, size - 1)])
    return _blocks(maps, size, size).max(axis=(3, 4))
