"""Statements, hints and progress in the terminal."""

import itertools
import re
from collections.abc import Collection

from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text

from grader.authoring import Exercise
from grader.report.statement import statement_markdown

FORMULA = re.compile(r"```.*?```|`[^`]*`|\$\$(.+?)\$\$|\$(.+?)\$", re.S)
BAR = 20


def show_statement(console: Console, exercise: Exercise) -> None:
    console.print(Text.assemble((exercise.title, "bold"), f"\n{exercise.signature}\n"))
    console.print(_markdown(statement_markdown(exercise)), width=min(console.width, 100))


def show_hints(console: Console, exercise: Exercise, hints: list[str]) -> None:
    for number, hint in enumerate(hints, 1):
        console.print(
            _markdown(f"**Hint {number} of {len(exercise.hints)} for `{exercise.name}`.** {hint}")
        )
    if not hints:
        console.print(Text(f"{exercise.name} has no hints."))


def progress_line(
    console: Console, exercises: list[Exercise], passed: Collection[str], name: str
) -> Text:
    done = sum(exercise.name in passed for exercise in exercises)
    full, empty = "█░" if console.encoding.startswith("utf") else "#."
    length = BAR * done // len(exercises)
    return Text.assemble(
        f"{name:<15}",
        (full * length, "green"),
        empty * (BAR - length),
        f" {done} of {len(exercises)}",
    )


def show_progress(console: Console, exercises: list[Exercise], passed: Collection[str]) -> None:
    for chapter, members in itertools.groupby(exercises, lambda exercise: exercise.chapter):
        console.print(progress_line(console, list(members), passed, chapter or "your course"))


def show_list(console: Console, exercises: list[Exercise], passed: Collection[str]) -> None:
    width = max(len(exercise.name) for exercise in exercises)
    for exercise in exercises:
        state = ("passed", "green") if exercise.name in passed else "      "
        console.print(Text.assemble(state, f"  {exercise.name:<{width}}  {exercise.title}"))


def _markdown(text: str) -> Markdown:
    """With each formula in plain Unicode."""
    from pylatexenc.latex2text import LatexNodes2Text

    def plain(found: re.Match[str]) -> str:
        if not (latex := found[1] or found[2]):
            return found[0]
        # Braces that group would otherwise vanish, and change the meaning.
        latex = re.sub(
            r"([_^])\{((?:[^{}]|\{[^{}]*\}){2,}?)\}", r"\1(\2)", latex.replace(r"\top", "T")
        )
        # The library drops these.
        latex = re.sub(r"\\(Pr|det)\b", r"\\text{\1}", re.sub(r"\\ne\b", r"\\neq", latex))
        latex = re.sub(r",?\s*\\qquad\b(?!\s*\\text)", r"\\text{; }", latex)  # two equations
        for _ in range(3):
            latex = re.sub(
                r"\\[td]?frac\{((?:[^{}]|\{[^{}]*\})*)\}\{((?:[^{}]|\{[^{}]*\})*)\}",
                _fraction,
                latex,
            )
        latex = re.sub(r"\\[lr]Vert", "‖", re.sub(r"\\[lr]vert", "|", latex))
        formula = " ".join(LatexNodes2Text(strict_latex_spaces=True).latex_to_text(latex).split())
        escaped = re.sub(r"([_*\\\[<])", r"\\\1", formula)
        return f"\n\n> {escaped}\n\n" if found[1] else escaped

    return Markdown(FORMULA.sub(plain, text), code_theme="ansi_dark")


def _fraction(found: re.Match[str]) -> str:
    top, bottom = (
        side if re.fullmatch(r"\\?\w+", side) else f"({side})" for side in found.groups()
    )
    # Brackets keep it whole after a function such as log, and before a further factor.
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_joined = re.search(r"\\(log|exp)\s*$", before) or re.match(r"\s*(\\,)?\s*[A-Za-z]", after)
    return f" ({top}/{bottom}) " if is_joined else f" {top}/{bottom} "
