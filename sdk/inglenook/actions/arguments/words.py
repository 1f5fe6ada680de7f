"""A stretch of a request or of a remembered sentence."""

from typing import Any, NamedTuple

from inglenook.records import Record


class Source(NamedTuple):
    """The request has no record."""

    text: str
    record: Record | None = None


class Words(NamedTuple):
    """`odds` are the log-odds that they fill a field, and `option` is the one that they show."""

    source: Source
    start: int
    end: int
    odds: float = 0.0
    option: Any = None

    @property
    def said(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def lowered(self) -> str:
        """The whole text. Offsets stay true."""
        return self.source.text.replace("İ", "i").lower().replace("’", "'")

    def overlaps(self, other: "Words") -> bool:
        return self.source == other.source and self.start < other.end and other.start < self.end
