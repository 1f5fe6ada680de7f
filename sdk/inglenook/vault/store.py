"""Creating and opening a store: a private folder with a key file and a database."""

import os
import secrets
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Lock

from inglenook import checks
from inglenook.calls import Calls, refusal
from inglenook.errors import CancelledError, StoreError
from inglenook.progress import checkpoint, current_pace, unreported
from inglenook.vault import database, keychain, keyfile, slots
from inglenook.vault.caches import Caches
from inglenook.vault.checkup import Checkup
from inglenook.vault.conversations import Conversations
from inglenook.vault.database import Database
from inglenook.vault.erasure import Eraser
from inglenook.vault.exchanges import Exchanges
from inglenook.vault.faults import file_errors
from inglenook.vault.files import Files
from inglenook.vault.games import Games
from inglenook.vault.index_tables import IndexTables
from inglenook.vault.keys import Keys
from inglenook.vault.ledger import Ledger
from inglenook.vault.migrations import migrate
from inglenook.vault.pending import Pending
from inglenook.vault.record_table import RecordTable
from inglenook.vault.revisions import Revisions
from inglenook.vault.scratch import scratch_folder, sweep, sync_file
from inglenook.vault.slots import Secrets
from inglenook.vault.steps import Steps
from inglenook.vault.summary_table import SummaryTable
from inglenook.vault.surroundings import Surroundings
from inglenook.vault.tombstones import Tombstones
from inglenook.vault.topic_tables import TopicTables
from inglenook.vault.transfer import Transfer
from inglenook.vault.turns import Turns
from inglenook.vault.unlocking import read_keys, unlock

# Puts a database, encrypted under the given key, into the given folder.
Fill = Callable[[Path, bytes], object]


class Vault:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._switching = Lock()
        self.calls = Calls()
        self.reading, self.writing, self.close = db.reading, db.writing, db.close
        self.folder, self.copy_to = db.folder, db.copy_to
        self.keys = Keys(db.folder, db, self.calls)
        self.checkup = Checkup(db)
        self.records = RecordTable(db)
        self.conversations = Conversations(db)
        self.index = IndexTables(db)
        self.surroundings = Surroundings(db)
        self.topics = TopicTables(db)
        self.summaries = SummaryTable(db)
        self.revisions = Revisions(db, self.records)
        self.games = Games(db)
        self.pending = Pending(db)
        self.ledger = Ledger(db)
        self.exchanges = Exchanges(db)
        self.turns = Turns(db)
        self.steps = Steps(db)
        self.tombstones = Tombstones(db)
        self.caches = Caches(db)
        self.files = Files(db)
        self.transfer = Transfer(db)
        self.eraser = Eraser(db, self.records, self.index, self.ledger, self.tombstones)

    @classmethod
    def create(
        cls, path: str | os.PathLike[str], given: Secrets, fill: Fill | None = None
    ) -> "Vault":
        folder, in_hand = _folder(path), given.in_hand()
        data_key, store_id = secrets.token_bytes(slots.KEY_BYTES), secrets.token_hex(16)
        with file_errors(folder):
            refuse_if_taken(folder)
            checkpoint()
            if given.keychain:
                in_hand["keychain"] = keychain.enrol(store_id)
            try:
                keys = keyfile.KeyFile.wrapping(data_key, in_hand, store_id)
                _build(folder, keys, data_key, fill)
            except CancelledError:
                if given.keychain:
                    keychain.discard(store_id)
                raise
        return cls(Database(folder, data_key))

    @classmethod
    def open(cls, path: str | os.PathLike[str], given: Secrets) -> "Vault":
        folder, measure = _folder(path), current_pace().meter("Unlocking")
        measure(0, 1)
        db = unlock(folder, given)
        try:
            measure(1, 1)
            sweep(db.folder)
            migrate(db)
            vault = cls(db)
            vault.ledger.expire()
            vault.eraser.purge()
        except BaseException:
            db.close()
            raise
        return vault

    def shut(self) -> None:
        """Drops the key and the connection of a vault whose `calls` have been halted."""
        with self._switching:
            if self.calls.is_locked or self.calls.is_closed:  # or else it has been unlocked since
                self._db.close(locked=not self.calls.is_closed)

    def reopen(self, given: Secrets) -> None:
        """Every table carries on with the new connection. If it is open, only checks `given`."""
        if self.calls.is_closed:
            raise refusal(locked=False)
        fresh = Vault.open(self.folder, given)
        with self._switching:
            if self.calls.is_locked:
                self._db.take_over(fresh._db)
                self.calls.resume()
                return
        fresh.close()
        self.calls.raise_unless_open()


def unlock_methods(path: str | os.PathLike[str]) -> list[slots.Method]:
    """What would open the store at `path`; this needs no secret."""
    return sorted(read_keys(_folder(path)).slots)


def _folder(path: object) -> Path:
    return checks.path(path, "The store's path")


def refuse_if_taken(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise StoreError(f"{folder} already exists, and creating a store never overwrites.")


def _build(folder: Path, keys: keyfile.KeyFile, data_key: bytes, fill: Fill | None) -> None:
    """Builds the store aside and renames it, so that of two creators exactly one wins."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder.parent) as staging:
        (staging / database.NAME).touch(mode=0o600)
        if fill:
            fill(staging, data_key)
        with closing(Database(staging, data_key, f"The store at {folder}")) as db, unreported():
            migrate(db)
        sync_file(staging / database.NAME)
        keyfile.write(staging, keys)
        current_pace().meter("Creating the store")(1, 1)
        try:
            if folder.is_dir():
                folder.rmdir()  # only if empty; Windows cannot rename onto a folder
            staging.rename(folder)
        except OSError:
            refuse_if_taken(folder)
            raise
        keyfile.sync_folder(folder.parent)
