"""The one option that a message picks, and what it says about why."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from inglenook.detect.markup import find_markup
from inglenook.detect.secrets import holds_secret
from inglenook.learning.choices.attitudes import Attitude, Clause
from inglenook.learning.replies.borrowing import TAKES_BACK, any_of

_OF_THE_OTHERS = any_of(r"others?|rest|options|ones|choices|they|those")
_GIVES_A_REASON = any_of(
    _OF_THE_OTHERS.pattern,
    r"it|its|that|too|because|sounds?|seems?|prefer|like|love|enjoy|hate|dislike|rather|avoid|need",
    r"never|always|not|\w+n['’]t|fan|find|want|value|appreciate|me|i['’]m|i am|i get",
)
_MOVES_ON = re.compile(
    r"(?i)\W*(?:(?:and|so|now|then|please) )*(?:also|by the way|btw|anyway|unrelated|thanks?|"
    r"book|send|give|show|find|write|make|add|remind|let|order|put)\b"
)
_JOINT = re.compile(r"(?i)^[\s,;–—-]*(?:(?:because|since|cause|cos|as|and|but|so) )?")


def pick_among(clauses: Sequence[Clause]) -> Clause | None:
    """The clause that makes the pick, if the surest signs agree and nothing takes them back."""
    surest = max((clause.attitude for clause in clauses), default=Attitude.ASKS)
    picks = [clause for clause in clauses if clause.attitude == surest >= Attitude.NAMES]
    if surest == Attitude.TAKES:
        # "I'll take 2. I prefer gardens to bars" does not pick the bar as well.
        picks = [each for each in picks if each.target and each.target.is_by_position] or picks
    if len({place for each in picks if each.target for place in each.target.places}) != 1:
        return None
    later = clauses[clauses.index(picks[0]) + 1 :]
    if TAKES_BACK.search("".join(each.text for each in later)):
        return None
    return None if any(_takes_back(each, picks[0]) for each in later) else picks[0]


def remarks_on(pick: Clause, clauses: Sequence[Clause]) -> Iterator[str]:
    """The user's own words on why, and on the other options."""
    for _, sentence in groupby(clauses, key=lambda clause: clause.sentence):
        parts = list(sentence)
        if holds_secret("".join(part.text for part in parts)):
            continue
        for is_remark, run in groupby(parts, key=lambda part: _may_remark(part, pick)):
            joined = list(run)
            text = " ".join("".join(part.text for part in joined).split())
            is_telling = _GIVES_A_REASON.search(text) or any(part.target for part in joined)
            if is_remark and is_telling and not find_markup(text):
                yield _as_sentence(text) if len(joined) < len(parts) else _closed(text)


def _takes_back(clause: Clause, pick: Clause) -> bool:
    """As "but it's too far" does."""
    is_of_the_others = _OF_THE_OTHERS.search(clause.text)
    if re.search(r"(?i)\b(?:neither|none of)\b", clause.text):
        return not is_of_the_others
    if clause.attitude != Attitude.REJECTS or not pick.target:
        return False
    if clause.target and clause.target.places != pick.target.places:
        return False
    if clause.target and clause.target.is_by_position:
        return True
    contrasts = re.match(r"(?i)\W*(?:but|though|although|however|sadly)\b", clause.text)
    goes_on = clause.sentence == pick.sentence and re.search(r"(?i), (?:is|seems)\b", clause.text)
    is_firm = pick.attitude == Attitude.TAKES and not re.search(r"(?i)['’]d|would", pick.text)
    return bool(contrasts or goes_on) and not is_firm and not is_of_the_others


def _may_remark(clause: Clause, pick: Clause) -> bool:
    renames = clause.attitude == Attitude.NAMES and clause.sentence == pick.sentence
    return not (
        clause is pick
        or renames
        or clause.attitude == Attitude.ASKS
        or _MOVES_ON.match(clause.text)
    )


def _as_sentence(part: str) -> str:
    bare = _JOINT.sub("", part)
    return _closed(bare[:1].upper() + bare[1:])


def _closed(text: str) -> str:
    return text if text.endswith((".", "!", "…")) else f"{text}."
