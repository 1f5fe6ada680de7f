"""Where messages stand in their conversations, and in time."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from inglenook.vault.database import Database
from inglenook.vault.numbers import Numbers, numbers
from inglenook.vault.record_table import ANY_OF, listed

_BESIDE = """(SELECT seq FROM records WHERE conversation = own.conversation AND seq {} own.seq
    AND +kind = 'message' AND +status = 'current' ORDER BY seq {} LIMIT 1)"""
_AROUND = f"""SELECT own.seq, own.subject, substr(own.at, 1, 10) || coalesce(own.conversation, ''),
        instr(own.text, '?'), earlier.seq, earlier.subject, later.seq, later.subject
    FROM records AS own
    LEFT JOIN records AS earlier ON earlier.seq = {_BESIDE.format("<", "DESC")}
    LEFT JOIN records AS later ON later.seq = {_BESIDE.format(">", "ASC")}
    WHERE own.seq IN {ANY_OF} AND +own.kind = 'message'"""


class Placed(NamedTuple):
    """A message and its neighbours, by number. Those of one `sitting` share a chat and a day."""

    seq: int
    speaker: str
    sitting: str
    asks: int
    before: int | None
    speaker_before: str
    after: int | None
    speaker_after: str


class Surroundings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def around(self, seqs: Iterable[int]) -> list[Placed]:
        """Those of `seqs` that are messages."""
        return list(map(Placed._make, self._db.run(_AROUND, listed(seqs))))

    def said_between(self, start: datetime, end: datetime) -> Numbers:
        sql = """SELECT group_concat(seq) FROM records INDEXED BY records_by_kind
            WHERE kind = 'message' AND status = 'current' AND timestamp >= ? AND timestamp < ?"""
        return numbers(self._db.value(sql, start.timestamp(), end.timestamp()))
