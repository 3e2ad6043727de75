"""Work that statgrade could not judge. It waits for a person, and is never a zero."""

import re
from collections.abc import Sequence

from grader.authoring import Exercise
from grader.authoring.lab import SUFFIX
from grader.engine.attempts import Attempt
from grader.engine.diagnosis import causes
from grader.engine.result import Diagnosis, ExerciseResult
from grader.engine.runners import runner_for
from grader.engine.script import candidates
from grader.engine.session import Workspace
from grader.sandbox.protocol import REFUSED
from grader.submission.entries import Unreadable

# In Shift-JIS, GBK and Big5, the second byte of a character can be a backslash.
MISREAD = re.compile(r"""[^\x00-\x7f]\\["']""")


def hold_if_unjudged(result: ExerciseResult, attempt: Attempt) -> None:
    """Hold a result that lost marks to the time limit or the sandbox, and to no fault found."""
    script = attempt.plan.script
    wrong = [trial for trial in attempt.card.trials if not trial.is_right]
    failures = [f for t in wrong for f in (t.outcome.failure, *map(t.outcome.causes.get, t.faults))]
    roots = [
        causes.first_cause(script, attempt.failures, failure) for failure in failures if failure
    ]
    if refused := next((root for root in roots if root.kind == REFUSED), None):
        result.hold_for_review("refused", Diagnosis("refused", refused.message))
    elif attempt.is_slow:
        message = f"{result.name} ran out of time, even in a second run with a much longer limit."
        advice = "Look for a loop that does not end on some input, or for work that is repeated."
        result.hold_for_review("slow", Diagnosis("slow", f"{message} {advice}"))


def require_readable_work(workspace: Workspace, assigned: Sequence[Exercise]) -> None:
    """Raise Unreadable if no exercise is attempted, and the work may be where it cannot be read."""
    scripts = workspace.scripts
    unread = workspace.submission.write_ups + [
        script.document.name
        for script in scripts
        if not script.statements or any(s.role == "broken" for s in script.statements)
    ]
    if not (assigned and unread):
        return
    is_attempted = any(candidates(scripts, assigned).values())
    if not is_attempted and not any(runner_for(e).pointer(e, scripts) for e in assigned):
        raise Unreadable(f"No exercise is attempted in Python; the work may be in {unread[0]}.")


def unread_for(workspace: Workspace, result: ExerciseResult) -> list[Unreadable]:
    """Return what could not be read, and may be why a result lost marks."""
    submission, topic = workspace.submission, result.name.removesuffix(SUFFIX).casefold()
    named = [file for file in submission.write_ups if topic in file.casefold() and len(topic) > 3]
    garbled = [
        script.document.name
        for script in workspace.scripts
        for index, statement in enumerate(script.statements)
        if statement.role == "broken" and MISREAD.search(script.source(index))
    ]
    return [
        *submission.left_out,
        *(Unreadable(f"{result.name} may be in {f}.") for f in named if result.status == "missing"),
        *(
            Unreadable(f"{file} is in an encoding that cannot be read. Save it as UTF-8.")
            for file in garbled
        ),
    ]


def hold_for_unread(result: ExerciseResult, problem: Unreadable) -> None:
    """Hold a result that may have lost marks because a file could not be read."""
    if result.diagnosis:
        result.details.insert(0, result.diagnosis.message)
    result.hold_for_review(problem.cause, Diagnosis("unreadable", str(problem)))
