"""The ledger's entries for what was recalled for an MCP host."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from inglenook.records import new_id
from inglenook.vault.ledger import Ledger
from inglenook.vault.record_table import listed

DESTINATION = "mcp"

_LAST_DAY = "destination = ? AND julianday(at) > julianday('now') - 1"


class Spent(NamedTuple):
    recalls: int
    disclosed: frozenset[str]


class Recalls:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._db = ledger._db

    def log(self, body: str, masked: Sequence[str], disclosed: Sequence[str]) -> None:
        """`body` is JSON. Each is its own conversation, so that forgetting erases no later one."""
        self._ledger.expire()
        self._db.run(
            "INSERT INTO ledger (at, destination, mode, body, size, masked, disclosed,"
            " conversation) VALUES (?, ?, 'anonymized', ?, ?, ?, ?, ?)",
            datetime.now().astimezone().isoformat(),
            DESTINATION,
            body,
            len(body.encode()),
            listed(masked),
            listed(disclosed),
            new_id(),
        )

    def in_last_day(self) -> Spent:
        """An entry is kept for a day at least, and keeps its ids when its words are forgotten."""
        count = self._db.value(f"SELECT count(*) FROM ledger WHERE {_LAST_DAY}", DESTINATION)
        sql = f"SELECT DISTINCT value FROM ledger, json_each(disclosed) WHERE {_LAST_DAY}"
        return Spent(count, frozenset(self._db.column(sql, DESTINATION)))
