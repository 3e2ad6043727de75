"""Noticing a forbidden shortcut when an answer calls it, and at no other time."""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from itertools import accumulate
from types import ModuleType
from typing import Any

FITTING_METHODS = ("__init__", "fit", "fit_transform", "fit_predict")


class Forbidden(BaseException):
    """Its message is the dotted name that was used."""


class Tripwire:
    """Each rule names a module, for all that it exports, or one class or function in it."""

    def __init__(self, rules: list[str]) -> None:
        self._rules = rules
        self._armed: list[str] = []
        self._tripped: Forbidden | None = None

    @contextlib.contextmanager
    def armed(self, rules: list[str]) -> Iterator[None]:
        self._armed, self._tripped = rules, None
        try:
            yield
        finally:
            self._armed = []
            if self._tripped:  # even if the answer caught it
                raise self._tripped

    def wire_loaded_modules(self) -> None:
        for name in {name for rule in self._rules for name in (rule, rule.rpartition(".")[0])}:
            if name in sys.modules:
                self._wire(sys.modules[name])

    def wire_on_load(self, spec: ModuleSpec) -> ModuleSpec | None:
        if not any(spec.name in (rule, rule.rpartition(".")[0]) for rule in self._rules):
            return None
        assert spec.loader
        load = spec.loader.exec_module

        def load_and_wire(module: ModuleType) -> None:
            load(module)
            self._wire(module)

        spec.loader.exec_module = load_and_wire  # type: ignore[method-assign]
        return spec

    def _wire(self, module: ModuleType) -> None:
        for rule in self._rules:
            parent, _, last = rule.rpartition(".")
            if rule == module.__name__:
                names = getattr(module, "__all__", None) or [n for n in vars(module) if n[0] != "_"]
            else:
                names = [last] if parent == module.__name__ else []
            for name in names:
                self._wire_member(module, name, rule)

    def _wire_member(self, module: ModuleType, name: str, rule: str) -> None:
        member, label = vars(module).get(name), f"{module.__name__}.{name}"
        if not callable(member):
            return
        home = getattr(member, "__module__", None) or module.__name__
        if home.partition(".")[0] != rule.partition(".")[0]:
            return  # merely imported there
        if not isinstance(member, type):
            guarded = self._guarded(member, rule, label)
            # A library may offer it again in each package above, and in that package's `api`.
            above = accumulate(home.split("."), lambda package, part: f"{package}.{part}")
            aliases = [sys.modules.get(p + api) for p in above for api in ("", ".api")]
            for holder in (module, *aliases):
                if getattr(holder, name, None) is member:
                    setattr(holder, name, guarded)
            return
        for method in FITTING_METHODS:
            if inspect.isfunction(function := inspect.getattr_static(member, method, None)):
                setattr(member, method, self._guarded(function, rule, label))

    def _guarded(self, function: Callable[..., Any], rule: str, label: str) -> Callable[..., Any]:
        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            if rule in self._armed and not _is_importing():
                self._tripped = self._tripped or Forbidden(label)
                raise self._tripped
            return function(*args, **kwargs)

        return guarded


def _is_importing() -> bool:
    """A library that an answer imports may call its own functions while it loads."""
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return bool(frame) and not frame.f_code.co_filename.startswith("<")
