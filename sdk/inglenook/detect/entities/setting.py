"""What sort of message this is, and the words around a name in it."""

import re
from typing import NamedTuple

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.suspicion import GREETING
from inglenook.detect.relations import RELATION

_CONTEXT_CHARS = 100
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[DMS][rst])(?<!\bMrs)(?<!\bProf)[.!?]\s|\n", re.I)
_PAPERS = (
    r"(?:e-?mails?|mail|letters?|messages?|msg|reply|response|note|memo|invoice|complaint|"
    r"invitation|invite|proposal|quotation|contract|agreement|reference|testimonial|application|"
    r"bio|toast|apology|eulogy|announcement|press release|minutes|appraisal|newsletter)"
)
_PAPERWORK = re.compile(
    rf"""
      (?:^|[:"“.!?]\ ?)\W{{0,3}}dear\ \w
    | (?:^|[:"“]\ ?)\W{{0,3}}{GREETING}\ (?!there|again|chat|gpt|ai\b|bot|assistant|i\b|im\b)
        [^\W\d]{{2,20}}(?:\.?\ [^\W\d]{{2,20}})?(?:,|!?\r?$)
    | \b(?:(?:kind|best|warm|warmest)\ (?:regards|wishes)|yours\ (?:sincerely|faithfully|truly)|
        to\ whom\ it\ may\ concern|i\ am\ writing\ to|finds\ you\ well|please\ find\ attached)\b
    | ^\W{{0,3}}(?:regards|sincerely|cheers|thanks|thank\ you|best|respectfully)[,.!]?\ ?\r?\n\s{{0,4}}\w
    | \b(?:regards|sincerely),
    | ^\W{{0,3}}(?:from|to|cc|subject|attendees|bill\ to|(?:full\ )?name|employer|company)\ ?:
    | ^\W{{0,3}}(?:(?:work|professional)\ )?(?:experience|education|employment)\W{{0,3}}$
    | \b(?:(?:my|this|a|the|his|her)\ (?:r[eé]sum[eé]|cv)|curriculum\ vitae|cover(?:ing)?\ letter|
        personal\ statement|statement\ of\ purpose|(?:work|employment)\ (?:experience|history)|
        linkedin\ (?:profile|post|bio|summary|headline)|(?:recommendation|motivation)\ letter)\b
    | \b(?:(?:re-?)?writ(?:e|ing)|draft|compose|send|sent|proofread|rephrase|reword|polish|improve|
        edit|correct|fix|make|create|prepare|translate|summari[sz]e|answer|received|got|
        (?:reply|respond)\ to)\ (?:[\w'’-]{{1,20}}\ ){{0,4}}{_PAPERS}\b
    | \b(?:reply|respond|write)\ (?:back\ )?to\b
    | \b(?:this|the)\ (?:\w+\ )?(?:agreement|contract|lease)\ (?:is\ \w+\ )?(?:by\ and\ )?between\b
    # An edit gives the names back as they were, so that hiding them costs nothing.
    | \b(?:(?:re-?write|rephrase|reword|paraphrase|proofread|polish)(?:\ (?:this|it|my|the)\b|\ ?:)|
        (?:fix|correct|check|improve)\ (?:the\ |my\ )?(?:grammar|spelling|wording|english)|
        make\ (?:this|it)\ (?:sound\ )?(?:more\ )?(?:professional|formal|polite|friendl))
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_BUSINESS = re.compile(
    r"(?i)\b(?:(?:my|our) (?:\w+ )?(?:company|business|firm|start-?up|team|boss|manager|employer|"
    r"clients?|customers?|suppliers?|vendors?|colleagues?|office|shop|store|brand|products?|"
    r"services|website|project|job|interview|internship|landlord|school|organi[sz]ation)|"
    r"we (?:are|offer|provide|sell|have|speciali[sz]e)|i (?:have an interview|applied|work))\b"
)
_SOMEONE = re.compile(rf"(?i)\b(?:(?:my|our) (?:\w+ )?{RELATION}|he|she|him|her|his)\b")


class Setting(NamedTuple):
    paperwork: bool
    """It is, or asks for, a letter, a CV or the like, whose parties are real."""
    business: bool
    """It speaks of the user's own work."""
    social: bool
    """It speaks of someone."""


class Surroundings(NamedTuple):
    """The rest of a name's sentence, as far as it is near."""

    before: str
    after: str


def setting_of(text: str) -> Setting:
    return Setting(*(bool(each.search(text)) for each in (_PAPERWORK, _BUSINESS, _SOMEONE)))


def surroundings(text: str, mention: Mention) -> Surroundings:
    before = text[max(0, mention.start - _CONTEXT_CHARS) : mention.start]
    after = text[mention.end : mention.end + _CONTEXT_CHARS]
    return Surroundings(_SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0])
