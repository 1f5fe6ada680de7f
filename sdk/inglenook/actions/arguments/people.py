"""Whom a request is for, and whom a statement is about."""

import re
from typing import NamedTuple

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.phrases import kind_of
from inglenook.detect.vocabulary import PERSONAL_KINDS
from inglenook.detect.words import fold
from inglenook.records import USER, Record
from inglenook.tailor.slots.claims import read_claims
from inglenook.tailor.slots.terms import KIN, KINDS_OF, standard_relation
from inglenook.tailor.style.prose import any_of

NOBODY = ""

_MY_KIN = re.compile(
    rf"(?i)\b(?:my|our) (?:(?:little|big|older|younger|\w+-old) )?({KIN})\b|\b(mum|mom|dad|"
    r"grandma|grandpa)\b"
)
_WITH_THE_USER = re.compile(r"(?i)\b(?:with|me and|visit\w*|see|meet|from) \Z")
_NAME = re.compile(r"\b[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)?")
_OPENS_WITH_A_NAME = re.compile(
    r"(?:(?:Dr|Mrs?|Ms)\.? )?([A-Z][^\W\d_]+)(?: [A-Z][^\W\d_]+)?(?:'s| (?:is|has|\w+s|can\S*|"
    r"always|never|only))\b"
)
_ADDRESSES = re.compile(
    r"(?i)\b(?:to|tell|text|e-?mail|call|ring|phone|message|pay|invite|ask|send|wish) \Z"
)
_RECEIVES = any_of(
    "to|recipients?|payee|receiver|contact name|b?cc|attendees?|invitees?|participants?|assignee"
)
_SENDS = any_of("send|sms|message|e-?mail|call|text|dial|subject|body")
_OWN = any_of("sender|owner|your|my|user|from|customer|reply|account|billing")
_TO_THE_USER = any_of(
    "(?:to|send|email|text|call|remind) (?:me|myself)(?! an? (?:taxi|cab))|"
    "to my (?:own )?(?:e-?mail|phone|inbox|address)"
)
_POINTER = re.compile(
    rf"(?i)(?:(?:my|our) )?(?:home|work|office|here|me|myself|us|(?:{KIN})(?:'s.*)?)|(?:my|our) .*"
)


class Party(NamedTuple):
    """Someone other than the user: a standard relation, or a first name."""

    who: str
    is_addressed: bool
    is_served: bool


def points_at_memory(mention: Mention, passage: Passage) -> bool:
    """Words such as "home" and "my doctor" stand for a value, and are none."""
    said = passage.said(mention)
    if said[0].isupper() and mention.start and not re.fullmatch(r"(?i)mum|mom|dad|home", said):
        return False
    if re.search(r"(?i)\bmy \Z", passage.before(mention)) and said.endswith("'s"):
        return True
    usual = re.search(
        r"(?i)\bmy (?:usual|favou?rite|regular|preferred|default|own) \Z", passage.before(mention)
    )
    return bool(usual or _POINTER.fullmatch(said))


def parties_in(passage: Passage, dictated: list[Mention]) -> list[Party]:
    found = []
    for match in [*_MY_KIN.finditer(passage.text), *_NAME.finditer(passage.text)]:
        mention = Mention(*match.span(), "party")
        before, after = passage.before(mention), passage.after(mention)
        if mention.overlaps(dictated):
            continue
        is_addressed = bool(_ADDRESSES.search(before))
        if match.re is _MY_KIN:
            is_along = _WITH_THE_USER.search(before) or re.match(r"(?i) and (?:me|i)\b", after)
            who = standard_relation(match[1] or match[2])
            found.append(Party(who, is_addressed, not (is_along or is_addressed)))
            continue
        words = match[0].split()
        if len(words) == 2 and _ADDRESSES.search(f"{words[0]} "):
            words, is_addressed = words[1:], True
        is_served = before.lower().endswith("for ") or after.startswith("'s ")
        if kind_of(words[0]) in PERSONAL_KINDS and (is_addressed or is_served):
            found.append(
                Party(fold(words[0]), is_addressed, is_served and not before.endswith("at "))
            )
    return found


def is_the_users(field: Field) -> bool:
    return bool(_OWN.search(field.label))


def owner_of(field: Field, parties: list[Party], passage: Passage) -> str:
    """Whose facts may fill it."""
    asked = f"{field.label} {field.description.lower()}"
    if is_the_users(field):
        return USER
    if field.sort in ("person", "email", "phone", "other") and (
        kin := re.match(rf"({KIN})\b(?! friendly)", field.label)
    ):
        relation = standard_relation(kin[1])
        meant = [each.who for each in parties if each.who in KINDS_OF.get(relation, ())]
        return meant[0] if meant else relation
    is_contact = field.sort in ("email", "phone")
    addressed = [each.who for each in parties if each.is_addressed]
    receives = _RECEIVES.search(field.label) or "recipient" in asked
    if (receives and field.sort in ("person", "email", "phone", "other")) or (
        is_contact and addressed and _SENDS.search(f"{passage.setting} {passage.text}")
    ):
        others = addressed or [each.who for each in parties]
        if re.search(r"\bb?cc\b", field.name):
            return NOBODY
        return others[0] if others else USER if _TO_THE_USER.search(passage.text) else NOBODY
    if addressed and (field.address_part or "address" in field.label):
        return addressed[0]
    served = next((each.who for each in parties if each.is_served), USER)
    has_no_contact = served in (*KINDS_OF["pet"], *KINDS_OF["child"]) and (
        is_contact or field.sort == "place"
    )
    return USER if has_no_contact else served


def subject_of(record: Record, sentence: str) -> set[str]:
    """All that the person whom it is about goes by."""
    kin = _MY_KIN.search(sentence)
    speaks_of_self = re.search(r"\b(?:I|[Ww]e)\b", sentence[: kin.start()] if kin else sentence)
    if kin and not speaks_of_self:
        names = (each.value for each in read_claims(sentence) if each.attribute == "name")
        return {
            standard_relation(kin[1] or kin[2]),
            *(fold(name.split()[0]) for name in names if name),
        }
    named = _OPENS_WITH_A_NAME.match(sentence)
    if named and kind_of(named[1]) in PERSONAL_KINDS:
        return {fold(named[1])}
    if (record.subject != USER and not speaks_of_self) or (
        record.subject != USER and not _MY_KIN.search(record.text)
    ):
        return {standard_relation(record.subject), fold(record.subject).split(" ")[0]}
    return {USER}
