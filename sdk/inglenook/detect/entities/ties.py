"""Whether a place or an organisation is part of the user's life, or only what they ask about."""

import re

from inglenook.detect.entities.compounds import DESIGNATORS
from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.setting import Setting, Surroundings
from inglenook.detect.entities.tokens import Case, Standing
from inglenook.detect.entities.well_known import list_of
from inglenook.detect.vocabulary import Kind

_FEW = r"(?:[\w'’&.-]{1,20},? ){0,5}?"
# "I want to work at" and "what about living in" are wishes.
_ACTUAL = r"(?<!\bto )(?<!about )(?<!\bof )(?<!considering )(?<!should i )(?<!can i )(?<!\bif i )"
_STAFF = (
    r"(?:job|role|position|internship|career|shifts?|boss|manager|colleagues?|co-?workers?|team|"
    r"employee|intern|engineer|developer|analyst|nurse|teacher|director|founder|owner|ceo|years?)"
)
_FIRM = r"(?:company|employer|firm|business|start-?up|agency|shop|store|restaurant|brand|charity)"
_DEGREE = r"(?:degree|diploma|ph\.?d|(?:master|bachelor)['’]?s?|[bm]\.?(?:sc?|a|ba|tech|com|eng))"
_CALLED = r"(?:,|:| is| was|['’]s name is| name is)?(?: called| named)?"
_LEADS = {
    "EMPLOYER": (
        rf"{_ACTUAL}(?:work(?:s|ed|ing)?|interned|interning|employed|volunteer(?:s|ed|ing)?|"
        rf"teach(?:es|ing)?|taught) (?:(?:as|in) {_FEW}|\w+[- ]time |remotely )?(?:at|for)|"
        r"used to work (?:at|for)|(?:employed|hired|fired|laid off|let go) (?:by|from)|"
        rf"(?:resign(?:ed|ing)?|retired) from|{_STAFF} at|(?:ceo|founder|owner|director) of|"
        rf"(?:['’]?m|am|is|was) (?:an?|the) {_FEW}at|joined|founded|we at|on behalf of|"
        rf"(?:my|our) (?:\w+ )?{_FIRM}{_CALLED}|(?:run|own|have|started) an? {_FEW}(?:called|named)"
    ),
    "ORG": (
        rf"{_ACTUAL}(?:stud(?:y|ies|ied|ying)|student|enrolled|majoring|{_DEGREE}|"
        rf"freshman|sophomore|undergrad\w*|patient) {_FEW}at|(?:graduated?|graduating|{_DEGREE}) "
        rf"{_FEW}from|{_ACTUAL}attend(?:s|ed)|(?:my|our) (?:\w+ )?(?:clients?|customers?|suppliers?|"
        rf"vendor|school|college|university|church|gym|bank|landlord|clinic|club|team){_CALLED}"
    ),
    "PLACE": (
        rf"{_ACTUAL}(?:lives?|lived|living|resides?|residing|based|located|born|raised|grew up|"
        rf"settled|works?) (?:here |alone |just )?(?:in|near|outside(?: of)?)|used to live in|"
        r"(?:moved|relocated) (?:back )?(?:to|from)|(?:i['’]?m|am|is|are|come|comes|originally) from|"
        rf"(?:['’]?m|am) an? {_FEW}from|(?:an?|our) {_FEW}(?:{_FIRM}|{_STAFF}|student)(?<!year)(?<!job) in|"
        r"home ?town(?:,| is| of)?|here in|"
        rf"(?:my|our) (?:\w+ )?(?:home|house|flat|apartment|office|school|farm|{_FIRM}) (?:is )?in|"
        rf"(?:run|own) an? {_FEW}in|(?:my|our) (?:town|city|village|neighbou?rhood)(?:,| is| of)"
    ),
}
_TIES = {
    category: re.compile(rf"\b(?:{lead}) (?:the )?[\"“']?\Z", re.IGNORECASE)
    for category, lead in _LEADS.items()
}
_TIE_AFTER = re.compile(
    r"(?i),? (?:where (?:i|we) (?:\w+ )?(?:live|work|stud|grew|teach|was born)|"
    rf"(?:is |was )?(?:my|our) (?:\w+ )?(?:{_FIRM}|client|school|home ?town)\b)"
)
_ATTENDS = re.compile(r"(?i)\b(?:go|goes|went|attend|attending|am at|['’]m at|is at)(?: to)? \Z")
_SCHOOLS = frozenset(
    {"school", "college", "university", "academy", "high", "elementary", "primary"}
)
_SPEAKER = re.compile(r"(?i)\b(?:i|im|my|we|our)\b")


def tie_of(mention: Mention, around: Surroundings, *, of_someone_private: bool) -> str | None:
    """The category of a name that the wording makes someone's workplace, school or home."""
    if _TIE_AFTER.match(around.after):
        return mention.category
    if _is_generic(mention) or not (of_someone_private or _SPEAKER.search(around.before)):
        return None
    if _ATTENDS.search(around.before) and any(word.folded in _SCHOOLS for word in mention.words):
        return "ORG"
    for category, pattern in _TIES.items():
        # "I work in Python" and "I am a beginner in Excel" name no place.
        if pattern.search(around.before) and not (category == "PLACE" and _is_product(mention)):
            return category
    return None


def is_party(mention: Mention, setting: Setting) -> bool:
    """Whether it may be a party to the user's affairs, although no wording says so."""
    listed = list_of(mention.words)
    if listed in ("countries", "people") or _is_generic(mention) or _is_product(mention):
        return False
    is_coined = any(
        word.standing in (Standing.RARE, Standing.SLIP) and word.case is not Case.LOWER
        for word in mention.words
    )
    if setting.paperwork:
        return mention.category != "NAME" or is_coined
    first = mention.words[0]
    if listed or (first.entry.kind is Kind.ORGANISATION and first.standing is Standing.PROPER):
        return False
    is_firm = mention.words[-1].folded in DESIGNATORS
    return is_firm or (setting.business and (mention.category == "ORG" or is_coined))


def _is_generic(mention: Mention) -> bool:
    return mention.category == "NAME" and all(
        word.entry.kind is Kind.PEOPLE for word in mention.words
    )


def _is_product(mention: Mention) -> bool:
    """As "Excel" and "Adobe Photoshop" are, but not "Phoenix Java Ltd"."""
    kinds = [word.entry.kind for word in mention.words if not word.folded.isdigit()]
    return (
        Kind.PRODUCT in kinds[:2]
        and kinds[0] in (Kind.PRODUCT, Kind.ORGANISATION)
        and (mention.words[-1].folded not in DESIGNATORS)
    )
