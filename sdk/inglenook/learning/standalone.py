"""A statement is kept without its message, so it must make sense alone."""

import re

from inglenook.detect.words import fold
from inglenook.learning.gist import topic_words

_PRONOUN = re.compile(
    r"\b(?:it|them|they|he|she|(?:that|the) stuff|(?:those|these|that|there)(?=\W*$))\b"
    # "I find it hard to sleep" and "I love it when it rains" point at nothing.
    r"(?!(?:'s)?(?: \w+){0,5}? (?:to|that|when|if) (?!me\b))"
)
_LIGHT_VERBS = frozenset(
    ("find", "think", "eat", "drink", "use", "touch", "bear", "allergic", "tried", "quit", "want")
)
_OPENING = re.compile(r"(?i)(?:i|we)\b(?P<be>['’]?m\b| am\b| are\b|['’]re\b)?")
_HAS_SUBJECT = re.compile(r"(?i)(?:\S+ ){0,3}?(?:i|im|ive|we|my|our|me|it|its|there)\b")
_VERB = re.compile(
    r"(?i)(?:(?:also|now|still|really|never|only|just|\w+ly) )?(?:am|work|live|have|love|like|hate|"
    r"prefer|enjoy|avoid|own|drive|speak|study|teach|run|play|eat|use|need|can['’]?t|don['’]?t)\b"
)
_ADDS = re.compile(
    r"(?i)(?:oh,? )?(?:and|or|nor|also|plus|same (?:goes )?(?:with|for))\b|"
    r".*\b(?:too|as well|either)\W*$"
)
_HAS_A_PERSON = re.compile(r"\b(?:i|im|ive|we|my|our|me|us|you|your|he|she|they)\b")
_MOST_ADDED_WORDS = 8
_TRAIT = re.compile(r"(?i)(?:also |\w+ly )?(?:an? |allergic|vegan|vegetarian|\w+ intolerant)")


def leans_back(words: str) -> bool:
    """Whether it hangs on a pronoun for something said earlier, as "I find it dull" does."""
    folded = fold(words)
    pronoun = _PRONOUN.search(folded)
    if not pronoun:
        return False
    before = topic_words(folded[: pronoun.start()])
    return all(word in _LIGHT_VERBS or word.endswith("ly") for word in before)


def only_adds(sentence: str) -> bool:
    """Whether it lengthens a list in the sentence before, as "Sesame too." does."""
    is_bare = "?" not in sentence and not _HAS_A_PERSON.search(fold(sentence))
    is_short = len(sentence.split()) <= _MOST_ADDED_WORDS
    return is_bare and is_short and bool(_ADDS.match(sentence.strip()))


def has_a_subject(words: str) -> bool:
    return bool(_HAS_SUBJECT.match(words))


def with_its_subject(words: str, before: str) -> str | None:
    """Gives "work nights" the "I" that it shares with the statement `before` it."""
    opening = _OPENING.match(before)
    if opening and _VERB.match(words):
        return f"{opening[0].removesuffix(opening['be'] or '')} {words}"
    return f"{opening[0]} {words}" if opening and opening["be"] and _TRAIT.match(words) else None
