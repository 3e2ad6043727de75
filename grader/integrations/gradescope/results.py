"""Results in Gradescope's form. All output is plain text, so a student's text stays text."""

from typing import Any

from grader.assignments.settings import Settings
from grader.engine.result import ExerciseResult, Result
from grader.report.plain_text import explanation
from grader.report.words import NOT_A_GRADE, REVIEW_CAUSES

Json = dict[str, Any]
NO_SCORE = "This is not your fault, and no score has been given. Please tell your instructor."
# With no score anywhere, a fault of ours is not recorded as a zero.
UNFINISHED: Json = {
    "output": f"The grader did not finish. {NO_SCORE}",
    "output_format": "text",
    "tests": [{"name": "Grading", "status": "failed", "output": NO_SCORE}],
}


def results(assignment: Settings, public: Result, hidden: Result) -> Json:
    """The check is shown at once. Scores wait, or each resubmission would probe the hidden data."""
    is_settled = hidden.total is not None
    checks = [
        _test(item, assignment, "check") | {"visibility": "visible"} for item in public.exercises
    ]
    scores = [
        _test(item, assignment, "graded")
        | {"visibility": assignment.visibility}
        | ({"score": item.score, "max_score": item.max_score} if is_settled else {})
        for item in hidden.exercises
    ]
    causes = dict.fromkeys(
        REVIEW_CAUSES[e.review_cause] for e in hidden.exercises if e.review_cause
    )
    why = (
        f"It waits for your instructor's review, since {' and '.join(causes)}."
        if causes
        else NO_SCORE
    )
    unsettled = "" if is_settled else f"Part of your work could not be graded here. {why}"
    return {
        "output": "\n".join(filter(None, [unsettled, *public.notes, NOT_A_GRADE])),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"confinement": hidden.confinement},
        "tests": checks + scores,
    }


def _test(item: ExerciseResult, assignment: Settings, kind: str) -> Json:
    return {
        "name": f"{item.name} ({kind})",
        "status": "passed" if item.status == "passed" else "failed",
        "output": explanation(item, assignment.feedback),
    }
