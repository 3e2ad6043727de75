"""An exercise's solution as source, with all that it needs to run alone."""

import ast
import inspect
from pathlib import Path

from grader.authoring.exercise import Function
from grader.authoring.imports import ROOT

OURS = ("reference", "exercises")


def with_helpers(solution: Function) -> list[str]:
    """Its definition, after each top-level statement that it needs, in an order that runs."""
    found: dict[str, None] = {}
    seen = set()

    def add(file: str, name: str) -> None:
        if (file, name) in seen:
            return
        seen.add((file, name))
        text, statements = _top_level(file)
        for node in (node for node in statements if name in _bound(node)):
            if isinstance(node, ast.ImportFrom) and (origin := _shipped_file(str(node.module))):
                add(str(origin), name)
                continue
            for read in _reads(node):
                add(file, read)
            found[ast.get_source_segment(text, node) or ""] = None

    add(inspect.getfile(solution), solution.__name__)
    return list(found)


def functions_of(solution: Function) -> list[str]:
    return [source for source in with_helpers(solution) if source.startswith("def ")]


def standalone(solution: Function) -> str:
    statements = with_helpers(solution)
    imports = sorted(s for s in statements if s.startswith(("import ", "from ")))
    head = "\n".join(["from __future__ import annotations\n", *imports]).strip()
    return "\n\n\n".join([head, *(s for s in statements if s not in imports)]) + "\n"


def _shipped_file(module: str) -> Path | None:
    path = ROOT.joinpath(*module.split("."))
    files = (path.with_suffix(".py"), path / "__init__.py")
    return next(filter(Path.is_file, files), None) if module.partition(".")[0] in OURS else None


def _top_level(file: str) -> tuple[str, list[ast.stmt]]:
    text = Path(file).read_text("utf-8")
    return text, ast.parse(text).body


def _reads(node: ast.stmt) -> list[str]:
    """Decorators and annotations are not needed to run a function."""
    parts = [*node.args.defaults, *node.body] if isinstance(node, ast.FunctionDef) else [node]
    return [n.id for part in parts for n in ast.walk(part) if isinstance(n, ast.Name)]


def _bound(node: ast.stmt) -> set[str]:
    match node:
        case ast.Import() | ast.ImportFrom():
            return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.Assign() | ast.AnnAssign():
            names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
            return {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return set()
