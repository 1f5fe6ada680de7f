"""What sort of message this is, and the words around a name in it."""

import re
from typing import NamedTuple

from inglenook.detect.entities.mentions import Mention
from inglenook.detect.entities.suspicion import GREETING, MY_RELATION

_CONTEXT_CHARS = 100
_SENTENCE_END = re.compile(r"(?i)(?<!\b[a-z])(?<!\b[dms][rst])(?<!\bmrs)(?<!\bprof)[.!?]\s|\n")
_LINE = r"^\W{0,3}"
_LETTER = (
    rf"(?:{_LINE}|[:\"“.!?] ?)dear \w",
    rf"(?:{_LINE}|[:\"“] ?){GREETING} (?!(?:there|again|chatgpt|siri|ai|bot|assistant|im?)\b)"
    r"[^\W\d]{2,20}(?:\.? [^\W\d]{2,20})?(?:,|!?\r?$)",
    r"\b(?:(?:kind|best|warm|warmest) (?:regards|wishes)|yours (?:sincerely|faithfully|truly))\b",
    r"\b(?:to whom it may concern|i am writing to|finds you well|please find attached)\b",
    rf"{_LINE}(?:regards|sincerely|cheers|thanks|thank you|best)[,.!]? ?\r?\n\s{{0,4}}\w",
    r"\b(?:regards|sincerely),",
    rf"{_LINE}(?:from|to|cc|subject|attendees|bill to|(?:full )?name|employer|company) ?:",
    r"\b(?:agreement|contract|lease) (?:is \w{1,10} )?(?:by and )?between\b",
)
_CAREER = (
    rf"{_LINE}(?:(?:work|professional) )?(?:experience|education|employment)\W{{0,3}}$",
    r"\b(?:my|this|a|the|his|her) (?:r[eé]sum[eé]|cv)\b",
    r"\b(?:curriculum vitae|personal statement|statement of purpose|self[- ]introduction)\b",
    r"\b(?:(?:cover|covering|recommendation|motivation) letter|work (?:experience|history))\b",
    r"\b(?:my linkedin|linkedin (?:profile|post|bio|summary|headline)|this interview question)\b",
)
_PAPERS = (
    r"e-?mails?|mail|letters?|messages?|msg|reply|response|note|memo|invoice|complaint|apology|"
    r"invitation|invite|proposal|quotation|contract|agreement|reference|testimonial|application|"
    r"bio|pitch|toast|eulogy|announcement|press release|minutes|appraisal|newsletter|"
    r"(?:daily|weekly|monthly|status|progress|incident|internship) report"
)
_REQUESTS = (
    r"\b(?:(?:re-?)?writ(?:e|ing)|draft|compose|sen[dt]|improve|edit|correct|fix|make|create|"
    r"generate|prepare|translate|summari[sz]e|answer|received|got) "
    rf"(?:[\w'’-]{{1,20}} ){{0,4}}(?:{_PAPERS})\b",
    r"\b(?:reply|respond|write) (?:back )?to\b",
)
# An edit gives the names back as they were, so hiding them costs nothing.
_EDITS = (
    r"\b(?:re-?write|rephrase|reword|paraphrase|proofread|polish)(?: (?:this|it|my|the)\b| ?:)",
    r"\b(?:fix|correct|check|improve)(?: (?:the |my )?(?:grammar|spelling|wording|english)| ?:)",
    r"\bmake (?:this|it) (?:sound )?(?:more )?(?:professional|formal|polite|friendl)",
)
_PAPERWORK = re.compile("|".join(_LETTER + _CAREER + _REQUESTS + _EDITS), re.I | re.MULTILINE)
_BUSINESS = re.compile(
    r"(?i)\b(?:(?:my|our) (?:\w{1,20} )?(?:company|business|firm|start-?up|team|boss|manager|"
    r"employer|clients?|customers?|suppliers?|vendors?|colleagues?|office|shop|store|brand|"
    r"products?|services|website|project|job|interview|internship|landlord|school|"
    r"organi[sz]ation)|we (?:are|offer|provide|sell|have|speciali[sz]e)|"
    r"i (?:have an interview|applied|work))\b"
)
_SOMEONE = re.compile(rf"(?i)\b(?:{MY_RELATION}|he|she|him|her|his)\b")
_ONESELF = re.compile(r"(?i)\b(?:i|im|my|we|our)\b")
_LITERARY = re.compile(
    r"(?i)\b(?:themes?|plot|characters?|protagonist|narrator|symbolism|chapter \d|act [\divx]+|"
    r"gospel|bible|testament|myth(?:ology)?|lore|(?:in|of) the (?:novel|play|film|movie|series))\b"
)


class Setting(NamedTuple):
    paperwork: bool  # it is, or asks for, a letter, a CV or the like, whose parties are real
    business: bool  # it speaks of the user's own work
    social: bool  # it speaks of someone
    first_person: bool
    literary: bool  # it discusses a story
    names_the_famous: bool


class Surroundings(NamedTuple):
    """The rest of a name's sentence, as far as it is near."""

    before: str
    after: str


def setting_of(text: str, *, names_the_famous: bool) -> Setting:
    return Setting(
        paperwork=bool(_PAPERWORK.search(text)),
        business=bool(_BUSINESS.search(text)),
        social=bool(_SOMEONE.search(text)),
        first_person=speaks_of_oneself(text),
        literary=bool(_LITERARY.search(text)),
        names_the_famous=names_the_famous,
    )


def speaks_of_oneself(text: str) -> bool:
    return bool(_ONESELF.search(text))


def surroundings(text: str, mention: Mention) -> Surroundings:
    before = text[max(0, mention.start - _CONTEXT_CHARS) : mention.start]
    after = text[mention.end : mention.end + _CONTEXT_CHARS]
    return Surroundings(_SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0])


def leading_to_it(wording: str) -> re.Pattern[str]:
    """Finds `wording`, and a space, at the end of what comes before a name."""
    return re.compile(rf"\b(?:{wording}) \Z", re.IGNORECASE)
