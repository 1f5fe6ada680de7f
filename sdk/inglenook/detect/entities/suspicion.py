"""How likely each word is to be a name, before the model has read it."""

import re
from collections import Counter
from enum import IntEnum

from inglenook.detect.entities.tokens import Case, Standing, Word
from inglenook.detect.relations import RELATION
from inglenook.detect.vocabulary import PERSONAL_KINDS, Kind

TITLE = r"(?:mr|mrs|ms|miss|mx|dr|prof|professor|sir|madam|rev|engr|adv|auntie|aunty)"
GREETING = r"(?:dear|hi|hello|hey|hiya|good (?:morning|afternoon|evening)|greetings)"
MY_RELATION = rf"(?:my|our) (?:\w{{1,20}} )?{RELATION}"

_SIGN_OFF = (
    r"(?:regards|sincerely|faithfully|respectfully|truly|cheers|thanks|thank you|best|wishes|"
    r"love|warmly|yours|signed|br)"
)
_FIELD = r"(?:(?:sur|nick|user)?name|from|to|cc|attn|attention|contact|patient|applicant|student)"
_BEFORE_A_PERSON = re.compile(
    rf"(?i)\b(?:{TITLE}\.? ?|{GREETING},? |{_SIGN_OFF}(?:[,.!]? ?\r?\n\s*|, ?)|{_FIELD} ?[:=] ?|"
    rf"{MY_RELATION},? |name(?: is|['’]s|d) |call(?:ed| me) |"
    r"(?:i['’]?m|i am|this is|tell|ask|thank|thanks|remind|invite) )\Z"
)
_CUE_CHARS = 36
_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "our", "their", "some", "any", "no"})
_BEFORE_A_FIRM = frozenset({"at", "called", "named", "joined", "joining"})
_QUALIFYING_KINDS = (Kind.PEOPLE, Kind.PRODUCT)  # "Thai Cooking", "Java Developer"
_ALSO_FIRST_NAMES = frozenset({"will", "may", "april", "june", "august", "jan"})


class Suspicion(IntEnum):
    NONE = 0
    FAINT = 1
    FAIR = 2
    CERTAIN = 3


_NONE, _FAINT, _FAIR, _CERTAIN = Suspicion
_BY_CASE = {
    # In lower case, with a forced capital, and with a chosen one.
    Standing.GRAMMAR: (_NONE, _NONE, _NONE),
    Standing.PLAIN: (_NONE, _NONE, _FAINT),
    Standing.EITHER: (_NONE, _FAIR, _CERTAIN),
    Standing.SLIP: (_FAINT, _CERTAIN, _CERTAIN),
    Standing.RARE: (_CERTAIN, _CERTAIN, _CERTAIN),
    Standing.PROPER: (_CERTAIN, _CERTAIN, _CERTAIN),
}


def suspicions(text: str, words: list[Word]) -> list[Suspicion]:
    careful = _capitalises_names(words)
    alone = [
        _alone(text, word, words[index - 1] if index else None, careful=careful)
        for index, word in enumerate(words)
    ]
    return [max(level, _by_company(words, alone, index)) for index, level in enumerate(alone)]


def follows_a_cue(text: str, word: Word) -> bool:
    """Whether a person's name belongs here: after a title, a greeting, a sign-off or a label."""
    return bool(_BEFORE_A_PERSON.search(text, max(0, word.start - _CUE_CHARS), word.start))


def _capitalises_names(words: list[Word]) -> bool:
    """Whether this writer nearly always gives a capital to a name that we know."""
    cases = Counter(word.case for word in words if word.standing is Standing.PROPER)
    return cases[Case.CHOSEN] > 3 * cases[Case.LOWER]


def _alone(text: str, word: Word, previous: Word | None, *, careful: bool) -> Suspicion:
    level = _BY_CASE[word.standing][word.case]
    if word.folded in _ALSO_FIRST_NAMES:
        return _FAIR if word.case is Case.CHOSEN or follows_a_cue(text, word) else _NONE
    if word.is_general or word.standing is Standing.GRAMMAR:
        return _NONE
    is_led_to = previous is not None and previous.folded in _BEFORE_A_FIRM and word.gap == " "
    if word.standing is Standing.PLAIN:
        if is_led_to and word.case is Case.CHOSEN:
            return _CERTAIN
        return _NONE if word.entry.kind is Kind.WORK else level
    if word.case is Case.LOWER:
        level = _in_lower_case(word, previous, careful=careful and not is_led_to)
    return level if level is _CERTAIN else max(level, _by_cue(text, word))


def _in_lower_case(word: Word, previous: Word | None, *, careful: bool) -> Suspicion:
    entry = word.entry
    if entry.lower and previous and word.gap == "-" and previous.entry.properness < 0:
        return _NONE  # "page-turner"
    if careful and word.standing is not Standing.PROPER:
        return _NONE
    if word.standing is not Standing.EITHER:
        return _BY_CASE[word.standing][Case.LOWER]
    if previous and previous.folded in _DETERMINERS:
        return _FAIR if entry.properness > 0 and entry.kind not in PERSONAL_KINDS else _NONE
    return _FAIR if entry.properness > -0.5 else _FAINT if entry.properness > -1.5 else _NONE


def _by_cue(text: str, word: Word) -> Suspicion:
    is_personal = word.entry.kind in PERSONAL_KINDS
    is_speaker = is_personal and text.startswith(": ", word.end)
    if is_speaker or ((is_personal or not word.entry.lower) and follows_a_cue(text, word)):
        return _CERTAIN if word.entry.properness > -1 else _FAIR
    return _NONE


def _by_company(words: list[Word], alone: list[Suspicion], index: int) -> Suspicion:
    """A word that might be a name is likelier to be one beside another."""
    word = words[index]
    beside = [
        other
        for other in (index - 1, index + 1)
        if 0 <= other < len(words) and words[max(index, other)].gap in (" ", "-")
    ]
    certain = [other for other in beside if alone[other] is _CERTAIN]
    if word.folded in _ALSO_FIRST_NAMES:
        return _FAIR if index + 1 in certain else _NONE
    if word.standing is Standing.GRAMMAR or word.is_general:
        return _NONE
    if certain:
        goes_on = index - 1 in certain and words[index - 1].entry.kind not in _QUALIFYING_KINDS
        if goes_on and word.case is Case.CHOSEN:
            return _CERTAIN
        if word.standing is Standing.PLAIN and word.case is Case.FORCED and index + 1 in certain:
            following = words[index + 1]
            if following.case is Case.LOWER or following.entry.kind in PERSONAL_KINDS:
                return _NONE  # "Ask Ingrid"
        if word.standing is not Standing.PLAIN or word.is_capitalised:
            return _FAIR
        return _FAINT if _is_often_capitalised(word) else _NONE
    if word.is_capitalised:
        is_in_a_run = any(
            words[other].is_capitalised and (alone[other] or (alone[index] and other > index))
            for other in beside
        )
        return _NONE if not is_in_a_run else _FAIR if word.case is Case.CHOSEN else _FAINT
    is_paired = any(_is_often_capitalised(words[other]) for other in beside)
    return _FAINT if is_paired and _is_often_capitalised(word) else _NONE


def _is_often_capitalised(word: Word) -> bool:
    """As "golden" and "bridge" are, being common in names."""
    if word.standing is Standing.GRAMMAR or word.is_general or word.entry.kind is Kind.WORK:
        return False
    return word.entry.capital > 0 and word.entry.properness > -0.7
