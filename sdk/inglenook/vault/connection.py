"""A SQLCipher connection that fails loudly, with an error that names the cause."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlcipher3

from inglenook.errors import StoreError
from inglenook.progress import checkpoint, is_cancelled
from inglenook.vault import faults
from inglenook.vault.faults import BUSY_SECONDS, NAME

Row = tuple[Any, ...]

_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # macOS's plain fsync does not reach the disk
    "temp_store = MEMORY",  # temporary files are not encrypted
    "secure_delete = ON",
    "foreign_keys = ON",
    "cache_size = -49152",  # in KiB; a page that is not in the cache must be decrypted again
)
_PAGES_PER_STEP = 1024
_INSTRUCTIONS_PER_LOOK = 20_000  # each look must take the GIL
_BUSY_SLICE_MILLISECONDS = 250


class Connection:
    """`title` begins each error's message. It is for one thread at a time."""

    def __init__(self, folder: Path, key: bytes, title: str) -> None:
        self._folder = folder
        self._title = title
        self.lineage = object()
        self._changes_at_begin: int | None = None
        self._is_open = False
        self._broken: str | None = None
        try:
            self._raw = sqlcipher3.connect(
                f"{(folder / NAME).as_uri()}?mode=rw",
                uri=True,
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlcipher3.DatabaseError as error:
            raise faults.explained(error, self._folder, self._title) from error
        try:
            self._unlock(key)
        except BaseException:
            self.close()
            raise
        self._is_open = True

    def _unlock(self, key: bytes) -> None:
        self._raw.execute("PRAGMA cipher_log_level = NONE")
        # Unlike `execute`, this keeps no copy of the statement, and so none of the key.
        self._raw.executescript(f"PRAGMA key = \"x'{key.hex()}'\"")
        if not self._is_sound():
            raise StoreError("This build of SQLite cannot encrypt, so the store was not opened.")
        for setting in _SETTINGS:
            self.run(f"PRAGMA {setting}")

    @property
    def in_transaction(self) -> bool:
        return bool(self._raw.in_transaction)

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        with self._explaining():
            rows = list(self._raw.execute(sql, parameters))
        if rows or not self.in_transaction:  # for the rest, once at `commit` is enough
            self._raise_if_broken()
        return rows

    def run_when_free(self, sql: str) -> list[Row]:
        """For a statement that needs the write lock. The wait for it can be cancelled."""
        deadline = time.monotonic() + BUSY_SECONDS
        self._raw.execute(f"PRAGMA busy_timeout = {_BUSY_SLICE_MILLISECONDS}")
        try:
            while True:
                try:
                    return self.run(sql)
                except faults.BusyError:
                    if time.monotonic() > deadline:
                        raise
                checkpoint()
        finally:
            with suppress(sqlcipher3.DatabaseError):
                self._raw.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Cancelling stops a statement midway. One that is not in a transaction may have held."""
        self._raw.set_progress_handler(is_cancelled, _INSTRUCTIONS_PER_LOOK)
        try:
            yield
        finally:
            with suppress(sqlcipher3.ProgrammingError):  # a callback has closed it
                self._raw.set_progress_handler(None, 0)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explaining():
            self._raw.executemany(sql, rows)
        if not self.in_transaction:
            self._raise_if_broken()

    def begin(self, *, writes: bool) -> None:
        if writes:
            self.run_when_free("BEGIN IMMEDIATE")
        else:
            self.run("BEGIN")
        self._changes_at_begin = self._raw.total_changes

    def commit(self) -> None:
        self._raise_if_broken()
        self.run("COMMIT")
        self._changes_at_begin = None

    def roll_back(self) -> None:
        with suppress(sqlcipher3.DatabaseError):  # what led here matters more
            if self._changes_at_begin not in (None, self._raw.total_changes):
                self.lineage = object()
            self._changes_at_begin = None
            self._raw.rollback()

    def copy_to(self, target: "Connection", on_pages: Callable[[int, int], object]) -> None:
        """Copies one state of the database over `target`, while other connections write."""
        target.run("PRAGMA journal_mode = OFF")  # a copy that fails is thrown away
        self.run("BEGIN")
        self.run("PRAGMA user_version")  # the first read fixes the state

        def step(_: int, left: int, total: int) -> None:
            self._raise_if_broken()
            on_pages(total - left, total)

        with target._explaining():
            self._raw.backup(target._raw, pages=_PAGES_PER_STEP, progress=step)
        self.roll_back()

    def try_rekey(self, key: bytes) -> None:
        """One transaction. SQLCipher can report success falsely, so close this and try `key`."""
        with suppress(sqlcipher3.DatabaseError):
            self._raw.executescript(f"PRAGMA rekey = \"x'{key.hex()}'\"")

    def close(self) -> None:
        self._raw.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        if self._broken:
            self._raise_if_broken()
        try:
            yield
        except (sqlcipher3.IntegrityError, sqlcipher3.ProgrammingError, MemoryError):
            self._raise_if_broken()  # a damaged page can pass for any of these
            raise
        except sqlcipher3.DatabaseError as error:
            if faults.code_of(error) == "SQLITE_INTERRUPT":
                checkpoint()
                raise KeyboardInterrupt from None  # it was raised in the handler, and swallowed
            # The first page was readable when this opened, and is the first that is read again.
            if self._is_open and faults.code_of(error) == "SQLITE_NOTADB":
                self._broken = faults.ROTATED
            self._raise_if_broken()
            raise faults.explained(error, self._folder, self._title) from error

    def _raise_if_broken(self) -> None:
        """SQLCipher hands over zeros for a page that fails its HMAC, and only its status tells."""
        if not self._broken and not self._is_sound():
            self._broken = faults.DAMAGED
        if self._broken:
            kind = faults.DamageError if self._broken == faults.DAMAGED else StoreError
            raise kind(f"{self._title} {self._broken}.") from None

    def _is_sound(self) -> bool:
        return bool(self._raw.execute("PRAGMA cipher_status").fetchall() == [("1",)])
