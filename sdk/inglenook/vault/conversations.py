"""Conversations as the user saw them."""

from datetime import datetime

from inglenook.records import Conversation, Record
from inglenook.vault.database import Database
from inglenook.vault.record_table import RecordTable

_TITLE_CHARS = 60
_OPENING_CHARS = 2000  # enough to get past any white space
# A correction is stored as the user's message, but was typed into no chat.
_SEEN = """+kind = 'message' AND +status = 'current' AND role IN ('user', 'assistant')
    AND (metadata ->> 'feedback' IS NOT 'correction' OR metadata ->> 'answer' IS NULL)"""
_OF_TALK = f"FROM records WHERE conversation = talk AND {_SEEN}"
_LATEST = f"""SELECT talk, messages,
    (SELECT substr(text, 1, {_OPENING_CHARS}) {_OF_TALK} ORDER BY role != 'user', seq LIMIT 1),
    (SELECT at {_OF_TALK} ORDER BY timestamp LIMIT 1),
    (SELECT at {_OF_TALK} ORDER BY timestamp DESC LIMIT 1)
    FROM (SELECT conversation AS talk, count(*) AS messages, max(timestamp) AS updated,
        max(seq) AS last FROM records WHERE conversation IS NOT NULL AND {_SEEN}
        GROUP BY conversation ORDER BY updated DESC, last DESC LIMIT ?)
    ORDER BY updated DESC, last DESC"""


class Conversations:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._records = RecordTable(database)

    def latest(self, limit: int | None) -> list[Conversation]:
        return [
            Conversation(
                id=name,
                title=_title(opening),
                started=datetime.fromisoformat(started),
                updated=datetime.fromisoformat(updated),
                messages=messages,
            )
            for name, messages, opening, started, updated in self._db.run(_LATEST, limit or -1)
        ]

    def messages(self, conversation: str) -> list[Record]:
        return self._records.where(f"conversation = ? AND {_SEEN} ORDER BY seq", conversation)


def _title(opening: str) -> str:
    """Made on each reading, so that it cannot outlive the message that it quotes."""
    line = " ".join(opening.split())
    if len(line) <= _TITLE_CHARS:
        return line
    words, _, _ = line[:_TITLE_CHARS].rpartition(" ")
    return f"{words if len(words) > _TITLE_CHARS // 2 else line[: _TITLE_CHARS - 1]}…"
