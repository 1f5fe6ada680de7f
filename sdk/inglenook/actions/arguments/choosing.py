"""Which of the clerk's finds are taken."""

from collections.abc import Iterable, Sequence

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.words import Words
from inglenook.records import said_last

Choices = dict[Field, list[Words]]

_LIKELY = 0.0
_SURE = 4.0
_LEANING = 1.0  # a required field is likelier given than not


def choose(fields: Sequence[Field], finds: Iterable[tuple[Field, Words]]) -> Choices:
    """The words for each field that has any, the request's first and then in their order."""
    taken: list[tuple[Field, Words]] = []
    for field, words in sorted(finds, key=lambda each: -each[1].odds):
        is_likely = words.odds > _LIKELY - _LEANING * field.is_required
        if is_likely and not any(_clash(field, words, *other) for other in taken):
            taken.append((field, words))
    found = {field: [words for other, words in taken if other is field] for field in fields}
    return {field: _kept(field, own) for field, own in found.items() if own}


def _clash(field: Field, words: Words, other: Field, surer: Words) -> bool:
    """Like fields do not share words, unless the clerk is sure of both."""
    is_alike = field.kind == other.kind and field.blank.options == other.blank.options
    if field is other:
        return words.overlaps(surer) and not (field.is_list and words.odds > _SURE)
    return words.overlaps(surer) and is_alike and field.kind != "boolean" and words.odds < _SURE


def _kept(field: Field, found: list[Words]) -> list[Words]:
    """`found` has the surest first."""
    requested = [each for each in found if not each.source.record]
    if field.is_list:
        return sorted(found, key=lambda it: (it not in requested, it.source.text, it.start))
    best = requested[0] if requested else _latest(found)
    if field.kind == "datetime":  # its day and its time may stand apart
        return [best, *(each for each in found if each is not best)]
    return [best]


def _latest(remembered: list[Words]) -> Words:
    sure = [each for each in remembered if each.odds > _SURE] or remembered[:1]
    return max(sure, key=lambda it: said_last(it.source.record) if it.source.record else 0)
