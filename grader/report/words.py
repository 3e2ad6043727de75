"""What every kind of report calls things."""

from typing import Literal

from grader.engine.result import ExerciseResult, Result, ReviewCause, Status

Detail = Literal["score", "diagnosis", "everything"]

LABELS: dict[Status, str] = {
    "passed": "Passed",
    "partial": "Partly right",
    "failed": "Not right yet",
    "missing": "Not attempted",
    "error": "Error",
    "timeout": "Out of time",
    "memory": "Out of memory",
    "crashed": "Crashed",
    "forbidden": "Forbidden shortcut",
    "needs_package": "Needs a package",
    "needs_review": "Waiting for review",
    "grader_error": "Grader error",
}
REVIEW_CAUSES: dict[ReviewCause, str] = {
    "no_code": "a file holds no code that can be read",
    "size_limit": "the work is past a size limit",
    "refused": "the sandbox refused something that a library needs",
    "slow": "the work ran out of time, with no fault found",
}
NOT_A_GRADE = "This was a check on public data, not a grade. Grading uses other data."

Tone = Literal["good", "mixed", "bad", "neutral"]
TONES: dict[Status, Tone] = {
    "passed": "good",
    "partial": "mixed",
    "missing": "neutral",
    "needs_package": "neutral",
    "needs_review": "neutral",
    "grader_error": "neutral",
}


def label(item: ExerciseResult) -> str:
    if item.is_form_only and item.status == "passed":
        return "Valid in form"
    return "Waiting" if item.is_waiting else LABELS[item.status]


def by_hand_notes(result: Result) -> list[str]:
    """Say which written answers and figures were found for marking, and which were not."""
    written = {name: text for item in result.exercises for name, text in item.written.items()}
    found, lacking = ([f"`{n}`" for n in written if bool(written[n]) == b] for b in (True, False))
    notes = {"Found, to be marked by hand": found, "No answer was found for": lacking}
    return [f"{start}: {', '.join(names)}." for start, names in notes.items() if names]


def tone(status: Status) -> Tone:
    return TONES.get(status, "bad")


def points(score: float | None) -> str:
    return "" if score is None else f"{score:.2f}".rstrip("0").rstrip(".")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")


def listing(names: list[str], limit: int = 12) -> str:
    """Join people's names, which may hold commas, and count those past the limit."""
    more = f"; and {len(names) - limit} more" if len(names) > limit else ""
    return "; ".join(names[:limit]) + more


def no_total_yet(students: list[str]) -> str:
    return f"No total yet for {count(len(students), 'student')} ({listing(students)})"


def tally(result: Result) -> str:
    passed = [item for item in result.exercises if item.status == "passed"]
    in_form = sum(item.is_form_only for item in passed)
    only = f", {in_form} in form only: grading decides whether they are right" if in_form else ""
    only = only.replace("they are", "it is") if in_form == 1 else only
    return f"{len(passed)} of {count(len(result.exercises), 'exercise')} passed{only}"


def printable(text: str) -> str:
    """Without the control characters by which a student's text could drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text.expandtabs(4))
