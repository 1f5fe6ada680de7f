"""Records, and what each came from."""

import json
import math
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime

from inglenook.errors import NotFoundError
from inglenook.progress import checked
from inglenook.records import Kind, Record, Status
from inglenook.vault.database import Database, Row
from inglenook.vault.record_rows import COLUMNS, SELECT, STATUS, from_row, to_column

# One parameter carries any number of values.
ANY_OF = "(SELECT value FROM json_each(?))"

_INSERT = f"""INSERT INTO records ({", ".join(COLUMNS)}, timestamp, gist, version_of)
    VALUES ({", ".join("?" * (len(COLUMNS) + 3))})"""
_FEW_ROWS = 1000
_IN_CONVERSATION = "conversation = ? AND +kind = 'message' AND +status = 'current'"


def listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


class RecordTable:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, record: Record, gist: str | None = None, version_of: str | None = None) -> None:
        values = (to_column(name, getattr(record, name)) for name in COLUMNS)
        self._db.run(_INSERT, *values, record.at.timestamp(), gist, version_of)
        self.add_sources(record.id, record.sources)

    def change(self, record_id: str, **fields: object) -> None:
        """Sets fields of a record, or its `gist`."""
        values = {name: to_column(name, value) for name, value in fields.items()}
        if isinstance(at := fields.get("at"), datetime):
            values["timestamp"] = at.timestamp()
        columns = ", ".join(f"{name} = ?" for name in values)
        self._db.run(f"UPDATE records SET {columns} WHERE id = ?", *values.values(), record_id)

    def taught_by(self, message_id: str) -> list[Record]:
        return self.where("id IN (SELECT record FROM sources WHERE message = ?)", message_id)

    def add_sources(self, record_id: str, messages: Iterable[str]) -> None:
        rows = [(record_id, message) for message in messages]
        self._db.run_many("INSERT OR IGNORE INTO sources VALUES (?, ?)", rows)

    def remove_sources(self, record_id: str, messages: Iterable[str]) -> None:
        clause = f"record = ? AND message IN {ANY_OF}"
        self._db.run(f"DELETE FROM sources WHERE {clause}", record_id, listed(messages))

    def add_uses(self, answer_id: str, records: Iterable[str]) -> None:
        rows = [(answer_id, record) for record in records]
        self._db.run_many("INSERT OR IGNORE INTO uses VALUES (?, ?)", rows)

    def used_by(self, answer_id: str) -> list[Record]:
        return self.where("id IN (SELECT record FROM uses WHERE answer = ?)", answer_id)

    def users_of(self, record_id: str) -> list[Record]:
        return self.where("id IN (SELECT answer FROM uses WHERE record = ?)", record_id)

    def get(self, record_id: str) -> Record:
        for record in self.where("id = ?", record_id):
            return record
        raise NotFoundError("No record has this id.")

    def all_exist(self, ids: Collection[str]) -> bool:
        """An unconfirmed one does not count, so nothing can be sent with it or be built on it."""
        sql = f"SELECT count(*) FROM records WHERE id IN {ANY_OF} AND +status != 'unconfirmed'"
        found = self._db.value(sql, listed(ids))
        return bool(found == len(set(ids)))

    def all_unconfirmed(self, ids: Iterable[str]) -> bool:
        sql = f"SELECT min(status = 'unconfirmed') FROM records WHERE id IN {ANY_OF}"
        return bool(self._db.value(sql, listed(ids)))

    def with_ids(self, ids: Iterable[str]) -> list[Record]:
        return self.where(f"id IN {ANY_OF} ORDER BY seq", listed(ids))

    def by_seq(self, seqs: Iterable[int]) -> dict[int, Record]:
        rows = self._db.run(f"{SELECT} WHERE seq IN {ANY_OF}", listed(seqs))
        return {row[0]: from_row(row) for row in _heeding(rows)}

    def select(self, kinds: Iterable[Kind], statuses: Iterable[Status]) -> list[Record]:
        return self.where(
            f"kind IN {ANY_OF} AND {STATUS} IN {ANY_OF} ORDER BY timestamp, seq",
            listed(kinds),
            listed(statuses),
        )

    def each(self) -> Iterator[Record]:
        """Every record in the order of writing, without holding them all."""
        last = 0
        while rows := self._db.run(f"{SELECT} WHERE seq > ? ORDER BY seq LIMIT 1000", last):
            yield from map(from_row, checked(rows))
            last = rows[-1][0]

    def said_in(self, conversation: str) -> list[str]:
        sql = "SELECT id FROM records WHERE conversation = ? AND +kind IN ('message', 'document')"
        return self._db.column(sql, conversation)

    def left_over_from(self, conversation: str) -> list[str]:
        """The ids of what was learned there from messages that have since been forgotten."""
        return self._db.column(
            "SELECT id FROM records WHERE conversation = ? AND +kind IN ('preference', 'fact')"
            " AND +origin != 'edited' AND id NOT IN (SELECT record FROM sources)",
            conversation,
        )

    def said_between(self, since: datetime | None, until: datetime | None) -> list[str]:
        """The ids of what was said or given then, and not of what was made from it."""
        return self._db.column(
            "SELECT id FROM records WHERE timestamp BETWEEN ? AND ?"
            " AND (origin IN ('given', 'edited') OR id NOT IN (SELECT record FROM sources))",
            since.timestamp() if since else -math.inf,
            until.timestamp() if until else math.inf,
        )

    def with_gist(self, gist: str) -> list[Record]:
        return self.where("gist = ? AND +status != 'unconfirmed' ORDER BY seq", gist)

    def latest_messages(
        self, conversation: str, limit: int, before: str | None = None
    ) -> list[Record]:
        """The end of a conversation, or what came `before` a message, oldest first."""
        end = "coalesce((SELECT seq FROM records WHERE id = ?), 1 << 62)"
        clause = f"{_IN_CONVERSATION} AND seq < {end} ORDER BY seq DESC LIMIT ?"
        return self.where(clause, conversation, before, limit)[::-1]

    def where(self, clause: str, *parameters: object) -> list[Record]:
        """For the vault's other tables, which alone may write SQL."""
        rows = self._db.run(f"{SELECT} WHERE {clause}", *parameters)
        return [from_row(row) for row in _heeding(rows)]


def _heeding(rows: list[Row]) -> Iterable[Row]:
    """Decoding many rows takes long enough to be worth cancelling."""
    return checked(rows) if len(rows) > _FEW_ROWS else rows
