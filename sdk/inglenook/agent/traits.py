"""The tags of an option that a user can be asked about, and what they have answered."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from inglenook.detect.words import words
from inglenook.records import Record
from inglenook.tailor.concerns import Concern
from inglenook.tailor.judge import Finding
from inglenook.tailor.selection import Candidate

_APPLIES, _ASKED = "This applies to me: ", "I was asked about: "
# A tag is the server's text: only a few plain words may be put to the user, or into a record.
_PLAIN_TAG = re.compile(r"(?=.{3,40}\Z)[^\W\d_]+(?:[ '’-][^\W_]+){0,4}")
_MOST_TAGS = 8


@dataclass(slots=True)
class Told:
    """Replies that count whether or not they are stored: the one in hand, or an incognito one."""

    records: list[Record] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    untrue: set[str] = field(default_factory=set)
    settled: set[str] = field(default_factory=set)

    def applied_to(self, profile: Iterable[Record]) -> list[Record]:
        return [
            replace(each, conflicts=()) if each.id in self.settled else each
            for each in profile
            if each.id not in self.untrue
        ]


def tags_in(listing: str) -> list[str]:
    tags = (tag.strip(" .") for tag in re.split(r"[,;]", listing)[:_MOST_TAGS])
    return [tag for tag in tags if _PLAIN_TAG.fullmatch(tag)]


def key_of(tag: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s")[:7] for word in words(tag))


def keys_in(listing: str) -> set[frozenset[str]]:
    return set(map(key_of, tags_in(listing)))


def as_applying(tag: str) -> str:
    return f"{_APPLIES}{tag}."


def as_asked(tags: Iterable[str]) -> str:
    return f"{_ASKED}{'; '.join(tags)}."


def asked_in(records: Iterable[Record]) -> list[str]:
    """The tags that these records show to have been asked about, whatever the reply."""
    return [
        tag
        for record in records
        for opening in (_APPLIES, _ASKED)
        if record.text.startswith(opening)
        for tag in tags_in(record.text.removeprefix(opening))
    ]


def with_traits(candidates: Sequence[Candidate], known: Iterable[Record]) -> list[Candidate]:
    """Where an option names a trait that the user has owned to, the critic need not guess."""
    result = list(candidates)
    for record in dict.fromkeys(known):
        if not record.text.startswith(_APPLIES):
            continue
        key = key_of(record.text.removeprefix(_APPLIES))
        if any(key in keys_in(each.option.not_for) for each in result):
            result = [_held_to(each, record, key) for each in result]
    return result


def _held_to(candidate: Candidate, record: Record, key: frozenset[str]) -> Candidate:
    concern = Concern(record, record.text)
    others = [each for each in candidate.findings if each.record != record]
    judged = next((each for each in candidate.findings if each.record == record), None)
    if key in keys_in(candidate.option.not_for):
        finding = Finding(concern, 1, 0)
    else:
        finding = replace(judged, concern=concern) if judged else Finding(concern, 0, 0)
    return replace(candidate, findings=[*others, finding])
