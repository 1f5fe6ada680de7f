"""Lengths of time in words: "ten days", "about a year and a half"."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: number for number, word in enumerate(_SMALL.split(), 1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
    "couple": 2,
    "few": 3,
    "several": 4,
}

UNIT = "day|night|week|fortnight|month|quarter|year|decade"
_COUNT = (
    rf"\d{{1,5}}(?:\.\d)?|(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_SMALL.replace(' ', '|')}))?|"
    rf"{_SMALL.replace(' ', '|')}|(?:a )?(?:couple(?: of)?|few)|several|half an?|an?"
)
LENGTH = (
    r"(?:(?:about|around|almost|nearly|roughly|over|just|only|exactly|more than) ){0,2}"
    rf"(?P<count>(?:{_COUNT})(?: and a half)?)(?: more)? (?P<unit>{UNIT})s?(?P<half> and a half)?"
)


def length_of(parts: dict[str, str]) -> tuple[float, str]:
    """The count and the unit in a match of LENGTH."""
    count = parts.get("count") or "a"
    if count.startswith("half"):
        return 0.5, parts["unit"]
    words = re.split("[ -]", count)
    number = float(words[0]) if count[0].isdigit() else sum(_NUMBERS.get(w, 0) for w in words) or 1
    return number + (0.5 if "half" in words or parts.get("half") else 0), parts["unit"]
