"""The ways in which English names a day, a week, a month, a season or a year.

A table over the standard library, since date parsers expect a date and find one in "I may".
"""

import re
from datetime import date
from typing import NamedTuple

from inglenook.detect.dates import readings
from inglenook.detect.dates.days import Days
from inglenook.detect.dates.lengths import LENGTH, UNIT

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend)"
_SEASON = f"(?P<season>{'|'.join(readings.SEASONS)})"
_FEAST = f"(?P<feast>{'|'.join(readings.FEASTS)})"
_WHICH = r"(?:(?:this )?(?P<which>this|next|last|coming|past) )?"
# A number that counts something is no date: "in 2000 words", "may 3 people come".
_NO_AMOUNT = (
    r"(?![.,:]\d|%|\+| ?[ap]\.?m\b| (?!(?:was|has|his|this)\b)[a-z]{2,}s\b| (?:people|km|kg|mg)\b)"
)
_YEAR = rf"(?P<year>(?:19|2[01])\d\d){_NO_AMOUNT}"
_OF_YEAR = rf"(?:,? (?:of )?(?:{_YEAR}|(?P<which_year>this|next|last) year))?"
_TH = "(?:st|nd|rd|th)"
_TO = r"(?: ?[-–] ?| (?:to|until|till|through|and) )"
_DAYS = rf"(?P<day>\d\d?){_TH}?(?:{_TO}(?:the )?(?P<to>\d\d?){_TH}?)?"
_RUNNING = r"(?:the|this) (?P<which>next|coming|last|past)"
_NAMED_DAY = r"(?:[a-z]{3,6}day,? )?(?:the )?"
_NO_NOUN = r"(?= ?(?:$|[^\w ])| (?:i|we|and|but|so|to|until|till|for|at|with|in|because)\b)"


class Mention(NamedTuple):
    start: int
    end: int
    parts: readings.Parts
    reading: readings.Reading

    @property
    def recurs(self) -> bool:
        """Whether the words leave open which March or Friday is meant."""
        pinned = self.parts.keys() & {"which", "which_year", "which_week", "year"}
        return self.reading in (readings.yearly, readings.weekly, readings.monthly) and not pinned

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


_TABLE: list[tuple[re.Pattern[str], readings.Reading]] = [
    (re.compile(rf"(?<![\w$£€#/.])(?:{pattern})(?!\w)"), reading)
    for pattern, reading in [
        (
            r"(?<!-)(?P<year>\d{4})[-/](?P<mm>\d\d)[-/](?P<dd>\d\d)(?:t[\d:]{2,8}z?)?(?!-)",
            readings.written,
        ),
        (r"(?P<one>\d\d?)[/.](?P<other>\d\d?)[/.](?P<year>\d{4})", readings.slashed),
        (r"(?P<year>\d{4})-(?P<mm>0\d|1[0-2])(?!-)", readings.written),
        (rf"{_NAMED_DAY}{_DAYS} (?:of )?{_MONTH}{_OF_YEAR}", readings.yearly),
        (rf"{_NAMED_DAY}{_MONTH}\.? (?:the )?{_DAYS}\b{_NO_AMOUNT}{_OF_YEAR}", readings.yearly),
        (rf"{_WHICH}(?:{_MONTH}|(?P<the>the )?{_SEASON}|{_FEAST}){_OF_YEAR}", readings.yearly),
        (
            rf"(?P<which_year>this|next|last) year,? in (?:{_MONTH}|(?:the )?{_SEASON})",
            readings.yearly,
        ),
        (rf"the {_DAYS} of (?P<which>this|next|last) month", readings.monthly),
        (rf"{_NAMED_DAY}(?<=the ){_DAYS}(?<=[a-z]){_NO_NOUN}", readings.monthly),
        (
            rf"{_WHICH}(?:the )?{_WEEKDAY}(?: (?:of )?(?P<which_week>this|next|last) week)?",
            readings.weekly,
        ),
        (rf"(?P<which_week>this|next|last) week,? on {_WEEKDAY}", readings.weekly),
        (rf"{LENGTH} from {_WEEKDAY}", readings.after_weekday),
        (rf"{_YEAR}", readings.year_or_decade),
        (
            r"the (?:early |mid-?|late )?(?P<year>(?:19|20)\d0)(?P<decade>'?s)",
            readings.year_or_decade,
        ),
        (r"today|tonight|this (?:morning|afternoon|evening)", readings.stepped("day", 0)),
        (r"tomorrow", readings.stepped("day", 1)),
        (r"yesterday|last night", readings.stepped("day", -1)),
        (rf"the (?P<unit>{UNIT}) after (?:next|tomorrow)", readings.stepped(step=2)),
        (rf"the (?P<unit>{UNIT}) before (?:last|yesterday)", readings.stepped(step=-2)),
        (r"(?P<which>this|next|last) (?P<unit>week|month|quarter|year)", readings.stepped()),
        (r"the (?:end|rest) of the (?P<unit>day|week|month|quarter|year)", readings.stepped()),
        (r"in the new year", readings.stepped("year", 1)),
        (rf"{LENGTH} (?:ago|back)", readings.counted(-1)),
        (rf"{LENGTH} from (?:now|today)", readings.counted(1)),
        (rf"(?P<onward>in) {LENGTH}(?:'s?)?(?: time)?", readings.counted(1)),
        (rf"{_RUNNING} {LENGTH}(?! of)", readings.stretch),
        (
            rf"{_RUNNING} (?P<unit>week|fortnight|month|year|decade)(?! of)",
            readings.stretch,
        ),
        (rf"(?:for another|within|for(?= \w+ more)) {LENGTH}(?! of)", readings.stretch),
    ]
]
