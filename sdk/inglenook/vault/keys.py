"""The ways to unlock one store."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import Event
from time import monotonic
from typing import get_args

import filelock

from inglenook import checks
from inglenook.calls import Calls
from inglenook.errors import InputError, StoreError
from inglenook.progress import POLL_SECONDS, OnProgress, checkpoint
from inglenook.vault import keychain, keyfile, rotation, slots
from inglenook.vault.database import Database
from inglenook.vault.faults import BUSY, BUSY_SECONDS, file_errors
from inglenook.vault.keyfile import KeyFile
from inglenook.vault.slots import Method, Secrets

_LOCK = "keys.lock"


class Keys:
    """Adds, changes and removes the secrets that open a store. There is one of each kind."""

    def __init__(self, folder: Path, database: Database, calls: Calls) -> None:
        self._calls = calls
        self._folder = folder
        self._database = database

    def methods(self) -> list[Method]:
        """The kinds of secret that open the store now."""
        if self._calls.is_locked:
            self._calls.raise_unless_open()
        with file_errors(self._folder):
            return sorted(keyfile.read(self._folder).slots)

    def set_passphrase(self, passphrase: str) -> None:
        """Adds a passphrase, or changes it."""
        self._set("passphrase", slots.passphrase_bytes(passphrase))

    def set_key(self, key: bytes) -> None:
        """Adds a 32-byte key, or changes it."""
        self._set("key", slots.key_bytes(key))

    def add_keychain(self) -> None:
        """Lets the operating system's keychain open the store."""
        with self._editing() as keys:
            self._wrap(keys, "keychain", keychain.enrol(keys.store_id))

    def new_recovery_code(self) -> str:
        """Returns a code to print and keep. It replaces any earlier one and is not shown again."""
        code = slots.new_recovery_code()
        self._set("recovery_code", slots.recovery_bytes(code))
        return code

    def remove(self, method: Method) -> None:
        """Stops one kind of secret from opening the store. The last cannot be removed."""
        checks.one_of(method, get_args(Method), "The method")
        with self._editing() as keys:
            if keys.slots.pop(method, None) is None:
                raise InputError(f"This store has no {method.replace('_', ' ')} to remove.")
            if not keys.slots:
                raise InputError("That is the only way to open this store: add another first.")
        if method == "keychain":
            keychain.discard(keys.store_id)

    def rotate(
        self,
        *,
        passphrase: str | None = None,
        key: bytes | None = None,
        recovery_code: str | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> str | None:
        """Re-encrypts the store under a new data key. Other processes must then open it again.

        Give the passphrase and the key that the store has now. A recovery code that is not given
        is replaced, and the new one is returned. Once re-encryption begins, it runs to its end.
        """
        in_hand = Secrets(passphrase, key, keychain=True, recovery_code=recovery_code).in_hand()
        with self._calls.running(progress, cancel) as pace, self._locked():
            return rotation.rotate(self._database, in_hand, pace)

    def _set(self, method: Method, secret: bytes) -> None:
        with self._editing() as keys:
            self._wrap(keys, method, secret)

    def _wrap(self, keys: KeyFile, method: Method, secret: bytes) -> None:
        keys.slots[method] = slots.wrap(self._database.data_key, method, secret, keys.store_id)

    @contextmanager
    def _editing(self) -> Iterator[KeyFile]:
        # The transaction fails if the data key in hand has been rotated away.
        with self._calls.running(), self._locked(), self._database.writing():
            keys = keyfile.read(self._folder)
            yield keys
            keyfile.write(self._folder, keys)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keeps two processes from losing each other's change."""
        with file_errors(self._folder), self._acquired():
            yield

    def _acquired(self) -> AbstractContextManager[object]:
        lock = filelock.FileLock(self._folder / _LOCK, mode=0o600)
        deadline = monotonic() + BUSY_SECONDS
        while monotonic() < deadline:
            with suppress(filelock.Timeout):
                return lock.acquire(POLL_SECONDS)
            checkpoint()
        raise StoreError(f"{self._database.title} {BUSY}.")
