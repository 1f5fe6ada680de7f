"""How English writes each of 65,000 words: how often with a capital, and as what kind of name."""

import functools
import lzma
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from inglenook.errors import ModelError

TABLE = Path(__file__).with_name("vocabulary.tsv.xz")


class Kind(StrEnum):
    """What a word usually is when it has a capital."""

    GIVEN = "given"
    SURNAME = "surname"
    FIGURE = "figure"  # of history, fame or fiction
    PLACE = "place"
    ORGANISATION = "organisation"
    PRODUCT = "product"
    PEOPLE = "people"  # nations, languages and faiths
    CALENDAR = "calendar"
    ABBREVIATION = "abbreviation"
    WORK = "work"  # job titles, fields and the headings of documents
    ORDINARY = "ordinary"


PERSONAL_KINDS = frozenset({Kind.GIVEN, Kind.SURNAME, Kind.FIGURE})
NAME_KINDS = PERSONAL_KINDS | {Kind.PLACE, Kind.ORGANISATION, Kind.PRODUCT}


class Entry(NamedTuple):
    """`lower` and `capital` are log-frequencies, from 0 for a form too rare to be listed."""

    spelling: str
    lower: float
    capital: float
    kind: Kind
    sure: bool

    @property
    def properness(self) -> float:
        return self.capital - self.lower


def look_up(folded: str) -> Entry | None:
    row = _rows().get(folded)
    if row is None:
        return None
    spelling, lower, capital, kind, sure = row.split("\t")
    return Entry(spelling or folded.title(), float(lower), float(capital), Kind(kind), sure == "1")


def listed_among(candidates: Iterable[str]) -> set[str]:
    return _rows().keys() & set(candidates)


def is_plain(folded: str) -> bool:
    """Whether this is an English word that is seldom anyone's name."""
    entry = look_up(folded)
    if entry is None or not entry.lower:
        return False
    return entry.kind not in NAME_KINDS or entry.properness < -2.5


@functools.cache
def _rows() -> dict[str, str]:
    try:
        lines = lzma.decompress(TABLE.read_bytes()).decode().split("\n")
    except (OSError, lzma.LZMAError) as error:
        raise ModelError("The table of words is damaged. Reinstall inglenook.") from error
    return dict(line.split("\t", 1) for line in lines)
