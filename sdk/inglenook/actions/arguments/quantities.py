"""An amount as the number, or the duration, that a field wants."""

import re
from collections.abc import Iterator

from inglenook.actions.arguments.fields import Field
from inglenook.actions.arguments.money import in_its_currency
from inglenook.actions.arguments.numbers import Amount, amount_in, period_in
from inglenook.actions.arguments.units import (
    DAY,
    MONTH,
    Unit,
    converted,
    dimensions_in,
    in_days,
    unit_of,
)
from inglenook.actions.arguments.words import Words
from inglenook.tailor.style.prose import any_of

_PLACES = 6  # of a converted number
_METRE, _MINUTE = Unit("length", 1), Unit("time", 60)  # "m" is either
_THE_MOST = re.compile(r"(?i)(?:max(?:imum)?|full|all the way)\b(?: \w{5,})?\Z")
_A_DIFFERENCE = any_of("delta|difference|offset|increment|tolerance|by")
_A_COORDINATE = any_of("lat|latitude|lng|lon|longitude")
_SOUTH_OR_WEST = re.compile(r"[\d.]*\d(?: ?°| degrees)? ?(?:s|w|south|west)\b")


def as_number(field: Field, words: Words) -> Iterator[float]:
    if _THE_MOST.match(words.said) and "maximum" in field.schema:
        yield field.schema["maximum"]
    elif (amount := amount_in(words)) and (number := _for(field, amount, words)) is not None:
        is_converted = number != amount.number
        if isinstance(number, float):
            number = round(number, _PLACES) if is_converted else float(f"{number:.15g}")
        yield int(number) if number == int(number) else number
        if is_converted:  # it is seldom whole
            yield round(number)


def is_a_number_for(field: Field, words: Words) -> bool:
    if not (amount := amount_in(words)) or re.search(r"\d ?[ap]m\b|\d:\d", words.said):
        return bool(_THE_MOST.match(words.said))
    if words.said.lower() in ("a", "an"):  # it is mostly an article
        return words.odds > 0 and (field.is_required or field.is_list)
    wanted = dimensions_in(field.name)
    if period_in(words.said.lower()):  # "daily" is no count, except of days
        return bool(dimensions_in(field.about) & {DAY.dimension, MONTH.dimension})
    if not (amount.unit and wanted) or amount.unit == _METRE:
        return True
    return bool(wanted & {amount.unit.dimension, in_days(amount.unit).dimension})


def as_duration(words: Words) -> Iterator[str]:
    number, unit = amount_in(words) or (1, None)
    unit = _MINUTE if unit == _METRE else unit
    if unit and unit.dimension == MONTH.dimension and number >= 0:
        months = round(number * unit.size)
        yield f"P{months}M" if months % 12 or unit == MONTH else f"P{months // 12}Y"
    elif unit and unit.dimension == DAY.dimension and number >= 0:
        days, rest = divmod(round(number * unit.size), 86_400)
        parts = zip((rest // 3600, rest // 60 % 60, rest % 60), "HMS", strict=True)
        clock = "".join(f"{count}{letter}" for count, letter in parts if count)
        yield f"P{f'{days}D' if days or not clock else ''}{clock and f'T{clock}'}"


def _for(field: Field, amount: Amount, words: Words) -> float | None:
    number, unit = amount
    near = words.lowered[max(0, words.start - 1) : words.end + 9]
    if unit == _METRE and unit_of(field, "time"):
        unit = _MINUTE
    elif unit == _METRE and re.search(r"[$£€][\d.]+m\b", near):
        number, unit = number * 1e6, None
    elif re.search(r"\dk\b", near) and unit_of(field, "length") and not unit:
        unit = _METRE  # a 5k is 5,000 of them
    for has in (unit, in_days(unit)) if unit else ():
        if wants := unit_of(field, has.dimension):
            if _A_DIFFERENCE.search(field.name):  # two scales' zeros do not bear on it
                has = has._replace(zero=wants.zero)
            return converted(number, has, wants)
    if _A_COORDINATE.search(field.name) and _SOUTH_OR_WEST.match(words.lowered, words.start):
        return -number
    if re.search("%|per ?cent", near):
        return number / 100 if field.schema.get("maximum") == 1 else number
    is_a_share = field.schema.get("maximum") == 100 or re.search(r"percent|\bpct\b", field.about)
    is_a_fraction = number < 1 and re.search("half|third|quarter", near)
    return number * 100 if is_a_share and is_a_fraction else in_its_currency(field, number, words)
