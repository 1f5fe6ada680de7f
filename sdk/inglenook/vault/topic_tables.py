"""What each preference and fact bears on, and whom and what it mentions."""

import json
from collections.abc import Iterable, Mapping

from inglenook.vault.database import Database
from inglenook.vault.record_table import ANY_OF, listed

SCHEMA: tuple[str, ...] = (
    """CREATE TABLE topics (
        topic TEXT NOT NULL,
        record INTEGER NOT NULL REFERENCES records (seq) ON DELETE CASCADE,
        weight REAL NOT NULL,
        PRIMARY KEY (topic, record)
    ) WITHOUT ROWID""",
    "CREATE INDEX topics_by_record ON topics (record)",
)


class TopicTables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def set(self, record_id: str, weights: Mapping[str, float]) -> None:
        seq = self._db.value("SELECT seq FROM records WHERE id = ?", record_id)
        self._db.run("DELETE FROM topics WHERE record = ?", seq)
        self._db.run(
            "INSERT INTO topics SELECT key, ?, value FROM json_each(?)", seq, json.dumps(weights)
        )

    def of(self, record_ids: Iterable[str]) -> dict[str, dict[str, float]]:
        """Each record's weights, from 0 to 1, heaviest first. One with no topics is left out."""
        rows = self._db.run(
            "SELECT id, topic, weight FROM records JOIN topics ON record = seq"
            f" WHERE id IN {ANY_OF} ORDER BY weight DESC",
            listed(record_ids),
        )
        found: dict[str, dict[str, float]] = {}
        for record_id, topic, weight in rows:
            found.setdefault(record_id, {})[topic] = weight
        return found
