"""The time that an English statement refers to, by the calendar of whoever said it."""

import re
from datetime import date, datetime, time
from itertools import pairwise
from typing import NamedTuple

from inglenook.detect.dates.days import Days, lasting, shifted
from inglenook.detect.dates.lengths import LENGTH, length_of
from inglenook.detect.dates.lookalikes import PAST, is_habit, is_time, lead_of
from inglenook.detect.dates.mentions import Mention, mentions_in
from inglenook.errors import InputError

__all__ = ["Period", "period_in"]

# Far more than one statement. Reading no further bounds the time.
_MAX_CHARS = 2000
_UNTIL = ("until", "till", "til", "through")
_TO = re.compile(r" ?[-–] ?| (?:to|until|till|til|through) ")
_FOR = re.compile(rf"\bfor {LENGTH}\b(?! ago| old| an? (?:day|week|month|year)| every| each| per)")
_SO_FAR = re.compile(r"(?:'ve|\bhave|\bhas|\bive)(?:n't)? (?!to\b|an?\b)|\bbeen\b")
_UNDER_WAY = re.compile(r"(?:'m|'re|\bam|\bare) (?:in|on|at|away|here|off (?!to)|staying)")


class Period(NamedTuple):
    """`end` is the first moment after it."""

    start: datetime
    end: datetime


def period_in(text: str, said: datetime, *, ahead: bool) -> Period | None:
    """`ahead` is true for a plan: a bare "in March" is then the next one, and not the last.

    What has gone on up to now ("since 2019") ends at `said`, and what goes on from now
    ("until June") starts there. Seasons are those of the northern hemisphere.
    """
    if said.utcoffset() is None:
        raise InputError("The time at which something was said needs a time zone.")
    lowered = " ".join(text[:_MAX_CHARS].lower().replace("’", "'").split())
    try:
        return _period(lowered, said, ahead)
    except (ValueError, OverflowError):  # the calendar has no such day
        return None


def _period(lowered: str, said: datetime, ahead: bool) -> Period | None:
    mentions = [m for m in mentions_in(lowered) if not is_habit(m, lowered, ahead=ahead)]
    for first, last in pairwise(mentions):
        if _is_range(first, last, lowered, ahead):
            onward = ahead or (lead_of(last, lowered) in _UNTIL and not PAST.search(lowered))
            days = _range(first, last, said.date(), onward)
            return _aware(days, said) if days.start < days.end else None
    stay = _FOR.search(lowered)
    periods = [
        _led(mention, lowered, stay, said, ahead)
        for mention in mentions
        if is_time(mention, lowered, ahead=ahead)
    ]
    if not periods:
        return _open_stay(stay, lowered, said, ahead) if stay else None
    # "Yesterday I booked a trip for March" is a plan for March.
    return max(periods, key=lambda period: period.end) if ahead else periods[0]


def _is_range(first: Mention, last: Mention, lowered: str, ahead: bool) -> bool:
    lead, joint = lead_of(first, lowered), lowered[first.end : last.start]
    if lead == "between":
        return joint == " and "
    opened = lead == "from" or is_time(first, lowered, ahead=ahead)
    return opened and bool(_TO.fullmatch(joint))


def _range(first: Mention, last: Mention, today: date, ahead: bool) -> Days:
    """An end that could be any March or Friday is the one nearest to the other end."""
    if last.recurs and (ahead or not first.recurs):
        start = first.days(today, ahead=ahead).start
        return Days(start, last.days(start, ahead=True).end)
    closing = last.days(today, ahead=ahead)
    if not first.recurs:
        return Days(first.days(today, ahead=ahead).start, closing.end)
    return Days(first.days(closing.start, ahead=False).start, closing.end)


def _led(
    mention: Mention, lowered: str, stay: re.Match[str] | None, said: datetime, ahead: bool
) -> Period:
    """The mention's days, as its preposition and any length of stay stretch them."""
    lead, today = lead_of(mention, lowered), said.date()
    if lead == "since":
        period = _aware(mention.days(today, ahead=False), said)
        return Period(period.start, said) if period.start < said else period
    if lead in _UNTIL or (ahead and lead in ("by", "before")):
        onward = ahead or not PAST.search(lowered)
        period = _aware(mention.days(today, ahead=onward), said)
        return Period(said, period.end) if onward and said < period.end else period
    days = mention.days(today, ahead=ahead)
    if stay and not mention.start <= stay.end() - 1 < mention.end:
        count, unit = length_of(stay.groupdict())
        # A week in March is within March. A longer stay may begin on the last day named.
        if "count" in mention.parts or shifted(days.start, count, unit) >= days.end:
            days = Days(days.start, shifted(days.end, count, unit))
    return _aware(days, said)


def _open_stay(stay: re.Match[str], lowered: str, said: datetime, ahead: bool) -> Period | None:
    """A length with no date tells the time only if it runs up to now, or from now."""
    count, unit = length_of(stay.groupdict())
    today = said.date()
    if not ahead and _SO_FAR.search(lowered):
        return Period(_aware(lasting(shifted(today, -count, unit)), said).start, said)
    if _UNDER_WAY.search(lowered):
        return Period(said, _aware(lasting(shifted(today, count, unit)), said).end)
    return None


def _aware(days: Days, said: datetime) -> Period:
    if days.start == date.min or days.end == date.max:
        raise OverflowError("In another zone this would be off the calendar.")
    return Period(*(datetime.combine(day, time(), said.tzinfo) for day in days))
