"""Which of the known words a word in a text may be."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from inglenook.detect.spelling.inflection import UNMISTAKABLE, cuts, stems
from inglenook.detect.spelling.letters import is_unspaced, lookalikes, plain, spellings
from inglenook.detect.spelling.scripts import consonants, is_latin, sound, writes_vowels
from inglenook.detect.words import FUNCTION_WORDS

_MAX_WORD_CHARS = 40
# Arabic and Hebrew write "and", "to", "in" and the like as part of the next word.
_PROCLITIC = re.compile("[وف]?[لبك]|[وف]|ו?[לבמשכה]|ו")
_Index = dict[str, set[str]]


class Readings(NamedTuple):
    """Known words, by how surely a word stands for them."""

    spelled: set[str]
    inflected: set[str]
    # In English these would be other words: "market" is no case of Mark.
    if_foreign: set[str]


class Vocabulary:
    """The indexes for other scripts are built when a text first needs them."""

    def __init__(self, words: Iterable[str]) -> None:
        self._spellings: _Index = defaultdict(set)
        for word in words:
            bare = plain(word)
            for spelling in spellings(word):
                self._spellings[spelling].add(bare)
        known = {word for words in self._spellings.values() for word in words}
        names = [word for word in known if 1 < len(word) <= _MAX_WORD_CHARS and not word.isdigit()]
        self._latin = [word for word in names if is_latin(word)]
        self._other = [word for word in names if not is_latin(word)]
        self._by_initials = _index(self._latin, lambda word: [word[:2]])
        self._stems: dict[str, _Index] = {}

    def read(self, word: str) -> Readings:
        forms = spellings(word) | lookalikes(word)
        readings = Readings(_lookup(self._spellings, forms), set(), set())
        bare = plain(word)
        if not 1 < len(bare) <= _MAX_WORD_CHARS or bare in FUNCTION_WORDS or is_unspaced(word):
            return readings
        if is_latin(bare):
            self._read_latin(word, bare, readings)
        elif writes_vowels(bare):
            self._read_alphabetic(word, bare, readings)
        else:
            self._read_consonantal(bare, readings)
        return readings

    def _read_latin(self, word: str, bare: str, readings: Readings) -> None:
        capital = word[0].isupper()
        for stem, ending in cuts(bare, latin=True):
            for known in self._latin_stems(stem[:2]).get(stem, ()):
                long_name = capital and stem == known and len(stem) > 5
                sure = len(stem) > 2 and (long_name or ending in UNMISTAKABLE or not word.isascii())
                if capital or len(stem) > 2:
                    (readings.inflected if sure else readings.if_foreign).add(known)
        if not self._other:
            return
        key = sound(bare)
        if capital or len(key) > 3:
            readings.spelled.update(self._other_sounds.get(key, ()))
        for stem in (key, *(stem for stem, _ in cuts(key, latin=False))):
            sure = capital and len(stem) > 3
            found = self._other_stems.get(stem, ()) if len(stem) > 2 else ()
            (readings.inflected if sure else readings.if_foreign).update(found)
        if len(skeleton := consonants(bare)) > 2:
            found = self._other_consonants.get(skeleton, ())
            (readings.inflected if capital or len(skeleton) > 3 else readings.if_foreign).update(
                found
            )

    def _read_alphabetic(self, word: str, bare: str, readings: Readings) -> None:
        key, shortest = sound(bare), 2 if word[0].isupper() else 3
        if len(key) >= shortest:
            for index in (self._latin_sounds, self._other_sounds):
                readings.spelled.update(index.get(key, ()))
        found = [key, *(stem for stem, _ in cuts(key, latin=False))]
        for index in (self._latin_sound_stems, self._other_stems):
            readings.inflected.update(_lookup(index, (s for s in found if len(s) >= shortest)))

    def _read_consonantal(self, bare: str, readings: Readings) -> None:
        prefix = _PROCLITIC.match(bare)
        forms = [bare, bare[1:], bare[prefix.end() :]] if prefix else [bare]
        readings.inflected.update(_lookup(self._spellings, (f for f in forms if len(f) > 2)))
        readings.inflected.update(_lookup(self._latin_sounds, map(sound, forms[:1])))
        skeletons = (skeleton for skeleton in map(consonants, forms) if len(skeleton) > 2)
        readings.inflected.update(_lookup(self._latin_consonants, skeletons))

    def _latin_stems(self, initials: str) -> _Index:
        if initials not in self._stems:
            self._stems[initials] = _index(self._by_initials.get(initials, ()), stems)
        return self._stems[initials]

    @functools.cached_property
    def _latin_sounds(self) -> _Index:
        return _index(self._latin, lambda word: [sound(word)])

    @functools.cached_property
    def _latin_sound_stems(self) -> _Index:
        return _index(self._latin, lambda word: stems(sound(word)))

    @functools.cached_property
    def _latin_consonants(self) -> _Index:
        return _index(self._latin, lambda word: [consonants(word)])

    @functools.cached_property
    def _other_sounds(self) -> _Index:
        return _index(self._other, lambda word: [sound(word)])

    @functools.cached_property
    def _other_stems(self) -> _Index:
        alphabetic = filter(writes_vowels, self._other)
        return _index(alphabetic, lambda word: stems(sound(word), may_be_inflected=True))

    @functools.cached_property
    def _other_consonants(self) -> _Index:
        consonantal = (word for word in self._other if not writes_vowels(word))
        return _index(consonantal, lambda word: [consonants(word)])


def _index(words: Iterable[str], keys: Callable[[str], Iterable[str]]) -> _Index:
    index: _Index = defaultdict(set)
    for word in words:
        for key in keys(word):
            index[key].add(word)
    return index


def _lookup(index: _Index, keys: Iterable[str]) -> set[str]:
    return {word for key in keys for word in index.get(key, ())}
