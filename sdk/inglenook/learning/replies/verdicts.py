"""The ways of saying yes, no and how often."""

import re
from typing import Literal

Verdict = Literal["yes", "no"]

_AUXILIARY = r"(?:i|we|s?he|they|it)(?: sure| really| certainly)?"
_ENDS = r"(?=\s*(?:$|[,;:.!(–—-])| (?:but|and|i|i'm|we|s?he|since|for|except|apart|other)\b)"
# "Sure" is missing, since it agrees to an offer more often than it states a fact.
_YES = re.compile(
    r"(?i)(?:(?:(?:sadly |unfortunately )?(?:ye+s+|yea+h*|ye+p|yup|aye)\b(?![-'])|"
    rf"(?:y|ya|correct|indeed|absolutely|definitely|totally|of course|very much(?: so)?|"
    rf"that's right|{_AUXILIARY} (?:am|are|is|do|does|have|has|can)(?= ?(?:$|[,.!])))"
    rf"{_ENDS})[,.! ]*)++"
)
_NO = re.compile(
    r"(?i)(?:(?:(?:nope|nah)\b|(?:sadly |unfortunately |thankfully |luckily )?"
    r"(?:no+|n|none(?: at all)?|nothing|no way|not at all|not that i know of|"
    r"(?:absolutely|definitely|of course|afraid|sadly) not|"
    rf"{_AUXILIARY}(?:(?:'m|'re|'s| am| are| is| do| does| have| has) not| cannot| "
    rf"(?:do|does|is|are|have|has|ca)n'?t)(?= ?(?:$|[,.!]))){_ENDS})[,.! ]*)++"
)
_ADVERB = re.compile(
    r"(?i)(?P<adverb>(?:almost |nearly |very )?(?:never|always|usually|often|sometimes|rarely|"
    r"seldom|occasionally|mostly|regularly)|hardly ever|(?:i )?used to|"
    rf"not (?:really|usually|often|much|any ?more|yet)){_ENDS}[,.! ]*"
)
_DENYING = ("never", "not ")


def is_only_a_verdict(said: str) -> bool:
    return bool(_YES.fullmatch(said) or _NO.fullmatch(said))


def split_verdict(said: str) -> tuple[Verdict | None, str, str]:
    """The verdict, any adverb that goes with it, and the rest."""
    yes, no = _end_of(_YES, said), _end_of(_NO, said)
    rest = said[yes or no :]
    if (yes and re.match(r"(?i)not?\b(?! \w)|nope|nah|and no", rest)) or (no and _YES.match(rest)):
        return None, "", ""  # "Yeah, no."
    if not (often := _ADVERB.match(rest)):
        return "yes" if yes else "no" if no else None, "", rest
    adverb = often["adverb"].lower().removeprefix("i ")
    denies = any(word in adverb for word in _DENYING)
    if no and not denies:
        return "no", "", rest
    return "no" if denies else "yes", adverb, rest[often.end() :]


def _end_of(pattern: re.Pattern[str], text: str) -> int:
    return match.end() if (match := pattern.match(text)) else 0
