"""Amounts of money, and their currencies."""

import re
from collections.abc import Sequence

from inglenook.actions.arguments.choosing import Choices
from inglenook.actions.arguments.codes import CURRENCIES, option_coded
from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.words import Words

_CURRENCY = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(CURRENCIES.values())})(?![a-z])")
_OF_MANY_COUNTRIES = re.compile(r"(?i)\$|dollars?|bucks|rupees?|rs|francs?|¥")
_WANTS_MINOR_UNITS = re.compile(r"\b(?:cents|pence|minor units?|smallest (?:currency )?unit)\b")
_MINOR_UNIT = re.compile(r"(?:(?<!per) (?:cents?|pence)|(?<=\d)p)\b")
_UNDIVIDED = ("JPY", "KRW")


def in_its_currency(field: Field, number: float, amount: Words) -> float | None:
    """None if the field's name has another currency, for which there is no rate."""
    sign, named = _currency_of(amount), _CURRENCY.search(field.name)
    is_plain = sign and not _OF_MANY_COUNTRIES.fullmatch(sign.said)
    if sign and is_plain and named and _code(sign.said) != _code(named[0]):
        return None
    minor = _MINOR_UNIT.search(amount.lowered, amount.start)
    is_minor = not sign and minor and minor.start() <= amount.end
    if not _WANTS_MINOR_UNITS.search(field.about):
        if is_minor and field.kind == "integer":
            return None  # it would be rounded
        return number / 100 if is_minor else number
    return number if is_minor or (sign and _code(sign.said) in _UNDIVIDED) else number * 100


def _code(sign: str) -> str:
    return next(it for it in CURRENCIES if re.fullmatch(f"(?i){CURRENCIES[it]}", sign))


def with_the_currency(fields: Sequence[Field], choices: Choices) -> Choices:
    """An amount gives its currency too, which the clerk seldom points at a second time.

    Only for a form with one currency. "$" yields to a remembered one, such as Canada's.
    """
    wanting = [it for it in fields if re.search(r"\b(?:currency|ccy)\b", it.name)]
    amounts = (own[0] for it, own in choices.items() if it.kind in ("integer", "number"))
    sign = next(filter(None, map(_currency_of, amounts)), None)
    if len(wanting) != 1 or not sign:
        return choices
    [field], chosen = wanting, choices.get(wanting[0])
    is_plainer = not (sign.source.record or _OF_MANY_COUNTRIES.fullmatch(sign.said))
    if chosen and not (chosen[0].source.record and is_plainer):
        return choices
    return choices | {field: [sign._replace(option=option_coded(field, sign.said))]}


def _currency_of(amount: Words) -> Words | None:
    """In its words, or next to them."""
    for match in _CURRENCY.finditer(amount.source.text):
        if match.start() <= amount.end + 1 and amount.start - 1 <= match.end():
            return amount._replace(start=match.start(), end=match.end())
    return None
