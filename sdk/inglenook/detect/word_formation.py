"""Whether a word that the vocabulary lacks is made of English, as most names are not."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from inglenook.detect.vocabulary import is_plain, listed_among, look_up

_PREFIX = re.compile(
    r"anti|auto|bio|co|counter|de|dis|hyper|inter|micro|mis|multi|non|over|pre|re|semi|sub|un"
)
_SUFFIXES = (
    *("s", "es", "ed", "ing", "in", "ly", "ally", "er", "ers", "est", "ness", "ful", "less"),
    *("able", "ability", "ity", "al", "ic", "ism", "ist", "ists", "ive", "ment", "ish", "y"),
    *("ise", "ize", "ised", "ized", "izing", "ation", "ations", "isation", "ization"),
)
_LEARNED = re.compile(
    r"\w{3,}(?:olog(?:y|ies|ical|ists?)|itis|osis|a?emia|[eo]ctomy|pathy|phobia|genic|oids?|"
    r"ations?|ness|ously|ically|[cl]ides?|azole|mycin|cillin|[iu]mab)|"
    r"\w{8,}(?:ity|ase|ate|ous|ive|ment|ism|ical|al|ing|ed|ly)"
)
_NOISE = re.compile(r"[^aeiouy]+|a?(?:h+[aeiou]+){2,}h*|l[ol]+z?|lmf?a+o+")
_STRETCH = re.compile(r"(.)\1+")
_COMMON = 3.5
_SHORTEST_TYPO = 5


def is_derived(word: str) -> bool:
    """An inflection, a learned term, a stretched word ("sooo") or a noise."""
    if not word.isascii():
        return False
    if _NOISE.fullmatch(word) or _LEARNED.fullmatch(word) or re.search(r"(.)\1\1", word):
        return True
    prefix = _PREFIX.match(word)
    bases = [word, word[prefix.end() :]] if prefix else [word]
    return any(len(stem) > 3 and is_plain(stem) for base in bases for stem in _stems(base))


def is_slip(word: str) -> bool:
    """A common word mistyped, or two run together. Many firms are named this way too."""
    if not word.isascii() or len(word) < _SHORTEST_TYPO:
        return False
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    is_compound = any(all(map(_is_common, pair)) for pair in halves)
    return is_compound or any(map(_is_common, listed_among(_edits(word))))


def _stems(word: str) -> Iterator[str]:
    yield word
    for suffix in _SUFFIXES:
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            yield from (stem, stem + "e", re.sub(r"i\Z", "y", stem), _STRETCH.sub(r"\1", stem))


def _edits(word: str) -> Iterator[str]:
    # People seldom mistype the first letter, and names often differ from words in the last.
    for at in range(1, len(word)):
        head, tail = word[:at], word[at:]
        yield from (head + letter + tail for letter in ascii_lowercase)
        if len(tail) > 1:
            yield from (head + tail[1:], head + tail[1] + tail[0] + tail[2:])
            yield from (head + letter + tail[1:] for letter in ascii_lowercase)


def _is_common(word: str) -> bool:
    entry = look_up(word)
    return entry is not None and entry.lower > _COMMON and entry.properness < 0
