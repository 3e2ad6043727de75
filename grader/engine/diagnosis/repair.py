"""Finding the line at fault: one small edit of it makes every public case right."""

import itertools
import math
import time
from collections.abc import Iterator

from grader.authoring.cases import Case
from grader.engine.diagnosis.evidence import Evidence
from grader.engine.result import Diagnosis
from grader.engine.scoring import Trial, is_right
from grader.sandbox.protocol import Probe
from grader.submission.documents import Location

BUDGET_SECONDS = 3.0
BRIEF_SECONDS = 0.7  # where there is a good message already
RIVAL_SECONDS, RIVALS = 0.4, 30
MIN_CALL_SECONDS = 0.1
PATIENT_EDITS = 10  # the first ones, which include running an iteration for longer
SLOWER = 5  # an edit may take this many times as long as the slowest graded call


def repair(evidence: Evidence, shown: Trial, *, briefly: bool = False) -> Diagnosis | None:
    """An edit on one line can cancel a fault on another, so a second line that works is told."""
    deadline = time.monotonic() + (BRIEF_SECONDS if briefly else BUDGET_SECONDS)
    found: dict[Location, str] = {}
    for mended in _tries(evidence, shown):
        if mended:
            found.setdefault(*mended)
            deadline = min(deadline, time.monotonic() + RIVAL_SECONDS)
        if len(found) == 2 or time.monotonic() > deadline:
            break
    faults = [f"{where}, {fault}" for where, fault in found.items()]
    if len(faults) == 2:
        proof = "With either one changed, every public case passes."
        message = (
            f"The fault is in one of two places. At {faults[0]}; or else at {faults[1]}. {proof}"
        )
    elif faults:
        message = f"At {faults[0]}. With only that changed, every public case passes."
    return Diagnosis("line_at_fault", message, next(iter(found))) if found else None


def _tries(evidence: Evidence, shown: Trial) -> Iterator[tuple[Location, str] | None]:
    """For each edit in turn, the fault that it mends, if it makes every public case right."""
    script, task, session = evidence.script, evidence.task, evidence.session
    definitions = filter(None, map(script.definition, script.functions_used(task.name)))
    statements = tuple(sorted(map(script.statements.index, definitions)))
    failing = [shown, *filter(None, [evidence.public_failure])]
    cases = list(dict.fromkeys([*(trial.case for trial in failing), *task.public_cases]))
    seconds = max(MIN_CALL_SECONDS, SLOWER * evidence.attempt.pace.slowest)
    last = math.inf
    verdicts: dict[tuple[Case, bytes], bool] = {}  # most edits give a value that another has given

    for number in itertools.count():
        # The edits are listed by watching a call, so a fresh process must start on the same case.
        probe = Probe(editable=statements, edit=number)
        for place, case in enumerate(cases):
            limit = seconds * SLOWER if place or number < PATIENT_EDITS else seconds
            outcome = session.call(task, case, limit, probe)
            if (seen := (case, outcome.digest)) not in verdicts:
                verdicts[seen] = is_right(task.exercise, case, outcome)
            if not verdicts[seen]:
                if place:  # the case that refuted this edit is the likeliest to refute the next
                    cases.insert(1, cases.pop(place))
                yield None
                break
        else:
            # Edits that are far less likely than this one are no rivals to it.
            last = min(last, 2 * number + RIVALS)
            yield outcome.mended
        if outcome.is_last_edit or number >= last:
            return
