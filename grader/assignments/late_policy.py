"""Due times and late penalties. A penalty is worked out when it is needed, and never stored."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.errors import StatgradeError
from grader.lms.dates import local_moment, moment

DAY = timedelta(days=1)
MAX_EXTENSION_DAYS = 1000


@dataclass(frozen=True)
class Lateness:
    """What lateness costs, as a share of the maximum. It is None where the time is not known."""

    share: float | None = 0.0
    arithmetic: str = ""
    is_cut_off: bool = False


@dataclass(frozen=True)
class LatePolicy:
    """An assignment's rules for late work. Its times are in UTC.

    Days are counted on `clock`, the course's zone, so that summer time moves no deadline.
    """

    zone: tzinfo | None
    clock: tzinfo
    due: datetime | None
    grace: timedelta
    penalty: float
    cutoff: datetime | None

    @classmethod
    def of(cls, zone: str, due: object, grace: float, penalty: float, cutoff: object) -> Self:
        try:
            place = ZoneInfo(zone.strip().replace(" ", "_")) if zone else None
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise StatgradeError(
                f'There is no `zone` {zone!r}. Write one such as "Europe/Paris".'
            ) from None
        deadline, last = _setting("due", due, place), _setting("cutoff", cutoff, place)
        if not deadline and (penalty or grace or last):
            raise StatgradeError("`late_penalty`, `grace_minutes` and `cutoff` need `due`.")
        if deadline and last and last < deadline:
            raise StatgradeError("`cutoff` is before `due`.")
        clock = place or (deadline and local_moment(due, None).tzinfo) or UTC
        return cls(place, clock, deadline, timedelta(minutes=grace), penalty, last)

    @property
    def costs(self) -> bool:
        """Tell whether late work can lose points."""
        return bool(self.penalty or self.cutoff)

    def extended(self, who: str, extension: object) -> datetime:
        """Return the due time that an extension gives. It is a number of days, or a time."""
        if not self.due:
            raise StatgradeError("`extensions` need `due`.")
        if isinstance(extension, int | float) and 0 <= extension <= MAX_EXTENSION_DAYS:
            return self._moved(self.due, extension * DAY)
        due = _setting(f"extensions.{who}", extension, self.zone) or self.due
        if due < self.due:
            times = f"{self.shown(due)}, before the due time of {self.shown(self.due)}"
            raise StatgradeError(
                f"The extension for {who!r} ends at {times}. Correct or remove it."
            )
        return due

    def latest(self, extensions: Iterable[float | str]) -> datetime | None:
        """Return the latest due time that these give: each is days, or a time in ISO form."""
        if not (due := self.due):
            return None
        times = (
            datetime.fromisoformat(e) if isinstance(e, str) else self._moved(due, e * DAY)
            for e in extensions
        )
        return max((time for time in times if time > due), default=None)

    def closes(self, extension: datetime | None) -> datetime | None:
        """Return when uploads end. Late ones are taken only where the policy provides for them."""
        if not self.due or (self.penalty and not self.cutoff):
            return None
        due = max(extension or self.due, self.due)
        cutoff = self._moved(self.cutoff, self._between(self.due, due)) if self.cutoff else due
        return max(cutoff, due + self.grace)

    def lateness(
        self, time: datetime | None, is_flagged: bool | None, extension: datetime | None
    ) -> Lateness:
        """Work out what handing in at `time` costs. `is_flagged` is the LMS's own late flag."""
        if not self.due or not self.costs:
            return Lateness()
        if time is None:
            return Lateness(0.0 if is_flagged is False else None)
        due, handed_in = max(extension or self.due, self.due), f"Handed in {self.shown(time)}"
        cutoff = self.cutoff and self.closes(extension)
        if cutoff and time > cutoff:
            return Lateness(1.0, f"{handed_in}, after the cut-off of {self.shown(cutoff)}", True)
        if time <= due + self.grace or not self.penalty:
            return Lateness()
        # In the hour that repeats in autumn, late work can be early by the clock.
        days = max(math.ceil((self._between(due, time) - self.grace) / DAY), 1)
        sums = f"{days} day{'s' * (days > 1)} × {100 * self.penalty:g}% of the maximum"
        return Lateness(days * self.penalty, f"{handed_in}, due {self.shown(due)}: {sums}")

    def shown(self, time: datetime) -> str:
        return time.astimezone(self.clock).strftime("%Y-%m-%d %H:%M %Z")

    def _between(self, start: datetime, end: datetime) -> timedelta:
        return end.astimezone(self.clock) - start.astimezone(self.clock)

    def _moved(self, time: datetime, by: timedelta) -> datetime:
        return (time.astimezone(self.clock) + by).astimezone(UTC) if by else time


def _setting(key: str, value: object, zone: tzinfo | None) -> datetime | None:
    try:
        return None if value is None else moment(value, zone)
    except ValueError as error:
        raise StatgradeError(f"`{key}`: {error}.") from None
