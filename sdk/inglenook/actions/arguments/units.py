"""What a number counts, and what a field wants counted."""

import re
from typing import NamedTuple

from inglenook.actions.arguments.fields import Field
from inglenook.tailor.style.measures import UNITS


class Unit(NamedTuple):
    """A number of them is `number * size + zero` of the dimension's base unit."""

    dimension: str
    size: float
    zero: float = 0.0


DAY, MONTH = Unit("time", 86_400), Unit("calendar", 1)
_SECONDS = {
    "milliseconds?|millis|ms": 0.001,
    "seconds?|secs?|s": 1,
    "minutes?|mins?": 60,
    "hours?|hrs?|h": 3600,
    "(?:business |working )?days?|nights?": 86_400,
    "weeks?|wks?": 604_800,
    "fortnights?": 1_209_600,
}
_LENGTHS = ("km", "miles", "m", "inches")
_SPELLED = {
    "km ?h": Unit("speed", 1),  # as names spell these, which have no slash or raised 2
    "m ?2": Unit("size", 1),
    "ft ?2": Unit("size", 0.092903),
    **{
        it.spelled: Unit("length" if it.ladder in _LENGTHS else it.dimension, it.size)
        for it in UNITS
    },
    **{spelled: Unit("time", size) for spelled, size in _SECONDS.items()},
    "months?": MONTH,
    "years?|yrs?": Unit("calendar", 12),
    "millimet(?:re|er)s?|mm": Unit("length", 0.001),
    r"'(?= ?\d)": Unit("length", 0.3048),
    "milligrams?|mg": Unit("weight", 0.001),
    "stone": Unit("weight", 6350.29),
    "(?:degrees? |° ?)?(?:celsius|centigrade|c)": Unit("temperature", 1),
    "(?:degrees? |° ?)?(?:fahrenheit|f)": Unit("temperature", 5 / 9, -160 / 9),
    "watts?|w": Unit("power", 1),
    "kilowatts?|kw": Unit("power", 1000),
    "mb|megs?|megabytes?": Unit("data", 1),
    "gb|gigs?|gigabytes?": Unit("data", 1024),
    "tb|terabytes?": Unit("data", 1024**2),
}
_FOLLOWING = [(re.compile(rf"(?i)[ -]?(?:{it})(?![a-z])"), unit) for it, unit in _SPELLED.items()]
_NAMED = [
    (re.compile(rf"(?i)(?<![\w'.])(?:{it})(?![\w.]\w|\w)"), unit) for it, unit in _SPELLED.items()
]
# In "price per night" the night is no unit, nor "min" in "min price", nor a lone "h".
_NO_UNIT = re.compile(r"\b(?:per|each|a|of the) \w+|\Amin\b|\bmin\.|\A\w\Z")


def unit_at(text: str, position: int) -> tuple[Unit, int] | None:
    """The unit that follows a number, and where it ends."""
    found = ((unit, match.end()) for it, unit in _FOLLOWING if (match := it.match(text, position)))
    return next(found, None)


def unit_of(field: Field, dimension: str) -> Unit | None:
    """The last that its name has, or else the first in its description."""
    for text, place in ((field.name, -1), (field.description.lower(), 0)):
        found = sorted(
            (match.start(), unit)
            for spelled, unit in _NAMED
            if unit.dimension == dimension and (match := spelled.search(_NO_UNIT.sub("", text)))
        )
        if found:
            return found[place][1]
    return None


def dimensions_in(name: str) -> set[str]:
    return {unit.dimension for spelled, unit in _NAMED if spelled.search(_NO_UNIT.sub("", name))}


def in_days(unit: Unit) -> Unit:
    """For a field that counts days, a month has 30 of them and a year 365."""
    if unit.dimension != MONTH.dimension:
        return unit
    return Unit(DAY.dimension, DAY.size * (30 if unit == MONTH else 365))


def converted(number: float, has: Unit, wants: Unit) -> float:
    return (number * has.size + has.zero - wants.zero) / wants.size
