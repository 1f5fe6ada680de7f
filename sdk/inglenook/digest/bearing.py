"""Which preferences and facts bear on a query. Search only ranks them, and always finds some."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from inglenook.detect.language import is_english
from inglenook.models import load_critic
from inglenook.models.critic.packing import describe_question
from inglenook.recall.keywords import stems
from inglenook.records import Record

# The overlap of topics, and the critic's chance, from which a record surely or possibly bears.
_SURE_OVERLAP, _POSSIBLE_OVERLAP = 0.2, 0.05
_SURE_CHANCE, _POSSIBLE_CHANCE = 0.7, 0.6
_MATCHED_BY_WORD = 3
_JUDGED = 12


@dataclass(frozen=True, slots=True)
class Bearing:
    """Both are best first. Only hard limits are `possible`: a missed allergy costs too much."""

    sure: list[Record]
    possible: list[Record]


def bearing_on(
    query: str,
    chances: Mapping[str, float],
    ranked: Sequence[Record],
    topics: Mapping[str, Mapping[str, float]],
) -> Bearing:
    """`chances` are the query's topics, and `topics` those of each record."""
    overlap = {
        each: sum(chances.get(name, 0) * weight for name, weight in topics.get(each.id, {}).items())
        for each in ranked
    }
    asked = set(stems(query))
    sure = {each for each in ranked if overlap[each] >= _SURE_OVERLAP}
    sure |= {e for e in ranked[:_MATCHED_BY_WORD] if asked & {*stems(f"{e.subject} {e.text}")}}
    limits = [each for each in ranked if each.hard_limit and each not in sure]
    doubtful = [e for e in dict.fromkeys([*ranked[:_JUDGED], *limits[:_JUDGED]]) if e not in sure]
    fits = _judged(query, doubtful)
    sure |= {each for each in doubtful if fits[each] >= _SURE_CHANCE}

    def may_matter(limit: Record) -> bool:
        if overlap[limit] >= _POSSIBLE_OVERLAP or fits.get(limit, 0) >= _POSSIBLE_CHANCE:
            return True
        # The topics and the critic know only English, so they cannot rule these out.
        return limit in fits and not (is_english(query) and is_english(limit.text))

    return Bearing(
        [each for each in ranked if each in sure],
        [each for each in limits if each not in sure and may_matter(each)],
    )


def _judged(query: str, records: Sequence[Record]) -> dict[Record, float]:
    if not records:
        return {}
    verdicts = load_critic().judge(describe_question(query), [each.text for each in records])
    return {record: verdict.fits for record, verdict in zip(records, verdicts, strict=True)}
