"""Replies to "Tea or coffee?" and "Do you rent or own?"."""

import re

from inglenook.detect.words import fold
from inglenook.learning.replies import fragments, topics
from inglenook.learning.replies.answers import Answer
from inglenook.learning.replies.claims import as_mine, claim_in, is_personal
from inglenook.recall.keywords import stems

_MOST_WORDS = 4
_OPENING = re.compile(
    rf"(?i)(?:(?:which|what) do you (?:prefer|like (?:better|more|best))[,:]? |"
    rf"(?P<asks>are you(?: more(?: of)?)?|do you(?: \w+ly)?(?: {topics.HABIT}(?! or ))?) )?"
)
_ANOTHER_QUESTION = re.compile(
    r"(?i)(?:what|which|who|where|when|why|how|is|are|was|were|does|do|did|have|has|can|could|"
    r"would|will|shall|should|want|fancy|true|yes|heads)\b"
)
# A bare "Monday or Tuesday?" settles one arrangement.
_ARRANGES = re.compile(r"(?i)\d|day\b|\b(?:morning|afternoon|evening|now|later|return|delivery)\b")
_SEPARATOR = re.compile(r",? or |, ")
_PLACES = {"the former": 0, "the first": 0, "the second": 1, "the latter": -1, "the last": -1}
_SHARED_NOUN = re.compile(r"[\w-]+( (?:\w+[^s]s|food|music|person|seat|weather|coffee|wine))")
_EMPHASIS = re.compile(
    r"(?i),? ?\b(?:please|definitely|for sure|obviously|of course|for me|all the way|"
    r"every time)\b,?"
)


def worded(question: str, answer: Answer) -> str | None:
    opening = _OPENING.match(question)
    if not opening or answer.verdict == "no" or fragments.DENIES.search(answer.fragment):
        return None
    listed = question[opening.end() :]
    sides = _SEPARATOR.split(listed)
    if _ANOTHER_QUESTION.match(listed) or (not opening[0] and _ARRANGES.search(listed)):
        return None
    if not all(len(side.split()) <= _MOST_WORDS and is_personal(side) for side in sides):
        return None
    named, _, remark = _EMPHASIS.sub("", answer.fragment).strip().partition(", ")
    if not (side := _side(sides, named)):
        return None
    asks = opening["asks"] or "do you prefer"
    asks = re.sub(r"\b(?:like|enjoy)$", "prefer", re.sub(r" more(?: of)?$", "", asks))
    claim = claim_in(f"{asks} {side}")
    return ", ".join(filter(None, (claim.worded(), answer.adverb, remark))) if claim else None


def _side(sides: list[str], named: str) -> str | None:
    said = set(stems(named))
    if (place := _PLACES.get(fold(named).removesuffix(" one"))) is None:
        matching = [at for at, side in enumerate(sides) if said & _own_stems(side, sides)]
        if len(matching) != 1:
            return None
        place = matching[0]
        if not said <= set(stems(" ".join(sides))):
            # "Green tea" narrows a side down, and "tea towels" has left it.
            narrows = set(stems(named.split()[-1])) <= set(stems(sides[place]))
            return named if narrows and len(said) <= _MOST_WORDS else None
    side = fragments.as_mid_sentence(as_mine(sides[place]))
    shared = _SHARED_NOUN.fullmatch(re.sub(r"^an? ", "", sides[-1]))
    if shared and re.fullmatch(r"(?:an? )?[\w-]*[^s]", side):
        side += shared[1]
    if shared and re.match("an? ", sides[0]) and not re.match("an? ", side):
        side = f"{'an' if side[0] in 'aeiou' else 'a'} {side}"
    return side


def _own_stems(side: str, sides: list[str]) -> set[str]:
    return set(stems(side)) - {stem for other in sides if other != side for stem in stems(other)}
