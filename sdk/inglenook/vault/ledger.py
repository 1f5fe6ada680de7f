"""The ledger: every request that has left the device."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from inglenook.records import LedgerEntry, Mode, Record, new_id
from inglenook.vault.database import Database, Row
from inglenook.vault.record_table import listed

_ENTRY = "id, at, destination, mode, body, size, masked, disclosed, conversation"
_EXPIRED = "julianday(at) < julianday('now') - (SELECT ledger_days FROM state)"
_HOSTS = "mcp"
_LAST_DAY = "destination = ? AND julianday(at) > julianday('now') - 1"
_WORDS = {
    "ledger": "body, ''",
    "exchanges": "json_array(json(placeholders), json(extras), sent), draft",
}
_CARRIES = """(question IN forgotten OR disclosed != '[]'
    AND EXISTS (SELECT 1 FROM json_each(disclosed) WHERE value IN forgotten))"""
# Later requests repeat a message as history, or drafts that were written in sight of it.
_FIRST_SENDINGS = f"""WITH forgotten AS (SELECT value FROM json_each(?)),
    first AS MATERIALIZED (SELECT conversation AS talk, min(id) AS since FROM (
        SELECT conversation, id FROM ledger WHERE {_CARRIES}
        UNION ALL SELECT conversation, entry FROM exchanges WHERE {_CARRIES}
    ) GROUP BY conversation)"""
_LATER_ENTRIES = "id IN (SELECT id FROM first JOIN ledger ON conversation = talk AND id >= since)"
_LATER_EXCHANGES = (
    "seq IN (SELECT seq FROM first JOIN exchanges ON conversation = talk AND entry >= since)"
)


class Spent(NamedTuple):
    recalls: int
    disclosed: frozenset[str]


class Ledger:
    def __init__(self, database: Database) -> None:
        self._db = database

    def log(
        self,
        question: Record,
        destination: str,
        mode: Mode,
        body: str,
        masked: Sequence[str],
        disclosed: Sequence[str],
    ) -> LedgerEntry:
        return self._add(
            destination=destination,
            mode=mode,
            body=body,
            size=len(body.encode()),
            masked=listed(masked),
            disclosed=listed(disclosed),
            conversation=question.conversation,
            question=question.id,
        )

    def log_size(self, destination: str, size: int) -> LedgerEntry:
        """For an incognito request: nothing of its words, its mode or its conversation."""
        return self._add(
            destination=destination, mode="incognito", size=size, masked="[]", conversation=""
        )

    def log_recall(self, body: str, masked: Sequence[str], disclosed: Sequence[str]) -> None:
        """For an MCP host. Each is its own conversation, so that forgetting erases no later one."""
        self._add(
            destination=_HOSTS,
            mode="anonymized",
            body=body,
            size=len(body.encode()),
            masked=listed(masked),
            disclosed=listed(disclosed),
            conversation=new_id(),
        )

    def recalled_in_last_day(self) -> Spent:
        """An entry is kept for a day at least, and keeps its ids when its words are forgotten."""
        count = self._db.value(f"SELECT count(*) FROM ledger WHERE {_LAST_DAY}", _HOSTS)
        sql = f"SELECT DISTINCT value FROM ledger, json_each(disclosed) WHERE {_LAST_DAY}"
        return Spent(count, frozenset(self._db.column(sql, _HOSTS)))

    def entries(self, limit: int | None) -> list[LedgerEntry]:
        """The latest `limit` entries, oldest first."""
        self.expire()
        rows = self._db.run(f"SELECT {_ENTRY} FROM ledger ORDER BY id DESC LIMIT ?", limit or -1)
        return [_entry(row) for row in reversed(rows)]

    def retention(self) -> int | None:
        days: int | None = self._db.value("SELECT ledger_days FROM state")
        return days

    def set_retention(self, days: int | None) -> None:
        with self._db.writing():
            self._db.run("UPDATE state SET ledger_days = ?", days)
            self.expire()

    def expire(self) -> None:
        """Deletes what has outlived the retention, and marks the file as due for a purge."""
        if self._db.value(f"SELECT 1 FROM ledger WHERE {_EXPIRED} LIMIT 1"):
            with self._db.writing():
                self._db.run(f"DELETE FROM ledger WHERE {_EXPIRED}")
                self._db.run("UPDATE state SET erasures = erasures + 1")

    def requests_carrying(self, ids: Collection[str]) -> list[LedgerEntry]:
        sql = f"{_FIRST_SENDINGS} SELECT {_ENTRY} FROM ledger WHERE {_LATER_ENTRIES} ORDER BY id"
        return [_entry(row) for row in self._db.run(sql, listed(ids))]

    def questions_sent_with(self, mentions: Callable[[str], bool]) -> set[str]:
        """The ids of the messages whose request, draft or placeholders hold such a text."""
        found = set()
        for table, columns in _WORDS.items():
            sql = f"SELECT rowid, question, {columns} FROM {table} WHERE rowid > ? LIMIT 200"
            rows = self._db.run(sql, 0)
            while rows:
                for _, question, document, draft in rows:
                    texts = [*_strings(json.loads(document or "[]")), draft]
                    if question and question not in found and any(map(mentions, texts)):
                        found.add(question)
                rows = self._db.run(sql, rows[-1][0])
        return found

    def questions_since(self, ids: Collection[str]) -> list[str]:
        """The ids of the messages that the server answered once it had seen any of `ids`."""
        sql = f"{_FIRST_SENDINGS} SELECT question FROM exchanges WHERE {_LATER_EXCHANGES}"
        return self._db.column(sql, listed(ids))

    def erase(self, ids: Collection[str]) -> None:
        """Keeps the fact that each request was made, and drops its words and its reply."""
        self._db.run(
            f"{_FIRST_SENDINGS} UPDATE ledger SET body = NULL, masked = '[]'"
            f" WHERE {_LATER_ENTRIES}",
            listed(ids),
        )
        self._db.run(
            f"{_FIRST_SENDINGS} DELETE FROM exchanges WHERE {_LATER_EXCHANGES}", listed(ids)
        )

    def _add(self, **columns: object) -> LedgerEntry:
        self.expire()
        [row] = self._db.run(
            f"INSERT INTO ledger (at, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
            f" RETURNING {_ENTRY}",
            datetime.now().astimezone().isoformat(),
            *columns.values(),
        )
        return _entry(row)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _entry(row: Row) -> LedgerEntry:
    entry_id, at, destination, mode, body, size, masked, disclosed, conversation = row
    return LedgerEntry(
        id=entry_id,
        at=datetime.fromisoformat(at),
        destination=destination,
        mode=mode,
        body=body,
        size=size,
        masked=tuple(json.loads(masked)),
        disclosed=tuple(json.loads(disclosed)),
        conversation=conversation,
    )
