"""A question's words turned to the first person: "Does your son swim?" holds "my son swims"."""

import re
from dataclasses import dataclass, replace

from inglenook.detect.relations import RELATION
from inglenook.learning.replies import topics
from inglenook.learning.replies.borrowing import may_be_borrowed

_MOST_BORROWED_WORDS = 8
_MOST_BORROWED_CHARS = 60

_ADVERBS = r"(?:usually|normally|typically|generally|mostly|often|still|regularly|currently|ever)"
_INVERTED = re.compile(
    rf"(?i)(?P<auxiliary>are|is|do|does|have|has|can) "
    rf"(?P<who>you|your (?:(?:little|older|younger|eldest|youngest) )?{RELATION}s?)"
    rf"(?: (?P<adverb>{_ADVERBS}))?(?: (?:tend|happen) to)?(?: (?P<predicate>.+))?"
)
_PREDICATES = {
    "do": rf"{topics.HABIT}\b",
    "can": rf"{topics.ABILITY}\b",
    "have": r"(?:been|lived|visited|worked|had|played|studied|travell?ed)\b",
    "be": topics.STATE,
}
_AUXILIARIES = {"are": "be", "is": "be", "does": "do", "has": "have"}
# A second clause, or a negation that would make yes and no ambiguous.
_TANGLED = re.compile(
    r"(?i)[^\w '/-]|n't\b|\b(?:you|not|no|never|nor|without|but|because|since|although|if|unless|"
    r"when|while|who|which|how|what|"
    r"is|are|was|were|will|should|must|anymore|cured|former\w*)\b|"
    rf"\band (?:also )?{topics.HABIT} "
)


@dataclass(frozen=True, slots=True)
class Claim:
    """`auxiliary` is "be", "do", "have" or "can"."""

    who: str
    auxiliary: str
    predicate: str
    adverb: str = ""
    is_singular: bool = False

    def completed(self, words: str) -> "Claim":
        return replace(self, predicate=f"{self.predicate} {words}".strip())

    def worded(self, *, denied: bool = False) -> str:
        predicate = self.predicate
        be = "am" if self.who == "I" else "is" if self.is_singular else "are"
        forms = {"be": be, "have": "have", "can": "can", "do": "do"}
        if self.is_singular:
            forms |= {"have": "has", "do": "does"}
        verb = forms[self.auxiliary]
        if denied:
            verb = {"be": f"{be} not", "can": "can't"}.get(self.auxiliary, f"{verb}n't")
        elif self.auxiliary == "do":
            verb = ""
            if self.is_singular and self.adverb != "used to":
                predicate = re.sub(r"^\w+", lambda first: _third_person(first[0]), predicate)
        return " ".join(filter(None, (self.who, verb, self.adverb, predicate)))


def claim_in(question: str) -> Claim | None:
    """For a question that opens with its verb and asks about the user or someone close."""
    match = _INVERTED.fullmatch(question)
    if not match:
        return None
    verb, predicate = match["auxiliary"].lower(), match["predicate"] or ""
    auxiliary = _AUXILIARIES.get(verb, verb)
    if not re.match(_PREDICATES[auxiliary], predicate) or topics.CHECKING.match(predicate):
        return None
    if topics.DEFINITE.match(predicate) or not is_personal(predicate):
        return None
    who = "I" if match["who"].lower() == "you" else as_mine(match["who"])
    is_singular = who != "I" and not re.search(r"(?<!s)s$|children$", who)
    adverb = (match["adverb"] or "").replace("ever", "")
    return Claim(who, auxiliary, as_mine(predicate), adverb, is_singular)


def is_personal(words: str) -> bool:
    """Whether these are few and plain enough to borrow, and not about the task."""
    return (
        len(words) <= _MOST_BORROWED_CHARS
        and len(words.split()) <= _MOST_BORROWED_WORDS
        and not _TANGLED.search(words)
        and not topics.NOT_PERSONAL.search(words)
        and may_be_borrowed(words)
    )


def as_mine(words: str) -> str:
    return re.sub(r"(?i)\byour(?=(?:self)?\b)", "my", words)


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("o", "s", "sh", "ch")) else f"{verb}s"
