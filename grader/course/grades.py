"""A student's grade: the attempt that counts, marks by hand, overrides and the late penalty."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.course.policy import Lateness
from grader.course.roster import Student
from grader.engine.result import Adjustment, Result
from grader.gradebook.records import Change, Handin
from grader.report.words import points

TOTAL = "total"


@dataclass(frozen=True)
class Attempt:
    handin: Handin | None
    lateness: Lateness
    result: Result


@dataclass(frozen=True, eq=False)
class Grade:
    """`result` has everything applied. `handin` is None for marks given without a submission."""

    student: Student
    handin: Handin | None
    result: Result
    is_penalised: bool
    latest: Handin | None = None
    plain: Result | None = None  # before anything that is personal


def grade(
    student: Student,
    attempts: list[Attempt],
    rule: str,
    by_hand: Mapping[str, float],
    changes: list[Change],
) -> Grade:
    in_time = [attempt for attempt in attempts if not attempt.lateness.is_cut_off] or attempts[-1:]
    chosen = {"first": in_time[:1], "latest": in_time[-1:], "best": in_time}[rule]
    grades = [
        _adjusted(student, attempt, by_hand, _standing(changes, attempt, attempts))
        for attempt in chosen
    ]
    best, counting = max(reversed(list(zip(grades, chosen))), key=lambda pair: _merit(*pair))
    if len(attempts) > 1:
        number = 1 + [attempt.handin for attempt in attempts].index(best.handin)
        best.result.notes.append(f"Of {len(attempts)} attempts, number {number} counts.")
    return replace(best, latest=attempts[-1].handin, plain=counting.result)


def _merit(found: Grade, attempt: Attempt) -> float:
    """Without marks by hand, which go to the attempt that this picks. The unsettled may be best."""
    scores, late = [item.score for item in found.result.exercises], attempt.lateness.share
    if late is None or None in scores:
        return float("inf")
    return round(sum(filter(None, scores)) - late * found.result.max_total, 2)


def _standing(changes: list[Change], attempt: Attempt, attempts: list[Attempt]) -> list[Change]:
    """The last of each that was not taken back. A mark counts only for what its marker read."""
    others = {a.handin.digest: a.result for a in attempts if a.handin and a is not attempt}

    def applies(change: Change) -> bool:
        is_own = attempt.handin and change.digest == attempt.handin.digest
        if change.kind != "mark" or change.value is None or is_own or change.digest not in others:
            return True
        answer = attempt.result.written(change.item)
        return bool(answer) and answer == others[change.digest].written(change.item)

    last = {(c.kind, c.item, c.digest * (c.kind == "floor")): c for c in changes if applies(c)}
    return [change for change in last.values() if change.value is not None]


def _adjusted(
    student: Student, attempt: Attempt, by_hand: Mapping[str, float], changes: list[Change]
) -> Grade:
    digest = attempt.handin.digest if attempt.handin else ""
    marks = {change.item: change for change in changes if change.kind != "floor"}
    floors = {c.item: c.value or 0 for c in changes if c.kind == "floor" and c.digest == digest}
    items = [replace(item, notes=list(item.notes)) for item in attempt.result.exercises]
    result = replace(
        attempt.result, exercises=items, notes=list(attempt.result.notes), adjustments=[]
    )
    for item in items:
        least = round(floors.get(item.name, 0) * item.max_score, 2)
        if override := marks.get(item.name):
            item.notes.append(f"Your instructor set this score. {override.reason}")
            item.score = override.value
        elif item.name in floors and (item.score is None or item.score < least):
            item.notes.append("This keeps the score that it had before a regrade.")
            item.score = least
    for name, maximum in by_hand.items():
        mark = marks.get(name)
        why = f"{name}, marked by hand{f': {mark.reason}' if mark and mark.reason else ''}"
        result.adjustments.append(Adjustment(name, why, mark.value if mark else None, maximum))

    share, subtotal = attempt.lateness.share, result.total
    if share is None:
        why = "The time of handing in is not known, so the late policy is not applied yet"
        result.adjustments.append(Adjustment("late", why, None))
    elif share:
        penalty = round(share * result.max_total, 2)
        penalty = penalty if subtotal is None else min(penalty, subtotal)
        result.adjustments.append(Adjustment("late", attempt.lateness.arithmetic, 0 - penalty))
    if override := marks.get(TOTAL):
        result.set_total = override.value
        result.notes.append(
            f"Your instructor set the total to {points(override.value)}. {override.reason}"
        )
    return Grade(student, attempt.handin, result, bool(share) and not override)
