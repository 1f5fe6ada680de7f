"""Records with all that ties them to one another, on their way out of a store or into one."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from inglenook.progress import checked
from inglenook.records import Record
from inglenook.vault.database import Database
from inglenook.vault.record_table import ANY_OF, RecordTable, listed

Link = Literal["source", "use", "conflict", "successor"]

# A summary that the user has not edited is only a view, which the other store makes anew.
_PORTABLE = "(origin != 'derived' OR version_of IS NOT NULL)"
_PAGE = f"""SELECT seq, version_of,
    (SELECT json_group_array(DISTINCT coalesce(sources.message, used.id)) FROM uses
        JOIN records AS used ON used.id = uses.record
        LEFT JOIN sources ON used.origin = 'derived' AND sources.record = used.id
        WHERE answer = records.id),
    (SELECT json_group_object(name, category) FROM names WHERE record = records.id),
    (SELECT plays FROM games WHERE message = records.id),
    NOT EXISTS (SELECT 1 FROM pending WHERE record = records.id AND +task IN ('learn', 'revise'))
    FROM records WHERE seq > ? AND {_PORTABLE} ORDER BY seq LIMIT 100"""
_BOTH_CURRENT = "(SELECT count(*) FROM records WHERE id IN (?1, ?2) AND +status = 'current') = 2"
_LINKS: dict[Link, str] = {
    "source": "INSERT OR IGNORE INTO sources VALUES (?1, ?2)",
    "use": "INSERT OR IGNORE INTO uses VALUES (?1, ?2)",
    "conflict": f"""INSERT OR IGNORE INTO conflicts
        SELECT * FROM (VALUES (?1, ?2), (?2, ?1)) WHERE {_BOTH_CURRENT}""",
    "successor": "UPDATE records SET replaced_by = ?2 WHERE id = ?1",
}


@dataclass(frozen=True, slots=True)
class Standing:
    """What a store knows of a record beyond its fields. `plays` opens or ends a role play."""

    version_of: str | None = None
    uses: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    plays: bool | None = None
    learned: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """Only one from another store has a `standing`."""

    record: Record
    standing: Standing | None = None


class Transfer:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._records = RecordTable(database)

    def count(self) -> int:
        return int(self._db.value(f"SELECT count(*) FROM records WHERE {_PORTABLE}"))

    def entries(self) -> Iterator[Entry]:
        """In the order of writing, which is the order of a conversation."""
        seq = 0
        while rows := self._db.run(_PAGE, seq):
            records = self._records.by_seq(row[0] for row in rows)
            for seq, head, uses, names, plays, learned in checked(rows):
                used, plays = tuple(json.loads(uses)), None if plays is None else bool(plays)
                yield Entry(
                    records[seq], Standing(head, used, json.loads(names), plays, bool(learned))
                )

    def held(self, ids: Iterable[str]) -> set[str]:
        return set(self._db.column(f"SELECT id FROM records WHERE id IN {ANY_OF}", listed(ids)))

    def versions_of(self, record_id: str) -> list[Record]:
        return self._records.where("version_of = ?", record_id)

    def has_a_profile(self) -> bool:
        sql = "SELECT 1 FROM records WHERE kind IN ('preference', 'fact') LIMIT 1"
        return bool(self._db.run(sql))

    def link(self, link: Link, record_id: str, target: str) -> bool:
        """False if either is not here."""
        if is_possible := self._records.all_exist([record_id, target]):
            self._db.run(_LINKS[link], record_id, target)
        return is_possible

    def restore(self, record: Record, standing: Standing) -> None:
        """Sets what learning had left behind, for a record that has just been written."""
        if record.status == "unconfirmed":
            return
        names = [(record.id, *name) for name in standing.names.items()]
        self._db.run_many("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", names)
        if standing.learned:
            sql = "DELETE FROM pending WHERE record = ? AND +task IN ('learn', 'revise')"
            self._db.run(sql, record.id)
        if standing.plays is not None:
            row = (record.id, record.conversation, standing.plays)
            self._db.run("INSERT INTO games VALUES (?, ?, ?)", *row)
        is_a_view = record.kind == "summary" and {"title", "stamp"} <= record.metadata.keys()
        if is_a_view and record.status == "current":  # so that it lapses when its sources change
            scope = "conversation" if record.conversation else "topic"
            name = record.conversation or str(record.metadata.get("topic"))
            sql = "INSERT OR IGNORE INTO summaries VALUES (?, ?, ?, 0, 0)"
            self._db.run(sql, scope, name, record.id)
