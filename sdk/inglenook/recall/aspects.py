"""What a preference or fact is found by, besides its vector."""

from dataclasses import dataclass

from inglenook.recall.aliases import find_aliases
from inglenook.recall.keywords import stems
from inglenook.recall.topics import statement_topics
from inglenook.recall.vectors import Vector
from inglenook.records import USER, Record


@dataclass(frozen=True, slots=True)
class Aspects:
    topics: dict[str, float]
    stems: list[str]
    aliases: set[tuple[str, str]]


def aspects_of(record: Record, e5_vector: Vector | None) -> Aspects:
    return Aspects(
        statement_topics(stems(record.text), e5_vector),
        stems(with_subject(record), most=None),
        find_aliases(record.text),
    )


def with_subject(record: Record) -> str:
    """So that "she loves horses" mentions whom it is about."""
    return record.text if record.subject == USER else f"{record.subject} {record.text}"
