"""What one clause says of the user or of a relative, by its language's cues.

Clauses come in plain spelling, and the statements leave with their text still blank.
"""

import re
from dataclasses import replace

from inglenook.learning.languages.language import Language
from inglenook.learning.statement import Statement

CUES = ("kin", "wish", "ban", "limit", "dislike", "like", "shun", "plan", "fact")
_CONFIDENCE = 0.7
_FACT = Statement(text="", kind="fact", confidence=_CONFIDENCE)
_TASTE = replace(_FACT, kind="preference")


def relatives_claim(clause: str, language: Language) -> Statement | None:
    kin = language.cue("kin").search(clause)
    if not kin:
        return None
    subject = language.relative(next(filter(None, kin.groups())))
    rest = clause[kin.end() :].lstrip()
    if names_a_need(rest, language):
        return replace(_FACT, subject=subject, hard_limit=True)
    return replace(_FACT, subject=subject) if language.has("theirs", rest) else None


def names_a_need(clause: str, language: Language) -> bool:
    """Whether words about someone else give them an allergy, a diet or a condition."""
    if language.has("no", clause):
        return language.has("eats", clause) and language.has("FOOD", clause)
    return language.has("needs", clause)


def own_claim(clause: str, language: Language) -> Statement | None:
    denied = language.has("no", clause)
    if _has_object("wish", clause, language):
        return replace(_TASTE, nature="wish", stance="dislike" if denied else "like")
    if _has_object("ban", clause, language):
        return replace(_TASTE, stance="dislike", hard_limit=True)
    if language.has("limit", clause):
        return _FACT if denied else replace(_TASTE, hard_limit=True)
    if _has_object("dislike", clause, language):
        # "I don't hate it" takes no side.
        doubled = language.has("no", language.cue("dislike").sub(" ", clause))
        return None if doubled else replace(_TASTE, stance="dislike")
    if _has_object("like", clause, language):
        return replace(_TASTE, stance="dislike" if denied else "like")
    if _has_object("shun", clause, language):
        return replace(_TASTE, stance="dislike", hard_limit=language.has("FOOD", clause))
    if language.has("plan", clause) and language.has("later", clause) and not denied:
        return replace(_FACT, nature="plan")
    return _FACT if language.has("fact", clause) else None


def _has_object(name: str, clause: str, language: Language) -> bool:
    """A bare "I like it", or "I like your answer", is about the conversation."""
    if not language.has(name, clause) or language.has("pointing", clause):
        return False
    # The object may lie within the cue, as in "ich wandere gern".
    rest = language.cue(name).sub(_inner_words, clause)
    for filler in ("no", "ADVERB", "common"):
        rest = language.cue(filler).sub(" ", rest)
    return any(map(str.isalnum, rest))


def _inner_words(cue: re.Match[str]) -> str:
    return " ".join(["", *cue[0].split()[1:-1], ""])
