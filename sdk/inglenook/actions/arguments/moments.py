"""Days and times of day, as of the moment of the request."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.numbers import BELOW_100, in_words
from inglenook.actions.arguments.units import measure_at
from inglenook.detect.dates.days import Days, lasting, shifted
from inglenook.detect.dates.lengths import length_of
from inglenook.detect.dates.mentions import Mention as DateMention
from inglenook.detect.dates.mentions import mentions_in
from inglenook.tailor.style.prose import any_of

_LOOKS_BACK = any_of(
    "log|logged|expenses?|spent|paid|bought|was|were|did|went|born|since|ago|yesterday|last",
    "history|transactions|statement",
)
_HOUR = rf"(?:\d\d?|{BELOW_100})"
_CLOCK = re.compile(
    rf"""(?x)(?<![\w$£€.:/])(?:(?P<noon>noon|midday|midnight)|
    (?:(?P<offset>half|(?:a\ )?quarter|five|ten|twenty)\ (?P<way>past|to(?<=quarter\ to))\ )?
    (?P<hour>{_HOUR})(?:(?P<mark>[:.])(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?|
    \ (?P<spoken>fifteen|thirty|forty[ -]five))?
    (?P<oclock>\ o'?clock)?
    (?:\ ?(?P<half>[ap])(?:\.m\.?|m)|\ in\ the\ (?P<part>morning|afternoon|evening))?
    )(?![\w%])"""
)
_STAMP = re.compile(r"\d{4}-\d\d-\d\dt\d\d:\d\d(?::\d\d)?(?:z|[+-]\d\d:\d\d)?")
_SOON = re.compile(
    rf"\bin (?P<count>\d{{1,4}}|half an|an?|{BELOW_100}) (?P<unit>min(?:ute)?|hour)s?\b"
)
_BARE_DAY = re.compile(r"\bthe (\d\d?)(?:st|nd|rd|th)\b(?! (?:of|floor|time|street|avenue))")
_MONTH_AND_DAY = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)(?:/(\d{4}))?(?![\d/])")
_AT = re.compile(r"\b(?:at|around|by|until|till) \Z")
_UP_TO_A_TIME = re.compile(r" ?(?:-|–|to|until|till|and) ?")
_ENDS_A_PHRASE = re.compile(r"\s*(?:\Z|[,.?!;]|(?:on|to\w*|this|next|for|with|at|in|and|\w+day)\b)")
_LATE = any_of("tonight|evening|afternoon|dinner|night|table|restaurant|supper")
_EARLY = any_of("morning|breakfast|alarm|wake")
_MINUTES = {"half": 30, "quarter": 15, "a quarter": 15, "five": 5, "ten": 10, "twenty": 20}


def moments_in(text: str, now: datetime, setting: str) -> Iterator[Mention]:
    """Of the sorts datetime, soon, date, period, time and hour (a bare number that may be one).

    `setting` says what the request is for.
    """
    lowered = "".join(each.lower()[0] for each in text)  # offsets must stay true
    around = f"{setting} {lowered}"
    for match in _STAMP.finditer(lowered):
        with suppress(ValueError):
            yield Mention(*match.span(), "datetime", datetime.fromisoformat(match[0].upper()))
    for match in _SOON.finditer(lowered):
        count = int(match["count"]) if match["count"].isdigit() else in_words(match["count"]) or 1
        later = now + timedelta(minutes=count * (60 if match["unit"] == "hour" else 1))
        yield Mention(*match.span(), "soon", later.replace(microsecond=0))
    yield from _days(lowered, now.date(), ahead=not _LOOKS_BACK.search(around))
    yield from _times(lowered, around)


def _days(lowered: str, today: date, *, ahead: bool) -> Iterator[Mention]:
    earlier: date | None = None
    found = mentions_in(lowered)
    for match in _BARE_DAY.finditer(lowered):
        if not any(each.start <= match.start(1) < each.end for each in found):
            found += [
                it._replace(start=match.start(), end=match.end()) for it in mentions_in(match[0])
            ]
    for mention in sorted(found, key=lambda each: each.start):
        said = lowered[mention.start : mention.end]
        if said in ("may", "march", "fall", "spring") and not lowered.endswith(
            "in ", 0, mention.start
        ):
            continue
        if said.isdigit() or said in ("mar", "jan", "sep", "dec"):
            continue
        with suppress(ValueError, OverflowError):  # the calendar has no such day
            # "Back on the 16th" is the first such day after the one before it.
            follows = earlier and mention.recurs
            days = _read(mention, earlier if earlier and follows else today, ahead or bool(follows))
            earlier, last = days.start, days.end - timedelta(1)
            if days.start == last:
                yield Mention(mention.start, mention.end, "date", last)
            else:
                yield Mention(mention.start, mention.end, "period", (days.start, last))
    for match in _MONTH_AND_DAY.finditer(lowered):
        month, day = sorted((int(match[1]), int(match[2])))
        if day > 12 or day == month:  # or else it could be either way round
            with suppress(ValueError):
                meant = date(int(match[3] or today.year), month, day)
                is_past = ahead and not match[3] and meant < today
                yield Mention(*match.span(), "date", shifted(meant, is_past, "year"))


def _read(mention: DateMention, today: date, ahead: bool) -> Days:
    days = mention.days(today, ahead=ahead)
    if "count" in mention.parts and not mention.parts.keys() & {"which", "weekday"}:
        count, unit = length_of(mention.parts)
        if days.start != today:  # "in two weeks" names a day, where a statement would mean a week
            return lasting(shifted(today, count if days.start > today else -count, unit))
    return days


def _times(lowered: str, around: str) -> Iterator[Mention]:
    matches = list(_CLOCK.finditer(lowered))
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        if not (following and _UP_TO_A_TIME.fullmatch(lowered[match.end() : following.start()])):
            following = None
        if match["noon"]:
            yield Mention(*match.span(), "time", time(0 if match["noon"] == "midnight" else 12))
        elif _is_sure(match) or (following and following["half"]):
            with suppress(ValueError):
                yield Mention(*match.span(), "time", _time(match, following, around))
        elif _may_be_a_time(match, lowered):
            with suppress(ValueError):
                yield Mention(*match.span(), "hour", _time(match, None, around))


def _is_sure(match: re.Match[str]) -> bool:
    return match["mark"] == ":" or any(match[it] for it in ("half", "part", "oclock", "offset"))


def _may_be_a_time(match: re.Match[str], lowered: str) -> bool:
    is_led = _AT.search(lowered, max(0, match.start() - 8), match.start())
    is_alone = _ENDS_A_PHRASE.match(lowered, match.end()) and not measure_at(lowered, match.end())
    return bool(is_led and is_alone)


def _hour(match: re.Match[str]) -> int:
    return int(match["hour"] if match["hour"].isdigit() else in_words(match["hour"]))


def _time(match: re.Match[str], until: re.Match[str] | None, around: str) -> time:
    hour, minute = _hour(match), int(match["minute"] or in_words(match["spoken"] or ""))
    if match["half"] or match["part"]:
        is_late = match["half"] == "p" or match["part"] in ("afternoon", "evening")
    elif until and until["half"]:
        is_late = (until["half"] == "p") == (hour % 12 <= _hour(until) % 12)
    elif match["hour"].startswith("0") or _EARLY.search(around):
        is_late = hour == 12
    else:
        is_late = hour < 7 or hour == 12 or bool(_LATE.search(around))
    hour = hour if hour > 12 else hour % 12 + 12 * is_late
    moment = datetime.combine(date(2000, 1, 2), time(hour, minute, int(match["second"] or 0)))
    offset = _MINUTES.get(match["offset"], 0) * (-1 if match["way"] == "to" else 1)
    return (moment + timedelta(minutes=offset)).time()
