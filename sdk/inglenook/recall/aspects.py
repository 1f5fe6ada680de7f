"""What a preference or fact is found by, besides its vector."""

from dataclasses import dataclass

from inglenook.recall.aliases import find_aliases
from inglenook.recall.keywords import stems
from inglenook.recall.nearest import Vector
from inglenook.recall.topics import statement_topics
from inglenook.records import USER, Record


@dataclass(frozen=True, slots=True)
class Aspects:
    topics: dict[str, float]
    stems: list[str]
    aliases: set[tuple[str, str]]


def aspects_of(record: Record, e5_vector: Vector | None) -> Aspects:
    # "She loves horses" mentions whom it is about.
    subject = "" if record.subject == USER else record.subject
    return Aspects(
        statement_topics(stems(record.text), e5_vector),
        stems(f"{subject} {record.text}", most=None),
        find_aliases(record.text),
    )
