"""Street lines with no word for "street", known by a label or by the flat or postcode after."""

import re
from collections.abc import Iterator

from inglenook.detect.identifiers.addresses.extent import has_region_and_code, is_anchored
from inglenook.detect.identifiers.addresses.parts import (
    BREAK,
    CAPITALISED,
    FLAT,
    HOUSE,
    NAME_WORD,
    NUMBER,
    POSTCODE,
)
from inglenook.detect.identifiers.cues import LABEL_GAP, MEASURE, START, preceded_by

_NAME = rf"{NAME_WORD}(?:(?:(?<!\w{{4}})\.)? (?:d[aeo] )?{NAME_WORD}){{0,3}}"
_LINE = rf"(?:(?:\d{{1,5}} )?{HOUSE}{_NAME}(?: {NUMBER})?|{_NAME}\.?,? {NUMBER})"
_STREET = re.compile(rf"(?<![\w'-]){_LINE}")
_INTRODUCED = re.compile(
    rf"{START}(?i:(?:address(?:es)?(?:[ _]?line)?(?:[ _]?[12])?|street|adresse|direccion)"
    r"(?: is| was| to| with)?|(?:live[sd]?|living|reside[sd]?|residing|located|situated) (?:at|on)|"
    rf"(?:ship(?:ped)?|deliver(?:ed)?|moved?|moving) to){LABEL_GAP}"
    rf"(?=(?P<street>(?:{FLAT},? )?{_LINE}))"
)
_FIELD = re.compile(
    rf"{START}(?i:address(?:[ _]?line)?(?:[ _]?[12])?|street)[*\"']{{0,2}} ?:[\s*\"']{{1,8}}+"
    rf"(?P<street>{CAPITALISED}(?: {CAPITALISED}){{0,4}})(?=,| ?\n)"
)
_NOT_POSTAL = re.compile(
    r"(?i)\b(?:ip|ipv[46]|mac|e-?mail|web|memory|wallet|server|base|network|keynote|public)[ _-]\Z"
)
_STATED = re.compile(r"(?i):|\bis\b|\b(?:liv|resid)\w+ at")
_FLAT = re.compile(rf"(?:{BREAK}|\.? )(?=(?i:apt|apartment|flat|suite|ste)\b){FLAT}")
_TOWN_AND_CODE = re.compile(
    rf"{BREAK}(?!(?:19|20)\d\d\b){POSTCODE} {CAPITALISED}(?: {CAPITALISED})? ?(?:[,.\n]|\Z)"
)
_BUILDING = re.compile(rf"\b(?=(?i:house|plot|flat|villa|door|apt|apartment)\b){FLAT}(?=,)")
_OPENING = re.compile(r"(?i)(?:(?:\A|\n)[^\w\n]{0,12}|(?:\b(?:at|to|is)|:) )\Z")


def unmarked_streets(text: str, strict: bool) -> Iterator[tuple[int, int]]:
    for match in _INTRODUCED.finditer(text):
        if not preceded_by(_NOT_POSTAL, match, 12) and _is_introduced(match):
            yield match.span("street")
    for match in _FIELD.finditer(text):
        if not preceded_by(_NOT_POSTAL, match, 12):
            yield match.span("street")
    if re.search(r"\d", text):
        yield from (
            each.span() for each in _BUILDING.finditer(text) if is_anchored(text, each.end())
        )
        yield from (match.span() for match in _STREET.finditer(text) if _is_placed(match, strict))


def _is_introduced(match: re.Match[str]) -> bool:
    street, end = match["street"], match.end("street")
    if MEASURE.match(match.string, end) or re.fullmatch(r"\D+(?:19|20)\d\d", street):
        return False
    if is_anchored(match.string, end):
        return True
    if _STATED.search(match[0]):
        return not re.fullmatch(r"\d+ [a-z]+s", street)  # a count
    return street[0].isdigit() and street.istitle()


def _is_placed(match: re.Match[str], strict: bool) -> bool:
    text, end = match.string, match.end()
    # The name may have run on over the word "apartment" and its number.
    own_flat = re.search(r"(?i)\d.* (?:apt|apartment|suite|ste)\.? \d\w*\Z", match[0])
    if own_flat or _FLAT.match(text, end) or _TOWN_AND_CODE.match(text, end):
        return True
    likely = strict and preceded_by(_OPENING, match, 16) and is_anchored(text, end)
    return likely or has_region_and_code(text, end)
