"""Replies to "Do you …?", "Are you …?" and "Any …?"."""

import re
from dataclasses import replace

from inglenook.detect.relations import RELATION
from inglenook.detect.sensitive import find_disclosures
from inglenook.learning.replies import topics
from inglenook.learning.replies.answers import Answer
from inglenook.learning.replies.claims import Claim
from inglenook.learning.replies.fragments import COUNT, DENIES, EXCEPTION, HOW_OFTEN, OPENS_A_PHRASE
from inglenook.recall.keywords import stems

_HAVING = re.compile(r"(?:have|take|taking|on|follow) (?:(?P<any>any)|an?)?\b ?(?P<thing>.+)")
_NEEDS_AN_OBJECT = re.compile(rf"|{topics.LIKING}|have|get|follow|manage|mind|take|keep|use|do|go")
_ALLERGIC = re.compile(r"((?:allergic|intolerant|sensitive) to) any(?:thing| foods?)")
_QUALIFIES = re.compile(r"(?i)(?:but|though|although)\b")
_HEDGES = re.compile(r"(?i)(?:but|though|although|(?:i|we) (?:just|only))\b")
_OF_ANOTHER = re.compile(rf"(?i)(?:but |well,? )?(?:my|our) {RELATION}s?\b")
_DEGREE = re.compile(r"(?i)(?:very|extremely|severely|mildly|slightly|strictly|somewhat|a bit)")
_AFTERWARDS = ("much", "anymore", "any more", "yet")


def worded(claim: Claim, answer: Answer) -> str | None:
    if _NEEDS_AN_OBJECT.fullmatch(claim.predicate):
        return None
    if answer.verdict != "no" and _speaks_for_itself(claim, answer):
        return None
    allergic = _ALLERGIC.fullmatch(claim.predicate)
    if allergic and answer.verdict != "no":
        names_it = not (DENIES.search(answer.fragment) or _DEGREE.fullmatch(answer.fragment))
        if answer.fragment and names_it and not answer.adverb:
            return replace(claim, predicate=f"{allergic[1]} {answer.fragment}").worded()
        claim = replace(claim, predicate=f"{allergic[1]} something")
    having = _HAVING.fullmatch(claim.predicate)
    if having and topics.ATTRIBUTE.search(having["thing"]):
        if answer.fragment and not answer.adverb and (text := _named(claim, having, answer)):
            return text
    elif _is_of_supplies(claim):
        return None
    if answer.verdict == "no":
        return _denied(claim, answer) if _is_a_plain_no(claim, answer) else None
    # A yes does not say which of two it means, and "Do you mind?" draws one for either view.
    if re.search(r" or |/|^mind\b", claim.predicate):
        return None
    return _affirmed(replace(claim, predicate=claim.predicate.replace("any ", "")), answer)


def felt(claim: Claim, feeling: str) -> str | None:
    """For a reply such as "Love it"."""
    liked = re.fullmatch(rf"{topics.LIKING} (?!.* or )(.+)", claim.predicate)
    return replace(claim, predicate=f"{feeling} {liked[1]}").worded() if liked else None


def _is_a_plain_no(claim: Claim, answer: Answer) -> bool:
    """A no can lift a limit, so one that is hedged, or may deny only half, counts for nothing."""
    is_hedged = _HEDGES.match(answer.clause) and not _OF_ANOTHER.match(answer.clause)
    may_name_a_limit = (
        answer.fragment
        and topics.LIMITS.search(claim.predicate)
        and not EXCEPTION.match(answer.fragment)
    )
    return not (is_hedged or may_name_a_limit or " and " in claim.predicate)


def _is_of_supplies(claim: Claim) -> bool:
    """Having eggs or time does not last, as having a garden or asthma does."""
    is_uncounted = re.match(r"have (?!an? )", claim.predicate)
    return bool(is_uncounted) and not find_disclosures(replace(claim, who="I").worded())


def _speaks_for_itself(claim: Claim, answer: Answer) -> bool:
    """As in "Yes, I'm vegan", and in "Yes, my son is", where the yes is not the user's own."""
    said = answer.fragment or answer.clause
    if claim.who == "I" and _OF_ANOTHER.match(said) and not re.search(RELATION, claim.predicate):
        return True
    restated = set(stems(claim.predicate)) & set(stems(answer.clause))
    is_contrary = re.match(
        r"(?i)(?:i|we)(?:'m| am| do)?(?: not|n't| never| used to| was| were)", said
    )
    return bool(is_contrary or (restated and not _QUALIFIES.match(said) and not answer.fragment))


def _named(claim: Claim, having: re.Match[str], answer: Answer) -> str | None:
    """The reply says which ones: "Any pets?" "A cat."."""
    thing, fragment = having["thing"], answer.fragment
    if answer.verdict == "no":
        if not EXCEPTION.match(fragment) or not topics.LIMITS.search(thing):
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
    is_phrase = EXCEPTION.match(answer.fragment) or OPENS_A_PHRASE.match(answer.fragment)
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
        return None
    elif fragment:
        is_phrase = OPENS_A_PHRASE.match(fragment) or EXCEPTION.match(fragment)
        text = f"{claim.worded()}{',' if is_phrase else ':'} {fragment}"
    else:
        text = claim.worded()
    is_qualified = _QUALIFIES.match(answer.clause) and "?" not in answer.clause
    return f"{text}, {answer.clause}" if is_qualified else text
