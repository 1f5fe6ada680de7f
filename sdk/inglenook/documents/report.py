"""What adding documents did, and what it left out."""

from dataclasses import dataclass

from inglenook.importers.report import Failure


@dataclass(frozen=True, slots=True, kw_only=True)
class DocumentReport:
    """`added`, `updated` and `unchanged` count files; `passages` and `left_out` count passages.

    `ignored` are of other types, or were forgotten. `missing` are in memory, but no longer on
    the disk.
    """

    added: int
    updated: int
    unchanged: int
    passages: int
    left_out: int
    failed: tuple[Failure, ...]
    ignored: tuple[str, ...]
    missing: tuple[str, ...]
