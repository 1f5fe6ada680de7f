"""The values that the SDK hands back. All are frozen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal
from uuid import uuid4

Kind = Literal["preference", "fact", "message", "summary", "experience", "document"]
Status = Literal["current", "superseded", "retracted", "expired", "unconfirmed"]
Origin = Literal["given", "stated", "reply", "choice", "edited", "derived"]
Stance = Literal["like", "dislike", "style", "plan", "denial"]
Mode = Literal["local", "blind", "cover", "anonymized", "steer"]
Level = Literal["standard", "strict"]
Topic = Literal["health", "sexuality", "religion", "politics", "money", "legal"]

USER = "user"
PROFILE_KINDS: tuple[Kind, ...] = ("preference", "fact")
# These hold some of the assistant's words, which a remote server may have written.
BORROWING_ORIGINS: tuple[Origin, ...] = ("reply", "choice")


def new_id() -> str:
    return uuid4().hex[:16]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One thing in memory. `sources` are the ids of what it was learned or made from.

    `at` is when it was first said. docs/learning.md explains the other times.
    """

    id: str = field(default_factory=new_id)
    text: str
    kind: Kind
    subject: str = USER
    status: Status = "current"
    at: datetime
    expires: datetime | None = None
    confidence: float = 1.0
    hard_limit: bool = False
    private: bool = False
    sources: tuple[str, ...] = ()
    conversation: str | None = None
    role: str | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
    origin: Origin = "given"
    stance: Stance | None = None
    context: str | None = None
    sensitive: tuple[Topic, ...] = ()
    since: datetime | None = None
    last_said: datetime | None = None
    until: datetime | None = None
    replaced_by: str | None = None
    conflicts: tuple[str, ...] = ()


def is_passage(record: Record) -> bool:
    """Whether it is part of a file, which anyone may have written."""
    return record.kind == "document" and "file" in record.metadata


def said_last(record: Record) -> datetime:
    return record.last_said or record.at


def in_force(profile: Sequence[Record]) -> list[Record]:
    """Of a pair that may conflict, the newer counts. A hard limit always does."""
    said = {record.id: said_last(record) for record in profile}

    def is_outdone(record: Record) -> bool:
        return any(said[other] > said[record.id] for other in record.conflicts if other in said)

    return [
        record
        for record in profile
        if record.stance != "denial" and (record.hard_limit or not is_outdone(record))
    ]


def held_at(record: Record, moment: datetime) -> bool:
    """Whether it was true then, as now known. The retracted and unconfirmed never were."""
    began = min(record.at, record.since or record.at)
    ended = any(end and end <= moment for end in (record.until, record.expires))
    return record.status not in ("retracted", "unconfirmed") and began <= moment and not ended


@dataclass(frozen=True, slots=True)
class Hit:
    """A search result. Scores order one search's hits and mean nothing across searches."""

    record: Record
    score: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Conversation:
    """`title` is the start of the user's first message, and `messages` is a count."""

    id: str
    title: str
    started: datetime
    updated: datetime
    messages: int


@dataclass(frozen=True, slots=True, kw_only=True)
class LearnReport:
    """What one `learn` did. `retired` were superseded or retracted; `flagged` may conflict."""

    messages: int
    added: tuple[Record, ...]
    reinforced: tuple[Record, ...]
    retired: tuple[Record, ...] = ()
    flagged: tuple[Record, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class LedgerEntry:
    """One request, logged before it left. `body` is None once its words have been forgotten.

    `masked` lists placeholders and withheld topics, and `disclosed` the ids of memories. An
    incognito request leaves only `at`, `destination` and `size`.
    """

    id: int
    at: datetime
    destination: str
    mode: Mode | Literal["incognito"]
    body: str | None
    size: int
    masked: tuple[str, ...]
    disclosed: tuple[str, ...]
    conversation: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    """What `forget` erased, and the requests in which those words had already left.

    `terms` are the words that a subject was found by. `unmasked` are the names that memory no
    longer knows, and so can no longer help to mask.
    """

    records: tuple[Record, ...]
    requests: tuple[LedgerEntry, ...]
    dry_run: bool
    counts: Mapping[Kind, int] = field(default_factory=dict, hash=False)
    terms: tuple[str, ...] = ()
    unmasked: tuple[str, ...] = ()
