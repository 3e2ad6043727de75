"""Loading exercises and the reference under private names.

A user may have an `exercises.py` or a `reference.py`, and two courses may each have a `_shared.py`.
So statgrade never imports these by their plain names. It mounts their folders below a package of
its own, and the import statements in those files are redirected there. `exercises/` has
no `__init__.py`, or it would hide a user's folder of that name that has none either.
"""

import builtins
import importlib
import sys
from collections.abc import Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

ROOT = Path(__file__).parents[2]  # holds `grader`, `exercises` and `reference`
PRIVATE = "_statgrade"
CATALOGUE, REFERENCE = f"{PRIVATE}.exercises", f"{PRIVATE}.reference"

_courses: dict[str, Path] = {}  # each course's folder of exercises, by its package's name


def shipped(name: str) -> ModuleType:
    """Import a module of statgrade's own `exercises` or `reference`."""
    _install()
    return importlib.import_module(f"{PRIVATE}.{name}")


def run_own(file: Path, version: str = "") -> dict[str, Any]:
    """Run a course's exercise and return its globals. Each version gets fresh shared modules."""
    _install()
    package = f"{PRIVATE}.course_{abs(hash((file, version)))}"
    _courses[package] = file.parent
    namespace = {
        "__name__": file.stem,
        "__file__": str(file),
        "__package__": package,
        "__builtins__": _builtins(package),
    }
    exec(compile(file.read_bytes(), file, "exec"), namespace)
    return namespace


def _install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


def _builtins(package: str) -> dict[str, Any]:
    return vars(builtins) | {"__import__": partial(_import, package)}


def _import(
    package: str,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    """Do an import statement for a file in `package`, which is the catalogue or a course."""
    top = name.partition(".")[0]
    private = {"reference": REFERENCE, "exercises": package}.get(top)
    if top.startswith("_") and package in _courses and (_courses[package] / f"{top}.py").is_file():
        private = f"{package}.{top}"
    if level or not private:
        return builtins.__import__(name, globals, locals, fromlist or (), level)
    module = builtins.__import__(private + name.removeprefix(top), fromlist=fromlist or ())
    return module if fromlist else sys.modules[private]


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] != PRIVATE:
            return None
        # A course's exercises can use the catalogue's helpers too.
        folders = {course: [own, ROOT / "exercises"] for course, own in _courses.items()}
        if mounted := (folders | {PRIVATE: [ROOT]}).get(name):
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = list(map(str, mounted))
            return package
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    @property
    def course(self) -> str | None:
        package = ".".join(self.name.split(".")[:2])
        return package if package in _courses else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _builtins(self.course or CATALOGUE)
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType | None:
        """A course's files are not cached, since the cache misses an edit within one second."""
        if self.course:
            return self.source_to_code(self.get_data(self.path), self.path)
        return super().get_code(fullname)
