"""Letting an unconfirmed record count. Until then it is in no index and no queue."""

from dataclasses import replace

from inglenook.errors import InputError
from inglenook.learning.scribe import Scribe
from inglenook.recall import Index
from inglenook.records import Record
from inglenook.vault import Vault


def confirm(vault: Vault, index: Index, scribe: Scribe, record_id: str) -> Record:
    """Confirming twice does no harm."""
    record = vault.records.get(record_id)
    if record.status == "current":
        return record
    if record.status != "unconfirmed":
        raise InputError(f"Only an unconfirmed record can be confirmed; this is {record.status}.")
    [item] = index.prepare([replace(record, status="current")])
    with vault.writing():
        if vault.records.get(record_id).status == "unconfirmed":  # another may have been quicker
            scribe.reword(item, {"status": "current"})
        return vault.records.get(record_id)
