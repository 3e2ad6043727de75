"""Reading a fitted scikit-learn or statsmodels model as plain data."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring.plain import ANY_TYPE, TAG, plain
from grader.authoring.values import Opaque

LARGE_NODE = 50  # rows
HARDLY_PENALISED = 1e4  # as scikit-learn's C
METHODS = ("predict_proba", "decision_function", "predict", "transform")  # the most telling first


def is_model(value: Any) -> bool:
    # A table's labels are its attributes too, and one may be "fit".
    methods = (getattr(value, name, None) for name in ("get_params", "cov_params", "fit"))
    return any(map(callable, methods)) and not isinstance(value, type)


def read(value: Any, facet: str, rows: Any = None) -> Any:
    """Return one facet of a model. Any other value is left as it is, or made plain for `ANY_TYPE`.

    `rows` are what a model is asked to predict, where it has nothing else to be compared by.
    """
    if facet == ANY_TYPE:
        return _whole(value, rows) if is_model(value) else plain(value)
    if not is_model(value):
        return value
    try:
        return FACETS[facet](value)
    except (AttributeError, KeyError, ValueError):
        return Opaque(f"{type(value).__name__}, from which this cannot be read")


def outputs(model: Any, rows: Any) -> dict[str, Any]:
    """Return what each of a model's methods gives for these rows, in its own order of columns."""
    names = getattr(model, "feature_names_in_", None)
    if names is not None and set(names) == set(getattr(rows, "columns", ())):
        rows = rows[list(names)]
    found = {}
    for method in METHODS:
        for form in (rows, np.asarray(rows)):
            with contextlib.suppress(Exception):  # it has no such method, or takes other rows
                found[method] = plain(getattr(model, method)(form))
                break
    return found


def remembers_rows(model: Any) -> bool:
    """Tell whether a model predicts from its nearest training rows."""
    return hasattr(_final(model), "kneighbors")


def _whole(model: Any, rows: Any) -> dict[str, Any]:
    """Describe all that can be read from a model, since the reader does not know the key's type."""
    final = _final(model)
    found: dict[str, Any] = {TAG: "model", "type": type(final).__name__}
    if getattr(final, "n_iter_", None) is not None:
        found["is_iterative"] = True
    if getattr(final, "C", 0) >= HARDLY_PENALISED or getattr(final, "penalty", "") is None:
        found["is_unpenalised"] = True
    for name, facet in PARTS_OF_A_MODEL.items():
        with contextlib.suppress(Exception):  # this kind of model has no such part
            found[name] = plain(facet(model))
    return found if rows is None else found | {"outputs": outputs(model, rows)}


def _search(search: Any) -> dict[str, Any]:
    best = {name.rpartition("__")[2]: value for name, value in search.best_params_.items()}
    return {"best": best, "scores": np.sort(search.cv_results_["mean_test_score"])}


def _apart_from_coding(model: Any) -> dict[str, Any]:
    """Return what a statsmodels fit keeps when its factors get other baseline levels."""
    design, fitted = model.model.exog, np.asarray(model.fittedvalues)
    is_measured = ~np.isin(design, (-1, 0, 1)).all(axis=0)
    slopes = np.sort(np.asarray(model.params)[is_measured])
    return {"fitted": fitted[:: len(fitted) // 200 + 1], "slopes": slopes, "size": design.shape[1]}


def _clusters(model: Any) -> Any:
    if len(set(labels := _final(model).labels_)) == len(labels):
        raise ValueError("a hierarchy that is not cut has each row by itself")
    return labels


def _top_of_tree(model: Any) -> Any:
    """Return how a tree begins. On its training rows, any tree that is grown in full gives y."""
    tree = _final(model).tree_
    # Small nodes are left out, since two splits are often equally good there.
    is_split = (tree.n_node_samples >= max(LARGE_NODE, tree.n_node_samples[0] / 8)) & (
        tree.feature >= 0
    )
    nodes = [0, *tree.children_left[is_split], *tree.children_right[is_split]]
    sizes, impurities = (np.sort(each[nodes]) for each in (tree.n_node_samples, tree.impurity))
    return {"rows": sizes, "impurities": impurities, "predictors": tree.n_features}


def _one_equation(model: Any) -> Any:
    if not hasattr(model, "params") and np.squeeze(_final(model).coef_).ndim > 1:
        raise ValueError("it has an equation for each class")
    return _coefficients(model)


def _settings(model: Any) -> dict[str, str]:
    """Return the settings of a model that has not been fitted, as far as they were changed."""
    is_fitted = any(name.endswith("_") and name[0] != "_" for name in vars(_final(model)))
    if is_fitted or not hasattr(model, "get_params"):
        raise ValueError("it has been fitted")
    steps = [step for _, step in model.steps] if hasattr(model, "steps") else [model]
    return {f"step {number}": " ".join(repr(step).split()) for number, step in enumerate(steps, 1)}


def _final(model: Any) -> Any:
    """The estimator within a search or at the end of a pipeline."""
    model = getattr(model, "best_estimator_", model)
    return _final(model.steps[-1][1]) if hasattr(model, "steps") else model


def _column_names(model: Any) -> Any:
    """Of what the last step was fitted to, or None if they are not known."""
    model, names = (
        getattr(model, "best_estimator_", model),
        getattr(_final(model), "feature_names_in_", None),
    )
    if names is None and hasattr(model, "steps") and hasattr(model, "feature_names_in_"):
        with contextlib.suppress(AttributeError):  # a step does not keep track of names
            return model[:-1].get_feature_names_out()
    return names


def _coefficients(model: Any) -> Any:
    if hasattr(model, "params"):
        return model.params
    final, names = _final(model), _column_names(model)
    slopes = np.ravel(final.coef_)
    # Without an intercept of its own, the model was given a column of ones, or has none.
    intercept = np.ravel(final.intercept_).tolist() if getattr(final, "fit_intercept", True) else []
    if names is None:
        return [*intercept, *slopes]
    named = dict(zip(map(str, names), slopes))
    for ones in named.keys() & {"const", "Intercept", "intercept", "1"} if intercept else ():
        intercept[0] += named.pop(ones)
    return dict(zip(["intercept"], intercept)) | named


def _cv_errors(search: Any) -> Any:
    if hasattr(search, "mse_path_"):  # as in LassoCV, whose penalties run from the largest down
        return np.mean(search.mse_path_, axis=1)[np.argsort(search.alphas_)]
    scores = search.cv_results_["mean_test_score"]
    if getattr(search.scorer_, "_sign", 1) < 0 or (callable(search.scoring) and scores.max() <= 0):
        return -scores
    if not hasattr(_final(search), "classes_"):
        raise ValueError("an R² cannot be turned into an error")
    return 1 - scores


def _choice(search: Any) -> Any:
    if hasattr(search, "best_params_"):
        tried, best = search.cv_results_["params"], search.best_params_
        [setting] = [v for name, v in best.items() if any(t.get(name) != v for t in tried)]
        return setting
    return _final(search).alpha_


def _tree(model: Any) -> Any:
    final = _final(model)
    tree = final.tree_

    def node(index: int) -> dict[str, Any]:
        if tree.children_left[index] < 0:
            held = tree.value[index][0]
            return {
                "value": final.classes_[held.argmax()] if hasattr(final, "classes_") else held[0]
            }
        return {
            "feature": tree.feature[index],
            "threshold": tree.threshold[index],
            "left": node(tree.children_left[index]),
            "right": node(tree.children_right[index]),
        }

    names = _column_names(model)
    return node(0) if names is None else node(0) | {"columns": list(names)}


FACETS: dict[str, Callable[[Any], Any]] = {
    "coefficients": _coefficients,
    "cv_errors": _cv_errors,
    "choice": _choice,
    "labels": lambda model: _final(model).labels_,
    "tree": _tree,
}
PARTS_OF_A_MODEL: dict[str, Callable[[Any], Any]] = {
    "search": _search,
    "labels": _clusters,
    "heights": lambda model: np.sort(_final(model).distances_),
    "top": _top_of_tree,
    "components": lambda model: _final(model).components_,
    "coefficients": _one_equation,
    "apart_from_coding": _apart_from_coding,
    "choice": _choice,
    "settings": _settings,
}
