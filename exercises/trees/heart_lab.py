r"""A pruned tree for peak heart rate.

`heart.csv` has the `age`, `blood_pressure`, `cholesterol`, weekly hours of `exercise` and `smoker`
(0 or 1) of 300 patients, and the `max_rate` that each one's heart reached in a stress test. The
data is simulated. Some values of `blood_pressure` and `cholesterol` are missing: fill each gap with
the median of the known values in its column. Drop no rows, and do not scale.

Grow a regression tree for `max_rate` on the five predictors. Each split has the least RSS among
those that leave at least 10 rows on each side, and there is no limit on depth. Then prune it to the
subtree with the least $\text{RSS} + \alpha \cdot \text{leaves}$, for $\alpha = 900$. The RSS is a
sum over the rows, while scikit-learn's `ccp_alpha` is weighed against their mean. No choice is
tied. Leave these variables:

- `medians`: the values filled in for `blood_pressure` and for `cholesterol`, in that order.
  Compute them from the file;
- `pruned_tree`: the pruned tree, as a fitted model or as nested dicts. A leaf is `{"value": mean}`.
  A node is `{"feature": name, "threshold": t, "left": ..., "right": ...}`, with the smaller values
  on the left;
- `training_mse`: the mean squared error of the pruned tree on the 300 filled rows.
"""

from typing import Any

import numpy as np

import reference
from grader.authoring import Array, Frame, Lab, Rng, data
from grader.compare import Named, Numbers, Parts, Splits
from grader.compare.trees import Node, first_difference

PREDICTORS = ["age", "blood_pressure", "cholesterol", "exercise", "smoker"]
GAPPY = ["blood_pressure", "cholesterol"]
ALPHA, MIN_LEAF = 900, 10
Answers = dict[str, Any]


def heart_lab(table: Frame) -> Answers:
    return _answers(table)


exercise = Lab(
    heart_lab,
    __doc__,
    section="ISLR 8.1.1",
    order=20,
    files=["heart.csv"],
    answer=Parts(medians=Named(), pruned_tree=Splits(), training_mse=Numbers(rtol=1e-4)),
    questions={"why_prune": "Why grow a large tree and prune it, and not just stop growing early?"},
    hints=[
        "Fill the gaps first: a scikit-learn tree accepts them, but treats them in its own way.",
        "`table.fillna(table.median())` fills them, and `min_samples_leaf` sets the leaf size.",
        "Dividing the criterion by n gives MSE + (α/n)·leaves, so `ccp_alpha` is α/n.",
    ],
)


@exercise.case("300 patients")
def draw(rng: Rng) -> tuple[Frame]:
    age, smoker = rng.integers(30, 78, 300), rng.binomial(1, 0.3, 300)
    pressure = rng.uniform(85, 105) + 0.4 * age + rng.gamma(3, 7, 300)
    cholesterol, hours = rng.uniform(130, 170) + rng.gamma(4, 22, 300), rng.gamma(2, 1.5, 300)
    strain = 14 * (cholesterol > rng.uniform(220, 270)) + 0.4 * pressure + 9 * smoker
    rate = 250 - 0.8 * age + 2 * np.minimum(hours, 6) - strain + rng.normal(0, 8, 300)
    table = data.frame(age=age, blood_pressure=pressure.round(), cholesterol=cholesterol.round())
    for column in GAPPY:
        table.loc[rng.permutation(300)[: rng.integers(15, 35)], column] = np.nan
    return (table.assign(exercise=hours.round(1), smoker=smoker, max_rate=rate.astype(int)),)


@exercise.require
def no_ties(table: Frame) -> bool:
    """Reversing the columns and their signs breaks every tie between splits the other way."""
    X, y = _arrays(table.fillna(table.median()))
    tree, mirrored = _pruned(X, y, ALPHA * 0.999), _pruned(-X[:, ::-1], y, ALPHA * 1.001)

    def restored(node: Node) -> Node:
        if "value" in node:
            return node
        split = {"feature": len(PREDICTORS) - 1 - node["feature"], "threshold": -node["threshold"]}
        return split | {"left": restored(node["right"]), "right": restored(node["left"])}

    return first_difference(restored(mirrored), tree, X) is None


@exercise.alternative
def with_scikit_learn(table: Frame) -> Answers:
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.tree import DecisionTreeRegressor

    # This moves the filled columns to the front, and the tree is not told their names.
    fill = make_column_transformer(
        (SimpleImputer(strategy="median"), GAPPY), remainder="passthrough"
    )
    tree = DecisionTreeRegressor(min_samples_leaf=MIN_LEAF, ccp_alpha=ALPHA / len(table))
    model = make_pipeline(fill, tree).fit(table[PREDICTORS], table["max_rate"])
    error = np.mean((model.predict(table[PREDICTORS]) - table["max_rate"]) ** 2)
    return {"medians": table[GAPPY].median(), "pruned_tree": model, "training_mse": error}


@exercise.alternative
def by_recursion(table: Frame) -> Answers:
    def grow(X: Array, y: Array) -> tuple[Node, float, int]:
        """The best subtree, its RSS and its number of leaves."""
        leaf = {"value": y.mean()}, len(y) * y.var(), 1
        cuts = [(X[:, j] <= t, name, t) for j, name in enumerate(PREDICTORS) for t in set(X[:, j])]
        cuts = [cut for cut in cuts if MIN_LEAF <= cut[0].sum() <= len(y) - MIN_LEAF]
        if not cuts:
            return leaf
        low, name, t = min(cuts, key=lambda c: sum(s.sum() * y[s].var() for s in (c[0], ~c[0])))
        left, right = grow(X[low], y[low]), grow(X[~low], y[~low])
        node = {"feature": name, "threshold": t, "left": left[0], "right": right[0]}
        branch = node, left[1] + right[1], left[2] + right[2]
        return min(leaf, branch, key=lambda option: option[1] + ALPHA * option[2])

    medians = [np.nanmedian(table[column]) for column in GAPPY]
    tree, rss, _ = grow(*_arrays(table.fillna(dict(zip(GAPPY, medians)))))
    return {"medians": medians, "pruned_tree": tree, "training_mse": rss / len(table)}


@exercise.mistake
def filled_with_means(table: Frame) -> Answers:
    """You fill with means, as `SimpleImputer` does by default. Use the medians."""
    return _answers(table, fill="mean")


@exercise.mistake
def rows_dropped(table: Frame) -> Answers:
    """You drop the rows that have gaps. Fill the gaps, and keep all 300."""
    return _answers(table.dropna(), ALPHA) | {"medians": heart_lab(table)["medians"]}


@exercise.mistake
def not_pruned(table: Frame) -> Answers:
    """The tree is not pruned. If you set `ccp_alpha`, check that it is α/n."""
    return _answers(table, 0)


@exercise.mistake
def alpha_not_divided(table: Frame) -> Answers:
    """The tree is pruned to its root. `ccp_alpha` is weighed against the mean, so it is α/n."""
    return _answers(table, ALPHA * len(table))


@exercise.mistake(slip=True)
def rss_for_mse(table: Frame) -> Answers:
    """That is the RSS. Divide it by the number of rows."""
    right = heart_lab(table)
    return right | {"training_mse": right["training_mse"] * len(table)}


def _arrays(table: Frame) -> tuple[Array, Array]:
    return table[PREDICTORS].to_numpy(float), table["max_rate"].to_numpy(float)


def _pruned(X: Array, y: Array, alpha: float) -> Node:
    grown = reference.regression_tree(X, y, None, MIN_LEAF)
    return reference.cost_complexity_prune(grown, X, y, alpha)


def _answers(table: Frame, alpha: float = ALPHA, fill: str = "median") -> Answers:
    fills = table[GAPPY].agg(fill).to_dict()
    X, y = _arrays(table.fillna(fills))
    tree = _pruned(X, y, alpha)
    return {
        "medians": fills,
        "pruned_tree": tree | {"columns": PREDICTORS, "rows": X},
        "training_mse": reference.prediction_mse(y, reference.tree_predict(tree, X)),
    }
