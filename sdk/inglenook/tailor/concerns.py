"""The memories that may bear on one message."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from inglenook.detect.sensitive import find_disclosures
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import FUNCTION_WORDS, words
from inglenook.learning.limits import is_hard_limit
from inglenook.models import load_critic
from inglenook.models.critic.packing import describe_question
from inglenook.recall import Index
from inglenook.records import PROFILE_KINDS, USER, Record
from inglenook.tailor.style import is_style_preference

MOST_RELEVANT = 4
MAX_HARD_LIMITS = 32
_RELEVANT = 0.5
_SURELY_RELEVANT = 0.8
_SHARPNESS = 4
_SHORTLIST = 16
_SEARCHED = 200
_MAX_DISCLOSED = 6
_WHOLE_RECORD_CHARS = 600
_EXCERPT_SENTENCES = 4


@dataclass(frozen=True, slots=True)
class Concern:
    """A memory, the words of it that are judged, and the chance that it bears on the message.

    `standing`, from 0 to 1, falls as that chance does and as other memories outdo it.
    """

    record: Record
    statement: str
    relevance: float = 1
    standing: float = 1

    @property
    def is_relevant(self) -> bool:
        return self.relevance >= _RELEVANT


def just_disclosed(messages: Sequence[Record]) -> list[Record]:
    """Sensitive statements, which the remote never sees, each under the id of its message."""
    said = [
        replace(message, text=each.statement, hard_limit=each.topic in ("health", "religion"))
        for message in messages
        if message.role == USER and message.subject == USER
        for each in find_disclosures(message.text)
    ]
    return list({record.text: record for record in said}.values())[-_MAX_DISCLOSED:]


class Concerns:
    """The critic reads the nearest memories first, so a request need not wait for the rest."""

    def __init__(
        self, message: str, index: Index, profile: Sequence[Record], said: Sequence[Record] = ()
    ) -> None:
        self._message = message
        self._stated = [Concern(record, excerpt(record.text, message)) for record in said]
        nearest, self._far_limits = _shortlist(message, index, profile) if profile else ([], [])
        self._nearest = self._judged(nearest)

    @property
    def nearest(self) -> list[Concern]:
        return [*self._stated, *_foremost(self._nearest)]

    @cached_property
    def with_every_limit(self) -> list[Concern]:
        """However far from the message a hard limit seems: a missed allergy costs too much."""
        return [*self._stated, *_foremost([*self._nearest, *self._judged(self._far_limits)])]

    def _judged(self, records: Sequence[Record]) -> list[Concern]:
        if not records:
            return []
        statements = [excerpt(record.text, self._message) for record in records]
        verdicts = load_critic().judge(describe_question(_gist(self._message)), statements)
        return list(map(Concern, records, statements, (each.fits for each in verdicts)))


def _foremost(judged: Sequence[Concern]) -> list[Concern]:
    """The most relevant, and the hard limits."""
    ranked = sorted(judged, key=lambda each: -each.relevance)
    limits = [each for each in ranked[MOST_RELEVANT:] if each.record.hard_limit]
    return [
        replace(each, standing=_standing(each.relevance, ranked[0].relevance))
        for each in (*ranked[:MOST_RELEVANT], *limits)
    ]


def _standing(relevance: float, most: float) -> float:
    return min(1, relevance / _SURELY_RELEVANT) * (relevance / most) ** _SHARPNESS


def _shortlist(
    message: str, index: Index, profile: Sequence[Record]
) -> tuple[list[Record], list[Record]]:
    """The records nearest to the message, and the hard limits that are not among them."""
    mentioned = set(words(message))

    def applies(record: Record) -> bool:
        about_someone_here = record.subject == USER or set(words(record.subject)) <= mentioned
        is_style = len(record.text) <= _WHOLE_RECORD_CHARS and is_style_preference(record.text)
        return about_someone_here and not is_style

    in_force = {record.id for record in profile}
    hits = index.search(message, _SEARCHED, PROFILE_KINDS)
    nearest = [hit.record for hit in hits if hit.record.id in in_force]
    limits = dict.fromkeys(record for record in [*nearest, *profile] if record.hard_limit)
    chosen = list(islice(filter(applies, nearest), _SHORTLIST))
    counted = islice(filter(applies, limits), MAX_HARD_LIMITS)
    return chosen, [record for record in counted if record not in chosen]


def _gist(message: str) -> str:
    """People put what they want at the start or the end of a long message."""
    half = _WHOLE_RECORD_CHARS // 2
    return message if len(message) <= 2 * half else f"{message[:half]} … {message[-half:]}"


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
