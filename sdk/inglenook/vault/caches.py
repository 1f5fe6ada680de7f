"""What is slow to compute and can always be computed again. Every erasure empties it."""

from inglenook.vault.database import Database

SCHEMA = ("CREATE TABLE caches (name TEXT PRIMARY KEY, stamp TEXT NOT NULL, data BLOB NOT NULL)",)

_MAX_BACKED_UP_BYTES = 2**20


class Caches:
    """A name holds one value, and its `stamp` says what that was computed from."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def epoch(self) -> int:
        """Take it before reading what a value is computed from, and hand it to `put`."""
        return int(self._db.value("SELECT erasures FROM state"))

    def holds(self, name: str, stamp: str) -> bool:
        return bool(self._db.run("SELECT 1 FROM caches WHERE name = ? AND stamp = ?", name, stamp))

    def get(self, name: str, stamp: str) -> bytes | None:
        sql = "SELECT data FROM caches WHERE name = ? AND stamp = ?"
        data: bytes | None = self._db.value(sql, name, stamp)
        return data

    def put(self, name: str, stamp: str, data: bytes, *, epoch: int | None = None) -> bool:
        """Stores nothing, and returns False, if anything has been erased since `epoch`.

        Leave `epoch` out only inside the transaction that read what `data` was computed from.
        """
        with self._db.writing():
            if is_fresh := epoch in (None, self.epoch()):
                self._db.run("REPLACE INTO caches VALUES (?, ?, ?)", name, stamp, data)
        return is_fresh

    def clear(self) -> None:
        self._db.run("DELETE FROM caches")

    def shed(self) -> None:
        """Shrinks a backup's copy of the store by the values that would dwarf the rest."""
        sql = "DELETE FROM caches WHERE length(data) > ? RETURNING name"
        self._db.run("PRAGMA secure_delete = OFF")  # the file is rewritten whole
        if self._db.run(sql, _MAX_BACKED_UP_BYTES):
            with self._db.interruptible():
                self._db.run("VACUUM")
