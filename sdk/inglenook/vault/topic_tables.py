"""What each preference and fact bears on, and whom and what it mentions."""

import json
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from inglenook.vault.database import Database, Row
from inglenook.vault.numbers import Numbers, numbers
from inglenook.vault.record_table import ANY_OF, listed

_RECORD = "record INTEGER NOT NULL REFERENCES records (seq) ON DELETE CASCADE"

SCHEMA: tuple[str, ...] = (
    f"""CREATE TABLE topics (
        topic TEXT NOT NULL, {_RECORD}, weight REAL NOT NULL, PRIMARY KEY (topic, record)
    ) WITHOUT ROWID""",
    "CREATE INDEX topics_by_record ON topics (record)",
    # Apart from the keyword index, where messages would slow these down and crowd them out.
    f"""CREATE TABLE mentions (
        stem TEXT NOT NULL, {_RECORD}, PRIMARY KEY (stem, record)
    ) WITHOUT ROWID""",
    "CREATE INDEX mentions_by_record ON mentions (record)",
    f"""CREATE TABLE aliases (
        stem TEXT NOT NULL, alias TEXT NOT NULL, {_RECORD}, PRIMARY KEY (stem, alias, record)
    ) WITHOUT ROWID""",
    "CREATE INDEX aliases_by_record ON aliases (record)",
    "CREATE INDEX records_that_limit ON records (kind) WHERE hard_limit",
    """CREATE INDEX records_with_bounds ON records (kind, status, expires)
        WHERE status != 'current' OR coalesce(since, until, expires) IS NOT NULL""",
)


class TopicTables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def set(
        self,
        record_id: str,
        topics: Mapping[str, float],
        stems: Iterable[str] = (),
        aliases: Iterable[tuple[str, str]] = (),
    ) -> None:
        """Replaces all that these tables hold of a record."""
        seq = self._db.value("SELECT seq FROM records WHERE id = ?", record_id)
        for table in ("topics", "mentions", "aliases"):
            self._db.run(f"DELETE FROM {table} WHERE record = ?", seq)
        self._db.run(
            "INSERT INTO topics SELECT key, ?, value FROM json_each(?)", seq, json.dumps(topics)
        )
        self._db.run_many("INSERT INTO mentions VALUES (?, ?)", [(stem, seq) for stem in stems])
        self._db.run_many("INSERT INTO aliases VALUES (?, ?, ?)", [(*a, seq) for a in aliases])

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

    def bearing_on(self, topic: str) -> tuple[Numbers, NDArray[np.float64]]:
        """The numbers of the records, and their weights."""
        [(seqs, millionths)] = self._db.run(
            "SELECT group_concat(record), group_concat(CAST(weight * 1e6 AS INTEGER))"
            " FROM topics WHERE topic = ?",
            topic,
        )
        return numbers(seqs), numbers(millionths) / 1e6

    def mentioning(self, stem: str) -> Numbers:
        sql = "SELECT group_concat(record) FROM mentions WHERE stem = ?"
        return numbers(self._db.value(sql, stem))

    def aliases_of(self, stems: Iterable[str]) -> list[Row]:
        """Rows of a stem, another for the same person or thing, and the record that says so."""
        return self._db.run(f"SELECT * FROM aliases WHERE stem IN {ANY_OF}", listed(stems))
