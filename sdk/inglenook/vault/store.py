"""Creating and opening a store: a private folder with a key file and a database."""

import os
import secrets
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from inglenook import checks
from inglenook.errors import InputError, StoreError, UnlockError
from inglenook.vault import database, keychain, keyfile, slots
from inglenook.vault.database import Database, file_errors
from inglenook.vault.erasure import Eraser
from inglenook.vault.exchanges import Exchanges
from inglenook.vault.games import Games
from inglenook.vault.index_tables import IndexTables
from inglenook.vault.keys import Keys
from inglenook.vault.ledger import Ledger
from inglenook.vault.migrations import migrate
from inglenook.vault.pending import Pending
from inglenook.vault.record_table import RecordTable
from inglenook.vault.revisions import Revisions
from inglenook.vault.slots import Secrets
from inglenook.vault.summary_table import SummaryTable
from inglenook.vault.tombstones import Tombstones
from inglenook.vault.topic_tables import TopicTables


class Vault:
    def __init__(self, db: Database) -> None:
        self.reading, self.writing, self.close = db.reading, db.writing, db.close
        self.keys = Keys(db.folder, db)
        self.records = RecordTable(db)
        self.index = IndexTables(db)
        self.topics = TopicTables(db)
        self.summaries = SummaryTable(db)
        self.revisions = Revisions(db, self.records)
        self.games = Games(db)
        self.pending = Pending(db)
        self.ledger = Ledger(db)
        self.exchanges = Exchanges(db)
        self.tombstones = Tombstones(db)
        self.eraser = Eraser(db, self.records, self.index, self.ledger, self.tombstones)

    @classmethod
    def create(cls, path: str | os.PathLike[str], given: Secrets) -> "Vault":
        folder, in_hand = _folder(path), given.in_hand()
        data_key, store_id = secrets.token_bytes(slots.KEY_BYTES), secrets.token_hex(16)
        with file_errors(folder):
            refuse_if_taken(folder)
            if given.keychain:
                in_hand["keychain"] = keychain.enrol(store_id)
            wrapped = {
                method: slots.wrap(data_key, method, secret, store_id)
                for method, secret in in_hand.items()
            }
            _build(folder, keyfile.KeyFile(store_id=store_id, slots=wrapped), data_key)
        return cls(Database(folder, data_key))

    @classmethod
    def open(cls, path: str | os.PathLike[str], given: Secrets) -> "Vault":
        folder = _folder(path)
        data_key = _data_key(folder, given)
        _refuse_if_emptied(folder)
        db = Database(folder, data_key)
        try:
            migrate(db)
            vault = cls(db)
            vault.ledger.expire()
            vault.eraser.purge()
        except BaseException:
            db.close()
            raise
        return vault


def unlock_methods(path: str | os.PathLike[str]) -> list[slots.Method]:
    """What would open the store at `path`; this needs no secret."""
    return sorted(_read_keys(_folder(path)).slots)


def _folder(path: object) -> Path:
    return checks.path(path, "The store's path")


def refuse_if_taken(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise StoreError(f"{folder} already exists, and creating a store never overwrites.")


def _refuse_if_emptied(folder: Path) -> None:
    """SQLite would take an empty file for a new database, and write to it."""
    path = folder / database.NAME
    if not path.is_file() or path.stat().st_size == 0:
        raise StoreError(f"The store at {folder} is damaged: {database.NAME} is missing or empty.")


def _build(folder: Path, keys: keyfile.KeyFile, data_key: bytes) -> None:
    """Builds the store aside and renames it, so that of two creators exactly one wins."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=".creating-", dir=folder.parent))
    try:
        (staging / database.NAME).touch(mode=0o600)
        with closing(Database(staging, data_key)) as db:
            migrate(db)
        keyfile.write(staging, keys)
        try:
            if folder.is_dir():
                folder.rmdir()  # only if empty; Windows cannot rename onto a folder
            staging.rename(folder)
        except OSError:
            refuse_if_taken(folder)
            raise
        keyfile.sync_folder(folder.parent)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _read_keys(folder: Path) -> keyfile.KeyFile:
    with file_errors(folder):
        if not folder.exists():
            raise StoreError(f"There is no store at {folder}.")
        if (folder / keyfile.NAME).is_file():
            return keyfile.read(folder)
        if (folder / database.NAME).is_file():
            raise StoreError(f"The store at {folder} is damaged: {keyfile.NAME} is missing.")
        raise StoreError(f"{folder} is not an Inglenook store.")


def _data_key(folder: Path, given: Secrets) -> bytes:
    in_hand = given.in_hand()
    if len(in_hand) + given.keychain > 1:
        raise InputError("Give only one secret to open a store.")
    keys = _read_keys(folder)
    method: slots.Method = next(iter(in_hand), "keychain")
    if method not in keys.slots:
        ways = " or ".join(sorted(keys.slots))
        raise UnlockError(f"This store opens with its {ways}, not a {method}.".replace("_", " "))
    secret = in_hand.get(method)
    if secret is None:
        secret = keychain.fetch(keys.store_id)
    return slots.unwrap(keys.slots[method], method, secret, keys.store_id)
