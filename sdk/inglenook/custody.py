"""The life of a `Memory`: creating, opening, locking, backing up and closing it."""

import os
import weakref
from threading import Event
from typing import Self

from inglenook import checks
from inglenook.calls import paced
from inglenook.digest import Digest
from inglenook.errors import InputError
from inglenook.learning.learner import Learner
from inglenook.learning.scribe import Scribe
from inglenook.locations import default_store
from inglenook.models import Models
from inglenook.models.keeping import IdleWatch
from inglenook.progress import OnProgress, unreported
from inglenook.recall import Index
from inglenook.residue import clear_residue
from inglenook.tailor.style import is_style_preference
from inglenook.upkeep import Upkeep
from inglenook.vault import Keys, Secrets, Vault
from inglenook.vault.backup import back_up, restore


class Custody:
    """It wires together the parts that `Memory` calls on."""

    def __init__(self, vault: Vault, models: Models) -> None:
        if not isinstance(vault, Vault):
            raise InputError("Get a Memory from Memory.create(...) or Memory.open(...).")
        self._vault = vault
        self._models = models
        self._calls = vault.calls
        self._index = Index(vault, models)
        self._scribe = Scribe(vault, self._index, lambda: self._upkeep.wake())
        self._digest = Digest(vault, self._index)
        learner = Learner(vault, self._index, self._scribe, models, is_style_preference)
        self._upkeep: Upkeep = Upkeep(vault, self._index, learner, self._digest)
        self._idle_watch = IdleWatch(models.unload_after)
        weakref.finalize(self, self._idle_watch.ending.set)

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str] | None = None,
        *,
        passphrase: str | None = None,
        key: bytes | None = None,
        keychain: bool = False,
        models: Models | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Self:
        """Makes a store that each given secret opens. It never overwrites."""
        models = _checked(models)
        with paced(progress, cancel):
            vault = Vault.create(_or_default(path), Secrets(passphrase, key, keychain))
        return cls(vault, models)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str] | None = None,
        *,
        passphrase: str | None = None,
        key: bytes | None = None,
        keychain: bool = False,
        recovery_code: str | None = None,
        models: Models | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Self:
        """Opens a store with one of its secrets. It never creates."""
        models = _checked(models)
        with paced(progress, cancel):
            vault = Vault.open(_or_default(path), Secrets(passphrase, key, keychain, recovery_code))
        return cls(vault, models)

    @classmethod
    def restore(
        cls,
        backup: str | os.PathLike[str],
        path: str | os.PathLike[str] | None = None,
        *,
        backup_passphrase: str | None = None,
        backup_key: bytes | None = None,
        passphrase: str | None = None,
        key: bytes | None = None,
        keychain: bool = False,
        models: Models | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> Self:
        """Makes a store from a backup, with secrets as for `create`. It never overwrites."""
        models = _checked(models)
        secret, given = Secrets(backup_passphrase, backup_key), Secrets(passphrase, key, keychain)
        with paced(progress, cancel) as pace, unreported():
            vault = restore(backup, secret, _or_default(path), given, pace)
        return cls(vault, models)

    @property
    def locked(self) -> bool:
        return self._calls.is_locked

    def lock(self) -> None:
        """Stops all work, and drops the key and all that is held of the store, until `unlock`."""
        self._shut(closing=False)

    def unlock(
        self,
        *,
        passphrase: str | None = None,
        key: bytes | None = None,
        keychain: bool = False,
        recovery_code: str | None = None,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> None:
        """Takes one secret, as `open` does. A wrong one is refused even if it is not locked."""
        with paced(progress, cancel):
            self._vault.reopen(Secrets(passphrase, key, keychain, recovery_code))

    def backup(
        self,
        path: str | os.PathLike[str],
        *,
        passphrase: str | None = None,
        key: bytes | None = None,
        overwrite: bool = False,
        progress: OnProgress | None = None,
        cancel: Event | None = None,
    ) -> None:
        """Writes one encrypted file with a secret of its own. Only a backup is ever overwritten."""
        checks.flag(overwrite, "`overwrite`")
        with self._calls.running(progress, cancel) as pace:
            back_up(self._vault, path, Secrets(passphrase, key), pace, overwrite=overwrite)

    @property
    def keys(self) -> Keys:
        """The passphrase, key, keychain entry and recovery code of this store."""
        return self._vault.keys

    def close(self) -> None:
        self._idle_watch.stop()
        self._shut(closing=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _shut(self, *, closing: bool) -> None:
        self._calls.halt(closing=closing)
        self._upkeep.stop()
        self._vault.shut()
        self._clear_ram()

    def _scrub(self) -> None:
        self._clear_ram()
        self._vault.eraser.purge()

    def _clear_ram(self) -> None:
        self._index.unload()
        clear_residue()


def _or_default(path: str | os.PathLike[str] | None) -> str | os.PathLike[str]:
    return default_store() if path is None else path


def _checked(models: Models | None) -> Models:
    checks.optional(models, Models, "`models`")
    return models or Models()
