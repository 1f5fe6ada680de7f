"""What only `strict` hides: coordinates, and long numbers and codes with no label."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import (
    END,
    LABEL_GAP,
    MEASURE,
    START,
    followed_by,
    preceded_by,
    span_of,
    spans_of,
)
from inglenook.detect.spans import Span

_DEGREES = r"\d{1,3}(?:\.\d{1,10})? ?°(?: ?[\d.]{1,8}['′](?: ?[\d.]{1,8}[\"″])?)? ?"
_COORDINATES = (
    re.compile(
        rf"(?i){START}(?<![.\[-])(?:(?!-?\d\.\d+, ?-?\d\.)-?[1-8]?\d\.\d{{4,15}}, ?"
        rf"-?1?\d?\d\.\d{{4,15}}(?!\d|, ?-?\d+\.)|"
        rf"{_DEGREES}[NS],? ?{_DEGREES}[EW]\b)"
    ),
    re.compile(
        rf"(?i){START}(?:lat(?:itude)?|lon(?:gitude)?|lng){LABEL_GAP}"
        r"(?P<value>-?\d{1,3}\.\d{2,15})"
    ),
)
_CODE = re.compile(
    rf"(?i){START}(?<![$€£.])(?<!\d[,-])(?:[\da-f]{{8}}(?:-[\da-f]{{4}}){{3}}-[\da-f]{{12}}|"
    r"(?P<groups>\d{2,6}+(?:[ -]\d{2,8}+){1,5}+)|"
    rf"(?:[a-z]{{1,5}}-?)?\d{{5,40}}+(?:-\d{{1,12}}+){{0,4}}+[a-z]{{0,2}}){END}(?![.,:]\d)"
)
_ORDINARY = re.compile(
    r"(?i)\d{1,3}(?:0{4,}|(?: \d00)?(?: 000)+)|\d{4}-\d\d-\d\d.*|\d\d-\d\d-\d{4}.*|"
    r"(?:19|20)\d\d(?:[ -](?:19|20)?\d\d)+|\d+0-\d+0|[1-9]\d(?: \d\d)+|(?:cve|iso|rfc|kb|iec).*|"
    r"(?=.*[a-f])[\da-f]{7,}"
)
_OF_A_THING = re.compile(
    r"(?i)(?:\b(?:isbn|issn|ean|upc|doi|cve|commit|version|build|seed|port|line|error|times|plus|"
    r"minus|by)(?:-1[03])?\W{0,3}|[*/+^×÷] ?|[$€£] )\Z"
)
_ARITHMETIC = re.compile(r" ?[*/+^×÷] ?\d")
_MIN_DIGITS = 7


def find_bare_figures(text: str) -> Iterator[Span]:
    for pattern in _COORDINATES:
        yield from spans_of(pattern, text, "ADDRESS")
    for match in _CODE.finditer(text):
        digits = sum(map(str.isdigit, match[0]))
        lettered = match[0][0].isalpha()
        if (digits < _MIN_DIGITS and not lettered) or _ORDINARY.fullmatch(match[0]):
            continue
        counted = followed_by(MEASURE, match) or followed_by(_ARITHMETIC, match)
        if not counted and not preceded_by(_OF_A_THING, match, 16):
            yield span_of(match, "PHONE" if match["groups"] and digits <= 12 else "ID")
