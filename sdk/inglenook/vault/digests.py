"""Digests under the store's own key, which can stand for words that are no longer there."""

import hmac
from collections.abc import Callable

from inglenook.vault.database import Database

_DIGEST_BYTES = 16


def digester(database: Database, sort: str) -> Callable[[bytes], str]:
    """The same bytes get another digest under each `sort`."""
    key, prefix = database.value("SELECT tombstone_key FROM state"), f"{sort}:".encode()
    return lambda data: hmac.digest(key, prefix + data, "sha256")[:_DIGEST_BYTES].hex()
