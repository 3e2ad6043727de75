"""The comparison that the key's own type chooses. Every answer of a master notebook uses it."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from grader.authoring import Array, Mismatch
from grader.authoring.models import METHODS
from grader.authoring.plain import ANY_TYPE, COMPARED_PARTS, LIST, kind_of, plain, tag_of
from grader.authoring.values import Args
from grader.compare.forms import from_text
from grader.compare.grids import Grid, alignments
from grader.compare.labels import Partition
from grader.compare.numbers import Numbers, distinguishable
from grader.compare.rounding import before_rounding
from grader.compare.terms import INTERCEPT, is_same_name, label

TRUTH = {"true": True, "yes": True, "false": False, "no": False}
SOLVER_RTOL, SOLVER_FLOOR = 1e-2, 0.05  # what solvers of one problem differ by
MALFORMED = (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError)


@dataclass(frozen=True, kw_only=True)
class ByType(Numbers):
    """Compares a number, text, set, dict, array, table or fitted model as its type calls for.

    Whole numbers must be equal, unless they `may_be_near`. With `ordered`, the order of a table's
    rows counts, and with `any_order` that of a list does not. `clusters` may have any names,
    `any_sign` is for directions, and `any_orientation` for a confusion matrix.
    """

    rtol: float = 1e-3
    floor: float = 1e-4
    may_be_near: bool = False
    ordered: bool = False
    any_order: bool = False
    clusters: bool = False
    any_sign: bool = False
    any_orientation: bool = False
    may_be_rounded: bool = False

    facet = ANY_TYPE

    def read(self, value: Any, expected: Any) -> Any:
        return plain(value)

    def compare(self, got: Any, expected: Any, args: Args = ()) -> None:
        try:
            with np.errstate(all="ignore"):
                self._match(got, expected)
        except MALFORMED:
            if got is expected:
                raise
            raise _unlike(got, expected) from None

    def before_rounding(self, got: Any, expected: Any, args: Args = ()) -> Any:
        with contextlib.suppress(Mismatch):
            replace(self, may_be_rounded=True).compare(got, expected)
            return expected
        return got

    @property
    def leeway(self) -> str:
        return ""

    def _match(self, got: Any, key: Any) -> None:
        tag = tag_of(key)
        if (heights := _heights(key)) is not None and (mine := _heights(got)) is not None:
            with _within("Among the heights of the merges"):
                self._match_grid(Grid.of(mine), Grid.of(heights))
        elif tag == "model":
            self._match_model(got, key)
        elif tag == "calls":
            self._match_calls(got, key)
        elif tag_of(got) == "model":
            parts = [got[n] for n in ("choice", "labels", "components", "coefficients") if n in got]
            rules = self._for_model(got)
            rules = rules if rules is self else rules._for_coefficients(key)
            _any_of((partial(rules._match, part, key) for part in parts), _unlike(got, key))
        elif key is None or tag == "object" or got is None or tag_of(got) in ("object", "calls"):
            if got is not None or key is not None:
                raise _unlike(got, key)
        elif tag == "set" or (self.any_order and (_is_flat(key) or _is_numbered_series(key))):
            _match_set(_members(got), _members(key), self)
        elif isinstance(key, dict) and not tag and not _is_flat(list(key.values())):
            self._match_dict(got, key)
        elif isinstance(key, list) and not _is_flat(key):
            self._match_items(got, key)
        elif tag_of(got) == "set" and len(got["items"]) > 1:
            raise Mismatch("Got a set, which has no order. Give a list.", "form")
        else:
            self._match_grid(Grid.of(got["items"] if tag_of(got) == "set" else got), Grid.of(key))

    def _match_calls(self, got: Any, key: dict[str, Any]) -> None:
        """A check's key may have only the first of the results."""
        if tag_of(got) != "calls" or len(got["results"]) < len(key["results"]):
            raise _unlike(got, key)
        for call, mine, theirs in zip(key["calls"], got["results"], key["results"]):
            with _within(f"For {call}"):
                self._match(mine, theirs)

    def _match_dict(self, got: Any, key: dict[Any, Any]) -> None:
        if tag_of(got) == "table":
            return self._match_grid(Grid.of(got), Grid.of(key))
        if not isinstance(got, dict) or tag_of(got):
            raise _unlike(got, key)
        given = {_as_text(name): item for name, item in got.items()}
        if given.keys() != set(map(_as_text, key)):
            raise Mismatch(f"Got the keys {_listed(got)}, expected {_listed(key)}.", "shape")
        for name, item in key.items():
            with _within(f"Under {name!r}"):
                self._match(given[_as_text(name)], item)
        return None

    def _match_items(self, got: Any, key: list[Any]) -> None:
        if not isinstance(got, list | np.ndarray) or len(got) != len(key):
            raise Mismatch(f"Got {kind_of(got)}, expected a sequence of {len(key)} items.", "shape")
        for number, (mine, theirs) in enumerate(zip(got, key)):
            with _within(f"In item {number}"):
                self._match(plain(mine), theirs)

    def _match_model(self, got: Any, key: dict[str, Any]) -> None:
        """Compare the first thing that the key has of these. A plain value may stand for it."""
        rules = self._for_solver() if key.get("is_iterative") else self._for_model(got)
        parts = {
            "search": replace(self, any_order=False),
            "labels": replace(self, clusters=True),
            "heights": self,
            "components": replace(self, any_sign=True, any_orientation=True, floor=1),
            "coefficients": rules._for_coefficients(key.get("coefficients")),
            "settings": self,
        }
        part = next((part for part in COMPARED_PARTS if part in key), None)
        is_model = tag_of(got) == "model"
        if part and not is_model and part not in ("search", "settings"):
            return parts[part]._match(got, key[part])
        if not is_model or (part and part not in got):
            kind = f"a {'' if part == 'settings' else 'fitted '}{key['type']}"
            raise Mismatch(f"Got {got['type'] if is_model else kind_of(got)}, not {kind}.", "form")
        if not part:
            return rules._match_outputs(got, key)
        with _within(f"In the model's {part}"):
            ways = [partial(parts[part]._match, got[part], key[part])]
            if part == "coefficients":  # a model that was fitted to an array has no names
                sides = [np.sort(Grid.of(side[part]).columns, None) for side in (got, key)]
                ways.append(partial(parts[part]._match, *sides))
                exactly = replace(self, rtol=1e-6)
                if (kept := "apart_from_coding") in got.keys() & key.keys():
                    ways.append(partial(exactly._match, got[kept], key[kept]))
                elif got.get("outputs") and key.get("outputs"):  # it may scale its columns itself
                    ways.append(partial(exactly._match_outputs, got, key))
            return _any_of(ways)

    def _for_model(self, got: Any) -> "ByType":
        """Allow for an iterative solver of the problem that the key solves exactly."""
        is_model = tag_of(got) == "model"
        is_solver = is_model and got.get("is_iterative") and got.get("is_unpenalised")
        return self._for_solver() if is_solver else self

    def _for_coefficients(self, coefficients: Any) -> "ByType":
        """Take the floor from the second largest, or a large intercept would excuse any slope."""
        if coefficients is None or self.may_be_near:
            return self
        size = np.sort(np.abs(Grid.of(coefficients).columns), None)[-2:][0]
        return replace(self, floor=0, atol=max(self.atol, self.rtol * self.floor * size))

    def _for_solver(self) -> "ByType":
        return self if self.may_be_near else replace(self, rtol=SOLVER_RTOL, floor=SOLVER_FLOOR)

    def _match_outputs(self, got: dict[str, Any], key: dict[str, Any]) -> None:
        mine, theirs = got.get("outputs", {}), key["outputs"]
        if not (method := next((m for m in METHODS if m in mine and m in theirs), None)):
            raise Mismatch("The model cannot predict from the columns that are asked for.", "form")
        with _within(f"In what its `{method}` gives"):
            self._match(mine[method], theirs[method])
        if "top" in key:
            with _within("At the top of the tree"):
                self._match(got.get("top"), key["top"])

    def _match_grid(self, got: Grid, key: Grid) -> None:
        if self.clusters and got.shape == key.shape == (key.shape[0], 1):
            mine, theirs = (Partition().read(s.columns[0], key.columns[0]) for s in (got, key))
            return Partition().compare(mine, theirs)
        if self.any_orientation and sorted(got.shape) != sorted(key.shape):
            got, key = got.without_empty_classes(), key.without_empty_classes()
        layouts = [got, *([got.transposed()] if self.any_orientation else [])]
        if (self.clusters or (self.any_order and not key.has_named_rows)) and min(key.shape) > 1:
            key, *layouts = (g.without_numbering(of_columns=self.clusters) for g in (key, *layouts))
        pairs = (p for each in layouts for p in alignments(each, key, is_ordered=self.ordered))
        return _any_of(
            (partial(self._match_cells, *pair) for pair in pairs),
            Mismatch(f"Got {got.describe()}, expected {key.describe()}.{got.lacks(key)}", "shape"),
        )

    def _match_cells(self, got: Grid, key: Grid) -> None:
        wrong = np.array([self._wrong_cells(*pair) for pair in zip(got.columns, key.columns)]).T
        if self.any_sign and wrong.any() and all(c.dtype != object for c in got.columns):
            mine, theirs = (np.array(side.columns, float) for side in (got, key))
            for axis in (0, 1) if len(theirs) > 1 else (1,):
                turned = mine * np.where((mine * theirs).sum(axis, keepdims=True) < 0, -1, 1)
                if not any(self._wrong_cells(*pair).any() for pair in zip(turned, theirs)):
                    return
        for row, column in np.argwhere(wrong)[:1]:
            shown = _told_apart(got.columns[column][row], key.columns[column][row])
            count = f" {wrong.sum()} of the {wrong.size} entries differ." if wrong.size > 1 else ""
            raise Mismatch(f"{key.place(row, column)} is {shown[0]}, expected {shown[1]}.{count}")

    def _wrong_cells(self, got: Array, key: Array) -> Array:
        if key.dtype == object or key.dtype == bool:
            return np.array([not _is_same(*pair) for pair in zip(got.tolist(), key.tolist())], bool)
        mine = np.array(list(map(_number, got))) if got.dtype == object else got.astype(float)
        theirs, finite = key.astype(float), np.isfinite(key)
        if self.may_be_rounded and np.isfinite(mine[finite]).all():
            mine[finite] = before_rounding(mine[finite], theirs[finite])
        allowance = self.allowance(np.where(finite, theirs, 0))
        if key.dtype.kind in "iu" and not self.may_be_near:
            allowance = np.minimum(allowance, 1e-6)
        is_right = (abs(mine - theirs) <= allowance) | (mine == theirs)
        return ~(is_right | (np.isnan(mine) & np.isnan(theirs)))


def check_form(value: Any, form: str) -> None:
    """Raise Mismatch unless a value is the kind of thing that is asked for, right or wrong."""
    got = plain(value)
    kind = kind_of(got)
    is_single = kind in ("a number", "text", "True or False")
    if kind in (LIST, "a table"):
        with contextlib.suppress(Mismatch, *MALFORMED):
            is_single = len(_members(got)) == 1
    fits = {
        "True or False": is_single and (kind in (LIST, "a table") or _truth(got) is not None),
        "a number": kind == "a fitted model" or (is_single and kind != "text"),
        "text": is_single,
        "a function": kind == "a function",
    }
    is_data = not kind.startswith(("None", "an object", "a function"))
    if not fits.get(form, is_data) and not (form == "a number" and np.isfinite(_number(got))):
        raise Mismatch(f"Got {kind}, expected {form}.", "form")


def _any_of(ways: Iterable[Callable[[], None]], otherwise: Mismatch | None = None) -> None:
    """Return if one of these comparisons holds. Otherwise raise the mismatch of the first."""
    first = None
    for way in ways:
        try:
            return way()
        except Mismatch as mismatch:
            first = first or mismatch
    raise first or otherwise or Mismatch("There is nothing to compare.")


@contextlib.contextmanager
def _within(place: str) -> Any:
    try:
        yield
    except Mismatch as mismatch:
        said = str(mismatch)
        raise Mismatch(f"{place}, {said[0].lower()}{said[1:]}", mismatch.fault) from None


def _match_set(got: list[Any], key: list[Any], rules: ByType) -> None:
    """A list of significant terms may or may not name the intercept."""
    if len(got) == len(key) and all(isinstance(item, int | float) for item in [*got, *key]):
        rules._match_grid(Grid.of(sorted(got)), Grid.of(sorted(key)))  # some may repeat
        return
    mine, theirs = ([m for m in side if label(m) != INTERCEPT] for side in (got, key))
    unmatched = {_as_text(item): item for item in mine}
    missing = [item for item in theirs if unmatched.pop(_as_text(item), ...) is ...]

    def is_member(item: Any, others: Iterable[Any]) -> bool:
        with contextlib.suppress(Mismatch):
            _any_of(partial(ByType(rtol=rules.rtol)._match, other, item) for other in others)
            return True
        return False

    few = slice(100)  # so that two large, unlike sets are told apart quickly
    extra = list(unmatched.values())
    if (
        max(len(missing), len(extra)) > few.stop
        or not all(is_member(item, extra) for item in missing)
        or not all(is_member(item, theirs[few] + missing) for item in extra)
    ):
        raise Mismatch(f"Got {_listed(got) or 'nothing'}, expected {_listed(key) or 'nothing'}.")


def _members(value: Any) -> list[Any]:
    """Return the items of a collection. A Series of truth values, or of numbers, has its labels."""
    if tag_of(value) == "set":
        return list(value["items"])
    if isinstance(value, list):
        return value
    grid = Grid.of(value)
    [column], labels = grid.columns, grid.row_labels
    if labels and column.dtype != object and all(isinstance(name, str) for name in labels):
        return [name for name, kept in zip(labels, column) if kept or column.dtype != bool]
    return column.tolist()


def _heights(value: Any) -> Array | None:
    """Return the heights of a hierarchy's merges, from an uncut model or a linkage matrix."""
    if tag_of(value) == "model":
        return None if "labels" in value else value.get("heights")
    is_linkage = isinstance(value, np.ndarray) and value.shape[1:] == (4,) and len(value) > 1
    if is_linkage and value[-1, 3] == len(value) + 1 and not np.any(value[:, [0, 1, 3]] % 1):
        return np.sort(value[:, 2])
    return None


def _is_numbered_series(value: Any) -> bool:
    is_series = tag_of(value) == "table" and value["columns"] is None
    return is_series and not Grid.of(value).has_named_rows


def _is_flat(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim == 1
    return isinstance(value, list) and not any(
        isinstance(item, list | dict | np.ndarray) for item in value
    )


def _is_same(got: Any, key: Any) -> bool:
    """Compare text, a truth value, or a missing value."""
    if got == key or (key is None and got != got):
        return True
    if got is None or key is None:
        return False
    if isinstance(key, bool) or isinstance(got, bool):
        return _truth(got) == _truth(key)
    return is_same_name(_as_text(key, False), _as_text(got, False))


def _truth(value: Any) -> bool | None:
    if isinstance(value, str):
        return TRUTH.get(value.strip().casefold())
    return bool(value) if isinstance(value, int | float) and value in (0, 1) else None


def _number(value: Any) -> float:
    """Read a number, even one that was formatted as text. Other text equals no key."""
    try:
        return (
            np.nan
            if value is None
            else from_text(value)
            if isinstance(value, str)
            else float(value)
        )
    except (TypeError, ValueError):
        return -np.inf


def _as_text(value: Any, is_folded: bool = True) -> str:
    text = f"{value:.12g}" if isinstance(value, float) else str(value)
    return text.strip().casefold() if is_folded else text


def _told_apart(got: Any, key: Any) -> tuple[str, str]:
    if all(isinstance(side, np.floating | np.integer) for side in (got, key)):
        is_whole = got % 1 == 0 and key % 1 == 0
        return (f"{got:.0f}", f"{key:.0f}") if is_whole else distinguishable(float(got), float(key))
    return repr(plain(got)), repr(plain(key))


def _listed(items: Iterable[Any]) -> str:
    return ", ".join(map(str, items))[:200]


def _unlike(got: Any, key: Any) -> Mismatch:
    mine, theirs = kind_of(got), kind_of(key)
    return Mismatch(
        f"Got {mine}{' of another shape' * (mine == theirs)}, expected {theirs}.", "form"
    )
