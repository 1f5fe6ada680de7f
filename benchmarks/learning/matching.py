"""Whether a text carries what another says, by its words. It shares no code with the learner."""

import re
from collections.abc import Iterable

import snowballstemmer

_WORD = re.compile(r"[^\W_]+")
_NEGATION = re.compile(r"\b(?:not|no|never|cannot)\b|n['’]t\b", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.!?\s][^.!?]*[.!?]*")
_STEMMER = snowballstemmer.stemmer("english")
# Grammar, and the words of liking and disliking that any preference might use.
_COMMON = frozenset(
    _STEMMER.stemWords(
        _WORD.findall(
            """a about after all also am an and any anything are as at be because been being but by
            can cannot could d did do does doesn don due even for from get go had has have he her
            his how i if in into is it its just ll lot m me more most much my myself no not of on
            one only or other our out over re s she should so some something such t than that the
            their them there these they thing this those to too up us ve very was we were what when
            where which while who will with would you your
            absolutely always aversion avoid dislike enjoy especially favorite find hate interested
            like love need never option particularly prefer preference rather really refuse stand
            strong strongly try usually want"""
        )
    )
)


def content_words(text: str) -> set[str]:
    return set(_STEMMER.stemWords(_WORD.findall(text.lower()))) - _COMMON


def share_held(statement: str, text: str) -> float:
    wanted = content_words(statement)
    return len(wanted & content_words(text)) / len(wanted) if wanted else 0


def holds_most(statement: str, texts: Iterable[str]) -> bool:
    """More than half of its content words, and a negation if it has one."""
    held = " ".join(texts)
    loses_negation = _NEGATION.search(statement) and not _NEGATION.search(held)
    return share_held(statement, held) > 0.5 and not loses_negation


def assertions(texts: Iterable[str]) -> list[str]:
    """The sentences that are not questions."""
    return [each for text in texts for each in _SENTENCE.findall(text) if "?" not in each]
