"""Which option some words point at: by its position, its name or its description."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from inglenook.detect.references import points_at_a_choice
from inglenook.detect.words import fold
from inglenook.recall.keywords import stems

_READ_CHARS = 600
# How many times better than any other an option must match.
_CLEAR_LEAD = 1.5

_LABEL = re.compile(
    r"(?:^|\b(?:with|for|take|pick|choose|chose|prefer|like|do|try|book|not|definitely|say) )"
    r"\(?(\d\d?|[a-h]|one|two|three|four|five)\)?"
    r"(?=\W*$|,| (?:please|pls|then|for me|it is|is|sounds|looks|seems|works|thanks)\b)"
)
_SEVERAL = re.compile(r"\b(?:\d|[a-h]) ?(?:,|and|or|&) ?(?:\d|[b-h])\b|\bboth\b")
_COUNTING = ("one", "two", "three", "four", "five")
_POSITION = re.compile(
    r"\b(?:first|second|third|\w{3,5}th|last|final|former|latter|middle|top|bottom|number|no|"
    r"two|three|four|five|\d\w{0,2}|[a-h])\b"
)
_NAME_ENDS = re.compile(r"[:\n(]| [–—-] |—")
_DESCRIBES = re.compile(r"\b(?:the|one|option|something)\b")
_WITHOUT = re.compile(r"\b(?:without|no|non|not)[ -](?:(?:the|an?|any) )?(\w+)|\b(\w+)[ -]free\b")
_COMPARING = re.compile(r"\b(\w{3,}?)(?:er|est)(?= (?:one|option|place)\b)")
_IDLE = re.compile(
    r"\b(?:ones?|options?|choices?|ideas?|suggestions?|thing|place|think|guess|please|pls|thanks|"
    r"definitely|probably|really|sure|ok|okay|yes|yeah|oh|ooh|hmm+|um+|well|actually|honestly|"
    r"maybe|sound|look|obviously|lol|tonight|today|time)\b"
)


class Target(NamedTuple):
    """`share` is how many of the telling words are the option's own, from 0 to 1."""

    places: tuple[int, ...]
    share: float
    is_by_position: bool = False


class Options:
    def __init__(self, texts: Sequence[str]) -> None:
        self._terms = [_terms(text[:_READ_CHARS]) for text in texts]
        self._names = [_terms(_NAME_ENDS.split(text[:_READ_CHARS])[0]) for text in texts]
        self._spread = Counter(term for terms in self._terms for term in terms)

    def meant_by(self, words: str) -> Target | None:
        if places := self._positions(words):
            rest = _terms(_POSITION.sub("", words))
            known = sum(term in self._spread for term in rest)
            return Target(places, (known + 1) / (len(rest) + 1), is_by_position=True)
        said = _terms(words)
        scores = [sum(1 / self._spread[term] for term in said & terms) for terms in self._terms]
        if not (best := max(scores)):
            return None
        places = tuple(at for at, score in enumerate(scores) if score * _CLEAR_LEAD > best)
        place = scores.index(best)
        # "The quick one" points at an option, and a bare "30 minutes" only echoes it.
        points = said & self._names[place] or _DESCRIBES.search(words)
        return Target(places, len(said & self._terms[place]) / len(said) if points else 0)

    def _positions(self, words: str) -> tuple[int, ...]:
        count = len(self._terms)
        reference = points_at_a_choice(words)
        places = reference.positions if reference else ()
        if not places and (label := _LABEL.search(words)):
            places = (_place(label[1]),)
        if not places and count == 3 and re.search(r"\bmiddle(?: one| option|\W*$)", words):
            places = (1,)
        if places and _SEVERAL.search(words):
            return tuple(range(count))
        return tuple(place + count if place < 0 else place for place in places)


def _place(label: str) -> int:
    if label in _COUNTING:
        return _COUNTING.index(label)
    return int(label) - 1 if label.isdecimal() else ord(label) - ord("a")


def _terms(text: str) -> set[str]:
    """A thing that is lacking has a term of its own, so "no stairs" does not match "stairs"."""
    joined = _WITHOUT.sub(lambda match: f"non{match[1] or match[2]}", fold(text))
    return set(stems(_IDLE.sub("", _COMPARING.sub(r"\1", joined))))
