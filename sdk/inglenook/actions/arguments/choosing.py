"""Which of the clerk's finds are taken."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest

from inglenook.actions.arguments.codes import option_coded
from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.words import Words
from inglenook.detect.dates.mentions import mentions_in
from inglenook.models.clerk.names import spoken
from inglenook.records import said_last

Choices = dict[Field, list[Words]]
_Find = tuple[Field, Words]

# In log-odds, chosen on the benchmark's set "tuned on".
LIKELY = -1.0
_SURE = 2.0
_REQUIRED = 0.5
_OPTION = -1.0
_PLAIN = 3.0  # for what is said in so many words
_LATER = 0.0  # the least for a record to overrule an earlier one
_FURTHER = 1.8  # what a field's second find must pay
_REMEMBERED = -1.0  # the least for a memory, since most have no bearing on the call
_BEAM = 16


def choose(fields: Sequence[Field], finds: Iterable[_Find]) -> Choices:
    """The likeliest set of finds in which no two clash, by field."""
    likely = sorted((each for each in finds if _worth(each) > 0), key=_worth, reverse=True)
    beam: list[tuple[float, list[_Find]]] = [(0, [])]
    for find in _not_overruled(likely):
        beam += [
            (worth + gain, [*taken, find])
            for worth, taken in beam
            if (gain := _worth(find) - _FURTHER * any(it is find[0] for it, _ in taken)) > 0
            and not any(_clash(find, other) for other in taken)
        ]
        beam = nlargest(_BEAM, beam, key=lambda each: each[0])
    found = {field: [words for it, words in beam[0][1] if it is field] for field in fields}
    return {field: sorted(own, key=_place) for field, own in found.items() if own}


def _worth(find: _Find) -> float:
    field, words = find
    odds = words.odds + _PLAIN * _is_plain(field, words)
    if words.source.record and odds < _REMEMBERED:
        return 0
    return odds - LIKELY + _REQUIRED * field.is_required + _OPTION * bool(field.blank.options)


def _is_plain(field: Field, words: Words) -> bool:
    """Whether the words are an option or a flag by its own name, or just what is required."""
    said = spoken(words.said)
    if words.source.record and field.is_required and not field.options:
        return spoken(words.source.text[: words.start]) == f"my {field.name} is"
    if field.kind == "date":
        is_a_day = (0, len(said)) in (each[:2] for each in mentions_in(said))
        return is_a_day and field.is_required
    if field.kind == "boolean":
        return f" {field.name} " in f" {said} "
    option = spoken(words.option) if isinstance(words.option, str) else ""
    return bool(option and (f" {option} " in f" {said} " or option_coded(field, words.said)))


def _place(words: Words) -> tuple[bool, str, int]:
    return bool(words.source.record), words.source.text, words.start


def _not_overruled(likely: Sequence[_Find]) -> Iterator[_Find]:
    """The request overrules memory, and a record an earlier one."""
    for field, words in likely:
        record = words.source.record
        rivals = (it for other, it in likely if other is field and not field.is_list)
        if not record or not any(
            it.odds > _LATER and said_last(it.source.record) > said_last(record)
            if it.source.record
            else it.odds > min(0, words.odds)
            for it in rivals
        ):
            yield field, words


def _clash(one: _Find, other: _Find) -> bool:
    (field, words), (other_field, other_words) = one, other
    if field is other_field:
        # A datetime's day and time may stand apart, and one phrase may show several options.
        takes_several = field.is_list or field.kind == "datetime"
        return not takes_several or (
            words.overlaps(other_words) and bool(field.part or not field.options)
        )
    is_sure = min(words.odds, other_words.odds) > _SURE
    return words.overlaps(other_words) and not is_sure and not _may_share(field, other_field)


def _may_share(field: Field, other: Field) -> bool:
    """As an amount and its currency do, or a day and a time."""
    if field.blank.options or other.blank.options:
        return field.kind == "boolean" or field.blank.options != other.blank.options
    return {field.kind, other.kind} == {"date", "time"} or "currenc" in field.name + other.name
