"""Drawing cases: public ones, hidden ones, and small ones that can be worked by hand."""

import contextlib
import hmac
import inspect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from grader.authoring.exercise import Exercise, Function
from grader.authoring.plain import form_of
from grader.authoring.values import Args, Array, Rng, fresh, portable

PUBLIC_SECRET = b"public"
MAX_REDRAWS = 500
TRIAL_DRAWS = 30  # in which an answer must take three values, or else it is a conclusion
SMALL_SIZES = (3, 4, 5, 6, 8, 10, 14, 20)
SMALL_DECIMALS = (0, 0, 0, 1, 1, 2)
LARGE_NUMBER = 1000


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments of one call, and the key's answer under each accepted convention.

    A case that `is_required` earns nothing itself, and no other case earns unless it is right.
    """

    kind: str
    args: Args
    accepted: tuple[Any, ...]
    is_required: bool = False

    @property
    def expected(self) -> Any:
        return self.accepted[0]


def solve(exercise: Exercise, kind: str, args: Args) -> Case:
    solutions = [exercise.yardstick or exercise.reference, *exercise.conventions]
    return Case(kind, args, tuple(exercise.run(solution, args) for solution in solutions))


def worked_example(exercise: Exercise) -> Case:
    """The statement's example, answered by the reference and by each other convention."""
    args = tuple(portable(value, is_file=False) for value in exercise.example)
    solutions = [exercise.reference, *exercise.conventions]
    return Case(
        "worked example", args, tuple(exercise.run(solution, args) for solution in solutions)
    )


def draw_cases(exercise: Exercise, secret: bytes) -> list[Case]:
    if exercise.stored:
        return exercise.stored[0]
    places = [(kind, draw) for kind in exercise.cases for draw in range(exercise.draws)]
    hidden = secret != PUBLIC_SECRET
    cases = [handed_out(exercise)] if exercise.files and not hidden else []
    for kind, draw in places[len(cases) :]:
        rng = _stream(secret, exercise.name, kind, f"case {draw}")
        unlike = [handed_out(exercise), *cases[:1]] if exercise.files else []
        cases.append(_draw(exercise, kind, rng, unlike, hidden))
    return cases


@cache
def handed_out(lab: Exercise) -> Case:
    """The data that students work on. It is a lab's first public case."""
    if lab.stored:
        return lab.stored[0][0]
    kind = next(iter(lab.cases))
    return _draw(lab, kind, _stream(PUBLIC_SECRET, lab.name, kind, "case 0"), [], hidden=False)


@cache
def conclusions_of(lab: Exercise) -> set[str]:
    """Return the parts that may be typed in: those declared so, and those that hardly change."""
    if lab.stored or lab.chapter or not lab.files:  # the catalogue's labs declare theirs
        return set(lab.conclusions)
    seen = {part: [handed_out(lab).expected] for part in lab.names if part not in lab.conclusions}
    kinds = itertools.islice(itertools.cycle(lab.cases), TRIAL_DRAWS)
    for number, kind in enumerate(kinds):
        if not seen:
            break
        case = _draw(lab, kind, _stream(PUBLIC_SECRET, lab.name, f"trial {number}"), [], False)
        for part, keys in seen.items():
            if all(lab.differs(part, case, key) for key in keys):
                keys.append(case.expected)
        seen = {part: keys for part, keys in seen.items() if len(keys) < 3}
    return {*lab.conclusions, *seen}


def as_students_see(exercise: Exercise, value: Any) -> Any:
    """Return a key with only the form of each conclusion, which a check must not give away."""
    withheld = conclusions_of(exercise)
    return value | {part: form_of(value[part]) for part in withheld} if withheld else value


def public_cases(exercise: Exercise) -> list[Case]:
    """Return the cases that a check uses, and that diagnosis may quote."""
    cases = draw_cases(exercise, PUBLIC_SECRET)
    if exercise.stored or not conclusions_of(exercise):
        return cases
    return [
        replace(case, accepted=tuple(as_students_see(exercise, key) for key in case.accepted))
        for case in cases
    ]


def small_cases(exercise: Exercise) -> Iterator[Case]:
    """Public cases of every kind in round numbers: few rows first, and then few digits."""
    if exercise.stored or exercise.files:
        yield from exercise.stored[1] if exercise.stored else ()
        return
    postponed = []
    for size in [*({"n": n} for n in SMALL_SIZES), {}]:
        drawn = filter(None, (_small_case(exercise, kind, size) for kind in exercise.cases))
        for case in sorted(drawn, key=lambda case: len(str(_numbers(case).tolist()))):
            if size and np.any(np.abs(_numbers(case)) >= LARGE_NUMBER):
                postponed.append(case)
            else:
                yield case
        if size.get("n") == SMALL_SIZES[-1]:
            yield from postponed


def _small_case(exercise: Exercise, kind: str, size: dict[str, int]) -> Case | None:
    generator = exercise.cases[kind]
    if size.keys() - inspect.signature(generator).parameters.keys():
        return None
    rng = _stream(PUBLIC_SECRET, exercise.name, kind, f"small {size}")
    for decimals in SMALL_DECIMALS:
        # A generator need not work at every size; the next size is tried instead.
        with contextlib.suppress(Exception), np.errstate(all="raise", under="ignore"):
            args = _rounded(exercise, _arguments(exercise, generator, rng, **size), decimals)
            return _valid_case(exercise, kind, args)
    return None


def _numbers(case: Case) -> Array:
    arrays = [arg for arg in case.args if isinstance(arg, np.ndarray) and arg.dtype.kind in "if"]
    return np.concatenate([np.empty(0), *map(np.ravel, arrays)])


def _stream(secret: bytes, *labels: str) -> Rng:
    # A numpy generator gives its seed away, so no seed may reveal the secret or another seed.
    digest = hmac.digest(secret, "\0".join(labels).encode(), "sha256")
    return np.random.default_rng(int.from_bytes(digest))


def _draw(exercise: Exercise, kind: str, rng: Rng, unlike: list[Case], hidden: bool) -> Case:
    generator = exercise.cases[kind]
    settings = {"hidden": hidden} if "hidden" in inspect.signature(generator).parameters else {}
    for _ in range(MAX_REDRAWS):
        args = _arguments(exercise, generator, rng, **settings)
        try:
            case = _valid_case(exercise, kind, args)
            for other in unlike:
                _check_alike(args, other.args)
                _check_different(exercise, case, other)
            return case
        except ValueError as error:
            reason = error
    raise ValueError(f"no usable case of the kind {kind!r} in {MAX_REDRAWS} draws: {reason}")


def _check_alike(args: Args, given: Args) -> None:
    """Work that is right on the files that were handed out must also run on these."""
    for mine, theirs in zip(fresh(args), fresh(given)):
        if mine.shape != theirs.shape or not mine.dtypes.equals(theirs.dtypes):
            raise ValueError("its tables differ in shape, columns or types from draw to draw")
        if not mine.isna().any().equals(theirs.isna().any()):
            raise ValueError("which columns have missing values differs from draw to draw")
        for column in mine.select_dtypes(exclude="number"):
            levels = [set(table[column].dropna()) for table in (mine, theirs)]
            if levels[0] != levels[1] and 2 * len(levels[1]) < len(theirs):
                raise ValueError(f"the levels of {column!r} differ from draw to draw")


def _check_different(lab: Exercise, case: Case, other: Case) -> None:
    """An answer that is typed in from one dataset must fail on the next, but for a conclusion."""
    for part in lab.names:
        is_conclusion = part in conclusions_of(lab)
        if lab.differs(part, case, other.expected) == is_conclusion:
            problem = "seldom stays the same" if is_conclusion else "hardly changes with the data"
            advice = "Draw data that keeps it" if is_conclusion else "List it in `conclusions`"
            raise ValueError(f"`{part}` {problem}. {advice}")


def _arguments(exercise: Exercise, generator: Function, rng: Rng, **settings: int) -> Args:
    if not isinstance(drawn := generator(rng, **settings), tuple | list):
        raise TypeError("a case must be a tuple of arguments, even of one: `return (value,)`")
    return tuple(portable(value, is_file=bool(exercise.files)) for value in drawn)


def _valid_case(exercise: Exercise, kind: str, args: Args) -> Case:
    for requirement in exercise.requirements:
        if not requirement(*fresh(args)):
            raise ValueError(f"the requirement {requirement.__name__} does not hold")
    return solve(exercise, kind, args)


def _rounded(exercise: Exercise, args: Args, decimals: int) -> Args:
    def rounded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: rounded(item) for key, item in value.items()}
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            return value.round(decimals) + 0.0  # adding zero turns -0.0 into 0.0
        return value

    named = zip(exercise.parameters, args, strict=True)
    return tuple(value if name in exercise.exact else rounded(value) for name, value in named)
