"""Running one statement so that a failure in a part of it does not take the other parts."""

import __future__

import ast
import contextlib
import copy
from itertools import islice
from typing import Any

from grader.sandbox.inside.lost import Lost
from grader.submission.parsing import first_line, one_import_each

BLOCKS = (ast.If, ast.With, ast.Try)
DEFAULTS = "__defaults_of_the_next_def__"

Position = tuple[int, int]


class LostDefault(NameError):
    """The function is defined, but one of its defaults could not be evaluated."""


def run(node: ast.stmt, file: str, namespace: dict[str, Any]) -> None:
    """Raises the first error, after running what that error cut off."""
    try:
        _exec(node, file, namespace)
    except BaseException as error:
        if isinstance(node, ast.FunctionDef) and isinstance(error, Exception):
            _define_without_failing_defaults(node, file, namespace)
        elif isinstance(error, Exception | SystemExit) and (at := _position(error, file)):
            for part in one_import_each(_cut_off(node, at)):
                try:
                    run(part, file, namespace)
                except ImportError as absence:
                    for name in _defined(part):
                        namespace.setdefault(name, Lost(absence))
                except (Exception, SystemExit):
                    continue
        raise
    finally:
        # A handler may have hidden the failure. Whatever it put in place stays.
        if isinstance(node, ast.Try | ast.With):
            for part in one_import_each(node.body):
                if any(name not in namespace for name in _defined(part)):
                    with contextlib.suppress(Exception):
                        run(part, file, namespace)


def _exec(node: ast.stmt, file: str, namespace: dict[str, Any]) -> None:
    # Annotations are never evaluated, so one that names a missing import costs nothing.
    flags = __future__.annotations.compiler_flag
    exec(compile(ast.Module([node], []), file, "exec", flags, dont_inherit=True), namespace)


def _define_without_failing_defaults(
    node: ast.FunctionDef, file: str, namespace: dict[str, Any]
) -> None:
    values: list[Any] = []
    errors: list[Exception] = []

    def evaluated(default: ast.expr) -> ast.expr:
        try:
            values.append(eval(compile(ast.Expression(default), file, "eval"), namespace))
        except Exception as error:
            values.append(Lost(error))
            errors.append(error)
        return ast.parse(f"{DEFAULTS}[{len(values) - 1}]", mode="eval").body

    node = copy.copy(node)
    node.args = arguments = copy.copy(node.args)
    arguments.defaults = [evaluated(default) for default in arguments.defaults]
    arguments.kw_defaults = [default and evaluated(default) for default in arguments.kw_defaults]
    if errors:
        namespace[DEFAULTS] = values
        try:
            _exec(node, file, namespace)
        finally:
            del namespace[DEFAULTS]
        raise LostDefault(name=errors[0].name if isinstance(errors[0], NameError) else None)


def _position(error: BaseException, file: str) -> Position | None:
    """Where the top-level code stopped. The column tells apart statements that share a line."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != file:
        trace = trace.tb_next
    if not trace:
        return None
    positions = trace.tb_frame.f_code.co_positions()
    line, _, column, _ = next(islice(positions, trace.tb_lasti // 2, None))
    return line or 0, column or 0


def _cut_off(node: ast.stmt, at: Position) -> list[ast.stmt]:
    """What would have run next in the branches that were taken, and in no others."""
    if isinstance(node, ast.FunctionDef):
        return [node]  # it may survive on its own
    if not isinstance(node, BLOCKS):
        return []
    if isinstance(node, ast.Try):
        blocks = [node.body + node.orelse, *(h.body for h in node.handlers), node.finalbody]
    else:
        blocks = [node.body, node.orelse] if isinstance(node, ast.If) else [node.body]
    for block in blocks:
        for index, part in enumerate(block):
            end = (part.end_lineno or 0, part.end_col_offset or 0)
            if (first_line(part), part.col_offset) <= at < end:
                return _cut_off(part, at) + block[index + 1 :]
    return node.body if isinstance(node, ast.With) else []


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [a.asname or a.name.partition(".")[0] for a in node.names if a.name != "*"]
    return [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else []
