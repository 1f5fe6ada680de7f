"""Wordings that make a statement a hard limit. They run on folded text."""

import re

from inglenook.detect.sensitive import bears_on_safety, topics_of
from inglenook.detect.words import fold

# How far from a limit the words that lift it are looked for, which keeps the time linear.
_REACH = 80


def _any(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})(?!\w)")


_CLINICIAN = (
    r"(?:doctor|physician|gp|dentist|surgeon|nurse|midwife|"
    r"physio\w*|\w+(?:olog|iatr|erg)ist|dieti[ct]ian)"
)
_PAST = (
    r"(?:\w{2,}(?<!e)ed|been|heard|seen|thought|had|done|did|said|told|meant|knew|saw|got|went|met|"
    r"made|was|found|felt|took)"
)
# What binds a person whoever says it of them.
_NEEDS = (
    # Allergies and health
    r"allerg\w+|anaphyla\w+|intoleran\w+|co?eliac|hives|swell\w*|life-threatening|\w*phobi[ac]",
    r"diabet\w+|insulin|epilep\w+|asthma\w*|migraines?|pregnant|medication|blood pressure",
    r"\w+itis|disorder|disease|syndrome|injury|surgery|chronic|(?:heart|medical|skin) condition",
    rf"{_CLINICIAN} (?:has )?(?:says|said|told|advised)(?! (?:me )?(?:that )?i(?:'m| am| have)\b)",
    r"(?:medical|religious|health|ethical) reasons|makes? me (?:\w+ )?(?:ill|sick)",
    # Diet and belief
    r"vegan|vegetarian|pesc[ae]tarian|teetotal\w*|sober|(?:gluten|dairy|nut|lactose)[- ]free",
    r"halal|kosher|sabbath|my (?:faith|religion|beliefs)|on principle",
    r"(?:i'?m|am|as|we're|we are) (?:an? )?(?:\w+ )?(?:muslim|jewish|hindu|jain|sikh|mormon)",
    # Access
    r"wheelchair|crutches|\w+plegic|hard of hearing|(?:limited|reduced) mobility|disability",
    r"(?:i'?m|am) (?:[\w-]+ )?(?:[\w-]*blind|deaf|disabled)",
    r"(?:can'?t|cannot|don'?t|do not|doesn'?t|does not) (?:eat|drink)",
)
_NEED = _any(*_NEEDS)
_HARD_LIMIT = _any(
    *_NEEDS,
    # Anything ruled out absolutely
    rf"never(?! (?:{_PAST}|mind|know|gonna)\b)|refuse|strict(?:ly)?",
    r"under no circumstances|no exceptions|out of the question|off the table",
    r"(?:have to|must) avoid|(?:i|we) (?:will not|won'?t|must not|mustn'?t)",
    r"(?:can'?t|cannot) (?:have|take|use|drive|walk|swim|climb)",
)
_CHOSEN = _any(r"vegan|vegetarian|pesc[ae]tarian|plant-based|meat")
# Directly before a limit, these say that it does not hold, or holds no more.
_LIFTED = re.compile(
    r"(?:(?:\b(?:i'?m|am|we're|are|s?he's|is)(?: \w+ly)? not|\b(?:isn'?t|aren'?t|no longer|"
    r"never been|used to be|stopped being|quit being|gave up being|former)|"
    r"(?:^|[,;] )(?:i|we) (?:was|were)(?: once| never| not)?) (?:(?!only)\w+ly |an? |very )*|"
    r"\b(?:(?:don'?t|doesn'?t|not|no longer|used to) (?:have|has|get|suffer from)|"
    r"(?:have|has|got) no|outgr[eo]wn?|grew out of) (?:an? |any |my )?(?:[\w-]+ )?|"
    r"\b(?:ex|non)-|\bused to )$"
)
# "Anything that is not halal" denies nothing about the user.
_OF_A_THING = re.compile(r"\b(?:that|which|it|they) (?:is|are)(?:n'?t| not) $")
_EXCEPTION = _any(
    r"except|apart from|other than|besides|aside from|any\w+ but|still (?:am|is|are|do)",
    r"(?<=, )(?:just|only)|but (?:i am )?(?:only|to)",
)


def is_hard_limit(text: str) -> bool:
    """Whether the text names a limit that holds now: one not denied, and not in the past."""
    return _holds(_HARD_LIMIT, fold(text))


def names_a_need(text: str) -> bool:
    """Likewise for a limit that binds whoever it is said of. "My dog never barks" names none."""
    return _holds(_NEED, fold(text))


def lifts_a_need(text: str) -> bool:
    """Whether it names a limit only to say that it does not hold."""
    return bool(_NEED.search(fold(text))) and not is_hard_limit(text)


def _holds(limits: re.Pattern[str], folded: str) -> bool:
    for limit in limits.finditer(folded):
        before = folded[max(0, limit.start() - _REACH) : limit.start()]
        after = folded[limit.end() : limit.end() + _REACH]
        if not _LIFTED.search(before) or _OF_A_THING.search(before) or _EXCEPTION.search(after):
            return True
    return False


def is_by_choice(text: str) -> bool:
    """Whether a limit is only a diet or a habit that its keeper is free to break."""
    return bool(_CHOSEN.search(fold(text))) and not topics_of(text) and not bears_on_safety(text)
