"""What `import` does for student code: helper modules, stand-ins, and what is out of reach."""

import contextlib
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.sandbox.inside.inert import InertModule
from grader.sandbox.inside.lost import Lost
from grader.sandbox.inside.program import execute
from grader.sandbox.inside.progress import ProgressModule
from grader.sandbox.inside.tripwire import Forbidden, Tripwire
from grader.sandbox.protocol import OUR_PACKAGES
from grader.submission.documents import Document
from grader.submission.magics import RUN
from grader.submission.outline import could_change, outline
from grader.submission.parsing import parse
from grader.submission.reading import words

PLOTTING = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "altair", "bokeh")
ONLY_IN_NOTEBOOKS = ("google.colab", "grader")
HELPER_SECONDS = 3  # for each statement of a helper module, until one has hung
HELPER_SHORT_SECONDS = 0.25


_replaceable: list[str] = []


def note_loaded_modules() -> None:
    """Before a fork. A child that went through them all itself would copy many pages."""
    _replaceable[:] = _within(("tqdm", *PLOTTING, *ONLY_IN_NOTEBOOKS, *OUR_PACKAGES), sys.modules)


def _within(packages: Sequence[str], names: Iterable[str]) -> list[str]:
    prefixes = tuple(f"{package}." for package in packages)
    return [name for name in names if f"{name}.".startswith(prefixes)]


class ImportRules:
    """A finder and loader, at the front of `sys.meta_path`."""

    def __init__(
        self,
        scratch: str,
        documents: dict[str, Document],
        tripwire: Tripwire,
        lean: bool,
        shared: list[str],
    ) -> None:
        self._helpers = {str(Path(scratch, name)): d for name, d in documents.items()}
        self._scratch, self._tripwire, self._lean, self._shared = scratch, tripwire, lean, shared
        undrawn = (name for name in PLOTTING if lean or not PathFinder.find_spec(name))
        self._inert = ("tqdm", *undrawn, *(() if shared else ONLY_IN_NOTEBOOKS))
        run = {stem for document in documents.values() for stem in RUN.findall(document.text)}
        notebooks = (Path(path) for path in self._helpers if path.endswith(".ipynb"))
        self._notebooks = {path.stem: path for path in notebooks if path.stem in run}

    def install(self) -> None:
        replaced = (*self._inert, *(() if self._shared else OUR_PACKAGES))
        for name in _within(replaced, _replaceable):
            sys.modules.pop(name, None)
        sys.path += {str(Path(folder).parent) for folder in self._shared}
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._notebooks:
            return spec_from_file_location(name, self._notebooks[name], loader=self)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin in self._helpers:
            spec.loader = self  # type: ignore[assignment]
            return spec
        folders = spec.submodule_search_locations if spec else None
        if folders and next(iter(folders)).startswith(self._scratch):
            return spec
        if _within(self._inert, [name]) or (name == "google" and not spec):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if name in OUR_PACKAGES and not self._shared:
            raise Forbidden(name)
        return self._tripwire.wire_on_load(spec) if spec else None

    def create_module(self, spec: ModuleSpec) -> Any:
        if spec.origin or spec.name == "google":
            return None
        return (ProgressModule if spec.name.startswith("tqdm") else InertModule)(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """In a helper module too, a statement that fails loses only itself."""
        document = self._helpers.get(vars(module).get("__file__") or "")
        if document is None:
            return
        statements = [statement for statement in parse(document) if not statement.main_only]
        outlines = list(map(outline, statements))
        chosen: Sequence[int] = range(len(statements))
        if self._lean:
            others = " ".join(d.text for d in self._helpers.values() if d is not document)
            chosen = sorted(could_change(outlines, words(others)))
        lost: dict[str, BaseException] = {}
        seconds: float = HELPER_SECONDS
        for index in chosen:
            try:
                with _time_limit(0 if outlines[index].role == "import" else seconds):
                    execute(statements[index], vars(module))
            except BaseException as error:
                if isinstance(error, TooSlow):
                    seconds = HELPER_SHORT_SECONDS
                lost |= dict.fromkeys(outlines[index].binds, error)
        for name in lost.keys() - vars(module).keys():
            setattr(module, name, Lost(lost[name]))


class TooSlow(BaseException):
    """A statement of a helper module ran out of time."""


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """The grader sees an import as one statement, so it could only stop the whole module."""

    def stop(*_: object) -> None:
        raise TooSlow(f"this did not finish within {seconds} s of computing time")

    try:
        signal.signal(signal.SIGPROF, stop)
        signal.setitimer(signal.ITIMER_PROF, seconds)
    except (AttributeError, OSError, ValueError):  # no such timer, or not the main thread
        seconds = 0
    try:
        yield
    finally:
        if seconds:
            signal.setitimer(signal.ITIMER_PROF, 0)
