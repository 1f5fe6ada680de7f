"""Whom a request is for, and whom a statement is about. The clerk judges this too, but may err."""

import re
from collections.abc import Iterator, Sequence

from inglenook.actions.arguments.fields import Field
from inglenook.actions.tools import Tool
from inglenook.detect.vocabulary import PERSONAL_KINDS, look_up
from inglenook.detect.words import WORD, fold
from inglenook.records import USER, Record
from inglenook.tailor.slots.claims import read_claims
from inglenook.tailor.slots.terms import KIN, KINDS_OF, standard_relation
from inglenook.tailor.style.prose import any_of

_A_RELATIVE = rf"(?:(?:my|our) (?:(?:little|big|older|younger|\w+-old) )?({KIN})|(mum|mom|dad))\b"
_RELATIVE = re.compile(rf"(?i)\b{_A_RELATIVE}")
_OPENS_WITH_A_NAME = re.compile(
    r"(?:(?:Dr|Mrs?|Ms)\.? )?([A-Z][^\W\d_]+)(?: [A-Z][^\W\d_]+)?(?:'s| (?:is|has|\w+s|can\S*|"
    r"always|never|only))\b"
)
_ONESELF = re.compile(r"\b(?:I|[Ww]e|me|us)\b")
_OWN = re.compile(r"(?:I|[Mm]y|i)\b")
_SAYS_WHO = re.compile(rf"(?i){_A_RELATIVE} is(?: called)? (?-i:[A-Z][\w.-]*(?: [A-Z][\w.-]*)*)\Z")
_SOMEBODY = any_of("he|she|they|his|her|their", KIN)
# Who the user's doctor is, or what the dog eats, is the user's own affair.
_OWN_AFFAIRS = frozenset(
    [*KINDS_OF["pet"], "doctor", "dentist", "therapist", "vet", "lawyer", "accountant", "landlord"]
)
_ALSO_NAMES = {
    **KINDS_OF,
    "parent": ("mother", "father"),
    "grandparent": ("grandmother", "grandfather"),
}
_FOR_ANOTHER = re.compile(rf"(?i)\b(for|to) {_A_RELATIVE}(?! and (?:me|i)\b|'s)")
_OF_THE_USER = any_of(
    r"sender|from|origin|src|source|owner|your|my|user|customer|reply|account|billing|payment",
    r"card|parent|guardian|b?cc",
)
_OF_A_RECIPIENT = any_of("to|recipients?|payee|receiver")


class People:
    def __init__(self, profile: Sequence[Record], tool: Tool, request: str) -> None:
        request = request.replace("’", "'")
        self._named = _with_aliases(_names_in(f"{request} {tool.purpose}"), profile)
        self._leads = {
            match[1].lower()
            for match in _FOR_ANOTHER.finditer(request)
            if standard_relation(match[2] or match[3]) not in _OWN_AFFAIRS
        }

    def may_fill(self, field: Field, record: Record, sentence: str) -> bool:
        """Another's fact needs them to be spoken of, and the user's that it is not for another."""
        subject = subject_of(record, sentence)
        if USER in subject:
            is_anothers = "for" in self._leads or (
                self._leads and _OF_A_RECIPIENT.search(field.name)
            )
            is_only_the_users = _OWN.match(sentence) and not _SOMEBODY.search(sentence)
            return not (is_anothers and is_only_the_users) or bool(_OF_THE_USER.search(field.about))
        spoken_of = self._named | _names_in(field.about) | _OWN_AFFAIRS
        proper = {fold(it) for it in WORD.findall(sentence)[1:] if it.istitle() and it != "I"}
        return bool(_SAYS_WHO.match(sentence)) or not spoken_of.isdisjoint(subject | proper)


def subject_of(record: Record, sentence: str) -> set[str]:
    """What the person whom it is about goes by."""
    sentence = sentence.replace("’", "'")
    if relative := _RELATIVE.match(sentence):
        is_shared = re.match(r" and I\b", sentence[relative.end() :])
        return {standard_relation(relative[1] or relative[2]), *[USER] * bool(is_shared)}
    named = _OPENS_WITH_A_NAME.match(sentence)
    if named and (entry := look_up(fold(named[1]))) and entry.kind in PERSONAL_KINDS:
        return {fold(named[1]), *[USER] * bool(re.search(r"\b(?:my|our|me|us)\b", sentence))}
    if record.subject != USER and not (_ONESELF.search(sentence) and _RELATIVE.search(record.text)):
        return {standard_relation(record.subject), fold(record.subject).split(" ")[0]}
    return {USER}


def _names_in(text: str) -> set[str]:
    """Every word as it might name someone: "kids" also names a daughter."""
    said = [*WORD.findall(text), *re.findall(r"\w+(?:-\w+)+", text)]
    names = {way for it in said for way in (fold(it), standard_relation(it))}
    return names.union(*(_ALSO_NAMES.get(name, ()) for name in names))


def _with_aliases(names: set[str], profile: Sequence[Record]) -> set[str]:
    """A relation and the name of that person stand for each other."""
    return names.union(*(pair for pair in _aliases(profile) if pair & names))


def _aliases(profile: Sequence[Record]) -> Iterator[set[str]]:
    for record in profile:
        for claim in read_claims(record.text) if _RELATIVE.search(record.text) else ():
            if claim.attribute == "name" and claim.holds and claim.owner != USER:
                yield {claim.owner, fold(claim.value).partition(" ")[0]}
