"""Writing records together with their index entries and their pending work."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from inglenook import checks
from inglenook.errors import InputError
from inglenook.learning.extraction import read_message
from inglenook.learning.feedback import FEEDBACK
from inglenook.learning.gist import gist
from inglenook.learning.lifetimes import description
from inglenook.learning.limits import is_hard_limit
from inglenook.learning.retraction import retract_turns
from inglenook.progress import in_steps, one_by_one
from inglenook.recall import Index, Indexable
from inglenook.records import BORROWING_ORIGINS, PROFILE_KINDS, USER, Record, new_id
from inglenook.vault import Vault
from inglenook.vault.turns import Enclosure


class Scribe:
    """`on_stored` hears of each write that may leave something to learn."""

    def __init__(self, vault: Vault, index: Index, on_stored: Callable[[], object]) -> None:
        self._on_stored = on_stored
        self._vault = vault
        self._index = index

    def store(self, records: Sequence[Record], user_name: str | None = None) -> None:
        items = [it for step in in_steps("Indexing", records) for it in self._index.prepare(step)]
        with self._vault.writing():
            for item in one_by_one("Storing", items):
                self.write(item)
                if user_name and item.record.subject == USER:
                    self._vault.index.add_names(item.record.id, {user_name: "PERSON"})
        self._on_stored()

    def store_question(
        self, question: Record, enclosure: Enclosure, replacing: Record | None
    ) -> None:
        """The turn that `replacing` opened, and all later ones, are taken back as it is stored."""
        [item] = self._index.prepare([question])
        with self._vault.writing():
            if replacing:
                if self._vault.records.get(replacing.id).status != "current":
                    raise InputError("That turn has already been replaced.")
                retract_turns(self._vault, replacing, question.at)
            self.write(item)
            self._vault.turns.enclose(question.id, enclosure)
        self._on_stored()

    def store_answer(self, answer: Record, question: str | None, used: Collection[str]) -> None:
        """Links an answer to the records behind it, unless one was forgotten meanwhile.

        Nor is it stored if its `question` has been replaced.
        """
        [item], records = self._index.prepare([answer]), self._vault.records
        used = {*filter(None, [question]), *used}
        with self._vault.writing():
            if not records.all_exist(used):
                return
            if question is None or records.get(question).status == "current":
                self.write(item)
                self._vault.records.add_uses(answer.id, used)

    def store_feedback(self, messages: Sequence[Record], answer_id: str) -> None:
        """The same signal counts once. All but the user's own words go when the answer does."""
        items, records = self._index.prepare(messages), self._vault.records
        with self._vault.writing():
            if records.get(answer_id).status == "retracted":  # or forgotten meanwhile
                raise InputError("That answer has been replaced.")
            given = {each.text for each in records.users_of(answer_id) if each.role == FEEDBACK}
            for item in items:
                if item.record.role != FEEDBACK:
                    self.write(item)
                elif item.record.text not in given:
                    self.write(item)
                    records.add_uses(item.record.id, [answer_id])
        self._on_stored()

    def write(self, item: Indexable) -> None:
        """Call it inside a transaction."""
        self._vault.records.add(item.record, _gist(item.record))
        self._enter(item)

    def revise(self, record_id: str, text: str) -> Record:
        before = self._vault.records.get(record_id)
        if before.status != "current":
            raise InputError(f"Only a current record can be edited; this one is {before.status}.")
        now = checks.moment(None)
        fields = _edited_fields(before, text, now)
        earlier = replace(before, id=new_id(), status="superseded", until=now)
        # An earlier wording of the profile stays findable, for `as_of`.
        indexed = [replace(before, **fields), *[earlier] * (before.kind in PROFILE_KINDS)]
        item, *earlier_items = self._index.prepare(indexed)
        with self._vault.writing():
            self._vault.records.get(record_id)  # it may have been forgotten meanwhile
            self._vault.records.add(earlier, version_of=record_id)
            self.reword(item, fields)
            self._unlearn(record_id, text, now)
            for each in earlier_items:
                self._index.add(each)
            revised = self._vault.records.get(record_id)
        self._on_stored()
        return revised

    def reword(self, item: Indexable, fields: Mapping[str, Any]) -> None:
        """`item` is a stored record with `fields` changed. Call it inside a transaction."""
        self._vault.records.change(item.record.id, **fields, gist=_gist(item.record))
        self._vault.revisions.unflag(item.record.id)
        self._vault.index.remove([item.record.id])
        self._enter(item)

    def _unlearn(self, message_id: str, text: str, now: datetime) -> None:
        """Retracts what only this message said, and says no more."""
        for lesson in self._vault.records.taught_by(message_id):
            is_learned = lesson.origin in ("stated", *BORROWING_ORIGINS)
            if is_learned and lesson.sources == (message_id,) and lesson.text not in text:
                self._vault.revisions.retire(lesson.id, "retracted", now)

    def _enter(self, item: Indexable) -> None:
        record = item.record
        if record.status == "unconfirmed":
            return
        self._index.add(item)
        if record.role in (USER, FEEDBACK) and record.subject == record.role:
            self._vault.pending.add(record.id, "learn")
        elif record.kind in PROFILE_KINDS and record.origin in ("given", "edited"):
            self._vault.pending.add(record.id, "revise")


def _edited_fields(before: Record, text: str, now: datetime) -> dict[str, Any]:
    if before.kind == "message":
        return {"text": text}
    # A limit that the app marked stays; one that was read from the words follows them.
    marked = before.origin == "given" and before.hard_limit and not is_hard_limit(before.text)
    return {
        "text": text,
        "at": now,
        "origin": "edited",
        "subject": _edited_subject(before, text),
        "confidence": 1,
        "hard_limit": marked or is_hard_limit(text),
        **dict.fromkeys(("since", "last_said", "stance")),
        "expires": before.expires if before.origin in ("given", "edited") else None,
        **(description(text) if before.kind in PROFILE_KINDS else {}),
    }


def _edited_subject(before: Record, text: str) -> str:
    """An edit is how the user says that it was learned of the wrong person."""
    if before.kind not in PROFILE_KINDS or (before.subject == USER and not before.sources):
        return before.subject
    subjects = {each.subject for each in read_message(text).statements}
    return subjects.pop() if len(subjects) == 1 else before.subject


def _gist(record: Record) -> str | None:
    return gist(record.text) if record.kind in PROFILE_KINDS else None
