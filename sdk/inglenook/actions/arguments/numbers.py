"""Numbers in figures or in words, with their units."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inglenook.actions.arguments.units import DAY, Unit, in_days, unit_at
from inglenook.actions.arguments.words import Source, Words
from inglenook.detect.words import words as words_of

_SMALL = words_of(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
)
_TENS = words_of("twenty thirty forty fifty sixty seventy eighty ninety")
_ORDINALS = words_of(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
)
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
    "thirtieth": 30,
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "grand": 1e3, "k": 1e3, "lakh": 1e5}
_SCALES |= {"million": 1e6, "mil": 1e6, "crore": 1e7, "billion": 1e9}
_IMPLIED = {
    r"no|none|nobody|nothing|without|nil|free|mute|off|\w+n't": 0,
    "(?:a )?half(?:way)?": 1 / 2,
    "a third": 1 / 3,
    "two[ -]thirds": 2 / 3,
    "(?:a )?quarter": 1 / 4,
    "three[ -]quarters": 3 / 4,
    "twice|double|(?:a )?couple|both|twins|parents": 2,
    "thrice|triple": 3,
    "once|single|pair|an?(?: full| whole)?|another": 1,
    "me|i|her|him|(?:my|her|him)self|alone|solo|own": 1,
}
_LONGEST = 100  # characters

BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)})\b"
ORDINAL = rf"(?:(?:twenty|thirty)[ -])?(?:{'|'.join(_ORDINALS)}|thirtieth)\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})s?\b"
_NUMBER = re.compile(
    rf"""(?x)(?P<minus>(?<![^\s(])[-−]|minus\ |negative\ )?[$£€¥₹]?(?:
      (?P<over>\d)/(?P<under>[2348])(?!\d)
    | (?<!\d)(?:(?<!\d,)(?P<comma>(?:\d{{1,3}}(?:\.\d{{3}})+|\d{{1,9}}),\d\d?)(?!,\d)
      | (?P<figures>(?:\d{{1,3}}(?:,\d{{2,3}}){{0,3}},\d{{3}}|\d{{1,40}})(?:\.\d+)?|\.\d+)
        (?P<power>e[-+]?\d\d?\b)?)
      (?!\d)(?:(?!(?<=\d{{4}})\ ?k)\ ?(?P<scale>{_SCALE}))?  # 4000K is kelvin
    | \b(?P<words>(?:(?:half\ )?a(?=\ {_SCALE})|dozen
        |{BELOW_100}(?![ -](?!second){ORDINAL})|{ORDINAL})
      (?:\ {_SCALE}(?:\ (?:and\ )?{BELOW_100})?){{0,3}})(?:\ point\ (?P<tenths>{BELOW_100}))?
    )"""
)
_IMPLYING = re.compile(rf"\b(?:{'|'.join(f'({it})' for it in _IMPLIED)})\b(?: of)?(?: an?\b)?")
_SCALED = re.compile(f" (?!k)({_SCALE})")
_REGULARLY = re.compile(r"(?:every |each )?(other )?([a-z]+?)(?<!s)(?:ly)?\Z")
_PARTS = {
    **dict.fromkeys((" and a half", " 1/2", "½"), 0.5),
    **dict.fromkeys((" and a quarter", " 1/4", "¼"), 0.25),
    **dict.fromkeys((" and three quarters", " 3/4", "¾"), 0.75),
}
_SMALL_CHANGE = re.compile(
    rf" (?:pounds?|quid|dollars?|bucks|euros?) (?:and )?(\d\d?\b|{BELOW_100})"
    r"(?: cents| pence|(?![ -]?[\w/:%]))"
)
_JOINT = re.compile(r"(?: and)? ?")
# By a unit's size, the share of it that a bare number after it counts: "1h15", "5 foot 10".
_NEXT = {3600: 1 / 60, 60: 1 / 60, 0.3048: 1 / 12, 6350.29: 1 / 14}
_RANGE = re.compile(rf"(?: (?:to|or|and) | ?[-–] ?)[$£€¥₹]?([\d.,]+|{BELOW_100})")
_COMPANY = re.compile(r",? (?:and|&|\+|plus|with) |, ")
_PERSON = re.compile(r"\b(?:me|myself|i|my|our)\b")


class Amount(NamedTuple):
    number: float
    unit: Unit | None = None


def in_words(text: str) -> float:
    total = group = 0.0
    for word in words_of(text):
        if word in _VALUES or word.isdigit():
            group += _VALUES[word] if word in _VALUES else int(word)
        elif word == "half":
            group = 0.5
        elif (scale := _SCALES.get(word.removesuffix("s"), 0)) >= 1000:
            total, group = total + (group or 1) * scale, 0
        elif scale:
            group = (group or 1) * scale
    return total + group


def amount_in(words: Words) -> Amount | None:
    """Its unit may stand just after the words."""
    text = words.lowered
    said = text[words.start : words.end]
    if len(said) > _LONGEST:
        return None
    if _PERSON.search(said) and len(company := _COMPANY.split(said)) > 1:
        counts = list(map(_heads, company))
        return Amount(sum(counts)) if all(counts) else None
    stated = _NUMBER.search(text, words.start, words.end)
    # "An hour and twenty" and "three quarters" begin with an amount, but "a table for 6" does not.
    if implied := _IMPLYING.search(text, words.start, words.end):
        number = list(_IMPLIED.values())[(implied.lastindex or 1) - 1]
        is_whole = number % 1 or unit_at(text, implied.end())
        if not stated or (is_whole and implied.start() <= stated.start()):
            return _measured(number, text, implied.end(), words.end)
    return _measured(_number(stated), text, stated.end(), words.end) if stated else period_in(said)


def period_in(said: str) -> Amount | None:
    """A length of time with no number, as in "weekly" and "every other day"."""
    match = _REGULARLY.match(said.replace("daily", "day").replace("annually", "year"))
    unit, _ = (match and unit_at(match[2], 0)) or (None, 0)
    is_a_time = unit and in_days(unit).dimension == DAY.dimension
    return Amount(1 + bool(match[1]), unit) if match and is_a_time else None


def _heads(company: str) -> float:
    """How many people: 0 for a plural, which leaves it open."""
    amount = amount_in(Words(Source(company), 0, len(company)))
    is_plural = re.search(r"\b(?:my|our|the|some) .*(?:[^s]s|children|family)\Z", company)
    return amount.number if amount else not is_plural


def _number(match: re.Match[str]) -> float:
    if match["over"]:
        number = int(match["over"]) / int(match["under"])
    elif match["figures"] or match["comma"]:
        number = _in_figures(match) * (in_words(match["scale"] or "") or 1)
    else:
        number = in_words(match["words"]) + float(f"0.{in_words(match['tenths'] or ''):.0f}")
    return -number if match["minus"] else number


def _in_figures(match: re.Match[str]) -> float:
    """A whole number stays an int, since a float would round a long id."""
    if match["comma"]:
        return float(match["comma"].replace(".", "").replace(",", "."))
    figures = match["figures"].replace(",", "") + (match["power"] or "")
    return int(figures) if figures.isdigit() else float(figures)


def _measured(number: float, text: str, place: int, end: int) -> Amount:
    """With what follows it: "and a half", a unit, and a smaller amount as in "1 hour 15"."""
    if change := _SMALL_CHANGE.match(text, place):
        unit, _ = unit_at(text, place) or (None, 0)  # pounds may yet be a weight
        return Amount(number + in_words(change[1]) / 100, unit)
    before = _part_at(text, place)
    if scale := _SCALED.match(text, place + len(before)):
        number = (number + _PARTS.get(before, 0)) * in_words(scale[1])
        place, before = scale.end(), ""
    unit, place = unit_at(text, place + len(before)) or (None, place)
    number += next((_PARTS[it] for it in _PARTS if it == before or text.startswith(it, place)), 0)
    rest = None if before else _NUMBER.search(text[:end], place)
    if rest and text[place : rest.start()] in ("", " ", " and ", ", ") and unit:
        more = _measured(_number(rest), text, rest.end(), end)
        smaller = more.unit if more.unit and more.unit.dimension == unit.dimension else None
        number += more.number * (smaller.size / unit.size if smaller else _NEXT.get(unit.size, 0))
    elif rest and rest.start() == place + 1 and rest["words"] and _number(rest) >= 10:
        number = 100 * number + _number(rest)  # "one forty"
    elif not unit and (onward := _RANGE.match(text, place)):  # "2 to 3 hours"
        unit, _ = unit_at(text, onward.end()) or (None, 0)
        top = _NUMBER.match(text, onward.start(1))
        if top and top["scale"] and number < _in_figures(top):  # "2 to 3 million"
            number *= in_words(top["scale"])
    return Amount(number, unit)


def _part_at(text: str, place: int) -> str:
    return next((each for each in _PARTS if text.startswith(each, place)), "")


def whole_amounts(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. "2 hours 15 minutes" is one, and "2 hours 15 people" two."""
    end = 0
    while first := _NUMBER.search(text, end):
        end = first.end() + len(_part_at(text, first.end()))
        if change := _SMALL_CHANGE.match(text, end):
            end = change.end()
        while further := _end_of_a_smaller_amount(text, end):
            end = further
        yield first.start(), end


def _end_of_a_smaller_amount(text: str, place: int) -> int | None:
    unit, place = unit_at(text, place) or (None, place)
    joint = _JOINT.match(text, place)
    if not (unit and joint and (more := _NUMBER.match(text, joint.end()))):
        return None
    smaller, _ = unit_at(text, more.end()) or (None, 0)
    is_smaller = smaller and smaller.dimension == unit.dimension and smaller.size < unit.size
    return more.end() if is_smaller or text[place - 1] == "'" else None
