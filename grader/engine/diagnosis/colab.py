"""Telling code that works on Colab's versions from code that works nowhere.

The table is checked against both sets of versions by tests/submission/test_colab.py.
"""

import functools
import platform
import re
from importlib import metadata

from grader.sandbox.inside.drift import WORKS_ON_COLAB
from grader.sandbox.protocol import Failure

COLAB = {
    "python": "3.13",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "scipy": "1.16.3",
    "scikit-learn": "1.6.1",
}


def _absent(owner: str, names: str) -> str:
    owner, names = f"'(?:{owner})'", f"'(?:{'|'.join(names.split())})'"
    return rf"{owner}(?: object)? has no attribute {names}|cannot import name {names} from {owner}"


def _keyword(functions: str, keywords: str) -> str:
    functions, keywords = ("|".join(words.split()) for words in (functions, keywords))
    return (
        rf"\b(?:{functions})(?:\.__init__)?\(\) got an unexpected keyword argument '({keywords})'"
    )


# Error messages that Colab's version of each package does not give.
MESSAGES = {
    "python": [
        _absent("math", "sumprod fma"),
        _absent("itertools", "batched"),
        _absent("typing", "override"),
        _absent("copy", "replace"),
    ],
    "numpy": [
        _absent("numpy", "in1d trapz row_stack"),
        _absent("numpy.ndarray", "tostring"),
        _absent("numpy.linalg", "linalg"),
        _keyword("percentile quantile nanpercentile nanquantile", "interpolation"),
        _keyword("reshape", "newshape"),
        _keyword("corrcoef", "bias ddof"),
    ],
    "pandas": [
        _absent("pandas", "value_counts"),
        _absent("DataFrame", "applymap backfill pad swapaxes bool"),
        _absent("Series", "ravel view backfill pad swapaxes bool"),
        _absent("SeriesGroupBy|DataFrameGroupBy", "fillna"),
        _absent("(?:Arrow)?StringArray", "flatten"),
        _keyword("fillna replace align", "method downcast limit"),
        _keyword("groupby rolling expanding ewm", "axis"),
        _keyword("read_csv read_table", "delim_whitespace"),
        r"^Invalid value '(?s:.*)' for dtype '(?:u?int|bool|float|str)",
        r"^Cannot interpret '<StringDtype",
        r"^(?:unique|factorize) requires a Series, .* got (?:list|tuple)",
        r"^dropna must be unspecified|^fill_method must be None",
        r"^Can not interpolate with method=(?:pad|ffill|bfill|backfill)",
        r"^Invalid frequency: \d*[MQYAHTS]\b",
        r"^A value is .* set on a copy",
    ],
    "scipy": [
        _absent("scipy.linalg", "kron"),
        _absent("scipy.stats", "find_repeats"),
        _keyword("ttest_ind", "permutations random_state"),
    ],
    "scikit-learn": [
        _absent("sklearn.utils", "parallel_backend"),
        _keyword("LogisticRegression LogisticRegressionCV", "multi_class"),
        _keyword("LassoCV ElasticNetCV", "n_alphas"),
        _keyword("_BaseRidgeCV RidgeCV RidgeClassifierCV", "store_cv_values"),
        _keyword("AdaBoostClassifier", "algorithm"),
        _keyword("check_array check_X_y", "force_all_finite"),
        r"^The 'liblinear' solver does not support multiclass",
    ],
}
# Errors that are pandas' doing only in code that has the second pattern.
MESSAGES_WITH_CODE = {
    r"^(assignment destination|(output |underlying )?array) is read-only$": (
        r"\.values\b(?!\()|\.to_numpy\(|\basarray\("
    ),
    r"^invalid error value specified": r"errors *= *.ignore",
    # In pandas 2, replacing every word in a column by a number makes it a column of numbers.
    r"^Pandas data cast to numpy dtype of object|^Unknown label type: .?unknown": r"\.replace\(",
}
# Code that raises nothing, but gives other values: in pandas 3, text is not of the type `object`.
SILENT = {
    "pandas": r"""dtypes?\b[^\n=!]{0,20}[=!]= *(?:np\.)?['"]?(?:object_?|O)\b|is_object_dtype"""
}
# The sandbox gives these names to failures whose values show that Colab would not fail.
FOUND_IN_SANDBOX = {WORKS_ON_COLAB + package: package for package in COLAB}


def colab_requirement(failure: Failure, code: str) -> str | None:
    """A requirement such as "numpy==2.1.3", under which this failure would not have happened.

    `code` is the source that the answer depends on.
    """
    package = next((p for p in MESSAGES if re.search("|".join(MESSAGES[p]), failure.message)), None)
    if failure.name in FOUND_IN_SANDBOX:
        package = FOUND_IN_SANDBOX[failure.name]
    elif any(
        re.search(message, failure.message) and re.search(written, code)
        for message, written in MESSAGES_WITH_CODE.items()
    ):
        package = "pandas"
    return f"{package}=={COLAB[package]}" if package and _differs(package) else None


def silent_requirement(code: str) -> str | None:
    """Return a requirement under which this code gives other values than it does here."""
    packages = (p for p, written in SILENT.items() if re.search(written, code) and _differs(p))
    return next((f"{package}=={COLAB[package]}" for package in packages), None)


@functools.cache
def _differs(package: str) -> bool:
    """If it does not, installing Colab's version could never settle the score."""
    here = platform.python_version() if package == "python" else metadata.version(package)
    return here.split(".")[:2] != COLAB[package].split(".")[:2]
