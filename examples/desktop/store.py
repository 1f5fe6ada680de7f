"""The life of the store. Every method is slow, and is called off the GUI thread."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, Unpack

from inglenook import Memory, Models, StoreError


class Secret(TypedDict, total=False):
    passphrase: str
    recovery_code: str
    keychain: bool


@dataclass
class Store:
    path: Path
    models: Models
    _memory: Memory | None = None

    def create(self, passphrase: str) -> tuple[Memory, str]:
        """The new memory, and its recovery code."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make {self.path.parent}: {error.strerror}.") from None
        self._memory = Memory.create(self.path, passphrase=passphrase, models=self.models)
        return self._memory, self._memory.keys.new_recovery_code()

    def unlock(self, **secret: Unpack[Secret]) -> Memory:
        if self._memory is None:
            self._memory = Memory.open(self.path, models=self.models, **secret)
        else:
            self._memory.unlock(**secret)
        return self._memory

    def recover(self, code: str, new_passphrase: str) -> Memory:
        memory = self.unlock(recovery_code=code)
        try:
            memory.keys.set_passphrase(new_passphrase)
        except Exception:
            memory.lock()  # the window goes on saying that it is locked
            raise
        return memory

    def lock(self) -> None:
        if self._memory:
            self._memory.lock()

    def close(self) -> None:
        if self._memory:
            self._memory.close()
