"""The stretches of a text that could be values."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from inglenook.actions.arguments.codes import COUNTRIES, CURRENCIES, LANGUAGES
from inglenook.actions.arguments.units import Measure
from inglenook.detect.identifiers.addresses import find_addresses


class Mention(NamedTuple):
    """`value` is what the words mean, where that is more than the words."""

    start: int
    end: int
    sort: str
    value: Any = None
    measure: Measure | None = None

    def overlaps(self, others: Iterable["Mention"]) -> bool:
        return any(self.start < other.end and other.start < self.end for other in others)


_END = r"(?<![.,;:!?)'\"])"
_SHAPES = [
    (sort, re.compile(pattern))
    for sort, pattern in [
        ("url", rf"(?i)\b(?:[a-z]{{2,10}}://|www\.)[^\s\"<>]+{_END}"),
        ("email", r"(?<![\w.+-])\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)+"),
        ("url", rf"\b(?:[a-z\d-]+\.){{1,4}}(?:com|org|net|io|dev|edu|gov|uk)\b(?:/\S*{_END})?"),
        (
            "path",
            rf"(?<![^\s'\"(`])(?:~?\.{{0,2}}/|[A-Z]:\\|[a-zA-Z][\w.-]+/(?!or\b))[^\s\"'`]+{_END}",
        ),
        ("path", r"(?<![\w.-])[\w-]{2,}(?:\.[a-z][a-z\d]{0,4}){1,2}\b(?<![ap]\.m)"),
        (
            "phone",
            r"(?<![\w$£€#.-])(?!\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4}\b|\d+-\d+0\b(?!-))"
            r"(?:\+|\(|(?=0)|(?=\d{1,4}[ .-]\(?\d{3})|(?=\d{10}))\d(?:[ ().-]{0,2}\d){6,14}(?!\w)",
        ),
    ]
]
_CODE = re.compile(
    r"(?<![\w-])(?:v\d+(?:\.\d+)+|"
    r"(?=[\w-]*\d)(?=[\w-]*[A-Za-z])(?!\d+(?:[a-z-]+|x\d+|"
    r"[GMT]B)(?![\w-]))[A-Za-z\d][\w-]{2,}|"
    r"(?<=#)\d+|\d{1,3}(?:\.\d{1,3}){2,3})"
)
_QUOTED = re.compile(r"\"([^\"]+)\"|“([^”]+)”|`([^`]+)`|(?<!\w)'((?:[^']|(?<=\w)'(?=\w))+)'(?!\w)")
_STANDARD = [
    (sort, code, re.compile(rf"(?i)(?:(?<![a-z])|(?=\W))(?:{spelled})(?![a-z])"))
    for sort, table in (("currency", CURRENCIES), ("language", LANGUAGES), ("country", COUNTRIES))
    for code, spelled in table.items()
]


def apart(mentions: Iterable[Mention]) -> list[Mention]:
    """In order. Of two that overlap, the one that was given first is kept."""
    kept: list[Mention] = []
    for mention in mentions:
        if not mention.overlaps(kept):
            kept.append(mention)
    return sorted(kept, key=lambda each: each.start)


def shaped(text: str) -> Iterator[Mention]:
    for sort, pattern in _SHAPES:
        yield from (Mention(*match.span(), sort) for match in pattern.finditer(text))
    yield from (Mention(each.start, each.end, "address") for each in find_addresses(text, False))


def codes(text: str) -> Iterator[Mention]:
    return (Mention(*match.span(), "code") for match in _CODE.finditer(text))


def quoted(text: str) -> list[Mention]:
    return [Mention(*match.span(match.lastindex or 0), "quote") for match in _QUOTED.finditer(text)]


def standard_names(text: str) -> list[Mention]:
    """Currencies, languages and countries, each with its code."""
    return apart(
        Mention(*match.span(), sort, code)
        for sort, code, pattern in _STANDARD
        for match in pattern.finditer(text)
    )
