"""Which summaries exist, and which are out of date.

Triggers note each change, so no writer can forget to, and finding that there is none is free.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from inglenook.records import Record
from inglenook.vault.database import Database
from inglenook.vault.record_rows import STATUS
from inglenook.vault.record_table import ANY_OF, RecordTable, listed

Scope = Literal["topic", "conversation"]

RECENT_MESSAGES = 12  # a prompt holds these whole

_MESSAGE = "+kind = 'message' AND +status = 'current'"
_HELD = f"+kind IN ('preference', 'fact') AND {STATUS} = 'current'"
_HAS_MATTER = {
    "topic": "SELECT 1 FROM topics WHERE topic = changed.name",
    "conversation": f"""SELECT 1 FROM records WHERE conversation = changed.name AND {_MESSAGE}
        LIMIT 1 OFFSET {RECENT_MESSAGES}""",
}


def _mark(scope: Scope, names: str) -> str:
    """Renumbers the mark, so work begun earlier cannot clear it. Nothing forgotten keeps one."""
    return f"""DELETE FROM stale_summaries WHERE scope = '{scope}' AND name IN ({names});
        INSERT INTO stale_summaries (scope, name) SELECT DISTINCT '{scope}', name
        FROM ({names}) AS changed WHERE EXISTS ({_HAS_MATTER[scope]})
        OR EXISTS (SELECT 1 FROM summaries WHERE scope = '{scope}' AND name = changed.name);"""


def _mark_topics_of(ids: str) -> str:
    names = f"SELECT topic AS name FROM records JOIN topics ON record = seq WHERE id IN ({ids})"
    return _mark("topic", names)


_TRIGGERS = {
    "topic_added AFTER INSERT ON topics": _mark("topic", "SELECT new.topic AS name"),
    "topic_removed AFTER DELETE ON topics": _mark("topic", "SELECT old.topic AS name"),
    "conflict_added AFTER INSERT ON conflicts": _mark_topics_of("new.record"),
    "conflict_removed AFTER DELETE ON conflicts": _mark_topics_of("old.record"),
    "profile_changed AFTER UPDATE ON records WHEN new.kind IN ('preference', 'fact')": (
        _mark_topics_of("SELECT new.id UNION SELECT other FROM conflicts WHERE record = new.id")
    ),
    "message_added AFTER INSERT ON records WHEN new.kind = 'message'": (
        _mark("conversation", "SELECT new.conversation AS name")
    ),
    "message_removed AFTER DELETE ON records WHEN old.kind = 'message'": (
        _mark("conversation", "SELECT old.conversation AS name")
    ),
    "message_changed AFTER UPDATE OF text, status ON records WHEN new.kind = 'message'": (
        """UPDATE summaries SET is_spoilt = 1
        WHERE scope = 'conversation' AND name = new.conversation AND through >= new.seq;"""
        + _mark("conversation", "SELECT new.conversation AS name")
    ),
    "summary_edited AFTER UPDATE OF origin ON records WHEN new.kind = 'summary'": "".join(
        _mark(scope, f"SELECT name FROM summaries WHERE record = new.id AND scope = '{scope}'")
        for scope in ("topic", "conversation")
    ),
    "summary_removed AFTER DELETE ON summaries": "".join(
        _mark(scope, f"SELECT old.name AS name WHERE old.scope = '{scope}'")
        for scope in ("topic", "conversation")
    ),
}

SCHEMA: tuple[str, ...] = (
    """CREATE TABLE summaries (
        scope TEXT NOT NULL,
        name TEXT NOT NULL,
        record TEXT UNIQUE REFERENCES records (id) ON DELETE CASCADE,
        through INTEGER NOT NULL,    -- the number of the last message that was read
        is_spoilt INTEGER NOT NULL,  -- whether one of those has been edited since
        PRIMARY KEY (scope, name)
    )""",
    """CREATE TABLE stale_summaries (
        seq INTEGER PRIMARY KEY AUTOINCREMENT,
        scope TEXT NOT NULL,
        name TEXT NOT NULL,
        UNIQUE (scope, name)
    )""",
    f"""INSERT INTO stale_summaries (scope, name) SELECT 'conversation', conversation FROM records
        WHERE {_MESSAGE} GROUP BY conversation HAVING count(*) > {RECENT_MESSAGES}""",
    *(f"CREATE TRIGGER {event} BEGIN {steps} END" for event, steps in _TRIGGERS.items()),
    # A conversation with nothing worth keeping has a row and no record to take that row along.
    """CREATE TRIGGER conversation_removed BEFORE DELETE ON records WHEN old.kind = 'message' BEGIN
        DELETE FROM summaries
        WHERE scope = 'conversation' AND name = old.conversation AND record IS NULL;
    END""",
)


@dataclass(frozen=True, slots=True)
class Mark:
    seq: int
    scope: Scope
    name: str


@dataclass(frozen=True, slots=True)
class Entry:
    summary: Record | None = None
    through: int = 0
    is_spoilt: bool = False


class SummaryTable:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._records = RecordTable(database)

    def stale(self) -> list[Mark]:
        """Time passing fires no trigger, so this first marks the summaries that have expired."""
        expired = f"""SELECT scope, name FROM summaries CROSS JOIN records ON id = record
            WHERE scope = 'topic' AND (origin = 'edited' OR {STATUS} = 'expired') AND EXISTS (
                SELECT 1 FROM sources CROSS JOIN records ON id = message
                WHERE sources.record = summaries.record AND {STATUS} = 'expired')"""
        if self._db.run(expired):
            self._db.run(f"INSERT OR IGNORE INTO stale_summaries (scope, name) {expired}")
        return [Mark(*row) for row in self._db.run("SELECT * FROM stale_summaries ORDER BY seq")]

    def is_marked(self, mark: Mark) -> bool:
        return bool(self._db.run("SELECT 1 FROM stale_summaries WHERE seq = ?", mark.seq))

    def clear(self, mark: Mark) -> None:
        sql = "DELETE FROM stale_summaries WHERE scope = ? AND name = ?"
        self._db.run(sql, mark.scope, mark.name)

    def entry(self, scope: Scope, name: str) -> Entry:
        sql = "SELECT record, through, is_spoilt FROM summaries WHERE scope = ? AND name = ?"
        for record_id, through, is_spoilt in self._db.run(sql, scope, name):
            return Entry(record_id and self._records.get(record_id), through, bool(is_spoilt))
        return Entry()

    def enter(self, mark: Mark, summary_id: str | None, through: int) -> None:
        self._db.run("DELETE FROM summaries WHERE scope = ? AND name = ?", mark.scope, mark.name)
        if summary_id or through:
            row = (mark.scope, mark.name, summary_id, through)
            self._db.run("INSERT INTO summaries VALUES (?, ?, ?, ?, 0)", *row)

    def rewrite(self, summary: Record, terms: str) -> None:
        """Replaces all but its id and its vector, whose removal would make every index reload."""
        fields = ("text", "at", "expires", "sensitive", "metadata")
        self._records.change(summary.id, **{name: getattr(summary, name) for name in fields})
        self._db.run("DELETE FROM sources WHERE record = ?", summary.id)
        self._records.add_sources(summary.id, summary.sources)
        sql = "UPDATE keywords SET terms = ? WHERE rowid = (SELECT seq FROM records WHERE id = ?)"
        self._db.run(sql, terms, summary.id)

    def delete(self, summary_id: str) -> None:
        self._db.run("DELETE FROM records WHERE id = ?", summary_id)

    def on_topics(
        self, topics: Iterable[str], least_weight: float, most: int, *, only_limits: bool = False
    ) -> list[Record]:
        """Current preferences and facts: the hard limits, then those last said."""
        return self._records.where(
            f"""seq IN (SELECT seq FROM records WHERE {_HELD} AND hard_limit >= ?
            AND seq IN (SELECT record FROM topics WHERE topic IN {ANY_OF} AND weight >= ?)
            ORDER BY hard_limit DESC, julianday(coalesce(last_said, at)) DESC, seq DESC LIMIT ?)""",
            only_limits,
            listed(topics),
            least_weight,
            most,
        )

    def maybe_on_style(self, most: int) -> list[Record]:
        """The likeliest to say how to answer. The rest are new, and may not have been read yet."""
        return self._records.where(
            f"""seq IN (SELECT seq FROM records WHERE kind IN ('preference', 'fact')
            AND status = 'current' AND {_HELD} AND subject = 'user'
            ORDER BY stance IS 'style' DESC,
                seq IN (SELECT record FROM topics WHERE topic = 'style') DESC, seq DESC LIMIT ?)""",
            most,
        )

    def last_to_summarise(self, conversation: str, leaving: int = RECENT_MESSAGES) -> int:
        """The number of the message before the last `leaving`, or 0."""
        sql = f"""SELECT seq FROM records WHERE conversation = ? AND {_MESSAGE}
            ORDER BY seq DESC LIMIT 1 OFFSET ?"""
        return int(self._db.value(sql, conversation, leaving) or 0)

    def messages(self, conversation: str, first: int, last: int, most: int) -> dict[int, Record]:
        """By their numbers, in order."""
        sql = f"""SELECT seq FROM records WHERE conversation = ? AND {_MESSAGE}
            AND seq BETWEEN ? AND ? ORDER BY seq LIMIT ?"""
        seqs = self._db.column(sql, conversation, first, last, most)
        return dict(sorted(self._records.by_seq(seqs).items()))
