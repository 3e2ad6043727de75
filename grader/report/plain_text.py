"""A student's report as text, for systems that take no page."""

import io

from rich.console import Console

from grader.engine.result import ExerciseResult, Result
from grader.report import terminal
from grader.report.words import Detail, label, points


def scores(result: Result) -> str:
    """The arithmetic, on one line."""
    parts = [f"{e.name} {points(e.score)}/{points(e.max_score)}" for e in result.exercises]
    parts += [f"{adjustment.why} {points(adjustment.points)}" for adjustment in result.adjustments]
    return "; ".join([*parts, f"total {points(result.total)}/{points(result.max_total)}"])


def explanation(item: ExerciseResult, detail: Detail = "everything") -> str:
    """The status, then as much of what is wrong as `detail` allows."""
    text = io.StringIO()
    if detail != "score":
        console = Console(file=text, width=96, color_system=None, force_jupyter=False)
        terminal.explain(item, console, with_example=detail == "everything")
    joint = ": " if item.diagnosis else ".\n"
    return f"{label(item)}{joint}{text.getvalue().strip()}".removesuffix(joint)


def report(result: Result, detail: Detail) -> str:
    explained = [f"{item.name}. {explanation(item, detail)}" for item in result.exercises]
    return "\n\n".join(["\n".join(scores(result).split("; ")), *result.notes, *explained]) + "\n"
