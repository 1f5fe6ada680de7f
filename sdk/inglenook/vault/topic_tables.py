"""What each profile record is about, and whom and what it mentions."""

from inglenook.vault.database import Database

SCHEMA: tuple[str, ...] = ()


class TopicTables:
    def __init__(self, database: Database) -> None:
        self._db = database
