"""The file beside the database that holds the wrapped data key."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from inglenook.errors import StoreError, UnlockError
from inglenook.vault.slots import Method, Slot, unwrap, wrap

NAME = "keys.json"
FORMAT = 1
_MAX_BYTES = 64_000


class _Header(BaseModel):
    inglenook: int = FORMAT


class KeyFile(_Header):
    store_id: str
    slots: dict[Method, Slot]
    successors: list[Slot] | None = None  # until a rotation ends: new keys, each under the last
    checksum: str = ""

    @classmethod
    def wrapping(cls, data_key: bytes, secrets: Mapping[Method, bytes], store_id: str) -> "KeyFile":
        slots = {each: wrap(data_key, each, secret, store_id) for each, secret in secrets.items()}
        return cls(store_id=store_id, slots=slots)

    def lineage(self, data_key: bytes) -> list[bytes]:
        """`data_key`, then those that unfinished rotations may have put in its place."""
        found = [data_key]
        for slot in self.successors or ():
            if successor := self._successor(slot, found[-1]):
                found.append(successor)
        return found

    def leading(self, data_key: bytes, new_key: bytes) -> "KeyFile":
        """A copy in which the key in use leads to `new_key`, and to no earlier attempt's."""
        kept = [slot for slot in self.successors or () if not self._successor(slot, data_key)]
        link = wrap(new_key, "key", data_key, f"{self.store_id}/successor")
        return self.model_copy(update={"successors": [*kept, link]})

    def _successor(self, slot: Slot, data_key: bytes) -> bytes | None:
        with suppress(UnlockError):
            return unwrap(slot, "key", data_key, f"{self.store_id}/successor")
        return None

    def digest(self) -> str:
        """Tells a damaged file from a wrong passphrase; the slots authenticate themselves."""
        parts = [self.store_id.encode()]
        for method, slot in sorted(self.slots.items()):
            parts += [method.encode(), slot.salt, slot.nonce, slot.wrapped]
            if cost := slot.cost:
                parts.append(f"{cost.memory_kib},{cost.iterations},{cost.lanes}".encode())
        for slot in self.successors or ():
            parts += [slot.salt, slot.nonce, slot.wrapped]
        return hashlib.sha256(b"".join(parts)).hexdigest()


def read(folder: Path) -> KeyFile:
    with (folder / NAME).open("rb") as file:
        content = file.read(_MAX_BYTES)
    try:
        if _Header.model_validate_json(content).inglenook > FORMAT:
            raise StoreError(f"{folder} was made by a newer version of Inglenook: upgrade it.")
        keys = KeyFile.model_validate_json(content)
        if keys.checksum == keys.digest():
            return keys
    except ValidationError:
        pass
    raise StoreError(f"The store at {folder} is damaged: {NAME} is not intact.")


def write(folder: Path, keys: KeyFile) -> None:
    """Replaces the file in one step, since losing it loses everything."""
    sealed = keys.model_copy(update={"checksum": keys.digest()})
    staged = folder / f"{NAME}.new"
    staged.touch(mode=0o600)
    with staged.open("wb") as file:
        file.write(sealed.model_dump_json(indent=2, exclude_none=True).encode())
        file.flush()
        os.fsync(file.fileno())
    staged.replace(folder / NAME)
    sync_folder(folder)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
