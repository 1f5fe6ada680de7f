"""Numbers in figures or in words, with their units."""

import re
from collections.abc import Iterator

from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.units import Measure, measure_at
from inglenook.detect.words import words

_SMALL = words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
)
_TENS = words("twenty thirty forty fifty sixty seventy eighty ninety")
IN_WORDS = {word: value for value, word in enumerate(_SMALL)} | {
    word: 10 * value for value, word in enumerate(_TENS, 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}
_SCALES["million"] = 1_000_000
BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(_SMALL)})\b"
_SCALE = r"(?:dozen|hundred|thousand|grand|million)\b"
_NUMBER = re.compile(
    rf"""(?ix)(?:(?<![\w.,])|(?<=\dx))
    (?P<minus>(?<![^\s(])-|minus\ |negative\ )?(?P<sign>[$£€¥₹])?(?:
      (?P<figures>(?:\d{{1,3}}(?:,\d{{3}}){{1,4}}|\d{{1,15}})(?:\.\d{{1,8}})?)(?!\d)
      (?:(?P<scale>k\b|\ {_SCALE})|(?:st|nd|rd|th)\b)?
    | (?P<words>(?:(?:half\ )?a(?=\ {_SCALE})|{BELOW_100})
        (?:\ {_SCALE}(?:\ (?:and\ )?{BELOW_100})?){{0,3}})
    | (?P<pair>a\ (?:couple|pair)(?:\ of)?\b)
    | (?P<part>half\ an?|(?:a\ )?quarter\ of\ an?|an?(?:\ single)?)(?=\ )
    )(?P<half>\ and\ a\ half)?"""
)
_AND_A_HALF = re.compile(r"(?i) and a half\b")
_A_RATE = re.compile(r"(?i)(?:\d|\b(?:once|twice|times|dollars|euros|pounds)) \Z")
_NO_COUNT = re.compile(r"(?i)\b(?:the|this|that|which|no|any|new|some) \Z")
_TO = re.compile(r"(?i) ?(?:-|–|to|and) ?")


def in_words(text: str) -> float:
    total = group = 0.0
    for word in words(text):
        if word in IN_WORDS:
            group += IN_WORDS[word]
        elif word == "half":
            group = 0.5
        elif (scale := _SCALES.get(word, 0)) >= 1000:
            total, group = total + (group or 1) * scale, 0
        elif scale:
            group = (group or 1) * scale
    return total + group


def numbers_in(text: str) -> Iterator[Mention]:
    """A mention takes in its unit, unless that names a currency. "1 hour 15 minutes" is one."""
    found: list[Mention] = []
    for mention in filter(None, (_read(match, text) for match in _NUMBER.finditer(text))):
        if found and mention.start < found[-1].end:
            continue
        if found and _continues(found[-1], mention, text):
            first = found.pop()
            value = first.value * _size(first) / _size(mention) + mention.value
            mention = mention._replace(start=first.start, value=value)
        found.append(mention)
    for place, mention in enumerate(found):
        # In "2 to 3 hours" the unit is that of both.
        onward = [
            it for it in found[place + 1 :][:1] if _TO.fullmatch(text[mention.end : it.start])
        ]
        yield mention._replace(measure=mention.measure or next((it.measure for it in onward), None))


def _size(mention: Mention) -> float:
    return (mention.measure and mention.measure.size) or 0


def _continues(first: Mention, second: Mention, text: str) -> bool:
    if not (first.measure and second.measure) or first.measure[0] != second.measure[0]:
        return False
    return _size(first) > _size(second) > 0 and text[first.end : second.start] in (" ", " and ")


def _read(match: re.Match[str], text: str) -> Mention | None:
    measure, end = measure_at(text, match.end()) or (None, match.end())
    before = text[max(0, match.start() - 12) : match.start()]
    if match["figures"]:
        scale = _SCALES.get((match["scale"] or "").strip().lower(), 1)
        value = float(match["figures"].replace(",", "")) * scale
        if not measure and re.match(r"(?!x\d|[gmt]b\b)[a-z]", text[end : end + 3].lower()):
            return None
    elif part := (match["part"] or "").lower():
        if not measure or not measure.size or _A_RATE.search(before):
            return None
        value = 0.25 if "quarter" in part else 0.5 if "half" in part else 1
    elif match["pair"]:
        value = 2 if "couple" in match["pair"].lower() else 1
    elif (value := in_words(match["words"])) == 1 and (
        _NO_COUNT.search(before) or text[end : end + 4].lower() in ("-way", " way")
    ):
        return None
    if half := _AND_A_HALF.match(text, end):
        end = half.end()
    value += 0.5 if half or match["half"] else 0
    start = match.end("sign") if match["sign"] else match.start()
    if match["sign"] or (measure and measure.dimension == "money"):
        measure, end = Measure("money"), match.end()
    return Mention(start, end, "number", -value if match["minus"] else value, measure)
