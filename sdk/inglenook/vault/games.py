"""The messages that open and end a role play, in which nothing that is said is true."""

from inglenook.records import Record
from inglenook.vault.database import Database

_LAPSES_AFTER_SECONDS = 12 * 3600  # few people say when they have stopped playing


class Games:
    def __init__(self, database: Database) -> None:
        self._db = database

    def note(self, message: Record, plays: bool | None) -> None:
        self._db.run("DELETE FROM games WHERE message = ?", message.id)
        if plays is not None:
            row = (message.id, message.conversation, plays)
            self._db.run("INSERT INTO games VALUES (?, ?, ?)", *row)

    def is_under_way(self, message: Record) -> bool:
        return bool(
            self._db.value(
                """SELECT plays AND timestamp > ? FROM games JOIN records ON id = message
                WHERE games.conversation = ? AND seq < (SELECT seq FROM records WHERE id = ?)
                ORDER BY seq DESC LIMIT 1""",
                message.at.timestamp() - _LAPSES_AFTER_SECONDS,
                message.conversation,
                message.id,
            )
        )
