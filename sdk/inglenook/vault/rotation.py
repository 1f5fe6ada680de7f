"""Replacing the data key, so that every secret opens the store at every instant.

First the key file gains the new key, wrapped under the old. Then the database is re-encrypted in
one transaction. Last, a key file that knows nothing of the old key replaces it.
"""

import secrets

from inglenook.errors import InputError, StoreError
from inglenook.progress import Pace, checkpoint, uninterrupted
from inglenook.vault import faults, keychain, keyfile, slots
from inglenook.vault.checkup import Checkup
from inglenook.vault.database import NAME, Database
from inglenook.vault.keyfile import KeyFile
from inglenook.vault.slots import Method
from inglenook.vault.unlocking import unwrap

_TASK = "Rotating the key"
_NOT_REKEYED = "could not be re-encrypted: it is busy, or the disk reported an error"


def rotate(database: Database, in_hand: dict[Method, bytes], pace: Pace) -> str | None:
    """Call it with the key file locked. Returns a new recovery code, if the old one is void."""
    database.run("PRAGMA user_version")  # says so if another process has rotated first
    pace.meter(_TASK)(0, 2)
    keys = keyfile.read(database.folder)
    kept = _verified(keys, in_hand)
    code = None
    if "recovery_code" in keys.slots and "recovery_code" not in kept:
        code = slots.new_recovery_code()
        kept["recovery_code"] = slots.recovery_bytes(code)
    new_key = secrets.token_bytes(slots.KEY_BYTES)
    checkpoint()
    rotated = KeyFile.wrapping(new_key, kept, keys.store_id)
    _refuse_without_room(database)
    pace.meter(_TASK)(1, 2)
    with uninterrupted():  # SQLCipher's `rekey` has no steps
        _switch(database, keys, rotated, new_key)
    pace.report(_TASK, 2, 2)
    return code


def _switch(database: Database, keys: KeyFile, rotated: KeyFile, new_key: bytes) -> None:
    keyfile.write(database.folder, keys.leading(database.data_key, new_key))
    if not database.rekey(new_key):
        cause = faults.obstacle(database.folder)  # before the check empties the log
        Checkup(database).verify_pages()
        raise StoreError(f"{database.title} {cause or _NOT_REKEYED}.")
    if not database.truncate_log():
        raise StoreError(f"{database.title} {faults.BUSY}. Rotate its key again.")
    keyfile.write(database.folder, rotated)


def _verified(keys: KeyFile, in_hand: dict[Method, bytes]) -> dict[Method, bytes]:
    """A mistyped secret, or one left out, would lock its owner out."""
    for method in ("passphrase", "key"):
        if method in keys.slots and method not in in_hand:
            raise InputError(f"Rotation needs the store's {method}: give it, or remove it first.")
    kept = dict(in_hand)
    if "keychain" in keys.slots:
        kept["keychain"] = keychain.fetch(keys.store_id)
    for each, secret in kept.items():
        unwrap(keys, each, secret)
    return kept


def _refuse_without_room(database: Database) -> None:
    """Every page passes through the log."""
    size = (database.folder / NAME).stat().st_size
    if cause := faults.obstacle(database.folder, size * 21 // 20):
        raise StoreError(f"{database.title} {cause}. Rotation needs room for a copy of it.")
