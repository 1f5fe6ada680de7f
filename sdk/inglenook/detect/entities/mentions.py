"""Joins the evidence of spelling, capitals, cues and the model into named things."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inglenook.detect.entities.compounds import institution_words, place_words
from inglenook.detect.entities.extents import runs, small_words
from inglenook.detect.entities.reading import read_around
from inglenook.detect.entities.suspicion import (
    GREETING,
    TITLE,
    Suspicion,
    follows_a_cue,
    suspicions,
)
from inglenook.detect.entities.tokens import Case, Standing, Word, read_words
from inglenook.detect.entities.well_known import list_of, listed_phrases
from inglenook.detect.vocabulary import PERSONAL_KINDS, Kind
from inglenook.models import NameTagger, TaggedWord

# The chance that the model must give a word, by how much it was suspected.
_NEEDED = {
    Suspicion.NONE: 0.9,
    Suspicion.FAINT: 0.8,
    Suspicion.FAIR: 0.3,
    Suspicion.CERTAIN: 0.0,
}
_READINGS_PER_WORD = 2
_UNMISTAKABLE = (Kind.PRODUCT, Kind.PEOPLE, Kind.ORGANISATION)
_ADDRESSING = re.compile(rf"{TITLE}|{GREETING}")

_BY_LABEL = {"PER": "PERSON", "LOC": "PLACE", "ORG": "ORG", "MISC": "NAME"}
_BY_KIND = dict.fromkeys(PERSONAL_KINDS, "PERSON") | {Kind.PLACE: "PLACE", Kind.ORGANISATION: "ORG"}
_BY_LIST = {
    "people": "PERSON",
    "countries": "PLACE",
    "places": "PLACE",
    "organisations": "ORG",
    "schools": "ORG",
}
# Votes on a category. A model that is certain casts ten for each word.
_MODEL_VOTES, _CUE_VOTES, _SURE_KIND_VOTES, _KIND_VOTES = 10, 8, 7, 3


@dataclass(frozen=True, slots=True)
class Mention:
    words: Sequence[Word]
    category: str

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end


def find_mentions(text: str, tagger: NameTagger, *, check_categories: bool) -> list[Mention]:
    """Unless `check_categories`, the model is not asked what kind of name a certain one is."""
    words = read_words(text)
    levels = suspicions(text, words)
    settled = {
        index: _BY_LIST.get(title, "NAME") for run, title in listed_phrases(words) for index in run
    }
    doubts = (index for index in _doubts(words, levels, check_categories) if index not in settled)
    tags = read_around(doubts, words, levels, tagger)
    named = [
        index in settled or _is_named(word, levels[index], tags.get(index))
        for index, word in enumerate(words)
    ]
    settled |= dict.fromkeys(place_words(words, named), "PLACE")
    settled |= dict.fromkeys(institution_words(words, named), "ORG")
    for index in (*settled, *small_words(words, named, tags)):
        named[index] = True
    return [
        Mention(words[run.start : run.stop], settled.get(run[-1]) or _vote(text, words, run, tags))
        for run in runs(words, named)
    ]


def _doubts(words: list[Word], levels: list[Suspicion], check_categories: bool) -> Iterator[int]:
    """The words about which the model has something to add."""
    readings: Counter[tuple[str, str]] = Counter()
    for index, word in enumerate(words):
        if levels[index] is Suspicion.CERTAIN:
            in_doubt = check_categories and not _has_obvious_category(index, words, levels)
        else:
            in_doubt = levels[index] is not Suspicion.NONE
        if in_doubt:
            continues = index > 0 and word.gap == " " and levels[index - 1]
            phrase = (words[index - 1].folded if continues else "", word.text)
            readings[phrase] += 1
            if readings[phrase] <= _READINGS_PER_WORD:
                yield index


def _has_obvious_category(index: int, words: list[Word], levels: list[Suspicion]) -> bool:
    """A brand, a country, or half of a full name."""
    word = words[index]
    if (word.entry.sure and word.entry.kind in _UNMISTAKABLE) or list_of([word]) == "countries":
        return True
    return any(
        words[first].entry.kind is Kind.GIVEN
        and words[first + 1].gap == " "
        and min(levels[first : first + 2]) is Suspicion.CERTAIN
        for first in (index - 1, index)
        if 0 <= first < len(words) - 1
    )


def _is_named(word: Word, level: Suspicion, tag: TaggedWord | None) -> bool:
    # The model takes a capital that only opens the sentence for the start of a name.
    is_misleading = word.is_general or (word.is_capitalised and word.case is Case.FORCED)
    if level is Suspicion.NONE and (is_misleading or word.standing is Standing.GRAMMAR):
        return False
    return (tag.chance if tag else 0.0) >= _NEEDED[level] and not _ADDRESSING.fullmatch(word.folded)


def _vote(text: str, words: list[Word], run: range, tags: dict[int, TaggedWord]) -> str:
    votes: Counter[str] = Counter()
    for index in run:
        entry = words[index].entry
        if tag := tags.get(index):
            votes[_BY_LABEL[tag.label]] += round(_MODEL_VOTES * tag.chance)
        if words[index].standing in (Standing.PROPER, Standing.EITHER):
            votes[_BY_KIND.get(entry.kind, "NAME")] += (
                _SURE_KIND_VOTES if entry.sure else _KIND_VOTES
            )
    first = words[run.start]
    if first.entry.kind is Kind.GIVEN and (len(run) > 1 or first.entry.sure):
        # Towns often bear a first name, but firms seldom do.
        votes["PERSON"] += votes.pop("ORG", 0) + (_CUE_VOTES if len(run) > 1 else 0)
    has_initial = len(run) > 1 and len(first.text) == 1 and words[run.start + 1].gap != " "
    if has_initial or (first.entry.kind is not Kind.PEOPLE and follows_a_cue(text, first)):
        votes["PERSON"] += _CUE_VOTES
    return max(votes, key=votes.__getitem__) if votes.total() else "NAME"
