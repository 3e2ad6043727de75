"""Dates and times as people and systems spell them. Nothing ambiguous is guessed."""

import contextlib
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, tzinfo
from functools import lru_cache

from dateutil import parser

NUMERIC = re.compile(r"(?<![\d./-])(\d{1,2})([./-])(\d{1,2})\2\d{2,4}\b")
# What a text leaves out is taken from one of these, and so shows as a difference between them.
DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3, 23))
ISO = re.compile(r"\d{4}-\d\d-\d\dT")
END_OF_DAY = time(23, 59)


def is_day_first(texts: Iterable[str]) -> bool | None:
    """Tell the order of day and month from one file's dates, or None if they do not show it."""
    found = [m for text in texts if (m := NUMERIC.search(text))]
    orders = {True for m in found if int(m[1]) > 12 or m[2] == "."}
    orders |= {False for m in found if int(m[3]) > 12}
    return orders.pop() if len(orders) == 1 else None


def moment(
    value: object, zone: tzinfo | None, *, day_first: bool | None = None, needs_time: bool = False
) -> datetime:
    """Read a time, to the minute, and return it in UTC. Raises ValueError with the cause.

    A date alone is the end of that day. In UTC, times compare rightly even within the hour that
    repeats in autumn, which Python's comparison of two times in one zone does not.
    """
    local = local_moment(value, zone, day_first=day_first, needs_time=needs_time)
    return local.astimezone(UTC).replace(second=0, microsecond=0)


@lru_cache(2**14)
def known_time(text: str, zone: tzinfo | None) -> datetime | None:
    """Read a time that an LMS wrote, or return None if it is empty or in another language."""
    with contextlib.suppress(ValueError):
        value = datetime.fromisoformat(text) if ISO.match(text) else text  # which is much quicker
        return moment(value, zone or UTC, needs_time=True) if text else None
    return None


def local_moment(
    value: object, zone: tzinfo | None, *, day_first: bool | None = None, needs_time: bool = False
) -> datetime:
    """Read a time as `moment` does, but leave it in the zone that it was given in."""
    if isinstance(value, str):
        value = _parsed(value, zone, is_day_first([value]) if day_first is None else day_first)
    if not isinstance(value, date):
        raise ValueError(f"{value!r} is not a date, such as 2027-03-01 23:59")
    if not isinstance(value, datetime):
        if needs_time:
            raise ValueError(f"{value} has no time of day")
        value = datetime.combine(value, END_OF_DAY)
    if not (value.tzinfo or zone):
        raise ValueError(f'{value} has no time zone. Set `zone`, such as "America/New_York"')
    return value if value.tzinfo else value.replace(tzinfo=zone)


def _parsed(text: str, zone: tzinfo | None, day_first: bool | None) -> date:
    def named_zone(name: str | None, offset: int | None) -> tzinfo | int | None:
        if name in ("UTC", "GMT", "Z"):
            return UTC
        # dateutil reads "UTC+2" as POSIX does, which is the opposite of what people mean.
        if offset is not None and re.search("(UTC|GMT) ?[-+]", text):
            return -offset
        own = {datetime(2000, month, 1, tzinfo=zone).tzname() for month in (1, 7)} if zone else ()
        if name and offset is None and name not in own:
            raise ValueError
        return offset

    numeric = NUMERIC.search(text)
    if numeric and day_first is None and int(numeric[1]) != int(numeric[3]):
        raise ValueError(
            f"in {text!r} the day and the month could be either way round; write 2027-03-01"
        )
    try:
        first, second = (
            parser.parse(text, default=d, dayfirst=bool(numeric and day_first), tzinfos=named_zone)
            for d in DEFAULTS
        )
    except (ValueError, OverflowError):
        raise ValueError(
            f"{text!r} cannot be read as a date and time; write 2027-03-01 23:59"
        ) from None
    if first.date() != second.date():
        raise ValueError(f"{text!r} lacks a day, a month or a year")
    # In the hour that repeats, the zone's winter name says that the second one is meant.
    again = first.replace(tzinfo=zone, fold=1)
    if not first.tzinfo and zone and re.search(rf"\b{re.escape(again.tzname() or '')}\b", text):
        first = first.replace(fold=1)
    return first if first.hour == second.hour else first.date()
