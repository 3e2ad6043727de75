"""An exercise as an assignment sets it, with its answer key."""

import itertools
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from grader.authoring import Exercise
from grader.authoring.cases import Case, draw_cases, public_cases, small_cases, solve
from grader.authoring.exercise import DEFAULT_POINTS, Function
from grader.sandbox import wire

DEFAULT_SECONDS = 5.0
DEFAULT_SLIP_CREDIT = 0.7


@dataclass(frozen=True)
class Terms:
    """How an exercise is set. `part_credit` is what a named mistake earns, or else `slip_credit`.

    Work that needs an `unsupported` package is an error, and is not left waiting for it.
    """

    points: float = DEFAULT_POINTS
    seconds: float = DEFAULT_SECONDS
    shortcuts_allowed: bool = False
    part_credit: dict[str, float] = field(default_factory=dict)
    unsupported: Sequence[str] = ()
    slip_credit: float = DEFAULT_SLIP_CREDIT


def solved_cases(exercise: Exercise, inputs: bytes) -> list[Case]:
    """Compute the key for hidden inputs, as a course stores them."""
    drawn = wire.decode(inputs, arguments=True)
    return [solve(exercise, kind, tuple(args)) for kind, args in drawn]


class Task:
    """Computes the key once for a whole class, and what diagnosis needs only once it is asked for.

    Without `hidden_cases`, the public cases are the ones graded, and in practice fresh ones too.
    """

    def __init__(
        self,
        exercise: Exercise,
        terms: Terms | None = None,
        hidden_cases: Callable[[Exercise], list[Case]] | None = None,
        *,
        with_fresh_cases: bool = False,
    ) -> None:
        self.exercise, self.name, self.terms = exercise, exercise.name, terms or Terms()
        self.hidden, self.run_name = hidden_cases is not None, exercise.run_name
        self.forbid = [] if self.terms.shortcuts_allowed else list(exercise.forbid)
        self._hidden_cases = hidden_cases
        self._is_fresh = with_fresh_cases and not exercise.files and not exercise.stored
        self._payloads: WeakKeyDictionary[Case, bytes] = WeakKeyDictionary()
        self._wrong_answers: dict[tuple[Function, Case], Any] = {}
        self.right_values: set[tuple[Case, bytes]] = set()  # by their digests
        self.agreements: dict[tuple[object, ...], bool] = {}  # of values with known mistakes
        self._small: list[Case] = []
        self._undrawn = small_cases(exercise)
        self._lock = threading.Lock()

    @cached_property
    def cases(self) -> list[Case]:
        if self._hidden_cases:
            return self._hidden_cases(self.exercise)
        return self.public_cases + (
            draw_cases(self.exercise, os.urandom(16)) if self._is_fresh else []
        )

    @cached_property
    def public_cases(self) -> list[Case]:
        return public_cases(self.exercise)

    def small_cases(self) -> Iterator[Case]:
        for index in itertools.count():
            with self._lock:
                self._small += itertools.islice(self._undrawn, index == len(self._small))
            if index == len(self._small):
                return
            yield self._small[index]

    def payload(self, case: Case) -> bytes:
        if case not in self._payloads:
            self._payloads[case] = wire.encode(case.args, arguments=True)
        return self._payloads[case]

    def wrong_answer(self, implementation: Function, case: Case) -> Any:
        """What a known mistake returns, or the exception that it raises."""
        if (implementation, case) not in self._wrong_answers:
            try:
                with np.errstate(all="ignore"):
                    answer = self.exercise.run(implementation, case.args)
            except Exception as error:
                answer = error.with_traceback(None)
            self._wrong_answers[implementation, case] = answer
        return self._wrong_answers[implementation, case]
