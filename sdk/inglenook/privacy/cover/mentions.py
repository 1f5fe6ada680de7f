"""Which entries of the catalogue a text names, whatever it says of them."""

from functools import cache
from typing import NamedTuple

from snowballstemmer.english_stemmer import EnglishStemmer

from inglenook.detect.words import words
from inglenook.privacy.cover.catalogue import Entry, Family, load_catalogue

_ARTICLES = frozenset({"a", "an", "the"})
_MAX_WORD_CHARS = 30  # stemming slows down on longer ones


class Mention(NamedTuple):
    family: Family
    entry: Entry
    name: str


def mentions_in(text: str) -> list[Mention]:
    """One for each entry that is named, by the first of its names whose words all occur."""
    said = _stems(text)
    found: dict[Entry, Mention] = {}
    for stems, mention in _names():
        if stems <= said:
            found.setdefault(mention.entry, mention)
    return list(found.values())


@cache
def _names() -> list[tuple[frozenset[str], Mention]]:
    stems = cache(_stems)  # a family that is worded both ways has each name twice
    return [
        (stems(name), Mention(family, entry, name))
        for family in load_catalogue().families
        for entry in family.entries
        for name in entry.names
    ]


def _stems(text: str) -> frozenset[str]:
    telling = [word for word in set(words(text)) - _ARTICLES if len(word) <= _MAX_WORD_CHARS]
    return frozenset(EnglishStemmer().stemWords(telling))  # a stemmer is not safe to share
