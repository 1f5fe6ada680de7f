"""Forgetting: finding every trace of a record, deleting them, and scrubbing the file."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from inglenook.errors import CancelledError, StoreError
from inglenook.progress import checkpoint, current_pace
from inglenook.records import Receipt, Record, is_passage
from inglenook.vault.caches import Caches
from inglenook.vault.database import Database
from inglenook.vault.files import Files
from inglenook.vault.index_tables import IndexTables
from inglenook.vault.ledger import Ledger
from inglenook.vault.record_table import ANY_OF, RecordTable, listed
from inglenook.vault.tombstones import TimeSpan, Tombstones
from inglenook.vault.turns import Turns

PHRASE_WORDS = 3  # fewer could be part of any sentence
_WITH_PAST = f"""WITH RECURSIVE past (id) AS (
    SELECT coalesce(version_of, id) FROM records WHERE id IN {ANY_OF}
    UNION SELECT records.id FROM past JOIN records ON replaced_by = past.id
    UNION SELECT records.id FROM past JOIN records ON version_of = past.id
) SELECT id FROM past"""
_STATEMENTS = f"""SELECT text FROM records WHERE id IN {ANY_OF}
    AND +kind IN ('preference', 'fact') AND +status != 'unconfirmed'"""
_NAMES_ONLY_IN = f"SELECT name FROM names GROUP BY name HAVING min(record IN {ANY_OF})"
# A summary is only a view of its sources: they outlive it, and it outlives none of them.
_SOURCES = f"""SELECT message FROM sources JOIN records ON id = record
    WHERE record IN {ANY_OF} AND kind != 'summary'"""
_SUMMARIES = f"""SELECT record FROM sources JOIN records ON id = record
    WHERE message IN {ANY_OF} AND kind = 'summary'"""
_LEARNED_ONLY_FROM = f"""SELECT record FROM sources AS own WHERE message IN {ANY_OF}
    AND NOT EXISTS (SELECT 1 FROM sources WHERE record = own.record AND message NOT IN {ANY_OF})"""
_VERSIONS = f"SELECT id FROM records WHERE version_of IN {ANY_OF}"
_ANSWERS = f"SELECT answer FROM uses WHERE record IN {ANY_OF}"
# A reply often repeats the message: all that the assistant said up to the next person's turn.
_REPLIES = f"""SELECT reply.id FROM records AS said JOIN records AS reply
    ON reply.conversation = said.conversation AND reply.seq > said.seq
    AND reply.seq < coalesce((
        SELECT min(seq) FROM records WHERE conversation = said.conversation AND seq > said.seq
        AND role = 'user' AND version_of IS NULL), 1 << 62)
    WHERE said.id IN {ANY_OF} AND said.role = 'user' AND said.version_of IS NULL
    AND reply.role IN ('assistant', 'tool') AND reply.version_of IS NULL"""


@dataclass(frozen=True, slots=True)
class Erasure:
    """`ids` go with their past and their sources; `echoes` are messages that only repeat them.

    `mentions` finds a subject in requests and drafts, and `terms` are for the receipt. The rest
    is what to bar from returning.
    """

    ids: Set[str]
    echoes: Set[str] = frozenset()
    mentions: Callable[[str], bool] | None = None
    terms: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    conversation: str | None = None
    span: TimeSpan | None = None
    document: Path | None = None
    is_total: bool = False
    may_return: bool = False  # passages that their file no longer holds, and may hold again


class Eraser:
    def __init__(
        self,
        database: Database,
        records: RecordTable,
        index: IndexTables,
        ledger: Ledger,
        tombstones: Tombstones,
        turns: Turns,
        files: Files,
        caches: Caches,
    ) -> None:
        self._db = database
        self._records = records
        self._index = index
        self._ledger = ledger
        self._tombstones = tombstones
        self._turns = turns
        self._files = files
        self._caches = caches
        self._was_interrupted = False

    def preview(self, erasure: Erasure) -> Receipt:
        with self._db.reading(), self._db.interruptible():
            return self._receipt(erasure, *self._traces(erasure))

    def delete(self, erasure: Erasure) -> Receipt:
        """Removes every trace from the tables, and marks the file as due for `purge`."""
        with self._db.writing(), self._db.interruptible():
            ids, carriers = self._traces(erasure)
            receipt = self._receipt(erasure, ids, carriers)
            self._bar(erasure, receipt.records)
            self._ledger.erase(carriers)
            self._index.remove(ids)
            self._db.run(f"DELETE FROM records WHERE id IN {ANY_OF}", listed(ids))
            self._caches.clear()
            self._db.run("UPDATE state SET erasures = erasures + 1")
        requests = tuple(replace(entry, body=None, masked=()) for entry in receipt.requests)
        return replace(receipt, requests=requests, dry_run=False)

    @property
    def has_a_purge_to_finish(self) -> bool:
        return self._was_interrupted

    def purge(self) -> None:
        """Clears deleted words from the keyword index, free pages and the write-ahead log."""
        try:
            if due := self._db.value("SELECT erasures FROM state WHERE erasures > purged"):
                self._scrub(due)
        except CancelledError:
            self._was_interrupted = True
            raise CancelledError(
                "Cancelled. What was forgotten is deleted, and its traces in the file will be "
                "scrubbed by the next `learn`, or when the store is next opened."
            ) from None
        self._was_interrupted = False

    def _scrub(self, due: int) -> None:
        measure = current_pace().meter("Scrubbing")
        measure(0, 3)
        with self._db.writing(), self._db.interruptible():
            self._db.run("INSERT INTO keywords (keywords) VALUES ('rebuild')")
        measure(1, 3)
        with self._db.interruptible():
            self._db.run_when_free("VACUUM")
        measure(2, 3)
        if not self._db.truncate_log():
            raise StoreError(
                "The records are deleted, but another process is keeping their pages in use. "
                "They will be scrubbed when the store is next opened."
            )
        self._db.run("UPDATE state SET purged = max(purged, ?)", due)
        current_pace().report("Scrubbing", 3, 3)

    def _receipt(self, erasure: Erasure, ids: Set[str], carriers: Set[str]) -> Receipt:
        records = tuple(self._records.with_ids(ids))
        return Receipt(
            records=records,
            requests=tuple(self._ledger.requests_carrying(carriers)),
            dry_run=True,
            counts=dict(Counter(record.kind for record in records)),
            terms=erasure.terms,
            unmasked=tuple(self._db.column(_NAMES_ONLY_IN, listed(ids))),
        )

    def _bar(self, erasure: Erasure, records: Sequence[Record]) -> None:
        meant = frozenset() if erasure.may_return else erasure.ids
        # A passage that only goes with the preference that it was kept for may be kept again.
        self._tombstones.add_records(
            each for each in records if each.id in meant or not is_passage(each)
        )
        if erasure.is_total:
            self._files.forget_all()
        self._files.bar_copies(
            {
                str(each.metadata["file"])
                for each in records
                if each.id in meant and is_passage(each)
            }
        )
        if erasure.document:
            self._files.forget(erasure.document)
        self._tombstones.add_terms(erasure.spellings)
        if erasure.conversation is not None:
            self._tombstones.add_conversation(erasure.conversation)
        if erasure.span:
            self._tombstones.add_span(erasure.span)

    def _traces(self, erasure: Erasure) -> tuple[set[str], set[str]]:
        """What goes; and that, with the messages that left in one request with any of it."""
        found = set(self._db.column(_WITH_PAST, listed(erasure.ids)))
        # What else a source message taught is kept; a message forgotten outright takes it along.
        found |= set(self._db.column(_LEARNED_ONLY_FROM, listed(found), listed(found)))
        found |= set(self._db.column(_SOURCES, listed(found)))
        if not self._records.all_unconfirmed(erasure.ids):  # the user's own words are no echo
            found |= erasure.echoes
        if erasure.mentions:
            found |= self._turns.with_material(erasure.mentions)
        sent_with = self._sent_with(found, erasure.mentions)
        since = self._ledger.questions_since(found | sent_with)
        found |= set(self._db.column(_ANSWERS, listed(since)))
        fresh = found
        while fresh:
            ids = listed(fresh)
            linked = {
                linked_id
                for sql in (_VERSIONS, _SUMMARIES, _ANSWERS, _REPLIES)
                for linked_id in self._db.column(sql, ids)
            }
            fresh = linked - found
            found = found | fresh
        return found, found | sent_with

    def _sent_with(self, ids: Set[str], mentions: Callable[[str], bool] | None) -> set[str]:
        """An app's system prompt may have carried the very words of a record."""
        texts = self._db.column(_STATEMENTS, listed(ids))
        phrases = [text.strip(" .") for text in texts if len(text.split()) >= PHRASE_WORDS]

        def holds_any(text: str) -> bool:
            checkpoint()
            return bool(mentions and mentions(text)) or any(each in text for each in phrases)

        return self._ledger.questions_sent_with(holds_any) if phrases or mentions else set()
