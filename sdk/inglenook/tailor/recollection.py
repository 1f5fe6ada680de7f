"""Questions about the user's own past. They are answered by quoting, never by a model."""

import math
import re
from collections.abc import Sequence

from inglenook.detect.relations import RELATION
from inglenook.detect.sentences import split_sentences
from inglenook.detect.words import FUNCTION_WORDS, fold, words
from inglenook.errors import ModelMissingError
from inglenook.recall import Index
from inglenook.records import PROFILE_KINDS, USER, Record
from inglenook.tailor import wording
from inglenook.tailor.concerns import excerpt

DONT_KNOW = "I don't know. I have nothing from you about that."

_CANDIDATES = 40
_MAX_QUOTES = 3
_MAX_PROFILE_QUOTES = 20
_RELEVANT = -4.0  # the reranker's logit
_SAID = r"(?:say|said|tell|told|decided?|(?:mention|ask|talk|discuss)(?:ed)?)"
_ABOUT_THE_PAST = re.compile(
    r"(?:(?:hey|hi|so|ok|sorry|please|can you|could you|tell me),? ){0,3}(?:"
    r"(?:(?:what|when|where|who|which|why|how)(?: \w+){0,3} )?"
    rf"(?:did|have|had) (?:i|we) (?:\w+ )?{_SAID}\b"
    rf"|what(?:'s| was| were| is) (?:it|that|the)\b[^?]{{0,60}}\b(?:i|we) (?:\w+ )?{_SAID}\b"
    r"|(?:what )?do you (?:\w+ )?(?:remember|recall)\b[^?]{0,40}\b(?:i|me|my|we|our)\b"
    r"|remind me,? (?:of )?(?:what|when|where|who|which)\b[^?]{0,40}\b(?:i|my|we)\b"
    r"|(?:where|when) did i (?:last )?(?:go|move|stay|park|put|buy|meet|visit)\b"
    # These are about the user only if they end there: "where do I work out?" is not.
    r"|(?:what (?:do you know|have you learne[dt]) about "
    rf"(?:me|my (?:{RELATION}|preferences|tastes|diet|health|job|family))"
    r"|(?:where|when) (?:do|did|was) i (?:live|work|born|grow up)"
    r"|what am i allergic to|how old (?:am i|is my \w+)"
    r"|(?:what|who|when)(?:'s| is| was| are) my (?:[\w']+ ){0,2}"
    r"(?:names?|called|birthday|anniversary|job|allergies|favou?rite \w+))(?: again)?\W*$"
    r")"
)
_ASKS_FOR_MORE = re.compile(
    r"(?i)\b(?:suggest|recommend|should|write me|draft|help me|wrong|correctly|"
    r"i can|i could|how to)\b|[:\n]\s*\S"
)
_FRAME_WORDS = FUNCTION_WORDS | set(
    words(
        "say said tell told mention mentioned write wrote ask asked talk talked discuss discussed "
        "remember recall remind know learned learnt ever earlier last time anything something "
        "please hey hi ok sorry"
    )
)


def is_about_the_past(message: str) -> bool:
    """Goes by the message alone, so whether a request is sent never depends on memory."""
    return (
        len(message) < 300
        and bool(_ABOUT_THE_PAST.match(fold(message).strip()))
        and not _ASKS_FOR_MORE.search(message)
    )


def recollect(message: str, index: Index, profile: Sequence[Record]) -> tuple[str, list[Record]]:
    """The reply, and the records that it quotes."""
    topic = [word for word in words(message) if word not in _FRAME_WORDS]
    found = _said_about(message, topic, index) if topic else list(profile[-_MAX_PROFILE_QUOTES:])
    if not found:
        return DONT_KNOW, []
    found.sort(key=lambda record: record.at)
    quotes = wording.dated_quotes((each, excerpt(each.text, message)) for each in found)
    return f"Here is what you told me:\n\n{quotes}", found


def _said_about(message: str, topic: Sequence[str], index: Index) -> list[Record]:
    hits = index.search(message, _CANDIDATES, (*PROFILE_KINDS, "message"))
    records = [hit.record for hit in hits if _is_own_statement(hit.record)]
    try:
        logits = dict(zip(records, index.read_closely(message, records), strict=True))
        records.sort(key=lambda record: -logits[record])
    except ModelMissingError:
        logits = dict.fromkeys(records, -math.inf)
    stems = {word[:5] for word in topic}
    found: list[Record] = []
    for record in records:
        named = stems <= {word[:5] for word in words(record.text)}
        repeats = any(record.text in each.text or each.text in record.text for each in found)
        if (named or logits[record] >= _RELEVANT) and not repeats:
            found.append(record)
    return found[:_MAX_QUOTES]


def _is_own_statement(record: Record) -> bool:
    if record.kind != "message":
        return True
    own = record.role == USER and record.subject == USER
    return own and not all(map(is_about_the_past, split_sentences(record.text)))
