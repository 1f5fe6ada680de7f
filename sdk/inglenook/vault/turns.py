"""What came with a question, and the tables' side of taking turns back."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from inglenook.records import Record
from inglenook.vault.database import Database
from inglenook.vault.record_table import ANY_OF, RecordTable, listed

SCHEMA = (
    """CREATE TABLE enclosures (
        question TEXT PRIMARY KEY REFERENCES records (id) ON DELETE CASCADE,
        material TEXT,
        is_local INTEGER NOT NULL
    )""",
    "ALTER TABLE exchanges ADD COLUMN extras TEXT NOT NULL DEFAULT '{}'",
    "CREATE INDEX exchanges_by_entry ON exchanges (entry)",
)

_SEQ_OF = "(SELECT seq FROM records WHERE id = ?)"
_MESSAGES = "conversation = ? AND +kind = 'message' AND +status = 'current'"


class Enclosure(NamedTuple):
    """A question's material, which is no record and so is never learned or found."""

    material: str | None = None
    is_local: bool = False


class Turns:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._records = RecordTable(database)

    def enclose(self, question_id: str, enclosure: Enclosure) -> None:
        if any(enclosure):
            self._db.run("REPLACE INTO enclosures VALUES (?, ?, ?)", question_id, *enclosure)

    def enclosure(self, question_id: str) -> Enclosure:
        sql = "SELECT material, is_local FROM enclosures WHERE question = ?"
        for material, is_local in self._db.run(sql, question_id):
            return Enclosure(material, bool(is_local))
        return Enclosure()

    def with_material(self, mentions: Callable[[str], bool]) -> set[str]:
        """The ids of the questions whose material is such a text."""
        ids = self._db.column("SELECT question FROM enclosures WHERE material IS NOT NULL")
        return {each for each in ids if mentions(self.enclosure(each).material or "")}

    def question_of(self, message: Record) -> Record | None:
        """The message that opened its turn. A correction is feedback, and opens none."""
        found = self._records.where(
            f"{_MESSAGES} AND role = 'user' AND seq <= {_SEQ_OF}"
            " AND json_extract(metadata, '$.feedback') IS NOT 'correction'"
            " ORDER BY seq DESC LIMIT 1",
            message.conversation,
            message.id,
        )
        return next(iter(found), None)

    def since(self, question: Record) -> list[Record]:
        """It, and every later message of its conversation."""
        clause = f"{_MESSAGES} AND seq >= {_SEQ_OF} ORDER BY seq"
        return self._records.where(clause, question.conversation, question.id)

    def leave_unlearned(self, ids: Collection[str]) -> None:
        """A learner that has begun on one finds its job gone, and stores nothing."""
        self._db.run(
            f"DELETE FROM pending WHERE record IN {ANY_OF} AND +task = 'learn'", listed(ids)
        )
        self._db.run(f"DELETE FROM games WHERE message IN {ANY_OF}", listed(ids))

    def ended_by(self, record_id: str) -> list[Record]:
        return self._records.where("replaced_by = ? AND version_of IS NULL", record_id)
