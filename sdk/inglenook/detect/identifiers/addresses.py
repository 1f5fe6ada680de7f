"""Street addresses and postcodes, in their English-language forms."""

import re
from collections.abc import Iterator
from itertools import takewhile

from inglenook.detect.spans import Span
from inglenook.detect.words import FUNCTION_WORDS

_PLAIN_KIND = "street|avenue|ave|boulevard|blvd|crescent|terrace"
_ROAD_KIND = "road|rd|lane|ln|st|mews|parkway|highway"
_EVERYDAY_KIND = "drive|dr|court|ct|place|pl|square|sq|close|way|row|gardens|grove|circle"
_KIND = rf"(?i:(?P<plain>{_PLAIN_KIND})|(?P<road>{_ROAD_KIND})|{_EVERYDAY_KIND})\b"
_HOUSE = r"\b(?:\d{1,5}[-/])?\d{1,5}[a-zA-Z]?,? "
_ORDINAL = r"\d{1,3}(?i:st|nd|rd|th)"
_CAPITALISED = rf"(?:[A-Z][\w'’.-]{{0,24}}|{_ORDINAL})"
_NOT_A_NAME = "|".join(sorted(FUNCTION_WORDS - {"s"})) + (
    "|(?:minute|min|hour|day|week|month|year|mile|km|foot|metre|meter|lane|star|point)s?|feet"
)
_ANY_CASE = rf"(?:(?!(?i:{_NOT_A_NAME}) )[^\W\d_][\w'’]{{0,24}}|{_ORDINAL})"
_QUARTER = r"(?:\.?,? (?:(?i:[ns][ew])|[NS]\.[EW]\.|[NSEW]|North|South|East|West)(?![\w'’]))?"
_FLAT = r"(?:\.?,? (?:(?i:apt|apartment|flat|suite|ste|unit)\.? ?#?|#)\d\w{0,4})?"
_STATE_AND_ZIP = r"[A-Za-z]{2},? \d{5}(?:-\d{4})?\b"
_TOWN_AND_ZIP = (
    rf"(?:\.?,? (?:[A-Z][a-z.]{{1,20}},? ){{1,3}}|\.?, (?:[a-z]{{2,20}},? ){{1,3}}){_STATE_AND_ZIP}"
)
_TAIL = rf"{_QUARTER}(?P<tail>{_FLAT}(?:{_TOWN_AND_ZIP})?)"
_STREET = re.compile(rf"{_HOUSE}(?:{_CAPITALISED} ){{1,4}}(?=[A-Z]){_KIND}{_TAIL}")
_UNCAPITALISED_STREET = re.compile(rf"{_HOUSE}(?:{_ANY_CASE} ){{1,3}}{_KIND}{_TAIL}")

_CUE = re.compile(r"(?i)\b(?:at|to|from|address(?: is)?):? \Z")
_WEAK_CUE = re.compile(r"(?i)\b(?:is|it['’]?s|on) \Z")
_NEXT_WORDS = re.compile(r"(?: [a-z]{1,20}\b){0,3}")
_ENDS_A_PHRASE = FUNCTION_WORDS | {"please", "thanks", "today", "tonight", "tomorrow", "next"}
_SAID_OF_A_HOUSE = re.compile(r"(?:need|look|seem|sound|cost|get|sell|work|come|sit|belong)s")

_UK_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]? ?\d[ABD-HJLNP-UW-Z]{2}\b"
_CANADIAN_POSTCODE = r"[A-Z]\d[A-Z] ?\d[A-Z]\d\b"
_POSTCODE = re.compile(rf"(?i)(?<![\w#])(?:{_UK_POSTCODE}|{_CANADIAN_POSTCODE})")
_SIZE = re.compile(r"(?i).*[kmgt]b")
# Doubtful without capitals and a space: "q3 2nd", "ps5 2hr", a hash or a colour.
_CODE_LOOKALIKE = re.compile(r"(?i).*(?:1st|2nd|3rd|th|hr|ft|lb|hp|hz)|[\da-f]+")
_CERTAIN = [
    re.compile(
        rf"(?P<address>{_HOUSE}(?:{_CAPITALISED} ){{0,3}}{_CAPITALISED}{_FLAT}(?=,){_TOWN_AND_ZIP})"
    ),
    re.compile(
        rf"\b(?i:lives? at|address is) "
        rf"(?P<address>{_HOUSE}{_CAPITALISED}(?: {_CAPITALISED}){{0,3}})(?<!\.)"
    ),
    re.compile(r"(?i)\b(?P<address>P\.? ?O\.? Box \d{1,6})"),
    re.compile(
        r"(?i)\b(?:post(?:al)? ?code|zip(?: ?code)?)(?: is|:)? "
        rf"(?P<address>{_UK_POSTCODE}|{_CANADIAN_POSTCODE}|\d{{4,6}}(?:-\d{{4}})?\b(?! files))"
    ),
]


def find_addresses(text: str) -> Iterator[Span]:
    for pattern in _CERTAIN:
        yield from (Span(*match.span("address"), "ADDRESS") for match in pattern.finditer(text))
    for pattern, accepts in (
        (_STREET, _is_street),
        (_UNCAPITALISED_STREET, _is_uncapitalised_street),
        (_POSTCODE, _is_postcode),
    ):
        yield from (
            Span(*each.span(), "ADDRESS") for each in pattern.finditer(text) if accepts(each)
        )


def _is_street(match: re.Match[str]) -> bool:
    certain = match["plain"] or match["road"] or match["tail"] or _follows(_CUE, match)
    return bool(certain) or not _counts_things(match)


def _is_uncapitalised_street(match: re.Match[str]) -> bool:
    """Without capitals to go by, "a 20 minute drive" must not pass for an address."""
    is_road, cued = match["plain"] or match["road"], _follows(_CUE, match)
    if match["tail"] or (is_road and cued):
        return True
    if _counts_things(match):
        return False
    if match["plain"] or (is_road and _follows(_WEAK_CUE, match)):
        return True
    return bool(is_road or cued) and not _rest_of_phrase(match)


def _is_postcode(match: re.Match[str]) -> bool:
    code = match[0]
    formal = code.isupper() and " " in code
    return not _SIZE.fullmatch(code) and (formal or not _CODE_LOOKALIKE.fullmatch(code))


def _follows(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.search(match.string[max(0, match.start() - 16) : match.start()]))


def _counts_things(match: re.Match[str]) -> bool:
    """Whether the phrase runs on to a plural, which makes its number a count."""
    rest = _rest_of_phrase(match)
    plural = any(re.search(r"[^su]s\Z", word) for word in rest)
    return plural and not _SAID_OF_A_HOUSE.fullmatch(rest[0])


def _rest_of_phrase(match: re.Match[str]) -> list[str]:
    following = _NEXT_WORDS.match(match.string, match.end())
    words = following[0].split() if following else []
    return list(takewhile(lambda word: word not in _ENDS_A_PHRASE, words))
