"""What each of the reader's marks makes of the words that it covers."""

import re

from inglenook.detect.relations import RELATION
from inglenook.detect.words import FUNCTION_WORDS, fold
from inglenook.learning.limits import is_hard_limit, lifts_a_need, names_a_need
from inglenook.learning.spans import Span
from inglenook.learning.statement import Nature, Statement
from inglenook.models.interfaces import Mark
from inglenook.records import Stance

_SUREST = 0.9  # one telling is never certain
_STANCES: dict[Mark, Stance] = {"like": "like", "dislike": "dislike", "style": "style"}
_NATURES: dict[Mark, Nature] = {"plan": "plan", "wish": "wish", "deny": "denial"}
_RELATIVE = re.compile(rf"\b(?:{RELATION}|mum|mom|dad|grandma|grandpa)(?=s?\b)")
_MINE = re.compile(r"(?:my|our) (\w+)")
_NAME = re.compile(r"[A-Z][^\W\d_]+")
_OWNER = re.compile(rf"({_NAME.pattern})['’]s (?:\w+ )?{RELATION}s?\b")


def statement_for(span: Span, text: str, marked: str) -> Statement | None:
    """`text` is what will be kept: the `marked` words, and any that they lean on."""
    confidence = round(_SUREST * span.chance, 2)
    if span.mark == "other":
        subject = _subject(marked) or _subject(text)
        if subject is None:
            return None
        # From the end of their name on, so that "my diabetic nurse" has no condition.
        binds = names_a_need(fold(text).partition(fold(subject))[2])
        return Statement(
            text=text, kind="fact", confidence=confidence, subject=subject, hard_limit=binds
        )
    binds = _binds(span.mark, marked)
    is_taste = binds or span.mark in ("limit", "wish", *_STANCES)
    return Statement(
        text=text,
        kind="preference" if is_taste else "fact",
        confidence=confidence,
        nature=_NATURES.get(span.mark, "lasting"),
        stance=_STANCES.get(span.mark),
        hard_limit=binds,
    )


def _binds(mark: Mark, words: str) -> bool:
    if mark == "limit":
        return not lifts_a_need(words)
    if mark == "dislike":
        return is_hard_limit(words)
    return mark in ("like", "fact") and names_a_need(words)


def _subject(words: str) -> str | None:
    folded = fold(words)
    owner = _OWNER.match(words)  # "Anjali's son" is not the user's
    if owner and fold(owner[1]) not in FUNCTION_WORDS and not _RELATIVE.match(folded):
        return owner[1]
    if relative := _RELATIVE.search(folded):
        return relative[0]
    if mine := _MINE.match(folded):
        return mine[1]
    return next((name for name in _NAME.findall(words) if fold(name) not in FUNCTION_WORDS), None)
