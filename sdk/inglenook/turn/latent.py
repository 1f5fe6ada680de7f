"""Latent memory: the local model's state for the opening of its prompt, in the encrypted store."""

from collections.abc import Sequence
from contextlib import suppress

from inglenook.errors import StoreError
from inglenook.records import Record
from inglenook.vault import Vault

_NAME = "latent"  # there is one, so a new state replaces the last


class LatentMemory:
    """For one answer, whose prompt opens with `records`."""

    def __init__(self, vault: Vault, records: Sequence[Record], *, is_writable: bool) -> None:
        self.is_writable = is_writable
        self._vault = vault
        self._ids = [each.id for each in records]
        self._fresh: tuple[str, bytes] | None = None

    def holds(self, stamp: str) -> bool:
        return self._vault.caches.holds(_NAME, stamp)

    def load(self, stamp: str) -> bytes | None:
        return self._vault.caches.get(_NAME, stamp)

    def keep(self, stamp: str, state: bytes) -> None:
        """Writing waits for `store`, so that it does not hold up the first word."""
        self._fresh = stamp, state

    def store(self) -> None:
        vault, fresh, self._fresh = self._vault, self._fresh, None
        if fresh:
            # A full disk must not cost the answer.
            with suppress(StoreError), vault.writing():
                if vault.records.all_exist(self._ids):  # none was forgotten meanwhile
                    vault.caches.put(_NAME, *fresh)
