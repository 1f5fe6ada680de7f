"""Days, by the table that learning reads them with, and in the shorthand of requests."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from inglenook.actions.arguments.numbers import BELOW_100, ORDINAL, in_words
from inglenook.detect.dates.days import Days, lasting, shifted
from inglenook.detect.dates.lengths import length_of
from inglenook.detect.dates.mentions import Mention, mentions_in

_IN_FULL = {
    r"\b(?:tmrw?|tmw|tom+or+ow'?s?|tomoz?)\b": "tomorrow",
    r"\b(?:tonite|eod)\b": "today",
    r"\bmon\b": "monday",
    r"\btues?\b": "tuesday",
    r"\bweds?\b": "wednesday",
    r"\bthu(?:rs?)?\b": "thursday",
    r"\bfri\b": "friday",
    r"\bsat\b": "saturday",
    r"\bsun\b": "sunday",
    r"\b(?:christmas|xmas)\b(?! eve| day)": "christmas day",
    r"\b(?:end of (week|month|year)|(week|month|year) end)\b": r"the end of the \1\2",
    r"(?<!the )\bday (?=after|before)": "the day ",
    r"\A(\d\d?)(?:st|nd|rd|th)?\Z": r"the \1th",
    r"\b(the \d\d?(?:st|nd|rd|th))(?= (?:at |around |by )?\d)": r"\1,",
    r"\b(\d\d?)-([a-z]{3})-(\d{4})": r"\1 \2 \3",
}
_MONTH_AND_DAY = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)(?![\d/])")
_NO_PLAIN_WEEKDAY = re.compile(
    r"\b(?:good|black|cyber|easter|ash|palm) \w+day|day (?:of|after next)"
)
_RANGE = re.compile(r"(\d\d?)(?:st|nd|rd|th)?(?: ?[-–] ?| [a-z]{2,7} )(?:the )?(\d\d?)(?!\d)")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# Each reckons a day from the date that follows it.
_RECKONING = re.compile(
    rf"\b(?:(?P<count>an?|\d\d?|{BELOW_100}) (?P<unit>day|week|month)s? (?P<way>before|after)"
    rf"|(?P<nth>{ORDINAL}|\d(?:st|nd|rd|th)|last) (?P<weekday>{'|'.join(_WEEKDAYS)}) (?:in|of)) "
)


class Outlook(NamedTuple):
    """Which Friday or which May is meant: the next from `since`, or else the last."""

    today: date  # when the words were said
    since: date
    ahead: bool


def days_in(text: str, start: int, end: int, outlook: Outlook) -> tuple[Days | None, str]:
    """What a stretch of lowered text names, and the rest of the stretch.

    Raises ValueError or OverflowError if the calendar has no such day.
    """
    said = text[start:end]
    if day := _end_of_a_range(text, start, end, outlook):
        return lasting(day), ""
    if reckoning := _RECKONING.search(said):
        base = said[reckoning.end() :].replace("the month", "this month")
        days, rest = days_in(base, 0, len(base), outlook)
        return days and _reckoned(reckoning, days), f"{said[: reckoning.start()]} {rest}"
    said = re.sub(rf"\b{ORDINAL}", lambda it: f"{in_words(it[0]):.0f}th", said)
    for short, full in _IN_FULL.items():
        said = re.sub(short, full, said)
    if match := _MONTH_AND_DAY.search(said):
        return _slashed(match, outlook), said.replace(match[0], "")
    if found := [each for each in mentions_in(said) if not _is_a_clock(each, said)]:
        mention = max(found, key=lambda it: ("day" in it.parts, it.end - it.start))
        days = _read(mention, outlook)
        if mention.parts.keys() - {"which"} == {"weekday"} and _NO_PLAIN_WEEKDAY.search(said):
            raise ValueError("It is not the next such day.")
        if re.search(r"\b(?:end|last day) of\b", said):
            days = lasting(days.end - timedelta(1))
        elif re.search(r"\b(?:start|beginning|1th day) of\b", said):
            days = lasting(days.start)
        return days, f"{said[: mention.start]} {said[mention.end :]}"
    return None, said


def reckonings_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each such as "two days before 5 May" starts and ends."""
    ends = {each.start: each.end for each in mentions_in(text)}
    return ((it.start(), ends[it.end()]) for it in _RECKONING.finditer(text) if it.end() in ends)


def _reckoned(reckoning: re.Match[str], base: Days) -> Days | None:
    days = [base.start + timedelta(each) for each in range(min(31, (base.end - base.start).days))]
    if reckoning["way"]:
        count = int(in_words(reckoning["count"]) or 1) * (1 if reckoning["way"] == "after" else -1)
        return lasting(shifted(base.start, count, reckoning["unit"])) if len(days) == 1 else None
    alike = [each for each in days if _WEEKDAYS[each.weekday()] == reckoning["weekday"]]
    nth = int(in_words(re.sub(r"(?<=\d)\D+", "", reckoning["nth"]))) or len(alike)
    return lasting(alike[nth - 1]) if 0 < nth <= len(alike) else None


def _is_a_clock(mention: Mention, said: str) -> bool:
    return mention.parts.keys() == {"year"} and said.endswith("at ", 0, mention.start)


def _end_of_a_range(text: str, start: int, end: int, outlook: Outlook) -> date | None:
    """In "3 to 7 May", each end needs the words of the whole."""
    for mention in mentions_in(text):
        match = _RANGE.search(text, mention.start, mention.end) if "to" in mention.parts else None
        if match:
            has_first, has_last = (start <= match.start(each) < end for each in (1, 2))
            # "May 20 to 4 Mill Lane" is no range, and its day needs no other words.
            is_whole = int(match[1]) > int(match[2]) and re.search("[a-z]{3}", text[start:end])
            if has_first != has_last and not is_whole:
                days = _read(mention, outlook)
                return days.start if has_first else days.end - timedelta(1)
    return None


def _read(mention: Mention, outlook: Outlook) -> Days:
    today, since, ahead = outlook
    days = mention.days(since if mention.recurs else today, ahead=ahead)
    is_counted = "count" in mention.parts and not mention.parts.keys() & {"which", "weekday"}
    if is_counted and days.start != today:  # "in two weeks" names a day, and not that week
        count, unit = length_of(mention.parts)
        return lasting(shifted(today, count if days.start > today else -count, unit))
    return days


def _slashed(match: re.Match[str], outlook: Outlook) -> Days:
    month, day = sorted((int(match[1]), int(match[2])))
    if month != day <= 12:
        raise ValueError("The day and the month could be either way round.")
    meant = date(outlook.since.year, month, day)
    years = (meant < outlook.since) if outlook.ahead else -(meant > outlook.since)
    return lasting(shifted(meant, years, "year"))
