"""Which summaries exist, and what each was made from."""

from inglenook.vault.database import Database

SCHEMA: tuple[str, ...] = ()


class SummaryTable:
    def __init__(self, database: Database) -> None:
        self._db = database
