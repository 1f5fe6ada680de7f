"""From a secret to an open database."""

from contextlib import suppress
from pathlib import Path

from inglenook.errors import InputError, StoreError, UnlockError
from inglenook.vault import keychain, keyfile, slots
from inglenook.vault.database import NAME, Database
from inglenook.vault.faults import DamageError, file_errors
from inglenook.vault.keyfile import KeyFile
from inglenook.vault.slots import Method, Secrets


def unlock(folder: Path, given: Secrets) -> Database:
    in_hand = given.in_hand()
    if len(in_hand) + given.keychain > 1:
        raise InputError("Give only one secret to open a store.")
    method: Method = next(iter(in_hand), "keychain")
    while True:
        keys = read_keys(folder)
        try:
            return _connect(folder, keys.lineage(unwrap(keys, method, in_hand.get(method))))
        except StoreError:
            if read_keys(folder) == keys:  # or else a rotation has overtaken us
                raise


def read_keys(folder: Path) -> KeyFile:
    with file_errors(folder):
        if not folder.exists():
            raise StoreError(f"There is no store at {folder}.")
        if (folder / keyfile.NAME).is_file():
            return keyfile.read(folder)
        if (folder / NAME).is_file():
            raise StoreError(f"The store at {folder} is damaged: {keyfile.NAME} is missing.")
        raise StoreError(f"{folder} is not an Inglenook store.")


def unwrap(keys: KeyFile, method: Method, secret: bytes | None) -> bytes:
    """With no `secret`, the keychain's."""
    if method not in keys.slots:
        ways = " or ".join(sorted(keys.slots))
        raise UnlockError(f"This store opens with its {ways}, not a {method}.".replace("_", " "))
    if secret is None:
        secret = keychain.fetch(keys.store_id)
    return slots.unwrap(keys.slots[method], method, secret, keys.store_id)


def _connect(folder: Path, data_keys: list[bytes]) -> Database:
    """Oldest first, so that a rotation that commits meanwhile is caught up with."""
    path = folder / NAME
    # SQLite would take an empty file for a new database, and write to it.
    if not path.is_file() or path.stat().st_size == 0:
        raise StoreError(f"The store at {folder} is damaged: {NAME} is missing or empty.")
    for data_key in data_keys[:-1]:
        with suppress(DamageError):
            return Database(folder, data_key)
    return Database(folder, data_keys[-1])
