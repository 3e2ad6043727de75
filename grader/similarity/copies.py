"""Copies of an exercise's own solution. They count however many students made one."""

import ast
from collections.abc import Iterator, Mapping

from grader.authoring import Exercise
from grader.authoring.solution import functions_of
from grader.similarity.pairs import Pair, features
from grader.similarity.shapes import shapes

MIN_TOKENS = 30  # anyone might write a shorter solution in just that way
MIN_SCORE = 0.9


def solution_parts(exercise: Exercise) -> list[str]:
    """The source of the solution and of each helper that it uses, without its documentation."""
    if exercise.is_class:
        statements = ast.parse(exercise.file.read_bytes()).body
        return [_bare(node) for node in statements if getattr(node, "name", "") == exercise.name]
    return [_bare(ast.parse(source)) for source in functions_of(exercise.reference)]


def copies(code: Mapping[str, str], solutions: Mapping[str, list[str]]) -> Iterator[Pair]:
    """Of a whole solution, or of any one function of it that is long enough to tell."""
    telling = {
        name: [features(part) for part in [*parts, "\n".join(parts)] if _length(part) >= MIN_TOKENS]
        for name, parts in solutions.items()
    }
    for student, text in code.items():
        own = features(text)
        for name, parts in telling.items():
            if copied := [part for part in parts if len(part & own) >= MIN_SCORE * len(part)]:
                whole = set().union(*parts)
                yield Pair(student, name, len(whole & own) / len(whole), set().union(*copied))


def _length(code: str) -> int:
    return sum(len(shape.tokens) for shape in shapes(code))


def _bare(tree: ast.AST) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)
