"""Reading a fitted scikit-learn or statsmodels model as plain data."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np


def read(value: Any, facet: str) -> Any:
    """Anything that is not a fitted model with that facet is left as it is."""
    # A table's labels are its attributes too, and one may be "fit".
    methods = (getattr(value, name, None) for name in ("get_params", "cov_params", "fit"))
    if not any(map(callable, methods)):
        return value
    try:
        return FACETS[facet](value)
    except (AttributeError, KeyError, ValueError):
        return type(f"{type(value).__name__}, from which this cannot be read", (), {})()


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
