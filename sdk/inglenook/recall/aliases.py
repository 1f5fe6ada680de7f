"""Two words for one person or thing: "my daughter" and "Mia", "my car" and "Octavia"."""

import re
from collections.abc import Iterator
from itertools import islice, product

from inglenook.detect.names import introduced_names
from inglenook.detect.relations import RELATION
from inglenook.detect.sentences import split_sentences
from inglenook.recall.keywords import stems

_MOST_SENTENCES = 50
_MOST_CHARS = 500
_RELATION = re.compile(rf"(?i)\b{RELATION}(?=s?\b)")
_NOUN = r"[^\W\d_]{2,30}"
_NAME = r"(?!I\b)[a-z]?[A-ZÀ-Þ][\w-]{1,30}(?: [A-ZÀ-Þ][\w-]{1,30}){0,2}"
_NAMES = rf"(?P<name>{_NAME}(?:(?:, {_NAME}){{0,4}},? and {_NAME})?)"
_MY = rf"\b(?i:my|our) (?:{_NOUN} )??(?P<noun>{_NOUN})(?: is|['’]s|,)"
# What `introduced_names` leaves out, because it looks only for people whom it is sure of.
_OTHER_INTRODUCTIONS = (
    # A car is a Skoda, but a wife who is a Buddhist is not called so.
    re.compile(rf"\b(?!\w+ (?:\w+ )?{RELATION}\b){_MY} an? (?:[a-z\d]{{1,12}} )?(?P<name>{_NAME})"),
    re.compile(rf"{_MY} an? (?:{_NOUN} ){{1,3}}(?:called|named) (?P<name>{_NAME})"),
    re.compile(rf"\b(?P<noun>{_NOUN}),? (?:is |are )?(?:called|named) {_NAMES}"),
    re.compile(rf"\b(?i:have|got) (?:{_NOUN} ){{1,2}}(?P<noun>{RELATION})s?[,:] {_NAMES}"),
)
_OF_CATEGORY = {"EMPLOYER": "employer company"}
# Other words with which a question may refer to the same one.
_ALSO = {
    word: group.split()
    for words, group in {
        "mother mum mom": "mother mum mom parent",
        "father dad": "father dad parent",
        "grandmother grandma granny": "grandmother grandma granny",
        "grandfather grandpa": "grandfather grandpa",
        "son daughter child children kid kids baby toddler twin": "child children kid",
        "wife husband spouse girlfriend boyfriend fiance fiancee": "partner spouse",
        "boss manager": "boss manager",
        "dog puppy": "dog puppy pet",
        "cat kitten": "cat kitten pet",
    }.items()
    for word in words.split()
}


def find_aliases(text: str) -> set[tuple[str, str]]:
    """Pairs of stems, both ways round."""
    found = set()
    for noun, name in introductions_in(text):
        nouns = " ".join([noun, *_ALSO.get(noun.lower(), ())])
        found |= set(product(stems(nouns), stems(name)))
        # "Mia" is "my daughter", but "my child" may be her brother.
        found |= set(product(stems(name), stems(noun)))
    return {(one, other) for one, other in found if one != other}


def introductions_in(text: str) -> Iterator[tuple[str, str]]:
    """Each noun, with the name or names that the text gives for it."""
    for sentence in islice(split_sentences(text), _MOST_SENTENCES):
        yield from _introductions(sentence[:_MOST_CHARS])


def _introductions(sentence: str) -> Iterator[tuple[str, str]]:
    relations = list(_RELATION.finditer(sentence))
    for name, category in introduced_names(sentence).items():
        start = sentence.find(name)
        if category == "PERSON" and relations:
            yield _relation_of(start, start + len(name), relations), name
        elif category in _OF_CATEGORY:
            yield _OF_CATEGORY[category], name
    for pattern in _OTHER_INTRODUCTIONS:
        yield from ((match["noun"], match["name"]) for match in pattern.finditer(sentence))


def _relation_of(start: int, end: int, relations: list[re.Match[str]]) -> str:
    """The one in "Mia is my daughter", and otherwise the last one before the name."""
    for match in relations:
        if re.fullmatch(r"(?i)(?: is|,) (?:my|our) (?:\w+ )?", match.string[end : match.start()]):
            introduced_before = any(0 <= start - each.end() <= 2 for each in relations)
            if not introduced_before:
                return match[0]
    return next((match[0] for match in reversed(relations) if match.end() <= start), "")
