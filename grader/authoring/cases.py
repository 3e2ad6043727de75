"""Drawing cases: public ones, hidden ones, and small ones that can be worked by hand."""

import contextlib
import hmac
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from grader.authoring.exercise import Exercise, Function
from grader.authoring.lab import Lab
from grader.authoring.values import Args, Array, Rng, fresh, portable

PUBLIC_SECRET = b"public"
MAX_REDRAWS = 500
SMALL_SIZES = (3, 4, 5, 6, 8, 10, 14, 20)
SMALL_DECIMALS = (0, 0, 0, 1, 1, 2)
LARGE_NUMBER = 1000


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments of one call, and the key's answer under each accepted convention."""

    kind: str
    args: Args
    accepted: tuple[Any, ...]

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
    is_lab, hidden = isinstance(exercise, Lab), secret != PUBLIC_SECRET
    cases = [handed_out(exercise)] if is_lab and not hidden else []
    for kind, draw in places[len(cases) :]:
        rng = _stream(secret, exercise.name, kind, f"case {draw}")
        unlike = [handed_out(exercise), *cases[:1]] if is_lab else []
        cases.append(_draw(exercise, kind, rng, unlike, hidden))
    return cases


@cache
def handed_out(lab: Exercise) -> Case:
    """The data that students work on. It is a lab's first public case."""
    if lab.stored:
        return lab.stored[0][0]
    kind = next(iter(lab.cases))
    return _draw(lab, kind, _stream(PUBLIC_SECRET, lab.name, kind, "case 0"), [], hidden=False)


def small_cases(exercise: Exercise) -> Iterator[Case]:
    """Public cases of every kind in round numbers: few rows first, and then few digits."""
    if exercise.stored or isinstance(exercise, Lab):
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
            if isinstance(exercise, Lab):
                for other in unlike:
                    exercise.check_alike(args, other.args)
                    exercise.check_different(args, case.expected, other.expected)
            return case
        except ValueError as error:
            reason = error
    raise ValueError(f"no usable case of the kind {kind!r} in {MAX_REDRAWS} draws: {reason}")


def _arguments(exercise: Exercise, generator: Function, rng: Rng, **settings: int) -> Args:
    if not isinstance(drawn := generator(rng, **settings), tuple | list):
        raise TypeError("a case must be a tuple of arguments, even of one: `return (value,)`")
    return tuple(portable(value, is_file=isinstance(exercise, Lab)) for value in drawn)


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
