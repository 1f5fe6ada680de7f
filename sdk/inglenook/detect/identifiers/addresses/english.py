"""Street lines in the English order: a number, a name and a kind of street."""

import re
from collections.abc import Iterator
from itertools import takewhile

from inglenook.detect.identifiers.addresses.extent import is_anchored
from inglenook.detect.identifiers.addresses.parts import (
    CAPITALISED,
    HOUSE,
    NAME_WORD,
    ORDINAL,
)
from inglenook.detect.identifiers.cues import any_of, preceded_by
from inglenook.detect.words import FUNCTION_WORDS

_PLAIN_KIND = any_of("street avenue ave boulevard blvd crescent cres terrace")
_ROAD_KIND = any_of("road rd lane ln st str mews parkway pkwy highway hwy turnpike esplanade marg")
_EVERYDAY_KIND = any_of(
    """drive dr court ct place pl square sq close way row gardens grove circle cir trail alley plaza
    parade quay wharf walk rise hill heights ridge crossing loop pike cove circuit green vale"""
)
_KIND = rf"(?i:(?P<plain>{_PLAIN_KIND})|(?P<road>{_ROAD_KIND})|{_EVERYDAY_KIND})\b"
_QUARTER = (
    r"(?:\.?,? (?:(?i:[ns][ew])|[NS]\.[EW]\.|[NSEW]|North|South|East|West)(?![\w'])|"
    r" (?i:north|south|east|west)(?![\w']| of))?"
)
# An email may have been wrapped in the middle of the line.
_SPACE = r"(?: ?\n| {1,2})"
_STREET = re.compile(rf"{HOUSE}(?:{CAPITALISED}{_SPACE}){{1,4}}(?=[A-Z]){_KIND}{_QUARTER}")
_UNCAPITALISED_STREET = re.compile(
    rf"{HOUSE}(?:(?i:[nsew]|st)\.? )?(?:{NAME_WORD} ){{1,3}}{_KIND}{_QUARTER}"
)
_NUMBERED_ROAD = re.compile(
    rf"(?i){HOUSE}(?:(?:us|state|county) (?:road|rd|route|highway|hwy)|highway|hwy|route) "
    rf"\d{{1,4}}\b"
)
_NAMED_STREET = rf"(?:{CAPITALISED} ){{1,3}}(?=[A-Z]){_KIND}{_QUARTER}"
_ANY_STREET = rf"(?:{NAME_WORD} ){{1,3}}{_KIND}{_QUARTER}"
_WITHOUT_NUMBER = re.compile(rf"\b(?![a-z])(?={NAME_WORD}){_NAMED_STREET}")
_HOME_STREET = re.compile(
    r"\b(?i:(?:live[sd]?|living|reside[sd]?|(?:house|home|flat|apartment) is) (?:on|at|in|off)) "
    rf"(?P<street>{_ANY_STREET})"
)
_SIDE = rf"(?:\d{{1,5}} )?{NAME_WORD}(?:\.? {NAME_WORD}){{0,2}}(?: \d{{1,5}})?"
_CORNER = re.compile(
    rf"\b(?i:(?:the )?(?:corner|intersection|junction) of) (?P<one>{_SIDE})\.? (?i:and|&) "
    rf"(?P<other>{_SIDE})"
)
_OF_STREETS = re.compile(rf"(?i)\b(?:{_PLAIN_KIND}|{_ROAD_KIND}|{ORDINAL})\b|\d")

_CUE = re.compile(r"(?i)\b(?:at|to|from|address(?: is)?):?\s\Z")
_WEAK_CUE = re.compile(r"(?i)\b(?:is|it'?s|on) \Z")
_RANKING = re.compile(r"(?i)\b(?:top|best) \Z")
_NEXT_WORDS = re.compile(r"(?: [a-z]{1,20}\b){0,3}")
_ENDS_A_PHRASE = FUNCTION_WORDS | {"please", "thanks", "today", "tonight", "tomorrow", "next"}
_SAID_OF_A_HOUSE = re.compile(r"(?:need|look|seem|sound|cost|get|sell|work|come|sit|belong)s")


def english_streets(text: str, strict: bool) -> Iterator[tuple[int, int]]:
    for pattern, accepts in (
        (_STREET, _is_street),
        (_UNCAPITALISED_STREET, _is_uncapitalised_street),
        (_CORNER, _is_corner),
    ):
        yield from (match.span() for match in pattern.finditer(text) if accepts(match))
    yield from (match.span() for match in _NUMBERED_ROAD.finditer(text))
    yield from (match.span("street") for match in _HOME_STREET.finditer(text))
    for match in _WITHOUT_NUMBER.finditer(text):
        is_road = match["plain"] or match["road"]
        if (is_road and strict) or is_anchored(text, match.end()):
            yield match.span()


def _is_street(match: re.Match[str]) -> bool:
    if preceded_by(_RANKING, match, 8):
        return False
    certain = match["plain"] or match["road"] or preceded_by(_CUE, match, 16)
    return bool(certain) or is_anchored(match.string, match.end()) or not _counts_things(match)


def _is_uncapitalised_street(match: re.Match[str]) -> bool:
    """Without capitals to go by, "a 20 minute drive" must not pass for an address."""
    is_road, cued = match["plain"] or match["road"], preceded_by(_CUE, match, 16)
    if (is_road and cued) or is_anchored(match.string, match.end()):
        return True
    if _counts_things(match):
        return False
    if match["plain"] or (is_road and preceded_by(_WEAK_CUE, match, 16)):
        return True
    return bool(is_road or cued) and not _rest_of_phrase(match)


def _is_corner(match: re.Match[str]) -> bool:
    """Not "the intersection of art and science"."""
    named = "corner" in match[0] and match["one"].istitle() and match["other"].istitle()
    return named or bool(_OF_STREETS.search(match[0]))


def _counts_things(match: re.Match[str]) -> bool:
    """Whether the phrase runs on to a plural, which makes its number a count."""
    rest = _rest_of_phrase(match)
    plural = any(re.search(r"[^su]s\Z", word) for word in rest)
    return plural and not _SAID_OF_A_HOUSE.fullmatch(rest[0])


def _rest_of_phrase(match: re.Match[str]) -> list[str]:
    following = _NEXT_WORDS.match(match.string, match.end())
    words = following[0].split() if following else []
    return list(takewhile(lambda word: word not in _ENDS_A_PHRASE, words))
