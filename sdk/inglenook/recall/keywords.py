"""Turning text into the terms of the keyword index."""

import re
from itertools import pairwise

from snowballstemmer.english_stemmer import EnglishStemmer

from inglenook.detect.memo import Memo
from inglenook.detect.words import FUNCTION_WORDS, UNSPACED, fold

MAX_QUERY_TERMS = 64
_MAX_STEMMED_CHARS = 30  # stemming slows down on longer words
_TERM = re.compile(rf"([{UNSPACED}]+)|[^\W_{UNSPACED}]+")

_stems: Memo[str] = Memo()


def index_terms(text: str) -> str:
    return " ".join(_terms(text))


def query_terms(text: str) -> list[str]:
    """Function words match most records, which costs time and tells nothing."""
    terms = list(dict.fromkeys(_terms(text)))
    telling = [term for term in terms if term not in FUNCTION_WORDS] or terms
    # The vectors cover all of a long query; of its words, the longest tend to be the rarest.
    return sorted(telling, key=len, reverse=True)[:MAX_QUERY_TERMS]


def stems(text: str, most: int | None = MAX_QUERY_TERMS) -> list[str]:
    """The stems of the first telling words, each once."""
    telling = [term for term in dict.fromkeys(_terms(text)) if term not in FUNCTION_WORDS]
    return list(dict.fromkeys(_stem(term[:_MAX_STEMMED_CHARS]) for term in telling[:most]))


def _stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return _stems.get(word, lambda: EnglishStemmer().stemWord(word))


def _terms(text: str) -> list[str]:
    terms = []
    for match in _TERM.finditer(fold(text)):
        if unspaced := match[1]:
            terms += [*unspaced, *map("".join, pairwise(unspaced))]
        else:
            terms.append(match[0])
    return terms
