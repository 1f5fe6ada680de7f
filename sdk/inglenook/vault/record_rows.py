"""A `Record` as a row of the table, and back."""

import json
from dataclasses import fields
from datetime import datetime
from typing import Any

from inglenook.records import Record
from inglenook.vault.database import Row

_LINKS = {
    "sources": "(SELECT json_group_array(message) FROM sources WHERE record = records.id)",
    "conflicts": "(SELECT json_group_array(other) FROM conflicts WHERE record = records.id)",
}
_FIELDS = [field.name for field in fields(Record)]
TIMES = ("at", "expires", "since", "last_said", "until")

COLUMNS = [name for name in _FIELDS if name not in _LINKS]
# Expiry is never written, so it needs no sweep and holds from the very second.
STATUS = """(CASE WHEN status = 'current' AND julianday(expires) <= julianday('now')
    THEN 'expired' ELSE status END)"""
SELECT = "SELECT seq, {} FROM records".format(
    ", ".join({**_LINKS, "status": STATUS}.get(name, name) for name in _FIELDS)
)


def to_column(name: str, value: Any) -> object:
    if name in TIMES:
        return value and value.isoformat()
    return json.dumps(value) if name in ("metadata", "sensitive") else value


def from_row(row: Row) -> Record:
    """`row` is one of `SELECT`'s."""
    values = dict(zip(_FIELDS, row[1:], strict=True))
    for name in TIMES:
        values[name] = values[name] and datetime.fromisoformat(values[name])
    for name in (*_LINKS, "sensitive"):
        values[name] = tuple(json.loads(values[name]))
    for name in ("hard_limit", "private"):
        values[name] = bool(values[name])
    values["metadata"] = json.loads(values["metadata"])
    return Record(**values)
