"""Telling a time from a habit, a name or a number that is spelt like one."""

import re

from inglenook.detect.dates.mentions import Mention

_PAST_VERB = (
    r"\w{2,}(?<!e)ed|was|were|had|did|went|got|came|left|quit|began|became|took|gave|met|ran|saw|"
    r"bought|sold|lost|won|broke|fell|flew|drove|made|wrote|ate|drank|spent|built|found|grew|"
    r"taught|swam|read|told|said|kept|paid"
)
_ADVERBS = r"(?:(?:\w+ly|just|also|only|first|still|all|both) ){0,2}"
PAST = re.compile(rf"\b(?:was|were|did|(?:i|we|he|she|they) {_ADVERBS}(?:{_PAST_VERB}))(?:n't)?\b")
_PRESENT = re.compile(rf"\b(?:i|we) {_ADVERBS}(?!(?:am|are|have|will|shall)\b)[a-z]")
_ROUTINE = re.compile(
    r"\b(?:usually|always|often|normally|typically|generally|sometimes|never|tend to|every year|"
    r"each year|(?:birthday|anniversary) (?:is|falls))\b"
)

_EVERY = re.compile(r"\b(?:every(?: other| single)?|each|most) $")
_PERFECT = re.compile(r"'ve\b|\bha(?:ve|s|ven't|sn't)\b")

_PART = r"(?:early|late|mid|the (?:\w+ )?(?:start|beginning|middle|end|week|half|rest) of)[ -]"
_LEAD = re.compile(
    r"(?:\b(?P<word>in|on|at|by|for|from|since|until|till|til|through|during|over|before|after|"
    rf"between|around|starting|as of) )?(?:\b{_PART})?$"
)
_DETERMINED = re.compile(r"\b(?:the|an?|any|my|our|his|their) $")
_ALSO_NAMES = ("jan", "mar", "april", "may", "june", "august")
# Unlike "for June" or "a letter from June", these never lead to a person.
_SURE_LEADS = ("in", "since", "until", "till", "til", "during", "through", "starting", "as of")
_CLOSED = re.compile(r"(?! )|\s(?:i|we|and|but|so|for|to|in|at|on|with|when|after|\W)(?![a-z])")
_MODIFIES = re.compile(r"'s|-[a-z]| (?:dinner|presents?|gifts?|cards?|music|songs?|roasts?)\b")
_REACH = 60


def lead_of(mention: Mention, lowered: str) -> str:
    """The preposition before the mention, or else an empty string."""
    lead = _LEAD.search(_before(mention, lowered))
    return (lead and lead["word"]) or ""


def is_habit(mention: Mention, lowered: str, *, ahead: bool) -> bool:
    if _EVERY.search(_before(mention, lowered)):
        return True
    if not mention.recurs or lead_of(mention, lowered) in ("since", "until", "till", "til"):
        return False
    if _ROUTINE.search(lowered):
        return True
    # "I fly on Friday" can be a plan, but "in summer I swim" cannot.
    may_be_plan = ahead and ("season" not in mention.parts or "the" in mention.parts)
    return not may_be_plan and bool(_PRESENT.search(lowered)) and not PAST.search(lowered)


def is_time(mention: Mention, lowered: str, *, ahead: bool) -> bool:
    parts, lead, before = mention.parts, lead_of(mention, lowered), _before(mention, lowered)
    closed = bool(_CLOSED.match(lowered, mention.end))
    if "onward" in parts:  # "I read it in two days" says how long it took
        return ahead or not any(tense.search(lowered) for tense in (PAST, _PRESENT, _PERFECT))
    if set(parts) - {"decade"} == {"year"}:
        return lead in (*_SURE_LEADS, "by", "from", "before", "after")
    if lowered.endswith("may", 0, mention.end) and not (lead or closed):  # "this may help"
        return lowered.endswith("of may", 0, mention.end)
    if "day" in parts and "month" in parts:
        return True
    if parts and _DETERMINED.search(before):  # "my last year at school", "a March wedding"
        return False
    if not mention.recurs:
        return True
    if _MODIFIES.match(lowered, mention.end):
        return False
    if parts.get("month") in _ALSO_NAMES:
        in_part = bool(re.search(f"{_PART}$", before))
        return in_part or lead in _SURE_LEADS or (ahead and lead in ("by", "from", "before"))
    return bool(lead) or ("weekday" in parts and closed and (ahead or bool(PAST.search(lowered))))


def _before(mention: Mention, lowered: str) -> str:
    return lowered[max(0, mention.start - _REACH) : mention.start]
