"""Forgetting: finding every trace of a record, deleting them, and scrubbing the file."""

from collections.abc import Collection
from dataclasses import replace

from inglenook.errors import StoreError
from inglenook.records import PROFILE_KINDS, Receipt
from inglenook.vault.database import Database
from inglenook.vault.index_tables import IndexTables
from inglenook.vault.ledger import Ledger
from inglenook.vault.record_table import ANY_OF, RecordTable, listed
from inglenook.vault.revisions import Revisions

PHRASE_WORDS = 3  # fewer could be part of any sentence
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


class Eraser:
    def __init__(
        self,
        database: Database,
        records: RecordTable,
        revisions: Revisions,
        index: IndexTables,
        ledger: Ledger,
    ) -> None:
        self._db = database
        self._records = records
        self._revisions = revisions
        self._index = index
        self._ledger = ledger

    def preview(self, record_id: str, echoes: set[str]) -> Receipt:
        with self._db.reading():
            ids = self._traces(record_id, echoes)
            return Receipt(
                records=tuple(self._records.with_ids(ids)),
                requests=tuple(self._ledger.requests_carrying(self._carriers(ids))),
                dry_run=True,
            )

    def delete(self, record_id: str, echoes: set[str]) -> Receipt:
        """Removes every trace from the tables, and marks the file as due for `purge`."""
        with self._db.writing():
            receipt = self.preview(record_id, echoes)
            ids = [record.id for record in receipt.records]
            self._ledger.erase(self._carriers(ids))
            self._index.remove(ids)
            self._db.run(f"DELETE FROM records WHERE id IN {ANY_OF}", listed(ids))
            self._db.run("UPDATE state SET erasures = erasures + 1")
        requests = tuple(replace(entry, body=None, masked=()) for entry in receipt.requests)
        return replace(receipt, requests=requests, dry_run=False)

    def purge(self) -> None:
        """Clears deleted words from the keyword index, free pages and the write-ahead log."""
        due = self._db.value("SELECT erasures FROM state WHERE erasures > purged")
        if due is None:
            return
        self._db.run("INSERT INTO keywords (keywords) VALUES ('rebuild')")
        self._db.run("VACUUM")
        if not self._db.truncate_log():
            raise StoreError(
                "The records are deleted, but another process is keeping their pages in use. "
                "They will be scrubbed when the store is next opened."
            )
        self._db.run("UPDATE state SET purged = max(purged, ?)", due)

    def _carriers(self, ids: Collection[str]) -> set[str]:
        """`ids`, and the messages that left in one request with the words of any of them."""
        carriers = set(ids)
        for record in self._records.with_ids(ids):
            if record.kind in PROFILE_KINDS and len(record.text.split()) >= PHRASE_WORDS:
                carriers.update(self._ledger.questions_sent_with(record.text.strip(" .")))
        return carriers

    def _traces(self, record_id: str, echoes: set[str]) -> set[str]:
        found = {version.id for version in self._revisions.past(record_id)}
        # What else a source message taught is kept; a message forgotten outright takes it along.
        found |= set(self._db.column(_LEARNED_ONLY_FROM, listed(found), listed(found)))
        found |= {*self._db.column(_SOURCES, listed(found)), *echoes}
        since = self._ledger.questions_since(self._carriers(found))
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
        return found
