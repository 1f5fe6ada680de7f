"""What kind of statement a reply makes, once it has been put into words."""

import re

from inglenook.detect.relations import RELATION
from inglenook.detect.sensitive import find_disclosures
from inglenook.learning.replies import fragments, topics
from inglenook.learning.replies.answers import Answer
from inglenook.learning.replies.borrowing import any_of
from inglenook.learning.statement import Statement
from inglenook.records import USER, Stance

_CONFIDENCE = 0.8

_RULES_OUT = any_of(r"(?:never|don't|doesn't) (?:eat|drink)(?! (?:out|breakfast|.*(?:much|yet)))")
_INDULGES = any_of(r"smok\w+|vap\w+|drink\w*")
_DIET = any_of(r"diet\w*")
_LIKES = any_of(topics.LIKING + "s?", r"favou?rite|preferred|go-to|ideal|fan|into|interested")
_DISLIKES = any_of(topics.DISLIKING + "s?", r"least favou?rite|aversions|afraid|scared")
_TASTES = any_of(r"preferences|hobb(?:y|ies)|interests|tastes?|style|mind")
_WHOSE = re.compile(rf"(?i)[^:]*?\bmy (?:\w+ )??({RELATION})(?:s?'s?| is| are| \w+)")
_FOR_ANOTHER = re.compile(rf"(?i)\b(?:my|our|the) ({RELATION})s?\b")
_UNDER_WAY = re.compile(
    r"(?i)\b(?:am|is|are)(?: not)? (?!living|working|studying|taking(?! the| a )|learning|"
    r"training|using|breastfeeding|expecting|renting|morning|evening)\w{2,}ing\b"
)


def statement_of(text: str, question: str, answer: Answer) -> Statement:
    is_limit = _is_limit(text, answer)
    subject = _subject(text, question, answer, is_limit)
    is_passing = topics.OF_THE_MOMENT.search(text) or _UNDER_WAY.search(text)
    is_wish = bool(is_passing) and not is_limit
    stance = None if is_limit else _stance(text, answer)
    is_taste = is_limit or is_wish or stance or _LIKES.search(text) or _TASTES.search(text)
    return Statement(
        text=f"{text[0].upper()}{text[1:]}.",
        kind="preference" if is_taste and subject == USER else "fact",
        confidence=_CONFIDENCE,
        subject=subject,
        nature="wish" if is_wish else "lasting",
        origin="reply",
        stance=stance if subject == USER else None,
        hard_limit=is_limit,
    )


def _is_limit(text: str, answer: Answer) -> bool:
    if answer.adverb == "used to":
        return False
    if answer.verdict == "no":
        is_excepted = fragments.EXCEPTION.match(answer.fragment) and topics.LIMITS.search(text)
        is_unable = " can't " in text and not re.search("cook|speak|ski", text)
        corrected = topics.WAY_OF_LIFE.match(answer.fragment.removeprefix("just "))
        return bool(is_excepted or is_unable or corrected or _RULES_OUT.search(text))
    return bool(
        topics.LIMITS.search(text)
        or (topics.WAY_OF_LIFE.search(text) and not _LIKES.search(text))
        or (_DIET.search(text) and fragments.DENIES.search(answer.fragment))
        or _names_a_condition(text)
    )


def _names_a_condition(text: str) -> bool:
    is_of_health = any(each.topic == "health" for each in find_disclosures(text))
    return is_of_health and not (_INDULGES.search(text) or topics.OF_THE_MOMENT.search(text))


def _subject(text: str, question: str, answer: Answer, is_limit: bool) -> str:
    if re.search(r"(?i)\b(?:is|are|does|do|has|have|can) your ", question) and (
        whose := _WHOSE.match(text)
    ):
        return whose[1].lower()
    another = _FOR_ANOTHER.search(answer.fragment) if is_limit else None
    return another[1].lower() if another and not re.search(r"\b(?:me|mine|both)\b", text) else USER


def _stance(text: str, answer: Answer) -> Stance | None:
    asked = text.replace(answer.fragment, "") if answer.fragment else text
    if answer.verdict == "no":
        return "dislike" if _LIKES.search(asked) and not re.search("prefer|have", asked) else None
    if feeling := fragments.FEELING.fullmatch(answer.fragment):
        return "dislike" if feeling[1] == "hate" else "like"
    if answer.adverb in ("used to", "rarely", "seldom") or fragments.DENIES.search(answer.fragment):
        return None
    return "dislike" if _DISLIKES.search(asked) else "like" if _LIKES.search(text) else None
