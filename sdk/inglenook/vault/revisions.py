"""How records give way to one another: edits, successors, and pairs that may conflict."""

from collections.abc import Iterable
from datetime import datetime

from inglenook.records import Record, Status
from inglenook.vault.database import Database
from inglenook.vault.record_table import RecordTable

_CHAIN = """id IN (WITH RECURSIVE chain (id) AS (
    SELECT ? UNION SELECT records.{next} FROM records JOIN chain ON records.{last} = chain.id
) SELECT id FROM chain) ORDER BY timestamp, seq"""
_AND_PREDECESSORS = _CHAIN.format(next="id", last="replaced_by")
_AND_SUCCESSORS = _CHAIN.format(next="replaced_by", last="id")


class Revisions:
    def __init__(self, database: Database, records: RecordTable) -> None:
        self._db = database
        self._records = records

    def retire(
        self, record_id: str, status: Status, until: datetime, replaced_by: str | None = None
    ) -> None:
        self._records.change(record_id, status=status, until=until, replaced_by=replaced_by)
        self.unflag(record_id)

    def hand_over(self, record_id: str, heir_id: str, until: datetime) -> None:
        """What `record_id` had replaced by `until` counts as replaced by `heir_id`."""
        self._db.run(
            "UPDATE records SET replaced_by = ? WHERE replaced_by = ? AND timestamp <= ?",
            heir_id,
            record_id,
            until.timestamp(),
        )

    def flag(self, one: str, other: str) -> None:
        rows = [(one, other), (other, one)]
        self._db.run_many("INSERT OR IGNORE INTO conflicts VALUES (?, ?)", rows)

    def unflag(self, record_id: str) -> None:
        self._db.run("DELETE FROM conflicts WHERE ? IN (record, other)", record_id)

    def versions(self, record_id: str) -> list[Record]:
        """Every wording of the record that `record_id` is a version of, oldest first."""
        head = self._head(record_id)
        return [*self._records.where("version_of = ? ORDER BY seq", head), self._records.get(head)]

    def past(self, record_id: str) -> list[Record]:
        """Every wording of the record, and of all that it replaced."""
        return self._wordings(self._records.where(_AND_PREDECESSORS, self._head(record_id)))

    def history(self, record_id: str) -> list[Record]:
        """Its `past`, then whatever has replaced it."""
        head = self._head(record_id)
        later = [each for each in self._records.where(_AND_SUCCESSORS, head) if each.id != head]
        return [*self.past(head), *self._wordings(later)]

    def _head(self, record_id: str) -> str:
        head = self._db.value("SELECT version_of FROM records WHERE id = ?", record_id)
        return self._records.get(head or record_id).id

    def _wordings(self, records: Iterable[Record]) -> list[Record]:
        return [version for record in records for version in self.versions(record.id)]
