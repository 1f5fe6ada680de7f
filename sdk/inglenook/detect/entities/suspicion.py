"""How likely each word is to be a name, before the model has read it."""

import re
from enum import IntEnum

from inglenook.detect.entities.tokens import Case, Standing, Word
from inglenook.detect.relations import RELATION
from inglenook.detect.vocabulary import PERSONAL_KINDS, Kind

TITLE = r"(?:mr|mrs|ms|miss|mx|dr|prof|professor|sir|madam|rev|engr|adv|auntie|aunty)"
GREETING = r"(?:dear|hi|hello|hey|hiya|good (?:morning|afternoon|evening)|greetings)"
SIGN_OFF = (
    r"(?:regards|sincerely|faithfully|respectfully|truly|cheers|thanks|thank you|best|wishes|"
    r"love|warmly|yours|signed|br)"
)
_FIELD = r"(?:(?:sur|nick|user)?name|from|to|cc|attn|attention|contact|patient|applicant|student)"
_BEFORE_A_PERSON = re.compile(
    rf"(?:\b(?:{TITLE}\.? ?|{GREETING},? |{SIGN_OFF}(?:[,.!]? ?\r?\n\s*|, ?)|{_FIELD} ?[:=] ?|"
    rf"(?:my|our) (?:\w+ )?{RELATION},? |name(?: is|['’]s|d) |call(?:ed| me) |"
    r"(?:i['’]?m|i am|this is|tell|ask|thank|thanks|remind|invite) ))\Z",
    re.IGNORECASE,
)
_CUE_CHARS = 36
_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "our", "their", "some", "any", "no"})


class Suspicion(IntEnum):
    NONE = 0
    FAINT = 1
    FAIR = 2
    STRONG = 3
    CERTAIN = 4


_NONE, _FAINT, _FAIR, _STRONG, _CERTAIN = Suspicion
_BY_CASE = {
    # Standing: in lower case, with a forced capital, with a chosen one.
    Standing.GRAMMAR: (_NONE, _NONE, _NONE),
    Standing.PLAIN: (_NONE, _NONE, _FAIR),
    Standing.EITHER: (_NONE, _FAIR, _CERTAIN),
    Standing.SLIP: (_FAIR, _STRONG, _CERTAIN),
    Standing.RARE: (_STRONG, _CERTAIN, _CERTAIN),
    Standing.PROPER: (_CERTAIN, _CERTAIN, _CERTAIN),
}
_COLUMN = {Case.LOWER: 0, Case.FORCED: 1, Case.CHOSEN: 2}


def suspicions(text: str, words: list[Word]) -> list[Suspicion]:
    alone = [_alone(text, words, index) for index in range(len(words))]
    return [max(level, _by_company(words, alone, index)) for index, level in enumerate(alone)]


def follows_a_cue(text: str, word: Word) -> bool:
    """Whether a person's name belongs here: after a title, a greeting, a sign-off or a label."""
    return bool(_BEFORE_A_PERSON.search(text, max(0, word.start - _CUE_CHARS), word.start))


def _alone(text: str, words: list[Word], index: int) -> Suspicion:
    word = words[index]
    entry, level = word.entry, _BY_CASE[word.standing][_COLUMN[word.case]]
    if word.folded in ("will", "may") or entry.kind is Kind.CALENDAR:
        return _FAIR if _could_be_given(word) and word.case is Case.CHOSEN else _NONE
    if word.standing is Standing.PLAIN:
        if entry.kind is Kind.ABBREVIATION and entry.sure:
            return _NONE
        return level
    if word.standing is Standing.GRAMMAR or level is _CERTAIN:
        return level
    if word.gap == "-" and word.case is Case.LOWER and words[index - 1].standing is Standing.PLAIN:
        return _NONE if word.standing is Standing.EITHER else level  # "page-turner"
    could_be_someone = entry.kind in PERSONAL_KINDS or not entry.lower
    if could_be_someone and follows_a_cue(text, word):
        return _STRONG if word.standing is Standing.SLIP or entry.properness < -1 else _CERTAIN
    if word.standing is Standing.EITHER and level is _NONE:
        counted = index > 0 and words[index - 1].folded in _DETERMINERS
        if entry.properness > (0 if counted else -1) and not (
            counted and entry.kind in PERSONAL_KINDS
        ):
            return _FAIR if entry.properness > -0.3 else _FAINT
    return level


def _could_be_given(word: Word) -> bool:
    return word.folded in ("will", "may", "april", "june", "august", "jan")


def _by_company(words: list[Word], alone: list[Suspicion], index: int) -> Suspicion:
    """A word that might be a name is likelier to be one beside another."""
    word = words[index]
    before = index > 0 and word.gap in (" ", "-") and alone[index - 1] >= _STRONG
    following = words[index + 1] if index + 1 < len(words) else None
    after = following is not None and following.gap in (" ", "-") and alone[index + 1] >= _STRONG
    if not (before or after):
        opens_a_name = following and following.gap == " " and following.case is Case.CHOSEN
        return (
            _FAINT
            if opens_a_name and word.standing is Standing.PLAIN and word.case is Case.FORCED
            else _NONE
        )
    if word.standing in (Standing.EITHER, Standing.SLIP) or (after and _could_be_given(word)):
        return _FAIR
    if word.standing is Standing.PLAIN and word.entry.kind is not Kind.CALENDAR:
        capitalised = word.case is not Case.LOWER and not word.shouted
        return _FAIR if capitalised else _FAINT if word.entry.properness > -0.7 else _NONE
    return _NONE
