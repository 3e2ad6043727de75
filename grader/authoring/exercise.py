"""An exercise: a statement, generators of cases, a comparison, right and wrong solutions."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from grader.authoring.comparison import WHOLE, Comparison, Mismatch
from grader.authoring.values import Args, fresh, invoke

if TYPE_CHECKING:
    from grader.authoring.cases import Case
    from grader.authoring.lab import Question

Function = Callable[..., Any]
DEFAULT_POINTS = 10.0
FIT_AND_PREDICT = ("X", "y", "X_new")
F = TypeVar("F", bound=Function)


@dataclass
class Mistake:
    """A way to be wrong, with each implementation that shows it.

    A slip, such as n for n − 1, leaves the method right and earns most of the marks. Any other
    mistake is a misunderstanding of what the exercise teaches.
    """

    id: str
    explanation: str
    implementations: list[Function]
    is_slip: bool = False


@dataclass(eq=False)
class Exercise:
    """One function, or one class with `fit` and `predict`, to write. See docs/authoring.md.

    `text` is a title line, then the statement in Markdown with `$` formulas. `example` holds the
    arguments of the worked example. `forbid` lists modules, classes and functions that the answer
    may not call. `exact` names array arguments that must not be rounded in small examples.
    `must_read` names arguments that right results cannot show to have been used.
    """

    reference: Function
    text: str | None
    _: KW_ONLY
    answer: Comparison
    example: Args
    section: str = ""
    order: int = 0
    hints: Sequence[str] = ()
    forbid: Sequence[str] = ()
    exact: Sequence[str] = ()
    must_read: Sequence[str] = ()

    chapter: str = field(default="", init=False)
    file: Path = field(default=Path(), init=False)
    cases: dict[str, Function] = field(default_factory=dict, init=False)
    requirements: list[Function] = field(default_factory=list, init=False)
    judges: dict[str, Function] = field(default_factory=dict, init=False)
    conventions: list[Function] = field(default_factory=list, init=False)
    alternatives: list[Function] = field(default_factory=list, init=False)
    mistakes: dict[str, Mistake] = field(default_factory=dict, init=False)
    yardstick: Function | None = field(default=None, init=False)
    objective: Function | None = field(default=None, init=False)
    draw_picture: Function | None = field(default=None, init=False)
    is_own: bool = field(default=False, init=False)  # an instructor's, and not in the catalogue
    # Released without its code, an exercise has only these: the public cases and the small ones.
    stored: "tuple[list[Case], list[Case]] | None" = field(default=None, init=False)

    # A lab sets these, and a function has none.
    files: Sequence[str] = field(default=(), init=False)
    conclusions: Sequence[str] = field(default=(), init=False)
    points: Mapping[str, float] = field(default_factory=dict, init=False)

    kind = "function"  # the engine's way to run a case: by a call, or by a rerun of the whole file
    draws = 2  # cases of each kind
    rerun_note = ""  # what the statement says in place of a worked example

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def names(self) -> list[str]:
        """What the student's code must define."""
        return [self.name]

    @property
    def run_name(self) -> str:
        """Exercises of one file with the same `run_name` are graded in the same run."""
        return ""

    @cached_property
    def variables(self) -> dict[str, str]:
        """Return all the variables that a rerun reads, with the facet of each."""
        return {}

    @cached_property
    def overwritable(self) -> set[str]:
        """Return the variables that also count as they stood before they were set again."""
        return set()

    @property
    def must_be_computed(self) -> bool:
        """Tell whether a typed-in value is wrong, however little the hidden data moves it."""
        return False

    @property
    def is_reused(self) -> bool:
        """Tell whether the handout itself goes on to use the answer's name for something else."""
        return False

    @property
    def by_hand(self) -> dict[str, "Question"]:
        """Return the written answers and figures that come with the exercise."""
        return {}

    @property
    def narrative(self) -> list[str]:
        """Return the handout's own text cells, which are no part of a written answer."""
        return [question.text for question in self.by_hand.values()]

    @cached_property
    def weights(self) -> dict[str, float]:
        """Return what each part is worth beside the others."""
        return {part: self.points.get(part, 1) for part in self.answer.parts}

    @property
    def default_points(self) -> float:
        return sum(self.weights.values()) if self.points else DEFAULT_POINTS

    @property
    def is_class(self) -> bool:
        return inspect.isclass(self.reference)

    @cached_property
    def parameters(self) -> list[str]:
        own = list(inspect.signature(self.reference).parameters)
        return [*FIT_AND_PREDICT, *own] if self.is_class else own

    @property
    def signature(self) -> str:
        if self.is_class:
            return (
                f"{self.name}({', '.join(self.parameters[3:])}), with fit(X, y) and predict(X_new)"
            )
        return f"{self.name}({', '.join(self.parameters)})"

    def run(self, solution: Function, args: Args) -> Any:
        return invoke(solution, fresh(args))

    def how_to_try(self, args: Args) -> str:
        """Say how a student repeats a public case, unless the call itself shows that."""
        return ""

    def differs(self, part: str, case: "Case", other: Any) -> bool:
        """Tell whether one part of another case's key would be wrong in this case."""
        comparison = self.answer.parts[part]
        key, typed = (self.answer.pick(side, part) for side in (case.expected, other))
        try:
            comparison.compare(comparison.read(typed, key), comparison.read(key, key), case.args)
        except Mismatch:
            return True
        return False

    @cached_property
    def title(self) -> str:
        return inspect.cleandoc(self.text or self.name).partition("\n")[0].rstrip(".")

    @property
    def statement(self) -> str:
        return inspect.cleandoc(self.text or "").partition("\n")[2].strip()

    @property
    def leeway(self) -> str:
        """The differences that are accepted. Where a judge decides, the statement must say."""
        sharing: dict[str, list[str]] = {}
        for name, comparison in self.answer.parts.items():
            if name not in self.judges and comparison.leeway:
                sharing.setdefault(comparison.leeway, []).append(f"`{name}`")
        sentences = [
            text if len(names) == len(self.answer.parts) else f"For {', '.join(names)}: {text}"
            for text, names in sharing.items()
        ]
        overall = [] if WHOLE in self.answer.parts else [self.answer.leeway]
        return " ".join([*overall, *sentences]).strip()

    def case(self, kind: str, **settings: Any) -> Callable[[F], F]:
        """Name a kind of case: `generator(rng, **settings)` returns the arguments of one call.

        Stack these on one generator. Its parameter `n` is the number of rows, which is lowered to
        find small failing examples. A generator or a function may be among the arguments.
        """

        def register(generator: F) -> F:
            # Decorators apply from the bottom up; keep the kinds in reading order.
            siblings = [k for k, g in self.cases.items() if getattr(g, "func", None) is generator]
            below = {k: self.cases.pop(k) for k in siblings}
            self.cases |= {kind: partial(generator, **settings), **below}
            return generator

        return register

    def require(self, condition: F) -> F:
        """Draw again unless `condition(*args)` holds: no near ties, a bounded condition number."""
        self.requirements.append(condition)
        return condition

    def judge(self, part: str = WHOLE) -> Callable[[F], F]:
        """Decide on an answer that differs from the key: another optimum, or a random answer.

        `judge(got, expected, *args)` raises Mismatch, or returns to accept. Both values are as the
        comparison reads them, and are whole: dicts, where the answer has named parts.
        """

        def register(judge: F) -> F:
            self.judges[part] = judge
            return judge

        return register

    def key(self, yardstick: F) -> F:
        """Compute the key by this function, where one random run of the reference is too noisy."""
        self.yardstick = yardstick
        return yardstick

    def minimises(self, objective: F) -> F:
        """Say what the answer minimises, so that a search that stops early counts as a slip.

        `objective(value, *args)` gets the answer as an array, and must also accept one of zeros.
        """
        if WHOLE not in self.answer.parts:
            raise ValueError("only an answer that is one array can have an objective")
        self.objective = objective
        return objective

    def convention(self, solution: F) -> F:
        """Also accept this solution's values, which differ from the key's by a convention."""
        self.conventions.append(solution)
        return self.alternative(solution)

    def alternative(self, solution: F) -> F:
        """A right solution, written another way. `verify` proves that it gets full marks."""
        self.alternatives.append(solution)
        return solution

    @overload
    def mistake(self, solution: F, *, slip: bool = False) -> F: ...

    @overload
    def mistake(self, *, slip: bool) -> Callable[[F], F]: ...

    def mistake(self, solution: Function | None = None, *, slip: bool = False) -> Function:
        """Add a wrong solution. Its name is the mistake's id, and its docstring the explanation.

        `@exercise.mistake(slip=True)` marks a slip, which earns most of the marks.
        """
        if solution is None:
            return partial(self.mistake, slip=slip)
        name, explanation = solution.__name__, " ".join((solution.__doc__ or "").split())
        self.mistakes[name] = Mistake(name, explanation, [solution], slip)
        return solution

    def variant(self, mistake: Function) -> Callable[[F], F]:
        """Another wrong solution that deserves the same explanation as `mistake`."""

        def register(solution: F) -> F:
            self.mistakes[mistake.__name__].implementations.append(solution)
            return solution

        return register

    def picture(self, draw: F) -> F:
        """`draw(ax, value, other, *args)` shows one answer, marking where the other differs.

        It is called once for the student's answer and once for the key. It returns False where
        the case cannot be drawn, such as points in four dimensions.
        """
        self.draw_picture = draw
        return draw
