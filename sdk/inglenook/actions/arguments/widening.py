"""Part of an amount or a date is another value than the whole, so the whole is taken."""

from functools import cache

from inglenook.actions.arguments.choosing import Choices
from inglenook.actions.arguments.days import reckonings_in
from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.numbers import whole_amounts
from inglenook.actions.arguments.words import Words

_WHOLES = {
    **dict.fromkeys(("integer", "number", "duration"), whole_amounts),
    **dict.fromkeys(("date", "datetime"), reckonings_in),
}


def widened(choices: Choices) -> Choices:
    """Unless another field has the rest, as `hours` and `minutes` would."""
    stretches = cache(lambda kind, text: list(_WHOLES[kind](text)))

    def whole(field: Field, words: Words) -> Words:
        others = [it for own in choices.values() for it in own if not it.overlaps(words)]
        for start, end in stretches(field.kind, words.lowered):
            wider = words._replace(start=min(start, words.start), end=max(end, words.end))
            if start < words.end and words.start < end and not any(map(wider.overlaps, others)):
                words = wider
        return words

    return {
        field: [whole(field, it) for it in own]
        if field.kind in _WHOLES and not field.is_list
        else own
        for field, own in choices.items()
    }
