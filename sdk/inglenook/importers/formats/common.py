"""What the readers share: ids that are the same at every import, and records of messages."""

import hashlib
import json
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from inglenook import checks
from inglenook.errors import InputError
from inglenook.importers.report import Skip
from inglenook.records import Record
from inglenook.vault.transfer import Entry

Found = Entry | Skip

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_ROLES = {
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "bot"), "assistant"),
    **dict.fromkeys(("system", "developer", "tool", "function"), None),
}


@dataclass(slots=True)
class Thread:
    """How far a conversation without ids has come: its time, and the messages at that time."""

    id: str | None = None
    time: datetime | None = None
    position: int = 0


@dataclass(slots=True)
class Context:
    """What is kept while one file is read. `saved` dates whatever has no time of its own."""

    saved: datetime
    user_name: str | None = None
    notes: set[str] = field(default_factory=set)
    openings: Counter[str] = field(default_factory=Counter)
    threads: dict[str | None, Thread] = field(default_factory=dict)


def derived_id(*parts: object) -> str:
    """Stores hold these ids: another recipe would double all that they have imported."""
    plain = [round(each.timestamp()) if isinstance(each, datetime) else each for each in parts]
    spelt = unicodedata.normalize("NFKC", json.dumps(plain, ensure_ascii=False))
    return hashlib.sha256(spelt.encode()).hexdigest()[:16]


def came_from(app: str) -> dict[str, Any]:
    """In the key: values are searched for a forgotten subject, who may be called Claude."""
    return {f"from_{app}": True}


def role_of(word: str) -> str | None:
    """None for a turn that neither side said to the other."""
    if word not in _ROLES:
        raise InputError("A message has no role, or an unknown one.")
    return _ROLES[word]


def entry(text: str, **fields: Any) -> Found:
    if not text.strip():
        return Skip("no_text")
    if len(text) > checks.MAX_TEXT_BYTES or len(text.encode()) > checks.MAX_TEXT_BYTES:
        return Skip("too_long")
    return Entry(Record(text=text.replace("\r\n", "\n"), **fields))


def message(text: str, role: str, **fields: Any) -> Found:
    return entry(text, **{"kind": "message", "role": role, "subject": role, **fields})


def shown_branch(
    parents: Mapping[str, str | None],
    current: str | None,
    time_of: Callable[[str], datetime | None],
) -> list[str]:
    """The keys from the root down to `current`, or else to the leaf that was written last."""
    if current not in parents:
        inner = set(parents.values())
        leaves = [key for key in parents if key not in inner] or list(parents)
        current = max(reversed(leaves), key=lambda key: time_of(key) or _LONG_AGO, default=None)
    path: dict[str, None] = {}
    while current is not None and current in parents:
        if current in path:
            raise InputError("A message in it is its own ancestor.")
        path[current] = None
        current = parents[current]
    return list(reversed(path))
