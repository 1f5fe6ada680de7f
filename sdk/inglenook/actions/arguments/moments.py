"""Dates and times, as of the moment of the request, and an end as of its start."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from inglenook.actions.arguments.choosing import Choices
from inglenook.actions.arguments.clocks import DAWN, clock_in, is_past_midnight
from inglenook.actions.arguments.days import Outlook, days_in
from inglenook.actions.arguments.fields import MOMENTS, Field
from inglenook.actions.arguments.numbers import amount_in
from inglenook.actions.arguments.units import DAY, MONTH
from inglenook.actions.arguments.words import Words
from inglenook.actions.arguments.zones import zone_after
from inglenook.detect.dates.days import shifted
from inglenook.detect.dates.mentions import mentions_in
from inglenook.tailor.style.prose import any_of

_LOOKS_BACK = any_of(
    r"logs?|logged|record an?|expenses?|spent|paid|bought|did|went|since|ago|yesterday|history",
    r"transactions|statements?|happened|occurred|incident|claim|taken|purchased?|received",
)
_IS_PAST = any_of(r"(?:issu|order|start|visit|creat|modifi|post)ed|seen|since")
_IS_AHEAD = any_of(r"due|deadline|expir\w+|remind\w*|new|next")
_OF_BIRTH = any_of("birth|dob|born|birthdate")
_ENDS = any_of(
    r"end\w*|until|till|to|through|return\w*|check ?out|before|drop ?off|finish",
    "last (?:day|night|date)",
)
_BOUNDS = any_of("since|earliest|until|till|through")
_RUNS_FROM_NOW = any_of(r"until|till|due|deadline|expir\w+")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d)?(?:z|[+-]\d\d:\d\d)?")
_FROM_TODAY = re.compile(r"\b(?:in|within|from|ago)\b")
_HAS_A_MONTH = re.compile(r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_HAS_A_YEAR = re.compile(r"\d{4}")
_LAYOUTS = {"dd/mm/yyyy": "%d/%m/%Y", "mm/dd/yyyy": "%m/%d/%Y", "dd-mm-yyyy": "%d-%m-%Y"}


class _Moment(NamedTuple):
    day: date | None = None
    clock: time | None = None


def _is_a_length(words: Words) -> bool:
    """As "three nights" is, and "in three days" and "three hours ago" are not."""
    amount, led = amount_in(words), words.lowered[max(0, words.start - 3) : words.end]
    return bool(amount and amount.unit and not _FROM_TODAY.search(led))


class Calendar:
    """`setting` says what the request is for, which tells past from future and am from pm."""

    def __init__(self, choices: Choices, setting: str, now: datetime) -> None:
        self._choices = choices
        self._setting = setting.lower()
        self._now = now
        moments = [field for field in choices if field.kind in MOMENTS]
        self._ends = [
            field
            for field in moments
            if _ENDS.search(field.name) or _is_a_length(choices[field][0])
        ]
        self._starts = [field for field in moments if field not in self._ends]

    def written(self, field: Field, words: Words) -> Iterator[str]:
        """The ways to write it, the best first."""
        day, clock = self._moment(field, words)
        if field.kind == "date" and day:
            yield from (day.strftime(it) for name, it in _LAYOUTS.items() if name in field.about)
            yield day.isoformat()
        elif field.kind == "time" and clock:
            has_seconds = "format" in field.schema or ":ss" in field.about
            yield from [f"{clock:%H:%M}"] * (not has_seconds)
            yield from (f"{clock:%H:%M:%S}", f"{clock:%H:%M}")
        elif field.kind == "datetime" and day and clock:
            moment = datetime.combine(day, clock)
            with suppress(ValueError, OverflowError, OSError):
                yield self._zoned(moment, field).isoformat()
            yield from (f"{moment:%Y-%m-%d{it}}" for it in ("T%H:%M:%S", "T%H:%M", " %H:%M"))

    def behind(self, field: Field) -> list[Words]:
        """All the words that its value may rest on."""
        start = self._start_of(field)
        return [*self._choices[field], *(self._choices[start] if start else ())]

    def _start_of(self, field: Field) -> Field | None:
        kinds = (field.kind, "datetime") if field in self._ends else ()
        return next((each for each in self._starts if each.kind in kinds), None)

    def _moment(self, field: Field, words: Words) -> _Moment:
        start = self._start_of(field)
        begins = self._moment(start, self._choices[start][0]) if start else _Moment()
        pieces = [words] if field.is_list else self._choices[field]
        try:
            read = [self._read(field, each, begins) for each in pieces]
            day = next((each.day for each in read if each.day), None)
            clock = next((each.clock for each in read if each.clock), None)
            if field.kind == "datetime" and clock:
                day = self._day_of(clock, day, words, begins, field)
        except (ValueError, OverflowError):  # the calendar has no such day
            return _Moment()
        return _Moment(day, clock)

    def _read(self, field: Field, words: Words, begins: _Moment) -> _Moment:
        text = words.lowered
        said = text[words.start : words.end]
        if stamp := _STAMP.search(said):
            moment = datetime.fromisoformat(stamp[0].upper())
            return _Moment(moment.date(), moment.timetz())
        if said in ("now", "right now"):
            return _Moment(self._now.date(), self._now.time().replace(microsecond=0))
        if counted := self._counted(field, words, begins):
            return counted
        days, rest = None, said
        if field.kind == "date" or not said.isdigit():
            days, rest = days_in(text, words.start, words.end, self._outlook(field, words, begins))
        around = f"{rest}{text[words.end :]} | {text}"
        clock = clock_in(around, 0, len(rest), f"{self._setting} {field.name}", begins.clock)
        if not days or (_OF_BIRTH.search(field.name) and not _HAS_A_YEAR.search(said)):
            return _Moment(None, clock)
        last = days.end - timedelta(1)
        # "Next week" gives a day only to a bound, or to a form that takes both of its ends.
        if days.start != last and not (_BOUNDS.search(field.name) or (self._starts and self._ends)):
            return _Moment(None, clock)
        return _Moment(last if field in self._ends else days.start, clock)

    def _counted(self, field: Field, words: Words, begins: _Moment) -> _Moment | None:
        """A length of time after the start, or after now."""
        said = words.lowered[max(0, words.start - 3) : words.end]
        number, unit = amount_in(words) or (0, None)
        if not unit or unit.dimension not in (DAY.dimension, MONTH.dimension):
            return None
        is_short = unit.dimension == DAY.dimension and unit.size < DAY.size
        is_a_clock = field.kind != "date" and re.search(r"past|to |\d[h:]\d|\d{4}", said)
        if is_a_clock or (not is_short and mentions_in(words.said.lower())):
            return None
        if not (_is_a_length(words) and any(begins)):
            if _is_a_length(words) and not _RUNS_FROM_NOW.search(field.name):
                return _Moment()  # it has no start
            begins = _Moment(self._now.date(), self._now.time() if is_short else None)
        day, number = begins.day or self._now.date(), -number if "ago" in said else number
        if unit.dimension == MONTH.dimension:
            return _Moment(shifted(day, number * unit.size, "month"), begins.clock)
        later = datetime.combine(day, begins.clock or time()) + timedelta(0, number * unit.size)
        return _Moment(later.date(), begins.clock and later.time().replace(microsecond=0))

    def _day_of(
        self, clock: time, day: date | None, words: Words, begins: _Moment, field: Field
    ) -> date | None:
        """For a time alone: its start's day, the one day that the text names, or the next such."""
        if begins.day and not day:
            earliest = begins.clock.replace(tzinfo=None) if begins.clock else time(DAWN)
            return begins.day + timedelta(clock < earliest)
        outlook, named = self._outlook(field, words, begins), mentions_in(words.lowered)
        if not (day or named):
            return self._now.date() + timedelta(clock < self._now.time() and outlook.ahead)
        if not day and len(named) == 1:
            days, _ = days_in(words.lowered, *named[0][:2], outlook)
            day = days.start if days and days.end - days.start == timedelta(1) else None
        is_still_to_come = day == self._now.date() and self._now.time() < clock
        is_next = len(named) == 1 and is_past_midnight(clock, words.lowered)
        return day and day + timedelta(is_next and not is_still_to_come)

    def _outlook(self, field: Field, words: Words, begins: _Moment) -> Outlook:
        today = self._now.date()
        looks_back = _IS_PAST.search(field.name) or _LOOKS_BACK.search(self._setting)
        is_ahead = begins.day or _IS_AHEAD.search(field.name) or not looks_back
        said_on = words.source.record.at.date() if words.source.record else today
        if _HAS_A_MONTH.search(words.said) and (last := self._end_with_a_year(field)):
            return Outlook(said_on, last, ahead=False)
        return Outlook(said_on, begins.day or today, bool(is_ahead))

    def _end_with_a_year(self, start: Field) -> date | None:
        """In "3 March to 7 May 2025", the year holds for both."""
        ends = (self._choices[it][0] for it in self._ends if self._start_of(it) is start)
        today = self._now.date()
        for words in (each for each in ends if _HAS_A_YEAR.search(each.said)):
            days, _ = days_in(words.lowered, words.start, words.end, Outlook(today, today, True))
            if days:
                return days.end - timedelta(1)
        return None

    def _zoned(self, moment: datetime, field: Field) -> datetime:
        """The local zone's offset on that day may differ from today's."""
        if moment.tzinfo:
            return moment
        # An end that is a length of time is in the zone of its start.
        for words in self.behind(field):
            if zone := zone_after(words.lowered, words.start):
                return moment.replace(tzinfo=zone)
        is_local = self._now.tzinfo == self._now.astimezone().tzinfo
        return moment.astimezone() if is_local else moment.replace(tzinfo=self._now.tzinfo)
