"""What an exercise is. With `grader.compare`, this is the public API for writing one."""

from grader.authoring.comparison import Comparison, Mismatch
from grader.authoring.exercise import Exercise
from grader.authoring.lab import Lab
from grader.authoring.tables import read_table
from grader.authoring.values import Array, Frame, Rng
from grader.authoring.withheld import train_and_test

__all__ = [
    "Array",
    "Comparison",
    "Exercise",
    "Frame",
    "Lab",
    "Mismatch",
    "Rng",
    "read_table",
    "train_and_test",
]
