"""Comparisons that follow the mathematics. Pure functions of plain values."""

from grader.compare.by_type import ByType
from grader.compare.labels import Labels, Partition, Subsets
from grader.compare.models import (
    Choice,
    Clusters,
    Coefficients,
    CvErrors,
    Named,
    Names,
    Predictions,
)
from grader.compare.numbers import Numbers
from grader.compare.parts import Parts
from grader.compare.split import Split
from grader.compare.table_trees import Splits
from grader.compare.trees import Tree
from grader.compare.vectors import Directions, Rows

__all__ = [
    "ByType",
    "Choice",
    "Clusters",
    "Coefficients",
    "CvErrors",
    "Directions",
    "Labels",
    "Named",
    "Names",
    "Numbers",
    "Partition",
    "Parts",
    "Predictions",
    "Rows",
    "Split",
    "Splits",
    "Subsets",
    "Tree",
]
