"""Which group, if any, goes with a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.errors import InputError
from inglenook.models import Models, load_embedder
from inglenook.privacy.cover.catalogue import GROUP_SIZES
from inglenook.privacy.cover.matching import nearest_entry
from inglenook.records import Record


@dataclass(frozen=True, slots=True)
class Cover:
    """`group` may be sent. `record`, the preference that it covers, stays on the device."""

    group: tuple[str, ...]
    record: Record


def cover_for(
    question: str, preferences: Sequence[Record], models: Models, k: int = 4
) -> Cover | None:
    if k not in GROUP_SIZES:
        raise InputError("A cover group has 2, 4 or 8 members.")
    embedder = load_embedder(models)
    for record in preferences:
        if match := nearest_entry(record.text, embedder):
            group = match.family.group_of(match.entry, k)
            return Cover(tuple(entry.statement for entry in group), record)
    return None
