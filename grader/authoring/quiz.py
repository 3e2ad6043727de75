"""Quiz questions, for the ideas that code does not test. Their text is plain, for a terminal."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from grader.authoring import catalogue
from grader.authoring.drawing import Axes
from grader.authoring.imports import shipped
from grader.authoring.values import Rng

PACKAGE = f"{catalogue.PACKAGE}._quiz"
RTOL = 0.01
MAX_REDRAWS = 200


@dataclass(frozen=True)
class Choose:
    """`wrong` maps each other choice to why it is wrong. The choices are shuffled."""

    text: str
    right: str
    why: str
    wrong: Mapping[str, str]
    plot: Callable[[Axes], object] | None = None

    @property
    def is_clear(self) -> bool:
        return 0 < len(self.wrong) == len(set(self.wrong.values())) and self.right not in self.wrong


@dataclass(frozen=True)
class Compute:
    """`wrong` has the results of usual mistakes, each with its explanation.

    An int must be given exactly, and a float to within 1%.
    """

    text: str
    right: float
    why: str
    wrong: Sequence[tuple[float, str]] = ()
    plot: Callable[[Axes], object] | None = None

    @property
    def is_clear(self) -> bool:
        """No mistake may come out near the right answer, or near another mistake."""
        values = [self.right, *(value for value, _ in self.wrong)]
        return not any(
            self.is_near(one, other, 3 * RTOL)
            for i, one in enumerate(values)
            for other in values[:i]
        )

    def is_near(self, given: float, value: float, rtol: float = RTOL) -> bool:
        is_exact = isinstance(self.right, int) and isinstance(value, int)
        return abs(given - value) <= 1e-9 + (0 if is_exact else rtol * abs(value))


Question = Choose | Compute


@dataclass(frozen=True)
class Template:
    make: Callable[[Rng], Question]

    @property
    def chapter(self) -> str:
        return self.make.__module__.rpartition(".")[2]

    @property
    def name(self) -> str:
        return f"{self.chapter}.{self.make.__name__}"

    def draw(self, rng: Rng) -> Question:
        """Drawn again until it is clear, or if the template raises ValueError."""
        for _ in range(MAX_REDRAWS):
            try:
                if (drawn := self.make(rng)).is_clear:
                    return drawn
            except ValueError:
                continue
        raise ValueError(f"{self.name} gave no clear question in {MAX_REDRAWS} draws")


question = Template


def templates() -> list[Template]:
    """In the order of the book."""
    names = [module.name for module in pkgutil.iter_modules(shipped(PACKAGE).__path__)]
    modules = (shipped(f"{PACKAGE}.{n}") for n in sorted(names, key=catalogue.chapter))
    return [
        item for module in modules for item in vars(module).values() if isinstance(item, Template)
    ]
