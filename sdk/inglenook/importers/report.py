"""What an import did, and what it left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Reason = Literal[
    "abandoned_branch",
    "credential",
    "deleted",
    "do_not_remember",
    "failed",
    "forgotten",
    "hidden",
    "no_text",
    "not_the_user",
    "other_file",
    "system_or_tool",
    "too_long",
]

MAX_LISTED_FAILURES = 1000


@dataclass(frozen=True, slots=True)
class Skip:
    reason: Reason
    count: int = 1


@dataclass(frozen=True, slots=True)
class Failure:
    """`place` is such as "item 3" or "line 7", or None for a file. No field quotes a message."""

    file: str
    place: str | None
    cause: str
    conversation: str | None = None

    def __str__(self) -> str:
        conversation = self.conversation and f"conversation {self.conversation}"
        return f"{', '.join(filter(None, (self.file, self.place, conversation)))}: {self.cause}"


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportReport:
    """Counts of records. `updated` were here already, and have been reworded or retired since."""

    added: int
    present: int
    updated: int
    skipped: Mapping[Reason, int] = field(hash=False)
    failed: tuple[Failure, ...]


@dataclass(slots=True)
class Tally:
    added: int = 0
    present: int = 0
    updated: int = 0
    skipped: Counter[Reason] = field(default_factory=Counter)
    failed: list[Failure] = field(default_factory=list)

    def note(self, left_out: Skip | Failure) -> None:
        if isinstance(left_out, Skip):
            self.skipped[left_out.reason] += left_out.count
            return
        self.skipped["failed"] += 1
        if len(self.failed) < MAX_LISTED_FAILURES:
            self.failed.append(left_out)

    def report(self) -> ImportReport:
        return ImportReport(
            added=self.added,
            present=self.present,
            updated=self.updated,
            skipped=dict(sorted((+self.skipped).items())),
            failed=tuple(self.failed),
        )
