"""When a game was played. Every date has this computer's time zone, so that any two compare.

A file that gives no zone is taken to be from that zone. No move depends on a date, so one that is
damaged or partial is None, and the game is still read.
"""

import re
from datetime import UTC, datetime, timedelta

_YEARS = range(1990, 2200)  # A date outside these is from a clock that was not set, or is damaged.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# Arbiter writes day.month.year.hour:minute:second, and then a spare digit and the milliseconds.
_ARBITER = re.compile(
    r"(\d\d?)\.(\d\d?)\.(\d{4})[. ](\d\d?):(\d\d?):(\d\d?)(?::\d(\d{0,3}))?", re.ASCII
)
_COUNT = re.compile(r"[0-9]{9,16}")
_ISO = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)


def _local(date: datetime) -> datetime | None:
    return date.astimezone() if date.year in _YEARS else None


def from_microseconds(count: int) -> datetime | None:
    """For a count since 1970 began in UTC."""
    return _local(_EPOCH + count * _MICROSECOND) if count < 10**16 else None


def to_microseconds(date: datetime) -> int:
    return (date - _EPOCH) // _MICROSECOND


def from_fields(*fields: int) -> datetime | None:
    """For the year, month, day, hour, minute, second and perhaps microsecond of a wall clock."""
    try:
        return _local(datetime(*fields))  # type: ignore[arg-type]
    except ValueError:
        return None


def from_text(text: str) -> datetime | None:
    """For Arbiter's form, ISO 8601, or the seconds, milliseconds or microseconds since 1970."""
    if found := _ARBITER.fullmatch(text):
        return from_fields(*map(int, found.group(3, 2, 1, 4, 5, 6)), int(found[7] or 0) * 1000)
    if _COUNT.fullmatch(text):  # At most one of the units gives a year that is believed.
        return from_microseconds(int(text) * 1000 ** ((16 - len(text)) // 3))
    try:
        return _local(datetime.fromisoformat(text)) if _ISO.match(text) else None
    except ValueError:
        return None
