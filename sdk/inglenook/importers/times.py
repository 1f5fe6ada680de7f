"""Times, in whichever way an export spells them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from dateutil import parser

from inglenook.errors import InputError

_YEARS = range(1970, 2200)
_MAX_CHARS = 80
_MOST_SECONDS = 10**10  # a greater number counts milli-, micro- or nanoseconds
_NUMBER = re.compile(r"\d{9,20}(?:\.\d*)?")
_YEAR_FIRST = re.compile(r"\d{4}\D")
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{4}")  # nobody puts the month first in these
# JavaScript's "GMT+0100 (CET)" is ahead of UTC, which POSIX would take to be behind it.
_GMT_OFFSET = re.compile(r"(?:GMT|UTC)(?=[-+]\d)| \(.*\)$")
_ZONE_HOURS = {
    "EST": -5,
    "CST": -6,
    "MST": -7,
    "PST": -8,
    "CET": 1,
    "EDT": -4,
    "CDT": -5,
    "MDT": -6,
    "PDT": -7,
    "CEST": 2,
    "BST": 1,
}


def moment_in(value: object, name: str) -> datetime | None:
    """Its own offset is kept. UTC becomes the local zone, in which "yesterday" was meant."""
    if value in (None, 0) or (isinstance(value, str) and not value.strip()):
        return None
    readings: set[datetime] = set()
    with suppress(ValueError, ArithmeticError, LookupError, OSError):
        readings = {each if each.utcoffset() else each.astimezone() for each in _readings(value)}
    if len(readings) > 1:
        raise InputError(f"`{name}` may have the day or the month first. Write it as 2024-03-31.")
    if not readings or (moment := readings.pop()).year not in _YEARS:
        raise InputError(f"`{name}` is not a time from {_YEARS[0]} to {_YEARS[-1]}.")
    return moment


def _readings(value: object) -> list[datetime]:
    if isinstance(value, str) and len(value := value.strip()) <= _MAX_CHARS:
        return [_since_epoch(float(value))] if _NUMBER.fullmatch(value) else _spelt(value)
    return [_since_epoch(value)] if isinstance(value, int | float) and value is not True else []


def _since_epoch(number: float) -> datetime:
    for _ in range(3):
        number /= 1000 if number > _MOST_SECONDS else 1
    return datetime.fromtimestamp(number, UTC)


def _spelt(text: str) -> list[datetime]:
    with suppress(ValueError):
        return [datetime.fromisoformat(text)]
    text = _GMT_OFFSET.sub("", text)
    orders = (
        [False] if _YEAR_FIRST.match(text) else [True] if _DOTTED.match(text) else [False, True]
    )
    # What the text leaves out comes from the default, so a whole date reads alike with both.
    one, other = (
        [_parsed(text, day_first, datetime(2000 + n, n, n)) for day_first in orders]  # noqa: DTZ001
        for n in (1, 3)
    )
    return one if one == other else []


def _parsed(text: str, day_first: bool, default: datetime) -> datetime:
    parsed: datetime = parser.parse(text, default=default, dayfirst=day_first, tzinfos=_zone)
    return parsed


def _zone(name: str | None, offset: int | None) -> timezone | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    return timezone(timedelta(hours=_ZONE_HOURS[name])) if name else None
