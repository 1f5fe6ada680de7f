"""Whether a name may be a party to the user's affairs, although no wording says so."""

import re

from inglenook.detect.entities.compounds import BODIES, DESIGNATORS
from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.setting import Setting, Surroundings, leading_to_it
from inglenook.detect.entities.tokens import Case, Standing
from inglenook.detect.entities.well_known import list_of
from inglenook.detect.vocabulary import Kind

_INSTITUTIONAL = BODIES | DESIGNATORS
_TOOLS = re.compile(
    r"(?i)\b(?:skills|languages|frameworks|tools|technologies|libraries|stack|platforms) ?:|"
    r"\b(?:using|(?:proficient|skilled|built|written) (?:in|with)) (?:[\w.+#]+(?:,| and|, and) )*\Z"
)
_PREPOSITION = leading_to_it(r"at|from|with|between")
_DESTINATION = re.compile(
    r"(?i)\b(?:visit\w*|trips?|travel\w*|holidays?|vacation|going to|fly(?:ing)?|flights?|"
    r"hotels?|restaurants?|staying|weekend|itinerary|things to do|eat|near|mov(?:e|ing) to)\b"
)
_WIDELY_KNOWN = 2.5  # a log-frequency, about that of Leicester or Tulsa


def is_party(mention: Mention, around: Surroundings, setting: Setting, *, personal: bool) -> bool:
    """`personal` says that the message names someone or something private elsewhere."""
    listed, first = list_of(mention.words), mention.words[0]
    if mention.category == "PERSON" or listed in ("people", "countries", "things"):
        return False
    if is_nationality(mention) or is_product(mention):
        return False
    if is_among_tools(around) or _is_description(mention, around):
        return False
    is_coined = any(
        word.standing in (Standing.RARE, Standing.SLIP) and word.case is not Case.LOWER
        for word in mention.words
    )
    if setting.paperwork:
        return mention.category != "NAME" or is_coined or len(mention.words) > 2
    if listed or (first.entry.kind is Kind.ORGANISATION and first.standing is Standing.PROPER):
        return False
    if mention.words[-1].folded in DESIGNATORS:
        return True
    if not (personal or setting.business) or _DESTINATION.search(around.before + around.after):
        return False
    if mention.category == "PLACE":
        return personal and first.entry.capital < _WIDELY_KNOWN
    return mention.category == "ORG" or is_coined


def is_nationality(mention: Mention) -> bool:
    kinds = {word.entry.kind for word in mention.words}
    return mention.category == "NAME" and kinds == {Kind.PEOPLE}


def is_product(mention: Mention) -> bool:
    """As "Excel" and "Adobe Acrobat" are, but not "Java Systems" or "Adobe India"."""
    first, *others = mention.words
    if any(word.folded in _INSTITUTIONAL or word.entry.kind is Kind.PLACE for word in others):
        return False
    is_branded = first.entry.kind is Kind.ORGANISATION and bool(others)
    listed = list_of(mention.words)
    if listed:
        return listed == "things"
    return first.entry.sure and (first.entry.kind is Kind.PRODUCT or is_branded)


def is_among_tools(around: Surroundings) -> bool:
    return bool(_TOOLS.search(around.before))


def _is_description(mention: Mention, around: Surroundings) -> bool:
    """Ordinary words that the model mistakes for a firm: "Risk Management", "chess club"."""
    words = mention.words
    if any(word.standing not in (Standing.PLAIN, Standing.GRAMMAR) for word in words):
        return False
    if _PREPOSITION.search(around.before) or any(word.folded in _INSTITUTIONAL for word in words):
        return False
    distinctive = sum(
        word.is_capitalised and not (word.entry.sure and word.entry.kind is Kind.WORK)
        for word in words
    )
    return mention.category != "PLACE" and distinctive < 2
