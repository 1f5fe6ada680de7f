"""A random secret for one store, kept by the operating system."""

import secrets
from contextlib import suppress

import keyring
from keyring.errors import KeyringError

from inglenook.errors import StoreError, UnlockError
from inglenook.vault.slots import KEY_BYTES

_SERVICE = "inglenook"


def is_available() -> bool:
    """The backends that keep nothing rank themselves at or below zero."""
    return keyring.get_keyring().priority > 0


def enrol(store_id: str) -> bytes:
    try:
        # An existing secret stays, so a crash cannot leave the slot and the keychain at odds.
        if keyring.get_password(_SERVICE, store_id) is None:
            keyring.set_password(_SERVICE, store_id, secrets.token_hex(KEY_BYTES))
        # Read it back: the null backend accepts secrets and keeps none.
        return fetch(store_id)
    except (KeyringError, UnlockError):
        raise StoreError("No working keychain was found: use a passphrase instead.") from None


def fetch(store_id: str) -> bytes:
    try:
        secret = keyring.get_password(_SERVICE, store_id)
    except KeyringError:
        raise UnlockError("The keychain is locked or unavailable.") from None
    if secret is None:
        raise UnlockError("The keychain holds no entry for this store.")
    return secret.encode()


def discard(store_id: str) -> None:
    # Without its slot the entry opens nothing, so failing to delete it is harmless.
    with suppress(KeyringError):
        keyring.delete_password(_SERVICE, store_id)
