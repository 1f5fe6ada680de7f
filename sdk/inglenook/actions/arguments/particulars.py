"""Names, contact details and places from memory, as the slots of a draft read them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any

from inglenook.actions.arguments.addresses import parts_of
from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.typed import role_fit
from inglenook.records import USER, Record
from inglenook.tailor.slots.facts import Fact, Facts
from inglenook.tailor.slots.terms import KIN, standard_attribute
from inglenook.tailor.style.prose import any_of

Found = Iterator[tuple[Any, Record]]

_PLAIN = ("first name", "last name", "full name", "company", "age", "nickname")
_OF_A_PERSON = re.compile(
    r"\A(?:user|customer|passenger|guest|patient|contact|travell?er|driver|sender|your|applicant|"
    r"owner|billing) "
)
_NEARBY = any_of(
    "near me|nearby|near here|around here|around me|my (?:area|city|town)|local|locally|outside|"
    "here"
)
_AWAY = any_of(
    r"hotels?|stay|flights?|fly|trip|holiday|vacation|travel\w*|check in|nights|rental|rent|hire|"
    r"there"
)
_DOOR_TO_DOOR = any_of(
    r"address|street|ride|taxi|cab|directions|route|deliver\w*|ship\w*|pick ?up|get to|navigate"
)
_HOME_OR_WORK = re.compile(
    r"(?i)\b(?:(home|my (?:place|house|flat|apartment))|work|(?:the|my) office)\b"
)
_WORKPLACE = re.compile(r"(?i)\b(?:work|office)\b")
_TERMINAL = re.compile(
    r"(?i)\b(?:airport|station)(?: code)? is (?:the )?([^.,(]+[^.,( ])|\b(?:fly|flying|depart|"
    r"travel) (?:out of|from) ((?-i:[A-Z]\w+(?: [A-Z]\w+)*))"
)
_FLIES = any_of(r"airports?|flights?|fly|iata|cabin")


class Particulars:
    def __init__(self, profile: Sequence[Record], form: Form, request: Passage) -> None:
        self._facts = Facts(profile, request.text)
        self._profile = profile
        self._form = form
        self._request = request
        self._around = f"{request.setting} {request.text}"
        # Half an address from the request is not completed with half of another.
        self._placed = {
            it.path[:-1]
            for it in form.values
            if (it.address_part and not it.role) or it.address_part == "street"
        }

    def is_the_user(self, name: str) -> bool:
        known = (self._facts.find(USER, each) for each in ("name", "last name"))
        return any(
            fact and set(name.lower().split()) <= set(fact.value.lower().split()) for fact in known
        )

    def covers(self, field: Field, names: Sequence[str]) -> bool:
        """Whether no looser reading of memory should be tried for it."""
        return (
            field.sort == "place"
            or bool(field.address_part)
            or (self._attribute(field, names) or "").endswith("name")
        )

    def values(
        self, field: Field, names: Sequence[str], said: Iterable[tuple[str, Record]]
    ) -> Found:
        if field.sort == "place" or field.address_part:
            fact = self._place(field, names, said)
        elif attribute := self._attribute(field, names):
            fact = self._find(names, attribute)
        else:
            return
        if fact:
            own = Passage(fact.value, self._request.now, "born")
            mention = Mention(0, len(fact.value), "fact")
            if field.sort in ("number", "date", "choice") or field.address_part == "country":
                typed = [*own.typed, *own.standard_names]
                mention = next((it for it in typed if it.sort in (field.sort, "country")), mention)
            is_read = field.sort not in ("number", "date") or mention.value is not None
            has_its_year = not isinstance(mention.value, date) or re.search(r"\d{4}", fact.value)
            if (
                is_read
                and has_its_year
                and (value := self._form.written(field, mention, own)) is not None
            ):
                yield value, fact.record

    def _find(self, names: Sequence[str], attribute: str) -> Fact | None:
        return next(
            filter(
                None,
                (self._facts.find(name, attribute) for name in (*names[:1], *names[-2:-1]) if name),
            ),
            None,
        )

    def _attribute(self, field: Field, names: Sequence[str]) -> str | None:
        attribute = standard_attribute(_OF_A_PERSON.sub("", field.name))
        if (
            attribute in _PLAIN
            or attribute == "date of birth"
            or (attribute == "job" and field.name != "title")
        ):
            return "name" if attribute == "full name" and names[0] != USER else attribute
        if field.sort in ("email", "phone"):
            return None
        if re.fullmatch(rf"{KIN}(?: name)?", field.name) and field.sort in ("person", "other"):
            return "name"
        if field.sort == "person" and not field.is_list:
            is_the_user = attribute == "name" or _OF_A_PERSON.match(f"{field.name} ")
            return "name" if is_the_user or names[0] != USER else None
        is_a_person = re.search(
            r"(?i)\b(?:your|user|person|customer|guest|reservation|booking|full)\b",
            field.description,
        )
        has_contact = any(
            it.sort in ("email", "phone") or it.address_part for it in self._form.fields
        )
        is_for_a_booking = re.fullmatch(r"(?:reservation|booking) name", field.name)
        return (
            "name"
            if is_for_a_booking or (field.name == "name" and (is_a_person or has_contact))
            else None
        )

    def _place(
        self, field: Field, names: Sequence[str], said: Iterable[tuple[str, Record]]
    ) -> Fact | None:
        meant = self._home_or_work(field)
        if meant == "work" or _WORKPLACE.search(field.name):
            return self._address_in(it for it in said if _WORKPLACE.search(it[0]))
        part, asked = field.address_part, f"{field.label} {field.description}"
        is_postal = (
            bool(re.search(r"address|deliver|ship|billing|home", field.label))
            or part in ("street", "postcode")
            or any(it.address_part == "street" for it in self._form.fields)
        )
        if not (meant or is_postal or self._is_where_the_user_is(field)) or (
            part and field.path[:-1] in self._placed
        ):
            return None
        clauses = list(said)
        if field.role == "from" and not meant and (terminal := self._terminal(field, clauses)):
            return terminal
        address = self._find(names, "address")
        if not address and not self._find(names, "city"):
            address = self._address_in(it for it in clauses if not _WORKPLACE.search(it[0]))
        parts = parts_of(address.value) if address else {}
        if (
            not part
            and address
            and (is_postal or meant or _DOOR_TO_DOOR.search(f"{asked} {self._around}"))
            and not _FLIES.search(self._request.setting)
        ):
            has_parts = any(
                it.address_part and it.path[:-1] == field.path[:-1] for it in self._form.fields
            )
            return Fact(parts["street"], address.record) if has_parts else address
        if not part and "address" in asked.lower() and "city" not in asked.lower():
            return None
        known = self._find(names, part or "city")
        return known or (
            Fact(parts[part or "city"], address.record)
            if address and (part or "city") in parts
            else None
        )

    def _is_where_the_user_is(self, field: Field) -> bool:
        if field.role == "to":
            return False
        if field.name == "country" and sum(it.sort == "place" for it in self._form.fields) == 1:
            return not _AWAY.search(self._around)
        if _NEARBY.search(self._request.text):
            return True
        if field.role == "from":
            return not re.search(r"(?i)\b(?:from|out of) ", self._request.text) and (
                field.is_required or "origin" in field.name
            )
        return (field.is_required or "weather" in self._around.lower()) and not _AWAY.search(
            self._around
        )

    def _home_or_work(self, field: Field) -> str | None:
        for match in _HOME_OR_WORK.finditer(self._request.text):
            mention = Mention(*match.span(), "place")
            roles = self._request.roles(mention) - {"min"}
            is_led = re.search(r"(?i)\b(?:at|to|from|near) \Z", self._request.before(mention))
            if not (match[1] or is_led) or re.match(
                r" (?:airport|station)", self._request.after(mention)
            ):
                continue
            if (
                field.role is None
                or role_fit(field, mention, self._request) > 0
                or (not roles and field.role == "to")
            ):
                return "home" if match[1] else "work"
        return None

    def _terminal(self, field: Field, clauses: Sequence[tuple[str, Record]]) -> Fact | None:
        flies = bool(_FLIES.search(f"{field.label} {field.description} {self._around}"))
        for clause, record in clauses:
            match = _TERMINAL.search(clause)
            if (
                match
                and (bool(_FLIES.search(clause)) == flies)
                and (flies or re.search("station|train", self._around.lower()))
            ):
                code = re.search(r"\b[A-Z]{3}\b", clause)
                wants_code = (
                    re.search(r"(?i)iata|code", f"{field.name} {field.description}")
                    or "pattern" in field.schema
                )
                return Fact(code[0] if code and wants_code else match[1] or match[2], record)
        return None

    def _address_in(self, clauses: Iterable[tuple[str, Record]]) -> Fact | None:
        for clause, record in clauses:
            passage = Passage(clause, self._request.now, "")
            for mention in passage.typed:
                if mention.sort == "address":
                    return Fact(passage.said(mention), record)
            if told := re.search(
                r"(?i)\b(?:address is|office is (?:at|in|on)|(?:work|lives) at(?= \d)) (.+?)\.?\Z",
                clause,
            ):
                return Fact(told[1], record)
        return None
