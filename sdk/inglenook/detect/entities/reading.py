"""Shows the name model the doubtful words, with their capitals put right.

The model knows names only by their capitals, and it is slow. So it reads a few words on either
side of each doubt, and nothing else.
"""

import re
from collections.abc import Iterable, Iterator

from inglenook.detect.entities.suspicion import Suspicion
from inglenook.detect.entities.tokens import Standing, Word
from inglenook.detect.vocabulary import Kind
from inglenook.models import NameTagger, TaggedWord

_CONTEXT_WORDS = 3
_LONGEST_GAP = 4
_SYMBOL = re.compile(r"[^ -~’“”–—]|[*_#`]")


def read_around(
    doubts: Iterable[int], words: list[Word], levels: list[Suspicion], tagger: NameTagger
) -> dict[int, TaggedWord]:
    """The model's view of the words at `doubts` and near them, by index."""
    passages = [_passage(words, levels, stretch) for stretch in _stretches(doubts, words)]
    distinct = list(dict.fromkeys(text for text, _ in passages))
    tagged = dict(zip(distinct, tagger.weigh(distinct), strict=True))
    return {
        indices[tag.start]: tag
        for text, indices in passages
        for tag in tagged[text]
        if tag.start in indices
    }


def _stretches(doubts: Iterable[int], words: list[Word]) -> Iterator[range]:
    stretch = range(0)
    for doubt in doubts:
        first = last = doubt
        while doubt - first < _CONTEXT_WORDS and first > 0 and "\n" not in words[first].gap:
            first -= 1
        while last - doubt < _CONTEXT_WORDS and last + 1 < len(words):
            if "\n" in words[last + 1].gap:
                break
            last += 1
        if first < stretch.stop:
            first = stretch.start
        elif stretch:
            yield stretch
        stretch = range(first, last + 1)
    if stretch:
        yield stretch


def _passage(
    words: list[Word], levels: list[Suspicion], stretch: range
) -> tuple[str, dict[int, int]]:
    """The text to be read, and the index of the word that starts at each offset."""
    pieces, indices, length = [], {}, 0
    for index in stretch:
        word = words[index]
        gap = _SYMBOL.sub(" ", word.gap[:_LONGEST_GAP]) if index > stretch.start else ""
        indices[length + len(gap)] = index
        pieces.append(gap + _recased(word, levels[index]))
        length += len(pieces[-1])
    return "".join(pieces), indices


def _recased(word: Word, level: Suspicion) -> str:
    if word.is_capitalised:
        is_long = len(word.text) > 4 and word.standing is not Standing.PLAIN
        return word.text.title() if word.text.isupper() and is_long else word.text
    if level or (word.entry.kind is Kind.CALENDAR and word.entry.properness > 1):
        usual = word.entry.spelling
        return usual if usual.lower() == word.text.lower() else word.text.title()
    return "I" if word.folded == "i" else word.text.lower()
