"""The layout of a backup: a header, an encrypted database, and an HMAC of both.

    magic | format (2 bytes) | header's size (2 bytes) | header | SHA-256 of those | database | HMAC

Every format keeps all that precedes the database, so that a newer file is told from a damaged one.
"""

import hashlib
import hmac
import os
import secrets
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Literal

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from pydantic import BaseModel, Field, ValidationError

from inglenook.errors import InputError, StoreError, UnlockError
from inglenook.vault import slots
from inglenook.vault.slots import KEY_BYTES, Secrets, Slot

MAGIC = b"\x89Inglenook backup\r\n"
FORMAT = 1

_PREFIX = struct.Struct(f">{len(MAGIC)}sHH")
_DIGEST_BYTES = 32
_CHUNK_BYTES = 1 << 22
_OWNER = "backup"  # what a slot is bound to, in place of a store's id

Method = Literal["passphrase", "key"]
OnBytes = Callable[[int, int], object]


class _Header(BaseModel):
    method: Method
    slot: Slot
    size: int = Field(gt=0)


@dataclass(frozen=True, slots=True)
class FileKey:
    """Random for each backup. The database's key and the HMAC's are derived from it."""

    value: bytes = field(default_factory=lambda: secrets.token_bytes(KEY_BYTES), repr=False)

    def derive(self, purpose: Literal["database", "hmac"]) -> bytes:
        info = f"inglenook backup {purpose}".encode()
        return HKDF(SHA256(), KEY_BYTES, None, info).derive(self.value)


def one_secret(given: Secrets) -> tuple[Method, bytes]:
    if given.passphrase is not None and given.key is None:
        return "passphrase", slots.passphrase_bytes(given.passphrase)
    if given.key is not None and given.passphrase is None:
        return "key", slots.key_bytes(given.key)
    raise InputError("A backup has one secret of its own: give its passphrase or its key.")


def write(target: BinaryIO, database: Path, key: FileKey, given: Secrets, step: OnBytes) -> None:
    """`database` is closed, and encrypted under `key.derive("database")`."""
    method, secret = one_secret(given)
    slot, size = slots.wrap(key.value, method, secret, _OWNER), database.stat().st_size
    header = _Header(method=method, slot=slot, size=size).model_dump_json(exclude_none=True)
    head = _PREFIX.pack(MAGIC, FORMAT, len(header)) + header.encode()
    head += hashlib.sha256(head).digest()
    target.write(head)
    with database.open("rb") as source:
        target.write(
            _copy(source, target, size, hmac.new(key.derive("hmac"), head, "sha256"), step)
        )


def read(path: Path, database: Path, given: Secrets, step: OnBytes) -> FileKey:
    """Copies out the encrypted `database`, and returns only if every byte is authentic."""
    method, secret = one_secret(given)
    with path.open("rb") as source:
        head, header = _read_head(source, path)
        missing = len(head) + header.size + _DIGEST_BYTES - os.fstat(source.fileno()).st_size
        if missing:
            raise _damaged(path, "it is cut short" if missing > 0 else "it has been added to")
        if method != header.method:
            raise UnlockError(f"This backup opens with its {header.method}, not a {method}.")
        try:
            key = FileKey(slots.unwrap(header.slot, method, secret, _OWNER))
        except UnlockError:
            raise UnlockError(f"Wrong {method} for this backup.") from None
        database.touch(mode=0o600)
        with database.open("wb") as target:
            mac = hmac.new(key.derive("hmac"), head, "sha256")
            expected = _copy(source, target, header.size, mac, step)
        if not hmac.compare_digest(expected, source.read(_DIGEST_BYTES)):
            raise _damaged(path, "it has been altered")
    return key


def _read_head(source: BinaryIO, path: Path) -> tuple[bytes, _Header]:
    prefix = source.read(_PREFIX.size)
    if not prefix.startswith(MAGIC):
        raise StoreError(f"{path} is not an Inglenook backup.")
    _, version, size = _PREFIX.unpack(prefix.ljust(_PREFIX.size))
    header, checksum = source.read(size), source.read(_DIGEST_BYTES)
    # The checksum only tells damage from a wrong secret. The HMAC covers all of this too.
    if checksum == hashlib.sha256(prefix + header).digest():
        if version > FORMAT:
            raise StoreError(f"{path} was made by a newer version of Inglenook: upgrade it.")
        with suppress(ValidationError):
            return prefix + header + checksum, _Header.model_validate_json(header)
    raise _damaged(path, "its header is not intact")


def _copy(source: BinaryIO, target: BinaryIO, size: int, mac: hmac.HMAC, step: OnBytes) -> bytes:
    for start in range(0, size, _CHUNK_BYTES):
        chunk = source.read(min(_CHUNK_BYTES, size - start))
        mac.update(chunk)
        target.write(chunk)
        step(start + len(chunk), size)
    return mac.digest()


def _damaged(path: Path, how: str) -> StoreError:
    return StoreError(f"The backup at {path} is damaged: {how}. Nothing was taken from it.")
