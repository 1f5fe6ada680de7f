"""IP and hardware addresses."""

import ipaddress
import re
from collections.abc import Iterator

from inglenook.detect.identifiers.cues import END, START, preceded_by, span_of, spans_of
from inglenook.detect.spans import Span

_DOTTED = r"\d{1,3}(?:(?:\.|\[\.\])\d{1,3}){3}"
_V4 = re.compile(rf"{START}(?<!\d\.){_DOTTED}{END}(?!\.\d{{1,3}}\b)")
# A first group of four keeps out slices and scopes: x[1::2], add::face.
_V6 = re.compile(
    rf"(?i){START}(?:[\da-f]{{4}}(?::[\da-f]{{0,4}}){{2,7}}(?:(?:\.\d{{1,3}}){{3}})?)"
    rf"(?<![\da-f]:){END}"
)
_MAC = re.compile(
    rf"(?i){START}(?!(?:00.){{5}}00|(?:ff.){{5}}ff)"
    r"(?:[\da-f]{2}(?::[\da-f]{2}){5,7}|(?=[\d-]{0,16}[a-f]|00)[\da-f]{2}(?:-[\da-f]{2}){5}|"
    rf"(?=[\d.]{{0,13}}[a-f])[\da-f]{{4}}(?:\.[\da-f]{{4}}){{2}}){END}"
)
_VERSION = re.compile(
    r"(?i)(?:\b(?:\w*version|ver|v|build|release|firmware|patch|driver|section|clause|oid|ec)\b"
    r"""(?: is| to| of \w+ is)?[ .:="']{0,4}|[=~<>]=|(?:Chrome|Edge?|Safari|Firefox|OPR)/)\Z"""
)
_ADDRESS_WORD = re.compile(
    r"(?i)\b(?:ip(?:v4)?|addr(?:ess)?|host|server|inet|ssh|gateway)\b|[/@]\Z"
)


def find_network_addresses(text: str) -> Iterator[Span]:
    yield from (span_of(match, "IP") for match in _V4.finditer(text) if _is_v4(match))
    yield from (span_of(match, "IP") for match in _V6.finditer(text) if _is_v6(match[0]))
    yield from spans_of(_MAC, text, "IP")


def _is_v4(match: re.Match[str]) -> bool:
    parts = [int(part) for part in re.findall(r"\d+", match[0])]
    # Unspecified, loopback, multicast and netmasks are the same on every machine.
    if max(parts) > 255 or parts[0] in (0, 127) or parts[0] >= 224 or preceded_by(_VERSION, match):
        return False
    return parts[0] >= 10 or max(parts) >= 32 or preceded_by(_ADDRESS_WORD, match)


def _is_v6(candidate: str) -> bool:
    try:
        address = ipaddress.IPv6Address(candidate)
    except ValueError:
        return False
    is_slice = re.fullmatch(r"\d+::\d{0,2}", candidate)
    return not (address.is_multicast or is_slice) and any(map(str.isdigit, candidate))
