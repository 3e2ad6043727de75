"""What some libraries need in order to work in a forked, confined process."""

import contextlib
import importlib
import sys
from collections.abc import Iterable, Iterator

from grader.sandbox.inside import serial


@contextlib.contextmanager
def without_polars() -> Iterator[None]:
    """Keep the fork server's libraries from importing polars, whose threads would not be forked."""
    sys.modules["polars"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["polars"]


def load_in_fork_server(modules: Iterable[str]) -> None:
    for module in modules:
        # The student's own import will report any failure.
        with without_polars(), contextlib.suppress(Exception):
            importlib.import_module(module)


def adapt(source: str) -> None:
    """Prepare each library that the student's source names."""
    for name, adaptation in ADAPTATIONS.items():
        if name in source:
            with contextlib.suppress(BaseException):  # a panic is no Exception
                adaptation()


def _load_polars() -> None:
    importlib.import_module("polars")
    # In the fork server, statsmodels concluded that there is no polars.
    if module := sys.modules.get("statsmodels.tools.data"):
        importlib.reload(module)


def _drop_numbas_cache() -> None:
    """Make `cache=True` do nothing, since numba refuses it for code that has no file."""
    caching = importlib.import_module("numba.core.caching")
    caching.Cache.__new__ = lambda *_: caching.NullCache()


ADAPTATIONS = {
    "multiprocessing": serial.install,
    "ProcessPoolExecutor": serial.install,
    "polars": _load_polars,
    "numba": _drop_numbas_cache,
}
