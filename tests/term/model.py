"""This module works out a term's totals as the manual describes them, with nothing from `grader`.

A student is known here by a login that never changes, and a team by its object, so the model
matches no names: it is told what the instructor meant.
"""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count

DAY = timedelta(days=1)
OWN, LAB, WRITTEN, STYLE, TOTAL = "own", "wine_lab", "why_standardise", "style", "total"
WAITING, NO_GRADE = "waiting", "no grade"

tick = count().__next__


@dataclass(frozen=True)
class Work:
    """This is what a student hands in. Work with no shares tries no exercise."""

    draft: int
    own_shares: tuple  # one for each version of the key, in turn
    lab_share: float
    answer: str

    def shares(self, key):
        if not self.own_shares:
            return {OWN: 0, LAB: 0}
        return {OWN: self.own_shares[key % len(self.own_shares)], LAB: self.lab_share}


@dataclass(eq=False)
class Team:
    """A team has its members, and remembers how things stood when each leaver left."""

    name: str
    members: set = field(default_factory=set)
    entries: dict = field(default_factory=dict)  # member: (when, whether it had members then)
    leavers: dict = field(default_factory=dict)
    had: dict = field(default_factory=dict)  # member: the attempts kept from an earlier time in it


@dataclass
class Leaving:
    """This holds a team's attempts and extension, and the leaver's own, when someone left."""

    attempts: list
    team_days: int
    own_days: int


@dataclass(eq=False)
class Attempt:
    """An attempt is a team's, or else its sender's. Only a plain folder does not give its time."""

    work: Work
    sender: str
    way: str  # "folder", "lms" or "upload"
    true_time: datetime
    team: Team | None = None
    batch: int = 0
    was_in_times: bool = False
    marks: dict = field(default_factory=dict)  # item: (when it was given, its share or None)

    @property
    def time(self):
        return self.true_time if self.way != "folder" or self.was_in_times else None


@dataclass
class Terms:
    """These are the keys of an assignment file that bear on a total."""

    points: dict
    by_hand: dict
    due: datetime
    late_penalty: float
    cutoff_days: int | None
    attempt: str
    max_attempts: int
    extensions: dict = field(default_factory=dict)  # student: days

    @property
    def cutoff(self):
        return None if self.cutoff_days is None else self.due + DAY * self.cutoff_days

    @property
    def maxima(self):
        items = self.points | self.by_hand
        return items | {TOTAL: sum(items.values())}


class Assignment:
    """An assignment holds what was handed in and decided, and gives each student's total."""

    def __init__(self, name, terms):
        self.name, self.terms = name, terms
        self.attempts, self.forgotten, self.teams = [], [], []
        self.joined = {}  # a second record: its student
        self.key = 0
        self.keys_used, self.keys_kept = {}, {}  # work: the versions of the key that scored it
        self.overrides = {}  # (student, item): share
        self.marks_without_work = {}  # student: marks, as an attempt has them
        self.choices = {}  # the attempts that there were: the one that was chosen

    # Whose work is whose

    def person(self, record):
        return self.joined.get(record, record)

    def team_of(self, student):
        return next((team for team in self.teams if student in team.members), None)

    def teammates(self, student):
        return team.members if (team := self.team_of(student)) else {student}

    def work_of(self, team):
        return [attempt for attempt in self.attempts if team and attempt.team is team]

    def work_alone(self, student):
        return [a for a in self.attempts if not a.team and self.person(a.sender) == student]

    def leaving(self, student, attempt):
        """Return how a student left this attempt's team, if they kept the attempt."""
        leaving = attempt.team and attempt.team.leavers.get(student)
        return leaving if leaving and attempt in leaving.attempts else None

    def attempts_of(self, student):
        """List the attempts on which a student is graded, earliest first."""
        alone = self.work_alone(student)
        attempts = self.work_of(self.team_of(student)) or [
            a for a in self.attempts if a in alone or self.leaving(student, a)
        ]
        if all(attempt.time for attempt in attempts):
            return sorted(attempts, key=lambda attempt: attempt.time)
        return attempts

    def shares_with(self, one, other):
        attempts = set(self.attempts_of(one))
        return other in self.teammates(one) or not attempts.isdisjoint(self.attempts_of(other))

    def leave(self, student):
        if not (team := self.team_of(student)):
            return
        kept, team_days = self.work_of(team), self.extension(student)
        team.members.remove(student)
        if self.was_a_mistake(student, team):
            senders = {self.person(attempt.sender) for attempt in kept}
            own = [attempt for attempt in kept if self.person(attempt.sender) == student]
            kept = [attempt for attempt in kept if attempt in own + team.had[student]]
            is_kept_by_others = any(self.leaving(s, a) for s in team.leavers for a in kept)
            if not kept or (kept == own and team.members <= senders and not is_kept_by_others):
                for attempt in kept:
                    attempt.team = None
                team.leavers[student] = Leaving([], 0, 0)
                return
        team.leavers[student] = Leaving(kept, team_days, self.terms.extensions.get(student, 0))

    def was_a_mistake(self, student, team):
        """Tell whether a latecomer, or someone with earlier work, leaves with nothing new in."""
        (entered, is_latecomer), work = team.entries[student], self.work_of(team)
        had_work = (
            self.work_alone(student)
            or any(self.person(attempt.sender) == student for attempt in work)
            or any(t.leavers[student].attempts for t in self.teams if student in t.leavers)
        )
        return all(attempt.batch < entered for attempt in work) and (is_latecomer or had_work)

    def enter(self, team, *students):
        if team not in self.teams:
            self.teams.append(team)
        team.entries |= dict.fromkeys(students, (tick(), bool(team.members)))
        for student in students:
            team.members.add(student)
            team.had[student] = team.leavers.pop(student, Leaving([], 0, 0)).attempts
        if not self.work_of(team):
            for attempt in [a for member in team.members for a in self.work_alone(member)]:
                attempt.team = team

    def remove_groups(self):
        self.teams = []
        for attempt in self.attempts:
            attempt.team = None

    def join(self, record, student):
        for attempt in self.work_alone(record):
            attempt.team = self.team_of(student)
        self.joined[record] = student

    def separate(self, record):
        del self.joined[record]
        for attempt in self.attempts:
            if attempt.sender == record:
                attempt.team = None

    def forget(self, student):
        gone = self.work_of(self.team_of(student)) + self.work_alone(student)
        self.forgotten += gone
        self.attempts = [attempt for attempt in self.attempts if attempt not in gone]
        for team in self.teams:
            if student in team.leavers:
                team.leavers[student].attempts = []

    # Handing in and grading

    def take_download(self, way, files):
        """Add a download's new attempts. `files` has each one's sender, work and true time."""
        batch, new = tick(), []
        for sender, work, time in files:
            student = self.person(sender)
            own = [a for a in self.attempts + self.forgotten if self.person(a.sender) == student]
            seen = [
                attempt
                for attempt in self.attempts_of(student) + own
                if attempt.work == work and (way == "folder" or attempt.true_time == time)
            ]
            if not seen:
                new.append(Attempt(work, sender, way, time))
            elif all(attempt in self.forgotten for attempt in seen):
                self.forgotten.remove(seen[0])
                new.append(seen[0])
        for attempt in new:
            self._add(attempt, batch)
        self._grade(self.attempts)

    def take_upload(self, student, work, time):
        """Add an upload, and tell whether it was taken."""
        team, terms = self.team_of(student), self.terms
        attempts = self.work_of(team) if team else self.attempts_of(student)
        uploads = [a for a in self.attempts if a in attempts and a.way == "upload"]
        if uploads and (uploads[-1].sender, uploads[-1].work) == (student, work):
            return True
        closes = terms.cutoff or (None if terms.late_penalty else terms.due)
        if closes and time > closes + DAY * self.extension(student):
            return False
        if len(uploads) >= terms.max_attempts:
            return False
        self._add(attempt := Attempt(work, student, "upload", time), tick())
        self._grade([attempt])
        return True

    def regrade(self, never_lower):
        self._grade(self.attempts)
        self.keys_kept = dict(self.keys_used) if never_lower else {}

    def _add(self, attempt, batch):
        attempt.team, attempt.batch = self.team_of(self.person(attempt.sender)), batch
        self.attempts.append(attempt)

    def _grade(self, attempts):
        for attempt in attempts:
            self.keys_used[attempt.work] = {*self.keys_used.get(attempt.work, ()), self.key}

    # Marks and choices

    def choose(self, student, attempt):
        self.choices[frozenset(self.attempts_of(student))] = attempt

    def mark(self, student, item, share):
        if attempt := self.counted(student):
            if self.mark_of(student, item) != share:
                attempt.marks[item] = tick(), share
            return
        mates = [mate for mate in self.teammates(student) if not self.counted(mate)]
        if any(self.mark_of(mate, item) != share for mate in mates):
            for mate in self.teammates(student):
                self.marks_without_work.setdefault(mate, {})[item] = tick(), share

    def mark_of(self, student, item):
        """Return the mark of the work that counts, or of work with the same written answer."""
        if not (counted := self.counted(student)):
            return self.marks_without_work.get(student, {}).get(item, (0, None))[1]
        answer = counted.work.answer if item == WRITTEN else ""
        marks = [
            attempt.marks[item]
            for attempt in self.attempts_of(student)
            if item in attempt.marks
            if attempt.work == counted.work or (answer and attempt.work.answer == answer)
        ]
        return max(marks)[1] if marks else None

    def accepts_row(self, student, marked, copied_at):
        """Tell whether a row of a sheet still holds. Its marker saw `marked` at `copied_at`."""
        counted = self.counted(student)
        answer = counted.work.answer if counted else ""
        if counted is not marked and not (answer and answer == marked.work.answer):
            return False
        every = [self.marks_without_work.get(student, {})]
        every += [attempt.marks for attempt in self.attempts_of(student)]
        return all(marks[WRITTEN][0] < copied_at for marks in every if WRITTEN in marks)

    # Totals

    def extension(self, student):
        """Return the days of extension for what a student hands in now."""
        team = self.team_of(student)
        days = [self.terms.extensions.get(mate, 0) for mate in self.teammates(student)]
        return max(days + [leaving.own_days for leaving in (team.leavers.values() if team else ())])

    def time_allowed_for(self, student, attempt):
        """Return an attempt's time, less the extension that covers it."""
        days = self.terms.extensions.get(student, 0)
        if leaving := self.leaving(student, attempt):
            days = max(days, leaving.team_days)
        elif attempt.team:
            days = self.extension(student)
        return attempt.time - DAY * days

    def lacks_time(self, attempt):
        return not attempt.time and bool(self.terms.late_penalty or self.terms.cutoff)

    def is_cut_off(self, student, attempt):
        cutoff = self.terms.cutoff
        return bool(cutoff and attempt.time and self.time_allowed_for(student, attempt) > cutoff)

    def penalty(self, student, attempt):
        if not attempt or not attempt.time:
            return 0
        days = math.ceil((self.time_allowed_for(student, attempt) - self.terms.due) / DAY)
        share = 1 if self.is_cut_off(student, attempt) else max(0, days) * self.terms.late_penalty
        return share * self.terms.maxima[TOTAL]

    def score(self, student, attempt):
        """Add up an attempt's exercises, with any overrides and any scores that are kept."""
        keys = [self.key, *self.keys_kept.get(attempt.work, ())] if attempt else []
        score = 0
        for name, points in self.terms.points.items():
            share = max((attempt.work.shares(key)[name] for key in keys), default=0)
            score += self.overrides.get((student, name), share) * points
        return score

    def in_time(self, student):
        attempts = self.attempts_of(student)
        return [a for a in attempts if not self.is_cut_off(student, a)] or attempts[-1:]

    def chosen(self, student):
        return self.choices.get(frozenset(self.attempts_of(student)))

    def counted(self, student):
        """Return the attempt that counts, if there is one."""

        def worth(attempt):
            # One with no time may have no penalty. The total waits for it only if it could win.
            most = self.score(student, attempt) - self.penalty(student, attempt)
            return round(most, 6), not self.lacks_time(attempt)

        if not (attempts := self.in_time(student)):
            return None
        best = max(reversed(attempts), key=worth)
        by_rule = {"first": attempts[0], "latest": attempts[-1], "best": best}
        return self.chosen(student) or by_rule[self.terms.attempt]

    def doubt(self, student):
        """Say why the attempt that would count leaves the total waiting, if it does."""
        counted, attempts = self.counted(student), self.in_time(student)
        if counted and self.lacks_time(counted):
            return "no time"
        if not counted or self.chosen(student) or self.terms.attempt == "best":
            return ""
        if any(
            other.batch == counted.batch and other.work != counted.work
            for other in attempts
            if not (other.time and counted.time)
        ):
            return "no order"
        if not counted.work.own_shares and any(a.work.own_shares for a in attempts):
            return "no work"
        return ""

    def total(self, student):
        maxima, attempt = self.terms.maxima, self.counted(student)
        overrides = {
            i: self.overrides[student, i] for i in maxima if (student, i) in self.overrides
        }
        marks = {item: self.mark_of(student, item) for item in self.terms.by_hand}
        if not attempt and not overrides and all(mark is None for mark in marks.values()):
            return NO_GRADE
        if TOTAL in overrides:
            return overrides[TOTAL] * maxima[TOTAL]
        marks = {item: overrides.get(item, mark) for item, mark in marks.items()}
        if None in marks.values() or self.doubt(student):
            return WAITING
        by_hand = sum(share * maxima[item] for item, share in marks.items())
        return max(0, self.score(student, attempt) + by_hand - self.penalty(student, attempt))
