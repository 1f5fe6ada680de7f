"""Whether a text speaks of one subject, and not of a namesake or another of the same relation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from inglenook.detect.entities.tokens import read_words
from inglenook.detect.entities.well_known import list_of
from inglenook.detect.lexicon import Lexicon
from inglenook.detect.relations import RELATION
from inglenook.detect.spans import Span
from inglenook.detect.vocabulary import PERSONAL_KINDS, look_up
from inglenook.detect.words import FUNCTION_WORDS, fold, words
from inglenook.recall.aliases import introductions_in
from inglenook.recall.keywords import stems

_SOMEONES = re.compile(
    rf"\b(?:my|our|your) (?:(?!\w+'s )\w+ )??({RELATION})(?![\w-])(?! (?:{RELATION})\b)"
)
_SAME_RELATION = {
    "ex": r"ex[- ]?(?:wife|husband|partner|(?:boy|girl)friend)",
    "mother": "mum|mom",
    "father": "dad",
    "grandmother": "grandma|granny",
    "grandfather": "grandpa",
    "boss": "manager",
    "dog": "puppy",
    "cat": "kitten",
}
_SPACED_EX = re.compile(r"\bex (?=wife|husband|partner|(?:boy|girl)friend)")
_AS_A_VERB = re.compile(r"(?i) (?:you|i|we|the|this|that|it|they|my|me|an?)\b")
_NEXT_NAME = re.compile(r" ([A-ZÀ-Þ][^\W\d_]+)")
_LAST_NAME = re.compile(r"([A-ZÀ-Þ][^\W\d_]+) \Z")
_AROUND = 60
_PROPER = 1.5  # in the vocabulary's log-frequencies


def relation_key(phrase: str) -> str:
    word = _SPACED_EX.sub("ex-", fold(phrase)).split()[-1]
    return next((key for key, same in _SAME_RELATION.items() if re.fullmatch(same, word)), word)


def is_everyday(word: str) -> bool:
    """Whether it is as much a word as a name: "Mark" is, and "Sam" is not."""
    entry = look_up(fold(word))
    return fold(word) in FUNCTION_WORDS or (entry is not None and entry.properness < _PROPER)


def introductions(text: str) -> Iterator[tuple[str, str]]:
    """Each relation, with the name that the text gives for it."""
    for noun, names in introductions_in(text):
        for name in re.split(r",? and |, ", names) if noun else ():
            yield relation_key(noun), name


@dataclass(frozen=True)
class Subject:
    """One of `shared_relations` means the subject only where a name says so."""

    names: frozenset[str]
    relations: frozenset[str]
    things: frozenset[str]
    shared_relations: frozenset[str] = frozenset()

    @property
    def is_someone(self) -> bool:
        return bool(self.names or self.relations)

    def terms(self) -> tuple[str, ...]:
        relations = [f"my {each}" for each in self.relations - self.shared_relations]
        return tuple(sorted({*self.names, *relations, *self.things}))

    def spellings(self) -> tuple[str, ...]:
        """`terms` in lower case, but for those that are names only by their capital."""
        is_cased = {name for name in self.names if is_everyday(name)}
        return tuple(term if term in is_cased else term.casefold() for term in self.terms())

    def is_called(self, name: str) -> bool:
        """A short name may be a full one, but Sam Reid is not Sam Okafor."""
        given = set(words(name))
        return any(given <= (own := set(words(each))) or own <= given for each in self.names)

    def is_named_in(self, text: str) -> bool:
        if self.things and any(each <= set(stems(text, None)) for each in self._thing_stems):
            return True
        if own := self.relations - self.shared_relations:
            spoken_of = _SOMEONES.findall(_SPACED_EX.sub("ex-", fold(text)))
            if own.intersection(map(relation_key, spoken_of)):
                return True
        spans = self._lexicon.find(text) if self.names else ()
        return any(self._is_the_name(text, span) for span in spans)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(dict.fromkeys(self.names, "PERSON"))

    @cached_property
    def _thing_stems(self) -> list[set[str]]:
        telling = ([w for w in words(each) if w not in FUNCTION_WORDS] for each in self.things)
        return [set(stems(" ".join(each))) for each in telling]

    def _is_the_name(self, text: str, span: Span) -> bool:
        word, before = text[span.start : span.end], text[max(0, span.start - _AROUND) : span.start]
        if is_everyday(word):
            opens = not before.strip() or before.rstrip()[-1] in ".!?"
            if word.islower() or (opens and _AS_A_VERB.match(text, span.end)):
                return False
        return not self._is_a_namesake(before, word, text[span.end : span.end + _AROUND])

    def _is_a_namesake(self, before: str, word: str, after: str) -> bool:
        for relation, name in introductions(before + word + after) if self.relations else ():
            if word in name and relation not in self.relations:
                return True
        full_names = [parts for each in self.names if len(parts := words(each)) > 1]
        known = {part for each in self.names for part in words(each)}
        rest = _NEXT_NAME.match(after)
        if self.relations and rest and fold(rest[1]) not in known and _is_famous(word + rest[0]):
            return True
        if fold(word) in {parts[0] for parts in full_names}:
            beside = rest
        elif fold(word) in {parts[-1] for parts in full_names}:
            beside = _LAST_NAME.search(before)
        else:
            return False
        return bool(beside and fold(beside[1]) not in known and _is_personal(beside[1]))


def _is_famous(name: str) -> bool:
    return list_of(read_words(name)) == "people"


def _is_personal(word: str) -> bool:
    entry = look_up(fold(word))
    return entry is None or entry.kind in PERSONAL_KINDS
