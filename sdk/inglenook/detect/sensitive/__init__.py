"""What a message gives away about its writer's health, beliefs, money and the like."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from inglenook.detect.sentences import split_sentences
from inglenook.records import Topic

__all__ = ["Disclosure", "Topic", "bears_on_safety", "find_disclosures", "topics_of", "without"]

_WORDS: dict[Topic, str] = {
    "health": r"diabet|asthma|allerg|pregnan|cancer|depress|medic|diagnos|disab",
    "sexuality": r"gay|lesbian|bisexual|transgender|queer",
    "religion": r"muslim|christian|jewish|hindu|catholic|atheist",
    "politics": r"vote|democrat|republican|socialist",
    "money": r"debt|salary|bankrupt|income",
    "legal": r"visa|asylum|convict|arrested|lawsuit",
}


class Disclosure(NamedTuple):
    start: int
    end: int
    topic: Topic
    statement: str


def topics_of(statement: str) -> frozenset[Topic]:
    return frozenset(
        t for t, words in _WORDS.items() if re.search(rf"(?i)\b(?:{words})", statement)
    )


def find_disclosures(text: str) -> list[Disclosure]:
    found, start = [], 0
    for sentence in split_sentences(text):
        end = start + len(sentence)
        if re.match(r"(?i)(?:i|my|we)\b", sentence):
            found += [
                Disclosure(start, end, t, sentence.strip()) for t in sorted(topics_of(sentence))
            ]
        start = end
    return found


def without(text: str, disclosures: Iterable[Disclosure]) -> str:
    for start, end in sorted({(found.start, found.end) for found in disclosures}, reverse=True):
        text = text[:start] + text[end:]
    return text


def bears_on_safety(text: str) -> bool:
    return "health" in topics_of(text)
