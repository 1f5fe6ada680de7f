"""The listed names of famous people, countries, cities and firms."""

import functools
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from inglenook.detect.entities.tokens import Word
from inglenook.detect.words import words as folded_words

_LISTS = Path(__file__).with_name("well_known.toml")
_LONGEST_NAME = 4
_PARTICLES = ("le", "de", "da", "del", "van", "von", "bin")
_JOINTS = frozenset({" ", "-", "'", "’", ".", ". ", " & ", "&"})


def list_of(name: Sequence[Word]) -> str | None:
    """The list that has this name. A middle initial, or "Jr", makes no difference."""
    whole = tuple(word.folded for word in name)
    bare = tuple(word for word in whole if len(word) > 1 and word != "jr")
    return _names().get(whole) or _names().get(bare)


def is_famous_surname(word: Word) -> bool:
    return word.folded in _surnames()


def listed_phrases(words: list[Word]) -> Iterator[tuple[range, str]]:
    """Listed names of several words, which in lower case may all be ordinary: "new haven"."""
    start = 0
    while start < len(words) - 1:
        step = 1
        phrase: tuple[str, ...] = (words[start].folded,)
        for word in words[start + 1 : start + _LONGEST_NAME]:
            if word.gap not in _JOINTS:
                break
            phrase += (word.folded,)
            step = len(phrase) if phrase in _names() else step
        if step > 1:
            yield range(start, start + step), _names()[phrase[:step]]
        start += step


@functools.cache
def _names() -> dict[tuple[str, ...], str]:
    lists = tomllib.loads(_LISTS.read_text(encoding="utf-8"))
    known = {
        tuple(folded_words(name)): title
        for title, names in lists.items()
        for name in names.split(",")
    }
    # Ursula Le Guin is "Le Guin" too.
    long_names = [name for name, title in known.items() if title == "people" and len(name) > 2]
    return {name[-2:]: "people" for name in long_names if name[-2] in _PARTICLES} | known


@functools.cache
def _surnames() -> frozenset[str]:
    return frozenset(name[-1] for name, title in _names().items() if title == "people")
