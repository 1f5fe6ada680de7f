"""Which group, if any, goes with a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from inglenook.errors import InputError
from inglenook.models import Models, load_critic, load_embedder
from inglenook.privacy.cover.catalogue import GROUP_SIZES, families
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
    entries = [statement for family in families() for statement in family.statements]
    vectors = embedder.embed(entries, query=False)
    for record in preferences:
        nearest = int((vectors @ embedder.embed([record.text], query=True)[0]).argmax())
        if load_critic().judge(entries[nearest], [record.text])[0].fits >= 0.6:
            start = nearest - nearest % k
            return Cover(tuple(entries[start : start + k]), record)
    return None
