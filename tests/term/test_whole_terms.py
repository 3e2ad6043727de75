"""This test plays whole terms in random order, and holds the gradebook to a model of the manual.

It is seeded and short. `TERMS=10000 pytest tests/term` plays that many fresh terms instead, and
`-s` shows how often each situation arose.
"""

import contextlib
import copy
import itertools
import os
import tempfile
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, event, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture.engine import ConjectureRunner
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from hypothesis.statistics import collector, describe_statistics
from term.driver import NAMES, STRAY, Driver, take_shortcuts
from term.model import (
    DAY,
    LAB,
    NO_GRADE,
    OWN,
    STYLE,
    TOTAL,
    WAITING,
    WRITTEN,
    Assignment,
    Team,
    Terms,
    Work,
    tick,
)

from grader.errors import StatgradeError

TERMS, SEEDED_TERMS, STEPS = os.environ.get("TERMS"), 25, 12
EVERYONE = [*NAMES, STRAY]
DUE = datetime(2027, 1, 12, 23, 59)
ROUNDING = 0.011

# A pick stands for one of whatever there is to choose from when its step is played.
picks = st.sampled_from(range(60))
shares = st.sampled_from([1, 0.5, 0, 0.25, 0.75])
sometimes = st.sampled_from([False, False, False, True])
hours = st.sampled_from([1, 7, 20, 30])
new_works = st.sampled_from(
    [
        (own, lab, answer)
        for own in [(1, 0.5, 0), (0.5, 1, 0.25), (0, 0.75, 1), (0.75, 0.25, 0.5)]
        for lab in (1, 0.5)
        for answer in ("Proline.", "Magnesium.")
    ]
    + [((), 0, "")] * 2
)
works = st.booleans().flatmap(lambda is_new: new_works if is_new else new_works | picks)
downloads = st.lists(st.tuples(picks, works), min_size=1, max_size=4)
ways = st.sampled_from(["lms", "folder"])
groupings = st.tuples(*[st.sampled_from([1, 2, 0, 1, 2, 3])] * len(NAMES))
KEYS = {
    "points": [{OWN: 10, LAB: 10}, {OWN: 20, LAB: 4}, {OWN: 2, LAB: 50}],
    "by_hand": [{}, {WRITTEN: 4}, {}, {WRITTEN: 8}, {STYLE: 2}, {WRITTEN: 4, STYLE: 6}],
    "due": [DUE, DUE - DAY, DUE + 2 * DAY],
    "late_penalty": [0, 0.1, 0.4],
    "cutoff_days": [None, None, 0, 2],
    "attempt": ["latest", "best", "first", "latest"],
    "max_attempts": [100, 2],
}
all_terms = st.fixed_dictionaries({key: st.sampled_from(values) for key, values in KEYS.items()})


def pick(number, options):
    options = list(options)
    return options[number % len(options)] if options else None


@dataclass
class Term:
    """This is all that the test knows of a term, which a restore takes back to an earlier day."""

    assignments: list = field(default_factory=list)
    ids: dict = field(default_factory=dict)  # of all who have been on a roster
    enrolled: set = field(default_factory=set)
    rosters: list = field(default_factory=list)
    downloads: list = field(default_factory=list)
    sheets: list = field(default_factory=list)
    has_stray: bool = False
    unapplied: set = field(default_factory=set)  # assignments whose edit no command has seen yet
    totals: dict = field(default_factory=dict)  # the product's, after the last step
    known: dict = field(default_factory=dict)  # the totals as staff last saw or were told them


class WholeTerm(RuleBasedStateMachine):
    """Each rule does one thing to both the product and the model."""

    def __init__(self, root):
        super().__init__()
        self.driver, self.term, self.saved = Driver(root), Term(), None
        self.now, self.drafts = DUE - 2 * DAY, []
        self.may_move, self.numbers = set(), itertools.count(4)

    def teardown(self):
        self.driver.stop()

    @initialize(
        terms=st.tuples(all_terms, all_terms),
        count=st.sampled_from([1, 1, 1, 2]),
        extensions=st.dictionaries(st.sampled_from(list(NAMES)[:3]), st.sampled_from([1, 2])),
        size=st.sampled_from([5, 4, 3]),
        grouping=groupings,
        has_teams=st.sampled_from([True, True, False]),
        way=ways,
        download=downloads,
    )
    def begin(self, terms, count, extensions, size, grouping, has_teams, way, download):
        for number, keys in enumerate(terms[:count], 1):
            keys = keys | {"extensions": extensions}
            self.term.assignments.append(hw := Assignment(f"hw{number}", Terms(**keys)))
            self.driver.write_key(hw.name, hw.key)
            self.write_terms(hw)
        self.import_roster({login: f"S{next(self.numbers)}" for login in list(NAMES)[:size]}, True)
        for hw in self.term.assignments[1:]:
            self.driver.apply_files(hw.name)
        if has_teams:
            self.set_groups(0, grouping)
        self.download(0, way, download, 1, False)

    # What the rules share

    def assignment(self, number):
        """Pick an assignment, and mostly the first, so that things pile up in it."""
        return self.term.assignments[-1 if number % 4 == 3 else 0]

    def with_work(self, hw):
        return [student for student in EVERYONE if hw.attempts_of(student)]

    def later(self, hours):
        self.now += timedelta(hours=hours, minutes=1)
        return self.now

    def work(self, drawn):
        """Make new work, or for a pick take earlier work, which may be someone else's."""
        if isinstance(drawn, int) and self.drafts:
            return pick(drawn, self.drafts)
        parts = ((1, 0), 1, "Proline.") if isinstance(drawn, int) else drawn
        self.drafts.append(Work(len(self.drafts), *parts))
        return self.drafts[-1]

    @contextlib.contextmanager
    def about(self, hw, *students, applies_files=True):
        """Let a step move the totals of these students, and of all who share with them."""

        def allow():
            people = [hw.person(student) for student in students]
            sharing = [s for s in EVERYONE if any(hw.shares_with(s, other) for other in people)]
            self.may_move |= {(hw.name, student) for student in [*students, *sharing]}

        allow()
        yield
        allow()
        if applies_files:
            self.term.unapplied.discard(hw.name)

    @contextlib.contextmanager
    def changing_nothing(self, *but):
        before = self.driver.content()
        yield
        after = self.driver.content()
        for table in before.keys() - set(but):
            assert before[table] == after[table], f"{table}: {set(before[table]) ^ {*after[table]}}"

    def write_terms(self, hw):
        self.driver.write_terms(hw.name, hw.terms, has_groups=bool(hw.teams))
        self.term.unapplied.add(hw.name)

    def apply_files(self, hw):
        if hw.name in self.term.unapplied:
            self.driver.apply_files(hw.name)
            self.term.unapplied.remove(hw.name)

    # Rosters

    def import_roster(self, ids, replaces_class):
        term = self.term
        self.driver.take_roster(ids, replaces_class)
        if replaces_class or ids not in term.rosters:
            term.enrolled = set(ids) | (set() if replaces_class else term.enrolled)
            term.ids |= ids
        term.rosters.append(ids)
        term.unapplied.clear()

    @rule(who=picks, corrects_id=st.booleans(), replaces_class=st.booleans(), twice=sometimes)
    def change_roster(self, who, corrects_id, replaces_class, twice):
        term, student = self.term, pick(who, reversed(NAMES))
        ids = {login: term.ids[login] for login in term.enrolled}
        if student not in term.ids or corrects_id or len(ids) == 1:
            event("roster: " + ("corrected id" if student in term.ids else "addition"))
            ids[student] = f"S{next(self.numbers)}"
        elif student in ids:
            event("roster: removal")
            del ids[student]
            replaces_class = True
        else:
            event("roster: return")
            ids[student] = term.ids[student]
        self.import_roster(ids, replaces_class)
        if twice:
            with self.changing_nothing("rosters"):
                self.import_roster(ids, replaces_class)

    @rule(which=picks, replaces_class=st.booleans())
    def import_old_roster(self, which, replaces_class):
        self.import_roster(pick(which, self.term.rosters), replaces_class)

    @precondition(lambda self: self.term.has_stray)
    @rule(who=picks)
    def join_or_separate(self, who):
        joined = self.term.assignments[0].joined.get(STRAY)
        student = joined or pick(who, self.term.ids)
        event("records: " + ("separated" if joined else "joined"))
        if joined:
            self.driver.separate(STRAY)
        else:
            self.driver.join(STRAY, student)
        for hw in self.term.assignments:
            with self.about(hw, STRAY, student):
                if joined:
                    hw.separate(STRAY)
                else:
                    hw.join(STRAY, student)
            self.term.known.pop((hw.name, STRAY), None)

    # Teams

    def write_groups(self, hw, mistyped=None):
        rows = [
            ("nobody" if member == mistyped else pick(place, [member, NAMES[member]]), team.name)
            for team in hw.teams
            for place, member in enumerate(sorted(team.members))
        ]
        self.driver.write_groups(hw.name, rows)
        self.write_terms(hw)
        self.apply_files(hw)

    @rule(which=picks, grouping=groupings)
    def set_groups(self, which, grouping):
        """Give the assignment a file of groups, or remove the one that it has."""
        self.apply_files(hw := self.assignment(which))
        with self.about(hw, *EVERYONE):
            if hw.teams:
                event("teams: removed")
                hw.remove_groups()
            else:
                for number in sorted(set(grouping) - {0}):
                    if members := [s for s, n in zip(self.term.ids, grouping) if n == number]:
                        hw.enter(Team(f"Team {number}"), *members)
            self.write_groups(hw)

    def has_teams(self):
        return any(hw.teams for hw in self.term.assignments)

    def with_teams(self, which):
        hw = pick(which, (hw for hw in self.term.assignments if hw.teams))
        self.apply_files(hw)
        return hw

    @precondition(has_teams)
    @rule(which=picks, who=picks, where=picks, mistyped=st.none() | picks)
    def move(self, which, who, where, mistyped):
        hw, student = self.with_teams(which), pick(who, self.term.ids)
        old = hw.team_of(student)
        # A team is known by its members, so another name for a team of one makes no other team.
        own = [t for t in hw.teams if (t.members or set(t.leavers)) == {student}]
        left = own or [t for t in hw.teams if student in t.leavers]
        teams = [t for t in hw.teams if t is not old and (t.members or t in left)]
        fresh = [] if own else [Team(f"Team {next(self.numbers)}")]
        new = pick(where, [*teams, *fresh, *([None] if old else [])])
        if hw.work_of(old):
            event("teams: someone leaves one that has work")
        if new and hw.attempts_of(student):
            event(f"teams: someone with work joins one {'with' if hw.work_of(new) else 'without'}")
        with self.about(hw, student):
            hw.leave(student)
            if new:
                hw.enter(new, student)
            # Without a row for the leaver, a mistyped one would keep them in their team.
            others = [m for t in hw.teams if new or t is not old for m in sorted(t.members)]
            others = [member for member in others if member != student]
            self.write_groups(hw, None if mistyped is None else pick(mistyped, others))

    @precondition(has_teams)
    @rule(which=picks, renumbers=st.booleans(), mistyped=st.none() | picks)
    def rename_teams(self, which, renumbers, mistyped):
        hw = self.with_teams(which)
        teams = [team for team in hw.teams if team.members]
        names = [team.name if renumbers else f"Team {next(self.numbers)}" for team in teams]
        for team, name in zip(teams, names[1:] + names[:1]):
            team.name = name
        event("teams: " + ("renumbered" if renumbers and len(teams) > 1 else "renamed"))
        others = [m for team in teams if len(team.members) > 1 for m in sorted(team.members)]
        self.write_groups(hw, None if mistyped is None else pick(mistyped, others))

    # Work

    def grade(self, hw, way, files):
        with self.about(hw, *(sender for sender, _, _ in files)):
            self.driver.grade(hw.name, way, files)
            hw.take_download(way, files)

    @rule(which=picks, way=ways, download=downloads, after=hours, twice=sometimes)
    def download(self, which, way, download, after, twice):
        hw, senders = self.assignment(which), EVERYONE if way == "folder" else NAMES
        drawn = sorted({pick(who, senders): work for who, work in download}.items())
        files = [(sender, self.work(work), self.later(after)) for sender, work in drawn]
        self.term.has_stray |= any(sender == STRAY for sender, _ in drawn)
        self.term.downloads.append((hw, way, files))
        self.grade(hw, way, files)
        if twice:
            with self.changing_nothing():
                self.grade(hw, way, files)

    @rule(which=picks)
    def grade_old_download(self, which):
        hw, way, files = pick(which, self.term.downloads)
        forgotten = len(hw.forgotten)
        self.grade(hw, way, files)
        if len(hw.forgotten) < forgotten:
            event("work: forgotten work returns")

    @rule(which=picks, who=picks, work=works, after=hours)
    def upload(self, which, who, work, after):
        hw, student = self.assignment(which), pick(who, sorted(self.term.enrolled))
        work, time = self.work(work), self.later(after)
        is_taken = self.driver.upload(hw.name, student, work, time)
        with self.about(hw, student, applies_files=is_taken):
            assert is_taken == hw.take_upload(student, work, time)
        event(f"work: upload {'taken' if is_taken else 'refused'}")

    @rule(which=picks, only_new=st.booleans())
    def list_times(self, which, only_new):
        """Write the true times of each team's or student's attempts, where rows can say them."""
        hw, rows, listed = self.assignment(which), [], set()
        for student in self.term.ids:
            attempts = hw.work_of(hw.team_of(student)) or hw.work_alone(student)
            times = [attempt.true_time for attempt in attempts]
            senders = {hw.person(attempt.sender) for attempt in attempts}
            is_plain = senders <= hw.teammates(student) and times == sorted(set(times))
            if is_plain and set(attempts) == set(hw.attempts_of(student)):
                listed.update(attempts)
        with self.about(hw, *(attempt.sender for attempt in listed)):
            for attempt in (attempt for attempt in hw.attempts if attempt in listed):
                if not (only_new and attempt.was_in_times):
                    rows.append((attempt.sender, attempt.true_time))
                if not attempt.time:
                    event("work: a time from the times file")
                attempt.was_in_times = True
            self.driver.write_times(hw.name, rows)
            self.write_terms(hw)
            self.apply_files(hw)

    @rule(which=picks, who=picks)
    def forget(self, which, who):
        hw = self.assignment(which)
        if student := pick(who, self.with_work(hw)):
            if any(attempt.was_in_times for attempt in hw.attempts):
                self.driver.write_times(hw.name, [])  # a spare row would go to the next attempt
            with self.about(hw, student):
                self.driver.forget(hw.name, student)
                hw.forget(student)

    # Decisions

    def give_mark(self, hw, student, item, share):
        with self.about(hw, student):
            self.driver.give(hw.name, student, item, share, is_override=False)
            hw.mark(student, item, share)

    @rule(which=picks, who=picks, what=picks, share=shares | st.none(), whole_class=st.booleans())
    def mark(self, which, who, what, share, whole_class):
        hw = self.assignment(which)
        graded = [student for student in EVERYONE if hw.total(student) != NO_GRADE]
        if graded and (item := pick(what, hw.terms.by_hand)):
            unmarked = (student for student in graded if hw.mark_of(student, item) is None)
            for student in unmarked if whole_class else [pick(who, graded)]:
                self.give_mark(hw, student, item, share)

    @precondition(lambda self: any(WRITTEN in hw.terms.by_hand for hw in self.term.assignments))
    @rule(which=picks, share=shares, imports=st.booleans(), corrected=st.none() | picks)
    def fill_in_sheet(self, which, share, imports, corrected):
        hw = pick(which, (hw for hw in self.term.assignments if WRITTEN in hw.terms.by_hand))
        points = {"points": share * hw.terms.by_hand[WRITTEN]}
        rows = {s: row | points for s, row in self.driver.sheet(hw.name).items() if hw.counted(s)}
        if rows:
            seen = {student: hw.counted(student) for student in rows}
            self.term.sheets.append((hw, tick(), share, seen, list(rows.values())))
            if imports:
                self.import_sheet(-1, twice=corrected is None)
            if corrected is not None:
                event("sheet: imported after someone else has marked")
                self.give_mark(hw, pick(corrected, rows), WRITTEN, 0.125)
                self.import_sheet(-1, twice=False)

    @precondition(lambda self: self.term.sheets)
    @rule(which=picks, twice=sometimes)
    def import_sheet(self, which, twice):
        hw, copied_at, share, seen, rows = pick(which, self.term.sheets)
        if WRITTEN not in hw.terms.by_hand:
            return
        people = {record: hw.person(record) for record in seen}
        accepted = [s for r, s in people.items() if hw.accepts_row(s, seen[r], copied_at)]
        event("sheet: " + ("all rows hold" if len(accepted) == len(seen) else "a row is stale"))
        with self.about(hw, *accepted):
            self.driver.import_sheet(hw.name, copied_at, rows)
            for student in accepted:
                hw.mark(student, WRITTEN, share)
        if twice:
            with self.changing_nothing():
                self.driver.import_sheet(hw.name, copied_at, rows)

    @rule(which=picks, who=picks, what=picks, share=shares)
    def override(self, which, who, what, share):
        hw, student = self.assignment(which), pick(who, self.term.ids)
        item = pick(what, hw.terms.maxima)
        self.driver.give(hw.name, student, item, share, is_override=True)
        hw.overrides[student, item] = share
        self.may_move.add((hw.name, student))
        self.term.unapplied.discard(hw.name)

    def standing_overrides(self):
        every = ((hw, *key) for hw in self.term.assignments for key in hw.overrides)
        return [(hw, student, item) for hw, student, item in every if item in hw.terms.maxima]

    @precondition(standing_overrides)
    @rule(which=picks)
    def take_override_back(self, which):
        hw, student, item = pick(which, self.standing_overrides())
        event("override: taken back")
        self.driver.give(hw.name, student, item, None, is_override=True)
        del hw.overrides[student, item]
        self.may_move.add((hw.name, student))
        self.term.unapplied.discard(hw.name)

    def with_choice(self):
        return [(hw, s) for hw in self.term.assignments for s in EVERYONE if hw.attempts_of(s)[1:]]

    @precondition(with_choice)
    @rule(who=picks, number=picks)
    def choose_attempt(self, who, number):
        hw, student = pick(who, self.with_choice())
        place, attempt = pick(number, [*enumerate(hw.attempts_of(student), 1), (None, None)])
        with self.about(hw, student):
            self.driver.choose(hw.name, student, place)
            hw.choose(student, attempt)

    # The assignment

    @rule(which=picks, key=st.sampled_from(list(KEYS)), value=picks, is_served=st.booleans())
    def edit(self, which, key, value, is_served):
        hw = self.assignment(which)
        values = [each for each in KEYS[key] if each != getattr(hw.terms, key)]
        with self.about(hw, *EVERYONE):
            hw.terms = replace(hw.terms, **{key: pick(value, values)})
        self.write_terms(hw)
        if is_served:
            self.apply_files(hw)

    @rule(which=picks, who=picks, days=st.sampled_from([2, 1, 5, 0]), is_served=st.booleans())
    def extend(self, which, who, days, is_served):
        hw, student = self.assignment(which), pick(who, sorted(self.term.enrolled))
        with self.about(hw, student):
            extensions = hw.terms.extensions | {student: days}
            hw.terms.extensions = {login: n for login, n in extensions.items() if n}
        self.write_terms(hw)
        if is_served:
            self.apply_files(hw)

    @rule(which=picks, changes_key=st.sampled_from([True, True, False]), never_lower=st.booleans())
    def regrade(self, which, changes_key, never_lower):
        hw = self.assignment(which)
        with self.about(hw, *EVERYONE):
            hw.key += changes_key
            self.driver.write_key(hw.name, hw.key)
            self.driver.regrade(hw.name, never_lower)
            hw.regrade(never_lower)

    # What must change nothing

    @rule(which=picks, everyone=st.booleans())
    def export(self, which, everyone):
        hw, term = self.assignment(which), self.term
        ids = {s: term.ids[s] for s in (term.ids if everyone else term.enrolled)}
        totals = {s: hw.total(s) for s in ids if hw.total(s) not in (WAITING, NO_GRADE)}
        expected = {s: 100 * total / hw.terms.maxima[TOTAL] for s, total in totals.items()}
        with self.changing_nothing():
            if expected:
                event("export: grades written")
                assert self.driver.export(hw.name, ids) == pytest.approx(expected, abs=0.1)
                self.check_told(dict(term.known), [hw.name])
            else:
                with pytest.raises(StatgradeError, match="no grade to export"):
                    self.driver.export(hw.name, ids)

    @rule()
    def report_term(self):
        with self.changing_nothing():
            cells = self.driver.term()
        self.check_told(dict(self.term.known), cells)
        for (name, student), total in self.term.totals.items():
            words = {WAITING: "pending", NO_GRADE: None}
            assert cells[name].get(student) == (words[total] if total in words else f"{total[0]:g}")

    @rule(what=st.sampled_from(["restart", "rename", "move", "backup", "backup"]), which=picks)
    def keep_house(self, what, which):
        event(f"course: {what}")
        if what == "rename":
            self.driver.rename(self.assignment(which).name, f"hw{next(self.numbers)}")
        elif what == "backup" or (what == "move" and self.saved):
            self.back_up_or_go_back()
        elif what == "move":
            with self.changing_nothing():
                self.driver.back_up()
                self.driver.restore()
        else:
            with self.changing_nothing():
                self.driver.stop()
                self.driver.start()

    def back_up_or_go_back(self):
        if self.saved:
            event("course: an earlier backup restored")
            self.driver.restore()
            self.term, self.saved = self.saved, None
        else:
            self.driver.back_up()
            self.saved = copy.deepcopy(self.term)

    # What holds after every step

    @invariant()
    def totals_are_right(self):
        term, before = self.term, self.term.totals
        # Reading applies any edit that no command has seen yet, and must then undo it.
        with self.changing_nothing() if term.unapplied else contextlib.nullcontext():
            term.totals = {
                (hw.name, student): total
                for hw in term.assignments
                for student, total in self.driver.totals(hw.name).items()
            }
        for hw in term.assignments:
            for student in EVERYONE:
                self.check_total(hw, student, term.totals[hw.name, student])
                note_situation(hw, student)
        moved = {key for key, total in before.items() if total != term.totals[key]}
        assert moved <= self.may_move, "a total moved because of someone else"
        self.check_told(term.known, {hw.name for hw in term.assignments} - term.unapplied)
        self.may_move = set()

    def check_total(self, hw, student, found):
        expected = hw.total(student)
        if found not in (WAITING, NO_GRADE):
            found, maximum = found
            assert 0 <= found <= maximum == hw.terms.maxima[TOTAL]
        is_number = not isinstance(found, str) and not isinstance(expected, str)
        is_right = abs(found - expected) < ROUNDING if is_number else found == expected
        assert is_right, f"{student} has {found} in {hw.name}, and the model gives {expected}"

    def check_told(self, known, names):
        """Follow what was told from the totals that staff knew, and arrive at those of now."""
        is_joined, told = STRAY in self.term.assignments[0].joined, set()
        for name, student, before, after in self.driver.told:
            if student != STRAY or not is_joined:
                event("told: a total changed")
                last = known.get((name, student))
                assert last == before or not isinstance(last, tuple), f"{student} had {last}"
                known[name, student] = after
                told.add((name, student))
        self.driver.told.clear()
        for key, total in self.term.totals.items():
            if key[0] in names:
                if key in told or isinstance(known.get(key), tuple):
                    assert known[key] == total, f"{key} is {total}, and staff know {known[key]}"
                known[key] = total


def note_situation(hw, student):
    """Count the situations that decide a total, for the statistics."""
    attempt, total = hw.counted(student), hw.total(student)
    if doubt := hw.doubt(student):
        event(f"total waits: {doubt}")
    if not attempt or total == WAITING:
        return
    attempts, kept = hw.attempts_of(student), hw.keys_kept.get(attempt.work, ())
    share = attempt.work.shares(hw.key)[OWN]
    situations = {
        "a teammate's work": attempt.team and attempt.sender != student,
        "a former team's work": hw.leaving(student, attempt),
        "a joined record's work": attempt.sender in hw.joined,
        "a late penalty": hw.penalty(student, attempt),
        "an attempt cut off": any(hw.is_cut_off(student, each) for each in attempts),
        "a teammate's extension": hw.extension(student) > hw.terms.extensions.get(student, 0),
        "a chosen attempt": hw.chosen(student),
        "a kept score": any(attempt.work.shares(key)[OWN] > share for key in kept),
        "a mark": any(hw.mark_of(student, item) is not None for item in hw.terms.by_hand),
        "an override": any(login == student for login, _ in hw.overrides),
        f"the {hw.terms.attempt} of several": len(attempts) > 1,
    }
    for situation in filter(situations.get, situations):
        event(f"total has {situation}")


def test_whole_terms(monkeypatch):
    take_shortcuts(monkeypatch)
    # Hypothesis would spend most of its terms on near copies of earlier ones, many cut short.
    monkeypatch.setattr(ConjectureRunner, "generate_mutations_from", lambda *_: None, raising=False)
    how = settings(
        max_examples=int(TERMS or SEEDED_TERMS),
        derandomize=not TERMS,
        stateful_step_count=STEPS,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking a term takes minutes, and it is short already
        report_multiple_bugs=False,
        print_blob=True,
    )
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as root,
        collector.with_value(lambda statistics: print(describe_statistics(statistics))),
    ):
        run_state_machine_as_test(lambda: WholeTerm(Path(root)), settings=how)
