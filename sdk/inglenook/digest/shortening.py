"""Dropping the words of a statement that cannot change its sense. In doubt, they stay."""

import re

from inglenook.detect.relations import RELATION
from inglenook.detect.sensitive import find_disclosures
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import fold

_PADDING = re.compile(
    r"(?:(?:hi|hey|hello|oh|ok(?:ay)?|well|so|also|anyway|honestly|frankly|personally|basically|"
    r"to be honest|tbh|fyi|btw|by the way|just so you know|for the record|for what it['’]s worth|"
    r"as you know|you know|like I said|as I said)[,:!] +|"
    r"(?:please )?(?:remember|note|keep in mind|bear in mind) that (?=(?:I|my|we|our)\b))+",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(
    r", (?:by the way|btw|fyi|to be honest|tbh|honestly|just so you know|for the record)"
    r"(?=[.!]*$)",
    re.IGNORECASE,
)
_REASON = re.compile(r",? (?:because|due to|owing to) ", re.IGNORECASE)
_PLAIN_TASTE = re.compile(
    r"i (?:\w+ly )?(?:like|love|enjoy|prefer|dislike|hate|detest|avoid|"
    r"have an? (?:[\w-]+ )?(?:aversion to|preference for|dislike (?:of|for))) "
    r"(?!(?:it|them|this|that|these|those)\b)\w"
)
_NEGATION = re.compile(r"\b(?:not|no|never|none|nothing|nor|neither|cannot|hardly|dont)\b|n't\b")
# After these, the reason may belong to an inner clause, or be the whole point of the sentence.
_INNER_CLAUSE = re.compile(
    r"\b(?:who|that|which|when|if|where|being|having|getting|to be|only|just|\w{2,}[^e\W]ed)\b"
)
# With these, it is more than a reason: an exception, a setting, a time, or another statement.
_SAYS_MORE = re.compile(
    r"[,;:(—–?\d]| - |\b(?:but|except|unless|though|although|apart|only|so|yet|instead|rather|"
    r"however|if|when\w*|while|until|since|during|after|before|at|in|on|now|currently|today|this|"
    rf"next|temporar\w+|days|i|we|he|she|my|our|{RELATION})\b"
)
_TOKEN = re.compile(r"\d[\d.,:]*\d|\w+|[^\w\s.,!;:'\"“”]")
_EMPHASIS = re.compile(r"\b(?:really|absolutely|definitely|truly|totally|also)\b")
_SPELLED_OUT = (
    (re.compile(r"\bi'?m\b"), "i am"),
    (re.compile(r"\bi'?ve\b"), "i have"),
    (re.compile(r"\bcan'?t\b|\bcannot\b"), "can not"),
    (re.compile(r"n't\b"), " not"),
    (re.compile(r"\b(?:an?|the) (?!little|few)"), ""),
    (re.compile(r"^i +(?:love|enjoy|adore)\b"), "i like"),
    (re.compile(r"^i +(?:hate|detest|loathe|do +not +(?:like|enjoy))\b"), "i dislike"),
)


def without_padding(text: str) -> str:
    padding = _PADDING.match(text)
    return _AFTERTHOUGHT.sub("", text[padding.end() :] if padding else text) or text


def without_reason(text: str) -> str:
    """Only of one plain like or dislike, whose reason says nothing else about the person."""
    joint = _REASON.search(text)
    if not joint or len(split_sentences(text)) > 1:
        return text
    claim, reason = fold(text[: joint.start()]), fold(text[joint.end() :])
    if (
        not _PLAIN_TASTE.match(claim)
        or _NEGATION.search(fold(text))
        or _INNER_CLAUSE.search(claim)
        or _SAYS_MORE.search(reason)
        or any(find_disclosures(text))
    ):
        return text
    return f"{text[: joint.start()]}."


def sense(text: str) -> tuple[str, ...]:
    """Equal for two wordings of one statement. Order, negation, tense and numbers all count."""
    plain = fold(without_padding(text))
    if not _NEGATION.search(plain):  # "not totally vegan" is not "not vegan"
        plain = _EMPHASIS.sub("", plain)
    for pattern, spelling in _SPELLED_OUT:
        plain = pattern.sub(spelling, plain)
    return tuple(_TOKEN.findall(plain))
