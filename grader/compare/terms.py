"""Matching the names of terms and columns, however a library spells them."""

import re
from collections.abc import Callable, Sequence

from grader.compare.forms import INTERCEPT_NAMES

INTERCEPT = "intercept"
FORMULA_CALL = re.compile(r"^[CQ]\(([^,)]+).*\)")
DECORATION = re.compile(r"^.+?__|\[T\.|[\W_]")
LEVEL = re.compile(r"\[(?:T\.)?(.*)\]$")
MAX_SPELT = 300  # among more names than this, only equal ones are matched


def label(name: object) -> str:
    """One spelling of `student_Yes`, `C(student)[T.Yes]` and `cat__student_Yes`."""
    if str(name).lower() in INTERCEPT_NAMES:
        return INTERCEPT
    factors = (FORMULA_CALL.sub(r"\1", factor) for factor in str(name).split(":"))
    return ":".join(sorted(DECORATION.sub("", factor).lower() for factor in factors))


def _split(term: str) -> tuple[str, str]:
    """Return a dummy variable's column and its level."""
    column, _, level = LEVEL.sub(r"_\1", term).rpartition("_")
    return column or term, level


# From the surest: `student_Yes` may also be labelled `Yes`, or `student` or `is_student`.
LIKENESSES: list[Callable[[str, str], bool]] = [
    lambda wanted, given: label(wanted) == label(given),
    lambda wanted, given: label(_split(wanted)[1]) == label(given),
    lambda wanted, given: label(_split(wanted)[0]) in label(given),
]


def matched(wanted: Sequence[str], given: Sequence[str]) -> dict[int, int]:
    """Return the place among those given of each wanted name that plainly has a partner."""
    places = {name.strip().casefold(): place for place, name in enumerate(given)}
    found = {n: places.pop(key) for n, w in enumerate(wanted) if (key := w.casefold()) in places}
    unused = sorted(set(range(len(given))) - set(found.values()))[:MAX_SPELT]
    for is_same in LIKENESSES if len(wanted) <= MAX_SPELT else ():
        for number in (n for n in range(len(wanted)) if n not in found and label(wanted[n])):
            alike = [place for place in unused if is_same(wanted[number], given[place])]
            if len(alike) == 1:
                found[number] = unused.pop(unused.index(alike[0]))
    return found


def in_wanted_order(wanted: Sequence[str], given: Sequence[str]) -> list[int]:
    """Pair off two equally long lists. Names that say nothing, such as `x1`, go by their order."""
    found = matched(wanted, given)
    rest = iter(sorted(set(range(len(given))) - set(found.values())))
    return [found[number] if number in found else next(rest) for number in range(len(wanted))]


def is_same_name(wanted: str, given: str) -> bool:
    """Tell whether two answers in text agree. `US[T.Yes]` names `US`, but `not US` does not."""
    if wanted.strip().casefold() == given.strip().casefold():
        return True
    if not all(re.fullmatch(r"[^\W\d][\w .:\[\]()]*", name.strip()) for name in (wanted, given)):
        return False
    return label(wanted) == label(given) or any(
        label(whole) == label(column) and (LEVEL.search(dummy) or level in ("Yes", "True"))
        for whole, dummy in ((wanted, given), (given, wanted))
        for column, level in [_split(dummy)]
    )
