"""The memories that may bear on one message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inglenook.detect.names import introduced_names
from inglenook.detect.relations import RELATION
from inglenook.detect.sensitive import find_disclosures
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import FUNCTION_WORDS, fold, words
from inglenook.learning.grammar import TASTE
from inglenook.learning.statements import is_hard_limit
from inglenook.recall import Index
from inglenook.records import PROFILE_KINDS, USER, Record
from inglenook.tailor.style import is_style_preference

NEAREST = 6
MAX_HARD_LIMITS = 32
_MAX_DISCLOSED = 6
_SEARCHED = 200
_WHOLE_RECORD_CHARS = 600
_EXCERPT_SENTENCES = 4
_BIOGRAPHY = re.compile(
    r"(?:i|we|my \w+)(?: \w+)? (?:lives?|moved|grew up|born|works? (?:as|at|for|in))\b|"
    r"(?:i'?m|i am) (?:\d|from\b|based\b|an?(?: [\w-]+){1,3}\W*$)|"
    r"my (?:\w+ )?(?:e-?mail|number|address|birthday|job|home ?town) is\b"
)
_NEGATION = re.compile(r"\b(?:no|not|without|only)\b|n't")
_INTRODUCING = re.compile(rf"{RELATION}|names?|named|called|call|first|last|full|im")


@dataclass(frozen=True, slots=True)
class Concern:
    """A memory, the words of it that are judged, and its nearness to the message (0 to 1)."""

    record: Record
    statement: str
    nearness: float

    @property
    def is_relevant(self) -> bool:
        return self.nearness >= 0.5

    @property
    def is_biography(self) -> bool:
        """Where someone lives or works can favour a passage, but is no reason against one."""
        folded = fold(self.statement)
        takes_a_stand = self.record.hard_limit or TASTE.search(folded) or _NEGATION.search(folded)
        return bool(_BIOGRAPHY.match(folded)) and not takes_a_stand


def just_disclosed(messages: Sequence[Record]) -> list[Record]:
    """Sensitive statements, which the remote never sees, each under the id of its message."""
    said = [
        replace(message, text=each.statement, hard_limit=each.topic in ("health", "religion"))
        for message in messages
        if message.role == USER and message.subject == USER
        for each in find_disclosures(message.text)
    ]
    return list({record.text: record for record in said}.values())[-_MAX_DISCLOSED:]


def find_concerns(
    message: str, index: Index, profile: Sequence[Record], said: Sequence[Record] = ()
) -> list[Concern]:
    """The nearest memories, and hard limits however far, since "dinner" is not near "coeliac"."""
    stated = [Concern(record, excerpt(record.text, message), 1) for record in said]
    if not profile:
        return stated
    mentioned = set(words(message))
    hits = index.search(message, _SEARCHED, PROFILE_KINDS)

    def applies(record: Record) -> bool:
        about_someone_here = record.subject == USER or set(words(record.subject)) <= mentioned
        return about_someone_here and _bears_on_content(record.text)

    hits = [hit for hit in hits if applies(hit.record)]
    nearness = {hit.record.id: 1 + hit.score - hits[0].score for hit in hits}
    nearest = [hit.record for hit in hits[:NEAREST]]
    limits = [record for record in profile if record.hard_limit and applies(record)]
    limits.sort(key=lambda record: -nearness.get(record.id, 0))
    return stated + [
        Concern(record, _nameless(excerpt(record.text, message)), nearness.get(record.id, 0))
        for record in dict.fromkeys([*nearest, *limits[:MAX_HARD_LIMITS]])
    ]


def _bears_on_content(text: str) -> bool:
    """False for a wish about style, and for a record that only says who is called what."""
    if len(text) > _WHOLE_RECORD_CHARS:
        return True
    telling = set(words(_nameless(text))) - FUNCTION_WORDS
    return not (all(map(_INTRODUCING.fullmatch, telling)) or is_style_preference(text))


def _nameless(text: str) -> str:
    """The critic takes a person's name on both sides for a clash."""
    for name, category in introduced_names(text).items():
        if category == "PERSON":
            text = text.replace(f" {name}", "")
    return text


def excerpt(text: str, message: str) -> str:
    """A short text whole; of a long one, its limits and the sentences closest to the message."""
    if len(text) <= _WHOLE_RECORD_CHARS:
        return text
    asked = set(words(message)) - FUNCTION_WORDS
    pieces = dict.fromkeys(
        piece.strip()
        for sentence in split_sentences(text)
        for piece in re.findall(rf"(?s).{{1,{_WHOLE_RECORD_CHARS}}}", sentence)
    )
    best = sorted(
        pieces, key=lambda piece: -2 * is_hard_limit(piece) - len(asked & {*words(piece)})
    )
    return " … ".join(piece for piece in pieces if piece in best[:_EXCERPT_SENTENCES])
