"""When each attempt was handed in, and which of a student's attempts is the later one."""

from collections import defaultdict
from datetime import datetime

from grader.assignments.late_policy import Lateness
from grader.assignments.settings import Settings
from grader.gradebook.schema import WEB, Attempt, Student, Team
from grader.intake.attempts import content_of
from grader.intake.records import AssignmentRecords
from grader.lms.dates import known_time


def time_of(attempt: Attempt, settings: Settings) -> datetime | None:
    """Return an attempt's time: from the `times` file, or else from its download or worksheet."""
    if listed := attempt.listed_times:
        return datetime.fromisoformat(listed[0 if settings.attempt == "first" else -1])
    return None if listed is None else _own_time(attempt, settings)


def lateness_of(attempt: Attempt, settings: Settings, extension: datetime | None) -> Lateness:
    policy, time = settings.policy, time_of(attempt, settings)
    # The LMS's flag belongs to these very files, whereas a time may be another attempt's.
    is_early = time and policy.due and time <= policy.due
    if attempt.is_late is False or (attempt.is_late and is_early):
        time = None
    lateness = policy.lateness(time, attempt.is_late, extension)
    if lateness.is_cut_off and attempt.listed_times:
        # An earlier attempt that was never downloaded would count in its place.
        earliest = datetime.fromisoformat(attempt.listed_times[0])
        return lateness if policy.lateness(earliest, None, extension).is_cut_off else Lateness(None)
    return lateness


def in_order(attempts: list[Attempt], settings: Settings) -> tuple[list[Attempt], bool]:
    """Sort attempts from first to last, and tell whether it is certain which one the rule takes."""
    times = [time_of(attempt, settings) for attempt in attempts]
    return _sorted(attempts, times, attempts[:1] if settings.attempt == "first" else attempts[-1:])


def store_times(records: AssignmentRecords, rows: list[tuple[Student, datetime]] | None) -> None:
    """Give each attempt its time from a Moodle worksheet, and from the rows of the `times` file."""
    for own in (row for row in records.participants if row.roster_time):
        # A worksheet has only the time of the last attempt, so that is stored with its files.
        attempts = records.attempts_of(own.student)
        is_new = own.roster_time not in (attempt.roster_time for attempt in attempts)
        # A draft can be submitted later with the same files, and then that time counts.
        if attempts and is_new and attempts[-1].roster_time in ("", own.draft_time):
            attempts[-1].roster_time = own.roster_time
    if rows is None:
        return
    by_owner: dict[Team | Student, list[tuple[Student, str]]] = defaultdict(list)
    for student, time in rows:
        by_owner[_owner_of_row(records, student, time.isoformat())].append(
            (student.person, time.isoformat())
        )
    for owner, attempts in records.owned.items():
        if not records.settings.times:
            for attempt in attempts:
                attempt.listed_times = []
        elif owner in by_owner:
            _match_rows(attempts, by_owner[owner], records.settings)


def _own_time(attempt: Attempt, settings: Settings) -> datetime | None:
    return known_time(attempt.time or attempt.roster_time, settings.policy.zone)


def _sorted(
    attempts: list[Attempt], times: list[datetime | None], asked: list[Attempt]
) -> tuple[list[Attempt], bool]:
    """Sort attempts, and tell whether the places of the `asked` ones are certain."""
    if len(attempts) < 2:
        return attempts, True
    if len(known := [time for time in times if time]) == len(attempts):
        return [a for _, a in sorted(zip(known, attempts), key=lambda pair: pair[0])], True
    is_one_lms = {attempt.system for attempt in attempts} == {attempts[0].system} - {WEB}
    if is_one_lms and all(attempt.serial for attempt in attempts):
        return sorted(attempts, key=lambda attempt: attempt.serial), True
    has_unreadable_time = any(a.time and not known_time(a.time, None) for a in attempts)
    time_by_attempt = dict(zip(attempts, times))
    came_together = any(
        one.batch == other.batch and content_of(one) != content_of(other)
        for one in attempts
        for other in attempts
        if one.batch in {attempt.batch for attempt in asked}
        and not (time_by_attempt[one] and time_by_attempt[other])
    )
    return attempts, not has_unreadable_time and not came_together


def _owner_of_row(records: AssignmentRecords, student: Student, time: str) -> Team | Student:
    """Return whose attempt a row is about. A time stays with its team when the student leaves."""
    former = [a for p in records.teams.left_by(student) for a in records.owned.get(p.team, ())]
    current = records.attempts_of(student)
    everything = [*current, *records.owned.get(student.person, ()), *former]
    holders = [attempt for attempt in everything if attempt.listed_times == [time]]
    attempt = next(iter(holders + current[-1:]), None)
    return (attempt.team or attempt.student.person) if attempt else student.person


def _match_rows(
    attempts: list[Attempt], rows: list[tuple[Student, str]], settings: Settings
) -> None:
    """Share out one owner's rows among their attempts. Where that is unclear, none is guessed."""
    times = sorted({time for _, time in rows})
    attempts, is_certain = _sorted(attempts, [_own_time(a, settings) for a in attempts], attempts)
    own_row = _senders_rows(attempts, rows)
    if sorted(own_row.values()) == times:
        attempts = sorted(attempts, key=own_row.__getitem__)
    elif not is_certain:  # teammates' files in one folder are in the order of their own rows
        own_row |= {a: time for a in attempts for time in _certain(a) if time in times}
        attempts = sorted(attempts, key=lambda attempt: (attempt.batch, own_row[attempt]))
    if len(times) == len(attempts):
        for attempt, time in zip(attempts, times):
            attempt.listed_times = [time]
        return
    # With too many or too few rows, an attempt keeps a time that is known to be its own.
    unmatched = []
    for attempt in attempts:
        own = _own_time(attempt, settings)
        known = [*_certain(attempt), *([own.isoformat()] if own else [])]
        if held := next((time for time in known if time in times), None):
            attempt.listed_times = [held]
            times.remove(held)
        else:
            unmatched.append(attempt)
    if len(times) < len(unmatched):
        # The file may list only the newest attempts, or only those that Canvas calls late.
        newest = unmatched[len(unmatched) - len(times) :]
        unmatched = [attempt for attempt in unmatched if not _certain(attempt)] or newest
        if len(times) < len(unmatched) and any(a.is_late is False for a in unmatched):
            unmatched = [attempt for attempt in unmatched if attempt.is_late is not False]
    spare = len(times) - len(unmatched)
    for place, attempt in enumerate(unmatched):
        attempt.listed_times = (
            times[place : place + spare + 1] if spare >= 0 else None if times else []
        )
    known_times = [time for attempt in attempts for time in _certain(attempt)]
    if known_times != sorted(known_times):  # a row that is left over belongs to another attempt
        for attempt in unmatched:
            attempt.listed_times = None


def _senders_rows(attempts: list[Attempt], rows: list[tuple[Student, str]]) -> dict[Attempt, str]:
    """Pair each sender's attempts with their own rows, from the newest back while rows last."""
    own: dict[Student, list[str]] = defaultdict(list)
    for student, time in sorted(set(rows), key=lambda row: row[1]):
        own[student].append(time)
    return {a: (own[a.student.person] or [""]).pop() for a in reversed(attempts)}


def _certain(attempt: Attempt) -> list[str]:
    listed = attempt.listed_times or []
    return listed if len(listed) == 1 else []
