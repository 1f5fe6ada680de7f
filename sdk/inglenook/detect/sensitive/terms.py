"""Finding the words of sensitive topics, whoever they are about.

Each file in `words/` lists one topic's terms by the way in which they come to be about a person:

- `condition`: had or undergone ("asthma", "debt")
- `trait`: what someone is ("asthmatic", "Sikh")
- `remedy`: taken or received ("insulin", "food stamps")
- `practice`: attended ("mosque", "rehab")
- `belonging`: harmless unless it is someone's own ("therapist", "period")
- `measure`: everyone has one, so only its state is telling ("salary", "blood pressure")
- `hint`: too weak to cut from a message, but enough to keep a memory at home ("halal")
- `innocent`: holds a term and means something else ("technical debt")

The longest term wins. Plurals, case, accents and hyphens make no difference.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple, get_args

from inglenook.detect.sensitive.wordings import ENDINGS, WORDINGS, Role
from inglenook.detect.words import WORD, fold, words
from inglenook.records import Topic

_MAX_TERM_WORDS = 4
_MAX_WORD_CHARS = 30
_POSSESSIVE = re.compile(r"'s\b")


class Mention(NamedTuple):
    """`named` is a word that no list knows, but that the wording shows to be sensitive."""

    start: int
    end: int
    topic: Topic
    role: Role
    named: str | None = None


def find_mentions(low: str) -> list[Mention]:
    """Every sensitive term and wording in a lowered text, in order. They may overlap."""
    found = list(_listed(low))
    for topic, patterns in WORDINGS.items():
        for role, pattern in patterns.items():
            for match in pattern.finditer(low):
                named = low[slice(*match.span(match.lastindex))] if match.lastindex else None
                found.append(Mention(*match.span(), topic, role, named))
    return sorted(found, key=lambda mention: (mention.start, -mention.end))


def _listed(low: str) -> Iterator[Mention]:
    terms, first_words = _terms()
    tokens = list(WORD.finditer(low))
    folded = [token[0] if token[0].isascii() else fold(token[0]) for token in tokens]
    resume = 0
    for first, word in enumerate(folded):
        if first < resume:
            continue
        longest = min(_MAX_TERM_WORDS, len(tokens) - first) if word in first_words else 1
        for length in range(longest, 0, -1):
            start, end = tokens[first].start(), tokens[first + length - 1].end()
            entry = terms.get(tuple(folded[first : first + length]))
            entry = entry or (_by_ending(word) if length == 1 else None)
            if entry and (length == 1 or not re.search(r"[,.;:!?\n]", low[start:end])):
                resume = first + length
                if entry[1] != "innocent":
                    yield Mention(start, end + 2 * bool(_POSSESSIVE.match(low, end)), *entry)
                break


def _by_ending(word: str) -> tuple[Topic, Role] | None:
    if len(word) <= _MAX_WORD_CHARS:
        for role, pattern in ENDINGS.items():
            if pattern.fullmatch(word):
                return "health", role
    return None


@cache
def _terms() -> tuple[dict[tuple[str, ...], tuple[Topic, Role]], frozenset[str]]:
    terms: dict[tuple[str, ...], tuple[Topic, Role]] = {}
    for topic in get_args(Topic):
        lists = tomllib.loads((files(__package__) / "words" / f"{topic}.toml").read_text("utf-8"))
        for role in get_args(Role):
            for term in lists.get(role, "").split(","):
                if spelt := words(term):
                    *leading, last = spelt
                    terms[*leading, last] = topic, role
                    if len(last) > 2:
                        terms.setdefault((*leading, _plural(last)), (topic, role))
    return terms, frozenset(term[0] for term in terms)


def _plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "sh", "ch")) else f"{word}s"
