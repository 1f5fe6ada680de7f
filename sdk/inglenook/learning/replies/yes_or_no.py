"""Replies to "Do you …?", "Are you …?" and "Any …?"."""

import re
from dataclasses import replace

from inglenook.detect.relations import RELATION
from inglenook.learning.replies import topics
from inglenook.learning.replies.answers import Answer
from inglenook.learning.replies.claims import Claim
from inglenook.learning.replies.fragments import COUNT, HOW_OFTEN, OPENS_A_PHRASE
from inglenook.recall.keywords import stems

_HAVING = re.compile(r"(?:have|take|taking|on|follow) (?:(?P<any>any)|an?)?\b ?(?P<thing>.+)")
_EXCEPTION = re.compile(r"(?i)(?:just|only|except|apart from|other than|besides|but)\b")
_QUALIFIES = re.compile(r"(?i)(?:but|though|although)\b")
_OF_ANOTHER = re.compile(rf"(?i)(?:but |well,? )?(?:my|our) {RELATION}s?\b")
_DEGREE = re.compile(r"(?i)(?:very|extremely|severely|mildly|slightly|strictly|somewhat|a bit)")
_AFTERWARDS = ("much", "anymore", "any more", "yet")


def worded(claim: Claim, answer: Answer) -> str | None:
    if not claim.predicate or (answer.verdict != "no" and _speaks_for_itself(claim, answer)):
        return None
    having = _HAVING.fullmatch(claim.predicate)
    if having and topics.ATTRIBUTE.search(having["thing"]):
        if answer.fragment and not answer.adverb and (text := _named(claim, having, answer)):
            return text
    elif having and having["any"] and claim.predicate.startswith("have"):
        return None
    if answer.verdict == "no":
        return _denied(claim, answer)
    # A yes does not say which of two it means, and "Do you mind?" draws one for either view.
    if re.search(r" or |/|^mind\b", claim.predicate):
        return None
    return _affirmed(replace(claim, predicate=claim.predicate.replace("any ", "")), answer)


def _speaks_for_itself(claim: Claim, answer: Answer) -> bool:
    """As in "Yes, I'm vegan", and in "Yes, my son is", where the yes is not the user's own."""
    said = answer.fragment or answer.clause
    if claim.who == "I" and _OF_ANOTHER.match(said) and not re.search(RELATION, claim.predicate):
        return True
    restated = set(stems(claim.predicate)) & set(stems(answer.clause))
    is_contrary = re.match(r"(?i)(?:i|we)(?:'m| am| do)?(?: not|n't| never| used to)", said)
    return bool(is_contrary or (restated and not _QUALIFIES.match(said) and not answer.fragment))


def _named(claim: Claim, having: re.Match[str], answer: Answer) -> str | None:
    """The reply says which ones: "Any pets?" "A cat."."""
    thing, fragment = having["thing"], answer.fragment
    if answer.verdict == "no":
        if not _EXCEPTION.match(fragment) or not topics.LIMITS.search(thing):
            return None
        fragment = fragment if fragment.startswith(("just", "only")) else f"none {fragment}"
    elif COUNT.fullmatch(fragment) and thing.endswith(("s", "children")):
        if fragment in ("one", "1"):
            return f"{replace(claim, predicate=f'have {thing}').worded()}: {fragment}"
        return replace(claim, predicate=f"have {fragment} {thing}").worded()
    owner = "my" if claim.who == "I" else f"{claim.who}'s".replace("s's", "s'")
    return f"{owner} {thing}: {fragment}"


def _denied(claim: Claim, answer: Answer) -> str | None:
    adverb = answer.adverb.removeprefix("not ")
    if adverb in _AFTERWARDS:
        text = replace(claim, adverb="").completed(adverb).worded(denied=True)
    elif "never" in adverb and claim.auxiliary != "can":
        text = replace(claim, adverb=adverb).worded()
    else:
        kept = "" if claim.adverb == "still" else claim.adverb
        text = replace(claim, adverb=adverb.replace("never", "ever") or kept).worded(denied=True)
    if not answer.fragment:
        return text
    is_phrase = _EXCEPTION.match(answer.fragment) or OPENS_A_PHRASE.match(answer.fragment)
    return f"{text}{',' if is_phrase else ' –'} {answer.fragment}"


def _affirmed(claim: Claim, answer: Answer) -> str | None:
    fragment = answer.fragment
    if answer.adverb == "used to" and claim.auxiliary != "do":
        if claim.auxiliary != "be":
            return None
        claim = replace(claim, auxiliary="do", predicate=f"be {claim.predicate}")
    claim = replace(claim, adverb=answer.adverb or claim.adverb)
    if claim.auxiliary == "be" and _DEGREE.fullmatch(fragment):
        text = replace(claim, adverb=fragment).worded()
    elif HOW_OFTEN.match(fragment):
        text = claim.completed(fragment).worded()
    elif not answer.verdict:
        if not re.match(r"(?:love|adore)\b", fragment):
            return None
        text = claim.worded()
    elif fragment:
        is_phrase = OPENS_A_PHRASE.match(fragment) or _EXCEPTION.match(fragment)
        text = f"{claim.worded()}{',' if is_phrase else ':'} {fragment}"
    else:
        text = claim.worded()
    is_qualified = _QUALIFIES.match(answer.clause) and "?" not in answer.clause
    return f"{text}, {answer.clause}" if is_qualified else text
