"""Replies to "What …?", "Where …?", "How …?" and the like."""

import re
from dataclasses import replace

from inglenook.learning.replies import fragments, topics
from inglenook.learning.replies.answers import Answer
from inglenook.learning.replies.claims import Claim, as_mine, claim_in, is_personal

_MOST_NAME_WORDS = 3
_POSSESSED = re.compile(r"(?i)(?:what|which|when|who|where) (?P<be>is|are) (?P<thing>your .+)")
_ASKS = re.compile(
    r"(?i)(?:(?:in|for|at) )?(?P<wh>how (?:old|tall|often|long|far|many|much)|what time|what|"
    r"which|where|when|who|how)(?: (?:kinds?|sorts?|types?) of)?(?: (?P<noun>[\w' -]+?))?? "
    r"(?P<rest>(?:are|is|do|does|have|has|can) your?\b.*)"
)
_REWORDED = (
    (r"what do you do(?: for (?:a living|work))?|what line of work are you in", "what is your job"),
    (r"what (?:should|shall|can|may) i call you", "what is your name"),
    (r"where did you grow up", "where are you from"),
)
_PLACES = {
    "live": "in",
    "based": "in",
    "located": "in",
    "living": "in",
    "from": "",
    "come from": "",
}
_AREA = re.compile(r"(?i)city|town|country|state|area|region|neighbou?rhood|part of .+")
# The verb says what kind of thing its object is, so the question's noun can go.
_TELLING_VERBS = ("drive", "speak", "play", "study", "teach", "ride", "support")
_BEFORE_A_PHRASE = re.compile(r"(?!\w+ to\b)(\w+)((?: (?:for|in|at|on|with|after|before) .+)?)")


def worded(question: str, answer: Answer) -> str | None:
    for wording, plainer in _REWORDED:
        question = plainer if re.fullmatch(wording, question.lower()) else question
    if possessed := _POSSESSED.fullmatch(question):
        return _attribute(as_mine(possessed["thing"]), possessed["be"], answer)
    asks = _ASKS.fullmatch(question)
    claim = asks and claim_in(asks["rest"])
    if not asks or not claim or (asks["noun"] and not is_personal(asks["noun"])):
        return None
    wh, noun = asks["wh"].lower(), asks["noun"] or ""
    if wh == "how often" and answer.adverb and not answer.fragment and claim.auxiliary == "do":
        is_denial = answer.adverb.startswith("not ")
        return replace(claim, adverb=answer.adverb.removeprefix("not ")).worded(denied=is_denial)
    if answer.verdict == "no" or (answer.verdict and not answer.adverb) or not answer.fragment:
        return None
    claim = replace(claim, adverb=answer.adverb or claim.adverb)
    if not _can_answer(wh, noun, claim, answer.fragment):
        return None
    if not fragments.DENIES.search(answer.fragment) and (
        neat := _filled(wh, noun, claim, answer.fragment)
    ):
        return neat.worded()
    heading = noun if noun and wh in ("what", "which") else f"{wh} {noun}".strip()
    return f"{heading} {claim.worded()}: {answer.fragment}"


def _attribute(thing: str, be: str, answer: Answer) -> str | None:
    if not topics.ATTRIBUTE.search(thing) or not is_personal(thing.removeprefix("my ")):
        return None
    fragment = answer.fragment
    if answer.verdict or not fragment:
        return None
    if re.search(r"\b(?:age|budget|range|height|weight|salary|income)\b", thing):
        if not fragments.AMOUNT.search(fragment):
            return None
    elif thing.endswith("name"):
        first, *rest = fragment.split()
        is_a_name = len(rest) < _MOST_NAME_WORDS and all(map(fragments.opens_with_a_name, rest))
        return f"{thing} {be} {first[0].upper()}{fragment[1:]}" if is_a_name else None
    if fragments.DENIES.search(fragment):
        return f"{thing}: {fragment}" if topics.LIMITS.search(thing) or "diet" in thing else None
    return f"{thing} is {fragment}" if be == "is" else f"{thing}: {fragment}"


def _can_answer(wh: str, noun: str, claim: Claim, fragment: str) -> bool:
    if wh == "how often":
        return bool(fragments.HOW_OFTEN.search(fragment))
    if wh.startswith("how "):
        return bool(fragments.AMOUNT.search(fragment))
    if wh == "where" and claim.predicate in _PLACES:
        is_described = fragments.OPENS_A_PHRASE.match(fragment) or re.match(
            "(?:an?|the) ", fragment
        )
        return bool(is_described) or fragments.opens_with_a_name(fragment)
    if wh in ("what time", "when") or noun.endswith(("size", "year", "grade", "floor")):
        return True
    # "How are you?" is a greeting, and "Which do you prefer?" points at a list.
    points = not noun and re.fullmatch(rf"{topics.LIKING}(?: best| most| better)?", claim.predicate)
    return bool(claim.predicate) and not points and not fragments.COUNT.fullmatch(fragment)


def _filled(wh: str, noun: str, claim: Claim, fragment: str) -> Claim | None:
    """The claim with the fragment in the gap that the question left, where that reads well."""
    predicate, is_count = claim.predicate, fragments.COUNT.fullmatch(fragment)
    if wh in ("how old", "how tall") and not predicate:
        return claim.completed(f"{fragment} years old" if is_count and "old" in wh else fragment)
    if wh == "how many":
        is_neat = is_count and predicate == "have" and not fragment.endswith(("one", "1"))
        return claim.completed(f"{fragment} {noun}") if is_neat else None
    if wh == "how often":
        return claim.completed(fragment)
    if wh not in ("what", "which", "who"):
        if fragments.OPENS_A_PHRASE.match(fragment):
            return claim.completed(
                fragment.removeprefix("from ") if "from" in predicate else fragment
            )
        if wh == "where" and predicate in _PLACES:
            return claim.completed(f"{_PLACES[predicate]} {fragment}".strip())
        return None
    if re.search(r"\b(?:allergic to|in|from|for|with|at)$", predicate):
        is_clear = not noun or "allergic" in predicate or _AREA.fullmatch(noun)
        return claim.completed(fragment) if is_clear else None
    parts = _BEFORE_A_PHRASE.fullmatch(predicate)
    if parts and parts[1] != "do" and (not noun or parts[1] in _TELLING_VERBS):
        return replace(claim, predicate=f"{parts[1]} {fragment}{parts[2]}")
    return None
