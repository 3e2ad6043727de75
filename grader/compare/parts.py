"""Answers with named parts, each of which earns its own credit."""

from typing import Any

import numpy as np

from grader.authoring import Comparison, Mismatch
from grader.authoring.values import Args, Labelled
from grader.compare.forms import by_name, describe, fields


class Parts(Comparison):
    """A dict; or a named tuple, dataclass or Series with those fields; or a tuple in that order."""

    def __init__(self, **parts: Comparison) -> None:
        self._parts = parts

    @property
    def parts(self) -> dict[str, Comparison]:
        return self._parts

    def pick(self, value: Any, part: str) -> Any:
        exact = by_name(value)
        if isinstance(exact, dict) and part in exact:
            return exact[part]
        named = fields(exact)
        # Case is ignored, unless it is all that tells two parts apart.
        namesakes = [name for name in self.parts if name.lower() == part.lower()]
        if named and part.lower() in named and len(namesakes) == 1:
            return named[part.lower()]
        # Fields under the right names are never read by position: they may be in another order.
        if not (named and named.keys() & {name.lower() for name in self.parts}):
            ordered = value.by_position if isinstance(value, Labelled) else value
            is_sequence = isinstance(ordered, list | tuple | np.ndarray)
            if (
                is_sequence
                and getattr(ordered, "shape", None) != ()
                and len(ordered) == len(self.parts)
            ):
                return ordered[list(self.parts).index(part)]
        if named:
            raise Mismatch(f"The answer has no key {part!r}.", "form")
        keys = ", ".join(self.parts)
        raise Mismatch(f"Got {describe(value)}, expected a dict with the keys {keys}.", "form")

    def read(self, value: Any, expected: Any) -> dict[str, Any]:
        return {
            part: comparison.read(self.pick(value, part), self.pick(expected, part))
            for part, comparison in self.parts.items()
        }

    def compare(self, got: Any, expected: Any, args: Args = ()) -> None:
        for part, comparison in self.parts.items():
            comparison.compare(got[part], expected[part], args)

    def before_rounding(self, got: Any, expected: Any, args: Args = ()) -> Any:
        found = {
            part: comparison.before_rounding(got[part], expected[part], args)
            for part, comparison in self.parts.items()
        }
        return got if all(found[part] is got[part] for part in found) else found

    @property
    def leeway(self) -> str:
        return "Each key earns its own credit, and a tuple in that order is as good as a dict."
