"""Each conversation as the server knows it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

from inglenook.answers import Withheld
from inglenook.records import LedgerEntry
from inglenook.vault.database import Database, Row
from inglenook.vault.record_table import ANY_OF, listed

# A replaced turn's exchange is no longer history. It stays so that forgetting can follow it.
_SELECT = """SELECT question, sent, draft, placeholders, shown, extras, entry FROM exchanges
    WHERE (SELECT status FROM records WHERE id = question) != 'retracted'"""


class ToolCall(NamedTuple):
    id: str
    name: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Exchange:
    """A message as it was sent, the reply as it came, and which of its items the user saw.

    `results` answer the `calls` of the exchange before, in their order, and then nothing else
    was `sent`. `entry` is the id of its first ledger entry, and so its own.
    """

    question_id: str
    sent: str
    draft: str
    withheld: tuple[Withheld, ...]
    shown: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    calls: tuple[ToolCall, ...] = ()
    has_material: bool = False
    entry: int = 0


class Exchanges:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, exchange: Exchange, first_entry: LedgerEntry) -> None:
        extras = {
            "results": exchange.results,
            "calls": exchange.calls,
            "has_material": exchange.has_material,
        }
        self._db.run(
            "INSERT INTO exchanges"
            " (conversation, question, sent, draft, placeholders, extras, disclosed, entry)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            first_entry.conversation,
            exchange.question_id,
            exchange.sent,
            exchange.draft,
            listed(map(astuple, exchange.withheld)),
            json.dumps(extras),
            listed(first_entry.disclosed),
            first_entry.id,
        )

    def note_shown(self, entry: int, shown: Sequence[str]) -> None:
        self._db.run("UPDATE exchanges SET shown = ? WHERE entry = ?", listed(shown), entry)

    def of(self, conversation: str) -> list[Exchange]:
        rows = self._db.run(f"{_SELECT} AND conversation = ? ORDER BY seq", conversation)
        return [_exchange(row) for row in rows]

    def by_entry(self, entries: Iterable[int]) -> dict[int, Exchange]:
        """Those that are still history, oldest first."""
        rows = self._db.run(f"{_SELECT} AND entry IN {ANY_OF} ORDER BY seq", listed(entries))
        return {each.entry: each for each in map(_exchange, rows)}


def _exchange(row: Row) -> Exchange:
    question, sent, draft, withheld, shown, encoded_extras, entry = row
    extras = json.loads(encoded_extras)
    return Exchange(
        question,
        sent,
        draft,
        tuple(Withheld(*item) for item in json.loads(withheld)),
        tuple(json.loads(shown)),
        tuple(extras.get("results", ())),
        tuple(ToolCall(*call) for call in extras.get("calls", ())),
        extras.get("has_material", False),
        entry,
    )
