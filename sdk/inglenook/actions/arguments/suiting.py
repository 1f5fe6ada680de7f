"""How well a stretch of words suits a field that takes a string."""

import re

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.phrases import kind_of
from inglenook.detect.vocabulary import PERSONAL_KINDS, Kind, look_up
from inglenook.detect.words import fold
from inglenook.tailor.style.prose import any_of

QUERY = any_of("query|q|search|keywords?|terms?|topic|item|product|title|subject|dish|name")

_AT_A_PLACE = re.compile(r"(?i)\b(?:in|at|near|around|to|from|out of|into|for) (?:the )?\Z")
_TO_A_PERSON = re.compile(r"(?i)\b(?:to|for|invite|tell|text|email|call|pay|see|ask|send) \Z")
_ON_A_TOPIC = re.compile(
    r"(?i)\b(?:about|regarding|for|on|of|find|search|buy|order|play|add|watch) (?:\w{1,4} ){0,2}\Z"
)
_IS_A_THING = re.compile(r"(?i)\b(?:an?|the|some|more|of|\d+) \Z")
_A_STATE = re.compile(r"(?i)(?:'m|'re|'s|\b(?:am|is|are|feel\w*|so|very|too)) \Z")
_BUSINESSES = (
    "store|shop|pharmacy|restaurant|merchant|vendor|company|organi[sz]ation|venue|hotel|cinema|"
    "theat(?:er|re)|clinic|salon|bank|cafe|retailer|employer|gym"
)
_BUSINESS = re.compile(rf"(?:{_BUSINESSES})(?: name)?\Z")
# The preposition with which English brings in each kind of party.
_BROUGHT_IN_BY = [
    (re.compile(rf"(?i)\b(?:{leads}) (?:the |my )?\Z"), any_of(parties))
    for leads, parties in {
        "into|likes|loves": "interests|hobbies",
        "by": "author|artist|director|composer|singer|band|writer|creator|brand",
        "at|from": _BUSINESSES,
        "with": "airline|carrier|provider|doctor|dentist|stylist|trainer|attendees?|guests?|"
        "participants?|invitees?|ingredients?|toppings?",
        "on|via|using": "platform|service|device|app|network|airline|channel|branch|provider",
        "in|into|to": "room|zone|area|project|folder|channel|list|playlist|calendar|category|board",
        "for|because of|due to": "recipient|reason|memo|purpose|occasion",
    }.items()
]


def fit_of_lead(field: Field, mention: Mention, passage: Passage) -> float:
    before = passage.before(mention)
    leads = [lead for lead, parties in _BROUGHT_IN_BY if parties.search(field.name)]
    return 0.9 * any(lead.search(before) for lead in leads)


def fit_of_sort(field: Field, mention: Mention, passage: Passage) -> float | None:
    """None if it cannot be such a value."""
    said, sort = passage.said(mention), mention.sort
    is_name = sort == "name" or (said[0].isupper() and mention.start > 0)
    is_name = is_name or (
        said.replace("-", "").isalpha() and look_up(fold(said)) is None and field.sort != "text"
    )
    kind = kind_of(said) if is_name or passage.text.islower() else None
    if sort in (field.sort, field.address_part):
        return 2.1 if sort in ("currency", "language", "country") else 1.6
    if sort in ("email", "phone", "url"):
        return 1.2 if field.sort == "person" or field.role == "to" else -0.5
    if field.sort == "currency":
        return 1.6 if re.fullmatch("[A-Z]{3}", said) else None
    if field.sort == "language":
        return -0.5 if is_name else None
    if field.sort == "code":
        if said.isupper() or (sort == "number" and len(said) > 3):
            return 1.0
        return 0 if re.search(r"\d", said) else -1.2
    if field.sort == "path":
        return -0.3
    if field.sort == "place":
        return _as_a_place(field, mention, passage, kind, is_name=is_name or bool(kind))
    if field.sort == "person":
        return _as_a_person(field, mention, passage, kind) if is_name or kind else -1
    return _as_a_thing(field, mention, passage, is_name=is_name)


def _as_a_place(
    field: Field, mention: Mention, passage: Passage, kind: Kind | None, *, is_name: bool
) -> float:
    before = passage.before(mention)
    if mention.sort == "address":
        return 2
    if field.address_part in ("street", "postcode") or mention.sort in ("path", "code"):
        return -1.5
    if kind in PERSONAL_KINDS and re.search(r"(?i)\b(?:with|for) \Z", before):
        return -1
    is_led = bool(_AT_A_PLACE.search(before))
    return 0.4 + 1.1 * is_led + 0.7 * (kind == Kind.PLACE) if is_name else -0.6 + 0.3 * is_led


def _as_a_person(field: Field, mention: Mention, passage: Passage, kind: Kind | None) -> float:
    before = passage.before(mention)
    if kind == Kind.PLACE or re.search(r"(?i)\b(?:in|at) (?:the )?\Z", before):
        return -0.8
    if passage.said(mention).startswith("Dr") and re.search("patient|customer", field.name):
        return -2
    is_beside = re.search(r"(?i)\bwith \Z", before) and re.search("name|customer", field.name)
    return (
        0.5
        + 0.6 * bool(_TO_A_PERSON.search(before))
        + 0.7 * (kind in PERSONAL_KINDS)
        - bool(is_beside)
    )


def _as_a_thing(field: Field, mention: Mention, passage: Passage, *, is_name: bool) -> float:
    before = passage.before(mention)
    if mention.sort in ("path", "code", "address"):
        return 1.0 if field.name == "name" else 0.6
    if _A_STATE.search(before) and not is_name:
        return -1
    if _BUSINESS.search(field.name) and not re.search(
        r"(?i)\b(?:at|from|to|into) (?:the )?\Z", before
    ):
        return 0.5 if passage.said(mention)[0].isupper() else -2
    entry = look_up(fold(passage.said(mention)))
    if field.name in ("cuisine", "nationality") and entry and entry.kind == Kind.PEOPLE:
        return 2
    is_open_ended = field.sort == "text" or QUERY.search(field.name) or field.is_list
    topical = 0.5 * bool(is_open_ended and _ON_A_TOPIC.search(before))
    if is_name:
        is_of_a_place = field.is_required and re.search(r"(?i)\b(?:at|from) \Z", before)
        if field.sort == "text":
            return 0.3 + topical + 0.9 * (field.name == "title")
        topical *= not field.is_list
        return 1.0 + topical - 0.3 * bool(is_of_a_place and field.name != "name")
    if is_open_ended:
        return 0.6 + topical + 0.4 * (field.is_list or field.is_required)
    return 0.2 + (0.3 + 0.5 * field.is_required) * bool(_IS_A_THING.search(before))
