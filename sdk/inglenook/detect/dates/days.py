"""Calendar arithmetic on runs of whole days."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

_DAYS_IN = {"day": 1, "night": 1, "week": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "decade": 120}


class Days(NamedTuple):
    """`end` is the first day after them."""

    start: date
    end: date


def shifted(day: date, count: float, unit: str) -> date:
    if unit in _DAYS_IN:
        return day + timedelta(round(count * _DAYS_IN[unit]))
    months, part = divmod(count * _MONTHS_IN[unit], 1)
    year, month = divmod(day.year * 12 + day.month - 1 + int(months), 12)
    last = monthrange(year, month + 1)[1]
    return date(year, month + 1, min(day.day, last)) + timedelta(round(part * 30))


def lasting(start: date, count: float = 1, unit: str = "day") -> Days:
    return Days(start, shifted(start, count, unit))


def whole(unit: str, day: date) -> Days:
    """The unit in which the day falls. Weeks begin on Monday."""
    if unit in ("week", "fortnight"):
        return lasting(day - timedelta(day.weekday()), 1, "week")
    if unit in _MONTHS_IN:
        months = min(_MONTHS_IN[unit], 12)
        return lasting(date(day.year, (day.month - 1) // months * months + 1, 1), months, "month")
    return lasting(day)


def nearest(turns: Iterable[Days], today: date, *, ahead: bool, current: bool) -> Days:
    """The next or last turn of something that recurs. `current` admits the one under way."""
    if ahead:
        return min(t for t in turns if (t.end if current else t.start) > today)
    return max(t for t in turns if (t.start if current else t.end) <= today)


def easter(year: int) -> date:
    """Western Easter Sunday, by the Gregorian computus."""
    century = year // 100
    moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * (year % 19) + 15) % 30
    moon -= moon == 29 or (moon == 28 and year % 19 > 10)
    full = date(year, 3, 21) + timedelta(moon)
    return full + timedelta(7 - full.isoweekday() % 7)
