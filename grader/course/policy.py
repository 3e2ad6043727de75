"""Late work. A penalty is worked out whenever it is needed, and is never stored."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.course.dates import moment
from grader.errors import StatgradeError

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Lateness:
    """`share` of the maximum is taken off. It is None where the time is not known."""

    share: float | None = 0.0
    arithmetic: str = ""
    is_cut_off: bool = False


@dataclass(frozen=True)
class Policy:
    zone: tzinfo | None
    due: datetime | None
    grace: timedelta
    penalty: float
    cutoff: datetime | None

    @classmethod
    def of(cls, zone: str, due: object, grace: float, penalty: float, cutoff: object) -> "Policy":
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
        return cls(place, deadline, timedelta(minutes=grace), penalty, last)

    @property
    def costs(self) -> bool:
        return bool(self.penalty or self.cutoff)

    def extended(self, who: str, extension: object) -> datetime:
        """A number of days, or a new due time."""
        if not self.due:
            raise StatgradeError("`extensions` need `due`.")
        if isinstance(extension, int | float) and 0 <= extension <= 1000:
            return self.due + extension * DAY
        return _setting(f"extensions.{who}", extension, self.zone) or self.due

    def closes(self, own_due: datetime | None) -> datetime | None:
        """When uploads end. Late ones are taken only where the policy provides for them."""
        if not self.due or (self.penalty and not self.cutoff):
            return None
        due = own_due or self.due
        # An extension moves the cut-off by as much.
        return max((self.cutoff or self.due) + (due - self.due), due + self.grace)

    def lateness(
        self, time: datetime | None, is_flagged: bool | None, own_due: datetime | None
    ) -> Lateness:
        due = own_due or self.due
        if not due or not self.costs:
            return Lateness()
        if time is None:
            return Lateness(0.0 if is_flagged is False else None)
        handed_in = f"Handed in {_shown(time, due)}"
        cutoff = self.cutoff and self.closes(own_due)
        if cutoff and time > cutoff:
            return Lateness(1.0, f"{handed_in}, after the cut-off of {_shown(cutoff, due)}", True)
        if time <= due + self.grace or not self.penalty:
            return Lateness()
        # By the clock, so that a change to summer time moves no deadline.
        days = math.ceil((time.astimezone(due.tzinfo) - due - self.grace) / DAY)
        sums = f"{days} day{'s' * (days > 1)} × {100 * self.penalty:g}% of the maximum"
        return Lateness(days * self.penalty, f"{handed_in}, due {_shown(due, due)}: {sums}")


def _setting(key: str, value: object, zone: tzinfo | None) -> datetime | None:
    try:
        return None if value is None else moment(value, zone)
    except ValueError as error:
        raise StatgradeError(f"`{key}`: {error}.") from None


def _shown(time: datetime, due: datetime) -> str:
    return time.astimezone(due.tzinfo).strftime("%Y-%m-%d %H:%M %Z")
