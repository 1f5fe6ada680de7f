"""Telling a time from a habit, a name or a number that is spelt like one."""

import re

from inglenook.learning.dates.mentions import Mention

_PAST_VERB = (
    r"\w{2,}(?<!e)ed|was|were|had|did|went|got|came|left|quit|began|became|took|gave|met|ran|saw|"
    r"bought|sold|lost|won|broke|fell|flew|drove|made|wrote|ate|drank|spent|built|found|grew|"
    r"taught|swam|read|told|said|kept|paid|did"
)
_ADVERBS = r"(?:(?:\w+ly|just|also|only|first|still|all|both) ){0,2}"
PAST = re.compile(rf"\b(?:was|were|did|(?:i|we|he|she|they) {_ADVERBS}(?:{_PAST_VERB}))(?:n't)?\b")
_PRESENT = re.compile(rf"\b(?:i|we) {_ADVERBS}(?!(?:am|are|have|will|shall)\b)[a-z]")
_ROUTINE = re.compile(
    r"\b(?:usually|always|often|normally|typically|generally|sometimes|never|tend to|every year|"
    r"each year|(?:birthday|anniversary) (?:is|falls))\b"
)

_PART = r"(?:(?:early|late|mid|the (?:\w+ )?(?:start|beginning|middle|end|week|half|rest) of)[ -])?"
_LEAD = re.compile(
    r"(?:\b(?P<word>in|on|at|by|for|from|since|until|till|til|through|during|over|before|after|"
    rf"between|around|starting|as of) )?{_PART}$"
)
_NO_ONE_TIME = re.compile(
    r"\b(?:every(?: other| single)?|each|most|any|an?|my|our|his|her|their) $"
)
_DETERMINED = re.compile(r"\b(?:the|my|our|his|her|their) $")
_ALSO_NAMES = ("jan", "mar", "april", "may", "june", "august")
_SURE_LEADS = ("in", "since", "until", "till", "til", "during", "through", "starting", "as of")
_VERB_FOLLOWS = re.compile(r" (?!(?:i|we|and|but|so|for|to|in|at|on|with|when|after)\b)[a-z]")
_MODIFIED = re.compile(r"'s|-[a-z]| (?:dinner|presents?|gifts?|cards?|music|songs?|roasts?)\b")
_REACH = 60


def lead_of(mention: Mention, lowered: str) -> str:
    """The preposition before the mention, or ""."""
    lead = _LEAD.search(lowered, max(0, mention.start - _REACH), mention.start)
    return (lead and lead["word"]) or ""


def is_habit(mention: Mention, lowered: str, *, ahead: bool) -> bool:
    if lowered.endswith(("every ", "each ", "every other "), 0, mention.start):
        return True
    if not mention.recurs or lead_of(mention, lowered) in ("since", "until", "till"):
        return False
    timeless = _PRESENT.search(lowered) and not PAST.search(lowered)
    # "I fly on Friday" can be a plan, but "in summer I swim" cannot.
    return bool(_ROUTINE.search(lowered) or (timeless and (not ahead or "season" in mention.parts)))


def is_time(mention: Mention, lowered: str, *, ahead: bool) -> bool:
    parts, lead = mention.parts, lead_of(mention, lowered)
    before = lowered[max(0, mention.start - _REACH) : mention.start]
    if "onward" in parts:  # "I read it in two days" says how long it took
        return ahead or not (
            PAST.search(lowered) or _PRESENT.search(lowered) or "'ve" in before or "have" in before
        )
    if parts.get("month") == "may" and "year" not in parts and not lead:
        dated = "day" in parts and not lowered.endswith("may", 0, mention.end)
        return (
            dated
            or (not mention.recurs and not _VERB_FOLLOWS.match(lowered, mention.end))
            or lowered.endswith(("of may", "th may"), 0, mention.end)
        )
    if "which" in parts:  # "my last year at school"
        return not _DETERMINED.search(before)
    if parts.keys() <= {"year", "decade"} and parts:
        return lead in (*_SURE_LEADS, "by", "from", "before", "after")
    if "day" in parts and "month" in parts:
        return True
    if not mention.recurs:
        return not (parts and _NO_ONE_TIME.search(before))
    if _NO_ONE_TIME.search(before) or _MODIFIED.match(lowered, mention.end):
        return False
    if parts.get("month") in _ALSO_NAMES:
        return (
            lead in _SURE_LEADS
            or (bool(lead) and not before.endswith(f"{lead} "))
            or (ahead and lead in ("by", "from"))
        )
    return bool(lead) or (ahead and "weekday" in parts)
