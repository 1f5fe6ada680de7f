"""A wish for the moment outranks the tastes that it goes against, for this conversation only."""

from collections.abc import Sequence

from inglenook.learning.limits import is_by_choice
from inglenook.learning.passing import is_an_exception
from inglenook.models import load_critic
from inglenook.records import USER, Record
from inglenook.tailor.concerns import Concern

_AGAINST_A_TASTE, _AGAINST_A_LIMIT = 0.7, 0.85


def with_wishes(concerns: Sequence[Concern], wishes: Sequence[Record]) -> list[Concern]:
    standing = list(concerns)
    for wish in wishes:
        if is_an_exception(wish.text):
            verdicts = load_critic().judge(wish.text, [each.statement for each in standing])
            standing = [
                concern
                for concern, verdict in zip(standing, verdicts, strict=True)
                if not _gives_way(concern.record, verdict.violates)
            ]
        standing.insert(0, Concern(wish, wish.text))
    return standing


def _gives_way(record: Record, violates: float) -> bool:
    """People may waive their own rules, but no craving waives an allergy or another's need."""
    if not record.hard_limit:
        return violates >= _AGAINST_A_TASTE
    return record.subject == USER and is_by_choice(record.text) and violates >= _AGAINST_A_LIMIT
