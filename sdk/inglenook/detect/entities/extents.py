"""Where a name of several words begins and ends."""

import re
from collections.abc import Iterator

from inglenook.detect.entities.compounds import DESIGNATORS
from inglenook.detect.entities.tokens import Case, Standing, Word
from inglenook.detect.vocabulary import Kind
from inglenook.models import TaggedWord

_JOINT = re.compile(r"[ \u00a0]?|[-'’]| ?& ?")
_PARTICLE = re.compile(r"van|von|de[rnl]?|d[aiu]|dos|l[ae]|[ae]l|bint?|ibn|ben|ter")
_BRIDGING_CHANCE = 0.5
_INITIAL = re.compile(r"[B-HJ-Z]")
_MODEL_NUMBER = re.compile(r"[a-z]?\d{1,3}[a-z]?")


def small_words(words: list[Word], named: list[bool], tags: dict[int, TaggedWord]) -> set[int]:
    """Those of "J. K. van der Berg", "O'Neill", "Bank of the West" and "Xperia 7"."""
    found = {
        index
        for index, tag in tags.items()
        if tag.chance > _BRIDGING_CHANCE
        and words[index].standing is Standing.GRAMMAR
        and any(named[max(0, index - 2) : index])
        and any(named[index + 1 : index + 3])
    }
    for index in reversed(range(len(words))):
        word = words[index]
        follows = index > 0 and named[index - 1] and word.gap == " "
        if follows and words[index - 1].entry.kind is Kind.PRODUCT:
            found.update([index] if _MODEL_NUMBER.fullmatch(word.folded) else [])
        if follows and words[index - 1].entry.kind is Kind.GIVEN and _INITIAL.fullmatch(word.text):
            found.add(index)
        if index + 1 < len(words) and (named[index + 1] or index + 1 in found):
            inside = any(named[max(0, index - 2) : index]) and word.gap == " "
            if _leads_into(word, words[index + 1].gap, follows=follows, inside=inside):
                found.add(index)
    return found


def _leads_into(word: Word, gap: str, *, follows: bool, inside: bool) -> bool:
    if _PARTICLE.fullmatch(word.folded):
        return gap in (" ", "-") and (inside or word.case is Case.CHOSEN)
    if len(word.folded) > 1 or not word.folded.isalpha():
        # "An", "He" and "Can" are names elsewhere in the world.
        is_small = word.standing is Standing.GRAMMAR and word.text.istitle() and word.text != "The"
        return is_small and word.case is Case.CHOSEN and gap == " "
    if gap == " ":
        return follows and word.text not in ("a", "i", "I")
    return gap in (".", ". ", "'", "’") and word.gap[-1:] in ("", " ", "\n", ".")


def runs(words: list[Word], named: list[bool]) -> Iterator[range]:
    start = 0
    for index, word in enumerate(words):
        end = index + 1
        if named[index] and end < len(words) and named[end] and _continues(word, words[end]):
            continue
        if named[index] and any(map(_can_stand_alone, words[start:end])):
            yield range(start, end)
        start = end


def _continues(word: Word, following: Word) -> bool:
    if following.gap in (".", ". "):
        return len(word.text) == 1 or word.folded in ("st", "mt", "dr", "mr", "mrs")
    if following.gap == ", ":
        return following.folded in DESIGNATORS
    return bool(_JOINT.fullmatch(following.gap))


def _can_stand_alone(word: Word) -> bool:
    return word.standing is not Standing.GRAMMAR or word.text in ("Will", "May", "US")
