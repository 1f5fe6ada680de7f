"""One database, shared by threads, with transactions."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from inglenook.calls import refusal
from inglenook.progress import POLL_SECONDS, checkpoint
from inglenook.vault.connection import Connection, Row
from inglenook.vault.faults import BUSY_SECONDS, NAME, DamageError

__all__ = ["NAME", "Database", "Row"]


class Database:
    """`title` begins each error's message."""

    def __init__(self, folder: Path, data_key: bytes, title: str | None = None) -> None:
        self.folder = folder
        self.data_key = data_key
        self.title = title or f"The store at {folder}"
        self._lock = threading.RLock()
        self._closed = self._locked = False
        self._connection = Connection(folder, data_key, self.title)

    @property
    def lineage(self) -> object:
        """It changes when something that could have been read is taken back."""
        return self._connection.lineage

    def run(self, sql: str, *parameters: object) -> list[Row]:
        with self._held():
            return self._connection.run(sql, parameters)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._held():
            self._connection.run_many(sql, rows)

    def run_when_free(self, sql: str) -> list[Row]:
        with self._held():
            return self._connection.run_when_free(sql)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """For long statements. Commit outside it, or a write could both hold and be cancelled."""
        with self._held(), self._connection.interruptible():
            yield

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.column(sql, *parameters)), None)

    def reading(self) -> AbstractContextManager[None]:
        """Everything inside sees one state of the store."""
        return self._transaction(writes=False)

    def writing(self) -> AbstractContextManager[None]:
        """Everything inside is stored durably, or nothing is."""
        return self._transaction(writes=True)

    def truncate_log(self) -> bool:
        """Empties the write-ahead log; False if other processes kept it in use throughout."""
        deadline = time.monotonic() + BUSY_SECONDS
        # SQLite waits for readers and writers, but gives up at once on another checkpoint.
        while self.run_when_free("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            checkpoint()
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
        return True

    def copy_to(
        self, folder: Path, key: bytes, title: str, on_pages: Callable[[int, int], object]
    ) -> None:
        """Makes a copy in `folder`, encrypted under `key`. Other threads carry on meanwhile."""
        (folder / NAME).touch(mode=0o600)
        with closing(self._another()) as source, closing(Connection(folder, key, title)) as target:
            source.copy_to(target, on_pages)

    def rekey(self, key: bytes) -> bool:
        """Encrypts every page under `key`, or none. Other connections then read and write none."""
        with self._held():
            with closing(self._another()) as spare:
                spare.try_rekey(key)
            try:
                rekeyed = Connection(self.folder, key, self.title)
            except DamageError:
                return False
            self._connection.close()
            self._connection, self.data_key = rekeyed, key
        return True

    def take_over(self, other: "Database") -> None:
        """Carries on with the connection and key of `other`, which must not be used again."""
        with self._lock:
            self._connection.close()
            self._connection, self.data_key = other._connection, other.data_key
            self._closed = self._locked = False

    def close(self, *, locked: bool = False) -> None:
        with self._lock:
            self._closed, self._locked = True, locked
            self.data_key = b""
            self._connection.close()

    def _another(self) -> Connection:
        with self._held():
            self.run("PRAGMA user_version")  # says so if the key has been rotated
            return Connection(self.folder, self.data_key, self.title)

    @contextmanager
    def _transaction(self, *, writes: bool) -> Iterator[None]:
        with self._held():
            if self._connection.in_transaction:
                yield
                return
            try:
                self._connection.begin(writes=writes)
                yield
                with self._held():  # a callback may have locked it meanwhile
                    self._connection.commit()
            finally:
                self._connection.roll_back()

    @contextmanager
    def _held(self) -> Iterator[None]:
        while not self._lock.acquire(timeout=POLL_SECONDS):
            checkpoint()
        try:
            if self._closed:
                raise refusal(locked=self._locked)
            yield
        finally:
            self._lock.release()
