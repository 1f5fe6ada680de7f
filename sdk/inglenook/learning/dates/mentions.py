"""The ways in which English names a day, a week, a month, a season or a year.

A table over the standard library, since date parsers expect a date and find one in "I may".
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from inglenook.learning.dates.days import Days, easter, lasting, nearest, shifted, whole

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_FEASTS: dict[str, Callable[[int], Days]] = {
    "christmas eve": lambda year: lasting(date(year, 12, 24)),
    "christmas day": lambda year: lasting(date(year, 12, 25)),
    "boxing day": lambda year: lasting(date(year, 12, 26)),
    "christmas": lambda year: lasting(date(year, 12, 24), 3),
    "xmas": lambda year: lasting(date(year, 12, 24), 3),
    "new year's eve": lambda year: lasting(date(year, 12, 31)),
    "new year's day": lambda year: lasting(date(year, 1, 1)),
    "new year's": lambda year: lasting(date(year - 1, 12, 31), 2),
    "new year": lambda year: lasting(date(year - 1, 12, 31), 2),
    "valentine's day": lambda year: lasting(date(year, 2, 14)),
    "halloween": lambda year: lasting(date(year, 10, 31)),
    "easter": lambda year: lasting(easter(year) - timedelta(2), 4),
    "thanksgiving": lambda year: lasting(
        date(year, 11, 22 + (3 - date(year, 11, 22).weekday()) % 7)
    ),
}
_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: number for number, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
    **{"couple": 2, "few": 3, "several": 4},
}
_STEPS = {"last": -1, "past": -1, "next": 1}

_UNIT = "day|night|week|fortnight|month|quarter|year|decade"
_COUNT = (
    rf"\d{{1,5}}(?:\.\d)?|(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_SMALL.replace(' ', '|')}))?|"
    rf"{_SMALL.replace(' ', '|')}|(?:a )?(?:couple(?: of)?|few)|several|half an?|an?"
)
LENGTH = (
    r"(?:(?:about|around|almost|nearly|roughly|over|just|only|exactly|more than) ){0,2}"
    rf"(?P<count>(?:{_COUNT})(?: and a half)?)(?: more)? (?P<unit>{_UNIT})s?(?P<half> and a half)?"
)
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend)"
_SEASON = f"(?P<season>{'|'.join(_SEASONS)})"
_FEAST = f"(?P<feast>{'|'.join(_FEASTS)})"
_WHICH = r"(?:(?:this )?(?P<which>this|next|last|coming|past) )?"
# A number that counts something is no date: "in 2000 words", "may 3 people come".
_NO_AMOUNT = (
    r"(?![.,:]\d|%|\+| ?[ap]\.?m\b| (?!(?:was|has|his|this)\b)[a-z]{2,}s\b| (?:people|km|kg|mg)\b)"
)
_YEAR = rf"(?P<year>(?:19|2[01])\d\d){_NO_AMOUNT}"
_OF_YEAR = rf"(?:,? (?:of )?(?:{_YEAR}|(?P<which_year>this|next|last) year))?"
_TH = "(?:st|nd|rd|th)"
_DAYS = rf"(?P<day>\d\d?){_TH}?(?:(?: ?[-–] ?| (?:to|until|till|through|and) )(?:the )?(?P<to>\d\d?){_TH}?)?"
_NAMED_DAY = r"(?:[a-z]{3,6}day,? )?(?:the )?"
_NO_NOUN = r"(?= ?(?:$|[^\w ])| (?:i|we|and|but|so|to|until|till|for|at|with|in|because)\b)"

Parts = dict[str, str]
_Reading = Callable[[Parts, date, bool], Days]


class Mention(NamedTuple):
    start: int
    end: int
    parts: Parts
    reading: _Reading

    @property
    def recurs(self) -> bool:
        """Whether the words leave open which March or Friday is meant."""
        pinned = self.parts.keys() & {"which", "which_year", "which_week", "year"}
        return self.reading in (_yearly, _weekly, _monthly) and not pinned

    def days(self, today: date, *, ahead: bool) -> Days:
        """Raises ValueError or OverflowError if the calendar has no such day."""
        return self.reading(self.parts, today, ahead)


def mentions_in(lowered: str) -> list[Mention]:
    """In order. Of two that overlap, the earlier and then the longer is kept."""
    found = [
        Mention(*match.span(), {k: v for k, v in match.groupdict().items() if v}, reading)
        for pattern, reading in _TABLE
        for match in pattern.finditer(lowered)
    ]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def length_of(parts: Parts) -> tuple[float, str]:
    """The count and the unit in a match of LENGTH."""
    count = parts.get("count") or "a"
    if count.startswith("half"):
        return 0.5, parts["unit"]
    words = re.split("[ -]", count)
    number = float(words[0]) if count[0].isdigit() else sum(_NUMBERS.get(w, 0) for w in words) or 1
    return number + (0.5 if "half" in words or parts.get("half") else 0), parts["unit"]


def _chosen(
    turns: Iterator[Days], parts: Parts, today: date, ahead: bool, *, current: bool
) -> Days:
    which = parts.get("which")
    if which in _STEPS:
        return nearest(turns, today, ahead=which == "next", current=False)
    return nearest(turns, today, ahead=ahead or which == "coming", current=current or bool(which))


def _possible(turn: Callable[[int], Days], numbers: range) -> Iterator[Days]:
    for number in numbers:
        with suppress(ValueError):  # not every year has a 29 February
            yield turn(number)


def _days_of(parts: Parts, month: date) -> Days:
    first = month.replace(day=int(parts["day"]))
    last = month.replace(day=int(parts.get("to", first.day)))
    # "From the 28th to the 3rd of May" begins in April.
    return Days(first if first <= last else shifted(first, -1, "month"), lasting(last).end)


def _yearly(parts: Parts, today: date, ahead: bool) -> Days:
    def turn(year: int) -> Days:
        if "feast" in parts:
            return _FEASTS[parts["feast"]](year)
        if "season" in parts:
            return lasting(date(year, _SEASONS[parts["season"]], 1), 3, "month")
        month = date(year, _MONTHS.index(parts["month"][:3]) + 1, 1)
        return _days_of(parts, month) if "day" in parts else whole("month", month)

    if "year" in parts:
        return turn(int(parts["year"]))
    if "which_year" in parts:
        return turn(today.year + _STEPS.get(parts["which_year"], 0))
    turns = _possible(turn, range(today.year - 8, today.year + 9))
    return _chosen(turns, parts, today, ahead, current=True)


def _monthly(parts: Parts, today: date, ahead: bool) -> Days:
    def turn(step: int) -> Days:
        return _days_of(parts, shifted(today, step, "month"))

    if "which" in parts:
        return turn(_STEPS.get(parts["which"], 0))
    return nearest(_possible(turn, range(-2, 3)), today, ahead=ahead, current=True)


def _weekly(parts: Parts, today: date, ahead: bool) -> Days:
    weekend = parts["weekday"] == "weekend"
    offset = 5 if weekend else _WEEKDAYS.index(parts["weekday"][:3])

    def turn(step: int) -> Days:
        return lasting(whole("week", today).start + timedelta(7 * step + offset), 1 + weekend)

    if "which_week" in parts:
        return turn(_STEPS.get(parts["which_week"], 0))
    if weekend and parts.get("which") == "next":
        return turn(1)
    # On a Friday, "on Friday" is not today.
    return _chosen(map(turn, (-1, 0, 1)), parts, today, ahead, current=weekend)


def _after_weekday(parts: Parts, today: date, ahead: bool) -> Days:
    return lasting(shifted(_weekly(parts, today, True).start, *length_of(parts)))


def _written(parts: Parts, today: date, ahead: bool) -> Days:
    year, month = int(parts["year"]), int(parts["mm"])
    if "dd" not in parts:
        return whole("month", date(year, month, 1))
    return lasting(date(year, month, int(parts["dd"])))


def _slashed(parts: Parts, today: date, ahead: bool) -> Days:
    month, day = sorted((int(parts["one"]), int(parts["other"])))
    if month != day <= 12:
        raise ValueError("The day and the month could be either way round.")
    return lasting(date(int(parts["year"]), month, day))


def _year(parts: Parts, today: date, ahead: bool) -> Days:
    return lasting(date(int(parts["year"]), 1, 1), 10 if "decade" in parts else 1, "year")


def _stepped(unit: str | None = None, step: int | None = None) -> _Reading:
    def reading(parts: Parts, today: date, ahead: bool) -> Days:
        named = unit or parts["unit"]
        steps = _STEPS.get(parts.get("which", ""), 0) if step is None else step
        return whole(named, shifted(today, steps, named))

    return reading


def _counted(sign: int) -> _Reading:
    def reading(parts: Parts, today: date, ahead: bool) -> Days:
        count, unit = length_of(parts)
        finer = "month" if count % 1 and unit == "year" else unit
        return whole(finer, shifted(today, sign * count, unit))

    return reading


def _stretch(parts: Parts, today: date, ahead: bool) -> Days:
    count, unit = length_of(parts)
    if parts.get("which") in ("last", "past"):
        return Days(shifted(today, -count, unit), lasting(today).end)
    return Days(today, lasting(shifted(today, count, unit)).end)


_TABLE: list[tuple[re.Pattern[str], _Reading]] = [
    (re.compile(rf"(?<![\w$£€#/.])(?:{pattern})(?!\w)"), reading)
    for pattern, reading in [
        (r"(?<!-)(?P<year>\d{4})[-/](?P<mm>\d\d)[-/](?P<dd>\d\d)(?:t[\d:]{2,8}z?)?(?!-)", _written),
        (r"(?P<one>\d\d?)[/.](?P<other>\d\d?)[/.](?P<year>\d{4})", _slashed),
        (r"(?P<year>\d{4})-(?P<mm>0\d|1[0-2])(?!-)", _written),
        (rf"{_NAMED_DAY}{_DAYS} (?:of )?{_MONTH}{_OF_YEAR}", _yearly),
        (rf"{_NAMED_DAY}{_MONTH}\.? (?:the )?{_DAYS}\b{_NO_AMOUNT}{_OF_YEAR}", _yearly),
        (rf"{_WHICH}(?:{_MONTH}|(?P<the>the )?{_SEASON}|{_FEAST}){_OF_YEAR}", _yearly),
        (rf"(?P<which_year>this|next|last) year,? in (?:{_MONTH}|(?:the )?{_SEASON})", _yearly),
        (rf"the {_DAYS} of (?P<which>this|next|last) month", _monthly),
        (rf"{_NAMED_DAY}(?<=the ){_DAYS}(?<=[a-z]){_NO_NOUN}", _monthly),
        (rf"{_WHICH}(?:the )?{_WEEKDAY}(?: (?:of )?(?P<which_week>this|next|last) week)?", _weekly),
        (rf"(?P<which_week>this|next|last) week,? on {_WEEKDAY}", _weekly),
        (rf"{LENGTH} from {_WEEKDAY}", _after_weekday),
        (rf"{_YEAR}", _year),
        (r"the (?:early |mid-?|late )?(?P<year>(?:19|20)\d0)(?P<decade>'?s)", _year),
        (r"today|tonight|this (?:morning|afternoon|evening)", _stepped("day", 0)),
        (r"tomorrow", _stepped("day", 1)),
        (r"yesterday|last night", _stepped("day", -1)),
        (rf"the (?P<unit>{_UNIT}) after (?:next|tomorrow)", _stepped(step=2)),
        (rf"the (?P<unit>{_UNIT}) before (?:last|yesterday)", _stepped(step=-2)),
        (r"(?P<which>this|next|last) (?P<unit>week|month|quarter|year)", _stepped()),
        (r"the (?:end|rest) of the (?P<unit>day|week|month|quarter|year)", _stepped()),
        (r"in the new year", _stepped("year", 1)),
        (rf"{LENGTH} (?:ago|back)", _counted(-1)),
        (rf"{LENGTH} from (?:now|today)", _counted(1)),
        (rf"(?P<onward>in) {LENGTH}(?:'s?)?(?: time)?", _counted(1)),
        (rf"(?:the|this) (?P<which>next|coming|last|past) {LENGTH}(?! of)", _stretch),
        (
            r"(?:the|this) (?P<which>next|coming|last|past) (?P<unit>week|fortnight|month|year|decade)(?! of)",
            _stretch,
        ),
        (rf"(?:for another|within|for(?= \w+ more)) {LENGTH}(?! of)", _stretch),
    ]
]
