"""A student's document, run one statement at a time in a namespace of its own."""

import ast
import contextlib
import linecache
import re
import sys
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader.sandbox import refusals
from grader.sandbox.inside import recovery
from grader.sandbox.inside.drift import WORKS_ON_COLAB, drifted_package, is_newer_syntax
from grader.sandbox.inside.editor import Editor
from grader.sandbox.inside.rebinding import is_callable_data, read_as_data
from grader.sandbox.protocol import MAX_TEXT, Failure
from grader.submission.documents import Document, Location
from grader.submission.parsing import Statement

FILE_NAME = re.compile(r"<(.*), cell (\d+)>")
MAX_FRAMES = 6


class NotDefined(Exception):
    """There is no function or variable of that name."""


def execute(statement: Statement, namespace: dict[str, Any]) -> None:
    where, node = statement.location, statement.node
    name = f"<{where.file}, cell {where.cell}>"
    if isinstance(node, SyntaxError):
        node.filename = name
        if is_newer_syntax(statement.text):
            node.add_note(WORKS_ON_COLAB + "python")
        raise node
    recovery.run(node, name, namespace)


class Program:
    def __init__(
        self, statements: list[Statement], answers: list[str], documents: dict[str, Document]
    ) -> None:
        self._statements = statements
        self._answers: dict[str, Any] = dict.fromkeys(answers)
        self._helpers: dict[str, Any] = {}
        self.finished: list[Statement] = []
        self._launcher = sys.modules["__main__"]  # kept, or its globals would be cleared
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.namespace = vars(module)
        self.namespace["__file__"] = sys.argv[0] = statements[0].location.file.rpartition("/")[2]
        for document in documents.values():
            for cell in document.cells:  # for inspect.getsource
                name = f"<{document.name}, cell {cell.number}>"
                linecache.cache[name] = (0, None, cell.text.splitlines(keepends=True), name)

    def run(self, index: int) -> Failure | None:
        try:
            execute(self._statements[index], self.namespace)
        except BaseException as error:
            return self.failure(error)
        finally:
            self._remember_functions(self._statements[index])
        self.finished.append(self._statements[index])
        return None

    def _remember_functions(self, statement: Statement) -> None:
        """After `fit_ols = fit_ols(X, y)`, the answer is still the function."""
        node = statement.node
        defined = node.name if isinstance(node, ast.FunctionDef) else None
        for name, earlier in self._answers.items():
            value = self.namespace.get(name)
            if callable(value) and (
                earlier is None or name == defined or not is_callable_data(value)
            ):
                self._answers[name] = value
        for name in [*self._helpers, *filter(None, [defined])]:
            if callable(value := self.namespace.get(name)):
                self._helpers[name] = value

    def _restore_helpers(self) -> None:
        """After `design = design(X)`, functions that only ever call `design` mean the helper."""
        hidden = {name for name in self._helpers if not callable(self.namespace.get(name))}
        if hidden:
            for name in hidden - read_as_data(self._statements):
                self.namespace[name] = self._helpers[name]
        self._helpers.clear()

    def answer(self, name: str) -> Callable[..., Any]:
        self._restore_helpers()
        self.namespace.update({name: f for name, f in self._answers.items() if f is not None})
        if self._answers[name] is None:
            raise NotDefined(name)
        return self._answers[name]

    def variable(self, name: str) -> Any:
        if (value := self.namespace.get(name, ...)) is ...:
            raise NotDefined(name)
        return value

    def editor(self, indexes: tuple[int, ...], call: Callable[[], object]) -> Editor:
        return Editor([self._statements[index] for index in indexes], self.namespace, call)

    @staticmethod
    def failure(error: BaseException) -> Failure:
        with contextlib.suppress(Exception):  # the student's own objects can raise anything
            if refusal := refusals.of_error(error, _source()):
                return refusal
        places = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
        found = [(FILE_NAME.fullmatch(name), line) for name, line in places]
        trace = [Location(match[1], int(match[2]), line or 1) for match, line in found if match]
        try:
            message = error.msg if isinstance(error, SyntaxError) else str(error)
        except Exception:
            message = ""
        # A library reports an optional dependency that is absent with an error of its own.
        cause = error.__cause__ or error.__context__
        if type(error) is ImportError and not error.name and isinstance(cause, ModuleNotFoundError):
            error = cause
        missing = error.name if isinstance(error, NameError | ImportError) else None
        if package := drifted_package(error):
            missing = WORKS_ON_COLAB + package
        return Failure(
            "MemoryError" if isinstance(error, MemoryError) else _text(type(error).__name__),
            _text(message),
            tuple(dict.fromkeys(reversed(trace)))[:MAX_FRAMES][::-1],
            _text(missing or ""),
        )


def _source() -> str:
    cells = filter(FILE_NAME.fullmatch, list(linecache.cache))
    return "".join(line for cell in cells for line in linecache.getlines(cell))


def _text(text: object) -> str:
    return str(text)[:MAX_TEXT].encode(errors="replace").decode()
