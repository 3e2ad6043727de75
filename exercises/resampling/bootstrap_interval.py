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
"""

from statistics import NormalDist

import numpy as np

import reference
from exercises.resampling._percentiles import exact_quantiles, likely_mistake, limits, within
from grader.authoring import Array, Exercise, Mismatch, Rng, drawing
from grader.authoring.values import Seed
from grader.compare import Numbers
from reference import interval_tails

exercise = Exercise(
    reference.bootstrap_interval,
    __doc__,
    section="ISLR 5.2, ESL 8.2.1",
    order=10,
    answer=Numbers(),
    example=(np.array([0.0, 3, 6]), 1000, 0.8, Seed(1)),
    forbid=["scipy.stats.bootstrap"],
    hints=[
        "Make one resample and take its mean. Then repeat, and keep all the means.",
        "`rng.choice(x, size=len(x))` draws with replacement.",
        "`np.quantile` takes fractions, where `np.percentile` takes numbers from 0 to 100.",
    ],
)


@exercise.case("a 95% interval", level=0.95, B=4000)
@exercise.case("an 80% interval", level=0.8, B=2000, n=25)
@exercise.case("skewed to the left", level=0.7, B=3000, n=15, sign=-1)
@exercise.case("an outlier", level=0.98, B=5000, n=9, outlier=True)
@exercise.case("integer arrays", level=0.9, B=2500, n=18, integers=True)
@exercise.case("a single resample", level=0.8, B=1, n=20)
def draw(
    rng: Rng,
    level: float,
    B: int,
    n: int = 12,
    sign: int = 1,
    outlier: bool = False,
    integers: bool = False,
) -> tuple[Array, int, float, Rng]:
    # Skew is what sets a percentile interval apart from the mean plus or minus a margin.
    x = rng.exponential(2, n).clip(max=10)
    x[rng.integers(n)] = rng.uniform(50, 60) if outlier else rng.uniform(18, 25)
    x = rng.uniform(5, 30) + sign * x
    return x.round().astype(int) if integers else x.round(1), B, level, rng


@exercise.key
def without_noise(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    return exact_quantiles(x, len(x), interval_tails(level) if n_resamples > 1 else np.full(2, 0.5))


@exercise.judge()
def within_chance(got: Array, expected: Array, x: Array, B: int, level: float, rng: Rng) -> None:
    # More resamples only narrow the limits, so no other case can show that B is ignored.
    if B == 1 and not np.isclose(*got):
        is_fair = within(got, limits(x, len(x), 100, interval_tails(level))).all()
        raise Mismatch(
            f"The ends are {got[0]:.5g} and {got[1]:.5g}, but one resample has only one mean.",
            mistake=likely_mistake(got, x, 1000, level) or ("count_fixed" if is_fair else None),
        )
    allowed = limits(x, len(x), B, interval_tails(level))
    for end in np.flatnonzero(~within(got, allowed)):
        raise Mismatch(
            f"The {('low', 'high')[end]} end is {got[end]:.5g}, but {B} resamples put it between "
            f"{allowed[end, 0]:.5g} and {allowed[end, 1]:.5g}.",
            mistake=likely_mistake(got, x, B, level) if B > 1 else None,
        )


@exercise.picture
def picture(ax: drawing.Axes, value: Array, other: Array, x: Array, *rest: object) -> None:
    means = exact_quantiles(x, len(x), np.linspace(0.0005, 0.9995, 2000))
    ax.hist(means, bins=30, density=True, color=drawing.FAINT)
    for end in value:
        ax.axvline(end, color=drawing.INK)
    ax.set(xlabel="mean of a resample", yticks=[])


@exercise.alternative
def sorted_means(x: Array, n_resamples: int, level: float, rng: Rng) -> tuple[float, float]:
    means = sorted(x[rng.integers(len(x), size=(len(x), n_resamples))].mean(axis=0))
    cut = int(n_resamples * (1 - level) / 2)
    return means[cut], means[-cut]


@exercise.alternative
def counts_as_weights(x: Array, n_resamples: int, level: float, rng: Rng) -> dict[str, float]:
    counts = rng.multinomial(len(x), np.full(len(x), 1 / len(x)), size=n_resamples)
    low, high = np.quantile(counts @ x / len(x), interval_tails(level), method="weibull")
    return {"low": low, "high": high}


@exercise.mistake
def no_replacement(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """Both your ends are the mean of `x`, so all your resamples have the same mean. Drawing n of n
    values without replacement only reorders them: draw with replacement."""
    return np.full(2, x.mean())


@exercise.mistake
def fixed_resample_size(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """Your interval is too narrow, as it is when a resample has more values than `x`. Each has
    exactly n; `n_resamples` says how many resamples there are."""
    return exact_quantiles(x, 100, interval_tails(level))


@exercise.mistake
def divided_by_root_b(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """Your interval is too narrow by a factor of about √`n_resamples`. The spread of the resamples'
    means is already the uncertainty, and more resamples do not reduce it."""
    ends = reference.bootstrap_interval(x, n_resamples, level, rng)
    return x.mean() + (ends - x.mean()) / np.sqrt(n_resamples)


@exercise.mistake
def tails_not_halved(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """You cut off 1 − `level` at each end. That is the share for both tails together."""
    return reference.bootstrap_interval(x, n_resamples, 2 * level - 1, rng)


@exercise.mistake
def level_fixed(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """You return a 95% interval whatever `level` is."""
    return reference.bootstrap_interval(x, n_resamples, 0.95, rng)


@exercise.mistake
def count_fixed(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """You draw the same number of resamples whatever `n_resamples` is."""
    return reference.bootstrap_interval(x, 1000, level, rng)


@exercise.mistake
def fractions_for_percentages(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """Both your ends are among the very lowest means. `np.percentile` counts from 0 to 100, so
    0.975 there is less than one per cent."""
    return np.percentile(rng.choice(x, (n_resamples, len(x))).mean(axis=1), interval_tails(level))


@exercise.mistake
def symmetric_interval(x: Array, n_resamples: int, level: float, rng: Rng) -> Array:
    """Your interval is the mean plus or minus a margin. A percentile interval takes its ends from
    the resamples' means themselves, so on skewed data it is lopsided."""
    margin = NormalDist().inv_cdf((1 + level) / 2) * x.std(ddof=1) / np.sqrt(len(x))
    return x.mean() + np.array([-margin, margin])
