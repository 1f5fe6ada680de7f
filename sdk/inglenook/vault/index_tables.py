"""What is derived from records in order to find them: vectors, keywords and names."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from inglenook.records import PROFILE_KINDS, Kind, Record, held_at
from inglenook.vault.database import Database, Row
from inglenook.vault.numbers import Numbers, numbers
from inglenook.vault.record_rows import SELECT, STATUS, from_row
from inglenook.vault.record_table import ANY_OF, listed

# An earlier wording is findable, by `as_of`, only if it was part of the profile.
_INDEXED = "(version_of IS NULL OR +kind IN ('preference', 'fact')) AND +status != 'unconfirmed'"
# Worded as the index `records_with_bounds` is, or SQLite would not use it.
_BOUNDED = f"""INDEXED BY records_with_bounds WHERE kind IN {ANY_OF}
    AND (status != 'current' OR coalesce(since, until, expires) IS NOT NULL)"""


SCHEMA = ("CREATE INDEX records_by_length ON records (kind, seq, length(text))",)


class Extent(NamedTuple):
    """What tells whether a copy in RAM is up to date. No copy outlives its `lineage`."""

    lineage: Hashable
    embedder: str | None
    removals: int
    last_record: int
    last_vector: int


class IndexTables:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, record: Record, vectors: Iterable[bytes], terms: str) -> None:
        seq = self.add_vectors(record, vectors)
        self._db.run(
            "INSERT INTO keywords (rowid, terms, kind) VALUES (?, ?, ?)", seq, terms, record.kind
        )

    def add_vectors(self, record: Record, vectors: Iterable[bytes]) -> int:
        """Returns the record's number."""
        seq: int = self._db.value("SELECT seq FROM records WHERE id = ?", record.id)
        self._db.run_many(
            "INSERT INTO vectors (record, kind, vector) VALUES (?, ?, ?)",
            [(seq, record.kind, vector) for vector in vectors],
        )
        return seq

    def remove(self, ids: Collection[str]) -> None:
        seqs = f"(SELECT seq FROM records WHERE id IN {ANY_OF})"
        self._db.run(f"DELETE FROM vectors WHERE record IN {seqs}", listed(ids))
        self._db.run(f"DELETE FROM keywords WHERE rowid IN {seqs}", listed(ids))
        # Work begun on the wording that is removed must not be stored.
        self._db.run(
            f"DELETE FROM pending WHERE record IN {ANY_OF} AND +task IN ('embed', 'prepare')",
            listed(ids),
        )
        self._db.run("UPDATE state SET removals = removals + 1")

    def indexed(self) -> list[int]:
        return self._db.column(f"SELECT seq FROM records WHERE {_INDEXED} ORDER BY seq")

    def extent(self) -> Extent:
        last = "coalesce((SELECT seq FROM sqlite_sequence WHERE name = '{}'), 0)".format
        sql = f"SELECT embedder, removals, {last('records')}, {last('vectors')} FROM state"
        return Extent(self._db.lineage, *self._db.run(sql)[0])

    def count_vectors(self, kind: Kind, after: int, up_to: int) -> int:
        sql = "SELECT count(*) FROM vectors WHERE kind = ? AND seq > ? AND seq <= ?"
        return int(self._db.value(sql, kind, after, up_to))

    def vectors_after(self, kind: Kind, seq: int, limit: int) -> list[Row]:
        """Rows of the vector's own number, its record's number, and its bytes."""
        return self._db.run(
            "SELECT seq, record, vector FROM vectors WHERE kind = ? AND seq > ?"
            " ORDER BY seq LIMIT ?",
            kind,
            seq,
            limit,
        )

    def lengths_after(self, kind: Kind, seq: int) -> tuple[Numbers, Numbers]:
        """The numbers of later records, and their lengths in characters."""
        [(seqs, lengths)] = self._db.run(
            "SELECT group_concat(seq), group_concat(length(text))"
            " FROM records INDEXED BY records_by_length WHERE kind = ? AND seq > ?",
            kind,
            seq,
        )
        return numbers(seqs), numbers(lengths)

    def not_held(self, kinds: Collection[Kind], moment: datetime | None) -> set[int]:
        """The numbers of the records that are not current, or were not true at `moment`."""
        if moment is None:
            sql = f"SELECT seq FROM records {_BOUNDED} AND {STATUS} != 'current'"
            return set(self._db.column(sql, listed(kinds)))
        sql = f"SELECT seq FROM records WHERE kind IN {ANY_OF} AND timestamp > ?"
        later = set(self._db.column(sql, listed(kinds), moment.timestamp()))
        bounded = self._db.run(f"{SELECT} {_BOUNDED}", listed(kinds))
        held = {row[0] for row in bounded if held_at(from_row(row), moment)}
        return later.union(row[0] for row in bounded) - held

    def derived_summaries(self) -> list[int]:
        return self._db.column(
            "SELECT seq FROM records WHERE kind = 'summary' AND origin = 'derived'"
        )

    def hard_limits(self) -> Numbers:
        sql = f"""SELECT group_concat(seq) FROM records INDEXED BY records_that_limit
            WHERE hard_limit AND kind IN {ANY_OF}"""
        return numbers(self._db.value(sql, listed(PROFILE_KINDS)))

    def standing(self, seqs: Iterable[int], moment: datetime) -> list[Row]:
        """Rows of a record's number, its confidence, and the days from its last telling."""
        return self._db.run(
            "SELECT seq, confidence, julianday(?) - julianday(coalesce(last_said, at))"
            f" FROM records WHERE seq IN {ANY_OF}",
            moment.isoformat(),
            listed(seqs),
        )

    def conflicts(self, kinds: Iterable[Kind]) -> list[Row]:
        """The numbers of an older and a newer record that may conflict, the newest last."""
        said = "julianday(coalesce({0}.last_said, {0}.at)), {0}.seq".format
        return self._db.run(
            "SELECT older.seq, newer.seq FROM conflicts"
            " CROSS JOIN records AS older ON older.id = record"
            " CROSS JOIN records AS newer ON newer.id = other"
            f" WHERE ({said('older')}) < ({said('newer')}) AND newer.kind IN {ANY_OF}"
            f" ORDER BY {said('newer')}",
            listed(kinds),
        )

    def holders(self, terms: Sequence[str]) -> list[Numbers]:
        """For each term, the numbers of the records that hold it."""
        sql = """SELECT (SELECT group_concat(rowid) FROM keywords WHERE keywords MATCH term.value)
            FROM json_each(?) AS term"""
        return list(map(numbers, self._db.column(sql, listed(map(_quoted, terms)))))

    def matching(self, terms: Sequence[str], kinds: Iterable[Kind]) -> list[int]:
        """The numbers of the records that hold any of `terms`."""
        sql = f"SELECT rowid FROM keywords WHERE keywords MATCH ? AND kind IN {ANY_OF}"
        query = " OR ".join(map(_quoted, terms))
        return self._db.column(sql, query, listed(kinds)) if terms else []

    def embedder(self) -> str | None:
        """The name of the one that made the stored vectors."""
        name: str | None = self._db.value("SELECT embedder FROM state")
        return name

    def claim_embedder(self, name: str) -> bool:
        """Whether the store takes this embedder's vectors. A new store takes any."""
        if (owner := self.embedder()) is None:
            self._db.run("UPDATE state SET embedder = ?", name)
        return owner in (None, name)

    def start_embedding(self, name: str | None) -> None:
        """Drops every vector and queues every record: the profile first, then the latest."""
        self._db.run("DELETE FROM vectors")
        self._db.run("UPDATE state SET embedder = ?, removals = removals + 1", name)
        self._db.run(
            f"REPLACE INTO pending (record, task) SELECT id, 'embed' FROM records WHERE {_INDEXED}"
            f" ORDER BY kind IN {ANY_OF} DESC, timestamp DESC",
            listed(PROFILE_KINDS),
        )

    def unembedded(self, embedder: str, kinds: Iterable[Kind]) -> list[int]:
        """The numbers of such records as have no vector that `embedder` could use."""
        sql = f"SELECT seq FROM records WHERE kind IN {ANY_OF} AND {_INDEXED}"
        if self.embedder() == embedder:
            if not self._db.run("SELECT 1 FROM pending WHERE task = 'embed' LIMIT 1"):
                return []
            sql += (
                " AND EXISTS (SELECT 1 FROM pending WHERE record = records.id AND task = 'embed')"
            )
        return self._db.column(sql, listed(kinds))

    def add_names(self, record_id: str, categories: Mapping[str, str]) -> None:
        rows = [(record_id, name, category) for name, category in categories.items()]
        self._db.run_many("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", rows)

    def names(self) -> dict[str, str]:
        """The category of every name that any record holds."""
        rows = self._db.run("SELECT name, min(category) FROM names GROUP BY name")
        return dict(rows)


def _quoted(term: str) -> str:
    return '"{}"'.format(term.replace('"', '""'))
