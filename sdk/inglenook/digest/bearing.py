"""The preferences and facts that bear on a query."""

from collections.abc import Mapping, Sequence

from inglenook.recall.keywords import stems
from inglenook.records import Record

_BEARS = 0.1
_MAY_MATTER = 0.02


def bearing_on(
    query: str,
    chances: Mapping[str, float],
    ranked: Sequence[Record],
    topics: Mapping[str, Mapping[str, float]],
) -> list[Record]:
    asked = set(stems(query))

    def bears(record: Record) -> bool:
        weights = topics.get(record.id, {})
        shared = sum(chances.get(topic, 0) * weight for topic, weight in weights.items())
        least = _MAY_MATTER if record.hard_limit else _BEARS
        return shared >= least or not asked.isdisjoint(stems(record.text))

    return list(filter(bears, ranked))
