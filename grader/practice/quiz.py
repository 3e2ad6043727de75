"""Which question comes next, and whether an answer is right. Missed ones come back sooner."""

import io
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from fsrs import Card, Rating, Scheduler

from grader.authoring import Rng
from grader.authoring.quiz import Choose, Compute, Question, Template
from grader.practice.progress import Progress
from grader.tables import numbers

MAX_EXPONENT = 150  # so that a fraction of two such numbers is still a float


@dataclass(frozen=True)
class Marked:
    is_right: bool
    paragraphs: list[str]


def due(progress: Progress, templates: list[Template], now: datetime) -> list[Template]:
    """Those that are due, longest waiting first, and then those never asked."""
    times = {
        t: Card.from_dict(progress.cards[t.name]).due for t in templates if t.name in progress.cards
    }
    waiting = sorted((t for t in times if times[t] <= now), key=times.__getitem__)
    return waiting + [template for template in templates if template not in times]


def review(progress: Progress, template: Template, is_right: bool, now: datetime) -> None:
    stored = progress.cards.get(template.name)
    card = Card.from_dict(stored) if stored else Card()
    # With one short step, a miss comes back in minutes and a right answer in days.
    scheduler = Scheduler(
        learning_steps=[timedelta(minutes=2)], relearning_steps=[timedelta(minutes=2)]
    )
    card, _ = scheduler.review_card(card, Rating.Good if is_right else Rating.Again, now)
    progress.cards[template.name] = dict(card.to_dict())


def choices(question: Question, rng: Rng) -> list[str]:
    if not isinstance(question, Choose):
        return []
    return rng.permutation([question.right, *question.wrong]).tolist()


def plot(question: Question) -> bytes:
    """As PNG, or empty if it has none."""
    if not question.plot:
        return b""
    from matplotlib.figure import Figure

    figure, image = Figure(figsize=(6, 4), layout="constrained"), io.BytesIO()
    question.plot(figure.add_subplot())
    figure.savefig(image, format="png", dpi=110)
    return image.getvalue()


def mark(question: Question, given: str) -> Marked | None:
    """None if that is not one of the choices, or not a number."""
    if isinstance(question, Choose) and given in (question.right, *question.wrong):
        is_right, fault = given == question.right, question.wrong.get(given, "")
        right = question.right
    elif isinstance(question, Compute) and readings(given):
        (is_right, fault), right = verdict(question, given), f"{question.right:.4g}"
    else:
        return None
    correction = [] if is_right else [fault, f"The answer: {right}"]
    return Marked(is_right, [text for text in [*correction, question.why] if text])


def readings(text: str) -> list[float]:
    """Every number that `3/8`, `0,375`, `37.5%` or `1,200` could mean. None, if it is no number."""
    if re.search(r"\d\s+\d", text):  # `1 1/2` is not 11/2
        return []
    text = "".join(text.lower().replace("−", "-").split())[:50]
    top, slash, bottom = text.removesuffix("%").partition("/")
    scale = 100 if text.endswith("%") else 1
    return [
        float(a / b / scale) for a in _numbers(top) for b in _numbers(bottom if slash else "1") if b
    ]


def verdict(question: Compute, text: str) -> tuple[bool, str]:
    """Whether it is right and, for a usual mistake, which."""
    # Two decimals are enough, where they leave two digits.
    decimals = (
        len(found[1]) if (found := re.fullmatch(r"[-−]?\d*[.,](\d{2,})", text.strip())) else 0
    )

    def means(value: float) -> bool:
        is_rounded = decimals and abs(value) >= 10 ** (1 - decimals)
        return any(
            question.is_near(n, value) or (is_rounded and n == round(value, decimals))
            for n in readings(text)
        )

    if means(question.right):
        return True, ""
    return False, next((why for value, why in question.wrong if means(value)), "")


def _numbers(text: str) -> list[Fraction]:
    values = dict.fromkeys(numbers.readings(text).values())
    return [Fraction(value) for value in values if abs(value.adjusted()) <= MAX_EXPONENT]
