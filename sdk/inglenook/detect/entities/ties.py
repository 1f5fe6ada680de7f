"""The wordings that make a place or an organisation someone's work, school or home."""

import re

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.parties import is_nationality, is_product
from inglenook.detect.entities.setting import Surroundings, leading_to_it
from inglenook.detect.entities.well_known import list_of

_FEW = r"(?:[\w'’&.-]{1,20},? ){0,5}?"
# "I want to work at" and "what about living in" are only wishes.
_ACTUAL = r"(?<!\bto )(?<!about )(?<!\bof )(?<!considering )(?<!should i )(?<!can i )(?<!\bif i )"
_ROLE = (
    r"(?:employee|intern|engineer|developer|analyst|nurse|teacher|director|founder|owner|ceo|"
    r"manager|consultant|researcher|student)"
)
_FIRM = r"(?:company|employer|firm|business|start-?up|agency|shop|store|restaurant|brand|charity)"
_SITE = r"(?:factory|plant|warehouse|branch|site|campus|clinic|studio|headquarters)"
_DEGREE = r"(?:degree|diploma|ph\.?d|(?:master|bachelor)['’]?s?|[bm]\.?(?:sc?|a|ba|tech|com|eng))"
_MY = r"(?:my|our) (?:\w{1,20} )?"
_CALLED = r"(?:,|:| is| was|['’]s name is| name is)?(?: called| named)?"

_YEARS = r"\d{1,2}\+? ?(?:years?|yrs?) (?:at|with)"
_WORK = (
    _YEARS,
    rf"{_ACTUAL}(?:work(?:s|ed|ing)?|interned|interning|employed|volunteer(?:s|ed|ing)?) "
    rf"(?:(?:as|in) {_FEW}|\w+[- ]time |remotely )?(?:at|for)",
    rf"{_ACTUAL}(?:teach|teaches|teaching|taught) {_FEW}at",
    r"used to work (?:at|for)|(?:employed|hired|fired|laid off|let go) (?:by|from)",
    r"(?:resigned|resigning|retired|offer) from|joined|founded|we at|on behalf of",
    r"(?:job|role|position|internship|career|shifts?|boss|colleagues?|co-?workers?|team) at",
    r"(?:ceo|founder|owner|director) of",
    rf"(?:['’]?m|am|is|was|as) (?:an?|the) {_FEW}{_ROLE} (?:at|with)",
    rf"(?:i['’]?m|am) (?:an?|the) {_FEW}at",
    rf"{_MY}{_FIRM}{_CALLED}|(?:run|own|have|started) an? {_FEW}(?:called|named)",
)
_MEMBERSHIP = (
    rf"{_ACTUAL}(?:stud(?:y|ies|ied|ying)|student|enrolled|majoring|{_DEGREE}|freshman|"
    rf"sophomore|undergrad\w*|patient) {_FEW}at",
    rf"(?:graduated?|graduating|{_DEGREE}) {_FEW}from",
    r"attend(?:s|ed)|(?:is|am|i['’]?m) starting at|(?:applied|applying|admitted) to",
    rf"{_MY}(?:clients?|customers?|suppliers?|vendor|school|college|university|church|gym|bank|"
    rf"landlord|clinic|club|team){_CALLED}",
)
_HOME = (
    rf"{_ACTUAL}(?:lives?|lived|living|resides?|residing|based|located|born|raised|grew up|"
    r"settled|work(?:s|ed|ing)?) (?:here |alone |just )?(?:in|near|outside(?: of)?)",
    r"used to live in|(?:moved|relocated) (?:back )?(?:to|from)|here in",
    rf"(?:i['’]?m|am|is|are|come|comes|originally) from|(?:i['’]?m|am) an? {_FEW}from",
    rf"(?:i['’]?m|am|we are|we['’]re|run|own) {_FEW}an? {_FEW}(?:{_FIRM}|{_ROLE}) in",
    rf"(?:run|own) an? {_FEW}in",
    rf"{_MY}(?:home|house|flat|apartment|office|school|farm|{_SITE}|{_FIRM}) (?:is )?in",
    rf"home ?town(?:,| is| of)?|{_MY}(?:town|city|village|neighbou?rhood)(?:,| is| of)",
)
_TIES = {
    category: leading_to_it(rf"(?:{'|'.join(wordings)})(?: the)?")
    for category, wordings in (("EMPLOYER", _WORK), ("ORG", _MEMBERSHIP), ("PLACE", _HOME))
}
_TIE_AFTER = re.compile(
    r"(?i),? (?:where (?:i|we) (?:\w+ )?(?:live|work|stud|grew|teach|was born)|"
    rf"(?:is |was )?{_MY}(?:{_FIRM}|client|school|home ?town)\b)"
)
_TENURE = leading_to_it(_YEARS)
_WE_ARE = leading_to_it(r"we are|we['’]re")
# A clause that asks, or seeks a thing, and that does not come back to the speaker.
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)(?:\A\W*who|\b(?:what|which|where|that (?:is|are)|(?:is|are) there|recommend|suggest|"
    r"(?:want|need|find|looking for) (?:an?|some)))\b(?:(?!\b(?:i|my|we|our|and|but)\b)[^,;:])*\Z"
)
_GOES_TO = leading_to_it(r"(?:go|goes|went) to|attend|attending|(?:am|i['’]?m|is) at")
_SCHOOL = re.compile(r"school|college|university|academy|high|elementary|primary")
_LINK_TO_A_PERSON = re.compile(r"(?i)(?:, an? [\w -]{1,30})?,? (?:at|of|from) (?:the )?")
_LINK_TO_A_TIE = re.compile(
    r"(?i),? (?:(?:and )?(?:before that|previously|then),? )?| (?:in|at|near|and|-) | \("
)
_LONGEST_LINK = 50


def tie_of(mention: Mention, around: Surroundings, *, personal: bool) -> str | None:
    """The category that the wording gives a name, if it ties it to the user or their circle.

    Unless the message is `personal`, "works at" and "lives in" may be said of anyone.
    """
    before = around.before.rstrip("\"“'‘*")
    if _TIE_AFTER.match(around.after):
        return mention.category
    if is_nationality(mention) or not (personal or _TENURE.search(before)):
        return None
    if _OF_SOMETHING_ELSE.search(before):
        return None
    if _WE_ARE.search(before) and not around.after.startswith(" "):
        return "EMPLOYER"
    if _GOES_TO.search(before) and _is_school(mention):
        return "ORG"
    category = next((name for name, pattern in _TIES.items() if pattern.search(before)), None)
    if category == "PLACE" and is_product(mention) and " liv" not in before:
        return None  # "I work in Java"
    if mention.category == "ORG" and category == "PLACE":
        return "ORG"
    return category


def _is_school(mention: Mention) -> bool:
    listed = list_of(mention.words) == "schools"
    return listed or any(_SCHOOL.fullmatch(word.folded) for word in mention.words)


def is_linked(private: Mention, mention: Mention, text: str) -> bool:
    """Whether it goes on from a private name: "Ada from Acme", "at Acme in Leeds, Yorkshire"."""
    if (
        mention.start - private.end > _LONGEST_LINK
        or is_product(mention)
        or is_nationality(mention)
    ):
        return False
    link = _LINK_TO_A_PERSON if private.category == "PERSON" else _LINK_TO_A_TIE
    return bool(link.fullmatch(text, private.end, mention.start))
