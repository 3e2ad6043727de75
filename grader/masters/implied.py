"""What an answer's type cannot tell about comparing it, read from its code."""

import ast
import re
from collections.abc import Collection
from typing import Any

from grader.masters.cells import CodeCell, Marked
from grader.submission.reading import words

SORTS = re.compile(r"sort|rank|nlargest|nsmallest|most_common|\[::-1\]")
PICKS = re.compile(r"\.(index|columns|unique|keys)\b|feature_names")
CLUSTERS = re.compile(r"\.labels_\b(?![.\[])|fit_predict\(|fcluster\(|cut_tree\(")
SUMMARISES = re.compile(r"crosstab\(|groupby\(|bincount\(|value_counts\(|confusion_")
BY_CODE: dict[str, str | re.Pattern[str]] = {
    "from_clusters": CLUSTERS,
    "any_sign": r"components_|\b(svd|eigh?)\(|(?i:pca)\w*(\(.*\))?\.(fit_)?transform\(",
    "any_orientation": r"confusion_(matrix|table)\(|crosstab\(",
}


def implied_options(marked: Marked, cell: CodeCell, cells: Collection[CodeCell]) -> dict[str, Any]:
    """Return the options that an answer's code calls for, with that of the functions it calls."""
    sets = re.compile(rf"[\w, ]*\b{marked.name}\b")
    own = [text for text in map(ast.unparse, cell.statements) if sets.match(text)]
    code = "\n".join(own or [ast.unparse(marked.node)])
    helpers = [
        ast.unparse(node)
        for each in cells
        for node in each.statements
        if isinstance(node, ast.FunctionDef) and f"{node.name}(" in code
    ]
    whole = "\n".join([code, *helpers])
    found = {name: True for name, pattern in BY_CODE.items() if re.search(pattern, whole)}
    if "cluster_centers_" in code or (
        SUMMARISES.search(code) and CLUSTERS.search(_assignments_read(code, cells) + whole)
    ):
        found["by_cluster"] = True
    # A list of names that is picked out of a table has an order only by accident.
    is_picked = PICKS.search(code) and not SORTS.search(whole) and not marked.is_function
    is_typed = isinstance(getattr(marked.node, "value", None), ast.List | ast.Tuple)
    return found | ({"names_in_any_order": True} if is_picked and not is_typed else {})


def _assignments_read(code: str, cells: Collection[CodeCell]) -> str:
    """Return the assignments to the names in some code, such as the one that sets its labels."""
    named = words(code)
    texts = (ast.unparse(n) for c in cells for n in c.statements if isinstance(n, ast.Assign))
    return "\n".join(text for text in texts if words(text.partition("=")[0]) & named)
