"""Cutting a document into passages along its pages, headings and paragraphs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from inglenook.importers.files import UnreadableError
from inglenook.models.chunking import split_text
from inglenook.progress import checked

MAX_CHARS = 4_000_000
MAX_PASSAGES = 20_000
_LONGEST = 900
_ENOUGH = 300  # a shorter paragraph says too little alone, and is joined to the next
_HEADING_CHARS = 200
_UNPRINTABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]")
_SPACES = re.compile(r"[^\S\n\t]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|[\f\u2029]")


class Passage(NamedTuple):
    """`heading` includes those above it, as in "Boiler › Faults"."""

    text: str
    heading: str | None = None
    page: int | None = None


def paragraphs(text: str, page: int | None = None) -> Iterator[Passage]:
    return (Passage(each, page=page) for each in _BLANK_LINE.split(text))


def passages_of(blocks: Iterable[Passage]) -> list[Passage]:
    """No passage crosses a heading or a page, and none is given twice."""
    passages: list[Passage] = []
    for piece in _pieces(blocks):
        last = passages[-1] if passages else None
        if last and _joins(last, piece):
            passages[-1] = last._replace(text=f"{last.text}\n{piece.text}")
        else:
            passages.append(piece)
        if len(passages) > MAX_PASSAGES:
            raise UnreadableError(f"It is over the limit of {MAX_PASSAGES:,} passages.")
    firsts: dict[tuple[str, str | None], Passage] = {}
    for each in passages:
        firsts.setdefault((each.text, each.heading), each)
    return list(firsts.values())


def _joins(last: Passage, piece: Passage) -> bool:
    is_short = len(last.text) < _ENOUGH and len(last.text) + len(piece.text) < _LONGEST
    return is_short and (last.heading, last.page) == (piece.heading, piece.page)


def _pieces(blocks: Iterable[Passage]) -> Iterator[Passage]:
    total = 0
    for block in checked(blocks):
        if (total := total + len(block.text)) > MAX_CHARS:
            raise UnreadableError(f"Its text is over the limit of {MAX_CHARS:,} characters.")
        heading = _clean((block.heading or "")[-_HEADING_CHARS:]) or None
        for text in filter(None, map(str.strip, split_text(_clean(block.text), _LONGEST))):
            yield Passage(text, heading, block.page)


def _clean(text: str) -> str:
    plain = _SPACES.sub(" ", _UNPRINTABLE.sub("", unicodedata.normalize("NFC", text)))
    return "\n".join(line.rstrip() for line in plain.split("\n")).strip()
