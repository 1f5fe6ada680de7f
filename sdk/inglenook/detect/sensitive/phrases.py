"""The least that must go to take one term out of a clause that stays."""

import re
from typing import NamedTuple

from inglenook.detect.sensitive.clauses import Clause
from inglenook.detect.sensitive.grammar import ATTACHED, MODIFIER, PERSON, STOP, ending
from inglenook.detect.sensitive.terms import Mention

WITHHELD = "[withheld]"
_REACH = 80

_QUALIFIER = (
    r"(?:type[ -]?(?:\d|one|two|i{1,2})|stage \w+|\w+ (?:weeks?|months?|years?)|severe|mild|"
    r"chronic|bad|"
    r"\d[\d.]{0,5} ?mg(?: of)?|[$£€]\d[\d,.]{0,12}k?(?: in| of)?)"
)
_DETERMINED = ending(
    rf"(?:(?:an?|the|some|this|that) {MODIFIER}{{0,2}}|"
    rf"(?:(?<=have )|(?<=has )|(?<=had )|(?<=with )|(?<=for )){MODIFIER}{{1,2}}|"
    rf"(?:{_QUALIFIER} ){{1,2}})"
    r"(?:\w+-)?|\w+-"
)
_TAIL = re.compile(
    rf"(?:[ -]{ATTACHED}\b){{0,2}}(?: (?:of|is) [$£€]?\d[\d,./]{{0,12}}k?(?<![.,]))?"
    rf"(?:(?: {PERSON})? like (?:me|us|myself|mine)\b|"
    r" (?:that )?i(?:'m| am|'ve been)? (?:have|get|take|taking|on|owe|was prescribed)\b)?"
)
_CIRCUMSTANCE = r"(?:because of|due to|despite|given|considering|after|before|during|since)"
_PREPOSITION = ending(
    rf"(?P<circumstance>{_CIRCUMSTANCE})(?: (?:starting|taking|being|having))? |"
    r"(?:while|whilst|when)(?: (?:on|taking|being|using))? |"
    rf"(?:(?:for|as) (?:someone|people|a person|an? {MODIFIER}{{0,2}}{PERSON})(?: like me)? )?"
    r"(?:with|on|who(?:'s| is| has| takes)) |(?:for|as|at|being) "
)
# After these a preposition is part of the verb or the adjective, and cannot go without it.
_NEEDS_ITS_OBJECT = ending(
    r"(?:deal\w*|cop(?:e|ing)|help\w*|live|living|interact\w*|interfere\w*|mix\w*|combin\w+|"
    r"struggl\w+|appl(?:y|ying)|pay\w*|prepar\w+|ask\w*|look\w*|wait\w*|car(?:e|ing)|work|rely|"
    r"depend\w*|focus\w*|effects?|impact|qualify|eligible|do|is|are|be|am|i'?m|wrong|treatments?|"
    r"cures?|medications?|medicines?|drugs?|remed(?:y|ies)|outlook|prognosis|up|and|or) "
)
_MAY_FOLLOW = re.compile(
    rf" ?(?:$|[^\w\s'-])| (?:{STOP}|(?:next|last|today|tomorrow|tonight|please)\b)"
)
_SUITED = re.compile(r"[ -](?:friendly|safe|appropriate|accessible) ")
_A_NOUN = re.compile(
    rf" (?!{STOP}|{ATTACHED}\b)(?:[^\W\d]{{3,}}s|diet|meal|menu|food|plan|recipe|workout)\b"
)


class Cut(NamedTuple):
    start: int
    end: int
    replacement: str = ""


def noun_phrase(low: str, start: int, mention: Mention, clause: Clause) -> tuple[int, int]:
    """The term with its article, its qualifiers and the nouns that hang on it."""
    if mention.role in ("deed", "admission"):
        return mention.start, clause.end  # what follows the verb is the heart of it
    if start == mention.start:
        determined = _DETERMINED.search(low, max(clause.start, start - _REACH), start)
        start = determined.start() if determined else start
    tail = _TAIL.match(low, mention.end, clause.end)
    end = tail.end() if tail else mention.end
    person = re.compile(rf" {PERSON}\b").match(low, end, clause.end)
    return start, person.end() if person else end


def as_modifier(low: str, mention: Mention) -> Cut | None:
    """The cut for a term that only describes the noun after it: "diabetic-friendly snacks"."""
    if suited := _SUITED.match(low, mention.end):
        return Cut(mention.start, suited.end())
    is_subject = re.search(
        r"\b(?:does|do|can|will|if|that) \Z", low[max(0, mention.start - 6) : mention.start]
    )
    if _A_NOUN.match(low, mention.end) and not is_subject:
        return Cut(mention.start, mention.end + 1)
    return None


def with_preposition(low: str, start: int, end: int, clause: Clause) -> Cut | None:
    """The cut for a phrase that the clause can do without: "for my asthma"."""
    origin = max(clause.start, start - _REACH)
    preposition = _PREPOSITION.search(low, origin, start)
    if not preposition or preposition.start() == clause.start:
        return None
    if not _MAY_FOLLOW.match(low, end, clause.end):
        return None
    if not preposition["circumstance"] and (
        not clause.asks or _NEEDS_ITS_OBJECT.search(low, origin, preposition.start())
    ):
        return None
    return Cut(preposition.start() - 1, end)
