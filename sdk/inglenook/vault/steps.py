"""The steps of chats whose history a client keeps and resends. They hold keyed digests, no words.

A step outlives its forgotten question, as a tombstone does, so that the turn can be left out.
"""

import time
from dataclasses import astuple, dataclass, field, replace

from inglenook.vault.database import Database
from inglenook.vault.digests import digester

SCHEMA = (
    """CREATE TABLE steps (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        parent INTEGER,
        thread TEXT NOT NULL,       -- the ledger's name for every branch of one chat
        conversation TEXT NOT NULL,
        asked TEXT NOT NULL,
        question TEXT REFERENCES records (id) ON DELETE SET NULL,
        answered TEXT,
        answer TEXT REFERENCES records (id) ON DELETE SET NULL,
        entry INTEGER,              -- its exchange, if the server replied
        at REAL NOT NULL
    )""",
    *(
        f"CREATE INDEX steps_by_{column} ON steps ({column})"
        for column in ("conversation", "asked", "question", "answered", "answer")
    ),
    # Hashes of overlapping phrases would give a text back, so these go with their message.
    """CREATE TABLE phrases (
        message TEXT NOT NULL UNIQUE REFERENCES records (id) ON DELETE CASCADE,
        hashes BLOB NOT NULL
    )""",
)

_COLUMNS = "seq, parent, thread, conversation, asked, question, answered, answer, entry, at"
_HAS_EXCHANGE = """EXISTS (SELECT 1 FROM exchanges JOIN records ON id = exchanges.question
    WHERE exchanges.entry = steps.entry AND status != 'retracted')"""


@dataclass(frozen=True, slots=True)
class Step:
    """A user's message or a set of tool results, and the reply that the client was given."""

    seq: int | None
    parent: int | None
    thread: str
    conversation: str
    asked: str
    question: str | None
    answered: str | None = None
    answer: str | None = None
    entry: int | None = None
    at: float = field(default_factory=time.time)


class Steps:
    def __init__(self, database: Database) -> None:
        self._db = database

    def digest(self, text: str) -> str:
        return digester(self._db, "step")(text.encode(errors="replace"))

    def add(self, step: Step) -> Step:
        sql = f"INSERT INTO steps ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING seq"
        return replace(step, seq=self._db.value(sql, *astuple(step)))

    def note_exchange(self, step: Step, entry: int) -> None:
        self._db.run("UPDATE steps SET entry = ? WHERE seq = ?", entry, step.seq)

    def note_reply(self, step: Step, answered: str, answer_id: str) -> None:
        self._db.run(
            "UPDATE steps SET answered = ?, answer = (SELECT id FROM records WHERE id = ?)"
            " WHERE seq = ?",
            answered,
            answer_id,
            step.seq,
        )

    def like(self, asked: str, answered: str | None, since: float, most: int) -> list[Step]:
        """The latest with this very reply, then those with another that were taken `since`."""
        return self._where(
            "asked = ?1 AND (answered = ?2 OR at >= ?3)"
            " ORDER BY coalesce(answered = ?2, 0) DESC, seq DESC LIMIT ?4",
            *(asked, answered, since, most),
        )

    def repeats_of(self, asked: str, parent: Step | None, since: float) -> list[Step]:
        """Earlier attempts at one step, latest first. An opening counts only if taken `since`."""
        stands = "asked = ?1 AND (SELECT status FROM records WHERE id = question) = 'current'"
        if parent is None:
            return self._where(
                f"{stands} AND parent IS NULL AND at >= ?2 ORDER BY seq DESC", asked, since
            )
        return self._where(
            f"""{stands} AND (parent = ?2 OR parent IN (
                SELECT seq FROM steps WHERE question = ?3 AND asked = ?4)) ORDER BY seq DESC""",
            *(asked, parent.seq, parent.question, parent.asked),
        )

    def lineage(self, step: Step) -> list[Step]:
        """Its ancestors and itself, oldest first."""
        return self._where(
            """seq IN (WITH RECURSIVE line (id) AS (
                SELECT ? UNION SELECT parent FROM steps JOIN line ON seq = id
            ) SELECT id FROM line) ORDER BY seq""",
            step.seq,
        )

    def is_latest(self, step: Step) -> bool:
        """Whether its conversation has gone on to no other question."""
        sql = "SELECT 1 FROM steps WHERE conversation = ? AND seq > ? AND question != ? LIMIT 1"
        return not self._db.run(sql, step.conversation, step.seq, step.question or "")

    def answers_between(self, first: Step, last: Step) -> list[str]:
        """Those in the conversation of `last`, from `first` up to but without it."""
        return self._db.column(
            "SELECT answer FROM steps WHERE conversation = ? AND seq >= ? AND seq < ?"
            " AND answer IS NOT NULL",
            last.conversation,
            first.seq,
            last.seq,
        )

    def stayed_here(self, asked: str, answered: str | None) -> bool:
        """Whether either side is known, and only from turns that are not the server's history."""
        return any(
            self._db.value(f"SELECT NOT max({_HAS_EXCHANGE}) FROM steps WHERE {side} = ?", digest)
            for side, digest in (("asked", asked), ("answered", answered))
        )

    def was_forgotten(self, asked: str) -> bool:
        sql = "SELECT max(question) IS NULL AND count(*) FROM steps WHERE asked = ?"
        return bool(self._db.value(sql, asked))

    def add_phrases(self, message_id: str, hashes: bytes) -> None:
        sql = "REPLACE INTO phrases SELECT id, ? FROM records WHERE id = ?"
        self._db.run(sql, hashes, message_id)

    def phrases(self, messages: int) -> dict[str, bytes]:
        """Those of the latest `messages`, by their ids."""
        sql = "SELECT message, hashes FROM phrases ORDER BY rowid DESC LIMIT ?"
        return dict(self._db.run(sql, messages))

    def _where(self, clause: str, *parameters: object) -> list[Step]:
        rows = self._db.run(f"SELECT {_COLUMNS} FROM steps WHERE {clause}", *parameters)
        return [Step(*row) for row in rows]
