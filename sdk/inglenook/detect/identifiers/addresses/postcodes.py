"""Postcodes that stand apart from a street line."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.addresses.parts import (
    CANADIAN_POSTCODE,
    CAPITALISED,
    FLAT,
    NAME_WORD,
    POSTCODE,
    STATE,
    UK_POSTCODE,
)
from inglenook.detect.identifiers.cues import (
    LABEL_GAP,
    MEASURE,
    START,
    followed_by,
    span_of,
    spans_of,
)
from inglenook.detect.spans import Span

_LETTERED = re.compile(rf"(?i)(?<![\w#])(?:{UK_POSTCODE}|{CANADIAN_POSTCODE})")
_SIZE = re.compile(r"(?i).*[kmgt]b")
# Doubtful without capitals and a space: "q3 2nd", "ps5 2hr", a hash or a colour.
_CODE_LOOKALIKE = re.compile(r"(?i).*(?:1st|2nd|3rd|th|hr|ft|lb|hp|hz)|[\da-f]+")
_CERTAIN = (
    re.compile(
        rf"{START}(?i:post(?:al)?[ _]?code|zip(?:[ _]?code)?|eircode|plz|cep)(?i: is)?{LABEL_GAP}"
        rf"(?P<value>{POSTCODE}|\d{{3}}\b)(?! (?:files|photos|images))"
    ),
    re.compile(
        rf"\b(?![a-z])(?:(?={NAME_WORD}){CAPITALISED} ){{0,2}}{CAPITALISED}"
        r"(?:, | (?!ID|IN|OR|OK|ACT))"
        rf"{STATE},? (?:\d{{5}}(?:-\d{{4}})?|(?<=[A-Z]{{3}} )(?!(?:19|20)\d\d)\d{{4}})\b"
    ),
)
_LIKELY = (
    re.compile(
        rf"(?i)\b[a-z]{{3,20}}, {STATE} \d{{5}}(?:-\d{{4}})?\b|(?<![\w.-])\d{{5}}-\d{{4}}\b"
    ),
    re.compile(rf"(?<![\w.,$€£-])(?!\d\d000)\d{{5}} (?={NAME_WORD})[A-Z][a-z]{{2,20}}\b"),
    re.compile(r"\b(?:[A-Z][a-z]{2,20},?|in|near) (?P<value>(?!\d\d000)\d{5})(?!\w|[.,]\d)"),
    re.compile(rf"\b(?=(?i:apt|apartment|flat|suite)\b){FLAT}"),
)


def find_postcodes(text: str, strict: bool) -> Iterator[Span]:
    for match in _LETTERED.finditer(text):
        code = match[0]
        formal = code.isupper() and " " in code
        if not _SIZE.fullmatch(code) and (formal or not _CODE_LOOKALIKE.fullmatch(code)):
            yield span_of(match, "ADDRESS")
    for pattern in _CERTAIN:
        yield from spans_of(pattern, text, "ADDRESS")
    for pattern in _LIKELY if strict else ():
        matches = pattern.finditer(text)
        yield from (span_of(each, "ADDRESS") for each in matches if not followed_by(MEASURE, each))
