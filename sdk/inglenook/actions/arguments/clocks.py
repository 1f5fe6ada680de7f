"""Times of day."""

import re
from datetime import time

from inglenook.actions.arguments.numbers import BELOW_100, in_words
from inglenook.tailor.style.prose import any_of

_NUMBER = rf"(?:\d\d?|{BELOW_100})"
_CLOCK = re.compile(
    rf"""(?x)(?<![\w$£€.:/])
    (?:(?P<offset>half|quarter|{_NUMBER})(?:\ minutes)?\ (?P<way>past|after|to)\ |(?P<half>half\ ))?
    (?:(?P<named>noon|midday|midnight)|(?P<hour>{_NUMBER})
      (?:[:.h]?(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?|[ -](?:oh\ )?(?P<spoken>{BELOW_100}))?
    )(?:\ o'?clock)?(?:\ ?(?P<noon>[ap])\.?m?)?(?:ish|h|hrs)?(?![\w%/])"""
)
_UP_TO = re.compile(r" ?(?:-|–|to|until|till?|and) ?(\d\d?)(?:[:.]\d\d)? ?([ap])\.?m\b")
_EARLY = any_of("morning|breakfast|sunrise")
_LATE = any_of("tonight|evening|afternoon|night")
_USUALLY_EARLY = any_of("alarm|wake|(?:get|be) up")
_USUALLY_LATE = any_of("dinner|table|restaurant|supper|bedtime|cinema|movie|film|drinks")
_OFFSETS = {"half": 30, "quarter": 15}
_WAKING_HOUR = 7
DAWN = 5
_AT_NIGHT = any_of(r"tonight|(?:at|\w+day|tomorrow|last) night")


def clock_in(text: str, start: int, end: int, setting: str, after: time | None) -> time | None:
    """In a stretch of lowered text. Where it has no am or pm, what is around it decides."""
    matches = list(_CLOCK.finditer(text[:end], start))
    if not matches:
        return None
    match = max(matches, key=lambda it: len(it[0]) + 9 * bool(it["noon"] or it["named"]))
    hour = int(in_words(match["hour"] or "12"))
    minute = int(in_words(match["minute"] or match["spoken"] or ""))
    if hour > 24 or minute > 59:
        return None
    if 0 < hour <= 12:
        hour = hour % 12 + 12 * _is_late(match, hour % 12, text, setting, after)
    offset = _OFFSETS.get(match["offset"]) or in_words(match["offset"] or "") + 30 * bool(
        match["half"]
    )
    minutes = int(hour * 60 + minute + (-offset if match["way"] == "to" else offset))
    return time(minutes // 60 % 24, minutes % 60, int(match["second"] or 0))


def is_past_midnight(clock: time, text: str) -> bool:
    """Whether it falls on the day after the one that the text names, as "tonight at 1" does."""
    return clock.hour < DAWN and bool(_AT_NIGHT.search(text) or "midnight" in text)


def _is_late(match: re.Match[str], hour: int, text: str, setting: str, after: time | None) -> bool:
    trail = text[match.end() : match.end() + 20]
    if match["named"]:
        return match["named"] != "midnight"
    if half := match["noon"] or "".join(re.findall(r"\A ?([ap])\.?m\b", trail)):
        return half == "p"
    if match["hour"].startswith("0") or (hour < DAWN and _AT_NIGHT.search(text)):
        return False
    if until := _UP_TO.match(trail):
        return (until[2] == "p") == (hour <= int(until[1]) % 12)
    if _EARLY.search(trail) or _LATE.search(trail):
        return not _EARLY.search(trail)
    if after:
        return hour < after.hour <= hour + 12
    if _EARLY.search(text) or _LATE.search(text):
        return not (hour and _EARLY.search(text))
    if _USUALLY_EARLY.search(setting := f"{setting} {text}"):
        return not hour
    return hour < _WAKING_HOUR or (hour < 11 and bool(_USUALLY_LATE.search(setting)))
