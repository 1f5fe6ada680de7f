"""Each conversation as the server knows it."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from inglenook.answers import Withheld
from inglenook.records import LedgerEntry
from inglenook.vault.database import Database
from inglenook.vault.record_table import listed


@dataclass(frozen=True, slots=True)
class Exchange:
    """A message as it was sent, the reply as it came, and which of its items the user saw."""

    question_id: str
    sent: str
    draft: str
    withheld: tuple[Withheld, ...]
    shown: tuple[str, ...] = ()


class Exchanges:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, exchange: Exchange, first_entry: LedgerEntry) -> None:
        self._db.run(
            "INSERT INTO exchanges"
            " (conversation, question, sent, draft, placeholders, disclosed, entry)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            first_entry.conversation,
            exchange.question_id,
            exchange.sent,
            exchange.draft,
            listed(map(astuple, exchange.withheld)),
            listed(first_entry.disclosed),
            first_entry.id,
        )

    def note_shown(self, question_id: str, shown: Sequence[str]) -> None:
        sql = "UPDATE exchanges SET shown = ? WHERE question = ?"
        self._db.run(sql, listed(shown), question_id)

    def of(self, conversation: str) -> list[Exchange]:
        rows = self._db.run(
            "SELECT question, sent, draft, placeholders, shown FROM exchanges"
            " WHERE conversation = ? ORDER BY seq",
            conversation,
        )
        return [
            Exchange(
                question,
                sent,
                draft,
                tuple(Withheld(*item) for item in json.loads(withheld)),
                tuple(json.loads(shown)),
            )
            for question, sent, draft, withheld, shown in rows
        ]
