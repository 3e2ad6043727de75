"""What nearly every run does first, done once in the fork server.

Python and its libraries fill caches on first use, and each child would fill them anew.
"""

import sys

import numpy as np

from grader.authoring.values import fresh
from grader.sandbox import wire
from grader.submission.documents import Cell, Document
from grader.submission.outline import outline
from grader.submission.parsing import parse

ROUNDS = 10  # Python specialises a function once it has run a few times
SOURCE = "import os, sys\ndef f(x):\n    return [x + 1 for x in x]\nf([1]).pop()"


def rehearse() -> None:
    for _ in range(ROUNDS):
        list(map(outline, parse(Document("a.py", [Cell(0, SOURCE)]))))
        X, y = fresh(wire.decode(wire.encode([np.eye(3) + 1, np.arange(3)]), arguments=True))
        design = np.column_stack([np.ones(3), X])
        np.linalg.lstsq(design, y), np.linalg.solve(X.T @ X, X.T @ y), np.linalg.norm(X, axis=1)
        np.allclose(X.mean(axis=0), X.std(axis=0)), np.unique(y, return_counts=True)
        np.argsort(((X[:, None] - X) ** 2).sum(axis=2)).argmin(axis=1), X[y != 0]
        if pandas := sys.modules.get("pandas"):
            table = pandas.DataFrame(X).assign(y=y)
            wire.encode([table["y"], table.to_numpy(), table.mean()])
