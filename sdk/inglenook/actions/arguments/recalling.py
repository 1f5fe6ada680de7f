"""Filling from memory what the request left open."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.form import Form
from inglenook.actions.arguments.mentions import Mention
from inglenook.actions.arguments.particulars import Particulars
from inglenook.actions.arguments.passage import Passage
from inglenook.actions.arguments.people import (
    NOBODY,
    is_the_users,
    owner_of,
    parties_in,
    subject_of,
)
from inglenook.actions.arguments.phrases import kind_of, phrases
from inglenook.actions.arguments.statements import Statements
from inglenook.detect.sentences import split_sentences
from inglenook.detect.vocabulary import PERSONAL_KINDS, Kind
from inglenook.detect.words import fold
from inglenook.memory import Memory
from inglenook.progress import checkpoint
from inglenook.recall.keywords import stems
from inglenook.records import BORROWING_ORIGINS, PROFILE_KINDS, USER, Record, said_last
from inglenook.tailor.slots.claims import read_claims
from inglenook.tailor.slots.terms import KINDS_OF

_PERSONAL = ("email", "phone", "date", "code", "person", "place")
_MOST_READ = 12
_MAX_SENTENCE_CHARS = 600
_NOT_SO_NOW = re.compile(
    r"(?i)\b(?:used to|no longer|any ?more|(?<!, )if|wish|would love|'d love|one day|maybe|might|"
    r"thinking (?:of|about)|last time|(?:old|previous|"
    r"former) \w+(?: \w+)? (?:is|was)|once)\b|\?\s*\Z"
)
_NEW_CLAUSE = re.compile(
    r"(?i)(?:;|,? (?:and|but|while|whereas)|,) (?=(?:now )?(?:i|my|we|our)\b)|,? but (?=now\b)"
)
_NEVER_FILLED = re.compile(
    r"\b(?:pass ?(?:word|code|phrase)|pin|secret|token|api key|cv[vc]|otp)\b"
)


class Recollection:
    """`used` gathers the records that have filled something."""

    def __init__(self, memory: Memory, form: Form, request: Passage, *, private: bool) -> None:
        self.used: list[tuple[Field, Record]] = []
        self._memory = memory
        self._form = form
        self._request = request
        self._private = private
        self._given = dict(form.values)
        dictated = [each for each in form.spent if each.sort in ("quote", "tail")]
        self._parties = parties_in(request, dictated)

    def fill(self, fields: Sequence[Field]) -> None:
        particulars = Particulars(self._profile, self._form, self._request)
        statements = Statements(self._form, self._request, self._memory._models)
        # A name that found no field may be the very value, which memory must not replace.
        has_spare_names = any(
            self._is_spare(it)
            for it in phrases(self._request, self._form.spent, self._form.pointers)
        )
        for field in fields if self._profile else ():
            checkpoint()
            owner = owner_of(field, self._parties, self._request)
            if field not in self._form.open():
                continue
            if owner == NOBODY or field.sort == "objects" or _NEVER_FILLED.search(field.label):
                continue
            if (
                owner == USER
                and field.sort in _PERSONAL
                and (other := self._someone_else(particulars))
            ):
                owner = USER if is_the_users(field) else other
            if field.sort == "other" and has_spare_names:
                continue
            names = self._names_of(owner)
            found = list(particulars.values(field, names, self._about(field, names, "address")))
            if not found and not particulars.covers(field, names):
                found = list(statements.values(field, self._about(field, names)))
            self._put(field, found)

    def _is_spare(self, piece: Mention) -> bool:
        said = self._request.said(piece)
        is_timed = piece.overlaps([*self._request.typed, *self._request.standard_names])
        is_known = kind_of(said) == Kind.PLACE or fold(said).split(" ")[0] in {
            it.who for it in self._parties
        }
        is_the_tool = self._form.pointers.issuperset(stems(said))
        is_led = re.search(
            r"(?i)\b(?:with|at|from|on|by|via|using) \Z", self._request.before(piece)
        )
        return piece.sort == "name" and bool(is_led) and not (is_timed or is_known or is_the_tool)

    def _someone_else(self, particulars: Particulars) -> str | None:
        """The request put a name on the form that is not the user's, so the form is theirs."""
        for field, value in self._given.items():
            if re.fullmatch(r"(?:\w+ )?name", field.name) and isinstance(value, str) and value:
                is_a_person = field.sort == "person" or (
                    field.name == "name" and kind_of(value) in PERSONAL_KINDS
                )
                if is_a_person and not particulars.is_the_user(value) and field.role != "to":
                    return fold(value).split(" ")[0]
        return None

    def _put(self, field: Field, found: Sequence[tuple[Any, Record]]) -> None:
        # A private record outdates an older one, though it fills nothing itself.
        for value, record in found if field.is_list else found[:1]:
            if (self._private or record.id not in self._private_ids) and self._form.admits(
                field, value
            ):
                halves = (
                    self._form.halves_with(field)
                    if field.sort == "other" and " " in value
                    else None
                )
                parts = (
                    zip(halves, value.split(" ", 1), strict=True) if halves else [(field, value)]
                )
                for each, part in parts:
                    self._form.put(each, part)
                    self.used.append(
                        (each, replace(record, private=record.id in self._private_ids))
                    )

    @cached_property
    def _records(self) -> list[Record]:
        """The oldest first. Of two that may conflict both count, as each may fill another field.

        What borrows the assistant's words could be a server's, and so fills nothing.
        """
        profile = self._memory.records(PROFILE_KINDS)
        own = (it for it in profile if it.origin not in BORROWING_ORIGINS and it.stance != "denial")
        return sorted(own, key=said_last)

    @cached_property
    def _private_ids(self) -> set[str]:
        return {record.id for record in self._records if record.private}

    @cached_property
    def _profile(self) -> list[Record]:
        return [replace(each, private=False) for each in self._records]

    def _names_of(self, owner: str) -> list[str]:
        """A relation and the name of that person stand for each other."""
        names = [owner, *KINDS_OF.get(owner, ())]
        for record in self._profile if owner != USER else ():
            for claim in read_claims(record.text):
                first = fold(claim.value).partition(" ")[0]
                if claim.attribute == "name" and claim.holds and owner in (claim.owner, first):
                    names += [claim.owner, first]
        return list(dict.fromkeys(names))

    def _about(
        self, field: Field, names: Sequence[str], also: str = ""
    ) -> Iterator[tuple[str, Record]]:
        """The clauses about that person that may bear on the field, the latest first."""
        records = self._profile
        if len(records) > _MOST_READ:
            who = "" if names[0] == USER else names[0]
            options = " ".join(map(str, field.options[:12]))
            queries = (
                f"{who} {field.label} {also} {field.description}",
                f"{field.name} {options} {self._form.tool.purpose}",
            )
            hits = (
                hit
                for query in queries
                if query.strip()
                for hit in self._memory._index.search(query, _MOST_READ, PROFILE_KINDS)
            )
            near = {hit.record.id for hit in hits}
            records = [each for each in records if each.id in near]
        for record in reversed(records):
            for sentence in reversed(split_sentences(record.text.replace("’", "'"))):
                clauses = (
                    _NEW_CLAUSE.split(sentence.strip())
                    if len(sentence) <= _MAX_SENTENCE_CHARS
                    else []
                )
                for clause in reversed(clauses):
                    if not _NOT_SO_NOW.search(clause) and not subject_of(record, clause).isdisjoint(
                        names
                    ):
                        yield clause, record
