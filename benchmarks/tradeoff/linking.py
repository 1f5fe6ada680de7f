"""Picking the sender out of a line-up of five, by an attacker who holds all five profiles."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from snowballstemmer.english_stemmer import EnglishStemmer

from benchmarks.tradeoff.captured import lines_in, strings_in
from benchmarks.tradeoff.guessing import entry_for
from benchmarks.tradeoff.people import Person, lineup_of
from benchmarks.tradeoff.vectors import vectors
from inglenook.detect.words import FUNCTION_WORDS, words

Attacker = Callable[[Sequence[str], Sequence[Person]], list[float]]
"""From the bodies of requests, a score for each suspect."""

_QUOTATION = 100  # outweighs any number of shared words


def by_words(bodies: Sequence[str], suspects: Sequence[Person]) -> list[float]:
    """Private strings and whole statements first, then words that few of the suspects use."""
    lines = lines_in(bodies)
    said, used = _stems(" ".join(lines)), [_stems(" ".join(_dossier(each))) for each in suspects]
    users = Counter(stem for stems in used for stem in stems)
    return [
        _QUOTATION * (len(strings_in(bodies, each.private)) + len({*lines} & {*_dossier(each)}))
        + sum(1 / users[stem] for stem in sorted(said & stems))
        for each, stems in zip(suspects, used, strict=True)
    ]


def by_meaning(bodies: Sequence[str], suspects: Sequence[Person]) -> list[float]:
    """The nearest that any line comes to any of a suspect's statements."""
    if not (lines := lines_in(bodies)):
        return [0] * len(suspects)
    return [float((vectors(lines) @ vectors(_dossier(each)).T).max()) for each in suspects]


ATTACKERS = (by_words, by_meaning)


def chance_of_picking(person: Person, bodies: Sequence[str], attacker: Attacker) -> float:
    """A tie is drawn by lot, so with nothing to go on it is one in five."""
    suspects = lineup_of(person)
    scores = [round(score, 5) for score in attacker(bodies, suspects)]
    likeliest = [each for each, score in zip(suspects, scores, strict=True) if score == max(scores)]
    return (person in likeliest) / len(likeliest)


@cache
def _dossier(person: Person) -> list[str]:
    """Their profile, and the entries that `cover` would send for it."""
    return [*person.profile, *filter(None, map(entry_for, person.preferences))]


@cache
def _stems(text: str) -> frozenset[str]:
    return frozenset(EnglishStemmer().stemWords(list(set(words(text)) - FUNCTION_WORDS)))
